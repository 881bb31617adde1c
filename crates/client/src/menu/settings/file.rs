//! A TOML file that appears whole or not at all, keeps the keys that this release does not know, and
//! is never overwritten while it is damaged.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;
use toml::{Table, Value};

const MAX_BYTES: u64 = 64 * 1024;

/// A missing file gives the defaults. So does a damaged one, with words for the player.
pub fn load<T: Default + Serialize + DeserializeOwned>(path: &Path) -> (T, Option<String>) {
    let loaded = read::<T>(path).and_then(|(value, mut written)| {
        Ok((lay_over(&mut written, Table::try_from(&value)?), value))
    });
    match loaded {
        Ok((unknown, value)) if unknown.is_empty() => (value, None),
        Ok((unknown, value)) => {
            let (path, keys) = (path.display(), unknown.join(", "));
            (value, Some(format!("{path}: ignoring what this release does not know: {keys}.")))
        }
        Err(error) => (T::default(), Some(left_alone(&error))),
    }
}

/// Only its owner can read the file. The error is in words for the player.
pub fn save<T: Serialize + DeserializeOwned>(path: &Path, value: &T) -> anyhow::Result<()> {
    // Read again, since it may have been edited while the game ran.
    let (_, mut written) = read::<T>(path).map_err(|error| anyhow!(left_alone(&error)))?;
    lay_over(&mut written, Table::try_from(value)?);
    replace(path, &written.to_string()).with_context(|| format!("Cannot save {}", path.display()))
}

fn left_alone(error: &anyhow::Error) -> String {
    format!(
        "{error:#}. The file is left as it is, and nothing is saved to it until you mend or delete it."
    )
}

fn read<T: DeserializeOwned>(path: &Path) -> anyhow::Result<(T, Table)> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            return Err(error).context(path.display().to_string());
        }
        _ => ensure!(bytes.len() as u64 <= MAX_BYTES, "{}: it is over 64 KB", path.display()),
    }
    let damage = |offset: usize, cause: &str| {
        let line = 1 + bytes.iter().take(offset).filter(|&&byte| byte == b'\n').count();
        anyhow!("{}, line {line}: {cause}", path.display())
    };
    let text = str::from_utf8(&bytes).map_err(|it| damage(it.valid_up_to(), "it is not UTF-8"))?;
    let parsed = toml::from_str(text).and_then(|value| Ok((value, text.parse()?)));
    parsed.map_err(|error| damage(error.span().unwrap_or_default().start, error.message()))
}

/// Returns the keys of `written` that `known` does not have.
fn lay_over(written: &mut Table, known: Table) -> Vec<String> {
    let unknown = written.keys().filter(|&key| !known.contains_key(key));
    let mut unknown: Vec<String> = unknown.map(|key| format!("{key:?}")).collect();
    for (key, value) in known {
        match (written.get_mut(&key), value) {
            (Some(Value::Table(written)), Value::Table(known)) => {
                unknown.extend(lay_over(written, known));
            }
            (_, value) => drop(written.insert(key, value)),
        }
    }
    unknown
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A file that is a link, as into a folder of dotfiles, stays one.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
