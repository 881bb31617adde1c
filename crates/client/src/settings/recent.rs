use hitstop_protocol::Name;
use serde::{Deserialize, Serialize};

/// The contents of `recent.toml`: the servers last joined, newest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Recent {
    pub servers: Vec<RecentServer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecentServer {
    /// What to show.
    pub label: String,
    /// What to dial: an address, or an invite with its secret.
    pub target: String,
    pub room: Option<Name>,
}

impl Recent {
    pub const MOST: usize = 4;

    /// A new invite to the same place replaces the old one, whose secret has lapsed.
    pub fn note(&mut self, server: RecentServer) {
        self.servers.retain(|old| (&old.label, &old.room) != (&server.label, &server.room));
        self.servers.insert(0, server);
        self.servers.truncate(Recent::MOST);
    }
}
