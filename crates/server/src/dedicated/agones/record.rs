//! This server's `GameServer` resource, as the sidecar shows it. Any part may be missing or null.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use anyhow::Context;
use hitstop_join::resolve;
use serde_json::Value;

/// The sidecar files it under `agones.dev/sdk-invite`.
pub const INVITE_KEY: &str = "invite";
/// A label that an allocation sets to "false", and the server back to "true" once it shows a new invite.
pub const FRESH_KEY: &str = "invite-is-fresh";
pub const DEFAULT_IDLE_TIME: Duration = Duration::from_secs(60);
const IDLE_ANNOTATION: &str = "hitstop/idle-seconds";
const RETIRING_LABEL: &str = "hitstop/retiring";
const PORT_NAME: &str = "game";

pub struct GameServerRecord(pub Value);

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Starting,
    Ready,
    /// On the way to `Ready`, or reserved by someone else.
    Waiting,
    Allocated,
    /// Agones never takes a server back from here.
    Ending,
}

/// The `players` counter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerCounter {
    pub count: usize,
    pub capacity: usize,
}

impl GameServerRecord {
    pub fn state(&self) -> State {
        match self.0["status"]["state"].as_str() {
            Some("Ready") => State::Ready,
            Some("RequestReady" | "Reserved") => State::Waiting,
            Some("Allocated") => State::Allocated,
            Some("Shutdown" | "Unhealthy" | "Error") => State::Ending,
            _ => State::Starting,
        }
    }

    pub fn invite(&self) -> Option<&str> {
        self.annotation(&format!("agones.dev/sdk-{INVITE_KEY}"))
    }

    pub fn is_invite_used(&self) -> bool {
        self.0["object_meta"]["labels"][format!("agones.dev/sdk-{FRESH_KEY}")] == "false"
    }

    /// Changes with each allocation, also of a server that is allocated already.
    pub fn last_allocated(&self) -> &str {
        self.annotation("agones.dev/last-allocated").unwrap_or_default()
    }

    /// The fleet sets this on allocated servers that an upgrade has left behind.
    pub fn is_retiring(&self) -> bool {
        self.0["object_meta"]["labels"][RETIRING_LABEL] == "true"
    }

    /// How long an allocated server waits with nobody on it.
    pub fn idle_time(&self) -> anyhow::Result<Duration> {
        self.annotation(IDLE_ANNOTATION).map_or(Ok(DEFAULT_IDLE_TIME), |text| {
            text.trim().parse().map(Duration::from_secs).with_context(|| {
                format!("{IDLE_ANNOTATION} is {text:?}, not a number; using {DEFAULT_IDLE_TIME:?}")
            })
        })
    }

    pub fn seats(&self) -> Option<PlayerCounter> {
        let number = |key| self.0["status"]["counters"]["players"][key].as_str()?.parse().ok();
        Some(PlayerCounter { count: number("count")?, capacity: number("capacity")? })
    }

    /// Where players reach this server; `None` until Agones knows. It may look up a host name.
    pub fn addresses(&self) -> Option<anyhow::Result<Vec<SocketAddr>>> {
        let status = &self.0["status"];
        let ports = status["ports"].as_array()?;
        let port = ports.iter().find(|port| port["name"] == PORT_NAME).or(ports.first())?;
        let port = u16::try_from(port["port"].as_u64()?).ok().filter(|&port| port != 0)?;

        // Ahead of `address`, which may be a name that leads to a private address from in here.
        let listed = status["addresses"].as_array().into_iter().flatten();
        let external = listed.filter(|it| it["type"] == "ExternalIP");
        let mut ips: Vec<IpAddr> =
            external.filter_map(|it| it["address"].as_str()?.parse().ok()).collect();
        if ips.is_empty() {
            match resolve(status["address"].as_str().filter(|host| !host.is_empty())?) {
                Ok(node) => ips.extend(node.addresses.iter().map(SocketAddr::ip)),
                Err(error) => return Some(Err(error.into())),
            }
        }
        Some(Ok(ips.into_iter().map(|ip| SocketAddr::new(ip, port)).collect()))
    }

    fn annotation(&self, key: &str) -> Option<&str> {
        self.0["object_meta"]["annotations"][key].as_str()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn addresses(status: Value) -> Option<String> {
        Some(format!("{:?}", GameServerRecord(json!({ "status": status })).addresses()?.unwrap()))
    }

    #[test]
    fn players_are_sent_to_the_game_port_of_the_nodes_external_addresses() {
        let status = json!({
            "address": "10.0.0.4",
            "addresses": [
                { "type": "InternalIP", "address": "10.0.0.4" },
                { "type": "ExternalIP", "address": "192.0.2.7" },
                { "type": "ExternalIP", "address": "2001:db8::7" },
            ],
            "ports": [{ "name": "other", "port": 7001 }, { "name": "game", "port": 7002 }],
        });
        assert_eq!(addresses(status).unwrap(), "[192.0.2.7:7002, [2001:db8::7]:7002]");
    }

    #[test]
    fn a_node_without_external_addresses_is_reached_at_its_only_one() {
        let ports = json!([{ "name": "default", "port": 7001 }]);
        let known = json!({ "address": "10.0.0.4", "addresses": null, "ports": ports });
        assert_eq!(addresses(known).unwrap(), "[10.0.0.4:7001]");
        assert_eq!(addresses(json!({ "address": "", "ports": ports })), None);
        assert_eq!(addresses(Value::Null), None);
    }

    #[test]
    fn an_idle_time_that_is_no_number_is_named() {
        let record = GameServerRecord(
            json!({ "object_meta": { "annotations": { IDLE_ANNOTATION: "5m" } } }),
        );
        assert!(record.idle_time().unwrap_err().to_string().contains("idle-seconds is \"5m\""));
    }
}
