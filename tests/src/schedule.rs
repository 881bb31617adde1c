//! What a scenario does to its clients and its server over time.

use std::time::Duration;

use hitstop_protocol::{Angle, Controls, Drive};
use serde::Deserialize;
use toml::Spanned;

use crate::bounded::{Coordinate, Seconds};

/// A span of wall time in which a link carries nothing, or a program does not run.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Outage {
    /// Left out, a blackout is of every link and a stall is of the server.
    pub ship: Option<Spanned<usize>>,
    at: Seconds,
    seconds: Seconds,
}

impl Outage {
    pub fn ship(&self) -> Option<usize> {
        self.ship.as_ref().map(|ship| *ship.get_ref())
    }

    /// `elapsed` counts from tick 0, and is `None` before it.
    pub fn covers(&self, elapsed: Option<Duration>) -> bool {
        elapsed
            .is_some_and(|it| (self.at.0..self.at.0 + self.seconds.0).contains(&it.as_secs_f64()))
    }
}

/// A change of one ship's controls, which holds until the next.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Input {
    pub tick: u32,
    pub ship: Option<Spanned<usize>>,
    /// A heading in radians. Left out, the ship coasts.
    fly: Option<Coordinate>,
    boost: bool,
    warp: bool,
}

/// One ship's scripted controls, in order of tick.
pub(crate) struct InputScript(Vec<(u32, Controls)>);

impl InputScript {
    pub fn new<'a>(inputs: impl Iterator<Item = &'a Input>) -> InputScript {
        let mut inputs: Vec<_> = inputs.collect();
        inputs.sort_by_key(|input| input.tick);
        let mut held = Controls::default();
        let steps = inputs.into_iter().map(|input| {
            held.drive = input
                .fly
                .map_or(Drive::Coast, |heading| Drive::Fly(Angle::from_radians(heading.get())));
            if input.boost {
                held.presses.press_boost();
            }
            if input.warp {
                held.presses.press_warp();
            }
            (input.tick, held)
        });
        InputScript(steps.collect())
    }

    /// `None` before the first input.
    pub fn at(&self, tick: i32) -> Option<Controls> {
        let begun = self.0.partition_point(|&(from, _)| i64::from(from) <= tick.into());
        begun.checked_sub(1).map(|index| self.0[index].1)
    }
}
