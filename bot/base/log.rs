//! The log: standard error, and for a watcher also a file that cannot grow without end.

use super::secrets::Masking;
use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
    sync::Mutex,
};
use tracing::{Level, level_filters::LevelFilter};
use tracing_subscriber::{filter::Targets, fmt::layer, layer::SubscriberExt, util::SubscriberInitExt};

const MOST_BYTES: u64 = 2 << 20;

/// Libraries' chatter stays out: some of it holds addresses, and with them tokens.
pub fn start(file: Option<PathBuf>) {
    let levels = Targets::new().with_target("raidbook", Level::INFO).with_default(Level::WARN);
    // It would quote the whole of an event that it cannot read.
    let levels = levels.with_target("serenity::gateway::ws", LevelFilter::OFF);
    let screen = layer().with_target(file.is_none()).with_writer(|| Masking(io::stderr()));
    let file = file.map(|path| layer().with_target(false).with_writer(Mutex::new(Masking(Rotating(path)))));
    let _ = tracing_subscriber::registry().with(screen).with(file).with(levels).try_init();
}

/// A full log becomes `NAME.1`, in place of the one before.
struct Rotating(PathBuf);

impl Write for Rotating {
    /// Opened for each line, so that people can delete or move the log on Windows too.
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if fs::metadata(&self.0).is_ok_and(|log| log.len() >= MOST_BYTES) {
            // If a viewer holds it, a long log is better than a lost line.
            let _ = fs::rename(&self.0, self.0.with_extension("log.1"));
        }
        File::options().create(true).append(true).open(&self.0)?.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
