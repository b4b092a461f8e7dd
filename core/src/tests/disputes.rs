//! Who may dispute a line, who sees that, and how many are kept.

use super::{guild::*, *};
use crate::{
    game::{DAY, Owner},
    loot::{
        Asker,
        claims::Claim,
        disputes::{Outcome, Request, Verdict},
    },
    report::Next,
    request::Reassignment,
};

const TEAM: TeamId = TeamId::FIRST;

/// Bob won the talisman that Ann had reserved too. Member 1 owns Ann, and member 2 owns Bob.
fn after_a_raid() -> Guild {
    let mut guild = Guild::new();
    guild.reserve(sheet("s1", THU, &[("Ann", &[TSUNAMI, BELT]), ("Bob", &[TSUNAMI])]));
    guild.loot(&[award(1, THU, TSUNAMI, "Bob").on_sheet("s1")]);
    guild.close(THU);
    let claim = |member, character| Claim { member: Owner(member), character: name(character), is_waiting: false };
    guild.asker.claims = vec![claim(1, "Ann"), claim(2, "Bob")];
    guild
}

fn member(guild: &Guild, id: i64) -> Asker {
    Asker { member: Some(Owner(id)), is_admin: false, is_officer: false, sees_hidden: false, ..guild.asker.clone() }
}

/// The label and the id of each line on one page of a member's menu.
fn lines(guild: &Guild, id: i64, page: usize) -> Vec<(String, String)> {
    let menu = guild.book.plan_dispute(&Request::Lines { team: TEAM, item: None, page }, &member(guild, id));
    let choices = menu.into_iter().flat_map(|outcome| outcome.report.menus).flat_map(|menu| menu.choices);
    let line = |choice: crate::report::MenuChoice| match choice.offer.next {
        Next::Dispute(Request::Raise { line, .. }) => (choice.offer.label, line),
        other => panic!("{other:?}"),
    };
    choices.map(line).collect()
}

fn line_about(guild: &Guild, id: i64, item: &str) -> String {
    lines(guild, id, 0).into_iter().find(|(label, _)| label.contains(item)).unwrap().1
}

fn raise(guild: &mut Guild, id: i64, line: &str, note: &str) -> Result<(), Refusal> {
    let request = Request::Raise { team: TEAM, line: line.into(), note: Some(note.into()) };
    guild.asker.disputes = guild.book.plan_dispute(&request, &member(guild, id))?.disputes;
    Ok(())
}

/// Answers a dispute, and returns the direct message.
fn answer(guild: &mut Guild, dispute: &str, verdict: Option<Verdict>) -> Result<String, Refusal> {
    let request = Request::Answer { dispute: dispute.into(), verdict, words: None };
    let Outcome { disputes, answered, .. } = guild.book.plan_dispute(&request, &guild.asker)?;
    guild.asker.disputes = disputes;
    Ok(text(&answered.unwrap().1))
}

fn last_id(guild: &Guild) -> String {
    guild.asker.disputes.last().unwrap().id.clone()
}

fn card(guild: &Guild, asker: &Asker) -> String {
    text(&guild.book.answer(&Query::Me, asker).unwrap())
}

#[test]
fn only_a_lines_owner_may_dispute_it_and_only_they_and_officers_see_that() {
    let mut guild = after_a_raid();
    let history = Query::History { player: Some("Ann".into()), item: None };
    let buttons = |asker: Asker| guild.book.answer(&history, &asker).unwrap().offers.len();
    let (shared, namesake) = (
        Asker { is_private: false, ..member(&guild, 1) },
        Asker { nicknames: vec!["Ann".into()], ..member(&guild, 3) },
    );
    assert_eq!([member(&guild, 1), member(&guild, 2), shared.clone(), namesake].map(buttons), [1, 0, 0, 0]);

    let (line, before) = (line_about(&guild, 1, "Tsunami"), guild.ledger());
    assert_eq!(raise(&mut guild, 2, &line, ""), Err(Refusal::NoSuchLine));
    raise(&mut guild, 1, &line, "I rolled higher").unwrap();
    assert_says(card(&guild, &member(&guild, 1)), "Note: “I rolled higher”\n<Detail>Waiting for an officer.");
    for asker in [member(&guild, 2), Asker { is_private: false, ..member(&guild, 1) }] {
        assert!(!card(&guild, &asker).contains("rolled higher"));
    }
    let review = guild.ask(Query::Review);
    for words in ["1 question for an officer", "The line: 0 → 10: +10, it went to Bob", "“I rolled higher”"] {
        assert_says(&review, words);
    }
    assert_eq!((guild.ledger(), guild.rows(Query::Review)), (before, Vec::new()));
}

