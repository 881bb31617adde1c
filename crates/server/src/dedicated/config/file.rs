//! Reading an operator's files, with errors that name the line.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::de::DeserializeOwned;
use toml::de::DeTable;

use super::BadInput;

/// Room for tens of thousands of bans.
const MAX_MIB: u64 = 8;
const MAX_TYPOS: usize = 2;

pub fn read_text(path: &Path) -> Result<String, BadInput> {
    let fault = |cause: String| BadInput(format!("{}: {cause}", path.display()));
    let limit = MAX_MIB << 20;
    let text = File::open(path).and_then(|file| io::read_to_string(file.take(limit + 1)));
    match text {
        Ok(text) if text.len() as u64 > limit => Err(fault(format!("larger than {MAX_MIB} MiB"))),
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_owned()),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => {
            Err(fault("not UTF-8 text; save it again with that encoding".into()))
        }
        Err(error) => Err(fault(error.to_string())),
    }
}

/// `path` is where `text` came from. `keys` are those that the top level may have.
pub fn parse_toml<T: DeserializeOwned>(
    text: &str,
    path: &Path,
    keys: &[String],
) -> Result<T, BadInput> {
    let fault = |offset: usize, message: String| {
        let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        BadInput(format!("{}:{line}: {message}", path.display()))
    };
    let start = |error: &toml::de::Error| error.span().unwrap_or_default().start;
    let table = DeTable::parse(text).map_err(|it| fault(start(&it), it.message().to_owned()))?;

    let mut entries: Vec<_> = table.get_ref().keys().collect();
    entries.sort_by_key(|key| key.span().start);
    if let Some(key) = entries.iter().find(|key| !keys.iter().any(|it| it == key.get_ref())) {
        let advice = nearest(key.get_ref(), keys).map(|it| format!("; did you mean {it:?}?"));
        let message = format!("unknown key {:?}{}", key.get_ref(), advice.unwrap_or_default());
        return Err(fault(key.span().start, message));
    }
    toml::from_str(text).map_err(|error| {
        let key = entries.iter().rfind(|key| key.span().start <= start(&error));
        let message = match key.map(|key| &**key.get_ref()) {
            // The parser's own message would quote the value, which may be a password.
            Some("password") => "password: expected text in quotes".to_owned(),
            Some(key) => format!("{key}: {}", error.message()),
            None => error.message().to_owned(),
        };
        fault(start(&error), message)
    })
}

pub(super) fn nearest<'a>(word: &str, known: &'a [String]) -> Option<&'a str> {
    let typos = |it: &&String| strsim::osa_distance(&word.to_lowercase(), &it.to_lowercase());
    known.iter().min_by_key(typos).filter(|it| typos(it) <= MAX_TYPOS).map(String::as_str)
}
