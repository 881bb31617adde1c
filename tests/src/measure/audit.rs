//! Holds a client against a server that has stood still for long enough to be caught up with.

use std::fmt::Debug;

use hitstop_predict::Client;
use hitstop_sim::Sim;
use serde::Serialize;

use super::observations::Observations;
use crate::measure::report::millis;
use crate::measure::truth::Truth;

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
    pub fn of(
        client: &mut Client,
        seen: &Observations,
        lead_ms: Option<f64>,
        server: &Sim,
        truth: &Truth,
    ) -> Audit {
        let (divergence, time_dilation) = match client.game() {
            Some(game) => (
                divergence(&game.confirmed().sim, server),
                Some(game.pacer().time_dilation().into()),
            ),
            None => (Some("the client is not in the game".to_owned()), None),
        };
        let is_playing = time_dilation.is_some();
        Audit {
            lead_ms,
            converged: divergence.is_none(),
            divergence,
            pause_error_ms: is_playing.then(|| millis(seen.pause_error(client, truth))),
            signals_exact: is_playing && seen.heard.are_signals_exact(truth),
            time_dilation,
        }
    }
}

/// How a confirmed world differs from the server's, if one bit of it does.
pub fn divergence(confirmed: &Sim, server: &Sim) -> Option<String> {
    fn first_difference<T: PartialEq + Debug>(held: &[T], real: &[T]) -> Option<String> {
        let place = (0..held.len().max(real.len())).find(|&it| held.get(it) != real.get(it))?;
        Some(format!("{:?} is held as {:?}", real.get(place), held.get(place)))
    }
    if confirmed.save() == server.save() {
        return None;
    }
    let (held, real) = (confirmed.scene(), server.scene());
    first_difference(&[(held.tick, held.run)], &[(real.tick, real.run)])
        .or_else(|| first_difference(&held.ships, &real.ships))
        .or_else(|| first_difference(&held.enemies, &real.enemies))
        .or_else(|| first_difference(&held.objects, &real.objects))
        .or(Some("the director or a counter differs".to_owned()))
}
