//! From input to focus and intents.

use ggez::winit::keyboard::KeyCode;
use glam::{IVec2, Vec2};

use super::Flow;
use crate::menu::controls::{Button, Device, Edit, Input, Motion, Pad, PlayerAction, Rebinding};
use crate::menu::screens;
use crate::menu::settings::Dial;
use crate::menu::state::{Field, Intent, Screen};
use crate::menu::widgets::{Page, PageFocus, dial_track, page_origin};
use crate::paint::Camera;
use crate::sound::MenuSound;

/// For how long a press is taken to have been meant for the fight that `screen` has just cut short.
fn startle_seconds(screen: &Screen) -> f32 {
    match screen {
        Screen::Disconnected(_) | Screen::HostLeft => 0.6,
        Screen::Results | Screen::Reconnecting => 1.5,
        _ => 0.0,
    }
}

impl Flow {
    pub fn input(&mut self, input: Input) {
        match input {
            Input::Press(button) => self.press(button),
            Input::Repeat(button) => self.press_repeatable(button),
            Input::Release(button) => {
                self.ship_input.release(button);
                self.dragged = self.dragged.filter(|_| button != Button::CLICK);
            }
            Input::Text(_) | Input::Edit(_) if !self.was_typing => {}
            Input::Text(text) | Input::Commit(text) => self.type_text(&text),
            Input::Edit(edit) => self.edit(edit),
            Input::Compose(text, caret) => match self.typed_field() {
                Some(field) => self.state.text_fields.compose(field, text, caret),
                None => self.state.text_fields.stop_composing(),
            },
            Input::KeyName(key, typed) => self.state.key_names.learn(key, typed),
            Input::Cut => {
                if self.copy_selection() {
                    self.edit(Edit::Delete(Motion::Back));
                }
            }
            Input::Copy => {
                if !self.copy_selection() {
                    self.act_if_offered(Intent::CopyInvite);
                }
            }
            Input::Paste => match self.typed_field() {
                Some(field) => self.act(Intent::Paste(field)),
                None => self.act_if_offered(Intent::Paste(Field::Server)),
            },
            Input::Point(pixel) => self.point_at(pixel),
            Input::Stick(stick) => {
                if self.ship_input.tilt(stick) {
                    self.state.device = Device::Pad;
                }
                if !self.is_flying() {
                    self.ship_input.release_all();
                }
                self.stick.tilt(stick).into_iter().for_each(|way| self.step(way));
            }
            Input::FocusLost => self.let_go(),
        }
    }

    pub fn page(&self) -> Page<Intent> {
        screens::page(&self.state)
    }

    pub fn attention(&self, page: &Page<Intent>) -> PageFocus<Intent> {
        let is_offered = |&intent: &Intent| page.area_of(intent).is_some();
        PageFocus {
            focus: self.state.screens.top().focus.filter(is_offered).or(page.first_focus),
            hover: self.point_on_page().and_then(|point| page.intent_at(point)),
            seconds: self.state.seconds - self.state.screens.top().shown_at,
        }
    }

    pub(super) fn focus(&self) -> Option<Intent> {
        self.attention(&self.page()).focus
    }

    pub(super) fn move_focus(&mut self, intent: Intent) {
        let top = self.state.screens.top_mut();
        top.focus = Some(intent);
        if let Intent::Inspect(item) = intent {
            top.item = item;
        }
    }

    fn is_startled(&self) -> bool {
        let top = self.state.screens.top();
        self.state.seconds < top.opened_at + startle_seconds(&top.screen)
    }

    fn press(&mut self, button: Button) {
        use KeyCode::{Enter, NumpadEnter, Space};
        self.state.device = button.device();
        self.is_pointing = self.state.device == Device::Mouse;
        let field = self.typed_field();
        self.was_typing = field.is_some();
        if let (Screen::Keyboard(_), Button::Pad(button)) = (self.state.screen(), button)
            && self.press_on_keyboard(button)
        {
            return;
        }
        match (self.state.screen().clone(), button) {
            (_, Button::FULLSCREEN) => Dial::Fullscreen.turn(&mut self.state.settings, 1),
            (Screen::Fight, _) => self.press_in_fight(button),
            (Screen::Results | Screen::Reconnecting, _) if button.opens_menu() => {
                self.act(Intent::Back)
            }
            _ if self.is_startled() => {}
            (_, _) if button.opens_menu() => self.act(Intent::Back),
            (Screen::Rebind(rebinding), _) => self.rebind(rebinding, button),
            (_, Button::Pad(Pad::East)) => self.act(Intent::Back),
            (Screen::Chat, Button::CLICK) => {
                self.close();
                self.click();
            }
            (_, Button::CLICK) => self.click(),
            (_, Button::Key(Space)) if field.is_some() => {}
            (Screen::Chat, Button::Pad(Pad::South)) => self.replace(Screen::Keyboard(Field::Chat)),
            (_, Button::Pad(Pad::South)) => self.focus().into_iter().for_each(|it| self.act(it)),
            (_, Button::Key(Enter | NumpadEnter | Space)) => match (field, self.focus()) {
                (Some(field), _) => self.submit(field),
                (None, Some(intent)) => self.act(intent),
                (None, None) => {}
            },
            (Screen::Lobby | Screen::Results, _)
                if self.state.settings.controls.action_of(button) == Some(PlayerAction::Chat) =>
            {
                self.act(Intent::OpenChat);
            }
            _ => self.press_repeatable(button),
        }
    }

