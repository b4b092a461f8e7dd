//! Where a raid's card goes, and how it is kept up to date.

use crate::support::{Access, App, on_each_database, raid_life::*, stored::*};

const CREATE: &str = "/raid create raids:ssc when:2026-09-07 16:00";

#[track_caller]
fn assert_card_is_in(app: &App, wanted: &str) {
    let has_it = |name: &&str| app.channel(name).messages().iter().any(|post| post.buttons().contains(&"Reserve"));
    app.wait_until(&format!("the card in #{wanted} alone"), || {
        ["general", "loot", "raids", "sign-ups"].into_iter().filter(has_it).eq([wanted])
    });
}

#[test]
fn the_card_goes_to_the_raid_channel_or_the_digests_and_moves_with_them() {
    let app = App::builder().now(MORNING).start().with_setup();
    app.officer().run(CREATE).assert_has("Its card is in");
    assert_card_is_in(&app, "loot");
    for (line, place) in [
        ("channel:#raids what:Raid cards", "raids"),
        ("channel:#sign-ups what:Raid cards", "sign-ups"),
        ("channel:#sign-ups what:Raid cards remove:true", "loot"),
        ("channel:#raids what:Raid cards", "raids"),
    ] {
        app.admin().run(&format!("/setup digest {line}"));
        assert_card_is_in(&app, place);
    }
    app.channel("raids").set_access(Access::Deleted);
    app.officer().run("/raid edit note:Flasks");
    app.channel("loot").wait_until(|post| post.plain().contains("Flasks"));
    let alert = app.channel("loot").wait_until(|post| post.plain().contains("a channel was deleted"));
    alert.assert_has("what:Raid cards");
}

#[test]
fn with_no_channel_the_card_goes_where_the_officer_is_until_an_admin_picks_one() {
    let app = App::builder().now(MORNING).start();
    app.admin().run(CREATE).assert_has("Cards go to");
    assert_card_is_in(&app, "general");
    app.admin().run("/setup digest channel:#raids what:Raid cards");
    assert_card_is_in(&app, "raids");
}

#[test]
fn a_deleted_card_is_posted_again_unless_its_raid_is_off() {
    on_each_database(|url| {
        let (app, card) = bot_with_card(url, "");
        card.delete();
        app.officer().run("/raid edit");
        app.channel("loot").wait_for(1).delete();
        app.officer().run("/raid hard item:30627");
        app.channel("loot").wait_for(1).assert_has("Tsunami Talisman").delete();
        app.officer().run("/raid cancel");
        app.wait_until_all_is_sent();
        assert!(app.channel("loot").messages().is_empty());
    });
}

#[test]
fn a_deleted_teams_card_is_taken_down_until_the_deletion_is_undone() {
    let app = App::builder().now(MORNING).start().with_setup();
    app.officer().run("/team create name:Alts");
    app.officer().in_channel("raids").run(&format!("{CREATE} team:Alts"));
    let card = app.channel("raids").wait_for(1);
    app.cli().does("team delete --team Alts --yes");
    app.wait_until("no card", || app.channel("raids").messages().is_empty());
    app.cli().undo_last();
    assert_eq!(app.channel("raids").wait_for(1).text(), card.text());
}

#[test]
fn officers_hear_of_a_channel_that_refuses_the_card_and_how_to_mend_it() {
    on_each_database(|url| {
        let app = App::builder().database(url).now(MORNING).start().with_setup();
        app.admin().run("/setup digest channel:#raids what:Raid cards");
        app.channel("raids").set_access(Access::ReadOnly);
        app.officer().run(CREATE);
        app.channel("loot").wait_for(1).assert_has("a post is stuck").assert_has("what:Raid cards");
        app.admin().run("/setup status").assert_has("I could not post").assert_has("what:Raid cards");
        app.channel("raids").set_access(Access::Open);
        app.admin().run("/setup digest channel:#raids what:Raid cards");
        assert_card_is_in(&app, "raids");
    });
}

#[test]
fn a_raid_that_ended_before_the_bot_could_post_its_card_gets_none() {
    let database = Sqlite::new();
    let app = App::builder().database(&database.url()).now(MORNING).build();
    let channel = app.arrange("loot", |_, id| id);
    app.cli().does(&format!("setup --digest-channel {channel} --digest-time off"));
    let cli = announce(app.cli(), "");
    cli.now(NEXT_DAY).json(&["nights"]);
    skip_to(&app, &database.url(), NEXT_DAY);
    assert!(app.channel("loot").messages().is_empty());
}

#[test]
fn a_burst_of_clicks_makes_few_edits_and_the_last_is_right() {
    let database = Sqlite::new();
    let (app, card) = bot_with_card(&database.url(), "");
    let names = Vec::from_iter(('a'..='t').map(|letter| format!("Raider{letter}")));
    let send = |name: &String| app.raider(name).send(&format!("/reserve item:30627 character:{name}"), []);
    let started = std::time::Instant::now();
    for click in Vec::from_iter(names.iter().map(send)) {
        click.answer().assert_has("Reserved Tsunami Talisman");
    }
    // Edits are at least a second apart, so a slow machine is allowed more of them.
    let most = started.elapsed().as_secs() as usize + 2;
    app.wait_until_all_is_sent();
    card.latest().assert_has("20 coming, 20 have reserved").assert_has("Tsunami Talisman: 20 players");
    assert!(card.latest().edits() <= most, "{} edits", card.latest().edits());
}
