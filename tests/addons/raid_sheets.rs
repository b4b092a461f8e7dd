//! A raid that is locked in Discord reaches Gargul through the watcher's file, and the addon and the bot count it alike.

use crate::lua;
use mlua::{Lua, LuaString};
use raidbook_core::{Asker, BatchId, Book, Change, Consent, Entry, Moment, Query, Upload, read::read};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const HOUR: i64 = 3600;
/// Thursday 27 August 2026 at 20:00 in New York, an hour after the game's clock starts.
const EIGHT: i64 = 1787875200;
const TALISMAN: u32 = 30627;

struct Guild {
    game: Lua,
    entries: Vec<Entry>,
}

impl Guild {
    fn new() -> Self {
        let mut guild = Self { game: lua::state(), entries: Vec::new() };
        guild.play("looter = require('persistence.looter').new():setGroup({ 'Isquith', 'Nyxara', 'Eloìse' })");
        guild.change(json!({ "zone": { "zone": "America/New_York" } }));
        guild
    }

    #[track_caller]
    fn play(&self, script: &str) {
        let script = format!("{script} assert(not looter.errors[1], looter.errors[1])");
        self.game.load(script).exec().unwrap_or_else(|error| panic!("{error}"));
    }

    fn text(&self, expression: &str) -> String {
        self.game.load(format!("return {expression}")).eval::<LuaString>().unwrap().to_string_lossy()
    }

    fn asker(&self) -> Asker {
        Asker::officer("Aldwyck", Moment(self.text("tostring(looter:now())").parse().unwrap()))
    }

    fn book(&self) -> Book {
        Book::open(&self.entries).unwrap()
    }

    fn change(&mut self, change: Value) {
        let change: Change = serde_json::from_value(change).unwrap();
        self.entries.push(self.book().plan(&change, Consent::Given, &self.asker()).unwrap().change.unwrap().1);
    }

    /// Appends a lock's batch in the journal's stored form. Each of `names` reserves the talisman.
    fn lock(&mut self, team: u32, starts: i64, names: &[&str]) {
        self.play("looter:advance(60)");
        let (id, now, batch) = ("raid1a2b3c4d", self.asker().now.0, BatchId(self.entries.len() as u32 + 1));
        let reservers =
            Vec::from_iter(names.iter().map(|name| json!({ "name": name, "reserves": [{ "item": TALISMAN }] })));
        let sheet = json!({
            "v": 1, "kind": "sheet", "id": id, "updated_at": now, "raid_starts_at": starts, "reservers": reservers,
            "signed_up": { "expected": names },
        });
        let facts = [sheet, json!({ "v": 1, "kind": "trust", "sheet": id, "team": team })].map(|fact| fact.to_string());
        let hash = |text: &String| format!("{:x}", Sha256::digest(text))[..32].to_owned();
        let list = facts.each_ref().map(hash).join(" ");
        let parts = json!([{ "lists": [hash(&list)] }]);
        let head = json!({ "id": batch, "at": now, "by": "Aldwyck", "summary": "Locked a raid", "parts": parts });
        self.entries.push(Entry { batch, text: format!("{head}\n{list}\n{}", facts.join("\n")) });
    }

    /// Reloads with the file that a watcher would write now, and returns what Gargul then has.
    fn reload(&self) -> String {
        self.game.globals().set("file", self.book().addon_file(&self.asker()).unwrap()).unwrap();
        self.play("looter:fromWatcher(file)");
        self.text("looter:loaded()")
    }

    fn upload(&mut self) {
        for addon in ["Raidbook_Persistence", "Gargul"] {
            let Ok(contents) = read(self.text(&format!("looter:save('{addon}')")).as_bytes()) else { continue };
            let files = vec![(addon.to_owned(), contents)];
            let upload = Upload { files, night: None, consent: Consent::Given, is_watched: true };
            self.entries.extend(self.book().upload(upload, &self.asker()).unwrap().change.map(|(_, entry)| entry));
        }
    }

    /// Checks the bonuses in game, then in the bot after an upload, and then in game once the bot's string is back.
    #[track_caller]
    fn agree_on(&mut self, earners: &[&str]) {
        let expected = Vec::from_iter(earners.iter().map(|name| format!("{name} {TALISMAN} +10"))).join("\n");
        assert_eq!(self.text("looter:standings()"), expected, "in game");
        self.upload();
        let asker = Asker { team: Some(self.text("looter:addon().team.saved.name")), ..self.asker() };
        let rows = self.book().rows(&Query::Bonuses { all: true }, &asker).unwrap();
        let line = |row: &Value| format!("{} {} +{}", row["player"].as_str().unwrap(), row["item_id"], row["bonus"]);
        assert_eq!(Vec::from_iter(rows.iter().map(line)).join("\n"), expected, "in the bot");
        self.reload();
        assert_eq!(self.text("looter:standings()"), expected, "in game again");
    }

