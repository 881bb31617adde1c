use std::mem;
use std::sync::Arc;
use std::time::Instant;

use hitstop_clock::Tick;
use hitstop_join::DisconnectReason;
use hitstop_net::{Keypair, Socket};
use hitstop_predict::{ClientConfig, SimulationLevel, UdpClient};
use hitstop_protocol::{ClassChoice, Name};
use hitstop_relay::RelayGuest;
use hitstop_sim::Dice;

use super::churn::DepartureKind;
use super::connection::{BotConnection, BotEvent, FRAME};
use super::{BotTally, Census, SwarmConfig, SwarmError};

enum BotState {
    Waiting { until: Instant },
    Visiting { visit: Box<BotConnection>, departs: Option<Instant> },
    Lost,
}

/// One place in a swarm. With churn, a series of players fills it.
pub(crate) struct Bot {
    config: Arc<SwarmConfig>,
    number: usize,
    name: Name,
    dice: Dice,
    state: BotState,
    /// Dropped after `state`, so that it carries the goodbye.
    relay: Option<RelayGuest>,
    keypair: Option<Keypair>,
    /// After a crash, the kills of the ship that it means to get back.
    reclaims: Option<u32>,
    has_played: bool,
}

impl Bot {
    pub fn new(config: Arc<SwarmConfig>, number: usize, dials: Instant) -> Result<Bot, SwarmError> {
        Ok(Bot {
            name: config.name_of(number)?,
            dice: Dice::new(config.seed, number as u32, Tick(0)),
            config,
            number,
            state: BotState::Waiting { until: dials },
            relay: None,
            keypair: None,
            reclaims: None,
            has_played: false,
        })
    }

    pub fn dial(&mut self, now: Instant) -> Result<(), SwarmError> {
        let config = &self.config;
        let guest = ClientConfig::guest(
            config.destination.clone(),
            self.name.clone(),
            config.simulation.clone(),
        );
        let keypair = self.keypair.get_or_insert(guest.keypair).clone();
        let relayed = config.relayed.clone().map(|host| RelayGuest::start(host, &keypair));
        let (relay, bridge) = relayed.transpose().map_err(SwarmError::Bridge)?.unzip();
        self.relay = relay;
        let client = ClientConfig {
            keypair,
            fallback: self.relay.as_ref().map(RelayGuest::address),
            password: config.password.clone(),
            room: config.room.clone(),
            class: ClassChoice::Varied,
            ..guest
        };
        let link_seed = config.seed.rotate_left(32) ^ self.number as u64;
        let connection = UdpClient::dial_through(client, bridge, config.link, link_seed)?;
        // Like players' frames, the bots' fall anywhere in the server's tick.
        let first_frame = now + FRAME.mul_f32(self.dice.fraction());
        let is_light = matches!(config.simulation, SimulationLevel::Confirmed(_));
        let visit =
            BotConnection::new(connection, is_light, self.reclaims.unwrap_or(0), now, first_frame);
        self.state = BotState::Visiting { visit: Box::new(visit), departs: None };
        Ok(())
    }

    pub fn socket(&self) -> Option<&Socket> {
        let BotState::Visiting { visit, .. } = &self.state else { return None };
        Some(visit.connection.socket())
    }

    /// When to serve it if no datagram comes first. `None` once it has failed or been dropped.
    pub fn next_due(&self) -> Option<Instant> {
        match &self.state {
            BotState::Waiting { until } => Some(*until),
            BotState::Visiting { visit, .. } => Some(visit.next_due()),
            BotState::Lost => None,
        }
    }

    pub fn census(&self) -> Census {
        let is_active = !matches!(self.state, BotState::Lost);
        let is_playing =
            matches!(&self.state, BotState::Visiting { visit, .. } if visit.is_seated());
        Census {
            active: is_active.into(),
            arriving: (is_active && !self.has_played).into(),
            playing: is_playing.into(),
        }
    }

    pub fn serve(&mut self, now: Instant, is_readable: bool, tally: &mut BotTally) {
        if matches!(self.state, BotState::Waiting { until } if now >= until)
            && let Err(error) = self.dial(now)
        {
            (tally.failed, tally.unopened) = (tally.failed + 1, tally.unopened + 1);
            tally.note_problem(&error, 1);
            self.state = BotState::Lost;
        }
        let BotState::Visiting { visit, departs } = &mut self.state else { return };
        visit.serve(now, is_readable, tally);
        while let Some(news) = visit.poll_event(now, tally) {
            match news {
                BotEvent::Seated => {
                    visit.connection.client.set_ready(true);
                    *departs = self.config.churn.map(|churn| now + churn.stay(&mut self.dice));
                    tally.connected += u64::from(!mem::replace(&mut self.has_played, true));
                    tally.rejoined += u64::from(self.reclaims.take().is_some());
                }
                BotEvent::Ended(reason) => {
                    note_loss(&reason, visit.is_seated(), tally);
                    self.state = BotState::Lost;
                    return;
                }
            }
        }
        if departs.is_some_and(|departs| now >= departs) {
            self.depart(now, tally);
        }
    }

    fn depart(&mut self, now: Instant, tally: &mut BotTally) {
        let Some(churn) = self.config.churn else { return };
        let (departure, absence) = churn.departure(&mut self.dice);
        let waiting = BotState::Waiting { until: now + absence };
        let BotState::Visiting { visit, .. } = mem::replace(&mut self.state, waiting) else {
            return;
        };
        if departure == DepartureKind::CrashAndRejoin {
            self.reclaims = Some(visit.kills);
        } else {
            self.keypair = None;
        }
        if departure == DepartureKind::Leave {
            tally.left += 1;
        } else {
            tally.crashed += 1;
            tally.abandoned += u64::from(departure == DepartureKind::Abandon);
            visit.connection.crash();
        }
    }
}

fn note_loss(reason: &DisconnectReason, was_seated: bool, tally: &mut BotTally) {
    use DisconnectReason::{RoomFull, ServerFull, Throttled};
    *(if was_seated { &mut tally.dropped } else { &mut tally.failed }) += 1;
    tally.over_limit += u64::from(matches!(reason, ServerFull | RoomFull | Throttled));
    tally.note_problem(reason, 1);
}
