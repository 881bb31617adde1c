//! What is being typed: plain text, of bounded length.

use hitstop_join::{Invite, find_target};
use hitstop_protocol::{Line, Name, is_plain};
use strum::EnumCount;

use crate::menu::settings::DEFAULT_NAME;

/// Room for an invite with a dozen IPv6 addresses, or for any passphrase.
const MAX_LENGTH: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount)]
pub enum Field {
    Name,
    Server,
    Room,
    Password,
    Chat,
}

#[derive(Default)]
pub struct TextFields {
    texts: [String; Field::COUNT],
    pub is_invite_only: bool,
}

impl Field {
    fn longest(self) -> usize {
        match self {
            Field::Name | Field::Room => Name::MAX_LENGTH,
            Field::Chat => Line::MAX_LENGTH,
            Field::Server | Field::Password => MAX_LENGTH,
        }
    }
}

impl TextFields {
    /// The default name is only a placeholder, so that nobody has to delete it first.
    pub fn new(name: &Name) -> TextFields {
        let mut text_fields = TextFields::default();
        if name.as_str() != DEFAULT_NAME {
            text_fields.add(Field::Name, name.as_str());
        }
        text_fields
    }

    pub fn text(&self, field: Field) -> &str {
        &self.texts[field as usize]
    }

    pub fn text_mut(&mut self, field: Field) -> &mut String {
        &mut self.texts[field as usize]
    }

    pub fn add(&mut self, field: Field, typed: &str) {
        let text = self.text_mut(field);
        let room = field.longest().saturating_sub(text.chars().count());
        text.extend(typed.chars().filter(|&character| is_plain(character)).take(room));
    }

    /// A server or a password is pasted whole, so it replaces what was there.
    pub fn paste(&mut self, field: Field, pasted: &str) {
        if matches!(field, Field::Server | Field::Password) {
            self.text_mut(field).clear();
        }
        let pasted: String = pasted.chars().take(8 * MAX_LENGTH).collect();
        let pasted = if field == Field::Server { find_target(&pasted) } else { pasted };
        // A room name left from an earlier visit would lead past the room that an invite is for.
        if field == Field::Server && pasted.parse().is_ok_and(|it: Invite| it.room.is_some()) {
            self.text_mut(Field::Room).clear();
        }
        let lines: Vec<&str> = pasted.lines().filter(|line| !line.is_empty()).collect();
        self.add(field, &lines.join(" "));
    }
}
