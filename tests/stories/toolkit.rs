//! The loot officer's tools for the ledger, the roster, phases, kills and teams.

use crate::support::{App, raid::*, sample};

const CRAFTED_BELT: u32 = 30032;

fn loot() -> Save {
    Save::new("s1").award(TSUNAMI, "Bob").award(NETHERBANE, "Pugalt")
}

fn after_a_raid() -> App {
    let app = App::set_up();
    app.officer().upload(Sheet::new("s1").reserve("Ann", &[TSUNAMI, BELT]).reserve("Bob", &[TSUNAMI, BELT]).file());
    app.officer().upload(loot().file());
    app
}

fn next_week() -> Sheet {
    Sheet::new("s2").with("raidStartsAt", RAID_TIME + 7 * 86_400)
}

#[test]
fn a_close_can_be_previewed_and_its_receipt_read_later() {
    let app = after_a_raid();
    let preview = app.officer().run("/night close preview:true absent:Ann");
    preview.assert_snapshot("close_preview");
    assert!(app.cli().json(&["pb"]).is_empty());
    preview.press("Close night").assert_has("Absent: Ann");
    app.officer().run("/night receipt").assert_snapshot("receipt");
}

#[test]
fn a_reassigned_award_moves_the_reset_and_outlasts_the_file() {
    let app = after_a_raid();
    app.officer().run("/night close");
    let (_, award) = app.officer().suggest("/award reassign award:tsunami").remove(0);
    let preview = app.officer().run(&format!("/award reassign award:{award} player:Ann"));
    preview.assert_snapshot("reassign_preview").press("A mistake");
    app.officer().upload(loot().reloaded().file());
    app.raider("Ann").run("/loot item:30627").assert_has("→ Ann (SR)");
    app.officer().run("/log player:Bob").assert_has("is now Ann's");
    let log = app.officer().run("/log player:Ann item:Tsunami");
    log.assert_snapshot("log_of_a_bonus");
}

#[test]
fn an_added_award_resets_and_the_audit_flags_it_once_gargul_has_it_too() {
    let app = after_a_raid();
    app.officer().run("/night close");
    app.officer().run("/award add date:latest item:belt of one player:Ann").assert_has("10 → 0");
    app.officer().run("/award add date:2026-10-01 item:30106").assert_has("still to come");
    app.officer().run("/night audit date:latest").assert_has("an officer added it").assert_lacks("duplicate");
    app.officer().upload(loot().award(BELT, "Ann").file());
    app.officer().run("/night audit date:latest").assert_snapshot("audit");
}

#[test]
fn a_crafted_piece_locks_its_slot_but_is_no_loot() {
    let app = after_a_raid();
    app.officer()
        .run(&format!("/award craft player:Ann item:{CRAFTED_BELT} date:1 Sep"))
        .assert_has("Locked slots: 1 → 2");
    app.officer().run("/sheet check").assert_has("Slot is locked\nAnn: Belt of One-Hundred Deaths");
    assert_eq!((app.cli().json(&["loot"]).len(), app.cli().json(&["nights"]).len()), (2, 1));
    app.officer()
        .run(&format!("/award craft player:Ann item:{CRAFTED_BELT} remove:true"))
        .assert_has("Locked slots: 2 → 1");
    app.officer().run("/award craft player:Ann item:Nether Vortex").assert_has("nothing to lock");
}

#[test]
fn a_pug_is_kept_out_by_its_hours_or_by_its_character() {
    // The two awards were at 16:01 and 16:02 in New York.
    for (command, why) in [
        ("/night ignore date:7 Sep from:16:02 until:1:30am", "in a no-track window"),
        ("/roster track character:pugalt tracked:false", "never tracked"),
    ] {
        let app = after_a_raid();
        app.officer().run(command).assert_has("No longer counted: 1 award").press("Yes, do it");
        app.officer().upload(loot().reloaded().file());
        app.officer()
            .run("/night audit date:7 Sep")
            .assert_has("1 of 2 awards count")
            .assert_has(why)
            .assert_has("sheet s1 was loaded");
    }
}

#[test]
fn the_audit_explains_a_held_night_and_accepts_it() {
    let app = App::set_up();
    app.officer().run("/roster add player:Ann");
    app.officer().upload(Save::new("pug").award(BELT, "Xan").file());
    app.officer()
        .run("/night audit date:7 Sep")
        .assert_has("held aside, with 0 of 1 name on the roster")
        .press("Count")
        .assert_has("Counted: 1 award");
}

