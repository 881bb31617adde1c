//! Edits to the text of `access.toml`, which leave its comments and layout as they are.

use anyhow::{bail, ensure};
use serde::{Deserialize, Serialize};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, RawString, Table, Value, value};

use super::list::{AccessList, FORMAT, SanctionEntry, SanctionKind};
use crate::Subject;
use crate::dedicated::config::BadInput;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AccessChange {
    /// Adds a ban or a mute beside any that there are, so a shorter one ends nothing.
    Impose(SanctionKind, SanctionEntry),
    Lift(SanctionKind, Subject),
    Allow(Subject),
    Disallow(Subject),
    AllowOnly(bool),
}

impl AccessChange {
    pub(super) fn lets_in(&self) -> bool {
        matches!(
            self,
            AccessChange::Lift(..) | AccessChange::Allow(_) | AccessChange::AllowOnly(false)
        )
    }

    pub(super) fn adds_entry(&self) -> bool {
        matches!(self, AccessChange::Impose(..) | AccessChange::Allow(_))
    }

    pub(super) fn undoes(&self, earlier: &AccessChange) -> bool {
        match (self, earlier) {
            (AccessChange::Lift(kind, who), AccessChange::Impose(imposed, entry)) => {
                (kind, who) == (imposed, &entry.who)
            }
            (AccessChange::Allow(who), AccessChange::Disallow(removed)) => who == removed,
            (AccessChange::AllowOnly(false), AccessChange::AllowOnly(true)) => true,
            _ => false,
        }
    }

    pub(super) fn changes(&self, list: &AccessList) -> bool {
        match self {
            AccessChange::Impose(kind, entry) => !list.entries(*kind).contains(entry),
            AccessChange::Lift(kind, who) => {
                list.entries(*kind).iter().any(|entry| entry.who == *who)
            }
            AccessChange::Allow(who) => !list.allowed.contains(who),
            AccessChange::Disallow(who) => list.allowed.contains(who),
            AccessChange::AllowOnly(is_on) => list.is_allow_only() != *is_on,
        }
    }

    /// Refuses what the host cannot have meant.
    pub(super) fn check(&self, list: &AccessList) -> anyhow::Result<()> {
        match self {
            AccessChange::AllowOnly(true) => {
                ensure!(
                    !list.allowed.is_empty(),
                    "the allow list is empty; add someone first, with `allow add`"
                );
            }
            _ if self.changes(list) => {}
            AccessChange::Lift(kind, who) => {
                bail!("{who} is not on the list; `{}s` shows it", kind.word())
            }
            AccessChange::Allow(who) => bail!("{who} is on the allow list already"),
            AccessChange::Disallow(who) => bail!("{who} is not on the list; `allow list` shows it"),
            AccessChange::Impose(..) | AccessChange::AllowOnly(false) => {}
        }
        Ok(())
    }

    fn edit(&self, document: &mut DocumentMut, list: &AccessList) {
        match self {
            AccessChange::Impose(kind, entry) => {
                if *kind == SanctionKind::Mute || entry.name.is_some() || entry.reason.is_some() {
                    set(document, "format", i64::from(FORMAT).into());
                }
                push_entry(document, *kind, entry);
            }
            AccessChange::Lift(kind, who) => {
                retain_entries(document, *kind, list, |it| it.who != *who)
            }
            AccessChange::Allow(who) => {
                let allowed = document.entry("allow").or_insert(value(Array::new())).as_array_mut();
                allowed.into_iter().for_each(|array| push(array, who.to_string().into()));
            }
            AccessChange::Disallow(who) => {
                let Some(array) = document.get_mut("allow").and_then(Item::as_array_mut) else {
                    return;
                };
                (0..array.len())
                    .rev()
                    .filter(|&it| list.allowed[it] == *who)
                    .for_each(|it| remove(array, it));
            }
            AccessChange::AllowOnly(is_on) => set(document, "allow_only", (*is_on).into()),
        }
    }
}

