//! What a player asks of their room, apart from flying.

use std::mem;

use glam::Vec2;
use hitstop_protocol::{
    Answer, ClassChoice, Line, PlayerMessage, RunOptions, ShipId, Unlocks, wire,
};
use tracing::trace;

use super::Client;

/// Requests that stand until changed, and so are made again on each new connection.
#[derive(Clone, Copy, Default)]
pub(super) struct StandingRequests {
    pause: bool,
    pub ready: bool,
    damage_trace: bool,
}

impl Client {
    /// Takes the choice at `index` of [`Game::unanswered_offer`](crate::Game::unanswered_offer), if there is one.
    pub fn pick(&mut self, index: u8) {
        self.answer(Answer::Take(index));
    }

    /// An answer that the offer does not allow does nothing.
    pub fn answer(&mut self, answer: Answer) {
        if let Some(message) = self.game().and_then(|game| game.answer_offer(answer)) {
            self.send(message);
        }
    }

    /// Points the squad to a place in the world.
    pub fn ping(&mut self, place: Vec2) {
        self.send(PlayerMessage::Ping(place.to_array().map(|it| it as i16)));
    }

    /// A lone player's room pauses at once, and a named room when all its players ask.
    pub fn want_pause(&mut self, wanted: bool) {
        if mem::replace(&mut self.standing.pause, wanted) != wanted {
            self.send(PlayerMessage::WantPause(wanted));
        }
    }

    /// A named room's run starts when all who are present are ready.
    pub fn set_ready(&mut self, is_ready: bool) {
        self.standing.ready = is_ready;
        self.send(PlayerMessage::Ready(is_ready));
    }

    /// Asks for the last hit on this ship, and then for each new one.
    pub fn want_damage_trace(&mut self, wanted: bool) {
        if mem::replace(&mut self.standing.damage_trace, wanted) != wanted {
            self.send(PlayerMessage::WantDamageTrace(wanted));
        }
    }

    pub fn return_to_lobby(&mut self) {
        self.send(PlayerMessage::ReturnToLobby);
    }

    /// Only the room's leader is heeded, and only between runs.
    pub fn set_options(&mut self, options: RunOptions) {
        self.send(PlayerMessage::SetOptions(options));
    }

    /// They take effect with the next run.
    pub fn set_unlocks(&mut self, unlocks: Unlocks) {
        if self.config.unlocks != unlocks {
            self.config.unlocks = unlocks.clone();
            self.send(PlayerMessage::Unlock(unlocks));
        }
    }

    /// It takes effect with the next run.
    pub fn choose_class(&mut self, class: ClassChoice) {
        self.config.class = class.clone();
        self.send(PlayerMessage::ChooseClass(class));
    }

    /// The room's leader is heeded at once, and anyone else casts a vote.
    pub fn kick(&mut self, ship: ShipId) {
        self.send(PlayerMessage::Kick(ship));
    }

    pub fn chat(&mut self, line: Line) {
        self.send(PlayerMessage::Chat(line));
    }

    pub(super) fn repeat_standing_requests(&mut self) {
        let StandingRequests { pause, ready, damage_trace } = self.standing;
        let standing = [
            pause.then_some(PlayerMessage::WantPause(true)),
            ready.then_some(PlayerMessage::Ready(true)),
            damage_trace.then_some(PlayerMessage::WantDamageTrace(true)),
        ];
        standing.into_iter().flatten().for_each(|request| self.send(request));
    }

    /// A send fails only without a connection, which is reported as an event.
    fn send(&mut self, message: PlayerMessage) {
        if let Err(error) = self.dialer.send_reliable(&wire::encode(&message)) {
            trace!(%error, "request not sent");
        }
    }
}
