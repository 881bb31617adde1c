//! The state folder.
//!
//! ```text
//! server.key      the server's identity, which its invites vouch for
//! access.toml     bans and the allow list
//! server.lock     locked by the running server
//! ctl.sock        where `ctl` reaches it
//! replays/
//! ```

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::bail;
use hitstop_net::{Keypair, StoreError, load_keypair, load_or_create_keypair};

/// A state folder that is this process's alone. The system releases it, however the process ends.
pub struct StateDir {
    path: PathBuf,
    _lock: File,
}

impl StateDir {
    pub fn claim(path: PathBuf) -> anyhow::Result<StateDir> {
        let unusable = |cause: io::Error| StoreError::Io { path: path.clone(), cause };
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&path).map_err(unusable)?;

        let lock = File::options().create(true).append(true).open(path.join("server.lock"));
        let lock = lock.map_err(unusable)?;
        match lock.try_lock() {
            Ok(()) => Ok(StateDir { path, _lock: lock }),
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
        mounted.map_or_else(|| load_or_create_keypair(&Self::key_in(&self.path)), load_keypair)
    }
}
