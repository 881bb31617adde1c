//! The state folder.
//!
//! ```text
//! server.key      the server's identity, which its invites vouch for
//! server.code     its code, once it has had a relay
//! access.*        bans, the allow list and mutes
//! config.path     the config file that last set a password
//! server.lock     locked by the running server
//! ctl.sock        where `ctl` reaches it
//! rooms/          the runs in progress
//! replays/        and replays.order
//! ```

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::bail;
use hitstop_join::{StoreError, load_keypair, load_or_create_keypair, open_lock};
use hitstop_net::Keypair;
use tracing::warn;

/// A state folder that is this process's alone. The system releases it, however the process ends.
pub struct StateDir {
    path: PathBuf,
    /// `None` on a full or read-only disk.
    _lock: Option<File>,
    was_used: bool,
}

impl StateDir {
    pub fn claim(path: PathBuf) -> anyhow::Result<StateDir> {
        let unusable = |cause: io::Error| StoreError::Io { path: path.clone(), cause };
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&path).map_err(unusable)?;
        let lock_file = path.join("server.lock");
        let was_used = lock_file.exists();
        let lock = match open_lock(&lock_file) {
            Ok(lock) => lock,
            Err(StoreError::Io { cause, .. }) if is_disk_unwritable(&cause) => {
                warn!(%cause, folder = ?path, "the state folder cannot be written; serving all the same");
                return Ok(StateDir { path, _lock: None, was_used });
            }
            Err(error) => return Err(error.into()),
        };
        match lock.try_lock() {
            Ok(()) => Ok(StateDir { path, _lock: Some(lock), was_used }),
            Err(TryLockError::Error(cause)) => Err(unusable(cause).into()),
            Err(TryLockError::WouldBlock) => bail!(
                "another server is running with the state folder {}; stop it, or give this one \
                 its own with --state-dir",
                path.display()
            ),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn key_in(folder: &Path) -> PathBuf {
        folder.join("server.key")
    }

    /// A `mounted` key is never made up: a missing secret would silently void every invite.
    pub fn keypair(&self, mounted: Option<&Path>) -> Result<Keypair, StoreError> {
        let own = Self::key_in(&self.path);
        if mounted.is_none() && self.was_used && !own.exists() {
            warn!(file = ?own, "the key is missing, so a new one is made, and earlier invites will fail");
        }
        mounted.map_or_else(|| load_or_create_keypair(&own), load_keypair)
    }
}

pub fn is_disk_unwritable(cause: &io::Error) -> bool {
    use io::ErrorKind::{QuotaExceeded, ReadOnlyFilesystem, StorageFull};
    matches!(cause.kind(), ReadOnlyFilesystem | StorageFull | QuotaExceeded)
}
