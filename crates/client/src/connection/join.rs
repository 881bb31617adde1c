use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::Context;
use hitstop_join::{DisconnectReason, Invite, Profile, RoomSecret, resolve};
use hitstop_predict::ClientConfig;
use hitstop_protocol::Name;

use super::{GameChoice, GameServer, JoinError, JoinPlan, Link, RemoteGame, RoomConnection};
use crate::connection::RecentServer;

/// Takes a seat on a server. An invite vouches for the server's key; a bare address is held to the
/// key that it first showed.
pub fn take(
    join_plan: JoinPlan,
    mut remote: RemoteGame,
    data_dir: &Path,
    cancelled: &AtomicBool,
) -> Result<RoomConnection, JoinError> {
    let mut destination = resolve(&remote.target)?;
    let mut profile = Profile::open(data_dir)?;
    let (label, is_bare_address) = (destination.label.clone(), destination.fingerprint.is_none());
    let known_key = if is_bare_address { profile.known_key(&label)? } else { None };
    destination.fingerprint = destination.fingerprint.or(remote.trusted_key).or(known_key);

    let invited_room = destination.room.as_deref().map(str::parse::<Name>).transpose();
    let invited_room = invited_room.context("the invite names no valid room")?;
    let room = remote.room.clone().or(invited_room.clone());
    // An invite's secret is for its own room, and must not lock another.
    let invited_secret = destination
        .secret
        .filter(|_| room.as_ref().map(Name::folded) == invited_room.as_ref().map(Name::folded));
    let new_secret = (remote.locks_room && invited_secret.is_none()).then(RoomSecret::generate);
    destination.secret = invited_secret.or(new_secret);

    let config = ClientConfig {
        keypair: profile.keypair().clone(),
        slot: profile.slot(),
        password: remote.password.clone(),
        spectates: remote.spectates,
        ..join_plan.config(destination.clone(), room.clone())
    };
    let (link, key, content) = Link::dial(config, cancelled).map_err(|refusal| match refusal {
        JoinError::ByServer { label, reason: DisconnectReason::KeyChanged { expected, found } }
            if is_bare_address =>
        {
            JoinError::KeyChanged { label, expected, found }
        }
        other => other,
    })?;
    let mut trouble =
        profile.trouble.take().map(|error| format!("Servers will not know you next time: {error}"));
    if is_bare_address
        && known_key != Some(key)
        && let Err(error) = profile.remember_key(&label, key)
    {
        trouble.get_or_insert(format!("This server's key was not remembered: {error}"));
    }
    // A host name without a dot resolves only on this network.
    let hosts: Vec<_> = destination.hosts.into_iter().filter(|host| host.contains('.')).collect();
    let invite = Invite {
        addresses: if hosts.is_empty() { destination.addresses } else { Vec::new() },
        hosts,
        fingerprint: key,
        room: room.as_ref().map(Name::to_string),
        secret: destination.secret,
    };
    if new_secret.is_some() {
        remote.target = invite.to_string();
    }
    let entry = RecentServer { label, target: remote.target.clone(), room: room.clone() };
    let server = GameServer::Visited { invite, entry, _profile: profile };
    Ok(RoomConnection {
        link,
        join_plan: JoinPlan { plan: GameChoice::Join(remote), ..join_plan },
        content,
        room,
        server,
        trouble,
    })
}
