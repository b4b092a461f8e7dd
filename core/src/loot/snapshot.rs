//! A book's ledgers without their workings, as bytes that open many times faster than the journal.
//!
//! This is a cache and no stored format: only the code that wrote it reads it, and the journal
//! can always make it again. What a later version needs of it is stored beside it, as a baseline.

use super::Book;
use crate::game::pack;
use borsh::{BorshDeserialize, BorshSerialize};
use std::ops::Deref;

/// A part of the book that a snapshot lacks. Reading it from a snapshot is a bug, and panics, since a loud failure is
/// better than an answer that is silently short.
#[derive(BorshSerialize, BorshDeserialize)]
pub(crate) struct FullOnly<T>(#[borsh(skip, bound(deserialize = ""))] Option<T>);

impl<T> FullOnly<T> {
    pub fn present(&self) -> Option<&T> {
        self.0.as_ref()
    }
}

impl<T> From<T> for FullOnly<T> {
    fn from(part: T) -> Self {
        Self(Some(part))
    }
}

impl<T> Deref for FullOnly<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.present().expect("this question's extent should be the whole book")
    }
}

impl Book {
    /// Identifies this build. It differs whenever the same journal could give other ledgers, or other bytes for them.
    pub fn edition() -> String {
        format!("{} {} {}", env!("CARGO_PKG_VERSION"), env!("SOURCE_HASH"), crate::game::Zone::edition())
    }

    pub fn snapshot(&self) -> Vec<u8> {
        let mut bytes = [Self::edition().into_bytes(), vec![0]].concat();
        pack::pack_all(self, &mut bytes);
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// Opens a book for requests of `Extent::Snapshot` only. `None` if the bytes are damaged, or another build wrote
    /// them.
    pub fn open_snapshot(bytes: &[u8]) -> Option<Self> {
        let (bytes, _) = bytes.split_last_chunk().filter(|(bytes, sum)| checksum(bytes) == **sum)?;
        pack::unpack_all(bytes.strip_prefix(Self::edition().as_bytes())?.strip_prefix(&[0])?)
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}
