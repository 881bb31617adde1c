//! Getting into a room.

mod class;
mod join;
mod solo;

use hitstop_bots::Wingmen;
use hitstop_net::Profile;
use hitstop_predict::UdpClient;
use hitstop_protocol::Name;
use hitstop_server::Embedded;

pub use class::UnknownShip;
pub use join::join;
pub use solo::solo;

/// A place in a room. Its fields drop in order, so the goodbye is said while the server still runs.
pub struct Seat {
    pub link: UdpClient,
    _wingmen: Option<Wingmen>,
    _server: Option<Embedded>,
    _profile: Option<Profile>,
}

/// Never the login name, which a player has not chosen to show to strangers.
fn default_name() -> Name {
    "Pilot".parse().expect("the default name is a valid one")
}
