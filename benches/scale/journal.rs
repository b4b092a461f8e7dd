//! The journal that a guild's uploads and closes leave, written directly, since a thousand real uploads take an hour.
//!
//! [`Stage::with_history`](crate::stage::Stage::with_history) checks it against what the executable stores.

use crate::guild::{Award, DAY, Guild, HOUR, LOOTER, Night, REALM};
use chrono::{Datelike, NaiveDate};
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, HashSet};

pub const ZONE: &str = "Europe/Paris";
/// Setting the time zone is the first batch.
pub const FIRST_BATCH: usize = 2;
pub const BATCHES_A_NIGHT: usize = 3;

#[derive(Default)]
struct Journal {
    entries: Vec<String>,
    known: HashSet<String>,
    /// The lists and facts that the next batch is the first to hold.
    lines: String,
}

/// The text of each stored night's batches: its sheet, its save and its close.
pub fn entries(guild: &Guild) -> Vec<String> {
    let mut journal = Journal::default();
    let mut fortnights: BTreeMap<i64, Vec<String>> = BTreeMap::new();
    let fortnight = |number: usize| guild.nights[number].start / (14 * DAY);
    for (last, night) in guild.nights[..guild.stored].iter().enumerate() {
        let trust = format!(r#""trust","sheet":"{}","team":1,"automatic":true"#, night.sheet);
        let lists = [journal.list([sheet(night, false), trust.clone()])];
        journal.batch(night.sheet_sent_at(), "Uploaded sheet.txt", r#""origin":{"source":"softres_string"},"#, &lists);

        // A save differs from the one before in its last night, and in the night whose rolls were just pruned.
        let pruned = (0..last).rfind(|number| !Guild::has_rolls(*number, last));
        for changed in pruned.into_iter().chain([last]).map(fortnight) {
            let numbers = (0..=last).filter(|number| fortnight(*number) == changed);
            let mut awards: Vec<_> =
                numbers.flat_map(|number| guild.nights[number].awards.iter().map(move |one| (number, one))).collect();
            awards.sort_by_key(|(_, one)| one.id);
            let mut lists = vec![journal.list(awards.iter().map(|(number, one)| award(&guild.nights[*number], one)))];
            awards.retain(|(number, one)| Guild::has_rolls(*number, last) && !one.rolls.is_empty());
            if !awards.is_empty() {
                lists.push(journal.list(awards.iter().map(|(number, one)| rolls(&guild.nights[*number], one))));
            }
            fortnights.insert(changed, lists);
        }
        let loaded = journal.list([sheet(night, true), trust]);
        let saved_at = night.last_award_at();
        let origin = format!(r#""origin":{{"source":"gargul_save","saved_at":{saved_at},"owners":["{LOOTER}"]}},"#);
        let lists = Vec::from_iter(fortnights.values().flatten().cloned().chain([loaded]));
        journal.batch(night.end(), "Uploaded Gargul.lua", &origin, &lists);

        let lists = [journal.list([close(night)])];
        journal.batch(night.end(), &format!("Closed {}", night.date().format("%a %-d %b %Y")), "", &lists);
    }
    journal.entries
}

impl Journal {
    /// Each fact begins with its kind. Returns the list's id.
    fn list(&mut self, facts: impl IntoIterator<Item = String>) -> String {
        let facts = Vec::from_iter(facts.into_iter().map(|fact| format!(r#"{{"v":1,"kind":{fact}}}"#)));
        let list = Vec::from_iter(facts.iter().map(|fact| hash(fact))).join(" ");
        let id = hash(&list);
        for line in [list].into_iter().chain(facts) {
            if self.known.insert(line.clone()) {
                self.lines.extend(["\n", &line]);
            }
        }
        id
    }

    fn batch(&mut self, at: i64, summary: &str, origin: &str, lists: &[String]) {
        let (id, lists) = (FIRST_BATCH + self.entries.len(), lists.join(r#"",""#));
        self.entries.push(format!(
            r#"{{"id":{id},"at":{at},"by":"the command line","summary":"{summary}","parts":[{{{origin}"lists":["{lists}"]}}]}}{}"#,
            std::mem::take(&mut self.lines)
        ));
    }
}

fn hash(text: &str) -> String {
    format!("{:.32x}", Sha256::digest(text))
}

fn only_if(holds: bool, text: &str) -> &str {
    if holds { text } else { "" }
}

fn sheet(night: &Night, is_in_gargul: bool) -> String {
    let reservers = night.raiders.iter().map(|raider| {
        let [(one, _), (other, _)] = raider.reserves;
        let (name, first, second) = (&raider.name, one.min(other), one.max(other));
        format!(r#"{{"name":"{name}","class":"rogue","reserves":[{{"item":{first}}},{{"item":{second}}}]}}"#)
    });
    format!(
        r#""sheet","id":"{}",{}"updated_at":{},"raid_starts_at":{},{}"reservers":[{}]"#,
        night.sheet,
        only_if(is_in_gargul, r#""from_gargul":true,"#),
        night.edited_at(),
        night.start,
        only_if(is_in_gargul, &format!(r#""imported_at":{},"#, night.start)),
        Vec::from_iter(reservers).join(",")
    )
}

fn award(night: &Night, Award { id, at, item, winner, is_reserved, is_off_spec, .. }: &Award) -> String {
    format!(
        r#""award","id":"{id}","at":{at},"item":{},"item_name":"{}",{}"awarder":"{LOOTER}","sheet":"{}","reserved":{is_reserved}{}"#,
        item.id,
        item.name,
        winner.map(|place| format!(r#""winner":"{}-{REALM}","#, night.raiders[place].name)).unwrap_or_default(),
        night.sheet,
        only_if(*is_off_spec, r#","off_spec":true"#)
    )
}

fn rolls(night: &Night, award: &Award) -> String {
    let rolls = award.rolls.iter().map(|(place, amount)| {
        let (player, at) = (&night.raiders[*place].name, award.rolled_at());
        format!(r#"{{"player":"{player}","amount":{amount},"at":{at},"bracket":"MS","class":"rogue"}}"#)
    });
    format!(r#""rolls","award":"{}","rolls":[{}]"#, award.id, Vec::from_iter(rolls).join(","))
}

/// A night begins at 06:00 in Paris, whose summer runs between the last Sundays of March and October.
fn close(night: &Night) -> String {
    let last_sunday = |month| {
        let last = NaiveDate::from_ymd_opt(night.date().year(), month, 31).unwrap();
        last - chrono::Days::new(last.weekday().num_days_from_sunday().into())
    };
    let is_summer = (last_sunday(3)..last_sunday(10)).contains(&night.date());
    let start = night.start / DAY * DAY + if is_summer { 4 } else { 5 } * HOUR;
    let raid_at = night.awards[night.awards.len() / 2].at;
    format!(r#""close","team":1,"night":{{"start":{start},"end":{},"raid_at":{raid_at}}}"#, start + DAY)
}
