//! Getting into a room, and staying there. Taking a seat blocks, so no window's thread does it.

mod class;
mod join;
mod link;
mod local;
mod order;
mod wingmen;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use hitstop_join::{Invite, Profile};
use hitstop_protocol::Name;
use hitstop_sim::Content;

pub use self::class::{UnknownShip, check_ship};
pub use self::link::Link;
pub use self::local::OwnServer;
pub use self::order::{LocalGame, Order, Plan, Premises, Refusal, Visit};

use crate::settings::RecentServer;

/// A place in a room. Its fields drop in order, so the goodbye is said while the server still runs.
pub struct Seat {
    pub link: Link,
    /// Takes this seat again.
    pub order: Order,
    pub content: Arc<Content>,
    /// `None` for a public one.
    pub room: Option<Name>,
    pub server: Server,
    /// What could not be saved on the way in.
    pub trouble: Option<String>,
}

pub enum Server {
    Own(OwnServer),
    Visited { invite: Invite, entry: RecentServer, _profile: Profile },
}

/// Gives up soon after `cancelled` is set.
pub fn take(order: Order, premises: &Premises, cancelled: &AtomicBool) -> Result<Seat, Refusal> {
    match order.plan.clone() {
        Plan::Solo(game) | Plan::Host(game) => local::take(order, &game, premises, cancelled),
        Plan::Join(visit) => join::take(order, visit, premises.data_dir()?, cancelled),
    }
}

#[cfg(test)]
mod tests;
