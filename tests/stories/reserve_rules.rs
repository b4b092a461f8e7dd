//! The rules that a pick must pass at the click. A refusal is private, and changes nothing.

use crate::support::{
    App, Member, Message,
    cards::{BOSSES, ITEMS},
    raid::{BELT, Save, Sheet, TSUNAMI},
};

const BOTH: &str = "raids:ssc, tk when:Thursday 20:00";

fn with_ann_and_bob() -> (App, Member, Member) {
    let app = App::set_up().with_roster(&["Ann", "Bob"]);
    let (ann, bob) = (app.raider("Ann"), app.raider("Bob"));
    (app, ann, bob)
}

#[track_caller]
fn reserve(member: &Member, items: &[&str]) {
    items.iter().for_each(|item| _ = member.run(&format!("/reserve item:{item}")).assert_has("Reserved"));
}

/// Last night, Ann won the belt and lost the talisman, and Bob lost both.
fn after_a_night() -> (App, Member, Member) {
    let (app, ann, bob) = with_ann_and_bob();
    app.officer().upload(Sheet::new("s1").reserve("Ann", &[TSUNAMI, BELT]).reserve("Bob", &[TSUNAMI, BELT]).file());
    app.officer().upload(Save::new("s1").award(BELT, "Ann").file()).press("Close night");
    app.channel("loot").wait_for(1);
    (app, ann, bob)
}

#[test]
fn the_teams_limit_is_for_each_instance_and_a_raids_own_for_the_whole_night() {
    let (app, ann, bob) = with_ann_and_bob();
    let card = app.announce(BOTH);
    reserve(&ann, &["Tsunami Talisman", "30106", "Netherbane"]);
    ann.run("/reserve item:Ring of Lethality").assert_refused("The limit is 2 reserves in Serpentshrine Cavern");
    ann.run("/reserve item:Tsunami Talisman").assert_refused("The limit is 2 reserves in Serpentshrine Cavern");
    // An item of both raids goes where there is room.
    reserve(&ann, &["Nether Vortex"]);
    ann.run("/reserve item:Verdant Sphere").assert_refused("The limit is 2 reserves");

    app.officer().run("/raid edit limit:4");
    reserve(&bob, &["30627", "30106", "30052"]);
    let stale = bob.press(&card, "Reserve").choose(BOSSES, &["Al'ar"]);
    reserve(&bob, &["30057"]);
    stale.choose(ITEMS, &["Netherbane"]).assert_refused("The limit is 4 reserves. Withdraw one first.");
    assert_eq!(app.sign_ups(&card), ["Ann coming 30627 30106 29924 30183", "Bob coming 30627 30106 30052 30057"]);

    app.officer().run("/raid lock").assert_lacks("Over the limit").press("Unlock");
    bob.run("/reserve item:30057 withdraw:True");
    bob.run("/reserve item:30052 withdraw:True");
    ann.run("/reserve item:30106 withdraw:True");
    ann.run("/reserve item:30183 withdraw:True");
    app.officer().run("/raid edit limit:0");
    app.officer().run("/rules limit reserves:1");
    app.officer().run("/raid lock").assert_has("Over the limit of 1 reserve in each raid\nBob").assert_lacks("Ann");
}

#[test]
fn doubles_hard_reserves_and_items_of_other_raids() {
    let (app, ann, bob) = with_ann_and_bob();
    let card = app.announce("raids:ssc when:Thursday 20:00 limit:3 doubles:False");
    app.officer().run("/raid hard item:30106 for:Bob");
    reserve(&ann, &["30627"]);
    ann.run("/reserve item:30627").assert_refused("this raid has no doubles");
    let items = bob.press(&card, "Reserve").choose(BOSSES, &["Lady Vashj"]);
    assert!(items.menu_text().contains("Belt of One-Hundred Deaths (Hard-reserved)"));
    items.choose(ITEMS, &["Belt of One"]).assert_refused("is hard-reserved");
    bob.run("/reserve item:Netherbane").assert_refused("Netherbane does not drop in Serpentshrine Cavern");
    bob.run("/reserve item:Sword of a Thousand Truths").assert_private().assert_has("Nothing was changed");
    bob.run("/reserve item:30627 withdraw:True").assert_refused("Bob has not reserved Tsunami Talisman");

    app.officer().run("/raid edit doubles:True");
    ann.run("/reserve item:30627").assert_has("Tsunami Talisman ×2");
    ann.run("/reserve item:30627").assert_refused("reserved twice already");
    assert_eq!(app.sign_ups(&card), ["Ann coming 30627 30627"]);
}

