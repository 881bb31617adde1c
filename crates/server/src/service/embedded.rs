use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZero;

use hitstop_join::{Destination, Invite, RoomSecret};
use hitstop_net::{BindError, Fingerprint, Keypair, Socket};

use crate::{Remote, Service, Settings};

pub const HOSTED_ROOM: &str = "hosted";

/// A server inside another program. It stops when dropped.
pub struct Embedded {
    local_addr: SocketAddr,
    fingerprint: Fingerprint,
    destination: Destination,
    service: Service,
}

impl Embedded {
    /// On a free loopback port.
    pub fn start(settings: Settings) -> Result<Embedded, BindError> {
        let socket = Socket::bind((Ipv4Addr::LOCALHOST, 0).into())?;
        Ok(Embedded::serve(settings, socket, Keypair::generate()))
    }

    /// One room, for those who have its invite.
    pub fn host(settings: Settings, socket: Socket, keypair: Keypair) -> Embedded {
        let room = HOSTED_ROOM.parse().expect("this name is a valid one");
        let settings = Settings { only_room: Some((room, RoomSecret::generate())), ..settings };
        Embedded::serve(settings, socket, keypair)
    }

    fn serve(settings: Settings, socket: Socket, keypair: Keypair) -> Embedded {
        let (local_addr, fingerprint) = (socket.local_addr(), keypair.public().fingerprint());
        let ip: IpAddr = match local_addr.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        };
        let address = SocketAddr::new(ip, local_addr.port());
        let destination = Destination {
            label: address.to_string(),
            addresses: vec![address],
            hosts: Vec::new(),
            rendezvous: None,
            fingerprint: Some(fingerprint),
            room: settings.only_room.as_ref().map(|(name, _)| name.to_string()),
            secret: settings.only_room.as_ref().map(|&(_, secret)| secret),
        };
        let service =
            Service::start(settings, keypair, socket, NonZero::<usize>::MIN, Box::new(drop));
        Embedded { local_addr, fingerprint, destination, service }
    }

    /// How this process reaches it.
    pub fn destination(&self) -> &Destination {
        &self.destination
    }

    pub fn local_addr(&self) -> SocketAddr {
        self.local_addr
    }

    /// With the address at which this machine reaches it.
    pub fn invite(&self) -> Invite {
        let Destination { addresses, hosts, rendezvous, room, secret, .. } =
            self.destination.clone();
        Invite { addresses, hosts, rendezvous, fingerprint: self.fingerprint, room, secret }
    }

    pub fn remote(&self) -> &Remote {
        self.service.remote()
    }
}
