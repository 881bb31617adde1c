use std::sync::Arc;

use hitstop_predict::OwnCheckpoint;
use hitstop_progress::Checkpoint;
use hitstop_protocol::state::Ship;
use hitstop_protocol::{Member, Name, RunOptions, ShipClass, ShipId};
use hitstop_sim::Content;

use crate::connection::Invitation;

/// As much of a room as the screens need.
#[derive(Clone)]
pub struct RoomView {
    pub stage: RoomStage,
    pub content: Arc<Content>,
    /// `None` for a public room.
    pub name: Option<Name>,
    /// `None` for a spectator.
    pub own: Option<ShipId>,
    pub pilots: Vec<RosterRow>,
    /// The people whose game ends when this player leaves.
    pub guests: usize,
    /// A solo run has nobody to invite.
    pub invitation: Option<Invitation>,
    /// While the server is being dialled again.
    pub reconnection: Option<Reconnection>,
    pub options: RunOptions,
    pub max_wingmen: u8,
    /// The room's latest. In the lobby it is of the last run, or of the one to be continued.
    pub checkpoint: Option<OwnCheckpoint>,
    /// False until the room's first run has started.
    pub has_had_run: bool,
    /// The ship in the middle of the view.
    pub ship: Option<Ship>,
    pub is_paused: bool,
    /// Whether cards wait for the player's answer.
    pub has_offer: bool,
    /// The seconds until the run starts without those who are not ready.
    pub countdown: Option<u8>,
    /// Whether the player is down or spectating, with more than one ship to watch.
    pub can_watch: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomStage {
    Lobby,
    Fight,
    Results,
    Reconnecting,
}

#[derive(Clone)]
pub struct RosterRow {
    pub member: Member,
    /// `None` while they are away from a fight.
    pub class: Option<ShipClass>,
}

#[derive(Clone, Copy)]
pub struct Reconnection {
    /// Until the game gives up.
    pub seconds_left: u64,
    /// Whether the server said that it was stopping.
    pub was_told: bool,
}

impl RoomView {
    pub fn pilot(&self, ship: ShipId) -> Option<&RosterRow> {
        self.pilots.iter().find(|pilot| pilot.member.ship == ship)
    }

    pub fn own_pilot(&self) -> Option<&RosterRow> {
        self.pilot(self.own?)
    }

    pub fn is_ready(&self) -> bool {
        self.own_pilot().is_some_and(|pilot| pilot.member.is_ready)
    }

    pub fn is_leader(&self) -> bool {
        self.own_pilot().is_some_and(|pilot| pilot.member.is_leader)
    }

    pub fn people(&self) -> impl Iterator<Item = &Member> {
        self.pilots.iter().map(|pilot| &pilot.member).filter(|member| !member.is_wingman)
    }

    /// The run that this lobby is about to continue.
    pub fn resumed(&self) -> Option<&Checkpoint> {
        self.checkpoint.as_ref().filter(|_| !self.has_had_run).map(|own| &*own.checkpoint)
    }

    /// The leader kicks. Anyone else votes, which takes a third player to agree.
    pub fn can_kick(&self, ship: ShipId) -> bool {
        self.own.is_some_and(|own| own != ship)
            && self.people().any(|member| member.ship == ship)
            && (self.is_leader() || self.people().count() > 2)
    }
}
