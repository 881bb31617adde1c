//! Input to a text field, from keys, an input method, the mouse or the on-screen keyboard.

use std::mem;

use glam::IVec2;

use super::{Flow, RoomRequest, ShellRequest};
use crate::menu::controls::{Edit, Motion, Pad};
use crate::menu::screens::character_at;
use crate::menu::settings::DEFAULT_NAME;
use crate::menu::state::{Field, Intent, Screen};
use crate::menu::widgets::place_in_field;
use crate::paint::{Typing, is_right_to_left};

/// A second click within this time selects all.
const DOUBLE_CLICK_SECONDS: f32 = 0.35;

impl Flow {
    pub fn chat_draft(&self) -> Option<Typing> {
        (*self.state.screen() == Screen::Chat).then(|| self.state.text_fields.typing(Field::Chat))
    }

    /// An input method would show a password, and would take the keys that fly.
    pub fn wants_input_method(&self) -> bool {
        self.typed_field().is_some_and(|field| field != Field::Password)
    }

    pub(super) fn typed_field(&self) -> Option<Field> {
        match *self.state.screen() {
            Screen::Chat => Some(Field::Chat),
            Screen::Keyboard(field) => Some(field),
            _ if let Some(Intent::Edit(field)) = self.focus() => Some(field),
            _ => None,
        }
    }

    pub(super) fn type_text(&mut self, text: &str) {
        if let Some(field) = self.typed_field() {
            self.state.text_fields.add(field, text);
            self.adopt_name();
        }
    }

    pub(super) fn type_key(&mut self, key: usize) {
        self.type_text(&String::from_iter(character_at(self.state.keyboard_layer, key)));
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        if let Some(field) = self.typed_field() {
            let is_mirrored = is_right_to_left(&self.state.text_fields.typing(field).text);
            self.state.text_fields.edit(field).apply(if is_mirrored {
                edit.mirrored()
            } else {
                edit
            });
            self.adopt_name();
        }
    }

    /// Says whether there was a selection to copy.
    pub(super) fn copy_selection(&mut self) -> bool {
        let selected = self.typed_field().and_then(|field| self.state.text_fields.selected(field));
        let Some(text) = selected.map(str::to_owned) else { return false };
        self.request(ShellRequest::Copy { text, notice: None });
        true
    }

    pub(super) fn click_in_field(&mut self, field: Field) {
        self.point_in_field(field, false);
        let last = mem::replace(&mut self.last_click, (self.state.seconds, self.pointer));
        if self.state.seconds - last.0 < DOUBLE_CLICK_SECONDS && last.1 == self.pointer {
            self.edit(Edit::SelectAll);
        } else {
            self.dragged = Some(Intent::Edit(field));
        }
    }

    pub(super) fn point_in_field(&mut self, field: Field, selects: bool) {
        if let Some((area, point)) =
            self.page().area_of(Intent::Edit(field)).zip(self.point_on_page())
        {
            let place = place_in_field(area, &self.state.text_fields.typing(field), point.x);
            self.state.text_fields.point_at(field, place, selects);
        }
    }

    /// The on-screen keyboard's shortcuts. Says whether `button` is one.
    pub(super) fn press_on_keyboard(&mut self, button: Pad) -> bool {
        match button {
            Pad::West => self.act(Intent::Erase),
            Pad::North => self.act(Intent::TypeSpace),
            Pad::LeftTrigger => self.act(Intent::NextLayer),
            Pad::Start => self.act(Intent::FinishTyping),
            Pad::LeftBumper => self.edit(Edit::Move(Motion::Back)),
            Pad::RightBumper => self.edit(Edit::Move(Motion::Forward)),
            _ => return false,
        }
        true
    }

    /// Enter, in a field.
    pub(super) fn submit(&mut self, field: Field) {
        if let Some(paste) = &mut self.paste {
            paste.then_submits = true;
            return;
        }
        let had_keyboard = *self.state.screen() == Screen::Keyboard(field);
        if had_keyboard || field == Field::Chat {
            self.close();
        }
        match field {
            Field::Name => self.step(IVec2::Y),
            Field::Room if had_keyboard => self.move_focus(Intent::Join),
            Field::Server | Field::Room => self.act(Intent::Join),
            Field::Password => self.act(Intent::SendPassword),
            Field::Chat => {
                if let Ok(line) = self.state.text_fields.edit(field).take().parse() {
                    self.call(RoomRequest::Chat(line));
                }
                if *self.state.screen() == Screen::Pause {
                    self.close();
                }
            }
        }
    }

    pub(super) fn adopt_name(&mut self) {
        let typed = self.state.text_fields.text(Field::Name).parse();
        if let Ok(name) = typed.or_else(|_| DEFAULT_NAME.parse()) {
            self.state.settings.name = name;
        }
    }
}
