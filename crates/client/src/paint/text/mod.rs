//! Text: shaped by cosmic-text in any script, or stroked in the display face.

mod display_face;
mod fonts;
mod label;
mod typing;
mod wording;

pub(crate) use self::fonts::rasterise;
pub use self::fonts::{add_system_fonts, is_right_to_left};
pub use self::label::Label;
pub(crate) use self::label::Letter;
pub use self::typing::{TextBox, Typing};
pub use self::wording::{heading, isolated};
