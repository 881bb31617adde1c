//! The built-in content with a host's own laid over it: whole files, and mods that change single entries.

use toml::{Table, Value};

use super::file::File;
use super::sources::{EMBEDDED, LIST_KEYS};
use super::{Content, ContentError, Sources, limits, tables};

/// The tables that hold one of several variants, which a mod's other variant replaces whole.
const VARIANTS: [&str; 4] = ["mode", "effect", "action", "on_death"];

/// Each layer goes over those before it.
#[derive(Clone)]
pub struct Layers {
    sources: Sources,
    /// Whether each file still comes from the built-in one.
    is_built_in: [bool; EMBEDDED.len()],
}

impl Default for Layers {
    fn default() -> Layers {
        Layers { sources: Sources::built_in(), is_built_in: [true; EMBEDDED.len()] }
    }
}

impl Layers {
    /// Returns whether a content file has this name.
    pub fn replace_file(&mut self, name: &str, text: String) -> bool {
        let file = EMBEDDED.iter().position(|(known, _)| *known == name);
        file.map(|file| (self.sources.0[file], self.is_built_in[file]) = (text, false)).is_some()
    }

    /// Returns the content so far. Call this only while [`Self::content`] succeeds, so that any fault is the mod's.
    pub fn apply_mod(&mut self, name: &str, text: &str) -> Result<Content, ContentError> {
        let file = File::parse(name, text)?;
        limits::check(&file)?;
        for (key, change) in file.read::<Table>()? {
            let fault = |(entry, at, message): Fault| file.fault_near(entry, &key, at, message);
            let (index, rules) =
                target_of(&key).ok_or_else(|| fault((0, "", unknown_table(&key))))?;
            let mut table: Table = self.sources.0[index].parse().unwrap_or_default();
            match (table.entry(rules.unwrap_or(&key)).or_insert(Value::Array(Vec::new())), change) {
                (old, change @ Value::Table(_)) if rules.is_some() => merge("", old, change),
                (Value::Array(list), Value::Array(changes)) => changes
                    .into_iter()
                    .enumerate()
                    .try_for_each(|it| edit(&key, list, it))
                    .map_err(fault)?,
                _ if rules.is_some() => return Err(fault((0, "", format!("write it as [{key}]")))),
                _ => return Err(fault((0, "", format!("write each entry as [[{key}]]")))),
            }
            self.sources.0[index] = table.to_string();
        }
        self.content().map_err(|error| self.blame(&file, error))
    }

    pub fn content(&self) -> Result<Content, ContentError> {
        Content::parse_over(self.sources.clone(), self.is_built_in)
    }

    /// Moves a fault from the merged text, which nobody has seen, to the mod's nearest line.
    fn blame(&self, the_mod: &File, error: ContentError) -> ContentError {
        let index = EMBEDDED.iter().position(|(name, _)| *name == error.file).unwrap_or(0);
        let (top, rest) = error.key.split_once('.').unwrap_or((&error.key, ""));
        let top = match top {
            "all" => EMBEDDED[index].0.trim_end_matches(".toml"),
            "" => LIST_KEYS[index],
            other => other,
        };
        let entry = error.entry_name.as_ref().and_then(|name| the_mod.entry_named(top, name));
        // serde quotes a key that it does not know.
        let unknown =
            error.message.strip_prefix("unknown field `").and_then(|it| it.split('`').next());
        let message = match (&error.entry_name, entry) {
            (Some(name), None) => format!("in {name:?}: {}", error.message),
            _ => error.message.clone(),
        };
        the_mod.fault_near(entry.unwrap_or(0), top, unknown.unwrap_or(rest), message)
    }
}

/// The index of a mod's entry, the key in it, and what is wrong.
type Fault = (usize, &'static str, String);

/// The file that a mod's top-level key changes and, unless the key is that file's list, which of its tables.
fn target_of(key: &str) -> Option<(usize, Option<&'static str>)> {
    let rules_in = |(index, (name, _)): (usize, &(&str, &str))| {
        let own = ["abilities", "director"].into_iter().find(|&it| it == key);
        let table = own.or((name.strip_suffix(".toml") == Some(key)).then_some("all"))?;
        tables::BUILT_IN[index].contains_key(table).then_some((index, Some(table)))
    };
    tables::file_of(key)
        .map(|file| (file, None))
        .or_else(|| EMBEDDED.iter().enumerate().find_map(rules_in))
}

fn unknown_table(key: &str) -> String {
    let stems = EMBEDDED.map(|(name, _)| name.trim_end_matches(".toml"));
    let rules = stems.into_iter().chain(["abilities", "director"]);
    let rules: Vec<_> = rules.filter(|it| target_of(it).is_some()).collect();
    format!(
        "a mod has no {key:?}; its lists are {}, and its tables {}",
        LIST_KEYS.join(", "),
        rules.join(", ")
    )
}

fn edit(
    key: &str,
    list: &mut Vec<Value>,
    (entry, mut change): (usize, Value),
) -> Result<(), Fault> {
    let name = tables::name_of(&change).ok_or((entry, "", "an entry needs a name".to_owned()))?;
    let position = |name: &str| list.iter().position(|it| tables::name_of(it) == Some(name));
    let missing = |key, name: &str| (entry, key, format!("there is nothing named {name:?}"));
    let (place, name) = (position(name), name.to_owned());
    let mut take = |key| change.as_table_mut().and_then(|table| table.remove(key));
    let (like, remove) = (take("like"), take("remove"));
    match remove {
        Some(Value::Boolean(true)) => {
            list.remove(place.ok_or_else(|| missing("name", &name))?);
            return Ok(());
        }
        None | Some(Value::Boolean(false)) => {}
        Some(_) => return Err((entry, "remove", "expected true or false".to_owned())),
    }
    let model = match like.as_ref().map(|like| like.as_str().unwrap_or_default()) {
        Some(like) => Some(position(like).ok_or_else(|| missing("like", like))?),
        None => place,
    };
    let mut edited = model.map_or(Table::new().into(), |index| list[index].clone());
    // These are drawn by their names, and a copy has a name of its own.
    if let (Some(like), Some(copy), "ship" | "enemy" | "sector") =
        (like, edited.as_table_mut(), key)
        && tables::names(&tables::BUILT_IN, key).any(|name| like.as_str() == Some(name))
    {
        copy.entry("look").or_insert(like);
    }
    merge("", &mut edited, change);
    match place {
        Some(index) => list[index] = edited,
        None => list.push(edited),
    }
    Ok(())
}

/// Tables are merged key by key. Anything else is replaced, lists too.
fn merge(key: &str, old: &mut Value, change: Value) {
    match (old, change) {
        (Value::Table(old), Value::Table(change)) => {
            // A boss's `on_death` is a plain table, which has more than one key.
            if VARIANTS.contains(&key) && old.len() == 1 {
                old.retain(|variant, _| change.contains_key(variant));
            }
            for (key, value) in change {
                merge(&key, old.entry(&key).or_insert(false.into()), value);
            }
        }
        (old, change) => *old = change,
    }
}
