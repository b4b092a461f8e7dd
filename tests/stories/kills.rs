//! `kill -9` at any moment, of a command or of the running bot, leaves the ledger as before or as after.

use crate::support::{App, Guild, fleet::Pending, on_each_database, raid::*, stored::*};
use serde_json::Value;
use std::time::{Duration, Instant};

/// Enough to kill on each side of the commit. `RAIDBOOK_TEST_KILLS=70` asks for a long run.
const USUAL_ROUNDS: u32 = 4;

/// Every stored row that a change writes, but for the times in them, and the bonuses that a new process answers with.
fn state(database: &Sqlite) -> (Vec<Value>, Vec<String>) {
    let bonuses = database.cli().json(&["pb", "--all"]);
    let rows = "SELECT batch || substr(body, instr(body, '\"by\"')) FROM journal
                UNION ALL SELECT post || part || coalesce(body, '') FROM outbox
                UNION ALL SELECT 'due ' || (due_at IS NULL) FROM servers
                UNION ALL SELECT integrity_check FROM pragma_integrity_check ORDER BY 1";
    (bonuses, sql(&database.url(), rows))
}

/// Draws each kill's delay around an aim, which moves later after a kill that came too early and
/// earlier after one that came too late, so that most land near the commit on any machine.
struct Aim {
    seconds: f64,
    rounds: u32,
    random: fastrand::Rng,
    /// How many kills left the ledger as before, and as after.
    seen: [u32; 2],
}

impl Aim {
    /// `took` is how long the work takes if it is left alone.
    fn new(seed: u64, took: Duration) -> Self {
        let rounds = std::env::var("RAIDBOOK_TEST_KILLS").map_or(USUAL_ROUNDS, |rounds| rounds.parse().unwrap());
        Self { seconds: took.as_secs_f64(), rounds, random: fastrand::Rng::with_seed(seed), seen: [0, 0] }
    }

    fn round(&self) -> u32 {
        self.seen[0] + self.seen[1]
    }

    /// If the machine's load has changed, it takes more rounds to have a kill on each side of the commit.
    fn next_delay(&mut self) -> Option<Duration> {
        assert!(self.round() < self.rounds + 100, "the kills never straddled the commit: {:?}", self.seen);
        let share = if self.is_wide() { self.random.f64() } else { 0.9 + self.random.f64() / 5.0 };
        (self.round() < self.rounds || self.seen.contains(&0)).then(|| Duration::from_secs_f64(self.seconds * share))
    }

    /// Every fourth kill comes at any moment of the work.
    fn is_wide(&self) -> bool {
        self.round().is_multiple_of(4)
    }

    fn record(&mut self, is_after: bool) {
        if !self.is_wide() {
            self.seconds *= if is_after { 0.88 } else { 1.12 };
        }
        self.seen[usize::from(is_after)] += 1;
    }

    fn report(&self, what: impl std::fmt::Debug) {
        println!("{what:?}: {} kills left the ledger before, and {} after", self.seen[0], self.seen[1]);
    }
}

fn killed_at_random(seed: u64, start: &Sqlite, args: &[&str]) {
    let copy = || {
        let copy = Sqlite::new();
        std::fs::copy(start.path(), copy.path()).unwrap();
        copy
    };
    let (before, finished) = (state(start), copy());
    let started = Instant::now();
    finished.cli().run(args).ok();
    let (mut aim, after) = (Aim::new(seed, started.elapsed()), state(&finished));
    assert!(before.0 != after.0 && before.1 != after.1);

    while let Some(delay) = aim.next_delay() {
        let (round, database) = (aim.round(), copy());
        let was_done = database.run_until_killed(args, delay);
        let found = state(&database);
        assert!(found == after || found == before && !was_done, "round {round} of {args:?}");
        aim.record(found == after);
        // The first kill that left the ledger as before is followed by another try, and then every tenth.
        if found == before && aim.seen[0] % 10 == 1 {
            database.cli().run(args).ok();
            assert!(state(&database) == after, "round {round} of {args:?}, tried again");
        }
    }
    aim.report(args);
}

/// With a digest to queue. No bot runs, so nothing is sent.
fn after_a_raid(then: &[&[&str]]) -> Sqlite {
    let database = Sqlite::new();
    let cli = database.cli();
    cli.run(&["setup", "--timezone", "America/New_York", "--digest-channel", "5"]).ok();
    cli.stdin(Sheet::new("s1").reserve("Ann", &[TSUNAMI]).reserve("Bob", &[BELT]).string()).run(&["import", "-"]).ok();
    then.iter().for_each(|args| drop(cli.run(args).ok()));
    database
}

#[test]
fn a_killed_upload_leaves_the_ledger_before_or_after() {
    let database = after_a_raid(&[&["close"]]);
    let save = database.folder.path().join("Gargul.lua");
    std::fs::write(&save, Save::new("s1").award(BELT, "Bob").award(NETHERBANE, "Ann").text()).unwrap();
    killed_at_random(1, &database, &["import", save.to_str().unwrap()]);
}

