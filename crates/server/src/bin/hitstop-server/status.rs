use std::time::Duration;

use anyhow::Context;
use hitstop_net::{ServerStatus, ask_status, resolve};
use serde_json::json;

use crate::say;

const PATIENCE: Duration = Duration::from_secs(3);

pub fn show(address: &str, as_json: bool) -> anyhow::Result<()> {
    let server = resolve(address)?;
    let (_, status) = ask_status(&server.addresses, PATIENCE)?.with_context(|| {
        format!(
            "{} did not answer; check the address, that the server is running, and that its UDP \
             port is open",
            server.label
        )
    })?;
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
