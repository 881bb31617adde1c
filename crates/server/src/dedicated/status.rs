use std::time::Duration;

use anyhow::{Context, anyhow};
use hitstop_join::{DisconnectReason, resolve};
use hitstop_net::{ServerStatus, ask_key, ask_status};
use serde_json::json;

use crate::dedicated::say;

const TIMEOUT: Duration = Duration::from_secs(3);

pub fn show(address: &str, as_json: bool) -> anyhow::Result<()> {
    let server = resolve(address)?;
    let (answered_from, status) = ask_status(&server.addresses, TIMEOUT)?.with_context(|| {
        format!(
            "{} did not answer; check the address, that the server is running, and that its UDP \
             port is open",
            server.label
        )
    })?;
    // Anyone could have written the status, but only the key's holder can answer a handshake.
    if let Some(expected) = server.fingerprint {
        let found = ask_key(answered_from, hitstop_net::Version(hitstop_protocol::VERSION))?;
        let found = found
            .map_err(DisconnectReason::from)
            .map_err(|reason| anyhow!("cannot check the key of {}. {reason}", server.label))?;
        anyhow::ensure!(found == expected, DisconnectReason::KeyChanged { expected, found });
    }
    let ServerStatus { name, version, protocol, players, max_players, has_password } = status;
    say(&if as_json {
        let fields = json!({
            "name": name, "version": version, "protocol": protocol.0,
            "players": players, "max_players": max_players, "password": has_password,
        });
        fields.to_string()
    } else {
        format!(
            "name      {name}\nversion   {version} (protocol {protocol})\n\
             players   {players} of {max_players}\npassword  {}",
            if has_password { "yes" } else { "no" }
        )
    });
    Ok(())
}
