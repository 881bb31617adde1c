//! One content file, flattened so that any value can be named by its line and key.

use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Sources;

/// Every element of a list keeps a copy of its key. No real one is half as long as this.
const MAX_KEY_LENGTH: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}: {}{message}", if key.is_empty() { String::new() } else { format!("{key}: ") })]
pub struct ContentError {
    pub file: String,
    pub line: usize,
    /// Dotted, from the top of the file. Empty if the fault is not in one value.
    pub key: String,
    /// Of the entry that it lies in, if any.
    pub entry_name: Option<String>,
    pub message: String,
}

#[derive(Debug)]
pub(super) enum Value {
    Number(f64),
    Text(String),
    List { length: usize, is_nested: bool },
    Other,
}

/// A value at any depth. The elements of a list have the list's key.
#[derive(Debug)]
pub(super) struct Item {
    pub key: String,
    /// Which element of its top-level list it belongs to.
    pub entry: usize,
    pub value: Value,
    span: Range<usize>,
}

impl Item {
    /// Whether the key ends in these whole parts.
    pub fn is(&self, suffix: &str) -> bool {
        self.key.strip_suffix(suffix).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }
}

pub(super) struct File<'a> {
    name: &'a str,
    text: &'a str,
    pub items: Vec<Item>,
}

impl<'a> File<'a> {
    pub fn parse(name: &'a str, text: &'a str) -> Result<File<'a>, ContentError> {
        let mut file = File { name, text, items: Vec::new() };
        if text.len() > Sources::MAX_FILE_BYTES {
            let message =
                format!("a content file can be at most {} KiB", Sources::MAX_FILE_BYTES / 1024);
            return Err(file.error(0, "", message));
        }
        let table = DeTable::parse(text).map_err(|error| file.explain(&error))?;
        for (key, value) in table.get_ref() {
            file.flatten(key.get_ref().escape_debug().to_string(), None, false, value)?;
        }
        file.items.sort_by_key(|item| item.span.start);
        Ok(file)
    }

    pub fn named<'f>(files: &'f [File<'a>], name: &str) -> &'f File<'a> {
        files.iter().find(|file| file.name == name).expect("every content file is always present")
    }

    fn flatten(
        &mut self,
        key: String,
        entry: Option<usize>,
        is_element: bool,
        spanned: &Spanned<DeValue>,
    ) -> Result<(), ContentError> {
        if key.len() > MAX_KEY_LENGTH {
            let message = format!("a key can be at most {MAX_KEY_LENGTH} bytes long");
            return Err(self.error(spanned.span().start, "", message));
        }
        let value = match spanned.get_ref() {
            DeValue::Integer(number) => {
                let parsed = i128::from_str_radix(number.as_str(), number.radix());
                Value::Number(parsed.map_or(f64::INFINITY, |whole| whole as f64))
            }
            DeValue::Float(number) => Value::Number(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Array(list) => {
                for (index, element) in list.iter().enumerate() {
                    self.flatten(key.clone(), entry.or(Some(index)), true, element)?;
                }
                Value::List { length: list.len(), is_nested: is_element }
            }
            DeValue::Table(table) => {
                for (inner, value) in table {
                    let key = format!("{key}.{}", inner.get_ref().escape_debug());
                    self.flatten(key, entry, false, value)?;
                }
                Value::Other
            }
            DeValue::Boolean(_) | DeValue::Datetime(_) => Value::Other,
        };
        self.items.push(Item { key, entry: entry.unwrap_or(0), value, span: spanned.span() });
        Ok(())
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, ContentError> {
        toml::from_str(self.text).map_err(|error| self.explain(&error))
    }

    pub fn fault(&self, item: &Item, message: String) -> ContentError {
        self.error(item.span.start, &item.key, message)
    }

    /// A fault at `key` in one entry of the file's list.
    pub fn fault_at(&self, entry: usize, key: &str, message: String) -> ContentError {
        let item = self.items.iter().find(|item| item.entry == entry && item.key == key);
        self.error(item.map_or(0, |item| item.span.start), key, message)
    }

    /// A fault in one entry of the list or table `top`: at the key that ends in `at`, or else at its start.
    pub fn fault_near(&self, entry: usize, top: &str, at: &str, message: String) -> ContentError {
        let is_there =
            |item: &&Item| item.entry == entry && item.key.split('.').next() == Some(top);
        let there = || self.items.iter().filter(is_there);
        let start = there().find(|item| matches!(item.value, Value::Other)).or(there().next());
        match there().find(|item| item.is(at)).or(start) {
            Some(item) => self.fault(item, message),
            None => self.error(0, "", message),
        }
    }

    pub fn entry_named(&self, list: &str, name: &str) -> Option<usize> {
        self.names()
            .find(|&(item, it)| it == name && item.key == format!("{list}.name"))
            .map(|it| it.0.entry)
    }

    /// The names of the entries of its lists.
    fn names(&self) -> impl Iterator<Item = (&Item, &str)> {
        self.items.iter().filter_map(|item| match (&item.value, item.key.split_once('.')) {
            (Value::Text(name), Some((_, "name"))) => Some((item, name.as_str())),
            _ => None,
        })
    }

    fn explain(&self, error: &toml::de::Error) -> ContentError {
        let span = error.span().unwrap_or_default();
        let item = self.items.iter().find(|item| item.span == span);
        self.error(span.start, item.map_or("", |item| &item.key), error.message().to_owned())
    }

    fn error(&self, offset: usize, key: &str, message: String) -> ContentError {
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let before = self.items.iter().take_while(|item| item.span.start <= offset);
        let place = before.filter(|item| !matches!(item.value, Value::List { .. })).last();
        let is_its = |(item, _): &(&Item, &str)| {
            let top = |item: &Item| item.key.split('.').next().map(str::to_owned);
            place.is_some_and(|place| place.entry == item.entry && top(place) == top(item))
        };
        let entry_name = self.names().find(is_its).map(|(_, name)| name.to_owned());
        ContentError { file: self.name.to_owned(), line, key: key.to_owned(), entry_name, message }
    }
}
