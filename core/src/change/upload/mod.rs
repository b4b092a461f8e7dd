//! From files to one batch of facts, with each sheet's trust decided as it arrives.

mod findings;
mod reply;
mod sheet_extras;

use super::{Change, Consent, Plan};
use crate::{
    book::{Asker, Book},
    ids::{SheetId, TeamId},
    journal::{Draft, Fact, sheet_id},
    night::Night,
    record::{Contents, OfficerTable, Reading, Sheet, Source},
    refusal::{Refusal, snippet},
    report::{listed, strong},
    resolve::{decisions::Trust, whose::Rosters},
    say,
    view::View,
};
use reply::Arrival;
use std::{collections::BTreeSet, sync::Arc};

/// More files than this are counted rather than named.
const FILES_NAMED: usize = 2;

pub struct Upload {
    /// Each file's name, and what it held.
    pub files: Vec<(String, Contents)>,
    /// The night that the officer says its sheets, or its balances, are for.
    pub night: Option<String>,
    /// For opening balances, which are previewed first.
    pub consent: Consent,
}

impl Book {
    pub fn upload(&self, upload: Upload, asker: &Asker) -> Result<Plan, Refusal> {
        if let Some((change, left_out)) = upload.as_change()? {
            let mut plan = self.plan(&change, upload.consent, asker).map_err(|why| why.with_rows(left_out))?;
            plan.report.summary.extend(left_out.iter().map(|why| say![strong(why)]));
            return Ok(plan);
        }
        let meant = self.meant_view(asker)?;
        let view = meant.unwrap_or_else(|| self.first_view(asker));
        let night = upload.night.as_deref().map(|typed| view.find_night_of_sheet(typed)).transpose()?;
        let mut arrival = Arrival { name: upload.name(), ..Arrival::default() };
        let mut rosters = self.rosters.clone();
        let mut drafts: Vec<Draft> = Vec::new();

        for (_, contents) in upload.files {
            arrival.left_out.extend(contents.skipped);
            for reading in contents.readings {
                arrival.left_out.extend(reading.odd_rows);
                arrival.awards.extend(reading.awards.iter().map(|(award, _)| award.id.clone()));
                arrival.has_dates_only |= reading.origin.source == Source::ThatsMyBis;
                let mut merged = self.merge(reading.played, asker);
                drafts.extend(merged.drafts.drain(..).filter(|draft| !self.journal.holds_file(draft)));
                arrival.add_game(merged);
                let mut others = Vec::new();
                if let Some(sheet) = reading.sheet.map(Arc::new) {
                    let id = sheet_id(&sheet);
                    let team = self.trust_on_arrival(&id, &sheet, &mut rosters, meant.map(|view| view.ledger.team));
                    others.push(Fact::Sheet(sheet.clone()));
                    // Every upload of a sheet names its trust, so undoing one leaves the others whole.
                    others.extend(team.map(|team| Fact::Trust {
                        sheet: id.clone(),
                        team: Some(team),
                        automatic: true,
                    }));
                    arrival.sheets.retain(|(other, _)| *other != id);
                    arrival.sheets.push((id, sheet));
                }
                let draft = Draft::of_file(reading.origin, reading.awards, others);
                if !draft.is_empty()
                    && !self.journal.holds_file(&draft)
                    && drafts.iter().all(|other| other.part() != draft.part())
                {
                    drafts.push(draft);
                }
            }
        }
        if let Some(night) = night {
            if arrival.sheets.is_empty() {
                return Err(Refusal::NightWithoutSheet);
            }
            let dates = Draft::of_decisions(
                arrival.sheets.iter().filter_map(|(id, _)| view.date_on_arrival(id, night)).collect(),
            );
            drafts.extend((!dates.is_empty()).then_some(dates));
        }

        if drafts.is_empty() {
            return Ok(self.unchanged(arrival.reply(view, view), None, asker));
        }
        let outcome = self.with_batch(asker, format!("Uploaded {}", arrival.name), drafts);
        let mut report = arrival.reply(view, view.within(&outcome.0));
        report.offers.push(view.offer_undo(self.journal.next_id()));
        Ok(self.changed(report, outcome, None, asker))
    }

    fn trust_on_arrival(
        &self,
        id: &SheetId,
        sheet: &Sheet,
        rosters: &mut Rosters,
        meant: Option<TeamId>,
    ) -> Option<TeamId> {
        if self.decisions.trust(id) != Trust::Waiting {
            return self.decisions.trusted_on_arrival.get(id).copied();
        }
        let team = rosters.trusts(sheet, meant)?;
        rosters.0.entry(team).or_default().add_sheet(sheet);
        Some(team)
    }
}

impl Upload {
    /// An officer's own table is a command, and not a file to keep. It comes with its odd rows.
    fn as_change(&self) -> Result<Option<(Change, &[String])>, Refusal> {
        let readings: Vec<&Reading> = self.files.iter().flat_map(|(_, contents)| &contents.readings).collect();
        let Some((table, reading)) = readings.iter().find_map(|reading| Some((reading.table.clone()?, *reading)))
        else {
            return Ok(None);
        };
        let change = match table {
            _ if readings.len() > 1 => return Err(Refusal::TableAmongFiles),
            OfficerTable::Balances(balances) => Change::Opening { balances, night: self.night.clone() },
            OfficerTable::ItemNames(names) => Change::NameItems(names),
        };
        Ok(Some((change, &reading.odd_rows)))
    }

    fn name(&self) -> String {
        match self.files.len() {
            0..=FILES_NAMED => listed(self.files.iter().map(|(name, _)| snippet(name)), "and"),
            files => format!("{files} files"),
        }
    }
}

impl View<'_> {
    /// A guild whose reserves have not changed sends the same CSV again for next week, so the
    /// nights that it has already earned on stay.
    fn date_on_arrival(self, id: &SheetId, night: Night) -> Option<Fact> {
        let closed = self
            .book
            .ledgers
            .iter()
            .filter_map(|ledger| Some((ledger, ledger.sheet(id)?)))
            .flat_map(|(ledger, sheet)| sheet.placed.run.iter().filter(|night| ledger.is_closed(**night)));
        let nights: BTreeSet<Night> = closed.copied().chain([night]).collect();
        (self.book.decisions.sheet_nights.get(id) != Some(&nights))
            .then(|| Fact::SheetNights { sheet: id.clone(), nights })
    }
}
