//! Asking servers for their [`ServerStatus`].

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use if_addrs::IfAddr;

use crate::handshake::wire::{self, HandshakeStep, Header};
use crate::identity::random_bytes;
use crate::{
    BindError, CloseReason, Datagram, Dialer, DialerConfig, DialerEvent, Fingerprint, Keypair,
    ServerStatus, Socket, Version,
};

const REPEAT: Duration = Duration::from_millis(250);
const MAX_SERVERS: usize = 64;

/// The first answer from any of a server's addresses, and the address that it came from.
pub fn ask_status(
    addresses: &[SocketAddr],
    timeout: Duration,
) -> Result<Option<(SocketAddr, ServerStatus)>, BindError> {
    Ok(gather(&Socket::for_reaching(addresses)?, addresses, timeout, 1).pop())
}

/// The key that the server at `address` proves that it holds, or why it did not. The handshake is
/// dropped before its last message, so the server sees no player.
pub fn ask_key(
    address: SocketAddr,
    version: Version,
) -> Result<Result<Fingerprint, CloseReason>, BindError> {
    let (addresses, keypair) = (vec![address], Keypair::generate());
    let socket = Socket::for_reaching(&addresses)?;
    let config = DialerConfig {
        version,
        keypair,
        password: None,
        addresses,
        fallback: None,
        expected_key: None,
        request: Vec::new(),
    };
    let mut dialer = Dialer::new(config, Instant::now());
    loop {
        if let Some(key) = dialer.server_key() {
            return Ok(Ok(key.fingerprint()));
        } else if let Some(DialerEvent::Disconnected(reason)) = dialer.poll_event() {
            return Ok(Err(reason));
        }
        std::iter::from_fn(|| dialer.poll_datagram()).for_each(|datagram| socket.send(&datagram));
        socket.wait(REPEAT / 5);
        socket.receive(MAX_SERVERS, |from, bytes| {
            dialer.handle_datagram(Instant::now(), from, bytes)
        });
        dialer.update(Instant::now());
    }
}

/// The servers that listen on `port` in this machine's IPv4 networks. Blocks for all of `timeout`.
pub fn search_lan(port: u16, timeout: Duration) -> Vec<(SocketAddr, ServerStatus)> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let broadcasts = interfaces.iter().filter_map(|interface| match &interface.addr {
        IfAddr::V4(own) if !own.is_loopback() => {
            Some(SocketAddr::from((own.ip | !own.netmask, port)))
        }
        _ => None,
    });
    match Socket::bind((Ipv4Addr::UNSPECIFIED, 0).into()).and_then(Socket::broadcasting) {
        Ok(socket) => gather(&socket, &broadcasts.collect::<Vec<_>>(), timeout, MAX_SERVERS),
        Err(error) => {
            tracing::warn!(%error, "cannot search the LAN");
            Vec::new()
        }
    }
}

fn gather(
    socket: &Socket,
    targets: &[SocketAddr],
    timeout: Duration,
    most: usize,
) -> Vec<(SocketAddr, ServerStatus)> {
    let query = Header { version: Version(0), token: random_bytes() };
    let (start, mut asked, mut answers) = (Instant::now(), 0, BTreeMap::new());
    while start.elapsed() < timeout && answers.len() < most {
        if start.elapsed() >= REPEAT * asked {
            asked += 1;
            for &peer in targets.iter().take(crate::dialer::MAX_ADDRESSES) {
                socket.send(&Datagram::new(peer, query.encode(&HandshakeStep::Query)));
            }
        }
        socket.wait((REPEAT * asked).min(timeout).saturating_sub(start.elapsed()));
        socket.receive(most, |from, bytes| {
            if let Some((header, Some(HandshakeStep::Status(body)))) = wire::decode(bytes)
                && header.token == query.token
            {
                answers.extend(ServerStatus::decode(header.version, body).map(|it| (from, it)));
            }
        });
    }
    answers.into_iter().take(most).collect()
}
