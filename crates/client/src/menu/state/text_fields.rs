//! What is being typed: plain text, of bounded length.

use hitstop_join::{Code, Invite, find_target};
use hitstop_protocol::{Line, Name, is_plain};
use strum::EnumCount;

use super::TextEdit;
use crate::menu::controls::Edit;
use crate::menu::settings::DEFAULT_NAME;
use crate::paint::Typing;

/// Room for an invite with a dozen IPv6 addresses, or for any passphrase.
const MAX_LENGTH: usize = 1024;
const MASK: &str = "•";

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
    edits: [TextEdit; Field::COUNT],
    /// What an input method has so far, in which field, and its caret.
    composing: Option<(Field, String, usize)>,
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
        self.edits[field as usize].text()
    }

    pub fn edit(&mut self, field: Field) -> &mut TextEdit {
        &mut self.edits[field as usize]
    }

    pub fn add(&mut self, field: Field, typed: &str) {
        self.edit(field).insert(typed, field.longest());
    }

    /// What may be copied. A password may not.
    pub fn selected(&self, field: Field) -> Option<&str> {
        let selected = &self.text(field)[self.edits[field as usize].selection()];
        (field != Field::Password && !selected.is_empty()).then_some(selected)
    }

    pub fn compose(&mut self, field: Field, text: String, caret: usize) {
        let is_shown = !text.is_empty() && text.chars().all(is_plain);
        self.composing = is_shown.then_some((field, text, caret));
    }

    pub fn stop_composing(&mut self) {
        self.composing = None;
    }

    /// The field as it is shown.
    pub fn typing(&self, field: Field) -> Typing {
        let edit = &self.edits[field as usize];
        let (mut text, mut caret, mut selection) =
            (edit.text().to_owned(), edit.caret(), edit.selection());
        let mut composing = 0..0;
        if let Some((_, part, offset)) = self.composing.as_ref().filter(|it| it.0 == field) {
            composing = selection.start..selection.start + part.len();
            text.replace_range(selection, part);
            (caret, selection) = (composing.start + part.floor_char_boundary(*offset), 0..0);
        }
        if field != Field::Password {
            return Typing { text, caret, selection, composing };
        }
        let masked = |place: usize| text[..place].chars().count() * MASK.len();
        Typing {
            text: MASK.repeat(text.chars().count()),
            caret: masked(caret),
            selection: masked(selection.start)..masked(selection.end),
            composing: masked(composing.start)..masked(composing.end),
        }
    }

    /// `place` is in the field as it is shown.
    pub fn point_at(&mut self, field: Field, place: usize, selects: bool) {
        let text = self.text(field);
        let unmasked = || text.char_indices().nth(place / MASK.len()).map_or(text.len(), |it| it.0);
        let place = if field == Field::Password { unmasked() } else { place };
        self.edit(field).put_caret(place, selects);
    }

    /// A server or a password is pasted whole, so it replaces what was there.
    pub fn paste(&mut self, field: Field, pasted: &str) {
        if matches!(field, Field::Server | Field::Password) {
            self.edit(field).apply(Edit::SelectAll);
        }
        let pasted: String = pasted.chars().take(8 * MAX_LENGTH).collect();
        let pasted = if field == Field::Server { find_target(&pasted) } else { pasted };
        // A room name left from an earlier visit would lead past the room that an invite is for.
        let has_room = pasted.parse().is_ok_and(|it: Invite| it.room.is_some());
        if field == Field::Server && (has_room || pasted.parse::<Code>().is_ok()) {
            self.edit(Field::Room).take();
        }
        let lines: Vec<&str> = pasted.lines().filter(|line| !line.is_empty()).collect();
        self.add(field, &lines.join(" "));
    }
}
