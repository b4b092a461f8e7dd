//! What a sheet holds besides its reserves: its site's own bonuses, hard reserves, and whether it is hidden.

use crate::{
    game::SheetId,
    loot::{View, change::opening::sheet_bonuses},
    records::{HardReserve, Sheet},
    report::{Report, Section, say},
    request::Change,
    rules::ledger::TeamSheet,
    text::count,
};

/// Tells of a sheet's own bonuses, hiding and hard reserves in the reply to its upload. None of them moves a bonus.
pub(super) fn describe(id: &SheetId, sheet: &Sheet, view: View, report: &mut Report) {
    let view = view.sheet_owner(id);
    describe_bonuses(id, sheet, view, report);
    describe_hiding(id, view, report);
    // Gargul's copy comes after the raid, when hard reserves are no news.
    if !sheet.from_gargul {
        let line = |hard: &HardReserve| say![view.item(crate::game::catalog::as_dropped(hard.item)), hard.for_whom()];
        report.section(format!("Hard reserves of sheet {id}"), sheet.hard_reserves.iter().map(line));
    }
}

/// Only a sheet that is hidden for want of its organiser's word is news to the officer.
fn describe_hiding(id: &SheetId, view: View, report: &mut Report) {
    let is_unasked = |sheet: &&TeamSheet| sheet.placed.organiser_hid.is_none() && view.ledger.hides_any(sheet);
    let Some(sheet) = view.ledger.sheet(id).filter(is_unasked) else { return };
    let id = &sheet.placed.id;
    let show = view.offer_change("Show the reserves", Change::ShowSheet { sheet: Some(id.to_string()), shown: true });
    let heading = format!("Sheet {id} is hidden from raiders");
    if report.sections.iter().all(|section| section.heading != heading) {
        let why = "Its file cannot say whether its organiser hid it, so only officers see its reserves until its raid is closed. If you show them, I do the same for this team's next sheets.";
        report.sections.push(Section { offers: vec![show], ..Section::new(heading, [say![why]]) });
    }
}

fn describe_bonuses(id: &SheetId, sheet: &Sheet, view: View, report: &mut Report) {
    let bonuses = sheet_bonuses(view, sheet);
    if bonuses.is_empty() {
        return;
    }
    let held = format!("Sheet {id} has its own SR+ values or bonus rolls, on {}", count(bonuses.len(), "reserve"));
    let differing =
        bonuses.iter().filter(|((player, item), own)| view.bonuses().of(player, *item) != own.highest).count();
    if differing == 0 {
        return report.summary.push(say![held, ". They match the bonuses that I have."]);
    }
    report.summary.push(say![held, ". They do not count until you bring them in."]);
    let opening = Change::OpeningFromSheet { sheet: id.to_string(), night: None };
    let is_counted = view.ledger.sheet(id).is_some();
    report.sections.push(Section {
        heading: format!("SR+ of sheet {id}"),
        lines: vec![say![
            format!("It differs from my bonuses on {}. ", count(differing, "reserve")),
            "Bring it in as opening balances to use it here and in the Gargul string. You get a preview first.",
            (!is_counted).then_some(" The sheet must count as yours before that.")
        ]],
        offers: Vec::from_iter(is_counted.then(|| view.offer_change("Bring in the SR+ values", opening))),
        to_copy: None,
    });
}
