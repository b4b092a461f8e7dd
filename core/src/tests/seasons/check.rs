//! Plays one season to the bot, and holds its bonuses and questions against the truth.

use super::{
    bot::{Bot, Outcome, Question},
    chores::Chores,
    gargul::Gargul,
    mess::Mess,
    officer::{Matching, Officer},
    outcomes,
    script::Script,
    timeline::{Step, act_out},
    world::{World, person_spelt},
};
use crate::{
    game::{DAY, HOUR, Moment, WEEK},
    request::{Change, CloseChoices},
    tests::guild::Guild,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    panic::{AssertUnwindSafe, catch_unwind},
};

const MOST_ANSWERS: usize = 80;

#[derive(Default)]
pub struct Verdict {
    pub occurred: BTreeSet<Mess>,
    pub bonuses: usize,
    pub wrong_before_answers: usize,
    /// The kind of each question that the officer settled.
    pub questions: Vec<String>,
    /// What went wrong in a line, and then the whole story.
    pub failure: Option<(String, String)>,
}

struct Wrong {
    player: String,
    item: u32,
    shown: i64,
    truth: i64,
}

pub fn judge(seed: u64) -> Verdict {
    let Script { dice, world, acts, diary, .. } = Script::write(seed);
    let (steps, pcs) = act_out(&world, acts);
    let mut check = Check {
        world: &world,
        chores: Chores::default(),
        bot: Bot { guild: Guild::new(), diary, versions: BTreeMap::new() },
        verdict: Verdict { occurred: dice.occurred, bonuses: world.bonuses().len(), ..Verdict::default() },
    };
    let outcome = catch_unwind(AssertUnwindSafe(|| check.run(steps, &pcs).map_err(|why| (why, check.state()))));
    if let Err((why, state)) = outcome.unwrap_or_else(|_| Err(("It panicked.".to_owned(), String::new()))) {
        check.bot.diary.sort_by_key(|(at, _)| *at);
        let line = |(at, line): &(Moment, String)| format!("{:.16} {line}\n", at.utc().to_string());
        let story = format!(
            "Season {seed}: {why}\nSwitched on: {:?}\nOccurred: {:?}\nCustoms: {:?}\nThe zone is {:?}, and the bot's is {:?}. Times are UTC.\n{}{state}",
            dice.switched_on,
            check.verdict.occurred,
            dice.followed,
            world.zone,
            world.bot_zone,
            check.bot.diary.iter().map(line).collect::<String>(),
        );
        check.verdict.failure = Some((why, story));
    }
    check.verdict
}

struct Check<'a> {
    world: &'a World,
    bot: Bot,
    chores: Chores,
    verdict: Verdict,
}

