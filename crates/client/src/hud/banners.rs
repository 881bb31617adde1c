//! The large words across the screen. Only the most pressing are shown.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_clock::{TICK_SECONDS, Tick};
use hitstop_protocol::state::RunPhase;

use crate::paint::{Label, Painter, Stroke, Tint, palette};
use crate::play::{Play, Room};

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

pub fn draw(painter: &mut Painter, play: &Play) {
    let banner = match (&play.ending, &play.room) {
        (Some(reason), _) => Some(Banner::new("DISCONNECTED", reason.to_string(), palette::DANGER)),
        (None, None) => Some(Banner::new("JOINING", "Waiting for the server", palette::TEXT)),
        (None, Some(room)) => banner_for(room),
    };
    let (kills, fade) = play.effects.milestone;
    if let Some(banner) = banner {
        draw_band(painter, banner);
    } else if fade.is_running() {
        // No band: the fight goes on behind this one.
        let color = palette::BOOST.toward(Color::WHITE, fade.strength()).faded(fade.opacity());
        let at = Vec2::new(painter.camera.centre().x, 130.0 - 14.0 * fade.progress());
        painter.write(at, Label::new(format!("{kills} KILL STREAK"), 42.0, color));
    }
}

fn banner_for(room: &Room) -> Option<Banner> {
    let (now, ship) = (room.scene.tick, room.own_ship()?);
    let seconds_to = |tick: Tick| (tick.since(now) as f32 * TICK_SECONDS).ceil().max(1.0);
    match room.scene.run.phase {
        RunPhase::Gathering => {
            Some(Banner::new("STAND BY", "The squad is gathering", palette::TEXT))
        }
        RunPhase::Fighting { from } if !now.has_reached(from) => {
            let advice = "Get ready. Boost into enemies to ram them.";
            Some(Banner::new(seconds_to(from).to_string(), advice, palette::seat(ship.id)))
        }
        RunPhase::Fighting { .. } if ship.vitals.is_flying() => None,
        RunPhase::Fighting { .. } => {
            let advice = "A teammate can revive you by staying inside your ring.";
            Some(Banner::new("WRECKED", advice, palette::DANGER))
        }
        RunPhase::Ended { victory, until } => {
            let (kills, wait) = (ship.tally.kills, seconds_to(until));
            let summary = format!("Kills {kills}  ·  New run in {wait}");
            Some(Banner::new(
                if victory { "VICTORY" } else { "DEFEATED" },
                summary,
                palette::DANGER,
            ))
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
