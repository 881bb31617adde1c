//! A player's data folder.
//!
//! ```text
//! player.key          the player's identity
//! known_servers       the server keys accepted so far
//! slots/<n>.lock      locked by the running copy of the game that has slot n
//! ```

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use hitstop_net::{Fingerprint, Keypair, random_bytes};

use super::{StoreError, io_error, known_servers, load_or_create_keypair, open_lock};

/// A player's key, and a slot that is this program's until this is dropped.
///
/// A seat on a server belongs to a key and a slot. So two windows are two players, and one that
/// crashed gets the same slot, and its ship, back.
#[derive(Debug)]
pub struct KeyStore {
    keypair: Keypair,
    slot: u8,
    _slot_lock: Option<File>,
    known_servers: PathBuf,
    /// Why this player will not be known again after a restart, if the folder cannot be written.
    pub trouble: Option<StoreError>,
}

impl KeyStore {
    /// Creates whatever is missing, and locks the lowest free slot. On a full or read-only disk it makes
    /// do with a key or a slot that lasts until it is dropped.
    pub fn open(data_dir: &Path) -> Result<Self, StoreError> {
        let (key_file, mut trouble) = (data_dir.join("player.key"), None);
        let keypair = match load_or_create_keypair(&key_file) {
            Err(error @ StoreError::Io { .. }) if !key_file.exists() => {
                trouble = Some(error);
                Keypair::generate()
            }
            loaded => loaded?,
        };
        let (slot, _slot_lock) = match lock_free_slot(&data_dir.join("slots")) {
            // Far above those that other windows lock, and most likely not another's that made do.
            Err(StoreError::Io { .. }) => (random_bytes::<1>()[0] | 0x80, None),
            locked => locked.map(|(slot, lock)| (slot, Some(lock)))?,
        };
        Ok(Self {
            keypair,
            slot,
            _slot_lock,
            known_servers: data_dir.join("known_servers"),
            trouble,
        })
    }

    pub fn keypair(&self) -> &Keypair {
        &self.keypair
    }

    pub fn slot(&self) -> u8 {
        self.slot
    }

    /// The key last remembered for this server, by any window.
    pub fn known_key(&self, label: &str) -> Result<Option<Fingerprint>, StoreError> {
        known_servers::get(&self.known_servers, label)
    }

    /// Files a server's key, in place of any earlier one.
    pub fn remember_key(&self, label: &str, key: Fingerprint) -> Result<(), StoreError> {
        known_servers::set(&self.known_servers, label, key)
    }
}

fn lock_free_slot(folder: &Path) -> Result<(u8, File), StoreError> {
    fs::create_dir_all(folder).map_err(io_error(folder))?;
    for slot in 0..=u8::MAX {
        let path = folder.join(format!("{slot}.lock"));
        let file = open_lock(&path)?;
        match file.try_lock() {
            Ok(()) => return Ok((slot, file)),
            Err(TryLockError::WouldBlock) => {}
            Err(TryLockError::Error(error)) => return Err(io_error(&path)(error)),
        }
    }
    Err(StoreError::NoFreeSlot { path: folder.to_owned() })
}
