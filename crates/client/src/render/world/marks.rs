//! The places that the squad is asked to go: an event's circle, and players' pings.

use std::f32::consts::{FRAC_PI_2, TAU};

use hitstop_protocol::ticks;
use hitstop_sim::content::EventEffect;

use crate::paint::{Pen, Stroke, Tint, palette};
use crate::view::effects::Effects;
use crate::view::room::RoomScene;

/// Farther than any window shows.
const OUTSIDE_REACH: f32 = 2600.0;

pub fn draw_event(pen: &mut Pen, room: &RoomScene) {
    let Some(((centre, radius, spec), (event, _))) = room.event_circle().zip(room.event()) else {
        return;
    };
    let seconds = room.animation_seconds();
    if let EventEffect::Beacon { hold_seconds, .. } = spec.effect {
        let share = f32::from(event.held) / f32::from(ticks(hold_seconds));
        pen.halo(centre, radius, 0.6 * radius, palette::EVENT.faded(0.16));
        pen.dashed_circle(
            centre,
            radius,
            seconds / 4.0,
            Stroke::plain(palette::EVENT.faded(0.7), 2.0),
        );
        pen.arc(
            centre,
            radius,
            -FRAC_PI_2,
            TAU * share.min(1.0),
            Stroke::glowing(palette::EVENT, 5.0),
        );
        pen.glow(centre, 70.0, palette::EVENT.faded(0.7));
        pen.broken_circle(
            centre,
            22.0,
            -2.0 * seconds,
            (3, 0.7),
            Stroke::glowing(palette::EVENT, 3.0),
        );
        pen.circle(
            centre,
            radius * seconds.fract(),
            Stroke::plain(palette::EVENT.faded(0.5 - 0.5 * seconds.fract()), 1.5),
        );
    } else {
        pen.halo(centre, radius, radius + OUTSIDE_REACH, palette::THREAT.faded(0.06));
        pen.halo(centre, radius, radius + 110.0, palette::THREAT.faded(0.22));
        pen.circle(centre, radius, Stroke::glowing(palette::THREAT, 3.5));
        pen.broken_circle(
            centre,
            radius + 18.0,
            seconds / 6.0,
            (60, 0.5),
            Stroke::plain(palette::THREAT.faded(0.6), 7.0),
        );
    }
}

pub fn draw_pings(pen: &mut Pen, effects: &Effects) {
    for (ship, place, life) in effects.pings.iter() {
        let (color, wave) =
            (palette::seat(ship).faded(life.opacity()), (6.0 * life.progress()).fract());
        pen.broken_circle(place, 24.0, 0.3, (4, 0.6), Stroke::glowing(color, 3.0));
        pen.circle(place, 24.0 + 50.0 * wave, Stroke::plain(color.faded(1.0 - wave), 2.0));
        pen.disc(place, 4.0, color);
    }
}
