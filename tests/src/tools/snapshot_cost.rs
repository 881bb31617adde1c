//! What it costs to keep eight clients informed of a horde of 3,000.
use std::fmt;
use std::time::{Duration, Instant};

use hitstop_pilot::Pilot;
use hitstop_predict::{ClientConfig, SimulationLevel};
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
    pub bytes: u64,
    /// How many of the clients' worlds were the server's at the end, bit for bit.
    exact: usize,
}

impl SnapshotCost {
    pub const CLIENTS: usize = 8;

    /// Flies bots over a clean link, and shows `peer` the scene that each round was built from.
    pub fn measure(seconds: usize, mut peer: impl FnMut(&Scene)) -> SnapshotCost {
        let mut rig = TestRig::new(|settings| settings.mode = GameMode::Horde(3000));
        for _ in 0..Self::CLIENTS {
            rig.join(ClientConfig {
                simulation: SimulationLevel::Confirmed(Default::default()),
                ..guest("Bot")
            });
        }
        rig.players.iter_mut().for_each(|it| it.pilot = Some(Pilot::new(rig.now)));
        rig.run(WARM_UP_SECONDS);

        let mut cost = SnapshotCost::default();
        while cost.times.len() < seconds * SNAPSHOTS_PER_SECOND as usize {
            let (sent_before, mut ticks_ended) = (bytes_sent(&rig), Instant::now());
            let heard_before = snapshots_heard(&mut rig);
            rig.step_server(|_| ticks_ended = Instant::now());
            let took = ticks_ended.elapsed();
            rig.step_players();
            cost.bytes += bytes_sent(&rig) - sent_before;
            if snapshots_heard(&mut rig) > heard_before {
                let truth = rig.sim().scene();
                cost.times.push(took);
                peer(&truth);
            }
        }
        cost.exact = (0..Self::CLIENTS).filter(|&player| rig.audit(player, 0.1).is_none()).count();
        cost
    }
}

fn bytes_sent(rig: &TestRig) -> u64 {
    rig.server.sessions.overview(rig.now).bytes_sent
}

fn snapshots_heard(rig: &mut TestRig) -> u64 {
    rig.players[0].client.game().map_or(0, |game| game.readings().snapshots)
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
        write!(out, "          {} of {} worlds are exact", self.exact, Self::CLIENTS)
    }
}
