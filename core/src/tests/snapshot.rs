//! A snapshot answers as the full book does, or is not opened.

use super::{
    guild::*,
    requests::{sample_queries, samples},
    *,
};

/// Asks both kinds of book every query and completion that a snapshot takes, about this player, item and night.
pub fn assert_snapshot_answers_alike(guild: &Guild, player: &str, item: &str, night: &str) {
    sample_queries(player, item, night).concat().iter().for_each(|query| guild.assert_same_from_snapshot(query));
    let snapshot = Book::open_snapshot(&guild.book.snapshot()).unwrap();
    for topic in samples::<Topic>(&[]).concat() {
        let suggest = |book: &Book| book.suggest(topic, "", &guild.asker, 25);
        assert!(topic.extent() == Extent::Full || suggest(&snapshot) == suggest(&guild.book), "{topic:?}");
    }
}

fn raid_week() -> Guild {
    let mut guild = Guild::new();
    guild.change(Change::Zone { zone: "Europe/Berlin".into() });
    guild.reserve(sheet("s1", THU, &[("Ann", &[TSUNAMI, NOT_IN_THE_CATALOG]), ("Bøb", &[TSUNAMI, BELT])]));
    guild.loot(&[award(1, THU, TSUNAMI, "Ann-Home").on_sheet("s1").rolled(&[("Ann", 80), ("Bøb", 7)])]);
    guild.close(THU);
    guild.set("Bøb", BELT, Amount::Add(-3));
    guild.reserve(sheet("", "", &[("Ann", &[BELT]), ("Bøb", &[TSUNAMI])]));
    guild.asker.nicknames = vec!["Bøb".into()];
    guild
}

#[test]
fn it_answers_and_refuses_as_the_whole_book_does() {
    let mut guild = raid_week();
    assert!(guild.ask(Query::Me).contains("-3 by Officer"));
    for sees_hidden in [true, false] {
        guild.asker.sees_hidden = sees_hidden;
        assert_snapshot_answers_alike(&guild, "bob", "tsunami", THU);
        assert_snapshot_answers_alike(&guild, "Nobody", "no such thing", MON);
    }
    assert_snapshot_answers_alike(&Guild::new(), "Ann", "30627", "latest");
}

/// Two equal refusals would prove nothing about what a query reads.
#[test]
fn every_query_that_claims_a_snapshot_gets_an_answer_from_one() {
    let mut guild = raid_week();
    guild.announce("ssc", 0);
    let snapshot = Book::open_snapshot(&guild.book.snapshot()).unwrap();
    for samples in sample_queries("bob", "tsunami", THU).iter().filter(|of| of[0].extent() == Extent::Snapshot) {
        assert!(samples.iter().any(|query| snapshot.answer(query, &guild.asker).is_ok()), "{samples:?}");
    }
}

#[test]
fn bytes_that_are_cut_off_or_changed_are_not_opened() {
    let bytes = raid_week().book.snapshot();
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 1 << (place % 8);
        assert!(Book::open_snapshot(&changed).is_none() && Book::open_snapshot(&bytes[..place]).is_none(), "{place}");
    }
}

#[test]
fn sound_bytes_of_another_edition_are_not_opened() {
    let bytes = raid_week().book.snapshot();
    let with_edition_starting = |first: u8| {
        let mut bytes = bytes[..bytes.len() - 4].to_vec();
        bytes[0] = first;
        let mut crc = flate2::Crc::new();
        crc.update(&bytes);
        Book::open_snapshot(&[bytes, crc.sum().to_le_bytes().into()].concat())
    };
    assert!(with_edition_starting(Book::edition().as_bytes()[0]).is_some());
    assert!(with_edition_starting(b'x').is_none());
}
