//! What people type or paste: names, dates, times, filters, addresses and codes.

use super::{fuzz, samples};
use crate::{
    base::ids::MemberId,
    clients::{
        discord::{Webhook, render::Button},
        relay::{Code, Sealed, Secret},
        spreadsheet::SheetKey,
    },
    jobs::watch::settings::WatchSettings,
    store::Target,
};
use raidbook_core::{Topic, pugs};

/// A sample request that has gone stale would be refused however it was mutated, and so test nothing.
#[test]
fn the_sample_requests_are_well_formed() {
    for query in samples::requests("Queries") {
        assert!(samples::guild().ask(query), "{query}");
    }
    for change in samples::requests("Changes") {
        assert!(serde_json::from_str::<raidbook_core::Change>(change).is_ok(), "{change}");
    }
    for request in [samples::requests("Pug queries"), samples::requests("Pug changes")].concat() {
        assert!(samples::pug_server().about_pugs(request), "{request}");
    }
}

#[test]
fn queries() {
    let mut queries = samples::requests("Queries");
    queries.retain(|query| query.contains(":\""));
    queries.push(r#"{"item":{"item":"Tsunami Talisman"}}"#);
    fuzz(60, move |dice| {
        let query = dice.pick(&queries);
        samples::guild().ask(&dice.mutated_text(query))
    });
}

#[test]
fn changes() {
    let changes = samples::requests("Changes");
    fuzz(40, move |dice| {
        let (mut server, change) = (samples::guild(), dice.pick(&changes));
        let change = dice.mutated_text(change);
        let is_accepted = server.change(&change);
        if is_accepted {
            // The change is made twice, so that large numbers add up.
            server.change(&change);
            server.use_the_ledger(dice);
        }
        is_accepted
    });
}

#[test]
fn pug_requests_and_filters() {
    let mut requests = [samples::requests("Pug queries"), samples::requests("Pug changes")].concat();
    requests.retain(|request| request.matches('"').count() > 6);
    fuzz(80, move |dice| {
        let (mut server, request) = (samples::pug_server(), dice.pick(&requests));
        let is_accepted = server.about_pugs(&dice.mutated_text(request));
        if is_accepted && request.contains("change") {
            server.use_the_pool(dice);
        }
        is_accepted
    });
}

#[test]
fn autocomplete() {
    use {Topic::*, pugs::Topic as Pug};
    fuzz(30, |dice| {
        let typed = dice.pick(&["Ze", "t", "27 Aug", "2026-08", "Am", "Korr", "void", "3"]);
        let typed = dice.mutated_text(typed);
        let (guild, pug_server) = (samples::guild(), samples::pug_server());
        let topic = *dice.pick(&[Player, Claimed, Item, Raid, Boss, Night, Date, Sheet, Award, Team, Zone, Change]);
        let mut choices = guild.book.suggest(topic, &typed, &guild.asker(), 25);
        let topic = *dice.pick(&[Pug::Character, Pug::Tag, Pug::Group, Pug::Dungeon, Pug::Lockout, Pug::Raid]);
        choices.extend(pug_server.pool.suggest(topic, &typed, &pug_server.pug_asker(), 25));
        !choices.is_empty()
    });
}

#[test]
fn addresses_codes_and_ids() {
    let webhook = Webhook::new("12", "a-B_3", None).unwrap();
    let secret = Secret::from_text(&"A".repeat(43)).unwrap();
    let code = Code { webhook, bot: MemberId(1), member: MemberId(2), secret, sends_loot: true };
    let settings = String::from_utf8(samples::file("tests/fixtures/watcher-1.json")).unwrap();
    let sealed = Sealed::seal(b"records".to_vec(), &code).unwrap();
    fuzz(3000, move |dice| match dice.u8(..7) {
        0 => Webhook::from_url(&dice.mutated_text("https://discord.com/api/v10/webhooks/12/a-B_3?thread_id=34"))
            .inspect(|webhook| assert_eq!(Webhook::from_key(&webhook.key()).as_ref(), Some(webhook)))
            .is_ok(),
        1 => {
            let key = dice.pick(&["channel:12", "member:34", "webhook:12/a-B_3/56"]);
            let target = Target::from_key(&dice.mutated_text(key));
            target.inspect(|target| assert_eq!(Target::from_key(&target.key()).as_ref(), Some(target))).is_some()
        }
        2 => Button::parse(&dice.mutated_text("a1B2c3:page:2")).is_some(),
        3 => Code::parse(&dice.mutated_text(&code.text())).inspect(|read| assert!(read.text() == code.text())).is_ok(),
        4 => {
            let key = dice.mutated_text("https://docs.google.com/spreadsheets/d/1aB-cD_eF2gH3iJ4kL5mN6oP/edit#gid=0");
            key.parse::<SheetKey>().inspect(|key| assert_eq!(key.url().parse().ok().as_ref(), Some(key))).is_ok()
        }
        5 => serde_json::from_str::<WatchSettings>(&dice.mutated_text(&settings)).is_ok(),
        _ => {
            let opened = Sealed::of(&dice.corrupted(&sealed)).and_then(|sealed| sealed.open(&code.secret));
            opened.inspect(|records| assert_eq!(records, b"records")).is_some()
        }
    });
}
