//! Keys and lockouts describe strangers and belong to their uploader.

use crate::support::{File, pugs::*, sample};
use serde_json::Value;
use std::io::{Cursor, Write};

#[test]
fn no_chat_is_stored_or_logged() {
    let app = shared_on(on_sqlite());
    app.officer().run("/pugs name:Nimblefang");
    let export = app.officer().run("/privacy").press("Export").files().remove(0);
    let written = app.everything_written() + export.text();
    assert!(written.contains("Kicks everything"), "the search can find stored text");
    let source = file("PugRoster.lua");
    for said in [
        "lust on first pull",
        "kick the casters",
        "mana après",
        "Nimblefake",
        "will do @everyone",
        "Terrace in ten minutes",
    ] {
        assert!(source.text().contains(said) && !written.contains(said), "{said}");
    }
    assert!(SECRETS.iter().all(|secret| !(app.stdout() + &app.stderr()).contains(secret)));
}

#[test]
fn no_contact_or_note_reaches_another_member_or_a_channel() {
    let app = shared();
    app.officer().run("/pug note name:Tovrik text:Kicks everything too");
    app.officer().run("/lockout contact lockout:dreamrift battletag:Mossfake#1234");
    let rows = |query: &[&str], field: &str| -> Vec<String> {
        app.cli().json(query).iter().map(|row| row[field].as_str().unwrap().to_owned()).collect()
    };
    let mut shareable =
        vec!["/pugs".to_owned(), "/pugs group:Friends or great".to_owned(), "/lockouts all:true".to_owned()];
    shareable.extend(rows(&["pugs"], "name").iter().map(|name| format!("/pugs name:{name}")));
    shareable.extend(rows(&["lockouts", "--all"], "id").iter().map(|id| format!("/lockouts show:{id}")));

    let own: String = shareable.iter().map(|line| app.officer().run(line).all_pages()).collect();
    let others = ["/pug saved", "/pug runs", "/pug invite", "/privacy", "/pugs name:Hollow"].map(str::to_owned);
    let mut shown: String = shareable.iter().chain(&others).map(|line| app.admin().run(line).all_pages()).collect();
    shown = shown.replace("called “Hollow”", "");
    shown.extend(shareable.iter().map(|line| app.officer().run(&format!("{line} share:true")).text()));
    shown.extend(app.admin().suggest("/pugs name:ho").into_iter().map(|(label, _)| label));
    shown.push_str(app.admin().run("/pug export").files()[0].text());
    for secret in SECRETS {
        assert!(own.replace('\\', "").contains(secret) && !shown.replace('\\', "").contains(secret), "{secret}");
    }
}

#[test]
fn an_avoid_is_never_posted() {
    let app = shared();
    let officer = app.officer();
    officer.run("/pugs name:Grizzlok").assert_has("Avoid");
    officer.run("/pugs name:Grizzlok share:true").assert_private().assert_has("only shown in private");
    for line in ["/pugs", "/pugs filter:score < 0", "/pugs name:Korrgath", "/lockouts show:mythic voidspire"] {
        assert!(!officer.run(&format!("{line} share:true")).assert_lacks("Avoid").is_private());
    }
    officer.run("/pugs share:true").assert_lacks("Grizzlok").assert_lacks("Pyrelle");
}

#[test]
fn no_tag_is_posted_nor_who_has_one() {
    let app = shared();
    let ann = app.raider("Ann");
    app.officer().run("/pug tag name:Tovrik tag:ninja");
    app.officer().run("/lockout edit lockout:dreamrift tags:ninja");
    app.officer().run("/pug group name:Thieves filter:tag = ninja");
    for line in ["/pugs name:Tovrik", "/lockouts show:dreamrift"] {
        ann.run(line).assert_has("ninja");
        assert!(!ann.run(&format!("{line} share:true")).assert_lacks("ninja").is_private());
    }
    for line in ["/pugs filter:tag = ninja", "/pugs filter:ninja", "/pugs group:Thieves", "/lockouts tag:ninja"] {
        ann.run(&format!("{line} share:true")).assert_private();
    }
}