#[test]
fn a_repeat_or_a_locked_slot_needs_an_officers_leave_until_the_next_phase() {
    let (app, ann, _) = after_a_night();
    let card = app.announce(BOTH);
    ann.run("/reserve item:30106").assert_refused("Ann won Belt of One-Hundred Deaths on Mon 7 Sep");
    let items = ann.press(&card, "Reserve").choose(BOSSES, &["The Lurker Below"]);
    assert!(items.menu_text().contains("Cord of Screaming Terrors (Slot locked by Belt of One-Hundred Deaths)"));
    items.choose(ITEMS, &["Cord of Screaming"]).assert_refused("is locked by Belt of One-Hundred Deaths");
    assert_eq!(app.sign_ups(&card), [""; 0]);
    app.officer().run("/sheet allow player:Ann item:Cord of Screaming Terrors");
    items.choose(ITEMS, &["Cord of Screaming"]).assert_has("Reserved Cord of Screaming Terrors");

    app.announce("raids:bt when:Friday 20:00");
    ann.run("/reserve item:Waistwrap of Infinity").assert_has("Fri 11 Sep").assert_has("Reserved");
}

#[test]
fn a_change_that_forfeits_a_bonus_is_confirmed_first() {
    let (app, ann, bob) = after_a_night();
    app.officer().run("/rules forfeit on:True from:2026-09-08");
    let card = app.announce(BOTH);
    // Another instance's item, and bonuses that are reserved one by one, give nothing up.
    reserve(&bob, &["Netherbane", "30627", "30106"]);
    let warning = bob.run("/reserve item:30106 withdraw:True");
    warning.assert_snapshot("forfeit").press("No, go back").assert_has("Reserves: 3 of 4");
    assert_eq!(app.sign_ups(&card), ["Bob coming 29924 30627 30106"]);
    warning.press("Yes, do it").assert_has("+10 on Belt of One-Hundred Deaths is forfeited unless it is reserved");
    bob.run("/reserve item:30052").assert_has("Bob forfeits +10 on Belt of One-Hundred Deaths.").press("Yes, do it");

    // Somebody who is out forfeits nothing.
    bob.press(&card, "Out").choose("Withdraw", &["Tsunami"]).assert_has("Withdrew").assert_lacks("forfeit");
    ann.run("/reserve item:30052").assert_has("Ann forfeits +10 on Tsunami Talisman, unless");
    let warning = app.officer().run("/reserve item:30052 character:Ann");
    warning.press("No, go back").assert_has("Ann has not signed up");
    assert_eq!(app.sign_ups(&card), ["Bob out"]);
}

#[test]
fn a_member_changes_only_their_own_characters() {
    let (app, ann, bob) = with_ann_and_bob();
    let card = app.announce(BOTH);
    let panel = ann.run("/reserve item:30627");
    for answer in [
        bob.run("/reserve item:30106 character:Ann"),
        bob.run("/reserve item:30627 character:ann withdraw:True"),
        bob.run("/raid signup answer:Out character:Ann"),
        bob.choose(&panel, "Withdraw", &["Tsunami"]),
        bob.choose(&panel, "Pick a role", &["Take off the list"]),
        bob.press(&card, "Reserve").press("Another character").press("Type a name").submit("ANN"),
    ] {
        answer.assert_refused("Ann is another member's character");
    }
    app.officer().run("/reserve item:30106 character:Cat");
    let warning = bob.run("/reserve item:30106 character:Cat withdraw:True");
    warning.assert_has("Cat is not one of your characters").press("No, go back").assert_has("Bob has not signed up");
    assert_eq!(app.sign_ups(&card), ["Ann coming 30627", "Cat coming 30106"]);
}

/// Tries every way to change a pick, from a card and menus that were drawn while the raid was open.
#[track_caller]
fn assert_all_refused(member: &Member, card: &Message, panel: &Message, items: &Message, why: &str) {
    for answer in [
        member.press(card, "Same as last time"),
        panel.choose(BOSSES, &["Al'ar"]),
        panel.choose("Withdraw", &["Tsunami"]),
        panel.choose("Pick a role", &["Take off the list"]),
        items.choose(ITEMS, &["Netherbane"]),
        member.run(&format!("/reserve item:30106 raid:{}", card.raid_id())),
    ] {
        answer.assert_refused(why);
    }
}

