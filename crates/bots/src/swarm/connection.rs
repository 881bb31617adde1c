use std::mem;
use std::time::{Duration, Instant};

use hitstop_clock::Verdict;
use hitstop_join::DisconnectReason;
use hitstop_pilot::Pilot;
use hitstop_predict::{ClientEvent, Traffic, UdpClient};
use hitstop_protocol::TICKS_PER_SECOND;

use super::BotTally;

pub(super) const FRAME: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// A light bot runs a frame when a datagram comes, and otherwise after this long. It has nothing to do
/// between snapshots, and a room's bots then use their shared world while it is in the processor's cache.
const LIGHT_FRAME: Duration = Duration::from_millis(40);

pub(super) enum BotEvent {
    Seated,
    Ended(DisconnectReason),
}

/// One connection and its pilot.
pub(super) struct BotConnection {
    pub connection: UdpClient,
    /// The ship's kills when last seen. They start again with each run.
    pub kills: u32,
    pilot: Pilot,
    is_light: bool,
    dialled: Instant,
    next_frame: Instant,
    last_snapshot: Option<Instant>,
    /// How far the time, traffic and late inputs have been tallied. There is no time without a seat.
    counted_to: Option<Instant>,
    traffic: Traffic,
    late_inputs: u64,
}

impl BotConnection {
    pub fn new(
        connection: UdpClient,
        is_light: bool,
        kills: u32,
        now: Instant,
        first_frame: Instant,
    ) -> BotConnection {
        BotConnection {
            connection,
            kills,
            pilot: Pilot::new(first_frame),
            is_light,
            dialled: now,
            next_frame: first_frame,
            last_snapshot: None,
            counted_to: None,
            traffic: Traffic::default(),
            late_inputs: 0,
        }
    }

    pub fn is_seated(&self) -> bool {
        self.counted_to.is_some()
    }

    pub fn next_due(&self) -> Instant {
        self.connection.next_due().map_or(self.next_frame, |due| due.min(self.next_frame))
    }

    pub fn serve(&mut self, now: Instant, is_readable: bool, tally: &mut BotTally) {
        if is_readable {
            self.connection.receive(now);
        }
        let heard_before = self.connection.client.traffic().bytes_down;
        self.connection.deliver(now);
        let has_news = self.connection.client.traffic().bytes_down > heard_before;
        if now >= self.next_frame || self.is_light && has_news {
            self.schedule_frame(now, tally);
            let controls = self.pilot.fly(&mut self.connection.client, now);
            self.connection.client.update(now, |_| controls);
            self.connection.deliver(now);
            self.count(now, tally);
        }
    }

    /// Tallies events, up to the next that changes the bot's standing.
    pub fn poll_event(&mut self, now: Instant, tally: &mut BotTally) -> Option<BotEvent> {
        loop {
            match self.connection.client.poll_event()? {
                ClientEvent::Accepted { .. } => {
                    tally.joins.record(now - self.dialled);
                    self.counted_to = Some(now);
                    return Some(BotEvent::Seated);
                }
                ClientEvent::Disconnected(reason) => return Some(BotEvent::Ended(reason)),
                // A named room waits at its results, and a resumed one in its lobby.
                ClientEvent::Checkpoint(_) => self.connection.client.set_ready(true),
                ClientEvent::Freeze(Verdict::Matched { .. } | Verdict::Unforeseen(_)) => {
                    tally.freezes += 1;
                }
                ClientEvent::Snapshot { round_trip } => {
                    tally.snapshots += 1;
                    round_trip.into_iter().for_each(|span| tally.round_trips.record(span));
                    if let Some(previous) = self.last_snapshot.replace(now) {
                        tally.snapshot_gaps.record(now - previous);
                    }
                }
                _ => {}
            }
        }
    }

    /// Steady frames keep their phase through a stall, which would otherwise leave all bots in step.
    fn schedule_frame(&mut self, now: Instant, tally: &mut BotTally) {
        let delay = now - self.next_frame;
        let missed = delay.div_duration_f64(FRAME) as u32;
        self.next_frame =
            if self.is_light { now + LIGHT_FRAME } else { self.next_frame + FRAME * (missed + 1) };
        if self.is_seated() {
            tally.frame_delays.record(delay);
            tally.frames += u64::from(missed) + 1;
            tally.frames_missed += u64::from(missed);
        }
    }

    fn count(&mut self, now: Instant, tally: &mut BotTally) {
        let Some(counted_to) = &mut self.counted_to else { return };
        tally.seated_for += now - mem::replace(counted_to, now);
        let before = mem::replace(&mut self.traffic, self.connection.client.traffic());
        tally.bytes_down += self.traffic.bytes_down - before.bytes_down;
        tally.bytes_up += self.traffic.bytes_up - before.bytes_up;

        let Some(game) = self.connection.client.game() else { return };
        tally.enemies_seen += game.enemies_known() as u64;
        tally.sightings += 1;
        tally.sightings_in_a_run += u64::from(game.has_run_begun());
        let kills_before = mem::replace(&mut self.kills, game.kills());
        tally.kills += u64::from(self.kills.saturating_sub(kills_before));
        let late_before = mem::replace(&mut self.late_inputs, game.readings().late_inputs);
        tally.late_inputs += self.late_inputs - late_before;
    }
}
