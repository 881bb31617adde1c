//! One squad's game.
//!
//! | Module | Job |
//! |---|---|
//! | `world` | The sim, and the one way to change it |
//! | `player` | One connection |
//! | `broadcaster` | Snapshots and full snapshots |
//! | `runs`, `lobby` | From one run to the next; the countdown to one |
//! | `seating`, `presence`, `votes` | Who has a seat; whose ship is in the fight; votes to kick |
//! | `wingmen` | The bots that the room flies itself |
//! | `ticking`, `pace` | Running one tick; how fast ticks come |
//! | `requests`, `announcements` | What players ask of the room; what it tells them |

mod announcements;
mod broadcaster;
mod lobby;
mod pace;
mod player;
mod presence;
mod requests;
mod runs;
mod seating;
mod ticking;
mod votes;
mod wingmen;
mod world;

use std::collections::VecDeque;
use std::time::{Duration, Instant};
use std::vec::Drain;

use hitstop_clock::{Metronome, Pacer, Rates, Tick};
use hitstop_progress::Day;
use hitstop_protocol::state::Ship;
use hitstop_protocol::{
    Controls, Intervention, Member, RoomMessage, RunOptions, SNAPSHOTS_PER_SECOND, ShipId, Step,
    TICKS_PER_SECOND, Upstream,
};
use hitstop_replay::Recorder;
use hitstop_sim::Sim;

use self::broadcaster::Broadcaster;
use self::lobby::Countdown;
use self::pace::Resumption;
use self::player::Player;
use self::runs::Runs;
use self::seating::Seat;
use self::votes::Votes;
use self::wingmen::Wingmen;
pub(crate) use self::wingmen::wingman_name;
use self::world::World;
use crate::Settings;
use crate::messages::{RoomCommand, RoomEvent};

/// How much earlier than its beat a snapshot can go, to follow a tick at once.
const MAX_HEAD_START: Duration = Duration::from_millis(17);

/// A room shares nothing with any other. It takes commands, and yields events.
pub struct Room {
    world: World,
    pub pacer: Pacer,
    /// What the host asks of the clock. The run's own speed and slow motion multiply it.
    pub rates: Rates,
    /// Pauses the room whatever its players want.
    pub halted: bool,

    is_named: bool,
    /// Whether its leader is the one whose game runs the server.
    is_hosted: bool,
    is_draining: bool,
    first_level: u8,
    /// For the next run, and as the players last heard them.
    options: RunOptions,
    told_options: RunOptions,
    max_wingmen: u8,
    today: fn() -> Day,
    runs: Runs,
    wingmen: Wingmen,
    countdown: Countdown,
    resumption: Resumption,
    votes: Votes,
    /// The seats of those who have left this run, the oldest first.
    departed: VecDeque<Seat>,
    /// The time since the last moment at which no player was heard.
    attended_for: Duration,
    /// The longest seated first.
    seats: Vec<Seat>,
    /// Everyone who is connected, spectators too.
    players: Vec<Player>,
    /// The roster as the players last heard it.
    roster: Vec<Member>,
    events: Vec<RoomEvent>,
    broadcaster: Broadcaster,
    snapshot_beat: Metronome,
    /// Beats since the last snapshot.
    beats: u32,
    stats_beat: Metronome,
    frozen_at_stats: Duration,
    last_frame: Instant,

    /// Reused memory.
    held_controls: Vec<(ShipId, Controls)>,
}

impl Room {
    /// A room with no players. From now on only its steps can change `sim`.
    pub fn new(is_named: bool, sim: Sim, settings: &Settings, now: Instant) -> Room {
        Room {
            pacer: Pacer::new(TICKS_PER_SECOND, sim.tick(), Rates::NORMAL),
            world: World::new(sim),
            rates: Rates::NORMAL,
            halted: false,

            is_named,
            is_draining: false,
            first_level: settings.first_level,
            is_hosted: settings.only_room.is_some(),
            options: settings.options,
            told_options: settings.options,
            max_wingmen: settings.max_wingmen.max(settings.options.wingmen),
            today: settings.today,
            runs: Runs::default(),
            wingmen: Wingmen::default(),
            countdown: Countdown::default(),
            resumption: Resumption::default(),
            votes: Votes::default(),
            departed: VecDeque::new(),
            attended_for: Duration::ZERO,
            seats: Vec::new(),
            players: Vec::new(),
            roster: Vec::new(),
            events: Vec::new(),
            broadcaster: Broadcaster::new(settings.bytes_per_second, now),
            snapshot_beat: Metronome::per_second(SNAPSHOTS_PER_SECOND, now),
            beats: 0,
            stats_beat: Metronome::per_second(1, now),
            frozen_at_stats: Duration::ZERO,
            last_frame: now,

            held_controls: Vec::new(),
        }
    }

    pub fn sim(&self) -> &Sim {
        self.world.sim()
    }

    pub(crate) fn recorder(&mut self) -> &mut Option<Recorder> {
        &mut self.world.recorder
    }

