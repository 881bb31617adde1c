//! The content as plain TOML tables, for changing it before it is checked.

use std::sync::LazyLock;

use toml::{Table, Value};

use super::sources::{EMBEDDED, LIST_KEYS};

/// One for each file, in the order of [`EMBEDDED`].
pub(super) type Tables = [Table; EMBEDDED.len()];

pub(super) static BUILT_IN: LazyLock<Tables> = LazyLock::new(|| {
    EMBEDDED.map(|(_, text)| text.parse().expect("the built-in content is valid"))
});

/// The file whose list has this key.
pub(super) fn file_of(list: &str) -> Option<usize> {
    LIST_KEYS.iter().position(|&key| key == list)
}

pub(super) fn entries(tables: &Tables, file: usize) -> &[Value] {
    tables[file].get(LIST_KEYS[file]).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

pub(super) fn name_of(entry: &Value) -> Option<&str> {
    entry.get("name")?.as_str()
}

pub(super) fn names<'a>(tables: &'a Tables, list: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    file_of(list).into_iter().flat_map(|file| entries(tables, file)).filter_map(name_of)
}

/// The list in which the text under a key with this last part must be a name.
pub(super) fn list_named_by(key: &str) -> Option<&'static str> {
    match key {
        "weapon" | "weapons" => Some("weapon"),
        "enemy" => Some("enemy"),
        "affixes" => Some("affix"),
        "boss" | "other_bosses" => Some("boss"),
        "prop" => Some("prop"),
        _ => None,
    }
}
