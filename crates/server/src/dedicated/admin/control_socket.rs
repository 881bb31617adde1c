//! The local socket between `ctl` and the server: one line of JSON each way.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, anyhow};
use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{GenericFilePath, ListenerOptions, Stream};
use tracing::warn;

use super::{Admin, AdminCommand};
use crate::dedicated::say;
use crate::dedicated::state::is_disk_unwritable;

const SOCKET: &str = "ctl.sock";
const MAX_REQUEST: u64 = 64 << 10;

type Reply = Result<String, String>;

/// Removes the socket when dropped.
pub struct ControlSocket(PathBuf);

impl Drop for ControlSocket {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// The caller holds the state folder's lock, so a socket that is there already is a dead server's.
pub fn listen(state_dir: &Path, admin: Arc<Admin>) -> anyhow::Result<ControlSocket> {
    let control_socket = ControlSocket(state_dir.join(SOCKET));
    let listener = at_address(state_dir, |address| {
        let options = ListenerOptions::new().name(address.to_fs_name::<GenericFilePath>()?);
        #[cfg(target_os = "linux")]
        let options =
            interprocess::os::unix::local_socket::ListenerOptionsExt::mode(options, 0o600);
        let listener = options.try_overwrite(true).reclaim_name(false).create_sync()?;
        #[cfg(unix)]
        fs::set_permissions(address, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
        Ok(listener)
    });
    let listener = match listener {
        Ok(listener) => listener,
        Err(cause) if is_disk_unwritable(&cause) => {
            warn!(%cause, "`ctl` cannot reach this server; the console and signals still do");
            return Ok(control_socket);
        }
        Err(cause) => anyhow::bail!("cannot open {}: {cause}", control_socket.0.display()),
    };
    thread::spawn(move || {
        for caller in listener.incoming() {
            let admin = admin.clone();
            let answering =
                caller.and_then(|it| thread::Builder::new().spawn(move || answer(&admin, &it)));
            if let Err(error) = answering {
                warn!(%error, "cannot take a ctl command");
                thread::sleep(Duration::from_millis(100));
            }
        }
    });
    Ok(control_socket)
}

fn answer(admin: &Admin, mut caller: &Stream) -> io::Result<()> {
    let mut line = String::new();
    BufReader::new(caller.take(MAX_REQUEST)).read_line(&mut line)?;
    let command = serde_json::from_str(&line);
    let answer: Reply = match &command {
        Ok(command) => admin.run(command).map_err(|error| format!("{error:#}")),
        Err(_) => {
            Err("the running server is another release, and does not know this command".into())
        }
    };
    writeln!(caller, "{}", serde_json::json!(answer))?;
    if let Ok(AdminCommand::Drain { wait: true, .. }) = command {
        while admin.is_draining() {
            thread::sleep(Duration::from_millis(100));
        }
        writeln!(caller, "{}", serde_json::json!(Reply::Err("the drain was cancelled".into())))?;
    }
    // Held open until the caller hangs up, so that one who waits learns when this process has ended.
    caller.read(&mut [0]).map(drop)
}

pub fn ask(state_dir: &Path, command: &AdminCommand) -> anyhow::Result<ExitCode> {
    let connect = |address: &Path| Stream::connect(address.to_fs_name::<GenericFilePath>()?);
    let mut server = BufReader::new(at_address(state_dir, connect).map_err(|cause| {
        let folder = state_dir.display();
        match cause.kind() {
            ErrorKind::PermissionDenied => {
                anyhow!("only the user who runs the server in {folder} may administer it")
            }
            ErrorKind::NotFound | ErrorKind::ConnectionRefused => {
                anyhow!("no server is running with the state folder {folder}; check --state-dir")
            }
            _ => anyhow!("cannot reach the server in {folder}: {cause}"),
        }
    })?);
    writeln!(server.get_mut(), "{}", serde_json::json!(command))?;
    let mut line = String::new();
    let _ = server.read_line(&mut line);
    // An empty server may be gone before its answer has left.
    if line.is_empty()
        && matches!(command, AdminCommand::Stop | AdminCommand::Drain { cancel: false, .. })
    {
        return Ok(ExitCode::SUCCESS);
    }
    let answer: Reply =
        serde_json::from_str(&line).context("the server stopped without answering")?;
    say(&answer.map_err(anyhow::Error::msg)?);
    line.clear();
    if command.waits_for_exit()
        && server.read_line(&mut line).is_ok()
        && let Ok(Reply::Err(cause)) = serde_json::from_str(&line)
    {
        anyhow::bail!(cause);
    }
    Ok(ExitCode::SUCCESS)
}

/// A socket's path can be only 107 bytes long, so it is reached through a handle to its folder.
#[cfg(target_os = "linux")]
fn at_address<T>(state_dir: &Path, act: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
    let (folder, direct) = (fs::File::open(state_dir)?, state_dir.join(SOCKET));
    let handle = format!("/proc/self/fd/{}/{SOCKET}", std::os::fd::AsRawFd::as_raw_fd(&folder));
    act(if direct.as_os_str().len() < 108 { &direct } else { handle.as_ref() })
}

/// A socket's path can be only 103 bytes long. On macOS the temporary folder is short, and the user's own.
#[cfg(all(unix, not(target_os = "linux")))]
fn at_address<T>(state_dir: &Path, act: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
    let direct = state_dir.canonicalize()?.join(SOCKET);
    if direct.as_os_str().len() < 104 {
        return act(&direct);
    }
    let folder = crc32fast::hash(direct.as_os_str().as_encoded_bytes());
    act(&std::env::temp_dir().join(format!("hitstop-server-{folder:08x}.sock")))
}

/// By default only a pipe's owner and the administrators may write to it.
#[cfg(windows)]
fn at_address<T>(state_dir: &Path, act: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
    let folder = crc32fast::hash(state_dir.canonicalize()?.as_os_str().as_encoded_bytes());
    act(format!(r"\\.\pipe\hitstop-server-{folder:08x}").as_ref())
}
