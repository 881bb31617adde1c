use ggez::winit::event::MouseButton;
use ggez::winit::keyboard::KeyCode;
use glam::Vec2;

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
    Warp,
    /// The card with this index.
    Pick(u8),
    Pause,
    SaveCapture,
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
            Button::Key(KeyE | KeyQ) | Button::Mouse(MouseButton::Middle) => Some(Action::Warp),
            Button::Key(Digit1 | Numpad1) => Some(Action::Pick(0)),
            Button::Key(Digit2 | Numpad2) => Some(Action::Pick(1)),
            Button::Key(Digit3 | Numpad3) => Some(Action::Pick(2)),
            Button::Key(KeyP) => Some(Action::Pause),
            Button::Key(F9) => Some(Action::SaveCapture),
            _ => None,
        }
    }
}
