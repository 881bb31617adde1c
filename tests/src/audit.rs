//! Holds a client against a server that has stood still for long enough to be caught up with.

use std::collections::{HashMap, HashSet};

use hitstop_protocol::state::{Enemy, Mortality, Role, Scene};
use hitstop_protocol::{ShipId, distance_from_view};
use serde::Serialize;

use crate::participant::Participant;
use crate::report::millis;
use crate::truth::Truth;

/// What a snapshot's rounding can leave: of a place near the ship, of one further off, and of health.
const NEAR: f32 = 250.0;
const NEAR_TOLERANCE: f32 = 0.2;
const FAR_TOLERANCE: f32 = 1.6;
const HEALTH_TOLERANCE: f32 = 0.07;

#[derive(Debug, Serialize)]
pub(crate) struct Audit {
    /// As the audit began. It and `time_dilation` are `None` for a client that was not in the game.
    lead_ms: Option<f64>,
    converged: bool,
    divergence: Option<String>,
    pause_error_ms: Option<f64>,
    signals_exact: bool,
    time_dilation: Option<f32>,
}

impl Audit {
    pub fn of(seen: &mut Participant, lead_ms: Option<f64>, scene: &Scene, truth: &Truth) -> Audit {
        let (divergence, time_dilation) = match seen.client.game() {
            Some(game) => (
                divergence(game.viewed_ship(), &game.confirmed().scene(), scene),
                Some(game.pacer().time_dilation().into()),
            ),
            None => (Some("the client is not in the game".to_owned()), None),
        };
        let is_playing = time_dilation.is_some();
        Audit {
            lead_ms,
            converged: divergence.is_none(),
            divergence,
            pause_error_ms: is_playing.then(|| millis(seen.pause_error(truth))),
            signals_exact: is_playing && seen.heard.are_signals_exact(truth),
            time_dilation,
        }
    }
}

/// The first way in which a replica centred on `viewed` differs from the truth, if it does.
pub fn divergence(viewed: ShipId, replica: &Scene, truth: &Scene) -> Option<String> {
    if (replica.tick, replica.run) != (truth.tick, truth.run) {
        return Some(format!("the run is as of {:?}, not {:?}", replica.tick, truth.tick));
    }
    let state = |scene: &Scene| scene.ship(viewed).map(|it| (it.flight, it.vitals, it.tally));
    let Some((flight, ..)) = state(truth).filter(|&real| Some(real) == state(replica)) else {
        return Some("its own ship differs".to_owned());
    };
    if let Some(ship) = truth.ships.iter().find(|it| {
        replica.ship(it.id).is_none_or(|copy| (&copy.build, copy.vitals) != (&it.build, it.vitals))
    }) {
        return Some(format!("{:?} differs", ship.id));
    }

    let centre = flight.position;
    let copies: HashMap<_, _> = replica.enemies.iter().map(|it| (it.id, it)).collect();
    let is_copied = |real: &Enemy| {
        let is_near = real.body.position.distance(centre) < NEAR;
        copies.get(&real.id).is_some_and(|copy| {
            let error = copy.body.position.distance(real.body.position);
            error < if is_near { NEAR_TOLERANCE } else { FAR_TOLERANCE }
                && (copy.health.hp - real.health.hp).abs() < HEALTH_TOLERANCE
                && copy.brain.phase == real.brain.phase
        })
    };
    let living = truth.enemies.iter().filter(|it| it.health.mortality == Mortality::Living);
    let mut in_view = living.filter(|it| distance_from_view(centre, it.body.position) == 0.0);
    if let Some(real) = in_view.find(|real| !is_copied(real)) {
        return Some(format!("{real:?} is held as {:?}", copies.get(&real.id)));
    }

    let enemies: HashSet<_> = truth.enemies.iter().map(|it| it.id).collect();
    let objects: HashSet<_> = truth.objects.iter().map(|it| it.id).collect();
    let held: HashSet<_> = replica.objects.iter().map(|it| it.id).collect();
    // A ship's shot is sent once, and may end early in a replica by meeting an enemy that it truly missed.
    let lasting = truth.objects.iter().filter(|it| !matches!(it.role, Role::Shot(_)));
    let lasting = lasting.filter(|it| it.path.expires.is_after(truth.tick));
    let mut in_view = lasting.filter(|it| distance_from_view(centre, it.path.position) == 0.0);
    let ghost_enemy = replica.enemies.iter().find(|it| !enemies.contains(&it.id));
    let ghost_object = replica.objects.iter().find(|it| !objects.contains(&it.id));
    (ghost_enemy.map(|it| format!("{it:?} is a ghost")))
        .or(ghost_object.map(|it| format!("{it:?} is a ghost")))
        .or(in_view.find(|it| !held.contains(&it.id)).map(|it| format!("{it:?} is missing")))
}
