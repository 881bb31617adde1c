//! What a scenario does to its clients and its server over time.

use std::time::Duration;

use hitstop_clock::Speed;
use hitstop_protocol::{Angle, Controls, Drive};
use serde::Deserialize;
use toml::Spanned;

use crate::scenario::bounded::{Coordinate, Seconds};
use crate::scenario::{LinkEntry, SpeedFactor};

/// `elapsed` counts from tick 0, and is `None` before it and after the scenario has stopped.
fn has_come(seconds: f64, elapsed: Option<Duration>) -> bool {
    elapsed.is_some_and(|it| it.as_secs_f64() >= seconds)
}

fn is_during(at: Seconds, seconds: Seconds, elapsed: Option<Duration>) -> bool {
    has_come(at.0, elapsed) && !has_come(at.0 + seconds.0, elapsed)
}

/// A span of wall time in which a link carries nothing, or a program does not run.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Outage {
    /// Left out, a blackout is of every link, a stall is of the server, and a crash or a leave is of ship 0.
    pub ship: Option<Spanned<usize>>,
    at: Seconds,
    seconds: Seconds,
}

impl Outage {
    pub fn ship(&self) -> Option<usize> {
        self.ship.as_ref().map(|ship| *ship.get_ref())
    }

    pub fn covers(&self, elapsed: Option<Duration>) -> bool {
        is_during(self.at, self.seconds, elapsed)
    }

    pub fn has_begun(&self, elapsed: Option<Duration>) -> bool {
        has_come(self.at.0, elapsed)
    }

    pub fn is_over(&self, elapsed: Option<Duration>) -> bool {
        has_come(self.at.0 + self.seconds.0, elapsed)
    }
}

/// A span in which a link has other conditions.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Weather {
    /// Left out, it is on every link.
    pub ship: Option<Spanned<usize>>,
    at: Seconds,
    seconds: Seconds,
    pub link: LinkEntry,
}

impl Weather {
    pub fn covers(&self, ship: usize, elapsed: Option<Duration>) -> bool {
        self.ship.as_ref().is_none_or(|own| *own.get_ref() == ship)
            && is_during(self.at, self.seconds, elapsed)
    }
}

/// What befalls one client in an instant: its address changes, or its world is corrupted.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Incident {
    pub ship: Option<Spanned<usize>>,
    at: Seconds,
}

impl Incident {
    pub fn has_come(&self, elapsed: Option<Duration>) -> bool {
        has_come(self.at.0, elapsed)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SpeedChange {
    #[serde(default)]
    at: Seconds,
    pub test_speed: SpeedFactor,
}

impl SpeedChange {
    pub fn latest(changes: &[SpeedChange], elapsed: Option<Duration>) -> Option<Speed> {
        let made = changes.iter().filter(|change| has_come(change.at.0, elapsed));
        made.max_by(|a, b| a.at.0.total_cmp(&b.at.0)).map(|change| change.test_speed.get().into())
    }
}

/// A span in which the sim stands still, so that each client can be held against it at the end.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Halt {
    at: Seconds,
    seconds: Seconds,
}

impl Halt {
    pub fn covers(&self, elapsed: Option<Duration>) -> bool {
        is_during(self.at, self.seconds, elapsed)
    }
}

/// A change of one ship's controls, which holds until the next.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct InputEntry {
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
    pub fn new<'a>(inputs: impl Iterator<Item = &'a InputEntry>) -> InputScript {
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
