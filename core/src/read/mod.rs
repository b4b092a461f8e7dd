//! Turns an upload's bytes into records. Files are recognised by content, never by name.
//!
//! Every byte here is untrusted, and memory and output are bounded. Time is not: Lua 5.1 can
//! take minutes to compile a crafted file, so call [`read`] where it can be given a deadline.

mod addon_save;
mod archive;
mod awards;
mod cell;
mod dates;
mod error;
mod json;
mod layout;
mod lua;
mod node;
mod odd;
mod officer_table;
mod pugs;
mod recognise;
mod redone;
mod save;
mod sheet;
mod sheet_csv;
mod sheet_string;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod thats_my_bis;
mod vetting;
mod workbook;

pub(crate) use awards::LONGEST_BRACKET;
pub(crate) use cell::{class, is_id};
pub use error::ReadError;
pub use pugs::PugFileError;
pub use recognise::looks_like_data;
pub(crate) use text::clipped;
pub use vetting::could_have_made;

use crate::record::Contents;

/// The most that one upload may hold, both as sent and after decompression.
pub const MAX_BYTES: usize = 32 << 20;

/// Reads one file, or every usable file of a zip or gzip. A success has at least one reading, of loot or of pugs.
pub fn read(bytes: &[u8]) -> Result<Contents, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    if archive::is_archive(bytes) {
        return archive::read(bytes);
    }
    recognise::read(bytes)
}
