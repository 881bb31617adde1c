//! Votes to kick a player from a room.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use hitstop_net::PublicKey;

use crate::SeatKey;

const VOTE_LIFE: Duration = Duration::from_secs(60);

/// A person has one vote, however many windows they have open.
struct KickVote {
    voter: PublicKey,
    against: SeatKey,
    cast: Instant,
}

#[derive(Default)]
pub(super) struct Votes(Vec<KickVote>);

pub(super) enum VoteOutcome {
    TooFewVoters,
    Repeated,
    Counted { count: usize, needed: usize },
    Carried,
}

impl Votes {
    /// A vote is carried by most of the `people` besides its target, and never by one alone.
    pub fn cast(
        &mut self,
        now: Instant,
        voter: PublicKey,
        against: SeatKey,
        mut people: BTreeSet<PublicKey>,
    ) -> VoteOutcome {
        people.remove(&against.key);
        let needed = (people.len() / 2 + 1).max(2);
        if !people.contains(&voter) || people.len() < needed {
            return VoteOutcome::TooFewVoters;
        }
        self.0.retain(|it| now - it.cast < VOTE_LIFE);
        let earlier =
            || self.0.iter().filter(|it| it.against == against && people.contains(&it.voter));
        if earlier().any(|it| it.voter == voter) {
            return VoteOutcome::Repeated;
        }
        let count = earlier().count() + 1;
        self.0.push(KickVote { voter, against, cast: now });
        if count < needed { VoteOutcome::Counted { count, needed } } else { VoteOutcome::Carried }
    }
}
