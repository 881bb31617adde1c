//! A connection to a server in this process: solo, or hosted for friends.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::sync::atomic::AtomicBool;

use anyhow::Context;
use hitstop_join::{DEFAULT_PORT, KeyStore, StoreError, load_or_create_keypair};
use hitstop_net::{Bridge, Keypair, Socket};
use hitstop_predict::ClientConfig;
use hitstop_progress::PlayerKey;
use hitstop_protocol::{MAX_SHIPS, MAX_WINGMEN, Name};
use hitstop_server::{Embedded, HOSTED_ROOM, SavedRoom, Settings, load_content};

use super::hosting::Hosting;
use super::{
    GameChoice, GameServer, JoinError, JoinPlan, Link, LocalEnv, LocalGame, RoomConnection,
};

/// Its fields drop in order: the server says goodbye, and then the ways in close.
pub struct OwnServer {
    server: Embedded,
    /// `None` for a solo run.
    pub(super) hosting: Option<Hosting>,
    _keys: Option<KeyStore>,
}

impl OwnServer {
    pub fn local_addr(&self) -> SocketAddr {
        self.server.local_addr()
    }

    pub fn set_lan_only(&mut self, is_lan_only: bool) {
        self.hosting.iter_mut().for_each(|hosting| hosting.set_lan_only(is_lan_only));
    }
}

/// The player sits down before anyone has the invite, and so leads the room.
pub fn take(
    join_plan: JoinPlan,
    game: &LocalGame,
    local_env: &LocalEnv,
    cancelled: &AtomicBool,
) -> Result<RoomConnection, JoinError> {
    // With their own key, the player gets their ship back if a guest continues the run. They can play without.
    let keys = local_env.data_dir.as_deref().and_then(|folder| KeyStore::open(folder).ok());
    let (keypair, slot) = keys
        .as_ref()
        .map_or_else(|| (Keypair::generate(), 0), |it| (it.keypair().clone(), it.slot()));
    let is_hosted = matches!(join_plan.plan, GameChoice::Host(_));
    // Only a named room has a lobby.
    let room: Name = if is_hosted { HOSTED_ROOM } else { "solo" }.parse()?;
    let settings =
        settings(game, &room, PlayerKey { fingerprint: keypair.public().fingerprint(), slot })?;
    let (server, bridge) = if is_hosted {
        let (near, far) = Bridge::pair()?;
        (host(settings, near, local_env)?, Some(far))
    } else {
        (Embedded::start(Settings { room_size: 1, ..settings })?, None)
    };
    let hosting = bridge.map(|it| Hosting::open(&server, it, local_env, game.is_lan_only));

    let config = join_plan.config(server.destination().clone(), Some(room.clone()));
    let (link, _, content) = Link::dial(ClientConfig { keypair, slot, ..config }, None, cancelled)?;
    let server = GameServer::Own(OwnServer { server, hosting, _keys: keys }.into());
    Ok(RoomConnection { link, join_plan, content, room: Some(room), server, trouble: None })
}

fn settings(game: &LocalGame, room: &Name, player: PlayerKey) -> anyhow::Result<Settings> {
    let usual = Settings { max_wingmen: MAX_WINGMEN, ..Settings::new(game.seed, game.horde) };
    let Some(saved) = &game.saved else {
        return Ok(Settings {
            content: load_content(game.content.as_deref())?,
            options: game.options,
            ..usual
        });
    };
    let mut checkpoint = saved.checkpoint.clone();
    checkpoint.claim(saved.pilot, player);
    let people = checkpoint.pilots.iter().filter(|it| !it.is_wingman()).count();
    Ok(Settings {
        content: saved.content().context("cannot read the content of that run")?,
        room_size: usual.room_size.max(people.min(MAX_SHIPS) as u8),
        saved_rooms: vec![SavedRoom::named(room.clone(), checkpoint)],
        ..usual
    })
}

/// The key lasts, so that a friend's old invite is told that it has lapsed, and not of an impostor.
fn host(settings: Settings, bridge: Bridge, local_env: &LocalEnv) -> anyhow::Result<Embedded> {
    let key_file = local_env.data_dir()?.join("host.key");
    let keypair = match load_or_create_keypair(&key_file) {
        Err(error @ StoreError::Io { .. }) if !key_file.exists() => {
            tracing::warn!(%error, "hosting with a key that ends with this game");
            Keypair::generate()
        }
        loaded => loaded?,
    };
    let socket = match local_env
        .bind
        .map_or_else(|| Socket::bind_everywhere(DEFAULT_PORT), Socket::bind)
    {
        Err(error) if local_env.bind.is_none() && error.cause.kind() == ErrorKind::AddrInUse => {
            Socket::bind_everywhere(0)?
        }
        bound => bound?,
    };
    Ok(Embedded::host(settings, socket.with_bridge(bridge), keypair))
}
