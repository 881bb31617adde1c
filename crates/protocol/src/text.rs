//! Players' text. It holds nothing that a terminal or a log would act on.

use std::fmt;
use std::str::FromStr;

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use serde::{Deserialize, Serialize};

/// The name of a player or a room.
pub type Name = PlainText<24>;

/// A line of chat, or a notice from the server.
pub type Line = PlainText<160>;

/// From 1 to `LENGTH` characters, with no space at either end.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct PlainText<const LENGTH: usize>(String);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("it cannot be empty")]
    Empty,
    #[error("it can be at most {0} characters long")]
    TooLong(usize),
    #[error("it cannot contain the control character {}", .0.escape_unicode())]
    Control(char),
}

impl<const LENGTH: usize> PlainText<LENGTH> {
    pub const MAX_LENGTH: usize = LENGTH;

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Equal for texts that a person would type as the same: it ignores case, the spelling of accents,
    /// runs of spaces and characters that are not drawn.
    pub fn folded(&self) -> String {
        visible(&self.0).to_uppercase().to_lowercase()
    }

    /// Equal also for texts that only look alike, such as with a Cyrillic letter for a Latin one.
    pub fn looks(&self) -> String {
        let skeleton =
            |text: &str| unicode_security::skeleton(text).collect::<String>().to_lowercase();
        // Twice, since a capital may look like one letter and its small form like another.
        skeleton(&skeleton(&visible(&self.0)))
    }

    /// This text, cut as far as it must be to end in `number`.
    pub fn numbered(&self, number: usize) -> Self {
        let suffix = format!(" {number}");
        let stem = self.0.chars().take(LENGTH.saturating_sub(suffix.len()));
        PlainText(stem.chain(suffix.chars()).collect())
    }
}

fn visible(text: &str) -> String {
    const BLANK_BRAILLE: char = '\u{2800}';
    let ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    let drawn = text.chars().filter(|&it| !ignorable.contains(it));
    let drawn = drawn.map(|it| if it == BLANK_BRAILLE { ' ' } else { it });
    let drawn: String = ComposingNormalizerBorrowed::new_nfkc().normalize_iter(drawn).collect();
    drawn.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a person could take one of these names for the other.
pub fn are_twins(a: &Name, b: &Name) -> bool {
    a.folded() == b.folded() || a.looks() == b.looks()
}

/// False for control codes, and for the marks that break a line or reorder the text around them.
pub fn is_plain(character: char) -> bool {
    !character.is_control()
        && !matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

impl<const LENGTH: usize> FromStr for PlainText<LENGTH> {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let text = text.trim();
        if text.is_empty() {
            Err(NameError::Empty)
        } else if text.chars().nth(LENGTH).is_some() {
            Err(NameError::TooLong(LENGTH))
        } else if let Some(control) = text.chars().find(|&character| !is_plain(character)) {
            Err(NameError::Control(control))
        } else {
            Ok(PlainText(text.to_owned()))
        }
    }
}

impl<const LENGTH: usize> TryFrom<String> for PlainText<LENGTH> {
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        text.parse()
    }
}

impl<const LENGTH: usize> fmt::Display for PlainText<LENGTH> {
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
        assert_eq!("é".repeat(25).parse::<Name>(), Err(NameError::TooLong(24)));
        for control in ['\n', '\u{1b}', '\u{9b}', '\u{202e}'] {
            assert_eq!(format!("a{control}b").parse::<Name>(), Err(NameError::Control(control)));
        }
    }

    #[test]
    fn names_that_look_alike_are_twins() {
        let twins = |a: &str, b: &str| are_twins(&a.parse().unwrap(), &b.parse().unwrap());
        for twin in
            ["ADA IV", "A\u{200b}da Iv", "Ada  Iv", "\u{410}da Iv", "Ａda lv", "Ada iv\u{3164}"]
        {
            assert!(twins("Ada Iv", twin), "{twin:?}");
        }
        assert!(twins("Zoë", "Zoe\u{308}") && !twins("Zoë", "Zoe") && !twins("Ada", "Ada 2"));
    }

    #[test]
    fn a_numbered_name_is_still_a_name() {
        let numbered = "é".repeat(24).parse::<Name>().unwrap().numbered(12);
        assert_eq!(numbered.as_str(), "é".repeat(21) + " 12");
    }
}
