//! From input to focus and intents.

use ggez::winit::keyboard::KeyCode;
use glam::{IVec2, Vec2};

use super::Flow;
use crate::menu::controls::{Action, Button, Device, Input, Pad};
use crate::menu::screens;
use crate::menu::settings::{DEFAULT_NAME, Dial};
use crate::menu::state::{Field, Intent, Screen};
use crate::menu::widgets::{Page, PageFocus, dial_track, page_origin};
use crate::paint::Camera;
use crate::sound::MenuSound;

/// A press this soon after a disconnect was meant for the fight, and must not sweep the reason away.
const STARTLE_SECONDS: f32 = 0.6;

impl Flow {
    pub fn input(&mut self, input: Input) {
        match input {
            Input::Press(button) => self.press(button),
            Input::Repeat(button) => self.press_repeatable(button),
            Input::Release(button) => {
                self.ship_input.release(button);
                self.dragged = self.dragged.filter(|_| button != Button::CLICK);
            }
            Input::Text(text) => {
                if let Some(field) = self.typed_field().filter(|_| self.was_typing) {
                    self.state.text_fields.add(field, &text);
                    self.adopt_name();
                }
            }
            Input::Copy => self.act_if_offered(Intent::CopyInvite),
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
        self.state.screens.top_mut().focus = Some(intent);
    }

    pub(super) fn adopt_name(&mut self) {
        let typed = self.state.text_fields.text(Field::Name).parse();
        if let Ok(name) = typed.or_else(|_| DEFAULT_NAME.parse()) {
            self.state.settings.name = name;
        }
    }

    fn typed_field(&self) -> Option<Field> {
        match self.focus() {
            _ if *self.state.screen() == Screen::Chat => Some(Field::Chat),
            Some(Intent::Edit(field)) => Some(field),
            _ => None,
        }
    }

    fn press(&mut self, button: Button) {
        use KeyCode::{Enter, NumpadEnter, Space};
        self.state.device = button.device();
        self.pointer = self.pointer.filter(|_| self.state.device == Device::Mouse);
        let field = self.typed_field();
        self.was_typing = field.is_some();
        match (self.state.screen().clone(), button) {
            (_, Button::FULLSCREEN) => Dial::Fullscreen.turn(&mut self.state.settings, 1),
            (Screen::Fight, _) => self.press_in_fight(button),
            (Screen::Disconnected(_), _)
                if self.state.seconds < self.state.screens.top().shown_at + STARTLE_SECONDS => {}
            (_, _) if button.opens_menu() => self.act(Intent::Back),
            (Screen::Rebind(action), _) => {
                self.state.settings.controls.bind(action, button);
                self.sound(MenuSound::Confirm);
                self.close();
            }
            (_, Button::Pad(Pad::East)) => self.act(Intent::Back),
            (Screen::Chat, Button::CLICK) => {
                self.close();
                self.click();
            }
            (_, Button::CLICK) => self.click(),
            (_, Button::Key(Space)) if field.is_some() => {}
            (_, Button::Key(Enter | NumpadEnter | Space) | Button::Pad(Pad::South)) => {
                match (field, self.focus()) {
                    (Some(field), _) => self.submit(field),
                    (None, Some(intent)) => self.act(intent),
                    (None, None) => {}
                }
            }
            (Screen::Lobby, _)
                if self.state.settings.controls.action_of(button) == Some(Action::Chat) =>
            {
                self.act(Intent::OpenChat);
            }
            _ => self.press_repeatable(button),
        }
    }

    /// What may happen again and again while a key is held.
    fn press_repeatable(&mut self, button: Button) {
        use KeyCode::*;
        let field = self.typed_field();
        self.was_typing = field.is_some();
        match (button, field) {
            (Button::Key(key @ (Backspace | Delete)), Some(field)) => {
                let text = self.state.text_fields.text_mut(field);
                let last = text.char_indices().last().filter(|_| key == Backspace);
                text.truncate(last.map_or(0, |(start, _)| start));
                self.adopt_name();
            }
            (Button::Key(Tab), _) => self.shift_focus(|page, focus| page.after(focus)),
            (Button::Key(ArrowUp) | Button::Pad(Pad::Up), _) | (Button::Key(KeyW), None) => {
                self.step(IVec2::NEG_Y);
            }
            (Button::Key(ArrowDown) | Button::Pad(Pad::Down), _) | (Button::Key(KeyS), None) => {
                self.step(IVec2::Y);
            }
            (Button::Key(ArrowLeft) | Button::Pad(Pad::Left), _) | (Button::Key(KeyA), None) => {
                self.step(IVec2::NEG_X);
            }
            (Button::Key(ArrowRight) | Button::Pad(Pad::Right), _) | (Button::Key(KeyD), None) => {
                self.step(IVec2::X);
            }
            _ => {}
        }
    }

    pub(super) fn step(&mut self, way: IVec2) {
        match self.focus() {
            Some(Intent::Turn(dial)) if way.x != 0 => {
                dial.turn(&mut self.state.settings, way.x as i8);
                self.sound(MenuSound::Move);
            }
            Some(Intent::ToggleInviteOnly) if way.x != 0 => self.act(Intent::ToggleInviteOnly),
            _ => self.shift_focus(|page, focus| page.neighbour(focus, way)),
        }
    }

    fn shift_focus(&mut self, next: impl Fn(&Page<Intent>, Intent) -> Option<Intent>) {
        if let Some(next) = self.focus().and_then(|focus| next(&self.page(), focus)) {
            self.move_focus(next);
            self.sound(MenuSound::Move);
        }
    }

    fn point_at(&mut self, pixel: Vec2) {
        let page = self.page();
        let was_over = self.attention(&page).hover;
        self.pointer = Some(pixel);
        self.ship_input.point_at(pixel);
        if let Some(dial) = self.dragged {
            let share = self.share_along(dial);
            dial.slide(&mut self.state.settings, share);
        } else if self.attention(&page).hover.is_some_and(|hover| Some(hover) != was_over) {
            self.sound(MenuSound::Move);
        }
    }

    fn click(&mut self) {
        let Some(intent) = self.attention(&self.page()).hover else { return };
        self.move_focus(intent);
        let Intent::Turn(dial) = intent else { return self.act(intent) };
        let share = self.share_along(dial);
        if dial.share(&self.state.settings).is_none() {
            self.step(if (-0.1..0.3).contains(&share) { IVec2::NEG_X } else { IVec2::X });
        } else if share > -0.1 {
            dial.slide(&mut self.state.settings, share);
            self.dragged = Some(dial);
        }
    }

    /// Where the mouse is: 0 at the start of the dial's track, and 1 at its end.
    fn share_along(&self, dial: Dial) -> f32 {
        let track = self.page().area_of(Intent::Turn(dial)).map(dial_track);
        track.zip(self.point_on_page()).map_or(0.0, |(track, point)| (point.x - track.x) / track.w)
    }

    fn point_on_page(&self) -> Option<Vec2> {
        let hud = Camera::on_hud(self.window);
        Some(hud.point_at(self.pointer?) - page_origin(&hud))
    }

    fn act_if_offered(&mut self, intent: Intent) {
        if self.page().area_of(intent).is_some() {
            self.act(intent);
        }
    }
}
