//! A server that has some of everything, and that can be put back as it was after each change.

use super::declared::{Command, FrontEnd};
use crate::{
    guild::{DAY, Guild, rfc3339},
    lockouts,
    process::Process,
    pugs, raids, sized,
    stage::{Stage, Timed, gist},
    support::{File, google::Google},
};
use std::{fs, ops::Range, os::unix::fs::FileExt};

/// The nights to come that have a raid announced, by their place after the stored ones.
pub const ANNOUNCED: Range<usize> = 3..5;

pub struct Server {
    pub guild: Guild,
    pub stage: Stage,
    pub google: Google,
    /// The next weekly upload.
    pub save: File,
    pub export: File,
    /// Two characters that have been linked as one person.
    pub alts: [String; 2],
    now: i64,
    bot: Option<Process>,
    /// The database's bytes between commands.
    pristine: Vec<u8>,
    is_spoilt: bool,
    outputs: usize,
}

/// A command that succeeded.
#[derive(Clone, Copy)]
pub struct Run {
    pub took: f64,
    pub is_change: bool,
    pub has_file: bool,
}

/// A command with values for its options.
pub enum Line {
    Slash(String, Vec<File>),
    Terminal(Vec<String>),
}

impl Server {
    /// It has the guild's history, one open night, two announced raids, and as many years of keys and lockouts.
    pub fn new(years: usize) -> Self {
        let guild = Guild::after_years(years);
        let now = guild.nights[guild.stored + 1].end();
        let (stage, google) = (Stage::with_history(&guild, now), Google::start());
        let settings = stage.write(&File::new("settings", "")).replace("settings", ".env");
        let own_settings = fs::read_to_string(&settings).unwrap();
        google.install(&stage.cli());
        fs::write(&settings, fs::read_to_string(&settings).unwrap() + &own_settings).unwrap();

        let reset = (now + 3 * DAY) as usize;
        let files = [
            pugs::save(years * sized(pugs::KEYS / 10), now),
            lockouts::save(0, years * sized(lockouts::A_YEAR), reset),
        ];
        stage.cli().run(&["import", &stage.write(&files[0]), &stage.write(&files[1])]).ok();
        let bot = stage.start();
        let (admin, raider) = (stage.admin(), guild.veteran());
        let export = Timed::run(&admin, "/data export", []).ok().answer.files().remove(0);
        files.into_iter().for_each(|file| _ = admin.share(file));
        stage.raider("Sharer").share(lockouts::save(1, 4, reset));
        let people = admin.suggest("/pugs name:");
        let alts = [2, 3].map(|place| people[place].1.clone());
        stage.cli().run(&["pug", "link", &alts[0], &alts[1]]).ok();
        stage.cli().run(&["pug", "group", "Tanks", "role = tank"]).ok();
        for file in [guild.next().sheet_file(), guild.save(guild.stored)] {
            Timed::run(&admin, "/upload", [file]).ok();
        }
        raids::allow_reserves(&stage, &guild.last().raiders);
        for night in &guild.nights[guild.stored..][ANNOUNCED] {
            let raid = raids::announce(&stage, night);
            // The veteran keeps room for the second item, which the commands reserve.
            for one in &guild.last().raiders {
                for (item, _) in &one.reserves[..if one.name == raider.name { 1 } else { 2 }] {
                    Timed::run(&admin, &format!("/reserve item:{item} character:{} raid:{raid}", one.name), []).ok();
                }
            }
        }
        for line in [
            "/setup digest channel:#loot",
            "/setup relay channel:#relay",
            "/relay code",
            "/pug group name:Tanks filter:role = tank",
            &format!("/pug link name:{} alt:{}", alts[0], alts[1]),
            &format!("/pb claim character:{}", raider.name),
            &format!("/bonus add player:{} item:{} reason:benched", raider.name, raider.reserves[0].0),
        ] {
            Timed::run(&admin, line, []).ok();
        }
        stage.wait_until_all_is_sent();

        let (save, pristine) = (guild.save(guild.stored + 1), Vec::new());
        let mut server = Self {
            guild,
            stage,
            google,
            save,
            export,
            alts,
            now,
            bot: Some(bot),
            pristine,
            is_spoilt: false,
            outputs: 0,
        };
        server.stop();
        server.stage.sql("VACUUM");
        server.pristine = fs::read(server.stage.path()).unwrap();
        server
    }

