//! The loopback Discord's own checks. A check that cannot fail would pass every story.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::discord::{Answer, Kind, Seat};
use crate::support::probe::{Probe, Verdict, assert_accepted, assert_violation, quiet};
use crate::support::{Access, Fault, markdown};

/// Text of `units` UTF-16 units, with fewer code points than that and more bytes.
fn text(units: usize) -> String {
    "🎲".repeat(units / 2) + &"é".repeat(units % 2)
}

fn many(count: usize, item: impl Fn(usize) -> Value) -> Value {
    (0..count).map(item).collect()
}

fn button(id: impl ToString, label: &str) -> Value {
    json!({ "type": 2, "style": 1, "custom_id": id.to_string(), "label": label })
}

fn row(components: Value) -> Value {
    json!({ "type": 1, "components": components })
}

fn node(kind: u8, name: &str, options: Value) -> Value {
    json!({ "type": kind, "name": name, "description": "d", "options": options })
}

fn option(name: impl ToString, required: bool) -> Value {
    json!({ "type": 3, "name": name.to_string(), "description": "d", "required": required })
}

#[test]
fn each_limit_admits_its_figure_and_refuses_one_more() {
    let probe = Probe::new();
    let post = |body| probe.post(quiet(body));
    let embeds = |embeds: Value| post(json!({ "embeds": embeds }));
    let embed = |embed: Value| embeds(json!([embed]));
    let field = |name, value| json!({ "name": text(name), "value": text(value) });
    let rows = |rows: Value| post(json!({ "content": "a", "components": rows }));
    let lone = |button: Value| rows(json!([row(json!([button]))]));
    let entry =
        |label, value: String, about| json!({ "label": text(label), "value": value, "description": text(about) });
    let entries = |count| many(count, |n| entry(1, n.to_string(), 1));
    let menu = |id: usize, options: Value| json!({ "type": 3, "custom_id": id.to_string(), "options": options });
    let menu_with = |field: &str, value: Value| {
        let mut menu = menu(0, entries(3));
        menu[field] = value;
        lone(menu)
    };
    let only_entry = |entry: Value| lone(menu(0, json!([entry])));
    let chosen = |n: usize| json!({ "label": "a", "value": n.to_string(), "default": true });
    let choice = |name, value| json!({ "name": text(name), "value": text(value) });
    let suggest = |list: Value| probe.respond(Kind::Autocomplete, 8, json!({ "choices": list }));
    let modal = |title, inputs, label| {
        let input = |n| json!({ "type": 4, "style": 2, "custom_id": format!("{n}"), "label": text(label) });
        let rows = many(inputs, |n| row(json!([input(n)])));
        let form = json!({ "custom_id": "a", "title": text(title), "components": rows });
        probe.respond(Kind::Command, 9, form)
    };
    let command = |name: &str, about| probe.register(json!({ "name": name, "description": text(about) }));
    let options = |options| probe.register(node(1, "pb", options));
    // 3 for the command, 2 for each of two options, and 39 choices of 200 make 7807.
    let command_of = |size: usize| {
        let mut both = json!([option("a", false), option("b", false)]);
        both[0]["choices"] = many(25, |_| choice(100, 100));
        both[1]["choices"] = many(15, |n| choice(100, if n == 0 { size - 7907 } else { 100 }));
        options(both)
    };

    type Case<'a> = (&'a str, usize, &'a dyn Fn(usize) -> Verdict);
    #[rustfmt::skip]
    let cases: &[Case] = &[
        ("content", 2000, &|n| post(json!({ "content": text(n) }))),
        ("nonce", 25, &|n| post(json!({ "content": "a", "nonce": text(n) }))),
        ("files", 10, &|n| probe.post_files(n, 1)),
        ("embeds", 10, &|n| embeds(many(n, |_| json!({ "title": "a" })))),
        ("embed title", 256, &|n| embed(json!({ "title": text(n) }))),
        ("embed description", 4096, &|n| embed(json!({ "description": text(n) }))),
        ("embed author", 256, &|n| embed(json!({ "author": { "name": text(n) } }))),
        ("embed footer", 2048, &|n| embed(json!({ "footer": { "text": text(n) } }))),
        ("embed fields", 25, &|n| embed(json!({ "fields": many(n, |_| field(1, 1)) }))),
        ("field name", 256, &|n| embed(json!({ "fields": [field(n, 1)] }))),
        ("field value", 1024, &|n| embed(json!({ "fields": [field(1, n)] }))),
        ("all embeds", 6000, &|n| embeds(many(2, |i| json!({ "description": text((n + i) / 2) })))),
        ("rows", 5, &|n| rows(many(n, |id| row(json!([button(id, "a")]))))),
        ("in a row", 5, &|n| rows(json!([row(many(n, |id| button(id, "a")))]))),
        ("used twice", 1, &|n| rows(many(n, |_| row(json!([button("same", "a")]))))),
        ("custom id", 100, &|n| lone(button(text(n), "a"))),
        ("button label", 80, &|n| lone(button("a", &text(n)))),
        ("shares its row", 1, &|n| rows(json!([row(many(n, |id| menu(id, entries(1))))]))),
        ("used twice", 1, &|n| rows(many(n, |_| row(json!([menu(0, entries(1))]))))),
        ("custom id", 100, &|n| menu_with("custom_id", text(n).into())),
        ("select placeholder", 150, &|n| menu_with("placeholder", text(n).into())),
        ("select options", 25, &|n| lone(menu(0, entries(n)))),
        ("max_values", 3, &|n| menu_with("max_values", n.into())),
        ("min_values", 1, &|n| menu_with("min_values", n.into())),
        ("chosen by default", 1, &|n| lone(menu(0, many(n, chosen)))),
        ("option label", 100, &|n| only_entry(entry(n, text(1), 1))),
        ("option value", 100, &|n| only_entry(entry(1, text(n), 1))),
        ("option description", 100, &|n| only_entry(entry(1, text(1), n))),
        ("is used twice", 1, &|n| lone(menu(0, many(n, |_| entry(1, text(1), 1))))),
        ("choices", 25, &|n| suggest(many(n, |_| choice(1, 1)))),
        ("choice name", 100, &|n| suggest(json!([choice(n, 1)]))),
        ("choice value", 100, &|n| suggest(json!([choice(1, n)]))),
        ("modal title", 45, &|n| modal(n, 1, 1)),
        ("modal rows", 5, &|n| modal(1, n, 1)),
        ("input label", 45, &|n| modal(1, 1, n)),
        ("name", 32, &|n| command(&"a".repeat(n), 1)),
        ("description", 100, &|n| command("pb", n)),
        ("options", 25, &|n| options(many(n, |name| option(name, false)))),
        ("command size", 8000, &command_of),
    ];
    for (what, limit, attempt) in cases {
        assert_accepted(attempt(*limit));
        assert_violation(attempt(limit + 1), 50035, what);
    }

    assert_violation(lone(menu(0, entries(0))), 50035, "select options");
    assert_accepted(probe.post_files(1, 10 << 20));
    assert_violation(probe.post_files(1, (10 << 20) + 1), 40005, "file bytes");
    assert_violation(post(json!({ "content": " " })), 50006, "empty");
    assert_violation(probe.send("POST", "users/@me/nowhere", json!({})), 404, "no such route");
}

