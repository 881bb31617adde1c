//! What players ask of their room, apart from flying.

use std::time::Instant;

use hitstop_join::DisconnectReason;
use hitstop_protocol::{Intervention, PlayerMessage, RoomMessage, ShipId};
use tracing::debug;

use super::Room;
use super::seating::class_for;
use super::votes::VoteOutcome;
use crate::SeatKey;
use crate::messages::RoomEvent;

impl Room {
    pub(super) fn handle_request(&mut self, now: Instant, key: SeatKey, message: PlayerMessage) {
        let (is_between_runs, is_leader) = (self.is_between_runs(), self.leader() == Some(key));
        let Some(player) = self.players.iter_mut().find(|it| it.key == key) else { return };
        let seat = self.seats.iter_mut().find(|seat| seat.key == key);
        match (message, seat) {
            (PlayerMessage::WantPause(wanted), _) => player.wants_pause = wanted,
            (PlayerMessage::WantDamageTrace(wanted), _) => {
                (player.wants_damage_trace, player.damage_told) = (wanted, None);
            }
            (PlayerMessage::Chat(line), _) if player.chat.take(now) => {
                debug!(name = player.name.as_str(), line = line.as_str(), "chat");
                let (ship, name) = (player.ship, player.name.clone());
                self.tell_all(&RoomMessage::Chat { ship, name, line });
            }
            (PlayerMessage::Chat(_), _) => {
                self.notify(key, "That was not sent: wait a second between messages.")
            }
            (PlayerMessage::Ping(place), Some(seat)) => {
                let ping = RoomMessage::Ping { ship: seat.ship, place };
                if player.pings.take(now) {
                    self.tell_all(&ping);
                }
            }
            (PlayerMessage::Pick { offer_number, answer }, Some(seat)) => {
                let ship = seat.ship;
                // After a silence it may overtake the input that would bring the ship back.
                self.hear(key, now);
                self.intervene(Intervention::Pick { ship, offer_number, answer });
            }
            (PlayerMessage::Ready(is_ready), Some(seat)) => {
                seat.is_ready = is_ready && is_between_runs
            }
            (PlayerMessage::ReturnToLobby, Some(seat)) => seat.is_in_lobby = is_between_runs,
            (PlayerMessage::ChooseClass(choice), Some(seat)) => {
                seat.class =
                    class_for(self.world.sim().content(), &choice, &seat.unlocks, seat.ship);
            }
            (PlayerMessage::Unlock(unlocks), Some(seat)) => seat.unlocks = unlocks,
            (PlayerMessage::SetOptions(options), Some(_)) => {
                if is_leader && is_between_runs {
                    self.set_options(options);
                }
            }
            (PlayerMessage::Kick(ship), Some(_)) => self.kick(now, key, ship),
            // A spectator has no seat to do these with.
            (_, None) => {}
        }
    }

    /// The longest seated in a named room. Being away does not pass that on, or a guest could seize a
    /// host's game in a hiccup.
    pub(super) fn leader(&self) -> Option<SeatKey> {
        self.seats.first().filter(|_| self.is_named).map(|seat| seat.key)
    }

    fn kick(&mut self, now: Instant, asker: SeatKey, ship: ShipId) {
        let target = self.seats.iter().find(|seat| seat.ship == ship && seat.key != asker);
        let Some(target) = target.map(|seat| seat.key) else { return };
        if self.leader() == Some(asker) {
            self.events.push(RoomEvent::Kick(target, DisconnectReason::Kicked { reason: None }));
        } else if self.is_hosted && self.leader() == Some(target) {
            self.notify(asker, "The host cannot be voted out of their own game.");
        } else {
            self.vote(now, asker, target);
        }
    }

    fn vote(&mut self, now: Instant, asker: SeatKey, against: SeatKey) {
        let people = self.people_present().map(|seat| seat.key.key).collect();
        let [voter, target] = [asker, against].map(|key| self.name_of(key));
        match self.votes.cast(now, asker.key, against, people) {
            VoteOutcome::TooFewVoters => {
                self.notify(asker, "A vote takes two players besides the one to be kicked.")
            }
            VoteOutcome::Repeated => {}
            VoteOutcome::Counted { count, needed } => self.notify_all(&format!(
                "{voter} votes to kick {target}: {count} of {needed}. Vote in the squad's list."
            )),
            VoteOutcome::Carried => {
                self.notify_all(&format!("{target} was voted out."));
                self.events.push(RoomEvent::Kick(against, DisconnectReason::VotedOut));
            }
        }
    }

    fn name_of(&self, key: SeatKey) -> String {
        let name = self.seat_of(key).and_then(|index| self.seats[index].name.as_ref());
        name.map(ToString::to_string).unwrap_or_default()
    }
}
