use std::sync::atomic::AtomicBool;

use anyhow::Context;
use hitstop_join::{Code, DisconnectReason, Invite, KeyStore, RoomSecret, find_target};
use hitstop_predict::ClientConfig;
use hitstop_protocol::Name;

use super::{
    GameChoice, GameServer, Invitation, JoinError, JoinPlan, Link, LocalEnv, RecentServer,
    RemoteGame, RoomConnection,
};

/// Takes a seat on a server. A code or an invite vouches for the server's key; a bare address is held
/// to the key that it first showed.
pub fn take(
    mut join_plan: JoinPlan,
    mut remote: RemoteGame,
    local_env: &LocalEnv,
    cancelled: &AtomicBool,
) -> Result<RoomConnection, JoinError> {
    let (mut destination, relayed) =
        hitstop_relay::find(&remote.target, &local_env.relay, cancelled)?;
    let mut keys = KeyStore::open(local_env.data_dir()?)?;
    let (label, is_bare_address) = (destination.label.clone(), destination.fingerprint.is_none());
    let known_key = if is_bare_address { keys.known_key(&label)? } else { None };
    destination.fingerprint = destination.fingerprint.or(remote.trusted_key).or(known_key);

    let invited_room = destination.room.as_deref().map(str::parse::<Name>).transpose();
    let invited_room = invited_room.context("the invite names no valid room")?;
    let room = remote.room.clone().or(invited_room.clone());
    // An invite's secret is for its own room, and must not lock another.
    let is_invited_room =
        room.as_ref().map(Name::folded) == invited_room.as_ref().map(Name::folded);
    let invited_secret = destination.secret.filter(|_| is_invited_room);
    let code_leads_here = is_invited_room && find_target(&remote.target).parse::<Code>().is_ok();
    let new_secret = (remote.locks_room && invited_secret.is_none()).then(RoomSecret::generate);
    destination.secret = invited_secret.or(new_secret);

    let config = ClientConfig {
        keypair: keys.keypair().clone(),
        slot: keys.slot(),
        password: remote.password.clone(),
        spectates: remote.spectates,
        ..join_plan.config(destination.clone(), room.clone())
    };
    let (link, key, content) =
        Link::dial(config, relayed, cancelled).map_err(|refusal| match refusal {
            JoinError::ByServer {
                label,
                reason: DisconnectReason::KeyChanged { expected, found },
            } if is_bare_address => JoinError::KeyChanged { label, expected, found },
            other => other,
        })?;
    let mut trouble =
        keys.trouble.take().map(|error| format!("Servers will not know you next time: {error}"));
    if is_bare_address
        && known_key != Some(key)
        && let Err(error) = keys.remember_key(&label, key)
    {
        trouble.get_or_insert(format!("This server's key was not remembered: {error}"));
    }
    // A host name without a dot resolves only on this network.
    let hosts: Vec<_> = destination.hosts.into_iter().filter(|host| host.contains('.')).collect();
    let invite = Invite {
        addresses: if hosts.is_empty() { destination.addresses } else { Vec::new() },
        hosts,
        rendezvous: destination.rendezvous,
        fingerprint: key,
        room: room.as_ref().map(Name::to_string),
        secret: destination.secret,
    };
    if new_secret.is_some() {
        remote.target = invite.to_string();
    }
    let entry = RecentServer { label, target: remote.target.clone(), room: room.clone() };
    let invitation = Invitation::to_visit(&invite, code_leads_here);
    let server = GameServer::Visited { invitation, entry, _keys: keys.into() };
    join_plan.plan = GameChoice::Join(remote);
    Ok(RoomConnection { link, join_plan, content, room, server, trouble })
}