#[test]
fn an_alt_that_shares_its_mains_bonuses_may_dispute_them() {
    let mut guild = after_a_raid();
    guild.change(Change::AddPlayer { player: "Altann".into() });
    guild.asker.claims[0].character = name("Altann");
    assert_eq!(lines(&guild, 1, 0), []);
    guild.change(Change::Alt { player: "Altann".into(), main: "Ann".into(), linked: true });
    guild.change(Change::Rule { rule: Rule::Person(true), from: Some(THU.into()) });
    let line = line_about(&guild, 1, "Tsunami");
    raise(&mut guild, 1, &line, "").unwrap();
    assert_says(guild.ask(Query::Review), "The line: 0 → 10");
}

#[test]
fn the_review_and_the_answer_show_what_became_of_the_line() {
    let mut guild = after_a_raid();
    let line = line_about(&guild, 1, "Tsunami");
    raise(&mut guild, 1, &line, "").unwrap();
    guild.change(Change::Reassign(Reassignment {
        award: "1".into(),
        player: Some("Ann".into()),
        ..Default::default()
    }));
    let changed = "The line was: 0 → 10: +10, it went to Bob\nIt is now: stays 0: won it (SR)";
    assert_says(guild.ask(Query::Review), changed);
    assert_eq!(raise(&mut guild, 1, &line, ""), Err(Refusal::NoSuchLine), "its menu is out of date");

    let id = last_id(&guild);
    assert_eq!(answer(&mut guild, &id, None), Err(Refusal::EmptyAnswer));
    let message = answer(&mut guild, &id, Some(Verdict::PutRight)).unwrap();
    for words in ["It is put right.", changed, "Ann's bonus on it is now +0."] {
        assert_says(&message, words);
    }
    assert_eq!(answer(&mut guild, &id, Some(Verdict::Right)), Err(Refusal::NoSuchDispute));
    assert_says(guild.ask(Query::Review), "Nothing is in doubt");
    assert_says(card(&guild, &member(&guild, 1)), "An officer's answer: It is put right.");
}

#[test]
fn the_reason_for_a_correction_is_not_copied_into_a_dispute() {
    let mut guild = after_a_raid();
    let (player, item, reason) = ("Ann".into(), BELT.to_string(), Some("hush".into()));
    guild.change(Change::Correct { player, item, amount: Amount::Add(5), reason });
    let line = line_about(&guild, 1, "Belt");
    raise(&mut guild, 1, &line, "").unwrap();
    assert_says(guild.ask(Query::Review), "The line: 10 → 15: +5 by Officer: hush");
    let id = last_id(&guild);
    let message = answer(&mut guild, &id, Some(Verdict::Right)).unwrap();
    assert!(!format!("{message} {:?}", guild.asker.disputes).contains("hush"));
}

#[test]
fn disputes_are_bounded_in_length_number_and_age() {
    let mut guild = after_a_raid();
    (0..30).for_each(|points| _ = guild.set("Ann", BELT, Amount::Set(100 + points)));
    let all = Vec::from_iter(lines(&guild, 1, 0).into_iter().map(|(_, line)| line));
    assert_eq!((all.len(), lines(&guild, 1, 1).len(), lines(&guild, 1, usize::MAX).len()), (25, 7, 0));
    assert_eq!(raise(&mut guild, 1, &all[0], &"é".repeat(301)), Err(Refusal::LongText(300)));

    raise(&mut guild, 1, &all[0], "first thoughts").unwrap();
    let replaced = last_id(&guild);
    all[..3].iter().for_each(|line| raise(&mut guild, 1, line, "").unwrap());
    assert_eq!(answer(&mut guild, &replaced, Some(Verdict::Right)), Err(Refusal::NoSuchDispute));
    assert_eq!(raise(&mut guild, 1, &all[3], ""), Err(Refusal::TooManyDisputes(3)));
    for line in &all[3..10] {
        let id = last_id(&guild);
        answer(&mut guild, &id, Some(Verdict::Right)).unwrap();
        raise(&mut guild, 1, line, "").unwrap();
    }
    assert_eq!(guild.asker.disputes.len(), 5);

    guild.asker.now = guild.asker.now.plus(60 * DAY);
    assert!(!card(&guild, &member(&guild, 1)).contains("Your queries"));
    raise(&mut guild, 1, &all[0], "").unwrap();
    assert_eq!(guild.asker.disputes.len(), 1);

    // A character can pass from member to member.
    let outcomes = (10..110).map(|id| {
        guild.asker.claims[0].member = Owner(id);
        raise(&mut guild, id, &all[0], "")
    });
    assert_eq!(
        outcomes.enumerate().find_map(|(place, one)| Some((place, one.err()?))),
        Some((99, Refusal::DisputesFull))
    );
}
