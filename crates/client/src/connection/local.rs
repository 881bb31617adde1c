//! A connection to a server in this process: solo, or hosted for friends.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::atomic::AtomicBool;

use hitstop_join::{DEFAULT_PORT, Invite, StoreError, load_or_create_keypair};
use hitstop_net::Keypair;
use hitstop_protocol::{MAX_SHIPS, Member, Name};
use hitstop_server::{Embedded, Settings, load_content};

use super::wingmen::Wingmen;
use super::{
    GameChoice, GameServer, JoinError, JoinPlan, Link, LocalEnv, LocalGame, RoomConnection,
};
use crate::connection::hosting::{PortForward, Reachability};

/// Its fields drop in order, so the bots leave before the server does.
pub struct OwnServer {
    /// The player and the wingmen.
    crew: Vec<Name>,
    _wingmen: Option<Wingmen>,
    server: Embedded,
    /// `None` for a solo run.
    port_forward: Option<PortForward>,
    public_address: Option<IpAddr>,
}

impl OwnServer {
    pub fn local_addr(&self) -> SocketAddr {
        self.server.local_addr()
    }

    pub fn is_guest(&self, member: &Member) -> bool {
        !self.crew.contains(&member.name)
    }

    /// `None` for a solo run, and while the router is being asked.
    pub fn invite(&self) -> Option<(Invite, Reachability)> {
        let mut reach = self.port_forward.as_ref()?.reach()?;
        if let Some(ip) = self.public_address {
            reach = reach.forwarded_by_hand(SocketAddr::new(ip, self.local_addr().port()));
        }
        Some((self.server.invite(reach.addresses.clone()), reach))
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
    let server = if is_hosted {
        let room_size = (usual.room_size + game.bots).min(MAX_SHIPS as u8);
        host(Settings { room_size, ..usual }, local_env)?
    } else {
        Embedded::start(Settings { room_size: crew_size, ..usual })?
    };
    let port_forward = is_hosted.then(|| PortForward::open(server.local_addr()));

    // Only a named room can be paused by a squad.
    let destination = server.destination().clone();
    let room: Name = destination.room.as_deref().unwrap_or("solo").parse()?;
    let config = join_plan.config(destination.clone(), Some(room.clone()));
    let (link, _, content) = Link::dial(config, cancelled)?;

    let start_wingmen = || Wingmen::start(&destination, &room, game.bots);
    let _wingmen = (game.bots > 0).then(start_wingmen).transpose()?;
    // Nobody else has the invite yet.
    let crew = link.wait_for(cancelled, |client| {
        let names = client.roster().values().map(|member| member.name.clone());
        (names.len() >= crew_size.into()).then(|| names.collect())
    })?;
    let public_address = local_env.public_address;
    let server =
        GameServer::Own(OwnServer { crew, _wingmen, server, port_forward, public_address });
    Ok(RoomConnection { link, join_plan, content, room: Some(room), server, trouble: None })
}

/// The key lasts, so that a friend's old invite is told that it has lapsed, and not of an impostor.
fn host(settings: Settings, local_env: &LocalEnv) -> anyhow::Result<Embedded> {
    let key_file = local_env.data_dir()?.join("host.key");
    let keypair = match load_or_create_keypair(&key_file) {
        Err(error @ StoreError::Io { .. }) if !key_file.exists() => {
            tracing::warn!(%error, "hosting with a key that ends with this game");
            Keypair::generate()
        }
        loaded => loaded?,
    };
    let on = |address| Embedded::host(settings.clone(), address, keypair.clone());
    let everywhere = |port| SocketAddr::from((Ipv4Addr::UNSPECIFIED, port));
    Ok(match on(local_env.bind.unwrap_or(everywhere(DEFAULT_PORT))) {
        Err(error) if local_env.bind.is_none() && error.cause.kind() == ErrorKind::AddrInUse => {
            on(everywhere(0))?
        }
        bound => bound?,
    })
}
