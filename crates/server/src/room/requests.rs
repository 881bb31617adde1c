//! What players ask of their room, apart from flying.

use std::time::Instant;

use hitstop_protocol::{Intervention, PlayerMessage, RoomMessage};
use tracing::debug;

use super::Room;
use super::seating::class_for;
use crate::SeatKey;

impl Room {
    pub(super) fn grant(&mut self, now: Instant, key: SeatKey, message: PlayerMessage) {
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
            (PlayerMessage::Pick { offer_number, index }, Some(seat)) => {
                let ship = seat.ship;
                // After a silence it may overtake the input that would bring the ship back.
                self.hear(key, now);
                self.intervene(Intervention::Pick { ship, offer_number, index });
            }
            (PlayerMessage::Ready(is_ready), Some(seat)) => seat.is_ready = is_ready,
            (PlayerMessage::ChooseClass(choice), Some(seat)) => {
                seat.class = class_for(self.sim.content(), &choice, seat.ship);
                if self.is_gathering() {
                    self.issue_new_ships();
                }
            }
            (PlayerMessage::Kick(ship), Some(_)) => self.kick(now, key, ship),
            // A spectator has no seat to do these with.
            (_, None) => {}
        }
    }
}