    /// Whether the addon's copy of the bot's string has a text for Gargul.
    fn has_a_text(&self) -> bool {
        self.text("tostring(looter:addon().team.ledger.sheets.raid1a2b3c4d.fact.gargul)") != "nil"
    }
}

#[test]
fn a_late_joiner_earns_once_and_one_who_signed_out_earns_nothing() {
    let mut guild = Guild::new();
    guild.lock(1, EIGHT, &["Isquith", "Nyxara"]);
    assert_eq!(guild.reload(), "raid1a2b3c4d: Isquith Nyxara");
    guild.play("looter:advance(3600):award(30107, nil)");
    guild.upload();
    guild.lock(1, EIGHT, &["Gorrim", "Isquith"]);
    assert_eq!(guild.reload(), "raid1a2b3c4d: Gorrim Isquith");
    guild.play("looter:pb('addraid')");
    guild.agree_on(&["Gorrim", "Isquith"]);
    assert!(!guild.has_a_text());
}

#[test]
fn a_lookalike_gets_nothing_of_a_late_raiders() {
    let mut guild = Guild::new();
    guild.lock(1, EIGHT, &["Isqiuth", "Nyxara"]);
    assert_eq!(guild.reload(), "raid1a2b3c4d: Isqiuth Nyxara");
    guild.play("looter:pb('pugmode off') looter:rollOff(30183, { { 'Isquith', 9 } }):award(30183, 'Isquith')");
    guild.play("looter:pb('addraid')");
    guild.agree_on(&["Isqiuth", "Nyxara"]);
}

#[test]
fn a_pasted_string_keeps_its_names_without_the_bots_string() {
    let mut guild = Guild::new();
    guild.lock(1, EIGHT, &["Isqiuth", "Nyxara"]);
    let query = Query::SheetString { sheet: None, addon: Default::default() };
    let rows = guild.book().rows(&query, &guild.asker()).unwrap();
    guild.game.globals().set("text", rows[0]["string"].as_str()).unwrap();
    guild.play("looter:gargul('paste', text)");
    assert_eq!(guild.text("looter:loaded()"), "raid1a2b3c4d: Isqiuth Nyxara");
}

#[test]
fn a_moved_raid_is_loaded_and_counted_on_its_new_night_from_a_file_written_days_before() {
    let mut guild = Guild::new();
    guild.lock(1, EIGHT, &["Isquith", "Nyxara"]);
    guild.reload();
    guild.lock(1, EIGHT + 72 * HOUR, &["Isquith", "Nyxara"]);
    assert_eq!(guild.reload(), "nothing");
    assert!(guild.text("looter:pb('addraid')").contains("has no reserve sheet"));
    assert_eq!(guild.text("looter:daysLater(3):advance(5):loaded()"), "raid1a2b3c4d: Isquith Nyxara");
    guild.play("looter:award(30107, nil) looter:pb('addraid')");
    guild.agree_on(&["Isquith", "Nyxara"]);
}

#[test]
fn a_cancelled_raid_leaves_gargul_and_earns_nothing() {
    let mut guild = Guild::new();
    guild.lock(1, EIGHT, &["Isquith", "Nyxara"]);
    guild.reload();
    guild.lock(1, EIGHT, &[]);
    assert_eq!(guild.reload(), "nothing");
    assert!(!guild.has_a_text());
    guild.play("looter:pb('addraid')");
    guild.agree_on(&[]);
}

#[test]
fn a_raid_that_is_past_has_no_text() {
    let mut guild = Guild::new();
    guild.lock(1, EIGHT, &["Isquith", "Nyxara"]);
    guild.play("looter:daysLater(1)");
    assert_eq!(guild.reload(), "nothing");
    assert!(!guild.has_a_text());
}

#[test]
fn a_second_teams_raid_is_in_the_file_and_counts_for_that_team() {
    let mut guild = Guild::new();
    guild.change(json!({ "create_team": { "name": "Alts" } }));
    let alts = Asker { team: Some("Alts".to_owned()), ..guild.asker() };
    guild.lock(guild.book().team(&alts).unwrap().0, EIGHT, &["Isquith", "Nyxara"]);
    assert_eq!(guild.reload(), "nothing");
    guild.play("looter:click('Load it'):award(30107, nil) looter:pb('addraid')");
    assert_eq!(guild.text("looter:addon().team.saved.name"), "Alts");
    guild.agree_on(&["Isquith", "Nyxara"]);
}
