//! A TOML file that appears whole or not at all, keeps its comments and the keys that this release
//! does not know, and is never overwritten while it is damaged.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::mem;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use hitstop_join::replace_file;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml_edit::{Array, DocumentMut, Item, TableLike, Value};

const MAX_BYTES: u64 = 64 * 1024;

/// A missing file gives the defaults. So does a damaged one, with words for the player.
pub fn load<T: Default + Serialize + DeserializeOwned>(path: &Path) -> (T, Option<String>) {
    let loaded = read::<T>(path).and_then(|(value, mut written)| {
        Ok((lay_over(written.as_table_mut(), document_of(&value)?.as_table()), value))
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
    // A file of comments alone has them all after its last key, and they are meant to head it.
    let heading =
        if written.is_empty() { mem::take(&mut written).to_string() } else { String::new() };
    lay_over(written.as_table_mut(), document_of(value)?.as_table());
    let gap = if heading.is_empty() || heading.ends_with('\n') { "" } else { "\n" };
    replace_file(path, &format!("{heading}{gap}{written}")).context("Cannot save")
}

fn document_of(value: &impl Serialize) -> anyhow::Result<DocumentMut> {
    Ok(toml::to_string(value)?.parse()?)
}

fn left_alone(error: &anyhow::Error) -> String {
    format!(
        "{error:#}. The file is left as it is, and nothing is saved to it until you mend or delete it."
    )
}

fn read<T: DeserializeOwned>(path: &Path) -> anyhow::Result<(T, DocumentMut)> {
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
    let value = toml::from_str(text);
    let value =
        value.map_err(|error| damage(error.span().unwrap_or_default().start, error.message()))?;
    Ok((value, text.parse()?))
}

/// Gives `written` the values of `known`, and returns its keys that `known` does not have.
fn lay_over(written: &mut dyn TableLike, known: &dyn TableLike) -> Vec<String> {
    let unknown = written.iter().filter(|(key, _)| !known.contains_key(key));
    let mut unknown: Vec<String> = unknown.map(|(key, _)| format!("{key:?}")).collect();
    for (key, item) in known.iter() {
        match (written.get_mut(key), item) {
            (Some(old), Item::Table(new)) if old.is_table_like() => {
                unknown
                    .extend(old.as_table_like_mut().into_iter().flat_map(|it| lay_over(it, new)));
            }
            (Some(Item::Value(Value::Array(old))), Item::Value(Value::Array(new))) => {
                amend(old, new)
            }
            (Some(Item::Value(old)), Item::Value(new)) if is_same(old, new) => {}
            (Some(Item::Value(old)), Item::Value(new)) => {
                let decor = old.decor().clone();
                *old = new.clone();
                *old.decor_mut() = decor;
            }
            _ => drop(written.insert(key, item.clone())),
        }
    }
    unknown
}

/// What stays in a list keeps its comments.
fn amend(written: &mut Array, known: &Array) {
    let mut wanted = known.iter().peekable();
    written.retain(|old| wanted.next_if(|new| is_same(old, new)).is_some());
    wanted.for_each(|new| written.push(new.clone().decorated(" ", "")));
}

fn is_same(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::String(old), Value::String(new)) => old.value() == new.value(),
        (Value::Integer(old), Value::Integer(new)) => old.value() == new.value(),
        (Value::Boolean(old), Value::Boolean(new)) => old.value() == new.value(),
        _ => false,
    }
}
