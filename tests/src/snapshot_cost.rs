//! What it costs to keep eight clients informed of a horde of 3,000, and how exact their copies are.

use std::collections::HashMap;
use std::fmt;
use std::time::{Duration, Instant};

use hitstop_bots::Pilot;
use hitstop_predict::{ClientConfig, Foresight};
use hitstop_protocol::state::{Mortality, Scene};
use hitstop_protocol::{Opposition, SNAPSHOTS_PER_SECOND, distance_from_view};

use crate::table::{Table, guest};

/// The countdown, and the time for the crowd to form.
const WARM_UP_SECONDS: f32 = 8.0;
const NEAR: f32 = 200.0;

#[derive(Default)]
pub struct SnapshotCost {
    /// For each round of eight snapshots: capturing, choosing, encoding and encrypting.
    pub times: Vec<Duration>,
    /// UDP payload, to all clients.
    pub bytes: u64,
    near_errors: Vec<f32>,
    view_errors: Vec<f32>,
    in_view: usize,
}

impl SnapshotCost {
    pub const CLIENTS: usize = 8;

    /// Flies bots over a clean link, and shows `peer` the scene that each round was built from.
    pub fn measure(seconds: usize, mut peer: impl FnMut(&Scene)) -> SnapshotCost {
        let mut table = Table::new(|settings| settings.opposition = Opposition::Horde(3000));
        for _ in 0..Self::CLIENTS {
            table.join(ClientConfig { foresight: Foresight::Replica, ..guest("Bot") });
        }
        table.players.iter_mut().for_each(|it| it.pilot = Some(Pilot::new(table.now)));
        table.run(WARM_UP_SECONDS);

        let mut cost = SnapshotCost::default();
        while cost.times.len() < seconds * SNAPSHOTS_PER_SECOND as usize {
            let (sent_before, mut ticks_ended) = (bytes_sent(&table), Instant::now());
            let heard_before = snapshots_heard(&mut table);
            table.step_server(|_| ticks_ended = Instant::now());
            let took = ticks_ended.elapsed();
            table.step_players();
            cost.bytes += bytes_sent(&table) - sent_before;
            if snapshots_heard(&mut table) > heard_before {
                let truth = table.sim().scene();
                cost.times.push(took);
                cost.compare(&truth, &mut table);
                peer(&truth);
            }
        }
        cost
    }

    fn compare(&mut self, truth: &Scene, table: &mut Table) {
        for game in table.players.iter_mut().filter_map(|player| player.client.game()) {
            let Some(centre) = truth.ship(game.ship()).map(|it| it.flight.position) else {
                continue;
            };
            let replica = game.confirmed().scene().enemies;
            let copies: HashMap<_, _> =
                replica.iter().map(|it| (it.id, it.body.position)).collect();
            for enemy in truth.enemies.iter().filter(|it| it.health.mortality == Mortality::Living)
            {
                let position = enemy.body.position;
                if distance_from_view(centre, position) == 0.0 {
                    let error = copies.get(&enemy.id).map(|copy| copy.distance(position));
                    self.in_view += 1;
                    self.view_errors.extend(error);
                    self.near_errors.extend(error.filter(|_| centre.distance(position) < NEAR));
                }
            }
        }
    }
}

fn bytes_sent(table: &Table) -> u64 {
    table.server.desk.overview(table.now).bytes_sent
}

fn snapshots_heard(table: &mut Table) -> u64 {
    table.players[0].client.game().map_or(0, |game| game.readings().snapshots)
}

/// The value that `percent` of `values` do not exceed.
pub fn percentile<T: Copy + PartialOrd + Default>(values: &[T], percent: usize) -> T {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(|a, b| a.partial_cmp(b).expect("a measurement is a number"));
    sorted.get(sorted.len().saturating_sub(1) * percent / 100).copied().unwrap_or_default()
}

impl fmt::Display for SnapshotCost {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (median, slow) = (percentile(&self.times, 50), percentile(&self.times, 99));
        let each = self.bytes as usize / self.times.len() / Self::CLIENTS;
        writeln!(
            out,
            "hitstop   p50 {median:.2?}, p99 {slow:.2?} a round; {each} bytes a snapshot"
        )?;
        write!(
            out,
            "          error p95: {:.2} units within {NEAR}, {:.2} in view; holds {:.1}% of the view",
            percentile(&self.near_errors, 95),
            percentile(&self.view_errors, 95),
            100.0 * self.view_errors.len() as f64 / self.in_view as f64
        )
    }
}
