use super::{guild::*, *};

const FRI: &str = "2026-08-28";

fn raided_and_uploaded(night: &str, hours: i64) -> Guild {
    let mut guild = Guild::new();
    guild.at(night, hours).reserve(sheet("s1", THU, &[("Ann", &[TSUNAMI, NETHERBANE])]));
    guild.loot(&[award(1, THU, BELT, "Ann"), award(2, THU, SPHERE, "Ann")]);
    guild
}

fn next_due(guild: &Guild) -> Option<Moment> {
    guild.book.next_due(guild.asker.now)
}

#[test]
fn a_night_closes_itself_at_six() {
    let mut guild = raided_and_uploaded(THU, 3);
    assert_eq!(next_due(&guild), Some(at(THU, 10)));
    assert_eq!(guild.at(THU, 9).tick(), []);
    assert_eq!(guild.at(THU, 10).tick(), [PostKind::Digest]);
    assert_eq!((guild.bonuses().len(), next_due(&guild)), (2, None));
}

#[test]
fn a_late_upload_gets_an_hour_and_a_known_file_does_not_restart_it() {
    let mut guild = raided_and_uploaded(FRI, 0);
    guild.at(FRI, 0).asker.now.0 += 1800;
    guild.upload(save(LOOTER, at(FRI, 0), &[award(1, THU, BELT, "Ann"), award(2, THU, SPHERE, "Ann")]));
    assert_eq!(next_due(&guild), Some(at(FRI, 1)));
}

#[test]
fn a_night_that_is_uploaded_over_a_week_late_is_brought_to_the_officers() {
    let mut guild = raided_and_uploaded("2026-09-04", 0);
    assert_eq!(guild.questions(), ["Thu 27 Aug is still open. Close it?"]);
    assert_eq!((guild.at("2026-09-04", 1).tick(), guild.bonuses().len()), (vec![PostKind::Question], 0));
    guild.answer("left_open", "close");
    assert_eq!(guild.posts[0].kind, PostKind::Digest);
}

#[test]
fn a_night_never_closes_itself_after_a_reopen_or_an_undo_or_when_told_not_to() {
    for change in [Change::Reopen { night: THU.into() }, Change::Undo { change: None }] {
        let mut guild = raided_and_uploaded(THU, 3);
        guild.close(THU);
        guild.change(change);
        assert_eq!((guild.posts[0].kind, next_due(&guild)), (PostKind::WithdrawnDigest, None));
    }
    let mut guild = raided_and_uploaded(THU, 3);
    guild.change(Change::DigestTime { time: "off".into() });
    assert_eq!(guild.at(NEXT_THU, 9).tick(), []);
    assert_eq!((guild.at(NEXT_THU, 11).tick(), guild.bonuses().len()), (vec![PostKind::Question], 0));
}

#[test]
fn a_night_with_only_a_sheet_gets_a_reminder_and_stays_open() {
    let mut guild = Guild::new();
    guild.at(THU, -1).reserve(sheet("s1", THU, &[("Ann", &[TSUNAMI])]));
    assert_eq!(guild.at(THU, 10).tick(), [PostKind::Reminder]);
    assert_eq!((guild.bonuses().len(), next_due(&guild)), (0, None));
}

#[test]
fn a_split_nights_digest_waits_for_its_last_close_or_the_digest_time() {
    let mut guild = raided_and_uploaded(THU, 3);
    guild.close_with(THU, Some("ssc"), None);
    assert_eq!(guild.posts[0].not_before, at(THU, 10));
    guild.close_with(THU, Some("tk"), None);
    assert_eq!(guild.posts[0].not_before, at(THU, 3));
}

#[test]
fn a_later_night_leaves_an_earlier_digest_alone() {
    let mut guild = raided_and_uploaded(THU, 3);
    guild.close(THU);
    guild.at(NEXT_THU, 3).reserve(sheet("s2", NEXT_THU, &[("Ann", &[TSUNAMI, NETHERBANE])]));
    guild.loot(&[award(3, NEXT_THU, TSUNAMI, "Ann")]);
    assert!(guild.posts.is_empty());
    guild.close(NEXT_THU);
    assert_eq!(guild.posts.iter().map(|post| post.night.to_string()).collect::<Vec<_>>(), [NEXT_THU]);
}
