use ggez::winit::keyboard::KeyCode;
use glam::Vec2;
use strum::{EnumCount, VariantArray};

use super::{Button, Mouse, Pad};

/// Something that a button can be bound to in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumCount, VariantArray)]
pub enum Action {
    Up,
    Left,
    Down,
    Right,
    FlyToCursor,
    Boost,
    Warp,
    Pick1,
    Pick2,
    Pick3,
    Reroll,
    Banish,
    Skip,
    Ping,
    Pause,
    Chat,
    WatchNext,
    NetGraph,
    SaveCapture,
}

impl Action {
    pub const ALL: [Action; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

    /// Its key in the settings file, and its name on screen.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Action::Up => ("up", "Fly up"),
            Action::Left => ("left", "Fly left"),
            Action::Down => ("down", "Fly down"),
            Action::Right => ("right", "Fly right"),
            Action::FlyToCursor => ("fly_to_cursor", "Fly to the cursor"),
            Action::Boost => ("boost", "Boost and ram"),
            Action::Warp => ("warp", "Warp, or the ship's ability"),
            Action::Pick1 => ("pick_1", "Take the left card"),
            Action::Pick2 => ("pick_2", "Take the middle card"),
            Action::Pick3 => ("pick_3", "Take the right card"),
            Action::Reroll => ("reroll", "Reroll the cards"),
            Action::Banish => ("banish", "Banish a card"),
            Action::Skip => ("skip", "Skip the cards"),
            Action::Ping => ("ping", "Ping a place"),
            Action::Pause => ("pause", "Pause"),
            Action::Chat => ("chat", "Chat"),
            Action::WatchNext => ("watch_next", "Watch the next ship"),
            Action::NetGraph => ("net_graph", "Net graph"),
            Action::SaveCapture => ("save_capture", "Save a capture"),
        }
    }

    pub fn key(self) -> &'static str {
        self.words().0
    }

    pub fn title(self) -> &'static str {
        self.words().1
    }

    /// Whether it controls the ship.
    pub fn flies(self) -> bool {
        self.way().is_some() || matches!(self, Action::FlyToCursor | Action::Boost | Action::Warp)
    }

    pub fn way(self) -> Option<Vec2> {
        match self {
            Action::Up => Some(Vec2::NEG_Y),
            Action::Left => Some(Vec2::NEG_X),
            Action::Down => Some(Vec2::Y),
            Action::Right => Some(Vec2::X),
            _ => None,
        }
    }

    pub(super) fn default_buttons(self) -> Vec<Button> {
        use KeyCode::*;
        let (keys, mouse, pad): (&[KeyCode], Option<Mouse>, &[Pad]) = match self {
            Action::Up => (&[KeyW, ArrowUp], None, &[Pad::Up]),
            Action::Left => (&[KeyA, ArrowLeft], None, &[Pad::Left]),
            Action::Down => (&[KeyS, ArrowDown], None, &[Pad::Down]),
            Action::Right => (&[KeyD, ArrowRight], None, &[Pad::Right]),
            Action::FlyToCursor => (&[], Some(Mouse::Left), &[]),
            Action::Boost => (
                &[Space, ShiftLeft, ShiftRight],
                Some(Mouse::Right),
                &[Pad::South, Pad::RightTrigger],
            ),
            Action::Warp => {
                (&[KeyE, KeyQ], Some(Mouse::Middle), &[Pad::LeftTrigger, Pad::LeftBumper])
            }
            // The three buttons are laid out as the cards are, and leave the other thumb on the stick.
            Action::Pick1 => (&[Digit1, Numpad1], None, &[Pad::West]),
            Action::Pick2 => (&[Digit2, Numpad2], None, &[Pad::North]),
            Action::Pick3 => (&[Digit3, Numpad3], None, &[Pad::East]),
            // A gamepad has no button left, and reaches these four through the menu.
            Action::Reroll => (&[KeyR], None, &[]),
            Action::Banish => (&[KeyB], None, &[]),
            Action::Skip => (&[KeyX], None, &[]),
            Action::Ping => (&[KeyF], None, &[]),
            Action::Pause => (&[KeyP], None, &[Pad::Select]),
            Action::Chat => (&[Enter, KeyT], None, &[]),
            Action::WatchNext => (&[Tab], None, &[Pad::RightBumper]),
            Action::NetGraph => (&[F3], None, &[]),
            Action::SaveCapture => (&[F9], None, &[]),
        };
        (keys.iter().copied().map(Button::Key))
            .chain(mouse.map(Button::Mouse))
            .chain(pad.iter().copied().map(Button::Pad))
            .collect()
    }
}
