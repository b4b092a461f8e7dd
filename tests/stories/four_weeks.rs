//! Four Thursdays in Tempest Keep under a guild's own rules: two absences in a row cost 15, the mount earns nothing,
//! and from the third week bonuses follow the person. Every figure is reasoned out from those rules.

use crate::support::{
    App, Message, on_each_database,
    raid::{RAID_TIME, Save, Sheet},
};
use serde_json::Value;
use std::collections::BTreeSet;

type Item = (u32, &'static str);

const BANE: Item = (29924, "Netherbane");
const CROWN: Item = (29990, "Crown of the Sun");
const CLOAK: Item = (29994, "Thalassian Wildercloak");
const LEGGINGS: Item = (29991, "Sunhawk Leggings");
const MOUNT: Item = (32458, "Ashes of Al'ar");
const PISTON: Item = (30619, "Fel Reaver's Piston");
const SAPPHIRE: Item = (30446, "Solarian's Sapphire");

const HOUR: i64 = 3600;
const WEEK: i64 = 7 * 24 * HOUR;
/// 20:00 in New York on Thursday 10 September 2026.
const FIRST_RAID: i64 = RAID_TIME + (3 * 24 + 4) * HOUR;

struct Team {
    app: App,
    save: Save,
    week: i64,
}

impl Team {
    fn go_to(&self, hours_after_the_start: i64) {
        let at = FIRST_RAID + self.week * WEEK + hours_after_the_start * HOUR;
        self.app.restart_at(&chrono::DateTime::from_timestamp(at, 0).unwrap().to_rfc3339());
    }

    /// Uploads the week's sheet, plays the raid with it loaded, and uploads the looter's file.
    #[track_caller]
    fn raid(&mut self, reserves: &[(&str, [Item; 2])], awards: &[(Item, &str)]) -> Message {
        let start = FIRST_RAID + self.week * WEEK;
        let sheet =
            Sheet::new(&format!("week{}", self.week)).with("raidStartsAt", start).with("updatedAt", start - 2 * HOUR);
        let sheet = reserves.iter().fold(sheet, |sheet, (name, items)| sheet.reserve(name, &items.map(|item| item.0)));
        self.go_to(-1);
        self.app.officer().upload(sheet.file());
        let save = self.save.clone().pasting(&self.app.officer().run("/sheet string").text());
        self.save = awards.iter().fold(save, |save, (item, winner)| save.award_named(item.0, item.1, winner));
        self.go_to(3);
        self.app.officer().upload(self.save.file())
    }

    #[track_caller]
    fn trade(&self, item: Item, giver: &str, how: &str) {
        let choices = self.app.officer().suggest(&format!("/award reassign award:{giver}"));
        let (_, award) = choices.iter().find(|(label, _)| label.contains(item.1)).expect("the giver's award");
        self.app.officer().run(&format!("/award reassign award:{award} {how}")).press("Yes, do it");
    }

    /// Compares every bonus, and everybody's nights present, on the bench and absent.
    #[track_caller]
    fn end_week(&mut self, bonuses: &[(&str, Item, u32)], attendance: &[(&str, [u32; 3])]) {
        let bonuses = bonuses.iter().map(|(name, item, bonus)| format!("{name}, {}, {bonus}", item.1));
        assert_eq!(self.table(&["pb", "--all"], &["player", "item", "bonus"]), bonuses.collect());
        let nights = attendance.iter().map(|(name, [came, sat, missed])| format!("{name}, {came}, {sat}, {missed}"));
        assert_eq!(self.table(&["attendance"], &["player", "present", "bench", "absent"]), nights.collect());
        assert_eq!(self.app.cli().json(&["review"]), Vec::<Value>::new());
        self.week += 1;
    }

    fn table(&self, command: &[&str], fields: &[&str]) -> BTreeSet<String> {
        let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let line = |row: &Value| Vec::from_iter(fields.iter().map(|field| word(&row[field]))).join(", ");
        self.app.cli().json(command).iter().map(line).collect()
    }

    #[track_caller]
    fn digest(&self, night: &str, once_it_has: &str) -> Message {
        let is_it = |text: String| text.starts_with(&format!("Raid digest: {night}")) && text.contains(once_it_has);
        self.app.channel("loot").wait_until(|post| is_it(post.plain()))
    }
}

#[test]
fn four_weeks_with_a_bench_an_absentee_an_alt_and_a_trade() {
    on_each_database(|url| {
        let app = App::builder().database(url).start().with_setup();
        app.officer().run("/rules absence nights:2 lose:15");
        app.officer().run("/rules exclude item:Ashes of Al'ar");
        let mut team = Team { app, save: Save::new("").by("Aldwyck"), week: 0 };
        first_week(&mut team);
        second_week(&mut team);
        third_week(&mut team);
        fourth_week(&mut team);
        looking_back(&team);
    });
}

/// Corvessa reserves, and then sits out.
fn first_week(team: &mut Team) {
    let reserves = [
        ("Aldwyck", [BANE, MOUNT]),
        ("Brambleth", [BANE, CROWN]),
        ("Corvessa", [CLOAK, LEGGINGS]),
        ("Dunmarrow", [CROWN, CLOAK]),
        ("Elowyth", [CROWN, LEGGINGS]),
        ("Fenwyrd", [BANE, CLOAK]),
    ];
    let closed = team.raid(&reserves, &[(CLOAK, "Fenwyrd"), (PISTON, "Aldwyck")]).press("Close night");
    closed.press("Tick bench").choose("Tick who was on the bench", &["Corvessa"]);
    team.end_week(
        &[
            // The mount earns nothing.
            ("Aldwyck", BANE, 10),
            ("Brambleth", BANE, 10),
            ("Brambleth", CROWN, 10),
            // The bench earns like anybody else.
            ("Corvessa", CLOAK, 10),
            ("Corvessa", LEGGINGS, 10),
            ("Dunmarrow", CROWN, 10),
            ("Dunmarrow", CLOAK, 10),
            ("Elowyth", CROWN, 10),
            ("Elowyth", LEGGINGS, 10),
            // Fenwyrd won the cloak.
            ("Fenwyrd", BANE, 10),
        ],
        &[
            ("Aldwyck", [1, 0, 0]),
            ("Brambleth", [1, 0, 0]),
            ("Corvessa", [0, 1, 0]),
            ("Dunmarrow", [1, 0, 0]),
            ("Elowyth", [1, 0, 0]),
            ("Fenwyrd", [1, 0, 0]),
        ],
    );
}

/// Elowyth brings her alt Mossgrave, Brambleth is late, and Fenwyrd neither reserves nor comes.
fn second_week(team: &mut Team) {
    let reserves = [
        ("Aldwyck", [BANE, MOUNT]),
        ("Brambleth", [BANE, CROWN]),
        ("Corvessa", [CLOAK, LEGGINGS]),
        ("Dunmarrow", [CROWN, CLOAK]),
        ("Mossgrave", [CROWN, CLOAK]),
    ];
    let uploaded = team.raid(&reserves, &[(LEGGINGS, "Corvessa"), (SAPPHIRE, "Brambleth")]);
    team.app.officer().run("/roster alt name:Mossgrave main:Elowyth").assert_has("Mossgrave is an alt of Elowyth");
    uploaded.press("Close night").press("Tick late").choose("Tick who came late", &["Brambleth"]);
    team.end_week(
        &[
            ("Aldwyck", BANE, 20),
            // A latecomer earns in full.
            ("Brambleth", BANE, 20),
            ("Brambleth", CROWN, 20),
            // Corvessa won the leggings.
            ("Corvessa", CLOAK, 20),
            ("Dunmarrow", CROWN, 20),
            ("Dunmarrow", CLOAK, 20),
            // Each character still has bonuses of its own, so Elowyth's stand still.
            ("Elowyth", CROWN, 10),
            ("Elowyth", LEGGINGS, 10),
            ("Mossgrave", CROWN, 10),
            ("Mossgrave", CLOAK, 10),
            // One absence costs nothing.
            ("Fenwyrd", BANE, 10),
        ],
        &[
            ("Aldwyck", [2, 0, 0]),
            ("Brambleth", [2, 0, 0]),
            ("Corvessa", [1, 1, 0]),
            ("Dunmarrow", [2, 0, 0]),
            // The alt's night is the person's.
            ("Elowyth", [2, 0, 0]),
            ("Fenwyrd", [1, 0, 1]),
        ],
    );
}

/// Bonuses now follow the person. Corvessa sits out without having reserved, Dunmarrow reserves and stays away, and
/// Aldwyck trades his win to Brambleth once the digest is out.
fn third_week(team: &mut Team) {
    team.app.officer().run("/rules person on:true from:2026-09-24").press("Yes, do it");
    let reserves = [
        ("Aldwyck", [BANE, MOUNT]),
        ("Brambleth", [BANE, CROWN]),
        ("Dunmarrow", [CROWN, CLOAK]),
        ("Elowyth", [CROWN, LEGGINGS]),
        ("Mossgrave", [CROWN, CLOAK]),
        ("Fenwyrd", [BANE, LEGGINGS]),
    ];
    let closed = team.raid(&reserves, &[(BANE, "Aldwyck")]).press("Close night");
    let closed = closed.choose("Tick who was not there", &["Dunmarrow"]);
    closed.press("Tick bench").choose("Tick who was on the bench", &["Corvessa"]);
    team.digest("Thu 24 Sep", "On the bench: Corvessa").assert_has("Netherbane: Brambleth 30, Fenwyrd 20");
    team.trade(BANE, "Aldwyck", "player:Brambleth trade:Both reason:a bigger upgrade");
    team.digest("Thu 24 Sep", "a bigger upgrade").assert_has("Netherbane: Fenwyrd 20").assert_has("Absent: Dunmarrow");
    team.end_week(
        &[
            // The trade reset Netherbane for both Aldwyck and Brambleth.
            ("Brambleth", CROWN, 30),
            // The bench earns on last week's reserves, less the leggings that she won.
            ("Corvessa", CLOAK, 30),
            // An absentee earns nothing, and this is only the first absence.
            ("Dunmarrow", CROWN, 20),
            ("Dunmarrow", CLOAK, 20),
            // The two characters' 10 and 10 make 10, and their two reserves earn once.
            ("Elowyth", CROWN, 20),
            ("Elowyth", LEGGINGS, 20),
            // Mossgrave's 10 has moved to the main, and grown.
            ("Elowyth", CLOAK, 20),
            ("Fenwyrd", BANE, 20),
            ("Fenwyrd", LEGGINGS, 10),
        ],
        &[
            ("Aldwyck", [3, 0, 0]),
            ("Brambleth", [3, 0, 0]),
            ("Corvessa", [1, 2, 0]),
            ("Dunmarrow", [2, 0, 1]),
            ("Elowyth", [3, 0, 0]),
            ("Fenwyrd", [2, 0, 1]),
        ],
    );
}

/// Dunmarrow and Fenwyrd stay away, the alt wins, Corvessa gives her win to Aldwyck, and the night closes by itself.
fn fourth_week(team: &mut Team) {
    let reserves = [
        ("Aldwyck", [CLOAK, MOUNT]),
        ("Brambleth", [CROWN, LEGGINGS]),
        ("Corvessa", [CLOAK, BANE]),
        ("Mossgrave", [CROWN, CLOAK]),
    ];
    team.raid(&reserves, &[(CROWN, "Mossgrave"), (CLOAK, "Corvessa")]);
    team.trade(CLOAK, "Corvessa", "player:Aldwyck trade:The receiver's");
    team.go_to(11);
    team.digest("Thu 1 Oct", "Lost to absence")
        .assert_has("Dunmarrow: Crown of the Sun (was +20, now +5)")
        .assert_has("Thalassian Wildercloak: Corvessa 40, Elowyth 30")
        .assert_snapshot("digest");
    team.end_week(
        &[
            ("Brambleth", CROWN, 40),
            ("Brambleth", LEGGINGS, 10),
            // Only Aldwyck's bonus was reset, so Corvessa earns as if she had lost the roll.
            ("Corvessa", CLOAK, 40),
            ("Corvessa", BANE, 10),
            // The second absence in a row takes 15 off 20.
            ("Dunmarrow", CROWN, 5),
            ("Dunmarrow", CLOAK, 5),
            // The alt's win reset the crown, and nobody of hers reserved the leggings.
            ("Elowyth", LEGGINGS, 20),
            ("Elowyth", CLOAK, 30),
            // Fenwyrd's two absences were not in a row.
            ("Fenwyrd", BANE, 20),
            ("Fenwyrd", LEGGINGS, 10),
        ],
        &[
            ("Aldwyck", [4, 0, 0]),
            ("Brambleth", [4, 0, 0]),
            ("Corvessa", [2, 2, 0]),
            ("Dunmarrow", [2, 0, 2]),
            ("Elowyth", [4, 0, 0]),
            ("Fenwyrd", [2, 0, 2]),
        ],
    );
}

fn looking_back(team: &Team) {
    let ask = |name: &str, command: &str| team.app.raider(name).run(command);
    ask("Dunmarrow", "/pb history").assert_has("absent from its raid (2 in a row), which costs 15");
    ask("Aldwyck", "/pb history").assert_has("no bonus, the item is excluded");
    ask("Mossgrave", "/pb history").assert_has("now shared with Mossgrave");
    ask("Corvessa", "/pb history")
        .assert_has("+10, on the bench, for an earlier night's reserve")
        .assert_has("+10, won it and traded it to Aldwyck, and kept the bonus");
    ask("Fenwyrd", "/attendance")
        .assert_has("Brambleth · 100% · 4 present (1 late)")
        .assert_has("Corvessa · 100% · 2 present, 2 bench")
        .assert_has("Dunmarrow · 50% · 2 present, 2 absent")
        .assert_has("with Mossgrave");
    // A traded item is its receiver's, an alt's is its person's, and a night on the bench is no chance of loot.
    ask("Fenwyrd", "/fairness")
        .assert_has("Aldwyck · 1 SR, 1 MS in 4 nights")
        .assert_has("Brambleth · 1 SR, 1 MS in 4 nights")
        .assert_has("Corvessa · 1 SR in 2 nights")
        .assert_has("Dunmarrow · nothing in 2 nights")
        .assert_has("Elowyth · 1 SR in 4 nights")
        .assert_has("Fenwyrd · 1 SR in 2 nights");
    let locks = [
        ("Aldwyck", PISTON),
        ("Aldwyck", CLOAK),
        ("Brambleth", SAPPHIRE),
        ("Brambleth", BANE),
        ("Corvessa", LEGGINGS),
        ("Fenwyrd", CLOAK),
        ("Mossgrave", CROWN),
    ];
    let locks = locks.map(|(name, item)| format!("{name}, {}", item.1));
    assert_eq!(team.table(&["slots"], &["player", "item"]), locks.into());
}
