//! How much one member, and one server, may upload in a short time.

use crate::base::{
    error::Refused,
    ids::{MemberId, ServerId},
};
use raidbook_core::Moment;
use std::sync::{Mutex, PoisonError};

const WINDOW: i64 = 10 * 60;
/// The most files, and the most MiB, that one member may upload in a window.
const FOR_A_MEMBER: (usize, usize) = (30, 128);
/// Officers and other members each have this allowance, so that neither group can shut the other out.
const FOR_A_SERVER: (usize, usize) = (100, 512);

/// The recent uploads. They are only in memory, since each server is served by one process.
#[derive(Default)]
pub struct UploadQuota(Mutex<Vec<Usage>>);

#[derive(Clone, Copy)]
pub struct Usage {
    pub server: ServerId,
    pub member: Option<MemberId>,
    pub by_officer: bool,
    pub files: usize,
    pub bytes: usize,
    pub at: Moment,
}

impl UploadQuota {
    /// Admits an upload while any room is left, so that even the largest file can be sent.
    pub fn admit(&self, new: Usage) -> Result<(), Refused> {
        let mut recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        recent.retain(|sent| sent.at.plus(WINDOW) > new.at);
        for (is_own, (most_files, most_mebibytes)) in [(true, FOR_A_MEMBER), (false, FOR_A_SERVER)] {
            let counts = |sent: &&Usage| {
                sent.server == new.server
                    && if is_own { sent.member == new.member } else { sent.by_officer == new.by_officer }
            };
            let (mut files, mut bytes) = (0, 0);
            for sent in recent.iter().rev().filter(counts) {
                (files, bytes) = (files + sent.files, bytes + sent.bytes);
                if files >= most_files || bytes >= most_mebibytes << 20 {
                    let who = if is_own { "one member" } else { "one server" };
                    return Err(Refused::TooManyUploads {
                        who,
                        most_files,
                        most_mebibytes,
                        until: sent.at.plus(WINDOW),
                    });
                }
            }
        }
        recent.push(new);
        Ok(())
    }
}
