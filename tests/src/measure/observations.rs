use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_clock::{Scope, Tick};
use hitstop_predict::{Client, Traffic};
use hitstop_protocol::ShipId;

use super::accuracy::Accuracy;
use super::audit::Audit;
use super::continuity::Continuity;
use super::costs::Costs;
use super::heard::Heard;
use super::positions::Picture;
use super::repairs::Repairs;
use super::timeline::Lane;
use super::truth::Truth;

/// All that one ship's client has been seen to do.
pub(crate) struct Observations {
    pub ship: ShipId,
    pub heard: Heard,
    pub accuracy: Accuracy,
    pub continuity: Continuity,
    pub repairs: Repairs,
    pub audits: Vec<Audit>,
    /// From dialling until its ship was first in its picture of a fight.
    pub flying_after: Option<Duration>,
    pub largest_datagram: usize,
    /// Its traffic when its part of the scenario began, and when the scenario stopped.
    pub traffic: [(Instant, Traffic); 2],
    /// The real time taken by each frame that had a snapshot, up to its picture.
    pub costs: Costs,
    pub lane: Lane,
    dialled: Instant,
    /// The newest tick that it has drawn.
    newest_drawn: Option<Tick>,
}

impl Observations {
    pub fn new(ship: ShipId, now: Instant) -> Observations {
        Observations {
            ship,
            heard: Heard::new(ship),
            accuracy: Accuracy::new(now),
            continuity: Continuity::default(),
            repairs: Repairs::default(),
            audits: Vec::new(),
            flying_after: None,
            largest_datagram: 0,
            traffic: [(now, Traffic::default()); 2],
            costs: Default::default(),
            lane: Lane::named(format!("ship {}", ship.0)),
            dialled: now,
            newest_drawn: None,
        }
    }

    /// Measures the picture that has just been drawn.
    pub fn see(&mut self, picture: Picture, now: Instant) {
        let (tick, picture) = (picture.positions.tick, Arc::new(picture));
        if picture.positions.fighting && picture.positions.ship(self.ship).is_some() {
            self.flying_after.get_or_insert(now - self.dialled);
        }
        if self.newest_drawn.is_none_or(|newest| tick.is_after(newest)) {
            self.newest_drawn = Some(tick);
            self.accuracy.drawn(picture.clone(), now);
        }
        self.continuity.see(picture);
    }

    /// How far the client's frozen time is from the server's.
    pub fn pause_error(&self, client: &mut Client, truth: &Truth) -> Duration {
        let of_the_room = self.heard.owed_freezes(truth).filter(|it| it.scope == Scope::Room);
        let frozen = of_the_room.map(|it| it.impact.length()).sum();
        client.game().map_or(Duration::ZERO, |game| game.paused_total()).abs_diff(frozen)
    }
}
