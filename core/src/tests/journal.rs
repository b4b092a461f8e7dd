use super::{guild::*, *};
use crate::{game::Hash, report::Next};

fn one_night() -> Guild {
    let mut guild = Guild::new();
    guild.reserve(sheet("s1", THU, &[("Ann", &[TSUNAMI])]));
    guild.loot(&[award(1, THU, BELT, "Ann")]);
    guild.close(THU);
    guild
}

#[test]
fn an_undo_can_be_undone_but_not_repeated() {
    let mut guild = one_night();
    assert_says(guild.undo(), "Ann: Tsunami Talisman 10 → 0");
    let undo = |number: &str| Change::Undo { change: Some(number.into()) };
    assert_eq!(guild.try_change(undo("3")), Err(Refusal::AlreadyUndone(BatchId(3))));
    guild.change(undo("4"));
    assert_eq!(guild.bonuses(), ["Ann 30627 10"]);
}

#[test]
fn a_sweeping_change_is_previewed_and_a_stale_yes_previews_again() {
    let mut guild = one_night();
    let reopen = Change::Reopen { night: THU.into() };
    let preview = guild.book.plan(&reopen, Consent::NotAsked, &guild.asker).unwrap();
    let Next::Confirm { seen, .. } = preview.report.offers[0].next else { panic!() };
    assert!(preview.change.is_none());
    assert!(guild.book.plan(&reopen, Consent::Previewed(seen), &guild.asker).unwrap().change.is_some());

    guild.set("Ann", BELT, Amount::Set(5));
    let again = guild.book.plan(&reopen, Consent::Previewed(seen), &guild.asker).unwrap();
    assert!(again.change.is_none());
    assert_says(text(&again.report), "Something else changed");
}

#[test]
fn the_journal_grows_with_what_is_new() {
    let mut awards: Vec<Given> =
        (1..=12).map(|month| award(month, &format!("2025-{month:02}-01"), BELT, "Ann")).collect();
    let mut guild = Guild::new();
    guild.loot(&awards);
    awards.push(award(99, THU, BELT, "Ann"));
    guild.loot(&awards);
    assert_eq!(guild.stored[1].text.lines().count(), 3, "the batch, one list and one fact");
}

#[test]
fn a_later_versions_facts_are_kept_and_named() {
    let facts = [
        r#"{"v":1,"kind":"void_award","award":"1","added_later":[1,{"x":2}]}"#,
        r#"{"v":1,"kind":"attendance","team":1}"#,
        r#"{"v":2,"kind":"void_night","team":1}"#,
    ];
    let list = facts.map(|text| Hash::of(text).to_string()).join(" ");
    let batch = format!(
        r#"{{"id":4,"at":0,"by":"","summary":"","parts":[{{"lists":["{}"],"origin":{{"source":"telepathy"}}}}]}}"#,
        Hash::of(&list)
    );
    let mut stored = one_night().stored;
    stored.push(Entry { batch: BatchId(4), text: format!("{batch}\n{list}\n{}", facts.join("\n")) });

    let guild = Guild::reopened(stored);
    assert_eq!((guild.awards().len(), guild.bonuses().len()), (0, 1));
    assert_says(guild.ask(Query::Bonuses { all: false }), "Raidbook needs updating: a newer version wrote 2 records");
}

#[test]
fn a_journal_with_one_byte_changed_gives_no_numbers_at_all() {
    let mut stored = one_night().stored;
    stored[1].text = stored[1].text.replace("Ann", "Anm");
    assert_says(Book::open(&stored).err().unwrap().to_string(), "is missing");
}

#[test]
fn the_addons_word_on_a_raid_or_boss_that_does_not_exist_is_left_out() {
    let facts = [
        r#"{"kind":"phase_raid","at":1787871600,"raid":"Tempest Keep","active":true}"#,
        r#"{"kind":"phase_raid","at":1787871600,"raid":"Goldshire","active":true}"#,
        r#"{"kind":"kill_count","counted":1787871600,"raid":"Tempest Keep","boss":"Void Reaver","count":3}"#,
        r#"{"kind":"kill_count","counted":1787871600,"raid":"Tempest Keep","boss":"Hogger","count":3}"#,
    ];
    let event = format!(r#"{{"id":"a1:1","at":1787871600,"by":"Ann","say":"","facts":[{}]}}"#, facts.join(","));
    let team = format!(r#"{{ ["name"] = "Main", ["packs"] = {{}}, ["events"] = {{ {event:?} }} }}"#);
    let save = format!("RaidbookPersistenceDB = {{\n[\"version\"] = 1, [\"teams\"] = {{ {team} }} }}");
    let reply = Guild::new().upload(crate::read::read(save.as_bytes()).unwrap().loot_files.remove(0));
    assert!(
        reply.contains("2 records of the addon's could not be read") && reply.contains("2 other changes"),
        "{reply}"
    );
}