impl Check<'_> {
    fn run(&mut self, steps: Vec<(Moment, Step)>, pcs: &[Gargul]) -> Outcome {
        self.play(steps)?;
        let (wrong, questions) = (self.wrong(), self.bot.questions());
        self.verdict.wrong_before_answers = wrong.len();
        let matching = Matching::new(self.world, &self.bot);
        let is_asked = |wrong: &Wrong| questions.iter().any(|question| self.covers(&matching, question, wrong));
        if let Some(Wrong { player, item, .. }) = wrong.iter().find(|wrong| !is_asked(wrong)) {
            return Err(format!("A bonus is wrong in silence: {player} on {item}."));
        }
        let unmarked = wrong.iter().find(|wrong| !self.bot.marks(&wrong.player, wrong.item));
        if let Some(Wrong { player, item, .. }) = unmarked.filter(|_| questions.iter().all(Question::is_narrow)) {
            return Err(format!("A bonus is wrong, and no digest would mark it: {player} on {item}."));
        }
        self.answer_everything(pcs)?;
        self.chores.check_all_are_done(self.world)?;
        if !self.wrong().is_empty() {
            return Err("Bonuses are wrong after true answers.".to_owned());
        }
        outcomes::check(self.world, &self.bot)
    }

    fn play(&mut self, steps: Vec<(Moment, Step)>) -> Outcome {
        let raids = &self.world.raids;
        self.bot.guild.asker.now = raids[0].start.plus(-2 * DAY);
        if let Some((zone, _)) = self.world.bot_zone {
            self.bot.change(Change::Zone { zone: zone.to_owned() })?;
        }
        let is_clean = self.verdict.occurred.is_empty();
        // A sheet that waits for its raid may be asked about, so silence is due from the loot until the next sheet.
        let mut must_be_silent = false;
        for (at, step) in steps {
            self.wait_until(at, must_be_silent)?;
            match step {
                Step::Upload { file, written } => {
                    let remark = if written < at { format!(", written {}", written.rfc3339()) } else { String::new() };
                    self.bot.upload(&file, None, &remark)?;
                    must_be_silent = is_clean && file.has_loot;
                }
                Step::CloseByHand { raid } => self.close_by_hand(raid),
                Step::Tell(chore) => self.chores.add(chore),
            }
            self.chores.attend_to(self.world, &mut self.bot);
            self.check_silence(must_be_silent)?;
        }
        self.wait_until(raids[raids.len() - 1].start.plus(2 * WEEK), must_be_silent)
    }

    fn wait_until(&mut self, until: Moment, must_be_silent: bool) -> Outcome {
        while self.bot.tick_before(until)? {
            self.check_silence(must_be_silent)?;
        }
        self.check_silence(must_be_silent)
    }

    fn check_silence(&self, must_be_silent: bool) -> Outcome {
        let question = must_be_silent.then(|| self.bot.questions().pop()).flatten();
        question.map_or(Ok(()), |question| Err(format!("A clean season has a question: {question}")))
    }

    /// The officer closes the night under which the bot shows the raid's loot, and lets a refusal be.
    fn close_by_hand(&mut self, raid: usize) {
        if let Some(night) = Matching::new(self.world, &self.bot).nights_of(raid).first()
            && let Err(refusal) = self.bot.change(Change::Close(CloseChoices::of(crate::game::Night(*night))))
        {
            self.bot.note(refusal);
        }
    }

    /// Whether a question names any character or spelling of the bonus's person, or a night that could have moved it.
    fn covers(&self, matching: &Matching, question: &Question, wrong: &Wrong) -> bool {
        let could_move_it = |raid: usize| {
            let raid = &self.world.raids[raid];
            raid.ran.into_iter().chain([raid.planned]).any(|instance| instance.items.contains(&wrong.item))
        };
        question.players.iter().any(|player| person_spelt(player) == person_spelt(&wrong.player))
            || matching.raids_named(&self.bot, question).into_iter().any(could_move_it)
    }

    fn answer_everything(&mut self, pcs: &[Gargul]) -> Outcome {
        let mut officer = Officer::new(self.world, pcs);
        for _ in 0..MOST_ANSWERS {
            let mut questions = self.bot.questions();
            if questions.is_empty() {
                // A night that an answer set free may still close by itself.
                self.bot.wait(DAY + HOUR)?;
                questions = self.bot.questions();
            }
            let Some(question) = questions.first() else { return Ok(()) };
            self.verdict.questions.push(question.kind.clone());
            officer.settle(&mut self.bot, question)?;
            self.chores.attend_to(self.world, &mut self.bot);
            self.bot.wait(300)?;
        }
        Err("The questions do not end.".to_owned())
    }

    fn wrong(&self) -> Vec<Wrong> {
        let (shown, truth) = (self.bot.bonuses(), self.world.bonuses());
        let keys: BTreeSet<_> = shown.keys().chain(truth.keys()).collect();
        let compared = keys.into_iter().map(|key| Wrong {
            player: key.0.clone(),
            item: key.1,
            shown: shown.get(key).copied().unwrap_or(0),
            truth: truth.get(key).copied().unwrap_or(0),
        });
        compared.filter(|bonus| bonus.shown != bonus.truth).collect()
    }

    fn state(&self) -> String {
        let wrong = self.wrong().into_iter().map(|Wrong { player, item, shown, truth }| {
            format!("Wrong: {player} has {shown} on {item}, and should have {truth}\n")
        });
        let nights =
            self.bot.guild.rows(crate::request::Query::Nights).into_iter().map(|night| format!("Night: {night}\n"));
        wrong.chain(nights).chain(self.bot.questions().iter().map(|question| format!("Open: {question}\n"))).collect()
    }
}
