//! A player's data folder.
//!
//! ```text
//! player.key          the player's identity
//! known_servers       the server keys accepted so far
//! slots/<n>.lock      locked by the running copy of the game that has slot n
//! ```

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::{StoreError, io_error, known_servers, load_or_create_keypair, open_lock};
use crate::{Fingerprint, Keypair};

/// A player's key, and a slot that is this program's until the profile is dropped.
///
/// A seat on a server belongs to a key and a slot. So two windows are two players, and one that
/// crashed gets the same slot, and its ship, back.
#[derive(Debug)]
pub struct Profile {
    keypair: Keypair,
    slot: u8,
    _slot_lock: File,
    known_servers: PathBuf,
}

impl Profile {
    /// Creates whatever is missing, and locks the lowest free slot.
    pub fn open(data_dir: &Path) -> Result<Self, StoreError> {
        let keypair = load_or_create_keypair(&data_dir.join("player.key"))?;
        let (slot, _slot_lock) = lock_free_slot(&data_dir.join("slots"))?;
        Ok(Self { keypair, slot, _slot_lock, known_servers: data_dir.join("known_servers") })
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
