//! JSON with a format number, a limit on its size, and room for the keys of later releases.

use std::borrow::Borrow;
use std::ops::Deref;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The most characters of a parser's complaint, which may quote a stranger's text.
const MAX_COMPLAINT: usize = 200;

/// The keys that this release does not know. They are written back as they were read.
pub type UnknownKeys = serde_json::Map<String, serde_json::Value>;

#[derive(Debug, thiserror::Error)]
pub enum DocumentError {
    #[error("it is over the limit of {} KB", .0 / 1024)]
    TooLarge(usize),
    #[error("it has format {0}, which needs a later release")]
    LaterFormat(u32),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl From<serde_json::Error> for DocumentError {
    fn from(error: serde_json::Error) -> DocumentError {
        let complaint = error.to_string();
        let plain = complaint.chars().filter(|&it| hitstop_protocol::is_plain(it));
        DocumentError::Damaged(plain.take(MAX_COMPLAINT).collect())
    }
}

pub trait Document: Serialize + DeserializeOwned {
    /// The newest that this release reads, and the one that it writes.
    const FORMAT: u32;
    const MAX_BYTES: usize;

    /// Refuses what the types alone let through.
    fn check(&self) -> Result<(), DocumentError> {
        Ok(())
    }

    /// The bytes may be a stranger's.
    fn parse(bytes: &[u8]) -> Result<Self, DocumentError> {
        #[derive(Deserialize)]
        struct FormatOnly {
            format: u32,
        }

        if bytes.len() > Self::MAX_BYTES {
            return Err(DocumentError::TooLarge(Self::MAX_BYTES));
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let FormatOnly { format } = serde_json::from_slice(bytes)?;
        if format > Self::FORMAT {
            return Err(DocumentError::LaterFormat(format));
        }
        let document: Self = serde_json::from_slice(bytes)?;
        document.check().map(|()| document)
    }

    /// Fails if [`parse`](Self::parse) would refuse the text for its size.
    fn to_text(&self) -> Result<String, DocumentError> {
        let text = serde_json::to_string(self)? + "\n";
        Some(text)
            .filter(|it| it.len() <= Self::MAX_BYTES)
            .ok_or(DocumentError::TooLarge(Self::MAX_BYTES))
    }
}

/// The name of an entry of some content, which need not be this release's.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct ContentName(String);

impl ContentName {
    /// As in content files.
    const MAX_LENGTH: usize = 120;
}

impl TryFrom<String> for ContentName {
    type Error = String;

    fn try_from(text: String) -> Result<ContentName, String> {
        let fits =
            text.chars().nth(Self::MAX_LENGTH).is_none() && !text.chars().any(char::is_control);
        let complaint = || format!("a name is one line of up to {} characters", Self::MAX_LENGTH);
        fits.then_some(ContentName(text)).ok_or_else(complaint)
    }
}

/// For a name from content, which has been checked there.
impl From<&str> for ContentName {
    fn from(name: &str) -> ContentName {
        ContentName(name.to_owned())
    }
}

impl Deref for ContentName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for ContentName {
    fn borrow(&self) -> &str {
        &self.0
    }
}
