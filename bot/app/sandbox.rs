//! Reads each untrusted file in a child process. Lua can spend minutes compiling a crafted file
//! with no hook to stop it, and a process is the one thing that can always be killed.

use crate::base::{
    error::{BadFile, Error, Fault},
    platform::own_executable,
};
use raidbook_core::{
    Contents,
    read::{self, MAX_BYTES, ReadError},
};
use std::{
    io::{self, Read, Write},
    process::Stdio,
    time::Duration,
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    process::Command,
    sync::Semaphore,
};

/// The hidden subcommand that the child runs.
pub const SUBCOMMAND: &str = "read-file";
const DEADLINE: Duration = Duration::from_secs(10);
const MAX_OUTPUT: u64 = 2 * MAX_BYTES as u64;
/// A crafted file can take a child to about 500 MB.
static CHILDREN: Semaphore = Semaphore::const_new(2);

/// A file's bytes up to one past the readers' limit, which is enough to refuse a file of any size.
pub fn bounded_bytes(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Runs in the child process. It reads bytes on standard input, and writes records or a refusal as JSON.
pub fn serve() -> io::Result<()> {
    let result = read::read(&bounded_bytes(io::stdin())?);
    io::stdout().write_all(&serde_json::to_vec(&result)?)?;
    io::stdout().flush()?;
    // The parent waits for our exit, and freeing every record first would only delay it.
    std::mem::forget(result);
    Ok(())
}

pub async fn read(name: &str, bytes: &[u8]) -> Result<Contents, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(BadFile::from(ReadError::TooLarge).named(name));
    }
    let _permit = CHILDREN.acquire().await;
    let output = match tokio::time::timeout(DEADLINE, run_child(SUBCOMMAND, bytes)).await {
        Ok(output) => output.map_err(Fault::doing("running the file reader"))?,
        Err(_) => return Err(BadFile::TooSlow(DEADLINE.as_secs()).named(name)),
    };
    let result = match output {
        Some(json) => tokio::task::spawn_blocking(move || serde_json::from_slice(&json)).await??,
        None => Err(ReadError::TooManyEntries),
    };
    result.map_err(|why| BadFile::from(why).named(name))
}

/// Whether a hidden subcommand gets through these bytes in time, and without crashing.
pub async fn finishes_in_time(subcommand: &str, bytes: &[u8]) -> bool {
    let _permit = CHILDREN.acquire().await;
    matches!(tokio::time::timeout(DEADLINE, run_child(subcommand, bytes)).await, Ok(Ok(_)))
}

/// Runs a child process and returns its output, or `None` if the output reached `MAX_OUTPUT`.
async fn run_child(subcommand: &str, bytes: &[u8]) -> io::Result<Option<Vec<u8>>> {
    let mut child = Command::new(own_executable()?)
        .arg(subcommand)
        .env_clear()
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .kill_on_drop(true)
        .spawn()?;
    let (Some(mut input), Some(output)) = (child.stdin.take(), child.stdout.take()) else {
        return Err(io::ErrorKind::BrokenPipe.into());
    };
    // The child reads everything before it writes anything, so the pipes cannot block each other.
    input.write_all(bytes).await?;
    drop(input);
    let mut json = Vec::with_capacity(bytes.len());
    if output.take(MAX_OUTPUT).read_to_end(&mut json).await? as u64 == MAX_OUTPUT {
        return Ok(None);
    }
    let status = child.wait().await?;
    if status.success() { Ok(Some(json)) } else { Err(io::Error::other(format!("it ended with {status}"))) }
}
