use std::net::SocketAddr;

use hitstop_join::Destination;
use hitstop_net::{DialerConfig, Keypair, Password, Version};
use hitstop_protocol::{ClassChoice, JoinRequest, Name, Presses, RunId, Unlocks, VERSION, wire};
use hitstop_sim::rules_fingerprint;

use crate::SimulationLevel;

#[derive(Clone, Debug)]
pub struct ClientConfig {
    pub destination: Destination,
    /// See [`DialerConfig::fallback`].
    pub fallback: Option<SocketAddr>,
    pub keypair: Keypair,
    pub slot: u8,
    pub password: Option<Password>,
    pub name: Name,
    pub room: Option<Name>,
    pub class: ClassChoice,
    pub simulation: SimulationLevel,
    pub spectates: bool,
    pub unlocks: Unlocks,
    /// See [`JoinRequest::ended_run`].
    pub ended_run: Option<RunId>,
    /// Whether to dial again when the connection goes silent, or the server says that it is stopping.
    pub reconnects: bool,
}

impl ClientConfig {
    /// For a player with a new key, who wants any public room.
    pub fn guest(
        destination: Destination,
        name: Name,
        simulation: SimulationLevel,
    ) -> ClientConfig {
        let keypair = Keypair::generate();
        ClientConfig {
            destination,
            fallback: None,
            keypair,
            slot: 0,
            password: None,
            name,
            room: None,
            class: ClassChoice::Plain,
            simulation,
            spectates: false,
            unlocks: Unlocks::All,
            ended_run: None,
            reconnects: false,
        }
    }

    pub(super) fn to_dial(&self, content_hash: u64, presses: Presses) -> DialerConfig {
        let request = JoinRequest {
            name: self.name.clone(),
            room: self.room.clone(),
            secret: self.destination.secret.map(|secret| secret.0),
            spectates: self.spectates,
            unlocks: self.unlocks.clone(),
            ended_run: self.ended_run,
            presses,
            slot: self.slot,
            class: self.class.clone(),
            content_hash,
            rules_fingerprint: rules_fingerprint(),
        };
        DialerConfig {
            version: Version(VERSION),
            keypair: self.keypair.clone(),
            password: self.password.clone(),
            addresses: self.destination.addresses.clone(),
            fallback: self.fallback,
            expected_key: self.destination.fingerprint,
            request: wire::encode(&request),
        }
    }
}
