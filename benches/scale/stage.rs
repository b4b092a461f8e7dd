//! A database on disk with the loopback Discord beside it, and the timing of commands there.

use crate::{
    guild::{Guild, rfc3339},
    journal::{self, BATCHES_A_NIGHT, FIRST_BATCH, ZONE},
    process::Process,
    support::{App, File, Member, Message, fleet::Pending, stored::sql},
};
use std::{
    ops::Deref,
    path::PathBuf,
    thread::sleep,
    time::{Duration, Instant},
};
use tempfile::TempDir;

/// The buttons that go through with a preview.
const CONFIRMATIONS: [&str; 8] = [
    "Yes, do it",
    "A mistake",
    "Close night",
    "Load it",
    "Bring it back",
    "Erase everything",
    "Erase for good",
    "Link it anyway",
];
const LONGEST_WAIT: Duration = Duration::from_secs(300);

/// Acts as its [`App`].
pub struct Stage {
    app: App,
    folder: TempDir,
}

impl Stage {
    /// With an empty database, and a bot that has not been started.
    pub fn new(now: i64) -> Self {
        let folder = folder();
        let database = format!("sqlite://{}", folder.path().join("raidbook.db").display());
        let app = App::builder().database(&database).now(&rfc3339(now)).build();
        // The day's backup would otherwise start with the bot, and run beside what is measured.
        app.cli().write(".env", "RAIDBOOK_DAILY_BACKUPS=0");
        // A late first response is to be measured, and not refused.
        app.admin().discord(|state| state.response_window = Duration::MAX);
        Self { app, folder }
    }

    /// Starts the bot, and waits until it is connected.
    pub fn start(&self) -> Process {
        let bot = Process(self.launch());
        self.wait_for_commands();
        bot
    }

    /// With the guild's stored nights. The last is really uploaded and closed, and must store the very bytes that would
    /// have been written for it, which name the lists of every earlier night.
    pub fn with_history(guild: &Guild, now: i64) -> Self {
        let (stage, last) = (Self::new(now), guild.last());
        let (cli, server, entries) = (stage.cli(), stage.id(), journal::entries(guild));
        let run = |at, words: &[&str]| cli.now(&rfc3339(at)).run(words).ok();
        run(guild.nights[0].edited_at(), &["setup", "--timezone", ZONE]);
        let (written, played) = entries.split_at(entries.len() - BATCHES_A_NIGHT);
        let row = |(batch, text): (usize, &String)| format!("({server}, {batch}, '{}')", text.replace('\'', "''"));
        let rows = Vec::from_iter((FIRST_BATCH..).zip(written).map(row)).join(",");
        stage.sql(&format!("INSERT INTO journal (server, batch, body) VALUES {rows}"));
        run(last.sheet_sent_at(), &["import", &stage.write(&last.sheet_file())]);
        run(last.end(), &["import", &stage.write(&guild.save(guild.stored - 1))]);
        run(last.end(), &["close"]);
        let first = FIRST_BATCH + written.len();
        let stored = stage.sql(&format!("SELECT body FROM journal WHERE batch >= {first} ORDER BY batch"));
        assert_eq!(stored.len(), played.len());
        for (stored, written) in stored.join("\n").lines().zip(played.join("\n").lines()) {
            assert_eq!(stored, written, "the written journal is not what real uploads leave");
        }
        stage
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("raidbook.db")
    }

    pub fn sql(&self, statement: &str) -> Vec<String> {
        sql(&format!("sqlite://{}", self.path().display()), statement)
    }

    /// The size of the database once its log has been written back.
    pub fn megabytes(&self) -> f64 {
        let bytes = self.sql("SELECT CAST(page_count * page_size AS TEXT) FROM pragma_page_count, pragma_page_size");
        bytes[0].parse::<f64>().unwrap() / 1e6
    }

    /// Puts a file where the command line finds it, and returns its path.
    pub fn write(&self, file: &File) -> String {
        self.cli().write(&file.name, &file.bytes)
    }
}

impl Deref for Stage {
    type Target = App;

    fn deref(&self) -> &App {
        &self.app
    }
}

/// A command's answer, and the milliseconds from its leaving the loopback Discord to that answer arriving there.
pub struct Timed {
    pub answer: Message,
    pub took: f64,
}

impl Timed {
    pub fn of(sent: &Pending) -> Self {
        let started = Instant::now();
        // The stories' own wait gives up too soon for the worst inputs.
        while sent.timing()[1].is_none() && started.elapsed() < LONGEST_WAIT {
            sleep(Duration::from_millis(5));
        }
        Self { answer: sent.answer(), took: sent.timing()[1].unwrap().as_secs_f64() * 1000.0 }
    }

    pub fn run(member: &Member, line: &str, files: impl Into<Vec<File>>) -> Self {
        Self::of(&member.send(line, files))
    }

    /// Goes through with a preview, and takes the time of the slower half.
    pub fn confirmed(self, member: &Member) -> Self {
        let label = CONFIRMATIONS.into_iter().find(|label| self.answer.buttons().contains(label));
        // An upload also offers to close its night, which confirms nothing.
        let Some(label) = label.filter(|label| self.is_preview() || *label != "Close night") else { return self };
        let Self { answer, took } = Self::of(&member.send_press(&self.answer, label));
        Self { answer, took: took.max(self.took) }
    }

    pub fn is_preview(&self) -> bool {
        self.answer.text().contains("Nothing has changed yet")
    }

    pub fn is_refused(&self) -> bool {
        self.answer.text().contains("Nothing was changed")
    }

    pub fn is_fault(&self) -> bool {
        self.answer.text().contains("went wrong")
    }

    /// For a command that must succeed.
    #[track_caller]
    pub fn ok(self) -> Self {
        assert!(!(self.is_refused() || self.is_fault() || self.is_preview()), "{}", self.answer.plain());
        self
    }
}

/// The start of a reply, on one line.
pub fn gist(text: &str) -> String {
    let words = text.split_whitespace().filter(|word| !word.starts_with("=="));
    Vec::from_iter(words.take(32)).join(" ").replace('|', "")
}

/// On the disk that holds the build, since a temporary folder may be in memory.
pub fn folder() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

/// Leaves both ledgers where a profiler can use them, each with its next night's sheet and save.
pub fn keep_ledgers() {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
    for (name, years) in [("year", 1), ("decade", 10)] {
        let guild = Guild::after_years(years);
        let (next, path) = (guild.next(), folder.join(format!("{name}.db")));
        let stage = Stage::with_history(&guild, next.end());
        std::fs::copy(stage.path(), &path).unwrap();
        for file in [next.sheet_file(), guild.save(guild.stored)] {
            std::fs::write(folder.join(format!("{name}-{}", file.name)), &file.bytes).unwrap();
        }
        println!("--database sqlite://{} --server {} --now {}", path.display(), stage.id(), rfc3339(next.end()));
    }
}
