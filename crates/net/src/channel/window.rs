//! The sender's half of the reliable stream: what waits, what is in flight, and when it goes again.
//!
//! laminar numbers, acknowledges and orders packets, but has no timer. It resends a packet only
//! once one 33 later is acknowledged, which takes over half a second at a game's rates, and it
//! resends empty ones too, which after a blackout crowd messages out of the 33 that an
//! acknowledgement covers. So resending is done here, on a timer, with a fresh sequence number.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::ACK_DELAY;
use super::engine::Engine;
use crate::SendError;
use crate::framing::packet::{self, AckBits};

/// How far the newest message in flight may be from the oldest. One receipt can cover them all.
pub(super) const WINDOW: usize = 32;

/// How many messages may wait for a place in the window.
const MAX_BACKLOG: usize = 4096;

const ASSUMED_ROUND_TRIP: Duration = Duration::from_millis(120);
const MAX_RESEND_DELAY: Duration = Duration::from_secs(1);

/// The delay before a resend doubles this many times.
const MAX_DOUBLINGS: usize = 2;

/// How many of a message's latest sendings are remembered. A receipt for any one delivers it.
const REMEMBERED_SENDINGS: usize = 8;

struct InFlight {
    packet: Vec<u8>,
    /// Sequence numbers and times, oldest first.
    sendings: VecDeque<(u16, Instant)>,
    resend_at: Instant,
}

impl InFlight {
    fn record_sending(&mut self, now: Instant, round_trip: Duration) {
        let backoff = 1 << self.sendings.len().min(MAX_DOUBLINGS);
        self.resend_at = now + ((round_trip * 5 / 4 + ACK_DELAY) * backoff).min(MAX_RESEND_DELAY);
        if self.sendings.len() == REMEMBERED_SENDINGS {
            self.sendings.pop_front();
        }
        self.sendings.push_back((packet::sequence(&self.packet), now));
    }
}

pub(super) struct SendWindow {
    backlog: VecDeque<Vec<u8>>,
    /// From the oldest undelivered message on; `None` for one that has been delivered.
    flights: VecDeque<Option<InFlight>>,
    round_trip: Duration,
}

impl SendWindow {
    pub fn new() -> Self {
        Self { backlog: VecDeque::new(), flights: VecDeque::new(), round_trip: ASSUMED_ROUND_TRIP }
    }

    pub fn queue(&mut self, message: &[u8]) -> Result<(), SendError> {
        if self.backlog.len() == MAX_BACKLOG {
            return Err(SendError::BacklogFull);
        }
        self.backlog.push_back(message.to_vec());
        Ok(())
    }

    /// The packets to send now: those overdue, then as many new ones as the window has room for.
    pub fn take_due(&mut self, now: Instant, engine: &mut Engine) -> Vec<Vec<u8>> {
        let mut due = Vec::new();
        for flight in self.flights.iter_mut().flatten().filter(|flight| flight.resend_at <= now) {
            packet::restamp(&mut flight.packet, &engine.acks(now));
            flight.record_sending(now, self.round_trip);
            due.push(flight.packet.clone());
        }
        while self.flights.len() < WINDOW
            && let Some(message) = self.backlog.pop_front()
        {
            let packet = engine.ordered(now, message);
            due.push(packet.clone());
            let mut flight = InFlight { packet, sendings: VecDeque::new(), resend_at: now };
            flight.record_sending(now, self.round_trip);
            self.flights.push_back(Some(flight));
        }
        due
    }

    pub fn acknowledge(&mut self, now: Instant, receipt: AckBits) {
        for slot in &mut self.flights {
            let mut sendings = slot.iter().flat_map(|flight| &flight.sendings);
            if let Some(&(_, sent)) = sendings.rfind(|(sequence, _)| receipt.covers(*sequence)) {
                // Each sending has its own number, so even a resend gives a true sample.
                self.round_trip = (self.round_trip * 7 + now.duration_since(sent)) / 8;
                *slot = None;
            }
        }
        while self.flights.pop_front_if(|slot| slot.is_none()).is_some() {}
    }
}
