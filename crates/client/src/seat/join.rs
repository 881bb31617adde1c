use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use hitstop_net::{DisconnectReason, Fingerprint, Profile, resolve};
use hitstop_predict::{ClientConfig, ClientEvent, Foresight, UdpClient};
use hitstop_protocol::Controls;
use hitstop_server::{PASSWORD_VARIABLE, password_from_environment};
use hitstop_sim::Content;

use super::{Seat, class, default_name};
use crate::flags::JoinFlags;

const CONTENT_PATIENCE: Duration = Duration::from_secs(30);

/// Takes a seat on a server. An invite vouches for the server's key; a bare address is held to the
/// key that it first showed.
pub fn join(flags: &JoinFlags, data_dir: &Path) -> anyhow::Result<Seat> {
    let mut destination = resolve(&flags.server)?;
    let profile = Profile::open(data_dir)?;
    let label = destination.label.clone();
    let is_bare_address = destination.fingerprint.is_none();
    if is_bare_address {
        destination.fingerprint = profile.known_key(&label)?;
    }
    let pinned_key = destination.fingerprint;
    let invited_room = destination.room.as_deref().map(str::parse).transpose();
    let mut config = ClientConfig {
        destination,
        keypair: profile.keypair().clone(),
        slot: profile.slot(),
        password: password_from_environment()?,
        name: flags.name.clone().unwrap_or_else(default_name),
        room: flags.room.clone().or(invited_room.context("the invite names no valid room")?),
        class: class::choice(flags.ship.as_ref()),
        foresight: Foresight::Picture,
        spectates: false,
        reconnects: true,
    };

    let mut link = UdpClient::dial(config.clone())?;
    let mut answer = link.wait_for_seat();
    if is_bare_address && let Err(DisconnectReason::KeyChanged { expected, found }) = answer {
        if !flags.accept_new_key {
            ask_to_trust(&label, expected, found)?;
        }
        config.destination.fingerprint = Some(found);
        link = UdpClient::dial(config)?;
        answer = link.wait_for_seat();
    }
    let key = answer.map_err(|reason| refusal(&label, &reason))?;
    if pinned_key != Some(key) {
        profile.remember_key(&label, key)?;
    }
    if let Some(ship) = &flags.ship {
        let content = wait_for_content(&mut link, &label)?;
        class::check(ship, &content)?;
    }
    Ok(Seat { link, _wingmen: None, _server: None, _profile: Some(profile) })
}

/// A server may have content of its own, so its ships are known only once the game has begun.
fn wait_for_content(link: &mut UdpClient, label: &str) -> anyhow::Result<Arc<Content>> {
    let deadline = Instant::now() + CONTENT_PATIENCE;
    while Instant::now() < deadline {
        link.frame(Instant::now(), Controls::default());
        if let Some(game) = link.client.game() {
            return Ok(game.content().clone());
        }
        while let Some(event) = link.client.poll_event() {
            if let ClientEvent::Disconnected(reason) = event {
                return Err(refusal(label, &reason));
            }
        }
        thread::sleep(Duration::from_millis(1));
    }
    bail!("cannot join {label}. It gave us a seat, but did not begin the game.")
}

fn ask_to_trust(label: &str, expected: Fingerprint, found: Fingerprint) -> anyhow::Result<()> {
    let warning = format!(
        "the key of {label} has changed from {expected} to {found}, so the server was reinstalled \
         or is an impostor"
    );
    if !io::stdin().is_terminal() {
        bail!("{warning}; if the host confirms the new key, join again with --accept-new-key");
    }
    eprint!("hitstop: {warning}.\nTrust the new key? [y/N] ");
    let mut reply = String::new();
    io::stdin().read_line(&mut reply).context("cannot read the answer")?;
    ensure!(
        matches!(reply.trim().to_lowercase().as_str(), "y" | "yes"),
        "did not join {label}; ask the host to confirm the new key, or for an invite"
    );
    Ok(())
}

fn refusal(label: &str, reason: &DisconnectReason) -> anyhow::Error {
    match reason {
        DisconnectReason::WrongPassword | DisconnectReason::PasswordRequired => {
            anyhow!("cannot join {label}. {reason} Put it in the variable {PASSWORD_VARIABLE}.")
        }
        _ => anyhow!("cannot join {label}. {reason}"),
    }
}
