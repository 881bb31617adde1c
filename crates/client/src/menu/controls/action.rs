use ggez::winit::keyboard::KeyCode;
use glam::Vec2;
use strum::{EnumCount, VariantArray};

use super::{Button, Mouse, Pad};

/// Something that a button can be bound to in a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumCount, VariantArray)]
pub enum PlayerAction {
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

impl PlayerAction {
    pub const ALL: [PlayerAction; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

    /// Its key in the settings file, and its name on screen.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            PlayerAction::Up => ("up", "Fly up"),
            PlayerAction::Left => ("left", "Fly left"),
            PlayerAction::Down => ("down", "Fly down"),
            PlayerAction::Right => ("right", "Fly right"),
            PlayerAction::FlyToCursor => ("fly_to_cursor", "Fly to the cursor"),
            PlayerAction::Boost => ("boost", "Boost and ram"),
            PlayerAction::Warp => ("warp", "Warp, or the ship's ability"),
            PlayerAction::Pick1 => ("pick_1", "Take the left card"),
            PlayerAction::Pick2 => ("pick_2", "Take the middle card"),
            PlayerAction::Pick3 => ("pick_3", "Take the right card"),
            PlayerAction::Reroll => ("reroll", "Reroll the cards"),
            PlayerAction::Banish => ("banish", "Banish a card"),
            PlayerAction::Skip => ("skip", "Skip the cards"),
            PlayerAction::Ping => ("ping", "Ping a place"),
            PlayerAction::Pause => ("pause", "Pause"),
            PlayerAction::Chat => ("chat", "Chat"),
            PlayerAction::WatchNext => ("watch_next", "Watch the next ship"),
            PlayerAction::NetGraph => ("net_graph", "Net graph"),
            PlayerAction::SaveCapture => ("save_capture", "Save a capture"),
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
        self.way().is_some()
            || matches!(self, PlayerAction::FlyToCursor | PlayerAction::Boost | PlayerAction::Warp)
    }

    pub fn way(self) -> Option<Vec2> {
        match self {
            PlayerAction::Up => Some(Vec2::NEG_Y),
            PlayerAction::Left => Some(Vec2::NEG_X),
            PlayerAction::Down => Some(Vec2::Y),
            PlayerAction::Right => Some(Vec2::X),
            _ => None,
        }
    }

    pub(super) fn default_buttons(self) -> Vec<Button> {
        use KeyCode::*;
        let (keys, mouse, pad): (&[KeyCode], Option<Mouse>, &[Pad]) = match self {
            PlayerAction::Up => (&[KeyW, ArrowUp], None, &[Pad::Up]),
            PlayerAction::Left => (&[KeyA, ArrowLeft], None, &[Pad::Left]),
            PlayerAction::Down => (&[KeyS, ArrowDown], None, &[Pad::Down]),
            PlayerAction::Right => (&[KeyD, ArrowRight], None, &[Pad::Right]),
            PlayerAction::FlyToCursor => (&[], Some(Mouse::Left), &[]),
            PlayerAction::Boost => (
                &[Space, ShiftLeft, ShiftRight],
                Some(Mouse::Right),
                &[Pad::South, Pad::RightTrigger],
            ),
            PlayerAction::Warp => {
                (&[KeyE, KeyQ], Some(Mouse::Middle), &[Pad::LeftTrigger, Pad::LeftBumper])
            }
            // The three buttons are laid out as the cards are, and leave the other thumb on the stick.
            PlayerAction::Pick1 => (&[Digit1, Numpad1], None, &[Pad::West]),
            PlayerAction::Pick2 => (&[Digit2, Numpad2], None, &[Pad::North]),
            PlayerAction::Pick3 => (&[Digit3, Numpad3], None, &[Pad::East]),
            // A gamepad has no button left, and reaches these four through the menu.
            PlayerAction::Reroll => (&[KeyR], None, &[]),
            PlayerAction::Banish => (&[KeyB], None, &[]),
            PlayerAction::Skip => (&[KeyX], None, &[]),
            PlayerAction::Ping => (&[KeyF], None, &[]),
            PlayerAction::Pause => (&[KeyP], None, &[Pad::Select]),
            PlayerAction::Chat => (&[Enter, KeyT], None, &[]),
            PlayerAction::WatchNext => (&[Tab], None, &[Pad::RightBumper]),
            PlayerAction::NetGraph => (&[F3], None, &[]),
            PlayerAction::SaveCapture => (&[F9], None, &[]),
        };
        (keys.iter().copied().map(Button::Key))
            .chain(mouse.map(Button::Mouse))
            .chain(pad.iter().copied().map(Button::Pad))
            .collect()
    }
}
