use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The name of a player or a room. It holds nothing that a terminal or a log would act on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("a name cannot be empty")]
    Empty,
    #[error("a name can be at most {} characters long", Name::LONGEST)]
    TooLong,
    #[error("a name cannot contain the control character {}", .0.escape_unicode())]
    Control(char),
}

impl Name {
    pub const LONGEST: usize = 24;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Control codes, and the marks that break a line or reorder the text around them.
fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Name, NameError> {
        let text = text.trim();
        if text.is_empty() {
            Err(NameError::Empty)
        } else if text.chars().nth(Name::LONGEST).is_some() {
            Err(NameError::TooLong)
        } else if let Some(control) = text.chars().find(|&character| is_control(character)) {
            Err(NameError::Control(control))
        } else {
            Ok(Name(text.to_owned()))
        }
    }
}

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(text: String) -> Result<Name, NameError> {
        text.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_trimmed_and_stay_text() {
        assert_eq!(" Zoë 星 \r\n".parse::<Name>().unwrap().as_str(), "Zoë 星");
        assert_eq!("  ".parse::<Name>(), Err(NameError::Empty));
        assert_eq!("é".repeat(25).parse::<Name>(), Err(NameError::TooLong));
        for control in ['\n', '\u{1b}', '\u{9b}', '\u{202e}'] {
            assert_eq!(format!("a{control}b").parse::<Name>(), Err(NameError::Control(control)));
        }
    }
}