#[test]
fn misshapen_commands_are_refused() {
    let probe = Probe::new();
    let sub = |options| node(1, "sub", options);
    let pb = |options| node(1, "pb", options);
    assert_accepted(probe.register(pb(json!([node(2, "group", json!([sub(json!([]))]))]))));
    for (words, command) in [
        ("illegal name", node(1, "Pb", json!([]))),
        ("too deeply", pb(json!([sub(json!([sub(json!([]))]))]))),
        ("after an optional", pb(json!([option("a", false), option("b", true)]))),
        ("used twice", pb(json!([option("a", false), option("a", false)]))),
        ("plain options", pb(json!([sub(json!([])), option("a", false)]))),
    ] {
        assert_violation(probe.register(command), 50035, words);
    }
}

#[test]
fn a_ping_is_delivered_and_recorded() {
    let probe = Probe::new();
    let Seat { channel, user, .. } = probe.seat;
    let asked = probe.discord.with(|state| state.post_as_member(channel, user, "hi", vec![]));
    let reply = |content: &str, allowed: Value| {
        let reference = json!({ "message_id": asked.id.to_string() });
        probe.post(json!({ "content": content, "allowed_mentions": allowed, "message_reference": reference }))
    };
    assert_accepted(reply("@everyone <@7> <@&8>", json!({ "parse": [] })));
    assert_accepted(reply("<@7> <@&8>", json!({ "users": ["8"], "roles": ["7"] })));
    for (content, allowed, words) in [
        ("hello", Value::Null, "no allowed_mentions"),
        ("hello", json!({ "replied_user": true }), "by replying"),
        ("@here", json!({ "parse": ["everyone"] }), "pings @here"),
        ("<@7>", json!({ "parse": ["users"] }), "pings 7"),
        ("<@!7>", json!({ "users": ["7"] }), "pings 7"),
        ("<@&8>", json!({ "parse": ["roles"] }), "pings 8"),
    ] {
        assert_violation(reply(content, allowed), 200, words);
    }

    // An edit inherits nothing, and the content that it leaves alone is parsed again.
    let first = probe.discord.with(|state| state.bot_posts(channel)[0].id);
    let edit = probe.send("PATCH", &format!("{}/{first}", probe.messages()), json!({ "embeds": [] }));
    assert_violation(edit, 200, "pings @everyone");
}

