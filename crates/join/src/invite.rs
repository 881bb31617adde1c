//! Everything needed to join a server, as one word that survives a chat window and a shell.
//!
//! ```text
//! "hitstop1_", then in lower-case base32hex:
//!
//! fingerprint (16)
//! for each address:   4, IPv4 (4), port (2)    or    6, IPv6 (16), port (2)
//! for each host:      2, length (1), "name:port" in ASCII
//! if it has a code:   3, its 55 bits (8), length (1), its relay's URL unless that is a public one
//! if it has a secret: 1, the secret (16)
//! if there is a room: 0, its name in UTF-8
//! checksum (4)        the start of the BLAKE2s-128 hash of all the above
//! ```

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use blake2::{Blake2s128, Digest};
use data_encoding::BASE32_DNSSEC as BASE32;
use hitstop_net::{Fingerprint, random_bytes};

use crate::{Code, Rendezvous};

const PREFIX: &str = "hitstop1_";
const ROOM: u8 = 0;
const SECRET: u8 = 1;
const HOST: u8 = 2;
const CODE: u8 = 3;
const IPV4: u8 = 4;
const IPV6: u8 = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// It has at least one of these or of `hosts`.
    pub addresses: Vec<SocketAddr>,
    /// Each `name:port`, of at most 255 bytes, is looked up whenever the invite is used.
    pub hosts: Vec<String>,
    /// The way in when none of those can be reached.
    pub rendezvous: Option<Rendezvous>,
    pub fingerprint: Fingerprint,
    pub room: Option<String>,
    pub secret: Option<RoomSecret>,
}

/// Locks a room against all who were not invited.
#[derive(Clone, Copy, Eq)]
pub struct RoomSecret(pub [u8; 16]);

impl RoomSecret {
    pub fn generate() -> RoomSecret {
        RoomSecret(random_bytes())
    }
}

impl PartialEq for RoomSecret {
    /// One comparison of whole numbers, whose time does not tell how much of a guess was right.
    fn eq(&self, other: &RoomSecret) -> bool {
        u128::from_ne_bytes(self.0) == u128::from_ne_bytes(other.0)
    }
}

impl fmt::Debug for RoomSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("RoomSecret(..)")
    }
}

/// Why text is not an [`Invite`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InviteError {
    #[error("that is not an invite; one starts with \"{PREFIX}\"")]
    NotAnInvite,
    #[error("the invite is damaged or cut short; copy all of it again")]
    Damaged,
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = self.fingerprint.0.to_vec();
        for address in &self.addresses {
            match address.ip() {
                IpAddr::V4(ip) => bytes.extend([IPV4].into_iter().chain(ip.octets())),
                IpAddr::V6(ip) => bytes.extend([IPV6].into_iter().chain(ip.octets())),
            }
            bytes.extend(address.port().to_be_bytes());
        }
        for host in &self.hosts {
            bytes.extend([HOST, host.len() as u8].iter().chain(host.as_bytes()));
        }
        if let Some(Rendezvous { code, url }) = &self.rendezvous {
            let url = url.as_ref().map_or("", |it| it.url().as_str());
            bytes.push(CODE);
            bytes.extend(code.to_bits().to_be_bytes());
            bytes.extend([url.len() as u8].iter().chain(url.as_bytes()));
        }
        if let Some(secret) = self.secret {
            bytes.push(SECRET);
            bytes.extend(secret.0);
        }
        if let Some(room) = &self.room {
            bytes.push(ROOM);
            bytes.extend(room.as_bytes());
        }
        bytes.extend(checksum(&bytes));
        write!(f, "{PREFIX}{}", BASE32.encode(&bytes))
    }
}

impl FromStr for Invite {
    type Err = InviteError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Mail and chat programs break long words across lines.
        let text = text.split_whitespace().collect::<String>().to_ascii_lowercase();
        let encoded = text.strip_prefix(PREFIX).ok_or(InviteError::NotAnInvite)?;
        decode(encoded).ok_or(InviteError::Damaged)
    }
}

fn decode(encoded: &str) -> Option<Invite> {
    let bytes = BASE32.decode(encoded.as_bytes()).ok()?;
    let (mut body, _) = bytes.split_last_chunk().filter(|(body, sum)| checksum(body) == **sum)?;

    let fingerprint = Fingerprint(take(&mut body)?);
    let (mut addresses, mut hosts) = (Vec::new(), Vec::new());
    let (mut rendezvous, mut secret) = (None, None);
    let room = loop {
        let ip = match take(&mut body) {
            Some([IPV4]) => IpAddr::from(take::<4>(&mut body)?),
            Some([IPV6]) => IpAddr::from(take::<16>(&mut body)?),
            Some([HOST]) => {
                hosts.push(take_text(&mut body)?.to_owned());
                continue;
            }
            Some([CODE]) => {
                let code = Code::from_bits(u64::from_be_bytes(take(&mut body)?))?;
                let url = Some(take_text(&mut body)?).filter(|text| !text.is_empty());
                rendezvous = Some(Rendezvous { code, url: url.map(str::parse).transpose().ok()? });
                continue;
            }
            Some([SECRET]) => {
                secret = Some(RoomSecret(take(&mut body)?));
                continue;
            }
            Some([ROOM]) => break Some(str::from_utf8(body).ok()?.to_owned()),
            Some(_) => return None,
            None => break None,
        };
        addresses.push(SocketAddr::new(ip, u16::from_be_bytes(take(&mut body)?)));
    };
    (addresses.len() + hosts.len() > 0).then_some(Invite {
        addresses,
        hosts,
        rendezvous,
        fingerprint,
        room,
        secret,
    })
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let hash = Blake2s128::digest(bytes);
    std::array::from_fn(|index| hash[index])
}

fn take_text<'a>(input: &mut &'a [u8]) -> Option<&'a str> {
    let [length] = take(input)?;
    str::from_utf8(input.split_off(..usize::from(length))?).ok()
}

fn take<const N: usize>(input: &mut &[u8]) -> Option<[u8; N]> {
    input.split_off(..N)?.try_into().ok()
}
