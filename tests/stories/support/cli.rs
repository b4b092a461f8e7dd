//! The command line, run as a script would run it.

use std::io::{Seek, Write};
use std::process::Stdio;
use std::sync::Arc;

use serde_json::Value;
use tempfile::TempDir;

use super::rig::{PATIENCE, Rig, raidbook};
use super::snapshot;

/// Each option returns a copy on the same folder and database, so it can serve a single run.
#[derive(Clone)]
pub struct Cli {
    folder: Arc<TempDir>,
    database: String,
    now: Option<String>,
    stdin: Vec<u8>,
    /// The story whose bot it runs beside, and the guild that it acts for.
    beside: Option<(Arc<Rig>, u64)>,
    token: Option<String>,
}

pub struct Output {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    command: String,
}

impl Cli {
    /// In a folder of its own, with its own database.
    pub fn new() -> Self {
        let cli = Self::in_folder(Arc::new(TempDir::new().unwrap()));
        super::database::in_place_of_sqlite().map_or(cli.clone(), |url| cli.database(&url))
    }

    pub(super) fn beside(rig: &Arc<Rig>, guild: u64) -> Self {
        let mut cli = Self::in_folder(rig.folder.clone());
        cli.database = rig.database.clone().unwrap_or(cli.database);
        cli.beside = Some((rig.clone(), guild));
        cli
    }

    fn in_folder(folder: Arc<TempDir>) -> Self {
        Self {
            database: format!("sqlite://{}", folder.path().join("raidbook.db").display()),
            folder,
            now: None,
            stdin: Vec::new(),
            beside: None,
            token: None,
        }
    }

    pub fn database(&self, url: &str) -> Self {
        Self { database: url.into(), ..self.clone() }
    }

    pub fn now(&self, rfc3339: &str) -> Self {
        Self { now: Some(rfc3339.into()), ..self.clone() }
    }

    pub fn stdin(&self, bytes: impl AsRef<[u8]>) -> Self {
        Self { stdin: bytes.as_ref().into(), ..self.clone() }
    }

    /// Sets `DISCORD_TOKEN`, for stories in which `run` should give up.
    #[track_caller]
    pub fn token(&self, token: &str) -> Self {
        assert!(self.beside.is_some(), "use app.cli(), or the token would go to the real Discord");
        Self { token: Some(token.into()), ..self.clone() }
    }

    /// Writes a file in the working directory, and returns its full path.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        let path = self.folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        path.display().to_string()
    }

    #[track_caller]
    pub fn run(&self, args: &[&str]) -> Output {
        let discord = self.beside.as_ref().map(|(rig, _)| &rig.discord);
        let story_time = discord.map(|discord| discord.with(|state| state.now_rfc3339()));
        let mut command = tokio::process::Command::from(raidbook(self.folder.path(), discord));
        command.args(["--database", &self.database]);
        if let Some((_, guild)) = &self.beside {
            command.args(["--server", &guild.to_string()]);
        }
        if let Some(now) = self.now.clone().or(story_time) {
            command.args(["--now", &now]);
        }
        command
            .args(args)
            .envs(self.token.iter().map(|token| ("DISCORD_TOKEN", token)))
            .stdin(self.stdin_file())
            .kill_on_drop(true);

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let finished = runtime.block_on(async { tokio::time::timeout(PATIENCE, command.output()).await });
        let Ok(output) = finished else {
            panic!("raidbook {args:?} still ran after {PATIENCE:?}");
        };
        let output = output.expect("raidbook should start");
        Output {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
            command: args.join(" "),
        }
    }

    /// Runs a query with `--json`, and returns its rows.
    #[track_caller]
    pub fn json(&self, args: &[&str]) -> Vec<Value> {
        let output = self.run(&[args, &["--json"]].concat()).ok();
        match serde_json::from_str(&output.stdout) {
            Ok(rows) => rows,
            Err(error) => panic!("expected a JSON array ({error}):\n{}", output.stdout),
        }
    }

    /// A file cannot fill up and block, as a pipe can.
    fn stdin_file(&self) -> Stdio {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&self.stdin).unwrap();
        file.rewind().unwrap();
        file.into()
    }
}

impl Output {
    #[track_caller]
    pub fn ok(self) -> Self {
        self.exited_with(0)
    }

    #[track_caller]
    pub fn refused(self) -> Self {
        self.exited_with(1)
    }

    /// Compares the command, both streams and the status with the calling file's snapshot of this name.
    #[track_caller]
    pub fn assert_snapshot(&self, name: &str) {
        let Self { status, stdout, stderr, command } = self;
        let stderr = if stderr.is_empty() { String::new() } else { format!("--- stderr ---\n{stderr}") };
        let status = status.expect("a signal ended it");
        let shown = format!("$ raidbook {command}\n{stdout}{stderr}--- status {status} ---");
        snapshot::assert_matches(name, &shown);
    }

    #[track_caller]
    fn exited_with(self, wanted: i32) -> Self {
        let Self { status, stdout, stderr, .. } = &self;
        assert_eq!(*status, Some(wanted), "\n--- stdout ---\n{stdout}\n--- stderr ---\n{stderr}");
        self
    }
}
