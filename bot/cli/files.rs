//! The files that the command line is given to read.

use crate::{
    app::sandbox,
    base::{
        error::{BadFile, Error},
        platform::name_of,
    },
};
use indicatif::ProgressBar;
use raidbook_core::{Contents, read::MAX_BYTES};
use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

pub async fn read_all(paths: &[PathBuf], progress: &ProgressBar) -> Result<Vec<(String, Contents)>, Error> {
    let mut files = Vec::new();
    for (done, path) in paths.iter().enumerate() {
        let name = if is_stdin(path) { "standard input".to_owned() } else { name_of(path) };
        progress.set_message(format!("Reading {name} ({} of {})", done + 1, paths.len()));
        // Several accounts' files are all called Gargul.lua, so a refusal gives the whole path.
        let in_full = if is_stdin(path) { name.clone() } else { path.display().to_string() };
        let bytes = bytes_of(path).map_err(|error| BadFile::NotOpened(error).named(&in_full))?;
        files.push((name, sandbox::read(&in_full, &bytes).await?));
    }
    Ok(files)
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// One byte past the limit is enough to refuse a file of any size.
fn bytes_of(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> = if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