    fn rebind(&mut self, rebinding: Rebinding, button: Button) {
        match self.state.settings.controls.action_of(button) {
            Some(other) if other != rebinding.action => {
                self.sound(MenuSound::Refuse);
                self.replace(Screen::ConfirmRebind(rebinding, button));
            }
            _ => self.act(Intent::Bind(rebinding, button)),
        }
    }

    /// What may happen again and again while a key is held.
    fn press_repeatable(&mut self, button: Button) {
        use KeyCode::*;
        let field = self.typed_field();
        self.was_typing = field.is_some();
        match (button, field) {
            (Button::Key(Tab), _) => self.shift_focus(|page, focus| page.after(focus)),
            (Button::Key(ArrowUp) | Button::Pad(Pad::Up), _) | (Button::Key(KeyW), None) => {
                self.step(IVec2::NEG_Y);
            }
            (Button::Key(ArrowDown) | Button::Pad(Pad::Down), _) | (Button::Key(KeyS), None) => {
                self.step(IVec2::Y);
            }
            (Button::Pad(Pad::Left), _) | (Button::Key(ArrowLeft | KeyA), None) => {
                self.step(IVec2::NEG_X);
            }
            (Button::Pad(Pad::Right), _) | (Button::Key(ArrowRight | KeyD), None) => {
                self.step(IVec2::X);
            }
            _ => {}
        }
    }

    pub(super) fn step(&mut self, way: IVec2) {
        match self.focus() {
            _ if self.is_startled() => {}
            Some(Intent::TurnOption(dial)) if way.x != 0 => {
                self.turn_option(dial, way.x as i8);
                self.sound(MenuSound::Move);
            }
            Some(Intent::Turn(dial)) if way.x != 0 => {
                dial.turn(&mut self.state.settings, way.x as i8);
                self.sound(MenuSound::Move);
            }
            Some(Intent::ToggleInviteOnly) if way.x != 0 => self.act(Intent::ToggleInviteOnly),
            _ => self.shift_focus(|page, focus| page.neighbour(focus, way)),
        }
    }

    fn shift_focus(&mut self, next: impl Fn(&Page<Intent>, Intent) -> Option<Intent>) {
        let page = self.page();
        let first = || page.offers().next().map(|(intent, _)| intent);
        if let Some(next) = self.focus().map_or_else(first, |focus| next(&page, focus)) {
            self.move_focus(next);
            self.sound(MenuSound::Move);
        }
    }

    fn point_at(&mut self, pixel: Vec2) {
        let page = self.page();
        let was_over = self.attention(&page).hover;
        (self.pointer, self.is_pointing) = (Some(pixel), true);
        self.ship_input.point_at(pixel);
        if let Some(Intent::Turn(dial)) = self.dragged {
            let share = self.share_along(Intent::Turn(dial));
            dial.slide(&mut self.state.settings, share);
        } else if let Some(Intent::Edit(field)) = self.dragged {
            self.point_in_field(field, true);
        } else if let Some(hover) = self.attention(&page).hover.filter(|&it| Some(it) != was_over) {
            self.sound(MenuSound::Move);
            // In the codex, pointing is enough to show an entry. Elsewhere the buttons act on what is shown.
            if matches!(hover, Intent::Inspect(_)) && *self.state.screen() == Screen::Codex {
                self.move_focus(hover);
            }
        }
    }

    fn click(&mut self) {
        let Some(intent) = self.attention(&self.page()).hover else { return };
        self.move_focus(intent);
        let share = self.share_along(intent);
        match intent {
            Intent::Turn(dial) if dial.share(&self.state.settings).is_some() => {
                if share > -0.1 {
                    dial.slide(&mut self.state.settings, share);
                    self.dragged = Some(intent);
                }
            }
            Intent::Turn(_) | Intent::TurnOption(_) => {
                self.step(if (-0.1..0.3).contains(&share) { IVec2::NEG_X } else { IVec2::X })
            }
            Intent::Edit(field) => self.click_in_field(field),
            _ => self.act(intent),
        }
    }

    /// Where the mouse is: 0 at the start of the dial's track, and 1 at its end.
    fn share_along(&self, dial: Intent) -> f32 {
        let track = self.page().area_of(dial).map(dial_track);
        track.zip(self.point_on_page()).map_or(0.0, |(track, point)| (point.x - track.x) / track.w)
    }

    pub(super) fn point_on_page(&self) -> Option<Vec2> {
        let camera = Camera::on_menu(self.window, self.state.settings.picture().interface_scale);
        Some(camera.point_at(self.pointer.filter(|_| self.is_pointing)?) - page_origin(&camera))
    }

    fn act_if_offered(&mut self, intent: Intent) {
        if self.page().area_of(intent).is_some() {
            self.act(intent);
        }
    }
}
