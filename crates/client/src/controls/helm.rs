use glam::Vec2;
use hitstop_protocol::{Angle, Controls, Drive, Presses};

use super::bindings::{Action, Button};

/// What the player is holding, and where they are pointing.
#[derive(Default)]
pub struct Helm {
    held: Vec<Button>,
    /// In pixels. `None` once the keys have taken over, until the mouse moves again.
    cursor: Option<Vec2>,
    presses: Presses,
}

impl Helm {
    pub fn press(&mut self, button: Button) {
        match button.action() {
            Some(Action::Boost) => self.presses.press_boost(),
            Some(Action::Warp) => self.presses.press_warp(),
            Some(Action::Fly(_) | Action::FlyToCursor) if !self.held.contains(&button) => {
                self.held.push(button)
            }
            _ => {}
        }
        if matches!(button.action(), Some(Action::Fly(_))) && !self.flies_to_cursor() {
            self.cursor = None;
        }
    }

    pub fn release(&mut self, button: Button) {
        self.held.retain(|&held| held != button);
    }

    /// A window without focus is not told when a key comes up.
    pub fn release_all(&mut self) {
        self.held.clear();
    }

    pub fn point_at(&mut self, cursor: Vec2) {
        self.cursor = Some(cursor);
    }

    pub fn cursor(&self) -> Option<Vec2> {
        self.cursor
    }

    pub fn controls(&self, ship_on_screen: Vec2) -> Controls {
        let to_cursor = self.cursor.map(|cursor| cursor - ship_on_screen);
        let drive = match (bearing(self.way_of_keys()), to_cursor.and_then(bearing)) {
            (Some(keys), _) => Drive::Fly(keys),
            (None, Some(cursor)) if self.flies_to_cursor() => Drive::Fly(cursor),
            (None, Some(cursor)) => Drive::Face(cursor),
            (None, None) => Drive::Coast,
        };
        Controls { drive, presses: self.presses }
    }

    fn way_of_keys(&self) -> Vec2 {
        let ways = self.held.iter().filter_map(|button| match button.action() {
            Some(Action::Fly(way)) => Some(way),
            _ => None,
        });
        ways.sum::<Vec2>().clamp(Vec2::NEG_ONE, Vec2::ONE)
    }

    fn flies_to_cursor(&self) -> bool {
        self.held.iter().any(|button| button.action() == Some(Action::FlyToCursor))
    }
}

fn bearing(way: Vec2) -> Option<Angle> {
    (way != Vec2::ZERO).then(|| Angle::of(way))
}

#[cfg(test)]
mod tests {
    use ggez::winit::event::MouseButton;
    use ggez::winit::keyboard::KeyCode::{self, *};

    use super::*;

    const SHIP: Vec2 = Vec2::new(640.0, 360.0);

    fn holding(keys: &[KeyCode]) -> Helm {
        let mut helm = Helm::default();
        keys.iter().for_each(|&key| helm.press(Button::Key(key)));
        helm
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
            (&[KeyZ], Drive::Coast),
        ];
        for (keys, drive) in table {
            assert_eq!(holding(keys).controls(SHIP).drive, drive, "{keys:?}");
        }
    }

    #[test]
    fn the_ship_faces_the_cursor_and_flies_there_while_the_button_is_held() {
        let mut helm = Helm::default();
        helm.point_at(SHIP + Vec2::Y);
        assert_eq!(helm.controls(SHIP).drive, Drive::Face(Angle::of(Vec2::Y)));
        helm.press(Button::Mouse(MouseButton::Left));
        assert_eq!(helm.controls(SHIP).drive, fly(0.0, 1.0));
    }

    #[test]
    fn a_resting_mouse_does_not_turn_a_ship_flown_by_keys() {
        let mut helm = Helm::default();
        helm.point_at(Vec2::ZERO);
        helm.press(Button::Key(KeyD));
        helm.release(Button::Key(KeyD));
        assert_eq!(helm.controls(SHIP).drive, Drive::Coast);
    }

    #[test]
    fn a_tap_between_two_frames_still_boosts() {
        let mut helm = holding(&[Space]);
        helm.release(Button::Key(Space));
        assert!(helm.controls(SHIP).presses.boost_since(Presses::default()));
    }

    #[test]
    fn a_warp_key_warps_and_does_not_boost() {
        let presses = holding(&[KeyE]).controls(SHIP).presses;
        assert!(presses.warp_since(Presses::default()) && !presses.boost_since(Presses::default()));
    }

    #[test]
    fn losing_focus_stops_the_thrust_and_does_not_boost() {
        let mut helm = holding(&[KeyW, Space]);
        let presses = helm.controls(SHIP).presses;
        helm.release_all();
        assert_eq!(helm.controls(SHIP), Controls { drive: Drive::Coast, presses });
    }
}
