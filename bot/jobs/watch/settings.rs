//! What the watcher remembers from its first run.

use super::BadWatch;
use crate::base::{
    error::{Error, Refused},
    platform::{Machine, Readers, create_private_folder, replace_file},
};
use serde::{Deserialize, Serialize};
use std::{
    fs::{self, File, TryLockError},
    io,
    path::PathBuf,
};

const FORMAT: u32 = 1;
const SETTINGS: &str = "watch.json";

/// The contents of `watch.json`. Webhooks and the time zone are in the database, for `raidbook setup` too.
#[derive(Clone, Serialize, Deserialize)]
pub struct WatchSettings {
    format: u32,
    pub folders: Vec<PathBuf>,
    /// The database's URL, which is unused while there is a relay code.
    pub database: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub relay_code: Option<String>,
}

impl WatchSettings {
    pub fn new(database: String) -> Self {
        Self { format: FORMAT, folders: Vec::new(), database, team: None, relay_code: None }
    }
}

/// The folder that holds the watcher's settings, lock, log and parcels.
pub struct ConfigFolder(PathBuf);

impl ConfigFolder {
    pub fn of(machine: &Machine) -> Result<Self, BadWatch> {
        let folder = machine.config_folder().and_then(|folder| std::path::absolute(folder).ok());
        folder.map(Self).ok_or(BadWatch::NoConfigFolder)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn database(&self, name: &str) -> String {
        format!("sqlite://{}", self.file(name).display())
    }

    /// Creates the folder, and shuts a second watcher out for as long as the file is held.
    pub fn lock(&self) -> Result<File, Error> {
        let file = create_private_folder(&self.0).and_then(|()| File::create(self.file("watch.lock")));
        let file = file.map_err(|error| self.unwritten(error))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(BadWatch::Running.into()),
            // Some network drives have no locks.
            _ => Ok(file),
        }
    }

    pub fn settings(&self) -> Result<Option<WatchSettings>, BadWatch> {
        let text = match fs::read_to_string(self.file(SETTINGS)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other.unwrap_or_default(),
        };
        // Notepad may have put a byte-order mark before the JSON.
        let settings = serde_json::from_str::<WatchSettings>(text.trim_start_matches('\u{feff}')).ok();
        settings
            .filter(|settings| settings.format <= FORMAT)
            .map(Some)
            .ok_or_else(|| BadWatch::Settings(self.file(SETTINGS)))
    }

    pub fn save_settings(&self, settings: &WatchSettings) -> Result<(), Error> {
        replace_file(&self.file(SETTINGS), &serde_json::to_vec_pretty(settings)?, Readers::Owner)
            .map_err(|error| self.unwritten(error))
    }

    fn unwritten(&self, error: io::Error) -> Error {
        Refused::NotWritten(self.0.display().to_string(), error).into()
    }
}
