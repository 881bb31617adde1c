//! When a client that has lost its server dials again.

use std::time::{Duration, Instant};

use hitstop_join::DisconnectReason;
use hitstop_protocol::SEAT_HOLD;

/// After a refusal, which unlike silence comes at once.
const PAUSE: Duration = Duration::from_secs(2);

/// An effort to get back to a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Redial {
    /// No attempt begins after this.
    pub until: Instant,
    /// Whether the server said that it was stopping, and did not just go silent.
    pub was_told: bool,
    /// Set between two attempts.
    pub(super) paused_until: Option<Instant>,
}

impl Redial {
    /// `None` if a connection that ended so is not worth another call.
    pub(super) fn begin(now: Instant, reason: &DisconnectReason) -> Option<Redial> {
        let was_told = *reason == DisconnectReason::ShuttingDown;
        let paused_until = Some(now + PAUSE / 2 * was_told.into());
        (was_told || *reason == DisconnectReason::TimedOut).then_some(Redial {
            until: now + SEAT_HOLD,
            was_told,
            paused_until,
        })
    }

    /// After a failed attempt. `None` if time is up, or the same answer would come again.
    pub(super) fn carry_on(self, now: Instant, reason: &DisconnectReason) -> Option<Redial> {
        use DisconnectReason::*;
        let pause = match reason {
            TimedOut | Unreachable => Duration::ZERO,
            // A spectator may be back before the pilots are.
            ShuttingDown | Draining | Throttled | Busy | NoSuchRoom => PAUSE,
            _ => return None,
        };
        (now < self.until).then_some(Redial { paused_until: Some(now + pause), ..self })
    }
}