#[test]
fn a_stale_card_or_menu_changes_nothing() {
    let (app, ann, bob) = with_ann_and_bob();
    let card = app.announce(&format!("{BOTH} lock:60"));
    let panel = ann.run("/reserve item:30627");
    let items = panel.choose(BOSSES, &["Al'ar"]);
    let assert_unchanged = |why: &str| {
        assert_all_refused(&ann, &card, &panel, &items, why);
        bob.press(&card, "Coming").assert_refused(why);
        bob.press(&card, "Out").assert_refused(why);
        assert_eq!(app.sign_ups(&card), ["Ann coming 30627"]);
    };
    app.officer().run("/raid lock");
    assert_unchanged("The reserves for Thu 10 Sep are locked");
    assert!(ann.press(&card, "Reserve").assert_has("Reserves are locked").menus().len() == 1);

    let cancelled = app.officer().run("/raid cancel");
    assert_unchanged("The raid of Thu 10 Sep is cancelled");
    app.raider("A guest").press(&card, "Reserve").assert_refused("is cancelled");

    cancelled.press("Bring it back");
    app.restart_at("2026-09-10T23:00:00Z");
    assert_unchanged("The reserves for Thu 10 Sep are locked");

    app.restart_at("2026-09-11T12:00:00Z");
    assert_unchanged("The raid of Thu 10 Sep is over");

    app.restart_at("2026-10-01T12:00:00Z");
    app.wait_until("the raid's end", || ann.press(&card, "Reserve").plain().contains("no longer announced"));
    assert_all_refused(&ann, &card, &panel, &items, "That raid is no longer announced");
}

#[test]
fn after_the_lock_a_member_can_only_say_that_they_are_late_or_out() {
    let (app, ann, bob) = with_ann_and_bob();
    let card = app.announce(BOTH);
    reserve(&ann, &["30627"]);
    bob.press(&card, "Coming");
    app.officer().run("/raid lock");
    ann.press(&card, "Late").assert_has("Ann is coming late");
    bob.run("/raid signup answer:Out character:Bobalt").assert_refused("locked");
    ann.press(&card, "Out").assert_has("only an officer can sign you back in").press("Yes, do it");
    ann.press(&card, "Coming").assert_refused("locked");
    assert_eq!(app.sign_ups(&card), ["Ann out", "Bob coming"]);
}

#[test]
fn a_damaged_id_or_an_officers_button_does_nothing_for_a_member() {
    let (app, ann, _) = with_ann_and_bob();
    let card = app.announce(BOTH);
    let (panel, id) = (ann.run("/reserve item:30627"), card.raid_id());
    for damaged in [
        "raid:".to_owned(),
        format!("raid:{id}:reserve.30106"),
        format!("raid:{id}:reserve.:u:"),
        format!("raid:{id}:reserve.99999999999:u:"),
        format!("raid:{id}:reserve.30106:x:"),
        format!("raid:{id}:reserve.30106:n:"),
        format!("raid:{id}:reserve.29924:o:<@1>"),
        format!("raid:{id}:reserve.32837:u!:"),
        format!("raid:{id}:sign.perhaps.:u:"),
        format!("raid:{id}:boss.-1.0:u:"),
        format!("raid:{id}:edit:u:"),
        "raid:raid00000000:reserve.30106:u:".to_owned(),
    ] {
        ann.press_id(&card, &damaged).assert_private().assert_has("I can't do that");
    }
    for beyond in ["boss.99.0", "instance.9"] {
        ann.press_id(&panel, &format!("raid:{id}:{beyond}:u:")).assert_has("Ann is coming");
    }
    ann.press_id(&panel, &format!("raid:{id}:boss.0.{}:u:", u32::MAX)).assert_has("Hydross the Unstable");
    for step in ["lock", "cancel", "unlock", "stop_repeating", "string."] {
        ann.press_id(&card, &format!("raid:{id}:{step}:u!:")).assert_private().assert_has("officers");
    }
    let elsewhere = app.guild("Elsewhere").raider("Ann");
    elsewhere.run(&format!("/reserve item:30106 raid:{id}")).assert_refused("no longer announced");
    assert_eq!(app.cli().json(&["raid", "list"])[0]["state"], "open");
    assert_eq!(app.sign_ups(&card), ["Ann coming 30627"]);

    app.officer().run("/raid lock");
    ann.press(&app.edited(&card, "locked"), "Looter's string")
        .assert_private()
        .assert_has("officers")
        .assert_lacks("eN");
}
