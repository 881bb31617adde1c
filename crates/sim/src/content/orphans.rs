//! Leaves out the built-in entries that name something which a host's content has removed. A folder that
//! replaces one file can then outlive a release that adds to the others.

use std::collections::{HashMap, HashSet};

use toml::Value;

use super::sources::{EMBEDDED, LIST_KEYS};
use super::tables::{self, BUILT_IN, Tables};
use super::{ContentError, Sources};

/// An entry does without an element of these lists.
const OPTIONAL_LISTS: [&str; 5] = ["mix", "guests", "other_bosses", "natives", "props"];
/// With none left there is no game, and the missing name is an error after all.
const NEEDED_LISTS: [&str; 4] = ["ship", "weapon", "enemy", "level"];

type Names = HashMap<&'static str, HashSet<String>>;

/// Touches only the files that `is_built_in` allows, and in them only entries that no mod has changed.
/// Returns a note for each entry that it left out.
pub(super) fn leave_out(
    sources: &mut Sources,
    is_built_in: [bool; EMBEDDED.len()],
) -> Vec<ContentError> {
    let fits = |text: &&String| text.len() <= Sources::MAX_FILE_BYTES;
    let parsed = sources.0.iter().map(|text| Some(text).filter(fits)?.parse().ok());
    // A file that cannot be read is about to be reported.
    let Some(Ok::<Tables, _>(mut tables)) = parsed.collect::<Option<Vec<_>>>().map(Vec::try_into)
    else {
        return Vec::new();
    };
    let mut notes = Vec::new();
    let mut is_untouched: Vec<Vec<bool>> = (0..EMBEDDED.len())
        .map(|file| {
            let built_in = tables::entries(&BUILT_IN, file);
            let entries = tables::entries(&tables, file).iter();
            entries.map(|entry| is_built_in[file] && built_in.contains(entry)).collect()
        })
        .collect();
    // An entry that goes can orphan others.
    loop {
        let known = |list| (list, tables::names(&tables, list).map(str::to_owned).collect());
        let (names, notes_before): (Names, _) = (LIST_KEYS.map(known).into(), notes.len());
        for (file, list) in LIST_KEYS.into_iter().enumerate() {
            let (before, mut kept) = (tables::entries(&tables, file), Vec::new());
            let mut left_out = Vec::new();
            for (mut entry, &is_untouched) in before.iter().cloned().zip(&is_untouched[file]) {
                if is_untouched {
                    thin_lists(&mut entry, &names);
                }
                match missing_name(list, &entry, &names).filter(|_| is_untouched) {
                    Some(missing) => left_out.push(note(file, &entry, &missing)),
                    None => kept.push((entry, is_untouched)),
                }
            }
            let (kept, flags): (Vec<_>, _) = kept.into_iter().unzip();
            if is_built_in[file]
                && kept != before
                && !(kept.is_empty() && NEEDED_LISTS.contains(&list))
            {
                tables[file].insert(list.to_owned(), kept.into());
                (sources.0[file], is_untouched[file]) = (tables[file].to_string(), flags);
                notes.append(&mut left_out);
            }
        }
        if notes.len() == notes_before {
            return notes;
        }
    }
}

fn thin_lists(value: &mut Value, names: &Names) {
    for (key, inner) in value.as_table_mut().into_iter().flatten() {
        match inner.as_array_mut().filter(|_| OPTIONAL_LISTS.contains(&key.as_str())) {
            Some(list) => list.retain(|element| missing_name(key, element, names).is_none()),
            None => thin_lists(inner, names),
        }
    }
}

/// The first name under `key` that does not exist, and what it should be a name of.
fn missing_name(key: &str, value: &Value, names: &Names) -> Option<String> {
    match value {
        Value::String(name) => {
            let list = tables::list_named_by(key).filter(|list| !names[list].contains(name))?;
            Some(format!("{list} named {name:?}"))
        }
        Value::Array(list) => list.iter().find_map(|element| missing_name(key, element, names)),
        Value::Table(table) => table.iter().find_map(|(key, it)| missing_name(key, it, names)),
        _ => None,
    }
}

fn note(file: usize, entry: &Value, missing: &str) -> ContentError {
    let (name, (file_name, text)) = (tables::name_of(entry).unwrap_or_default(), EMBEDDED[file]);
    let line = text.lines().position(|line| line == format!("name = {name:?}")).unwrap_or(0) + 1;
    let message = format!("the built-in {name:?} is left out, since there is no {missing}");
    ContentError {
        file: file_name.into(),
        line,
        key: LIST_KEYS[file].into(),
        entry_name: None,
        message,
    }
}
