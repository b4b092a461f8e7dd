//! No pick that was acknowledged is lost, whatever else writes or dies meanwhile.

use crate::support::{App, Message, on_each_database, raid_life::*, stored::*};
use std::thread;

fn names(prefix: &str) -> Vec<String> {
    ('a'..='f').map(|letter| format!("{prefix}{letter}")).collect()
}

#[test]
fn picks_survive_a_kill_in_the_middle_of_a_burst() {
    on_each_database(|url| {
        let (app, card) = bot_with_card(url, "");
        let names = names("Raider");
        let send = |name: &String| app.raider(name).send(&format!("/reserve item:30627 character:{name}"), []);
        let clicks = Vec::from_iter(names.iter().map(send));
        clicks[0].answer();
        app.restart();
        let picks = app.cli().picks();
        for (name, _) in names.iter().zip(&clicks).filter(|(_, click)| click.timing()[1].is_some()) {
            assert_says(&picks, &format!("{name} [30627]"));
        }
        let stored = picks.matches("30627").count();
        app.channel("loot").wait_until(|card| card.plain().contains(&format!("{stored} coming, {stored} ha")));
        assert_eq!(app.channel("loot").messages().len(), 1);
        app.raider("Raidera").press(&card, "Reserve").assert_has("Tsunami Talisman");
    });
}

#[test]
fn clicks_and_a_lock_from_several_processes_lose_no_pick_and_break_no_limit() {
    on_each_database(|url| {
        let app = App::builder().database(url).now(MORNING).build();
        let admin = app.admin();
        admin.discord(|state| state.shards = 2);
        let _bots = ["0/2", "1/2"].map(|range| admin.start_shards(range));
        app.wait_for_commands();
        let app = app.with_setup();
        app.officer().run("/raid create raids:ssc when:2026-09-07 16:00 limit:1");
        let (names, cli) = (names("Raider"), app.cli());

        // Each raider's one reserve is wanted twice at once, in Discord and on the command line.
        let race = |name: &String| {
            let clicked = app.raider(name).send(&format!("/reserve item:30627 character:{name}"), []);
            let typed = cli.run(&["reserve", name, "30106"]);
            let answer = clicked.answer();
            let answer = if answer.buttons().contains(&"Yes, do it") { answer.press("Yes, do it") } else { answer };
            let taken = [(answer.plain().contains("Reserved Tsunami"), 30627), (typed.status == Some(0), 30106)];
            let taken = taken.into_iter().filter(|(is_taken, _)| *is_taken);
            let taken = Vec::from_iter(taken.map(|(_, item)| format!("{} {item}", name.to_lowercase())));
            assert!(taken.len() <= 1, "{taken:?}");
            taken
        };
        let together = |names: &[String], meanwhile: &dyn Fn()| {
            thread::scope(|scope| {
                let raiders = Vec::from_iter(names.iter().map(|name| scope.spawn(|| race(name))));
                meanwhile();
                Vec::from_iter(raiders.into_iter().flat_map(|raider| raider.join().unwrap()))
            })
        };
        let mut taken = together(&names[..3], &|| {});
        assert_eq!(taken.len(), 3);
        taken.extend(together(&names[3..], &|| {
            let second = app.officer().send("/raid lock", []);
            cli.does("raid lock");
            second.answer();
        }));

        assert_eq!(reserves_in(&cli.does("raid string")), taken.join(", "));
        assert_eq!(cli.fields("log", &["summary"]).matches("Serpentshrine").count(), 1);
        app.wait_until_all_is_sent();
        let cards = app.channel("loot").messages();
        assert_eq!(cards.len(), 1);
        cards[0].assert_has("Reserves are locked").assert_has(&format!("{} have reserved", taken.len()));
    });
}

#[test]
fn two_bots_lock_by_the_clock_once_and_post_next_weeks_card_once() {
    on_each_database(|url| {
        let app = App::builder().database(url).now(NEXT_DAY).build();
        let channel = app.arrange("loot", |_, id| id);
        app.cli().now(MORNING).does(&format!("setup --digest-channel {channel} --digest-time off"));
        announce(app.cli(), "--weekly");
        app.admin().discord(|state| state.shards = 2);
        let _bots = ["0/2", "1/2"].map(|range| app.admin().start_shards(range));
        app.wait_for_commands();
        let is_next = |card: &Message| card.plain().contains("Mon 14 Sep");
        app.channel("loot").wait_until(is_next);
        app.wait_until_all_is_sent();
        assert_eq!(app.channel("loot").messages().into_iter().filter(is_next).count(), 1);
        assert_eq!(app.cli().fields("log", &["summary"]).matches("Locked").count(), 1);
    });
}

#[test]
fn a_click_never_reads_the_journal() {
    let database = Sqlite::new();
    let cli = announce(database.cli(), "");
    let without_the_journal = |clicks: &[&str]| {
        sql(&database.url(), "CREATE TABLE whole AS SELECT * FROM journal");
        sql(&database.url(), "UPDATE journal SET body = 'damaged'");
        clicks.iter().for_each(|click| drop(cli.does(click)));
        cli.run(&["raid", "edit", "--note", "Flasks"]).refused();
        for statement in ["DELETE FROM journal", "INSERT INTO journal SELECT * FROM whole", "DROP TABLE whole"] {
            sql(&database.url(), statement);
        }
    };
    without_the_journal(&["reserve Cat 30627", "reserve Ann 30627 --no", "raid signup Bob late"]);
    cli.does("raid lock");
    without_the_journal(&["raid signup Cat maybe --role tank"]);
    assert_eq!(cli.fields("raid show", &["player", "answer"]), "Ann coming, Bob late, Cat maybe");
}
