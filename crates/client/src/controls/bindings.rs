use ggez::winit::event::MouseButton;
use ggez::winit::keyboard::KeyCode;
use glam::Vec2;

/// The bindings in the player's words: what to press, and what it does.
pub const HINTS: [(&str, &str); 4] = [
    ("WASD / arrows / hold left click", "fly"),
    ("Space / Shift / right click", "boost and ram"),
    ("Weapons", "fire by themselves"),
    ("Esc", "quit"),
];

/// A key is named by its place, so WASD keeps its shape on every layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Key(KeyCode),
    Mouse(MouseButton),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Fly(Vec2),
    FlyToCursor,
    Boost,
}

impl Button {
    pub fn action(self) -> Option<Action> {
        use KeyCode::*;
        match self {
            Button::Key(KeyW | ArrowUp) => Some(Action::Fly(Vec2::NEG_Y)),
            Button::Key(KeyA | ArrowLeft) => Some(Action::Fly(Vec2::NEG_X)),
            Button::Key(KeyS | ArrowDown) => Some(Action::Fly(Vec2::Y)),
            Button::Key(KeyD | ArrowRight) => Some(Action::Fly(Vec2::X)),
            Button::Mouse(MouseButton::Left) => Some(Action::FlyToCursor),
            Button::Key(Space | ShiftLeft | ShiftRight) | Button::Mouse(MouseButton::Right) => {
                Some(Action::Boost)
            }
            _ => None,
        }
    }
}