/// `text` must be a valid list. Changes that it has already are skipped.
pub(super) fn apply(text: &str, changes: &[AccessChange]) -> Result<String, BadInput> {
    changes.iter().try_fold(text.to_owned(), |text, change| {
        let list = AccessList::parse(&text, super::FILE.as_ref())?;
        if !change.changes(&list) {
            return Ok(text);
        }
        edited(&text, |document| {
            document.entry("format").or_insert(value(1));
            change.edit(document, &list);
        })
    })
}

/// `list` is what `text` says.
pub(super) fn retain(
    text: &str,
    list: &AccessList,
    is_kept: impl Fn(&SanctionEntry) -> bool,
) -> Result<String, BadInput> {
    edited(text, |document| {
        [SanctionKind::Ban, SanctionKind::Mute]
            .into_iter()
            .for_each(|kind| retain_entries(document, kind, list, &is_kept));
    })
}

fn edited(text: &str, edit: impl FnOnce(&mut DocumentMut)) -> Result<String, BadInput> {
    let mut document = text
        .replace("\r\n", "\n")
        .parse()
        .map_err(|it| BadInput(format!("{}: {it}", super::FILE)))?;
    edit(&mut document);
    Ok(document.to_string().replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" }))
}

/// Keeps the comments around the old value.
fn set(document: &mut DocumentMut, key: &str, mut new: Value) {
    match document.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => document[key] = value(new),
    }
}

fn push_entry(document: &mut DocumentMut, kind: SanctionKind, entry: &SanctionEntry) {
    let fields = [
        ("who", Some(entry.who.to_string())),
        ("until", entry.until.map(|it| humantime::format_rfc3339_seconds(it).to_string())),
        ("name", entry.name.as_ref().map(ToString::to_string)),
        ("reason", entry.reason.as_ref().map(ToString::to_string)),
        ("note", entry.note.as_ref().map(ToString::to_string)),
    ];
    let table: Table =
        fields.into_iter().filter_map(|(key, text)| Some((key, value(text?)))).collect();
    match document.entry(kind.word()).or_insert(ArrayOfTables::new().into()) {
        Item::ArrayOfTables(tables) => tables.push(table),
        Item::Value(Value::Array(array)) => push(array, table.into_inline_table().into()),
        _ => unreachable!("a valid list has no other shape"),
    }
}

fn retain_entries(
    document: &mut DocumentMut,
    kind: SanctionKind,
    list: &AccessList,
    is_kept: impl Fn(&SanctionEntry) -> bool,
) {
    let entries = list.entries(kind).iter().enumerate().rev();
    for (index, _) in entries.filter(|(_, entry)| !is_kept(entry)) {
        match document.get_mut(kind.word()) {
            Some(Item::ArrayOfTables(tables)) => _ = tables.remove(index),
            Some(Item::Value(Value::Array(array))) => remove(array, index),
            _ => unreachable!("a valid list has no other shape"),
        }
    }
}

fn text_of(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str).unwrap_or_default().to_owned()
}

// A comment at the end of an element's line is held as the start of whatever follows that element.

fn push(array: &mut Array, element: Value) {
    match text_of(Some(array.trailing())).rsplit_once('\n') {
        Some((comments, _)) => {
            array.push_formatted(element.decorated(format!("{comments}\n    "), ""));
            array.set_trailing("\n");
            array.set_trailing_comma(true);
        }
        None => array.push(element),
    }
}

fn remove(array: &mut Array, index: usize) {
    let removed = array.remove(index);
    let before = text_of(removed.decor().prefix());
    let Some((end_of_last_line, _)) = before.split_once('\n') else { return };
    let joined = |after: String| {
        format!("{end_of_last_line}\n{}", after.split_once('\n').map_or("", |it| it.1))
    };
    match array.get_mut(index) {
        Some(next) => {
            let after = text_of(next.decor().prefix());
            next.decor_mut().set_prefix(joined(after));
        }
        None => array.set_trailing(joined(text_of(Some(array.trailing())))),
    }
}
