//! Keys on disk. A file appears whole or not at all, and a damaged one is never overwritten.

mod key_file;
mod key_store;
mod known_servers;
mod writing;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub use self::key_file::{load_keypair, load_or_create_keypair};
pub use self::key_store::KeyStore;
pub use self::writing::replace_file;
use crate::Code;

/// Why a stored file could not be used.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("cannot use {}: {cause}; check the path, its permissions and the free space", .path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}: the key is damaged; restore the file from a backup, or delete it to get a new identity", .path.display())]
    DamagedKey { path: PathBuf },
    #[error("{}: the code is damaged; correct it, or delete the file to get a new one", .path.display())]
    DamagedCode { path: PathBuf },
    #[error("{}:{line}: expected a key fingerprint and a server's address; correct or delete the line", .path.display())]
    DamagedKnownServers { path: PathBuf, line: usize },
    #[error("{}: every player slot is in use; close a copy of the game", .path.display())]
    NoFreeSlot { path: PathBuf },
}

fn io_error(path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    |cause| StoreError::Io { path: path.to_owned(), cause }
}

/// Reads a file that need not exist. Bytes that are not text are left for its parser to refuse.
fn read_if_present(path: &Path) -> Result<Option<String>, StoreError> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).into_owned())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(io_error(path)(error)),
    }
}

/// Reads a file that holds one code, if there is such a file.
pub fn load_code(path: &Path) -> Result<Option<Code>, StoreError> {
    let parse = |text: String| text.trim_start_matches('\u{feff}').parse();
    let code = read_if_present(path)?.map(parse).transpose();
    code.map_err(|_| StoreError::DamagedCode { path: path.to_owned() })
}

/// Opens a file that is only ever locked, even on a read-only disk if it is there already. The system
/// releases a lock when its process dies.
pub fn open_lock(path: &Path) -> Result<File, StoreError> {
    let opened = File::options().create(true).write(true).truncate(false).open(path);
    opened.or_else(|cause| File::open(path).map_err(|_| cause)).map_err(io_error(path))
}
