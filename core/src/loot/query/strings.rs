//! The strings that officers paste into the game: a sheet for the looter's addon, and Raidbook_Persistence's.

use super::{LazyAnswer, both};
use crate::{
    game::SheetId,
    loot::{
        View,
        addon::{export::addon_string, format::format_needed},
        export::import_section_for,
        raids::unlocked_notice,
    },
    records::addon::AddonFormat,
    report::{Copyable, Refusal, Report, Section, say},
    request::{LootAddon, Query},
};
use serde_json::{Value, json};

pub(super) fn answer<'a>(view: View<'a>, query: &'a Query) -> Option<LazyAnswer<'a>> {
    match query {
        Query::AddonString => {
            both(move || Ok(addon_report(view)), move || Ok(vec![json!({ "string": addon_string(view) })]))
        }
        Query::SheetString { sheet, addon } => both(
            move || sheet_report(view, sheet.as_deref(), *addon),
            move || sheet_rows(view, sheet.as_deref(), *addon),
        ),
        _ => None,
    }
}

fn import_sections(view: View, typed: Option<&str>, addon: LootAddon) -> Result<Vec<(SheetId, Section)>, Refusal> {
    let ids = match typed {
        Some(typed) => vec![view.find_sheet(typed)?],
        None => view.find_current_sheets()?.into_iter().map(|sheet| sheet.placed.id.clone()).collect(),
    };
    let sections: Vec<_> = ids
        .into_iter()
        .filter_map(|id| import_section_for(view.sheet_owner(&id), &id, addon).map(|section| (id, section)))
        .collect();
    if sections.is_empty() { Err(Refusal::NoSheet) } else { Ok(sections) }
}

fn sheet_report(view: View, typed: Option<&str>, addon: LootAddon) -> Result<Report, Refusal> {
    let sections = import_sections(view, typed, addon)?.into_iter().map(|(_, section)| section).collect();
    let summary = Vec::from_iter(unlocked_notice(view).filter(|_| typed.is_none()));
    Ok(Report { summary, sections, ..view.dated_report("Bonuses for the roll window") })
}

fn sheet_rows(view: View, typed: Option<&str>, addon: LootAddon) -> Result<Vec<Value>, Refusal> {
    let row =
        |(id, section): (SheetId, Section)| json!({ "sheet": id, "string": section.to_copy.map(|copy| copy.text) });
    Ok(import_sections(view, typed, addon)?.into_iter().map(row).collect())
}

fn addon_report(view: View) -> Report {
    let mut report = view.dated_report("String for the addon");
    report.summary.push(say![
        "In game, type /pb import and paste this. It brings in everything that I know, and keeps what has happened in game since your last upload."
    ]);
    if format_needed(view) > AddonFormat::FIRST {
        report.summary.push(say!["This team's rules need the current addon. An older one refuses this string, and its bonuses may be wrong until you update it."]);
    }
    let to_copy = Copyable { file_name: "raidbook-import.txt".to_owned(), text: addon_string(view), is_a_file: false };
    report.sections.push(Section { to_copy: Some(to_copy), ..Section::default() });
    report
}