#[test]
fn only_an_enforced_recent_nonce_stops_a_repeat() {
    let probe = Probe::new();
    let post = |enforce| probe.post(quiet(json!({ "content": "a", "nonce": "n", "enforce_nonce": enforce })));
    probe.discord.with(|state| {
        state.set_clock("2026-09-08T05:00:00Z");
        state.fail_next(probe.seat.channel, 1, Fault::LostReply);
    });
    assert_eq!((post(true).0, probe.posted()), (0, 1));
    assert_eq!((post(true).0, probe.posted()), (200, 1));
    assert_eq!((post(false).0, probe.posted()), (200, 2));
    probe.discord.with(|state| state.set_clock("2026-09-08T06:00:00Z"));
    assert_eq!((post(true).0, probe.posted()), (200, 3));
}

#[test]
fn arranged_trouble_is_not_the_bots_fault() {
    for (access, fault, code) in [
        (Access::ReadOnly, None, 50013),
        (Access::Hidden, None, 50001),
        (Access::Deleted, None, 10003),
        (Access::Open, Some(Fault::Status(500)), 500),
        (Access::Open, Some(Fault::RateLimited(Duration::from_secs(1))), 429),
    ] {
        let probe = Probe::new();
        probe.discord.with(|state| {
            state.set_access(probe.seat.channel, access);
            if let Some(fault) = fault {
                state.fail_next(probe.seat.channel, 1, fault);
            }
        });
        assert_eq!(probe.post(quiet(json!({ "content": "a" }))), (code, String::new()));
        assert_eq!(probe.posted(), 0);
    }
}

#[test]
fn an_interaction_takes_one_timely_first_response() {
    let probe = Probe::new();
    let private = || quiet(json!({ "content": "a", "flags": 64 }));
    let defer = |callback: &str| probe.send("POST", callback, json!({ "type": 5 }));

    let (id, callback, webhook) = probe.open(Kind::Command);
    assert_violation(probe.send("POST", &webhook, private()), 10015, "no first response");
    assert_accepted(defer(&callback));
    assert_violation(defer(&callback), 40060, "a second first response");
    assert_accepted(probe.send("PATCH", &format!("{webhook}/messages/@original"), private()));
    let answer = probe.discord.with(|state| state.answer(id));
    assert!(matches!(answer, Some(Answer::Message(post)) if !post.private));
    assert_accepted(probe.send("POST", &webhook, private()));

    let (_, callback, webhook) = probe.open(Kind::Command);
    assert_accepted(defer(&callback));
    assert_violation(probe.send("POST", &webhook, private()), 200, "before the deferral");

    assert_violation(probe.respond(Kind::Command, 7, private()), 50035, "cannot answer");
    assert_violation(probe.respond(Kind::Autocomplete, 5, json!({})), 50035, "cannot answer");
    probe.discord.with(|state| state.response_window = Duration::ZERO);
    assert_violation(probe.respond(Kind::Command, 4, private()), 10062, "took");
}

#[test]
fn plain_text_is_what_a_reader_sees() {
    for (written, seen) in [
        (r"**Ø\_x\*\***: +10", "Ø_x**: +10"),
        (r"[1] [**A** \[b\]](<https://example.com/item=1>)!", "[1] A [b]!"),
        (r"\[a](b) `**a\_`", r"[a](b) `**a\_`"),
    ] {
        assert_eq!(markdown::plain(written), seen);
    }
}