#[test]
fn a_members_upload_is_private_until_they_share_it() {
    let app = server();
    let reply = app.raider("Ann").upload(file("PugRoster.lua"));
    reply.assert_snapshot("keys_upload");
    app.admin().run("/pugs").assert_has("Nothing yet");
    app.raider("Ann").run("/pugs share:true").assert_has("Nobody has shared");
    let switched = reply.press("Share with the server");
    let list = app.admin().run("/pugs");
    list.assert_has("Korrgath");
    app.guild("Elsewhere").raider("Ann").run("/pugs").assert_has("Nothing yet");
    switched.press("Keep private");
    app.admin().run("/pugs").assert_lacks("Korrgath");
    list.press("Next").assert_has("too old");

    app.raider("Ann").run("/privacy").press("Share");
    app.officer().run("/pug unshare member:@Ann").assert_has("Ann's data is now private");
    app.admin().run("/pugs").assert_lacks("Korrgath");
}

#[test]
fn a_file_posted_in_a_channel_gets_advice_and_stays_its_senders() {
    let app = server();
    let reply = app.raider("Ann").mention("", [file("VoidPug.lua")]);
    reply.assert_snapshot("file_in_a_channel").assert_lacks("Korrgath");
    app.admin().press(&reply, "Details").assert_has("somebody else's answer");
    app.raider("Ann").press(&reply, "Details").assert_private().assert_has("does not say which raid");

    let cut_off = File::new("save.lua", &file("PugRoster.lua").bytes[..40_000]);
    app.raider("Cat").mention("", [cut_off]).assert_has("cut off").assert_has("Delete your message");

    let posted = app.raider("Bob").post("mine", [file("PugRoster.lua")]);
    app.officer().right_click(&posted, "Upload to Raidbook").assert_has("only they can send it");
    app.raider("Bob")
        .right_click(&posted, "Upload to Raidbook")
        .assert_has("Delete your message")
        .assert_has("12 keys");
}

#[test]
fn a_whole_folder_gives_each_sender_what_is_theirs_to_give() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for file in [sample("Gargul.lua"), file("PugRoster.lua")] {
        zip.start_file(file.name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&file.bytes).unwrap();
    }
    let folder = File::new("SavedVariables.zip", zip.finish().unwrap().into_inner());
    let app = server();
    app.raider("Ann").upload(folder.clone()).assert_has("12 keys").assert_has("for an officer to send");
    assert!(app.cli().json(&["loot"]).is_empty());
    assert!(app.officer().upload(folder).all_pages().contains("12 keys"));
    assert!(!app.cli().json(&["loot"]).is_empty());
}

#[test]
#[cfg(unix)]
fn a_member_exports_and_erases_all_that_they_gave() {
    let app = on_sqlite();
    let ann = app.raider("Ann");
    ann.upload(file("PugRoster.lua"));
    ann.upload(file("VoidPug.lua")).press("Remind me");
    ann.run("/pugs name:Korrgath").assert_has("Kicks everything");
    let preview = ann.run("/privacy").assert_snapshot("privacy").press("Erase");
    preview.assert_snapshot("erase_preview");
    let export: Value = serde_json::from_slice(&preview.press("Export it first").files()[0].bytes).unwrap();
    assert_eq!((export["saves"][0]["runs"].as_array().unwrap().len(), &export["reminders"]), (12, &Value::Bool(true)));

    preview.press("Erase it all");
    ann.run("/privacy").assert_has("I hold nothing of yours");
    app.stop();
    assert!(!app.everything_written().contains("Korrgath"));
}

#[test]
#[cfg(unix)]
fn an_officer_erases_a_stranger_for_good() {
    let app = shared_on(on_sqlite());
    app.raider("Ann").upload(file("VoidPug.lua"));
    let score = || app.cli().json(&["pugs", "Séraphÿne"])[0]["score"].clone();
    let before = score();
    app.officer()
        .run("/pug erase name:korrgath")
        .assert_has("Erase Korrgath-Illidan for good?")
        .press("Erase for good");
    app.officer().upload(file("PugRoster.lua")).assert_has("Nothing new");
    app.raider("Bob").upload(file("VoidPug.lua"));
    app.officer().run("/pug runs").assert_has("Erased player");
    assert_eq!(score(), before);
    app.raider("Ann").run("/lockouts").assert_has("Leader unknown").assert_lacks("Korrgath");
    app.stop();
    let written = app.everything_written();
    assert!(
        ["Player-435-0AD9DC9F", "Kicks everything", "korr.example", "Korrfake", "Led by Korrgath"]
            .iter()
            .all(|trace| !written.contains(trace))
    );
}
