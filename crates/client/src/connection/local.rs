//! A connection to a server in this process: solo, or hosted for friends.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::sync::atomic::AtomicBool;

use hitstop_join::{DEFAULT_PORT, StoreError, load_or_create_keypair};
use hitstop_net::{Bridge, Keypair, Socket};
use hitstop_protocol::{MAX_SHIPS, Member, Name};
use hitstop_server::{Embedded, Settings, load_content};

use super::hosting::Hosting;
use super::wingmen::Wingmen;
use super::{
    GameChoice, GameServer, JoinError, JoinPlan, Link, LocalEnv, LocalGame, RoomConnection,
};

/// Its fields drop in order: the bots leave, the server says goodbye, and the ways in close.
pub struct OwnServer {
    /// The player and the wingmen.
    crew: Vec<Name>,
    _wingmen: Option<Wingmen>,
    server: Embedded,
    /// `None` for a solo run.
    pub(super) hosting: Option<Hosting>,
}

impl OwnServer {
    pub fn local_addr(&self) -> SocketAddr {
        self.server.local_addr()
    }

    pub fn is_guest(&self, member: &Member) -> bool {
        !self.crew.contains(&member.name)
    }

    pub fn set_lan_only(&mut self, is_lan_only: bool) {
        self.hosting.iter_mut().for_each(|hosting| hosting.set_lan_only(is_lan_only));
    }
}

/// The player sits down before the bots do, and so leads the room.
pub fn take(
    join_plan: JoinPlan,
    game: &LocalGame,
    local_env: &LocalEnv,
    cancelled: &AtomicBool,
) -> Result<RoomConnection, JoinError> {
    let content = load_content(game.content.as_deref())?;
    let usual = Settings { content, ..Settings::new(game.seed, game.horde) };
    let (crew_size, is_hosted) = (game.bots + 1, matches!(join_plan.plan, GameChoice::Host(_)));
    let (server, bridge) = if is_hosted {
        let room_size = (usual.room_size + game.bots).min(MAX_SHIPS as u8);
        let (near, far) = Bridge::pair()?;
        (host(Settings { room_size, ..usual }, near, local_env)?, Some(far))
    } else {
        (Embedded::start(Settings { room_size: crew_size, ..usual })?, None)
    };
    let hosting = bridge.map(|it| Hosting::open(&server, it, local_env, game.is_lan_only));

    // Only a named room can be paused by a squad.
    let destination = server.destination().clone();
    let room: Name = destination.room.as_deref().unwrap_or("solo").parse()?;
    let config = join_plan.config(destination.clone(), Some(room.clone()));
    let (link, _, content) = Link::dial(config, None, cancelled)?;

    let start_wingmen = || Wingmen::start(&destination, &room, game.bots);
    let _wingmen = (game.bots > 0).then(start_wingmen).transpose()?;
    // Nobody else has the invite yet.
    let crew = link.wait_for(cancelled, |client| {
        let names = client.roster().values().map(|member| member.name.clone());
        (names.len() >= crew_size.into()).then(|| names.collect())
    })?;
    let server = GameServer::Own(OwnServer { crew, _wingmen, server, hosting }.into());
    Ok(RoomConnection { link, join_plan, content, room: Some(room), server, trouble: None })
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
