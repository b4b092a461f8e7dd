//! The folders that the watcher reads, or could.

use super::{Findings, count, duration};
use crate::{
    base::platform::Machine,
    jobs::watch::{BadWatch, saves, settings::WatchSettings},
};
use raidbook_core::Moment;
use std::path::Path;

const GAME: &str = "Game";
const RECONFIGURE: &str = "Run `raidbook watch --reconfigure`, and pick the account that you play on.";
/// A guild raids every week, so a save that is older than this many seconds is most likely another account's.
const STALE: u64 = 14 * 24 * 60 * 60;

pub(super) fn check(
    findings: &mut Findings,
    machine: &Machine,
    watcher: Result<Option<WatchSettings>, BadWatch>,
    now: Moment,
) {
    match watcher {
        Ok(Some(settings)) => settings.folders.iter().for_each(|folder| check_folder(findings, folder, now)),
        Ok(None) => {
            let flavours = machine.flavours();
            if flavours.is_empty() {
                findings.skipped(GAME, "It is not in the usual places. Only `raidbook watch` needs it.");
            }
            for flavour in flavours {
                let found = format!("{} is in {}. No watcher is set up.", flavour.label(), flavour.folder.display());
                findings.ok(GAME, found);
            }
        }
        Err(_) => findings.problem(GAME, "The watcher's settings are damaged, or a later Raidbook's.", RECONFIGURE),
    }
}

fn check_folder(findings: &mut Findings, folder: &Path, now: Moment) {
    let name = folder.display();
    if !folder.exists() {
        let advice = "Connect its drive, or run `raidbook watch --reconfigure` if the game has moved.";
        return findings.problem(GAME, format!("{name} is not there."), advice);
    }
    let (saves, is_all) = saves::find_in(folder);
    let Some(newest) = saves.iter().map(|save| save.stamp.written()).max() else {
        let advice = "Enable Gargul or one of Raidbook's addons, log in, and type /reload.";
        return findings.warning(GAME, format!("{name} holds no save that Raidbook reads."), advice);
    };
    let age = (now.0 - newest.0).max(0).unsigned_abs();
    let found = format!("{name} holds {}, the newest {} old.", count(saves.len(), "save"), duration(age));
    if !is_all {
        findings.problem(GAME, format!("{name} holds too many folders to watch."), RECONFIGURE);
    } else if age > STALE {
        findings.warning(GAME, found, RECONFIGURE);
    } else {
        findings.ok(GAME, found);
    }
}
