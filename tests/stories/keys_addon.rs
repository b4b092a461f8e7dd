//! Keys played in the simulated game with Raidbook_Keys, uploaded, and asked about in Discord.

use crate::{
    lua,
    support::{App, File},
};

/// Plays `script`, in which `Scenes` is at hand, and saves the client that it returns.
fn played(script: &str) -> File {
    let script =
        format!(r#"local Scenes = require("keys.scenes"); return (function() {script} end)():save("Raidbook_Keys")"#);
    File::new("Raidbook_Keys.lua", lua::play(&script, &[]))
}

fn fixture(name: &str) -> File {
    File::new(
        "Raidbook_Keys.lua",
        std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap(),
    )
}

fn edited(file: &File, from: &str, to: &str) -> File {
    assert!(file.text().contains(from), "{from} is not in the file");
    File::new(&file.name, file.text().replacen(from, to, 1))
}

#[test]
fn a_timed_key_an_abandoned_one_and_one_with_a_reload_read_right_in_discord() {
    let app = App::set_up();
    let save = played("return Scenes.reloadedKey(Scenes.abandonedKey(Scenes.timedKey(Scenes.login())))");
    app.officer().share(save).assert_has("Raidbook_Keys: 3 keys").assert_lacks("Left out");

    let raider = app.raider("Isquith");
    let runs = raider.run("/pug runs").all_pages();
    for words in [
        "+10 Skyreach · timed +2",
        "20:34 of 28:00",
        "90.0k dps · 40.0k hps · 0 deaths · 20 kicks",
        "+12 Algeth'ar Academy · abandoned (by vote)",
        "Fletch-Mal'Ganis · DPS · left at 5:20 · figures unknown",
        "+8 Maisara Caverns · over time",
        // The tank's damage, kicks and time in combat from both sides of the reload.
        "77.8k dps · 22.2k hps · 0 deaths · 24 kicks",
    ] {
        assert!(runs.contains(words), "{words} is not in:\n{runs}");
    }
    // (0.9 × 0.73 − 2.3 − 0.8 × 0.447) ÷ 2.7
    raider.run("/pugs name:Fletch").assert_has("Avoid · score −0.74 over 3 keys").assert_has("left early: −1.40");
    let healers = raider.run("/pugs filter:role = healer AND ilvl >= 300");
    healers.assert_has("Lúmen-MoonGuard").assert_has("Holy Paladin · ilvl 301").assert_lacks("Korrin");
}

#[test]
fn whoever_leaves_a_key_is_the_leaver_in_their_own_file_and_in_the_others() {
    let app = App::set_up();
    let quitter = played("return Scenes.start(Scenes.login()):advance(300):leaveGroup()");
    let stayer = played(
        r#"local tank = Scenes.login({ name = "Korrin", realm = "Illidan", class = "WARRIOR" })
        local rest = { Scenes.HEALER, "Sly-SilverPine", Scenes.HUNTER }
        Scenes.start(tank, nil, nil, { "Ashveil-SilverPine", unpack(rest) })
        return tank:advance(300):setGroup(rest):advance(20):leaveGroup()"#,
    );
    for (uploader, save) in [(app.officer(), quitter), (app.admin(), stayer)] {
        uploader.share(save);
        let people = app.cli().json(&["pugs"]);
        let avoided: Vec<_> = people.iter().filter(|row| row["tier"] == "Avoid").map(|row| &row["name"]).collect();
        assert_eq!(avoided, ["Ashveil-SilverPine"]);
        assert!(people.len() == 5 && people.iter().all(|row| row["runs"] == 1), "{people:?}");
    }
}

#[test]
fn the_same_key_from_pugroster_and_from_our_addon_counts_once() {
    const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/bot/assets/demo/PugRoster.lua");
    // A key of the sample's, as its tank lived it, on a server whose clock is two minutes off the sample's.
    const REPLAY: &str = r#"
        local Scenes = require("keys.scenes")
        local run = require("client.savedvariables").read((...)).PugRosterDB.runs[10]
        local party, tank = {}, nil
        for guid, seen in pairs(run.observations) do
          party[#party + 1] = { name = seen.name, guid = guid, class = seen.classFile, role = seen.role }
          tank = seen.role == "TANK" and seen or tank
        end
        local name, realm = tank.name:match("(.-)%-(.*)")
        local client = Scenes.client({ name = name, realm = realm, now = run.startedAt + 90 })
        client:setGroup(party):login():enter({ name = run.dungeon, type = "party", map = 2000 + run.mapID }):advance(30)
        client:startKey(run.mapID, run.keyLevel):advance(math.floor(run.elapsed))
        return client:completeKey(math.floor(run.elapsed * 1000 + 0.5)):save("Raidbook_Keys")"#;
    let stock = std::fs::read(SAMPLE).unwrap();
    let app = App::builder().now("2026-12-25T00:00:00Z").start().with_setup();
    app.officer().share(File::new("PugRoster.lua", &stock));
    let ratings = || {
        let people = app.cli().json(&["pugs"]);
        let mut ratings =
            Vec::from_iter(people.iter().map(|row| format!("{} {} {}", row["name"], row["runs"], row["score"])));
        ratings.sort();
        (ratings, app.cli().json(&["pug", "runs"]).len())
    };
    let before = ratings();

    app.admin().share(File::new("Raidbook_Keys.lua", lua::play(REPLAY, &[&stock]))).assert_has("1 key");
    assert_eq!(ratings(), before);
    assert_eq!(before.1, 12);
}

#[test]
fn the_guilds_tiers_show_in_game_for_somebody_never_met() {
    let app = App::set_up();
    let veteran = played(
        r#"local client = Scenes.login()
        local party = { Scenes.TANK, Scenes.HEALER, Scenes.ROGUE, { name = 'Odd"]]\\|r-Realm' } }
        return Scenes.timedKey(Scenes.timedKey(Scenes.timedKey(client)), party)"#,
    );
    app.officer().share(veteran.clone());
    let export = app.raider("Isquith").run("/pug export addon:Raidbook_Keys");
    let file = &export.assert_private().assert_has("Interface/AddOns/Raidbook_Keys").files()[0];
    assert_eq!(file.name, "GuildTiers.lua");

    let script = r#"
        local Scenes = require("keys.scenes")
        local client = Scenes.installGuildFile(Scenes.login({ name = "Isquith" }), ...)
        local tooltip, badge = client:hoverUnit(Scenes.TANK), client:setApplicants({ { Scenes.HEALER.name } }):advance(1):text()
        client:setApplicants(nil):advance(1):slash("/rbk"):click("Include people")
        return table.concat({ tooltip, "Badge: " .. badge, client:text() }, "\n")"#;
    let seen = String::from_utf8(lua::play(script, &[&file.bytes])).unwrap();
    for words in [
        "Raidbook: Great (from the guild's keys)\nThe guild: Great, 1.50 over 3 keys\nItem level 299\nBadge: Great\n",
        "Korrin-Illidan  Great (guild)  1.50  Tank  Protection  299",
        r#"Odd"]]\|r-Realm"#,
    ] {
        assert!(seen.contains(words), "{words} is not in:\n{seen}");
    }

    // Only the uploader's own copy of the file lets the addon shed the keys.
    let shed = r#"
        local Scenes, saved, tiers = require("keys.scenes"), ...
        local client = Scenes.installGuildFile(Scenes.login({ saved = { Raidbook_Keys = saved } }), tiers)
        Scenes.db(client).settings.megabytes = 0.001
        return tostring(#Scenes.db(client:reload()).runs)"#;
    let own = &app.officer().run("/pug export").press("For Raidbook_Keys").files()[0];
    assert_eq!(lua::play(shed, &[&veteran.bytes, &file.bytes]), b"3");
    assert_eq!(lua::play(shed, &[&veteran.bytes, &own.bytes]), b"0");
}

#[test]
fn format_1_opens_and_its_private_parts_are_only_the_uploaders() {
    let app = App::set_up();
    app.officer().share(fixture("keys-1.lua")).assert_has("4 keys").assert_lacks("Left out");
    app.officer().run("/pugs name:Slyalt").assert_has("Brings food").assert_has("Sly-SilverPine");
    app.officer().run("/pugs name:Korralt").assert_has("Korfake#1111").assert_has("Korrin-Illidan");
    let raider = app.raider("Isquith");
    raider.run("/pugs name:Slyalt").assert_has("Sly-SilverPine").assert_lacks("Brings food");
    raider.run("/pugs name:Korrin").assert_has("push").assert_lacks("Korfake").assert_lacks("Korralt");
    raider.run("/pugs group:Healers").assert_has("Lúmen-MoonGuard").assert_lacks("Korrin");
    raider.run("/pug fights").assert_has("The Voidspire");
}

#[test]
fn the_wrong_file_a_newer_one_and_an_odd_key_each_get_an_explanation() {
    let app = App::set_up();
    let (raider, save) = (app.raider("Isquith"), fixture("keys-1.lua"));
    let chat = raider.upload(fixture("keys-1-character.lua"));
    chat.assert_has("<account>/SavedVariables/Raidbook_Keys.lua").assert_lacks("stays at home");
    raider.upload(edited(&save, "[\"version\"] = 1", "[\"version\"] = 2")).assert_has("update Raidbook");
    raider.upload(File::new(&save.name, &save.bytes[..5000])).assert_has("cut off");
    raider.run("/pugs").assert_has("Nothing yet");
    let odd = raider.upload(edited(&save, "\"overTime\"", "\"surrendered\""));
    odd.assert_has("3 keys").assert_has("A key in Maisara Caverns was left out: it has no outcome.");
}

#[test]
fn affixes_wipes_crowd_control_and_boss_pulls_reach_discord() {
    let app = App::set_up();
    let save = edited(&fixture("keys-1.lua"), "[\"wipes\"] = 0", "[\"wipes\"] = 2");
    let save = edited(&save, "[\"interrupts\"] = 24,", "[\"interrupts\"] = 24, [\"control\"] = 7,");
    let pulls = r#"["pulls"] = { { combatMs = 9000 }, { boss = "Averzian", killed = false, combatMs = 70000 },"#;
    app.officer().share(edited(&save, "[\"pulls\"] = {", pulls));

    let runs = app.raider("Ann").run("/pug runs").all_pages();
    for words in [" · 2 wipes", "└ Tyrannical, Fortified", "24 kicks · 0 dispels · 7 CC", "Protection · ilvl 299"]
    {
        assert!(runs.contains(words), "{words} is not in:\n{runs}");
    }
    app.raider("Ann").run("/pug fights").assert_has("Averzian: wipe 1:10, kill 3:20");
    assert_eq!(app.cli().json(&["pug", "fights"])[0]["pulls"].as_array().unwrap().len(), 2);
}
