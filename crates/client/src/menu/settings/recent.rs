use serde::{Deserialize, Serialize};

use crate::connection::RecentServer;

/// The contents of `recent.toml`: the servers last joined, newest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Recent {
    pub servers: Vec<RecentServer>,
}

impl Recent {
    pub const MAX: usize = 4;

    /// A new invite to the same place replaces the old one, whose secret has lapsed.
    pub fn note(&mut self, server: RecentServer) {
        self.servers.retain(|old| (&old.label, &old.room) != (&server.label, &server.room));
        self.servers.insert(0, server);
        self.servers.truncate(Recent::MAX);
    }
}
