//! Removing a player from a room: at the word of its leader, or by a vote.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use hitstop_join::DisconnectReason;
use hitstop_net::PublicKey;
use hitstop_protocol::ShipId;

use super::Room;
use crate::SeatKey;
use crate::order::Report;

const VOTE_LIFE: Duration = Duration::from_secs(60);

/// A person has one, however many windows they have open.
pub(super) struct Vote {
    voter: PublicKey,
    against: SeatKey,
    cast: Instant,
}

/// Most of them, and never one alone.
fn votes_needed(voters: usize) -> usize {
    (voters / 2 + 1).max(2)
}

impl Room {
    /// The longest seated in a named room. Being away does not pass that on, or a guest could seize a
    /// host's game in a hiccup.
    pub(super) fn leader(&self) -> Option<SeatKey> {
        self.seats.first().filter(|_| self.is_named).map(|seat| seat.key)
    }

    pub(super) fn kick(&mut self, now: Instant, asker: SeatKey, ship: ShipId) {
        let target = self.seats.iter().find(|seat| seat.ship == ship && seat.key != asker);
        let Some(target) = target.map(|seat| seat.key) else { return };
        if self.leader() == Some(asker) {
            self.reports.push(Report::Kick(target, DisconnectReason::Kicked { reason: None }));
        } else if self.is_hosted && self.leader() == Some(target) {
            self.notify(asker, "The host cannot be voted out of their own game.");
        } else {
            self.vote(now, asker, target);
        }
    }

    fn vote(&mut self, now: Instant, asker: SeatKey, against: SeatKey) {
        let people = self.people_present().map(|seat| seat.key.key);
        let voters: BTreeSet<_> = people.filter(|&key| key != against.key).collect();
        let needed = votes_needed(voters.len());
        if !voters.contains(&asker.key) || voters.len() < needed {
            return self.notify(asker, "A vote takes two players besides the one to be kicked.");
        }
        self.votes.retain(|it| now - it.cast < VOTE_LIFE);
        let cast =
            || self.votes.iter().filter(|it| it.against == against && voters.contains(&it.voter));
        if cast().any(|it| it.voter == asker.key) {
            return;
        }
        let count = cast().count() + 1;
        self.votes.push(Vote { voter: asker.key, against, cast: now });
        let [voter, target] = [asker, against].map(|key| self.name_of(key));
        if count < needed {
            self.notify_all(&format!(
                "{voter} votes to kick {target}: {count} of {needed}. Vote in the squad's list."
            ));
        } else {
            self.notify_all(&format!("{target} was voted out."));
            self.reports.push(Report::Kick(against, DisconnectReason::VotedOut));
        }
    }

    fn name_of(&self, key: SeatKey) -> String {
        let name = self.seat_of(key).and_then(|index| self.seats[index].name.as_ref());
        name.map(ToString::to_string).unwrap_or_default()
    }
}
