//! The large words across the screen. Only the most pressing are shown.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_clock::TICK_SECONDS;
use hitstop_protocol::state::{Life, RunPhase};

use super::headlines;
use crate::paint::{Label, Painter, Stroke, Tint, palette};
use crate::play::Play;
use crate::room::Room;

const BAND_HEIGHT: f32 = 124.0;

struct Banner {
    title: String,
    detail: String,
    color: Color,
}

impl Banner {
    fn new(title: impl Into<String>, detail: impl Into<String>, color: Color) -> Banner {
        Banner { title: title.into(), detail: detail.into(), color }
    }
}

pub fn draw(painter: &mut Painter, play: &Play, room: &Room, wants_pause: bool) {
    if let Some(banner) = banner_for(room, wants_pause) {
        draw_band(painter, banner);
    } else if !room.has_ended() {
        headlines::draw(painter, room, &play.effects);
    }
}

fn banner_for(room: &Room, wants_pause: bool) -> Option<Banner> {
    let ship = room.own_ship()?;
    match (room.scene.run.phase, ship.vitals.life) {
        (RunPhase::Ended { .. }, _) => None,
        _ if room.is_paused && wants_pause => {
            Some(Banner::new("PAUSED", "Press P to play on.", palette::TEXT))
        }
        (RunPhase::Gathering, _) => {
            Some(Banner::new("STAND BY", "The squad is gathering", palette::TEXT))
        }
        (RunPhase::Fighting { from }, _) if room.is_counting_down() => {
            let advice = "Weapons fire by themselves. Boost into enemies to ram them.";
            let count = room.seconds_to(from).ceil().to_string();
            Some(Banner::new(count, advice, palette::seat(ship.id)))
        }
        (_, Life::Flying) => None,
        (_, Life::Defying { left }) => {
            let seconds = (f32::from(left) * TICK_SECONDS).ceil();
            let advice = format!("Boost or warp to return now, or wait {seconds} s.");
            Some(Banner::new("DEATH DEFIANCE", advice, palette::DEFIANCE))
        }
        (_, Life::Wrecked { .. }) => {
            let advice = "A teammate can revive you by staying inside your ring.";
            Some(Banner::new("WRECKED", advice, palette::DANGER))
        }
    }
}

fn draw_band(painter: &mut Painter, Banner { title, detail, color }: Banner) {
    let size = painter.camera.size();
    let top = size.y * 0.25 - BAND_HEIGHT / 2.0;
    painter.pen.rectangle(Vec2::new(0.0, top), size.with_y(BAND_HEIGHT), palette::PANEL);
    for y in [top, top + BAND_HEIGHT] {
        let rule = [Vec2::new(0.0, y), size.with_y(y)];
        painter.pen.path(&rule, Stroke::glowing(color.faded(0.6), 1.5));
    }
    painter.write(Vec2::new(size.x / 2.0, top + 44.0), Label::new(title, 58.0, color));
    let detail = Label::new(detail, 20.0, palette::TEXT).wrapped_at(size.x - 2.0 * super::MARGIN);
    painter.write(Vec2::new(size.x / 2.0, top + 94.0), detail);
}
