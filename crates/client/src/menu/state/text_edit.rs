//! One line of text with a caret, a selection and a history.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

use hitstop_protocol::is_plain;
use unicode_segmentation::UnicodeSegmentation;

use crate::menu::controls::{Edit, Motion};

const MAX_UNDOS: usize = 100;

/// Places are byte offsets.
#[derive(Clone, Default)]
struct Revision {
    text: String,
    caret: usize,
    /// The other end of the selection.
    anchor: usize,
}

#[derive(Default)]
pub struct TextEdit {
    now: Revision,
    undos: VecDeque<Revision>,
    redos: Vec<Revision>,
}

impl TextEdit {
    pub fn text(&self) -> &str {
        &self.now.text
    }

    pub fn caret(&self) -> usize {
        self.now.caret
    }

    pub fn selection(&self) -> Range<usize> {
        self.now.caret.min(self.now.anchor)..self.now.caret.max(self.now.anchor)
    }

    /// Empties it, history and all.
    pub fn take(&mut self) -> String {
        mem::take(self).now.text
    }

    /// Puts what is plain of `typed` in the place of the selection, within `longest` characters in all.
    pub fn insert(&mut self, typed: &str, longest: usize) {
        let plain: String = typed.chars().filter(|&character| is_plain(character)).collect();
        let kept = self.text().chars().count() - self.text()[self.selection()].chars().count();
        let mut room = longest.checked_sub(kept);
        let fitting = plain.graphemes(true).take_while(|grapheme| {
            room = room.and_then(|room| room.checked_sub(grapheme.chars().count()));
            room.is_some()
        });
        let fitting: String = fitting.collect();
        if !fitting.is_empty() {
            self.replace(self.selection(), &fitting);
        }
    }

    pub fn put_caret(&mut self, place: usize, selects: bool) {
        self.now.caret = self.text().floor_char_boundary(place);
        self.now.anchor = if selects { self.now.anchor } else { self.now.caret };
    }

    pub fn apply(&mut self, edit: Edit) {
        let (selection, caret) = (self.selection(), self.caret());
        match edit {
            Edit::Move(Motion::Back) if !selection.is_empty() => {
                self.put_caret(selection.start, false)
            }
            Edit::Move(Motion::Forward) if !selection.is_empty() => {
                self.put_caret(selection.end, false)
            }
            Edit::Move(motion) => self.put_caret(self.after(motion), false),
            Edit::Select(motion) => self.put_caret(self.after(motion), true),
            Edit::Delete(_) if !selection.is_empty() => self.replace(selection, ""),
            Edit::Delete(motion) => match self.after(motion) {
                end if end == caret => {}
                end => self.replace(caret.min(end)..caret.max(end), ""),
            },
            Edit::SelectAll => (self.now.anchor, self.now.caret) = (0, self.text().len()),
            Edit::Undo => {
                if let Some(earlier) = self.undos.pop_back() {
                    self.redos.push(mem::replace(&mut self.now, earlier));
                }
            }
            Edit::Redo => {
                if let Some(later) = self.redos.pop() {
                    self.undos.push_back(mem::replace(&mut self.now, later));
                }
            }
        }
    }

    /// Where `motion` leads from the caret.
    fn after(&self, motion: Motion) -> usize {
        let (before, rest) = self.text().split_at(self.caret());
        let end_of = |(start, part): (usize, &str)| before.len() + start + part.len();
        let back = |found: Option<(usize, &str)>| found.map_or(0, |(start, _)| start);
        let forward = |found: Option<(usize, &str)>| found.map_or(self.text().len(), end_of);
        match motion {
            Motion::Back => back(before.grapheme_indices(true).next_back()),
            Motion::WordBack => back(before.unicode_word_indices().next_back()),
            Motion::Start => 0,
            Motion::Forward => forward(rest.grapheme_indices(true).next()),
            Motion::WordForward => forward(rest.unicode_word_indices().next()),
            Motion::End => self.text().len(),
        }
    }

    fn replace(&mut self, part: Range<usize>, with: &str) {
        if self.undos.len() == MAX_UNDOS {
            self.undos.pop_front();
        }
        self.undos.push_back(self.now.clone());
        self.redos.clear();
        self.now.text.replace_range(part.clone(), with);
        self.put_caret(part.start + with.len(), false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::menu::controls::Edit::*;
    use crate::menu::controls::Motion::*;

    /// With the selection in brackets, after `edits` and then `typed`.
    fn edited(text: &str, edits: &[Edit], typed: &str) -> String {
        let mut field = TextEdit::default();
        field.insert(text, 12);
        edits.iter().for_each(|&edit| field.apply(edit));
        field.insert(typed, 12);
        let (text, Range { start, end }) = (field.text(), field.selection());
        format!("{}[{}]{}", &text[..start], &text[start..end], &text[end..])
    }

    #[test]
    fn the_usual_keys_do_the_usual_things() {
        let table: [(&str, &[Edit], &str, &str); 10] = [
            ("Ada", &[Move(Back)], "x", "Adx[]a"),
            ("Ada", &[Move(Start), Delete(Forward), Delete(Back)], "", "[]da"),
            ("go left now", &[Move(WordBack), Select(WordBack)], "", "go [left ]now"),
            ("go left", &[Delete(WordBack)], "up", "go up[]"),
            ("go left", &[Move(Start), Select(WordForward), Move(Forward)], "", "go[] left"),
            ("twelve chars", &[SelectAll], "new", "new[]"),
            ("twelve chars", &[], "more", "twelve chars[]"),
            ("Ada", &[SelectAll, Delete(Back), Undo], "", "[Ada]"),
            ("Ada", &[Delete(Back), Delete(Back), Undo, Undo, Redo], "", "Ad[]"),
            ("Ada", &[SelectAll], "\u{1b}", "[Ada]"),
        ];
        for (text, edits, typed, result) in table {
            assert_eq!(edited(text, edits, typed), result);
        }
    }

    #[test]
    fn what_is_seen_as_one_character_is_never_split() {
        let family = "👩\u{200d}👩\u{200d}👧";
        assert_eq!(
            edited(&format!("e\u{301}{family}"), &[Delete(Back), Select(Back)], ""),
            "[e\u{301}]"
        );
        assert_eq!(edited("ten chars.", &[], family), "ten chars.[]");
    }
}
