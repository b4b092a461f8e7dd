//! Questions stay few, and each answer settles what it showed.

use super::{guild::*, *};
use crate::{game::Night, records::*};

const RAIDERS: [&str; 6] = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"];

/// One raider's Gargul history of a year: two guild raids and a pug a week, and only the last sheet.
fn a_mixed_year() -> Guild {
    let last: Night = THU.parse().map(Night).unwrap();
    let mut awards = Vec::new();
    for week in 0..52 {
        let mut raid = |days: i64, item: u32, looter: &str, winners: &[&str], sheet: String| {
            let night = last.plus(days - 7 * week).to_string();
            for winner in winners {
                awards.push(award(awards.len() as u32 + 1, &night, item, winner).by(looter).on_sheet(&sheet));
            }
        };
        raid(0, BELT, LOOTER, &RAIDERS[..4], format!("thu{week}"));
        raid(-2, NETHERBANE, if week % 5 == 0 { "Eve-Home" } else { LOOTER }, &RAIDERS[2..], format!("tue{week}"));
        let strangers = ["Xan", "Yul", "Zed"].map(|name| format!("{name}{}", char::from(b'a' + week as u8 % 26)));
        let winners = [&strangers[0], &strangers[1], &strangers[2], RAIDERS[week as usize % 6]];
        raid(-4, KARA_RING, &format!("{}-Away", strangers[0]), &winners, format!("pug{week}"));
    }
    let loaded = sheet("thu0", THU, &RAIDERS.map(|name| (name, &[TSUNAMI][..])));
    let loaded = Sheet { from_gargul: true, imported_at: Some(at(THU, -1)), ..loaded };
    let mut guild = Guild::new();
    guild.at(THU, 3).upload(LootFile { sheet: Some(loaded), ..save(LOOTER, at(THU, 2), &awards) });
    guild
}

#[test]
fn a_year_of_mixed_history_raises_two_questions_whose_answers_settle_its_past() {
    let mut guild = a_mixed_year();
    assert!(guild.asked().len() > 150);
    assert_eq!(
        guild.questions(),
        ["Held aside: were these 52 older raids yours?", "I have no sheet for 103 older nights"]
    );
    assert_eq!(guild.awards().len(), 52 * 8);
    guild.answer("whose_loot", "not-ours");
    guild.answer("no_sheet", "no-sheet");
    assert_eq!((guild.asked(), guild.awards().len()), (vec![], 52 * 8));
}

#[test]
fn an_answer_to_a_question_that_has_changed_since_is_refused() {
    let mut guild = a_mixed_year();
    let summed =
        guild.rows(Query::Review).into_iter().find(|row| row["nights"].as_array().unwrap().len() > 40).unwrap();
    let night = summed["nights"][3].as_str().unwrap().to_owned();
    guild.change(Change::Count { night, looter: None, ours: true });
    let answer = Change::Answer { question: summed["id"].as_str().unwrap().into(), answer: "not-ours".into() };
    assert!(guild.try_change(answer).is_err());
}
