//! A key pair in a file of two lines. The second shows whether the first is intact.
//!
//! ```text
//! secret <64 hexadecimal digits>
//! fingerprint <32 hexadecimal digits>
//! ```

use std::io::ErrorKind;
use std::path::Path;

use data_encoding::{HEXLOWER, HEXLOWER_PERMISSIVE};
use hitstop_net::Keypair;

use super::writing::create_file;
use super::{StoreError, io_error, read_if_present};

/// Loads the key at `path`. If there is none it makes one, with its folders, for its owner's eyes
/// only. Processes that race to do so all end with the same key.
pub fn load_or_create_keypair(path: &Path) -> Result<Keypair, StoreError> {
    if let Some(keypair) = load(path)? {
        return Ok(keypair);
    }
    let keypair = Keypair::generate();
    match create_file(path, &format(&keypair)) {
        Ok(()) => Ok(keypair),
        // Another process won the race.
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            load(path)?.ok_or_else(|| io_error(path)(error))
        }
        Err(error) => Err(io_error(path)(error)),
    }
}

/// Loads a key that must be there already.
pub fn load_keypair(path: &Path) -> Result<Keypair, StoreError> {
    load(path)?.ok_or_else(|| io_error(path)(ErrorKind::NotFound.into()))
}

fn load(path: &Path) -> Result<Option<Keypair>, StoreError> {
    let damaged = || StoreError::DamagedKey { path: path.to_owned() };
    read_if_present(path)?.map(|text| parse(&text).ok_or_else(damaged)).transpose()
}

fn format(keypair: &Keypair) -> String {
    let (secret, fingerprint) = (HEXLOWER.encode(keypair.secret()), keypair.public().fingerprint());
    format!("secret {secret}\nfingerprint {fingerprint}\n")
}

fn parse(text: &str) -> Option<Keypair> {
    let words: Vec<&str> = text.trim_start_matches('\u{feff}').split_whitespace().collect();
    let ["secret", secret, "fingerprint", fingerprint] = words[..] else { return None };
    let keypair =
        Keypair::from_secret(HEXLOWER_PERMISSIVE.decode(secret.as_bytes()).ok()?.try_into().ok()?);
    (fingerprint.parse() == Ok(keypair.public().fingerprint())).then_some(keypair)
}
