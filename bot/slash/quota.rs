//! How much one member, and one server, may upload in a short time.

use super::Bot;
use crate::{
    app::action::Caller,
    base::{
        error::Refused,
        ids::{MemberId, ServerId},
        sync::locked,
    },
};
use raidbook_core::{Contents, Moment};

const WINDOW: i64 = 10 * 60;
/// The most files, and the most MiB once unpacked, that one member may upload in a window.
const FOR_A_MEMBER: (usize, usize) = (30, 128);
/// Officers and other members each have this allowance, so that neither group can shut the other out.
const FOR_A_SERVER: (usize, usize) = (100, 512);

/// A recent upload. These are only in memory, since each server is served by one process.
pub struct Usage {
    server: ServerId,
    member: Option<MemberId>,
    by_officer: bool,
    files: usize,
    bytes: usize,
    until: Moment,
}

impl Bot {
    /// Counts what an admitted file of `sent` bytes grew by when it was unpacked. The room is checked again, since
    /// archives that arrive together are all admitted before the first is unpacked.
    pub(super) fn admit_unpacked(
        &self,
        caller: &Caller,
        by_officer: bool,
        sent: usize,
        contents: &Contents,
    ) -> Result<(), Refused> {
        contents.unpacked.map_or(Ok(()), |unpacked| self.admit(caller, by_officer, 0, unpacked.saturating_sub(sent)))
    }

    /// Admits an upload while any room is left, so that even the largest file can be sent.
    pub(super) fn admit(&self, caller: &Caller, by_officer: bool, files: usize, bytes: usize) -> Result<(), Refused> {
        let (server, member, now) = (caller.server, caller.member, self.app.clock.now());
        let mut recent = locked(&self.uploads);
        recent.retain(|sent| sent.until > now);
        for (is_own, (most_files, most_mebibytes)) in [(true, FOR_A_MEMBER), (false, FOR_A_SERVER)] {
            let counts = |sent: &&Usage| {
                sent.server == server && if is_own { sent.member == member } else { sent.by_officer == by_officer }
            };
            let (mut files_sent, mut bytes_sent) = (0, 0);
            for sent in recent.iter().rev().filter(counts) {
                (files_sent, bytes_sent) = (files_sent + sent.files, bytes_sent + sent.bytes);
                if (files > 0 && files_sent >= most_files) || bytes_sent >= most_mebibytes << 20 {
                    let who = if is_own { "one member" } else { "one server" };
                    return Err(Refused::TooManyUploads { who, most_files, most_mebibytes, until: sent.until });
                }
            }
        }
        recent.push(Usage { server, member, by_officer, files, bytes, until: now.plus(WINDOW) });
        Ok(())
    }
}
