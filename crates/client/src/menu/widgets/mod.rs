//! What menus are made of.
//!
//! A [`Page`] is plain data, built afresh for each frame and each input, so what is drawn and what
//! can be pressed never differ. `I` is what pressing a widget means.

mod controls;
mod draw;
mod logo;
mod shapes;
mod text;

use std::sync::Arc;

use ggez::graphics::{Color, Rect};
use glam::{IVec2, Vec2};
use hitstop_protocol::state::Choice;
use hitstop_protocol::{EnemyKind, ShipClass};
use hitstop_sim::Content;

pub use self::controls::place_in_field;
pub use self::draw::{PageFocus, draw};
pub use self::text::LINE_PITCH;
use crate::paint::{Camera, Typing, palette};

/// A page is laid out at this size, and centred in a window of another shape.
pub const PAGE_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

pub const ACCENT: Color = palette::hex(0x3df2ff);
pub const GO: Color = palette::hex(0x5cffa8);
pub const CAUTION: Color = palette::hex(0xffc24d);
pub const STOP: Color = palette::hex(0xff5c8a);

pub struct Page<I> {
    pub veil: Veil,
    pub widgets: Vec<Widget<I>>,
    /// Has the focus until the player moves it.
    pub first_focus: Option<I>,
}

/// What lies between a page and the fight behind it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Veil {
    None,
    /// Dark on the left, and clear on the right.
    Side,
    Full,
}

pub struct Widget<I> {
    pub area: Rect,
    pub look: Look,
    pub intent: Option<I>,
}

pub enum Look {
    Logo,
    /// One line of the display face, as high as the area.
    Heading(Words),
    /// Wrapped to the area, in lines of the given height.
    Text(Words, f32),
    /// Each is wrapped, and begins below the last.
    Paragraphs(Vec<Words>, f32),
    Panel(Color),
    /// `detail` is a line under the label, which then stands on the left.
    Button {
        label: String,
        detail: Option<String>,
        color: Color,
    },
    /// A ground for other widgets, to be pressed as one.
    Card {
        color: Color,
        is_chosen: bool,
    },
    Field {
        typing: Typing,
        placeholder: &'static str,
    },
    /// With a share it is a slider, and without one a choice between arrows.
    Dial {
        label: &'static str,
        reading: String,
        share: Option<f32>,
    },
    Gauge {
        share: f32,
        color: Color,
    },
    Portrait {
        content: Arc<Content>,
        class: ShipClass,
        color: Color,
    },
    /// The sign of a card, in its own colour.
    Icon(Arc<Content>, Choice),
    Enemy(Arc<Content>, EnemyKind),
    Spinner,
}

pub struct Words {
    pub text: String,
    pub color: Color,
    pub align: Align,
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    /// Centred across and down.
    Centre,
    Right,
}

impl Words {
    pub fn left(text: impl Into<String>, color: Color) -> Words {
        Words { text: text.into(), color, align: Align::Left }
    }

    pub fn centred(text: impl Into<String>, color: Color) -> Words {
        Words { align: Align::Centre, ..Words::left(text, color) }
    }

    pub fn right(text: impl Into<String>, color: Color) -> Words {
        Words { align: Align::Right, ..Words::left(text, color) }
    }
}

impl Look {
    pub fn button(label: impl Into<String>, color: Color) -> Look {
        Look::Button { label: label.into(), detail: None, color }
    }
}

/// Where a page's top left corner is, to the menus' camera.
pub fn page_origin(camera: &Camera) -> Vec2 {
    (camera.size() - PAGE_SIZE) / 2.0
}

/// The part of a dial that holds its arrows or its track.
pub fn dial_track(area: Rect) -> Rect {
    Rect::new(area.right() - 216.0, area.y, 190.0, area.h)
}

impl<I: Copy + PartialEq> Page<I> {
    pub fn new(veil: Veil) -> Page<I> {
        Page { veil, widgets: Vec::new(), first_focus: None }
    }

    pub fn show(&mut self, area: impl Into<Rect>, look: Look) {
        self.widgets.push(Widget { area: area.into(), look, intent: None });
    }

    pub fn offer(&mut self, area: impl Into<Rect>, look: Look, intent: I) {
        self.widgets.push(Widget { area: area.into(), look, intent: Some(intent) });
        self.first_focus.get_or_insert(intent);
    }

    pub fn area_of(&self, intent: I) -> Option<Rect> {
        self.offers().find(|&(offered, _)| offered == intent).map(|(_, area)| area)
    }

    pub fn intent_at(&self, point: Vec2) -> Option<I> {
        self.offers().filter(|(_, area)| area.contains(point)).last().map(|(intent, _)| intent)
    }

    /// The nearest widget that lies wholly that way, with a leaning to those in line.
    pub fn neighbour(&self, from: I, way: IVec2) -> Option<I> {
        let (from, way) = (self.area_of(from)?, way.as_vec2());
        let costs = self.offers().filter_map(|(intent, to)| {
            let offset = Vec2::from(to.center()) - Vec2::from(from.center());
            let gap = offset.abs() - (Vec2::from(to.size()) + Vec2::from(from.size())) / 2.0;
            let (ahead, across) = (gap.dot(way.abs()), way.perp().abs());
            let aside = 4.0 * gap.dot(across).max(0.0) + 0.05 * offset.abs().dot(across);
            (offset.dot(way) > 0.0 && ahead >= 0.0).then_some((intent, ahead + aside))
        });
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(intent, _)| intent)
    }

    /// The next in the order in which they were offered, going round.
    pub fn after(&self, from: I) -> Option<I> {
        let intents = || self.offers().map(|(intent, _)| intent);
        intents().skip_while(|&intent| intent != from).chain(intents()).nth(1)
    }

    pub fn offers(&self) -> impl Iterator<Item = (I, Rect)> {
        self.widgets.iter().filter_map(|widget| Some((widget.intent?, widget.area)))
    }
}
