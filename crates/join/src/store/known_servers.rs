//! The server keys that a player has accepted, one to a line.
//!
//! ```text
//! <fingerprint> <label>
//! ```

use std::collections::BTreeMap;
use std::path::Path;

use hitstop_net::Fingerprint;

use super::{StoreError, io_error, open_lock, read_if_present, replace_file};

pub(super) fn get(path: &Path, label: &str) -> Result<Option<Fingerprint>, StoreError> {
    Ok(read(path)?.remove(escape(label).trim()))
}

pub(super) fn set(path: &Path, label: &str, key: Fingerprint) -> Result<(), StoreError> {
    // Held from the read to the rename, so that no other window's entry is lost in between.
    let lock_path = path.with_extension("lock");
    let lock = open_lock(&lock_path)?;
    lock.lock().map_err(io_error(&lock_path))?;

    let mut keys = read(path)?;
    keys.insert(escape(label), key);
    let text: String = keys.iter().map(|(label, key)| format!("{key} {label}\n")).collect();
    replace_file(path, &text)
}

fn read(path: &Path) -> Result<BTreeMap<String, Fingerprint>, StoreError> {
    let text = read_if_present(path)?.unwrap_or_default();
    let damaged = |line| StoreError::DamagedKnownServers { path: path.to_owned(), line };
    (1..)
        .zip(text.trim_start_matches('\u{feff}').lines())
        .filter(|(_, line)| !line.trim().is_empty())
        .map(|(number, line)| parse_line(line).ok_or_else(|| damaged(number)))
        .collect()
}

fn parse_line(line: &str) -> Option<(String, Fingerprint)> {
    let (key, label) = line.trim_start().split_once([' ', '\t'])?;
    Some((label.trim().to_owned(), key.parse().ok()?))
}

/// Keeps any label on one line.
fn escape(label: &str) -> String {
    label.escape_default().to_string()
}