    /// Makes the server as it was, has the command line carry out `steps`, and leaves a warm bot if one is needed.
    pub fn prepare(&mut self, command: &Command, steps: &[Vec<String>]) {
        if self.is_spoilt || !steps.is_empty() || command.front_end == FrontEnd::Terminal {
            self.stop();
        }
        if std::mem::take(&mut self.is_spoilt) {
            self.restore();
        }
        if self.bot.is_none() {
            self.stage.admin().discord(|state| state.set_clock(&rfc3339(self.now)));
        }
        for step in steps {
            self.is_spoilt = true;
            self.stage.cli().run(&Vec::from_iter(step.iter().map(String::as_str).chain(["--yes"]))).ok();
        }
        if command.front_end == FrontEnd::Discord && self.bot.is_none() {
            self.start();
        }
    }

    /// A member's id, as the terminal takes it.
    pub fn member(&self, nickname: &str, roles: &[&str]) -> String {
        self.stage.admin().discord(|state| state.member(self.stage.id(), nickname, roles)).to_string()
    }

    pub fn start(&mut self) {
        self.stage.admin().discord(|state| state.identifies_left = 1000);
        self.bot = Some(self.stage.start());
        for line in ["/team list", "/night list", "/pb me", "/pugs"] {
            Timed::run(&self.stage.admin(), line, []);
        }
    }

    /// Fails with the start of the reply, if the command is refused or finds nothing to do.
    pub fn run(&mut self, line: &Line) -> Result<Run, String> {
        self.bot.inspect(|bot| bot.settle());
        let revision = self.revision();
        let (text, took, is_done, has_file) = match line {
            Line::Slash(line, files) => {
                let admin = self.stage.admin();
                let timed = Timed::run(&admin, line, files.clone()).confirmed(&admin);
                let is_done = !(timed.is_refused() || timed.is_fault() || timed.is_preview());
                (timed.answer.plain(), timed.took, is_done, !timed.answer.files().is_empty())
            }
            Line::Terminal(words) => {
                self.outputs += 1;
                let (cli, output) = (self.stage.cli(), format!("--output=output{}", self.outputs));
                let words = Vec::from_iter(words.iter().map(String::as_str).chain(["--yes", &output]));
                let started = std::time::Instant::now();
                let ran = cli.run(&words);
                (ran.stdout + &ran.stderr, started.elapsed().as_secs_f64() * 1000.0, ran.status == Some(0), false)
            }
        };
        let is_change = self.revision() != revision;
        self.is_spoilt |= is_change;
        if is_done && !text.contains("nothing changed") {
            Ok(Run { took, is_change, has_file })
        } else {
            Err(gist(&text))
        }
    }

    /// Every write raises it.
    fn revision(&self) -> Vec<String> {
        self.stage.sql("SELECT CAST(revision AS TEXT) FROM servers")
    }

    fn stop(&mut self) {
        if self.bot.take().is_some() {
            self.stage.stop();
            self.stage.admin().discord(|state| state.end_session());
        }
    }

    /// Writes only the blocks that differ, so that the next command does not wait for the disk to take a whole copy.
    fn restore(&self) {
        const BLOCK: usize = 1 << 16;
        let path = self.stage.path();
        for beside in fs::read_dir(path.parent().unwrap()).unwrap().flatten().filter(|entry| entry.path() != path) {
            fs::remove_file(beside.path()).or_else(|_| fs::remove_dir_all(beside.path())).unwrap();
        }
        let (spoilt, file) = (fs::read(&path).unwrap(), fs::File::options().write(true).open(&path).unwrap());
        for (at, block) in (0..).step_by(BLOCK).zip(self.pristine.chunks(BLOCK)) {
            if spoilt.get(at..at + block.len()) != Some(block) {
                file.write_all_at(block, at as u64).unwrap();
            }
        }
        file.set_len(self.pristine.len() as u64).and_then(|()| file.sync_all()).unwrap();
    }
}