#[test]
fn a_killed_close_leaves_the_ledger_before_or_after() {
    killed_at_random(2, &after_a_raid(&[]), &["close"]);
}

#[test]
fn a_killed_undo_leaves_the_ledger_before_or_after() {
    killed_at_random(3, &after_a_raid(&[&["close"]]), &["undo", "--yes"]);
}

#[test]
fn a_killed_restore_leaves_the_ledger_before_or_after() {
    let database = after_a_raid(&[&["backup"], &["close"]]);
    killed_at_random(4, &database, &["restore", &database.backup("manual"), "--yes"]);
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Work {
    Upload,
    Close,
    Undo,
}

impl Work {
    /// Each round has a server of its own, in which the work changes the bonuses and the digest.
    fn prepare(self, app: &App, name: &str) -> Guild {
        let guild = app.guild(name);
        guild.admin().run("/setup digest channel:#loot");
        guild.admin().upload(Sheet::new("s1").reserve("Ann", &[TSUNAMI]).reserve("Bob", &[BELT]).file());
        if self != Self::Close {
            guild.admin().run("/night close");
            guild.channel("loot").wait_for(1);
        }
        guild
    }

    fn begin(self, guild: &Guild) -> Pending {
        let admin = guild.admin();
        match self {
            Self::Upload => admin.send("/upload", [Save::new("s1").award(BELT, "Bob").award(NETHERBANE, "Ann").file()]),
            Self::Close => admin.send("/night close", []),
            Self::Undo => admin.send_press(&admin.run("/undo"), "Yes, do it"),
        }
    }
}

/// Discord's timestamps differ from round to round.
fn timeless(text: &str) -> String {
    text.split("<t:").map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_digit())).collect()
}

/// What the bot answers, how many batches it has stored, and what it has to post.
fn state_of(guild: &Guild, url: &str) -> (Vec<String>, Vec<String>) {
    let server = guild.id();
    // PostgreSQL may still be working on a dead client's commit, and this waits for its lock.
    sql(url, &format!("UPDATE servers SET revision = revision WHERE id = {server} RETURNING 'done'"));
    let rows = format!(
        "SELECT 'batch ' || batch FROM journal WHERE server = {server}
         UNION ALL SELECT post || part || coalesce(body, '') FROM outbox WHERE server = {server} ORDER BY 1"
    );
    let answers = ["/pb list", "/loot"].map(|line| timeless(&guild.admin().run(line).plain()));
    (answers.into(), sql(url, &rows).iter().map(|row| timeless(row)).collect())
}

fn bot_killed_at_random(seed: u64, work: Work) {
    on_each_database(|url| {
        let app = App::builder().database(url).now("2026-09-08T07:00:00Z").start();
        let undisturbed = work.prepare(&app, "Undisturbed");
        let (before, request) = (state_of(&undisturbed, url), work.begin(&undisturbed));
        request.answer();
        let (mut aim, after) = (Aim::new(seed, request.timing()[1].unwrap()), state_of(&undisturbed, url));
        assert!(before.0 != after.0 && before.1 != after.1);

        let mut guilds = vec![undisturbed];
        while let Some(delay) = aim.next_delay() {
            let round = aim.round();
            let guild = work.prepare(&app, &format!("Round {round}"));
            let request = work.begin(&guild);
            std::thread::sleep(delay);
            app.restart();
            let (found, was_answered) = (state_of(&guild, url), request.timing()[1].is_some());
            assert!(found == after || found == before && !was_answered, "round {round}: {found:#?}");
            aim.record(found == after);
            if found == before {
                work.begin(&guild).answer();
                assert_eq!(state_of(&guild, url), after, "round {round}, tried again");
            }
            guilds.push(guild);
        }
        aim.report(work);

        // By then the leases of the posts that were cut short have run out.
        app.restart_at("2026-09-08T20:00:00Z");
        app.wait_until_all_is_sent();
        let digests =
            |guild: &Guild| Vec::from_iter(guild.channel("loot").messages().iter().map(|post| timeless(&post.plain())));
        assert_eq!(digests(&guilds[0]).len(), 1);
        guilds.iter().for_each(|guild| assert_eq!(digests(guild), digests(&guilds[0])));
    });
}

#[test]
fn a_bot_killed_during_an_upload_has_all_of_it_or_none_and_one_digest() {
    bot_killed_at_random(5, Work::Upload);
}

#[test]
fn a_bot_killed_during_a_close_has_all_of_it_or_none_and_one_digest() {
    bot_killed_at_random(6, Work::Close);
}

#[test]
fn a_bot_killed_during_an_undo_has_all_of_it_or_none_and_one_digest() {
    bot_killed_at_random(7, Work::Undo);
}
