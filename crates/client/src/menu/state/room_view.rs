use std::sync::Arc;

use hitstop_protocol::{Member, Name, ShipClass, ShipId};
use hitstop_sim::Content;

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
    pub invitation: Invitation,
    pub is_paused: bool,
    /// The seconds until the run starts without those who are not ready.
    pub countdown: Option<u8>,
    /// Whether the player is down or spectating, with more than one ship to watch.
    pub can_watch: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomStage {
    Lobby,
    Fight,
    Reconnecting,
}

#[derive(Clone)]
pub struct RosterRow {
    pub member: Member,
    /// `None` while they are away.
    pub class: Option<ShipClass>,
}

#[derive(Clone)]
pub enum Invitation {
    /// A solo run has nobody to invite.
    None,
    AskingRouter,
    /// `is_limited` if it will not work from the internet.
    Ready {
        invite: String,
        advice: String,
        is_limited: bool,
    },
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

    /// The leader kicks. Anyone else votes, which takes a third player to agree.
    pub fn can_kick(&self, ship: ShipId) -> bool {
        self.own.is_some_and(|own| own != ship) && (self.is_leader() || self.pilots.len() > 2)
    }
}
