//! Below the ship: whom the camera follows, or else the lesson of a first run.

use glam::Vec2;
use hitstop_protocol::ShipId;
use hitstop_sim::content::Ability;

use super::Prompts;
use super::area::Area;
use super::layout::Layout;
use super::trim::{self, KeyCap, small_print, title};
use crate::paint::{Label, Painter, Stroke, Tint, palette};
use crate::view::hints::{Hints, Lesson};
use crate::view::room::RoomScene;

const LESSON_SIZE: Vec2 = Vec2::new(480.0, 60.0);

#[derive(Clone, Copy)]
pub enum Advice {
    Watching(ShipId),
    Lesson { lesson: Lesson, is_done: bool },
}

impl Advice {
    pub fn of(room: &RoomScene, hints: &Hints) -> Option<Advice> {
        if room.is_spectating || room.viewed_id() != room.own_id {
            return Some(Advice::Watching(room.viewed_id()));
        }
        let lesson = hints.lesson().filter(|_| Hints::pupil(room).is_some())?;
        Some(Advice::Lesson { lesson, is_done: hints.praise.is_running() })
    }

    pub fn area(self, layout: &Layout) -> Area {
        match self {
            Advice::Watching(_) => layout.watching,
            Advice::Lesson { .. } => Area::around(
                layout.cards.middle(layout.cards.size.y - LESSON_SIZE.y / 2.0),
                LESSON_SIZE,
            ),
        }
    }

    pub fn draw(self, painter: &mut Painter, layout: &Layout, room: &RoomScene, prompts: &Prompts) {
        let area = self.area(layout);
        match self {
            Advice::Watching(ship) => {
                let word = small_print("watching", palette::QUIET_TEXT);
                let name = Label::new(room.name_of(ship), 18.0, palette::seat(ship));
                let size = area.size.with_x(word.width().max(name.width()) + 24.0);
                trim::veil(&mut painter.pen, Area::around(area.centre(), size));
                painter.write(area.middle(11.0), word);
                painter.write(area.middle(28.0), name);
            }
            Advice::Lesson { lesson, is_done } => {
                let ability =
                    room.own_ship().and_then(|it| room.content[it.build.class].ability.as_ref());
                draw_lesson(painter, area, (lesson, is_done), ability, prompts)
            }
        }
    }
}

fn draw_lesson(
    painter: &mut Painter,
    area: Area,
    (lesson, is_done): (Lesson, bool),
    ability: Option<&Ability>,
    prompts: &Prompts,
) {
    let (word, binding, detail, color) = match lesson {
        Lesson::Steer => {
            ("fly", &prompts.fly, "Your weapons aim and fire by themselves.", palette::WEAPON)
        }
        Lesson::Boost => {
            ("boost", &prompts.boost, "A burst of speed, the way you are steering.", palette::BOOST)
        }
        Lesson::Ram => (
            "ram",
            &prompts.boost,
            "Boost into an enemy, and send it through the others.",
            palette::BOOST,
        ),
        Lesson::Warp => (
            ability.map_or("warp", |it| &it.name),
            &prompts.warp,
            ability.map_or("Jump ahead, and cut through whatever is in the way.", |it| &it.blurb),
            palette::WARP,
        ),
    };
    let (pen, color) = (&mut painter.pen, if is_done { palette::HULL } else { color });
    trim::plate(
        pen,
        area,
        palette::SPACE.toward(color, 0.05).faded(0.6),
        Stroke::glowing(color.faded(0.8), 1.4),
    );
    let learned = lesson as usize + usize::from(is_done);
    trim::pips(pen, area.part(area.size.x - 78.0, 17.0, 64.0, 5.0), Lesson::ALL.len(), |pip| {
        if pip < learned { palette::HULL } else { trim::UNLIT }
    });

    let word = title(word, 24.0, color).flush_left();
    let after_word = area.at(28.0 + word.width(), 20.0);
    painter.write(area.at(16.0, 20.0), word);
    if is_done {
        let tick = [[0.0, 0.0], [6.0, 6.0], [17.0, -7.0]].map(|at| after_word + Vec2::from(at));
        painter.pen.path(&tick, Stroke::glowing(color, 3.0));
    } else if let Some(key) = KeyCap::new(binding) {
        let centre = after_word + Vec2::X * key.width() / 2.0;
        key.draw(painter, centre, color);
    }
    painter.write(area.at(16.0, 45.0), Label::new(detail, 16.0, palette::TEXT).flush_left());
}
