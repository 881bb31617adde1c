use std::thread;
use std::time::{Duration, Instant};

use hitstop_clock::{Metronome, TICKS_PER_SECOND, Verdict};
use hitstop_net::{BindError, Destination, DisconnectReason, LinkConditions, Password};
use hitstop_predict::{ClientConfig, ClientEvent, Foresight, UdpClient};
use hitstop_protocol::{ClassChoice, Name, NameError};

use crate::report::Timings;
use crate::{Pilot, Report};

/// How often sockets are read, which bounds the error in the timings.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

#[derive(Clone, Debug)]
pub struct SwarmConfig {
    pub destination: Destination,
    pub bots: usize,
    /// Each bot's name is this and its number.
    pub name_prefix: String,
    pub room: Option<Name>,
    /// Whether the bots always vote for a pause, which leaves it to the players of a named room.
    pub agrees_to_pause: bool,
    pub password: Option<Password>,
    pub foresight: Foresight,
    pub link: LinkConditions,
}

#[derive(Debug, thiserror::Error)]
pub enum SwarmError {
    #[error("cannot name a bot {0:?}: {1}")]
    Name(String, NameError),
    #[error(transparent)]
    Socket(#[from] BindError),
}

/// Bots on one thread, each with its own key, socket and connection.
pub struct Swarm {
    bots: Vec<Bot>,
    totals: Totals,
}

struct Bot {
    connection: UdpClient,
    pilot: Pilot,
    agrees_to_pause: bool,
    frames: Metronome,
    seated: Option<Instant>,
    ended: Option<(Instant, DisconnectReason)>,
    last_snapshot: Option<Instant>,
    snapshots: u64,
    /// The ship's kills when last seen. They start again with each run.
    kills: u32,
}

struct Totals {
    kills: u64,
    freezes: u64,
    enemies_seen: u64,
    sightings: u64,
    round_trips: Timings,
    snapshot_gaps: Timings,
}

impl Swarm {
    pub fn dial(config: &SwarmConfig) -> Result<Swarm, SwarmError> {
        let bots = (1..=config.bots).map(|number| {
            let name = format!("{} {number}", config.name_prefix);
            let name = name.parse().map_err(|cause| SwarmError::Name(name, cause))?;
            let client = ClientConfig {
                password: config.password.clone(),
                room: config.room.clone(),
                class: ClassChoice::Varied,
                ..ClientConfig::guest(config.destination.clone(), name, config.foresight)
            };
            Ok(Bot::new(
                UdpClient::dial_through(client, config.link, number as u64)?,
                config.agrees_to_pause,
            ))
        });
        let totals = Totals {
            kills: 0,
            freezes: 0,
            enemies_seen: 0,
            sightings: 0,
            round_trips: Timings::new(),
            snapshot_gaps: Timings::new(),
        };
        Ok(Swarm { bots: bots.collect::<Result<_, SwarmError>>()?, totals })
    }

    /// Flies until `is_done` or until no bot is left.
    pub fn fly(&mut self, mut is_done: impl FnMut(&Swarm) -> bool) {
        while !is_done(self) && self.bots.iter().any(|bot| bot.ended.is_none()) {
            for bot in self.bots.iter_mut().filter(|bot| bot.ended.is_none()) {
                bot.poll(Instant::now(), &mut self.totals);
            }
            thread::sleep(POLL_INTERVAL);
        }
    }

    /// Whether any bot is still waiting for the server's verdict.
    pub fn is_dialling(&self) -> bool {
        self.bots.iter().any(|bot| bot.seated.is_none() && bot.ended.is_none())
    }

    pub fn report(&self) -> Report {
        let totals = &self.totals;
        let mut report = Report {
            kills: totals.kills,
            freezes: totals.freezes,
            enemies_known: totals.enemies_seen as f64 / totals.sightings.max(1) as f64,
            rtt_ms: totals.round_trips.in_millis(),
            snapshot_gap_ms: totals.snapshot_gaps.in_millis(),
            ..Report::default()
        };
        let (mut seconds, mut snapshots, mut down, mut up) = (0.0, 0, 0, 0);
        for bot in &self.bots {
            if let Some((_, reason)) = &bot.ended {
                *report.problems.entry(reason.to_string()).or_default() += 1;
            }
            let Some(seated) = bot.seated else {
                report.failed += 1;
                continue;
            };
            report.connected += 1;
            report.dropped += usize::from(bot.ended.is_some());
            let end = bot.ended.as_ref().map_or_else(Instant::now, |&(ended, _)| ended);
            seconds += (end - seated).as_secs_f64();
            let traffic = bot.connection.client.traffic();
            (snapshots, down, up) =
                (snapshots + bot.snapshots, down + traffic.bytes_down, up + traffic.bytes_up);
        }
        let rate = |total: u64| if seconds > 0.0 { total as f64 / seconds } else { 0.0 };
        Report {
            snapshots_per_s: rate(snapshots),
            down_bytes_per_s: rate(down),
            up_bytes_per_s: rate(up),
            ..report
        }
    }
}

impl Bot {
    fn new(connection: UdpClient, agrees_to_pause: bool) -> Bot {
        let now = Instant::now();
        Bot {
            connection,
            pilot: Pilot::new(now),
            agrees_to_pause,
            frames: Metronome::per_second(TICKS_PER_SECOND, now),
            seated: None,
            ended: None,
            last_snapshot: None,
            snapshots: 0,
            kills: 0,
        }
    }

    fn poll(&mut self, now: Instant, totals: &mut Totals) {
        if self.frames.beat(now) {
            let controls = self.pilot.fly(&mut self.connection.client, now);
            self.connection.frame(now, controls);
            self.look_around(totals);
        } else {
            self.connection.exchange(now);
        }
        while let Some(event) = self.connection.client.poll_event() {
            match event {
                ClientEvent::Accepted { .. } => {
                    self.seated = Some(now);
                    self.connection.client.want_pause(self.agrees_to_pause);
                    self.connection.client.set_ready(true);
                }
                ClientEvent::Disconnected(reason) => self.ended = Some((now, reason)),
                ClientEvent::Freeze(Verdict::Matched { .. } | Verdict::Unforeseen(_)) => {
                    totals.freezes += 1;
                }
                ClientEvent::Snapshot { round_trip } => {
                    self.snapshots += 1;
                    round_trip.into_iter().for_each(|span| totals.round_trips.record(span));
                    if let Some(previous) = self.last_snapshot.replace(now) {
                        totals.snapshot_gaps.record(now - previous);
                    }
                }
                _ => {}
            }
        }
    }

    fn look_around(&mut self, totals: &mut Totals) {
        let Some(game) = self.connection.client.game() else { return };
        totals.enemies_seen += game.enemies_known() as u64;
        totals.sightings += 1;
        let own = game.ship();
        let kills = game.confirmed().ship(own).map_or(0, |ship| ship.tally.kills);
        totals.kills += u64::from(kills.saturating_sub(self.kills));
        self.kills = kills;
    }
}
