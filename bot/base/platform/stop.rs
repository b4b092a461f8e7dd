//! The ways in which a process is asked to stop.

/// Ends on Ctrl+C, on SIGTERM, or when the terminal's window is closed.
#[cfg(unix)]
pub async fn stop_signal() {
    use tokio::signal::unix::{SignalKind, signal};
    tokio::select! {
        Ok(()) = tokio::signal::ctrl_c() => {}
        Some(()) = async { signal(SignalKind::terminate()).ok()?.recv().await } => {}
        Some(()) = async { signal(SignalKind::hangup()).ok()?.recv().await }, if !ignores_hangup() => {}
        else => std::future::pending().await,
    }
}

/// Whether the process was started with `nohup`, which listening for a hang-up would undo. Only Linux says which
/// signals are ignored. Elsewhere the sign is that `nohup` takes the output off the terminal.
#[cfg(unix)]
fn ignores_hangup() -> bool {
    const SIGHUP: u64 = 1;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.map_or_else(|| !std::io::IsTerminal::is_terminal(&std::io::stderr()), |signals| signals & SIGHUP != 0)
}

/// Ends on Ctrl+C or Ctrl+Break, when the window is closed, or at shutdown. After either of the last
/// two, Windows allows about five seconds.
#[cfg(windows)]
pub async fn stop_signal() {
    use tokio::signal::windows::{ctrl_break, ctrl_close, ctrl_shutdown};
    tokio::select! {
        Ok(()) = tokio::signal::ctrl_c() => {}
        Some(()) = async { ctrl_break().ok()?.recv().await } => {}
        Some(()) = async { ctrl_close().ok()?.recv().await } => {}
        Some(()) = async { ctrl_shutdown().ok()?.recv().await } => {}
        else => std::future::pending().await,
    }
}
