//! What it costs to keep eight clients informed of a horde of 3,000.
use std::fmt;
use std::time::{Duration, Instant};

use hitstop_net::LinkConditions;
use hitstop_pilot::Pilot;
use hitstop_protocol::state::Scene;
use hitstop_protocol::{GameMode, SNAPSHOTS_PER_SECOND};

use crate::rig::test_rig::{TestRig, guest};

/// The countdown, and the time for the crowd to form.
const WARM_UP_SECONDS: f32 = 8.0;

#[derive(Default)]
pub struct SnapshotCost {
    /// For each round of eight snapshots: the digest, encoding and encrypting.
    pub times: Vec<Duration>,
    /// UDP payload, to all clients.
    bytes: u64,
    /// What all the clients spent on snapshots and prediction.
    client_time: Duration,
    /// How many of the clients' worlds were the server's at the end, bit for bit.
    exact: usize,
}

impl SnapshotCost {
    pub const CLIENTS: usize = 8;
    pub const ROUND_TRIP: Duration = Duration::from_millis(100);

    /// Flies bots over a link with no loss, and shows `peer` the scene that each round was built from.
    pub fn measure(seconds: usize, mut peer: impl FnMut(&Scene)) -> SnapshotCost {
        let mut rig = TestRig::new(|settings| settings.mode = GameMode::Horde(3000));
        for _ in 0..Self::CLIENTS {
            rig.join(guest("Bot"));
        }
        // The rig delays only what goes down, and a conditioner adds half of a round trip.
        let link = LinkConditions { round_trip: 2 * Self::ROUND_TRIP, ..Default::default() };
        for player in &mut rig.players {
            player.pilot = Some(Pilot::new(rig.now));
            player.down.set_conditions(link);
        }
        rig.run(WARM_UP_SECONDS);
        rig.players.iter_mut().for_each(|it| it.busy = Duration::ZERO);

        let mut cost = SnapshotCost::default();
        while cost.times.len() < seconds * SNAPSHOTS_PER_SECOND as usize {
            let (sent_before, mut ticks_ended) = (bytes_sent(&rig), Instant::now());
            rig.step_server(|_| ticks_ended = Instant::now());
            let took = ticks_ended.elapsed();
            let is_round = rig.step_players() >= Self::CLIENTS;
            cost.bytes += bytes_sent(&rig) - sent_before;
            if is_round {
                cost.times.push(took);
                peer(&rig.sim().scene());
            }
        }
        cost.client_time = rig.players.iter().map(|it| it.busy).sum();
        cost.exact = (0..Self::CLIENTS).filter(|&player| rig.audit(player, 0.3).is_none()).count();
        cost
    }

    fn snapshots(&self) -> usize {
        self.times.len() * Self::CLIENTS
    }

    pub fn bytes_per_snapshot(&self) -> usize {
        self.bytes as usize / self.snapshots()
    }
}

fn bytes_sent(rig: &TestRig) -> u64 {
    rig.server.sessions.overview(rig.now).bytes_sent
}

/// The value that `percent` of `values` do not exceed.
pub fn percentile<T: Copy + PartialOrd + Default>(values: &[T], percent: usize) -> T {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(|a, b| a.partial_cmp(b).expect("a measurement is a number"));
    sorted.get(sorted.len().saturating_sub(1) * percent / 100).copied().unwrap_or_default()
}

impl fmt::Display for SnapshotCost {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "hitstop, {} rounds: {} bytes a snapshot; server {:.2?} a round; client {:.2?} a snapshot; \
             {} of {} worlds are exact",
            self.times.len(),
            self.bytes_per_snapshot(),
            percentile(&self.times, 50),
            self.client_time / self.snapshots() as u32,
            self.exact,
            Self::CLIENTS
        )
    }
}
