use glam::Vec2;
use hitstop_protocol::{Angle, Controls, Drive, Presses};

use super::{Button, PlayerAction};

/// A worn stick rests up to about this far from its centre.
const DEAD_ZONE: f32 = 0.25;

/// What the player is holding, and where they are pointing.
#[derive(Default)]
pub struct ShipInput {
    held: Vec<(Button, PlayerAction)>,
    /// In pixels. `None` once keys or stick have taken over, until the mouse moves again.
    cursor: Option<Vec2>,
    stick: Vec2,
    presses: Presses,
}

impl ShipInput {
    pub fn press(&mut self, button: Button, action: PlayerAction) {
        match action {
            PlayerAction::Boost => self.presses.press_boost(),
            PlayerAction::Warp => self.presses.press_warp(),
            _ => {
                self.release(button);
                self.held.push((button, action));
            }
        }
        if action.way().is_some() && !self.flies_to_cursor() {
            self.cursor = None;
        }
    }

    pub fn release(&mut self, button: Button) {
        self.held.retain(|&(held, _)| held != button);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.stick = Vec2::ZERO;
    }

    pub fn point_at(&mut self, cursor: Vec2) {
        self.cursor = Some(cursor);
    }

    /// Says whether the stick is out of its dead zone.
    pub fn tilt(&mut self, stick: Vec2) -> bool {
        let is_pushed = stick.length() > DEAD_ZONE;
        self.stick = if is_pushed { stick } else { Vec2::ZERO };
        self.cursor = self.cursor.filter(|_| !is_pushed);
        is_pushed
    }

    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor
    }

    pub fn controls(&self, ship_on_screen: Vec2) -> Controls {
        let steered = bearing(self.way_of_keys()).or(bearing(self.stick));
        let to_cursor = self.cursor.map(|cursor| cursor - ship_on_screen);
        let drive = match (steered, to_cursor.and_then(bearing)) {
            (Some(way), _) => Drive::Fly(way),
            (None, Some(cursor)) if self.flies_to_cursor() => Drive::Fly(cursor),
            (None, Some(cursor)) => Drive::Face(cursor),
            (None, None) => Drive::Coast,
        };
        Controls { drive, presses: self.presses }
    }

    fn way_of_keys(&self) -> Vec2 {
        let ways = self.held.iter().filter_map(|(_, action)| action.way());
        ways.sum::<Vec2>().clamp(Vec2::NEG_ONE, Vec2::ONE)
    }

    fn flies_to_cursor(&self) -> bool {
        self.held.iter().any(|&(_, action)| action == PlayerAction::FlyToCursor)
    }
}

fn bearing(way: Vec2) -> Option<Angle> {
    (way != Vec2::ZERO).then(|| Angle::of(way))
}

#[cfg(test)]
mod tests {
    use ggez::winit::keyboard::KeyCode::{self, *};

    use super::*;
    use crate::menu::controls::Bindings;

    const SHIP: Vec2 = Vec2::new(640.0, 360.0);

    fn holding(keys: &[KeyCode]) -> ShipInput {
        let mut ship_input = ShipInput::default();
        for button in keys.iter().copied().map(Button::Key) {
            ship_input.press(button, Bindings::default().action_of(button).unwrap());
        }
        ship_input
    }

    fn fly(x: f32, y: f32) -> Drive {
        Drive::Fly(Angle::of(Vec2::new(x, y)))
    }

    #[test]
    fn held_keys_add_up_to_one_of_eight_ways() {
        let table = [
            (&[KeyW][..], fly(0.0, -1.0)),
            (&[KeyS, ArrowLeft], fly(-1.0, 1.0)),
            (&[KeyW, ArrowUp, KeyD], fly(1.0, -1.0)),
            (&[KeyA, KeyD], Drive::Coast),
        ];
        for (keys, drive) in table {
            assert_eq!(holding(keys).controls(SHIP).drive, drive, "{keys:?}");
        }
    }

    #[test]
    fn the_ship_faces_the_cursor_and_flies_there_while_the_button_is_held() {
        let mut ship_input = ShipInput::default();
        ship_input.point_at(SHIP + Vec2::Y);
        assert_eq!(ship_input.controls(SHIP).drive, Drive::Face(Angle::of(Vec2::Y)));
        ship_input.press(Button::CLICK, PlayerAction::FlyToCursor);
        assert_eq!(ship_input.controls(SHIP).drive, fly(0.0, 1.0));
    }

    #[test]
    fn a_resting_mouse_does_not_turn_a_ship_flown_by_keys() {
        let mut ship_input = ShipInput::default();
        ship_input.point_at(Vec2::ZERO);
        ship_input.press(Button::Key(KeyD), PlayerAction::Right);
        ship_input.release(Button::Key(KeyD));
        assert_eq!(ship_input.controls(SHIP).drive, Drive::Coast);
    }

    #[test]
    fn a_stick_flies_at_any_angle_but_not_within_its_dead_zone() {
        let mut ship_input = ShipInput::default();
        ship_input.point_at(Vec2::ZERO);
        ship_input.tilt(Vec2::new(0.2, -0.7));
        assert_eq!(ship_input.controls(SHIP).drive, fly(0.2, -0.7));
        ship_input.tilt(Vec2::new(0.15, 0.15));
        assert_eq!(ship_input.controls(SHIP).drive, Drive::Coast);
    }

    #[test]
    fn a_tap_between_two_frames_still_boosts() {
        let mut ship_input = holding(&[Space]);
        ship_input.release(Button::Key(Space));
        assert!(ship_input.controls(SHIP).presses.boost_since(Presses::default()));
    }

    #[test]
    fn a_warp_key_warps_and_does_not_boost() {
        let presses = holding(&[KeyE]).controls(SHIP).presses;
        assert!(presses.warp_since(Presses::default()) && !presses.boost_since(Presses::default()));
    }

    #[test]
    fn losing_focus_stops_the_thrust_and_does_not_boost() {
        let mut ship_input = holding(&[KeyW, Space]);
        let presses = ship_input.controls(SHIP).presses;
        ship_input.release_all();
        assert_eq!(ship_input.controls(SHIP), Controls { drive: Drive::Coast, presses });
    }
}