#[test]
fn the_roster_can_be_kept_by_hand() {
    let app = after_a_raid();
    let officer = app.officer();
    officer.run("/night close");
    officer.run("/roster add player:Anne").assert_has("If you meant Ann");
    officer.run("/roster class player:Anne class:death knight");
    officer.run("/roster friend player:Ann");
    officer.run("/roster remove player:Bob").assert_has("Bob: Belt of One-Hundred Deaths 10 → 0").press("Yes, do it");
    officer.run("/roster list").assert_snapshot("roster_list");
    officer.run("/pb history player:Bob").assert_has(": removed from the roster");
    officer
        .upload(next_week().reserve("Ann", &[TSUNAMI, BELT]).file())
        .assert_has("with no reserves\nAnne")
        .assert_lacks("Bob");
    officer.upload(next_week().reserve("Ann", &[TSUNAMI, BELT]).reserve("Bob", &[BELT]).file());
    officer.run("/roster list").assert_has("Bob");
}

#[test]
fn an_officer_fixes_a_members_claim() {
    let app = after_a_raid();
    let member = app.raider("Somebody");
    member.run("/pb claim character:Bob");
    app.officer().run("/roster claim member:@Somebody character:Ann");
    app.officer()
        .run("/roster claim member:@Somebody character:Bob remove:true")
        .assert_has("That member's characters: Ann.");
    assert!(member.run("/pb me").plain().starts_with("Ann\n"));
}

#[test]
fn a_phases_start_and_raids_can_be_set_until_the_next_tier() {
    const WARGLAIVE: u32 = 32837;
    let app = after_a_raid();
    let officer = app.officer();
    officer.run("/phase raid raid:ssc active:false").assert_has("At least one raid must stay active");
    officer.run("/phase raid raid:tk active:true").assert_has("Locked slots: 1 → 2");
    officer.run("/phase start date:8 Sep").assert_has("Locked slots: 2 → 0");
    app.raider("Ann").run("/phase show").assert_snapshot("phase_show");
    officer.upload(next_week().reserve("Ann", &[WARGLAIVE; 3]).file());
    let phase = app.cli().now("2026-09-15T00:00:00Z").json(&["phase", "show"]).remove(0);
    assert_eq!(
        phase,
        serde_json::json!({ "game": "tbc", "phase": 3, "start": "2026-09-14", "raids": ["Black Temple"] })
    );
}

#[test]
fn kills_are_inferred_from_drops_and_can_be_seeded() {
    let app = App::builder().now("2026-08-28T05:00:00Z").start().with_setup();
    app.officer().upload(sample("Gargul.after-night1.lua"));
    app.officer().run("/kills set boss:vashj kills:5");
    app.officer().upload(sample("Gargul.after-night3.lua"));
    app.raider("Ann").run("/kills show").assert_snapshot("kills_show");
    app.raider("Ann").run("/kills show raid:tk").assert_has("Al'ar: 1 kill");
    app.officer().run("/kills set boss:vashj");
    app.raider("Ann").run("/kills show boss:vashj").assert_has("Lady Vashj: 2 kills\n└ Thu 27 Aug and Thu 3 Sep");
}

#[test]
fn a_deleted_teams_loot_falls_to_no_other_team_and_undo_brings_it_back() {
    let app = App::set_up();
    let officer = app.officer();
    officer.upload(next_week().reserve("Ann", &[BELT]).reserve("Bob", &[BELT]).file());
    officer.run("/team create name:Alts");
    officer.run_with("/upload team:Alts", [Sheet::new("s1").reserve("Bob", &[TSUNAMI]).file()]);
    officer.upload(loot().file());
    officer.run("/team rename name:main team:Alts").assert_has("already a team");
    officer.run("/team rename name:Monday team:Alts");
    officer.run("/team delete team:Main").assert_has("cannot be deleted");
    officer.run("/team delete team:Monday").assert_has("No longer counted: 2 awards").press("Yes, do it");
    assert!(app.cli().json(&["loot"]).is_empty());
    officer.run("/undo").press("Yes, do it");
    officer.run("/team list").assert_snapshot("team_list");
}

#[test]
fn an_item_with_no_name_can_be_given_one() {
    let app = App::set_up();
    app.officer().upload(Sheet::new("s1").reserve("Ann", &[61_450]).file());
    app.officer().run("/item missing").assert_has("Item 61450");
    app.officer().run("/item name item:61450 name:Turtle Blade");
    app.officer().run("/item missing").assert_has("Every item has a name");
    app.raider("Ann").run("/pb item item:turtle").assert_has("+0 Ann");
}