    /// Ticks of fighting that ran without this ship's input.
    pub fn late_ticks(&self, ship: ShipId) -> u64 {
        let mut seats = self.seats.iter().chain(&self.departed);
        seats.find(|seat| seat.ship == ship).map_or(0, |seat| seat.late_ticks)
    }

    /// Every ship of this run: in the fight, held out of it, or left behind by its player.
    pub fn ships(&self) -> Vec<Ship> {
        let left_behind = self.departed.iter().filter_map(|seat| seat.stowed.clone());
        self.seated_ships().into_iter().chain(left_behind).collect()
    }

    fn seated_ships(&self) -> Vec<Ship> {
        let sim = self.world.sim();
        let flown = sim.lives().into_iter().filter_map(|(id, _)| sim.ship(id));
        flown.chain(self.seats.iter().filter_map(|seat| seat.stowed.clone())).collect()
    }

    pub(crate) fn handle_command(&mut self, now: Instant, command: RoomCommand) {
        match command {
            RoomCommand::Admit { key, peer, path, request, greeting } => {
                self.admit(key, peer, &request, greeting);
                self.set_path(key, path);
            }
            RoomCommand::SetPath(key, path) => self.set_path(key, path),
            RoomCommand::Receive { key, message: Upstream::Inputs(message), arrived } => {
                self.receive_inputs(key, &message, arrived)
            }
            RoomCommand::Receive { key, message: Upstream::PieceAck(ack), .. } => {
                let player = self.players.iter_mut().find(|player| player.key == key);
                let asks_for_repair = player.is_some_and(|player| player.receive_piece_ack(&ack));
                self.events.extend(asks_for_repair.then_some(RoomEvent::Resync));
            }
            RoomCommand::Request { key, message } => self.handle_request(now, key, message),
            RoomCommand::Hold(key) => self.hold(key),
            RoomCommand::Release(key) => self.release(key),
            RoomCommand::Announce(line) => self.tell_all(&RoomMessage::Notice(line)),
            RoomCommand::SetSpeed(speed) => self.rates.test_speed = speed,
            RoomCommand::Tell(key, line) => self.notify(key, line.as_str()),
            RoomCommand::Drain(is_draining) => self.is_draining = is_draining,
            RoomCommand::Panic => panic!("a drill, at an operator's command"),
            RoomCommand::Open { .. } | RoomCommand::Close => unreachable!("the pool handles these"),
        }
    }

    /// Runs the ticks that are due, shows each to `watch`, and returns how many there were. Snapshots
    /// keep to wall time, and so flow through a freeze; one in `stride` is built.
    pub(crate) fn update(
        &mut self,
        now: Instant,
        stride: u32,
        watch: &mut impl FnMut(&Sim),
    ) -> u32 {
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        self.notice_silence(elapsed);
        self.settle_presence();
        self.pacer.paused |= self.is_unattended();
        self.pacer.begin_frame(elapsed);
        let mut ticks = 0;
        while let Some(tick) = self.pacer.next_tick() {
            self.run_tick(tick);
            watch(self.sim());
            ticks += 1;
        }
        self.set_pace(now);
        // A snapshot that would go before the next tick goes now: the same news, sooner, and while
        // the room is still in the processor's cache.
        let head_start = self.pacer.idle_time().min(MAX_HEAD_START) * ticks.min(1);
        let is_beat = self.snapshot_beat.beat(now + head_start);
        if is_beat || ticks > 0 {
            self.broadcaster.make_full_snapshot(now, &self.world, &mut self.players);
        }
        if is_beat {
            self.update_lobby(now);
            self.announce_roster();
            self.announce_options();
            self.events.extend(self.players.iter_mut().flat_map(|player| player.pieces(now)));
            self.beats += 1;
        }
        if self.beats >= stride {
            self.beats = 0;
            self.broadcaster.send_snapshots(
                now,
                self.pacer.report(),
                &mut self.world,
                (&mut self.players, &self.wingmen),
                &mut self.events,
            );
            self.send_damage_traces();
        }
        if self.stats_beat.beat(now) {
            self.report_stats();
        }
        ticks
    }

    pub(crate) fn next_due(&self) -> Instant {
        self.snapshot_beat.next_beat().min(self.last_frame + self.pacer.idle_time())
    }

    /// When the next snapshot's last tick is due. The ticks before it can wait until then, and no player can tell.
    pub(crate) fn snapshot_due(&self) -> Instant {
        let beat = self.snapshot_beat.next_beat();
        let last_tick = self.pacer.last_tick_within(beat - self.last_frame);
        last_tick.map_or(beat, |wait| self.last_frame + wait)
    }

    pub(crate) fn take_events(&mut self) -> Drain<'_, RoomEvent> {
        self.events.drain(..)
    }

    pub fn intervene(&mut self, intervention: Intervention) {
        self.world.apply(&Step::Intervene(intervention), &self.roster);
    }

    /// Intervenes just before `tick`, so that no client can foresee it.
    pub fn plan(&mut self, tick: Tick, intervention: Intervention) {
        self.world.plan(tick, intervention);
    }
}
