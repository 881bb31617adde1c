//! Ways to fly that take no notice of enemies.

use std::f32::consts::TAU;
use std::time::Duration;

use glam::Vec2;
use hitstop_protocol::state::{Build, Scene};
use hitstop_protocol::{Angle, Answer, Controls, Drive, ShipId};
use hitstop_sim::Dice;

const EIGHTH: f32 = TAU / 8.0;
/// A ship in a scrum turns back beyond this distance from the squad's centre.
const SCRUM_RADIUS: f32 = 150.0;
const SCRUM_SECONDS: (f32, f32) = (0.15, 0.5);
const SQUARE_SIDE: Duration = Duration::from_secs(2);

/// The nearest of the eight directions that four keys give.
pub(crate) fn on_keys(angle: Angle) -> Angle {
    Angle::from_radians((angle.radians() / EIGHTH).round() * EIGHTH)
}

/// The controls to hold after `held`, and for how long.
pub(crate) fn scrum(
    scene: &Scene,
    ship: ShipId,
    held: Controls,
    dice: &mut Dice,
) -> (Controls, Duration) {
    let places = scene.ships.iter().map(|ship| ship.flight.position);
    let centre = places.sum::<Vec2>() / scene.ships.len() as f32;
    let way_back = scene.ship(ship).map(|own| centre - own.flight.position);
    let way = way_back.filter(|way| way.length() > SCRUM_RADIUS).unwrap_or(dice.direction());
    let mut presses = held.presses;
    if dice.fraction() < 1.0 / 8.0 {
        presses.press_boost();
    }
    let seconds = dice.between(SCRUM_SECONDS.0, SCRUM_SECONDS.1);
    (
        Controls { drive: Drive::Fly(on_keys(Angle::of(way))), presses },
        Duration::from_secs_f32(seconds),
    )
}

/// `None` without an offer.
pub fn pick_at_random(build: &Build, dice: &mut Dice) -> Option<Answer> {
    dice.pick((0..).zip(&build.picks.offer).map(|(index, _)| (Answer::Take(index), 1.0)))
}

/// The controls for the side of a square that follows `held`, and for how long to hold them.
pub fn square(held: Controls) -> (Controls, Duration) {
    let heading = match held.drive {
        Drive::Fly(last) => on_keys(Angle::of(last.direction().perp())),
        Drive::Face(_) | Drive::Coast => Angle::default(),
    };
    (Controls { drive: Drive::Fly(heading), ..held }, SQUARE_SIDE)
}
