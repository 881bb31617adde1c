//! From what a player typed to the addresses to dial.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

use hitstop_net::Fingerprint;

use crate::code::is_grouped;
use crate::{Code, CodeError, Invite, InviteError, Rendezvous, RoomSecret, find_target};

pub const DEFAULT_PORT: u16 = 7777;

/// An invite is anyone's text, and must not be able to make a client ask for names without end.
const MAX_HOSTS: usize = 4;
const MAX_NAME_LENGTH: usize = 249;
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(4);

/// A server to dial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination {
    /// `host:port`, or an invite's first host or address: what to show, and what to file its key under.
    pub label: String,
    /// At least one, unless there is a `rendezvous`.
    pub addresses: Vec<SocketAddr>,
    /// The `name:port` of each host that some of those were looked up from.
    pub hosts: Vec<String>,
    pub rendezvous: Option<Rendezvous>,
    pub fingerprint: Option<Fingerprint>,
    pub room: Option<String>,
    pub secret: Option<RoomSecret>,
}

/// Why text does not lead to a server.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ResolveError {
    #[error(transparent)]
    Invite(#[from] InviteError),
    #[error("{}", CodeError::Mistyped)]
    MistypedCode,
    /// Only its host can turn a code into an invite.
    #[error("a code cannot be used here; give a host, host:port or an invite")]
    IsCode(Code),
    #[error("{0:?} is not an address; give a code, an invite, a host or host:port")]
    Malformed(String),
    #[error("{0:?} is not a port; give a number from 1 to 65535")]
    BadPort(String),
    #[error("cannot find the host {0:?}; check its spelling and your network")]
    UnknownHost(String),
    #[error("{0:?} is a mistyped code, or a host that cannot be found; check each character")]
    MistypedCodeOrHost(String),
    #[error("looking up {0:?} took too long; check your network, or give its IP address")]
    LookupTimedOut(String),
}

impl ResolveError {
    /// Whether the text itself is at fault, and not the network.
    pub fn is_bad_usage(&self) -> bool {
        !matches!(self, Self::UnknownHost(_) | Self::LookupTimedOut(_))
    }
}

/// Reads an invite, or a host name, IPv4 or IPv6 address with or without a port.
///
/// Looking up each name blocks for up to four seconds.
pub fn resolve(address_or_invite: &str) -> Result<Destination, ResolveError> {
    let text = find_target(address_or_invite);
    match text.parse::<Code>() {
        Ok(code) => Err(ResolveError::IsCode(code)),
        // Nearly all of a secret, which a name server should not be shown.
        Err(CodeError::Mistyped) if is_grouped(&text) => Err(ResolveError::MistypedCode),
        // A host may well have a name such as "gameserver01".
        Err(CodeError::Mistyped) => resolve_text(&text).map_err(|error| match error {
            ResolveError::Malformed(_) => ResolveError::MistypedCode,
            _ => ResolveError::MistypedCodeOrHost(text),
        }),
        Err(CodeError::NotACode) => resolve_text(&text),
    }
}

fn resolve_text(text: &str) -> Result<Destination, ResolveError> {
    let (mut addresses, hosts, rendezvous, fingerprint, room, secret) = match text.parse() {
        Ok(Invite { addresses, hosts, rendezvous, fingerprint, room, secret }) => {
            (addresses, hosts, rendezvous, Some(fingerprint), room, secret)
        }
        Err(InviteError::NotAnInvite) => match ip_literal(text) {
            Some(address) if address.port() == 0 => return Err(ResolveError::BadPort("0".into())),
            Some(address) => (vec![address], Vec::new(), None, None, None, None),
            None => (Vec::new(), vec![text.to_owned()], None, None, None, None),
        },
        Err(error) => return Err(error.into()),
    };
    let hosts = hosts
        .iter()
        .take(MAX_HOSTS)
        .map(|it| host_and_port(it).map(|(host, port)| format!("{host}:{port}")));
    let hosts = hosts.collect::<Result<Vec<_>, _>>()?;
    match look_up_all(&hosts) {
        Ok(found) => addresses.extend(found),
        Err(error) if addresses.is_empty() && rendezvous.is_none() => return Err(error),
        Err(_) => {}
    }
    let label = hosts.first().cloned().or(addresses.first().map(ToString::to_string));
    Ok(Destination {
        label: label.ok_or(InviteError::Damaged)?,
        addresses,
        hosts,
        rendezvous,
        fingerprint,
        room,
        secret,
    })
}

/// The present addresses of each `name:port`. It fails only if all of them do.
pub fn look_up_all(hosts: &[String]) -> Result<Vec<SocketAddr>, ResolveError> {
    let look_up_one = |text: &String| {
        let name = host_and_port(text)?;
        look_up(&name.0.clone(), LOOKUP_TIMEOUT, move || {
            name.to_socket_addrs().map(Iterator::collect)
        })
    };
    let (mut found, mut failure) = (Vec::new(), None);
    for outcome in hosts.iter().map(look_up_one) {
        match outcome {
            Ok(addresses) => found.extend(addresses),
            Err(error) => failure = Some(error),
        }
    }
    failure.filter(|_| found.is_empty()).map_or(Ok(found), Err)
}

fn ip_literal(text: &str) -> Option<SocketAddr> {
    let bare = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    text.parse().ok().or_else(|| Some(SocketAddr::new(bare.parse::<IpAddr>().ok()?, DEFAULT_PORT)))
}

fn host_and_port(text: &str) -> Result<(String, u16), ResolveError> {
    let (host, port) =
        text.rsplit_once(':').map_or((text, None), |(host, port)| (host, Some(port)));
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
    if !(1..=MAX_NAME_LENGTH).contains(&host.len())
        || !host.chars().chain(port.unwrap_or("").chars()).all(is_plain)
    {
        return Err(ResolveError::Malformed(text.into()));
    }
    let port = port.map_or(Ok(DEFAULT_PORT), |port| {
        port.parse()
            .ok()
            .filter(|&port| port != 0)
            .ok_or_else(|| ResolveError::BadPort(port.into()))
    })?;
    Ok((host.to_ascii_lowercase(), port))
}

/// The system's lookup cannot be cancelled, so it gets a thread that can be left behind.
fn look_up(
    host: &str,
    timeout: Duration,
    lookup: impl FnOnce() -> io::Result<Vec<SocketAddr>> + Send + 'static,
) -> Result<Vec<SocketAddr>, ResolveError> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(lookup()));
    match receiver.recv_timeout(timeout) {
        Ok(Ok(addresses)) if !addresses.is_empty() => Ok(addresses),
        Ok(_) => Err(ResolveError::UnknownHost(host.into())),
        Err(_) => Err(ResolveError::LookupTimedOut(host.into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lookup_that_hangs_is_given_up() {
        let (_held_open, never) = mpsc::channel();
        let result =
            look_up("slow", Duration::ZERO, move || never.recv().map_err(io::Error::other));
        assert_eq!(result, Err(ResolveError::LookupTimedOut("slow".into())));
    }

    #[test]
    fn a_lookup_that_fails_names_the_host() {
        let result = look_up("typo", Duration::MAX, || Err(io::ErrorKind::NotFound.into()));
        assert_eq!(result, Err(ResolveError::UnknownHost("typo".into())));
    }
}
