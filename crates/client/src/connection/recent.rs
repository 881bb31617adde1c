use hitstop_protocol::Name;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecentServer {
    /// What to show.
    pub label: String,
    /// What to dial: an address, or an invite with its secret.
    pub target: String,
    pub room: Option<Name>,
}
