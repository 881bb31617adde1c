//! Telling a double-click from a terminal or a script, by where standard error leads.
//!
//! In doubt it is a script: a dialog would hang one, while a player still has the log file.

/// The game has no console on Windows, so only a pipe or a file shows its standard error.
#[cfg(windows)]
pub fn is_from_desktop() -> bool {
    use std::io::{IsTerminal, stderr};
    use std::os::windows::io::AsRawHandle;

    stderr().as_raw_handle().is_null() || stderr().is_terminal()
}

#[cfg(unix)]
pub fn is_from_desktop() -> bool {
    use std::fs::{self, File};
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    use std::{env, io};

    /// Where display managers send the output of all that the desktop starts.
    const SESSION_LOGS: [&str; 3] = [".xsession-errors", "xorg-session.log", "wayland-session.log"];

    let stderr = io::stderr().as_fd().try_clone_to_owned().map(File::from);
    let Ok(stderr) = stderr.and_then(|file| file.metadata()) else { return false };

    let is_journal = env::var("JOURNAL_STREAM") == Ok(format!("{}:{}", stderr.dev(), stderr.ino()));
    let is_session_log = fs::read_link("/proc/self/fd/2")
        .is_ok_and(|path| SESSION_LOGS.iter().any(|name| path.ends_with(name)));
    // The Finder and some launchers discard it. So may a script, but that has a terminal behind it.
    let is_discarded = stderr.file_type().is_char_device()
        && fs::metadata("/dev/null").is_ok_and(|null| null.rdev() == stderr.rdev())
        && File::open("/dev/tty").is_err();

    let is_on_desktop = if cfg!(target_os = "macos") {
        // What the Finder opens is a child of launchd.
        std::os::unix::process::parent_id() == 1
    } else {
        env::var_os("XDG_CURRENT_DESKTOP").is_some()
    };
    is_on_desktop && (is_journal || is_session_log || is_discarded)
}
