//! Getting into a room, and staying there. Connecting blocks, so no window's thread does it.

mod class;
mod hosting;
mod invitation;
mod join;
mod join_plan;
mod link;
mod local;
mod recent;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use hitstop_join::KeyStore;
use hitstop_protocol::Name;
use hitstop_sim::Content;

pub use self::class::{UnknownShip, check_ship};
pub use self::invitation::Invitation;
pub use self::join_plan::{GameChoice, JoinError, JoinPlan, LocalEnv, LocalGame, RemoteGame};
pub use self::link::Link;
pub use self::local::OwnServer;
pub use self::recent::RecentServer;

/// A place in a room. Its fields drop in order, so the goodbye is said while the server still runs.
pub struct RoomConnection {
    pub link: Link,
    /// The plan that makes this connection again.
    pub join_plan: JoinPlan,
    pub content: Arc<Content>,
    /// `None` for a public one.
    pub room: Option<Name>,
    pub server: GameServer,
    /// What could not be saved on the way in.
    pub trouble: Option<String>,
}

pub enum GameServer {
    Own(Box<OwnServer>),
    Visited { invitation: Invitation, entry: RecentServer, _keys: Box<KeyStore> },
}

impl GameServer {
    /// `None` for a solo run.
    pub fn invitation(&self) -> Option<Invitation> {
        match self {
            GameServer::Own(server) => server.hosting.as_ref().map(hosting::Hosting::invitation),
            GameServer::Visited { invitation, .. } => Some(invitation.clone()),
        }
    }
}

/// Gives up soon after `cancelled` is set.
pub fn take(
    join_plan: JoinPlan,
    local_env: &LocalEnv,
    cancelled: &AtomicBool,
) -> Result<RoomConnection, JoinError> {
    match join_plan.plan.clone() {
        GameChoice::Solo(game) | GameChoice::Host(game) => {
            local::take(join_plan, &game, local_env, cancelled)
        }
        GameChoice::Join(remote) => join::take(join_plan, remote, local_env, cancelled),
    }
}

#[cfg(test)]
mod tests;
