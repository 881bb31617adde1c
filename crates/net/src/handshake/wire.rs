//! The layout of handshake datagrams. Integers are big-endian.
//!
//! ```text
//! header   "HSTP" (4)   kind (1)   sender's version (2)   token (8)
//!
//! kind 0   WrongVersion   nothing
//!      1   Hello          zeros, to the size of a Challenge
//!      2   Challenge      cookie (12)
//!      3   Initiate       cookie (12)   Noise message 1 (32)   zeros, to the size of a Response
//!      4   Response       Noise message 2 (133)
//!      5   Finish         connection id (4)   Noise message 3
//!      6   Throttled      nothing
//!      7   Query          zeros, to the size of the longest Status
//!      8   Status         see `status`
//! ```
//!
//! **The header and kinds 0, 7 and 8 must never change**: they let any two versions tell each other apart.
//!
//! The client picks the token at random and the server echoes it, so only someone who saw a request
//! can answer it.

use super::noise::{Initiation, RESPONSE_LEN};
use crate::Version;
use crate::cookie::{COOKIE_LEN, Cookie};
use crate::datagram::take;
use crate::framing::tunnel::ConnectionId;
use crate::status::STATUS_LEN;

pub(super) const MAGIC: [u8; 4] = *b"HSTP";

const WRONG_VERSION: u8 = 0;
const HELLO: u8 = 1;
const CHALLENGE: u8 = 2;
const INITIATE: u8 = 3;
const RESPONSE: u8 = 4;
const FINISH: u8 = 5;
const THROTTLED: u8 = 6;
const QUERY: u8 = 7;
const STATUS: u8 = 8;

const HELLO_PADDING: usize = COOKIE_LEN;
const INITIATE_PADDING: usize = RESPONSE_LEN - COOKIE_LEN - size_of::<Initiation>();

pub(crate) type Token = [u8; 8];

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub version: Version,
    pub token: Token,
}

pub(crate) enum HandshakeStep<'a> {
    WrongVersion,
    Hello,
    Challenge(Cookie),
    Initiate(Cookie, Initiation),
    Response(&'a [u8]),
    Finish(ConnectionId, &'a [u8]),
    Throttled,
    Query,
    Status(&'a [u8]),
}

impl Header {
    pub fn encode(self, step: &HandshakeStep) -> Vec<u8> {
        let (kind, body): (u8, &[&[u8]]) = match step {
            HandshakeStep::WrongVersion => (WRONG_VERSION, &[]),
            HandshakeStep::Hello => (HELLO, &[&[0; HELLO_PADDING]]),
            HandshakeStep::Challenge(cookie) => (CHALLENGE, &[cookie]),
            HandshakeStep::Initiate(cookie, noise) => {
                (INITIATE, &[cookie, noise, &[0; INITIATE_PADDING]])
            }
            HandshakeStep::Response(noise) => (RESPONSE, &[noise]),
            HandshakeStep::Finish(id, noise) => (FINISH, &[id, noise]),
            HandshakeStep::Throttled => (THROTTLED, &[]),
            HandshakeStep::Query => (QUERY, &[&[0; STATUS_LEN]]),
            HandshakeStep::Status(status) => (STATUS, &[status]),
        };
        let header: &[&[u8]] = &[&MAGIC, &[kind], &self.version.0.to_be_bytes(), &self.token];
        [header, body].concat().concat()
    }
}

/// Reads a handshake datagram. One from another version may have a header but no readable step.
pub(crate) fn decode(mut bytes: &[u8]) -> Option<(Header, Option<HandshakeStep<'_>>)> {
    bytes = bytes.strip_prefix(&MAGIC)?;
    let [kind] = take(&mut bytes)?;
    let version = Version(u16::from_be_bytes(take(&mut bytes)?));
    let token = take(&mut bytes)?;
    Some((Header { version, token }, decode_step(kind, bytes)))
}

fn decode_step(kind: u8, mut body: &[u8]) -> Option<HandshakeStep<'_>> {
    match kind {
        WRONG_VERSION => Some(HandshakeStep::WrongVersion),
        HELLO => (body.len() == HELLO_PADDING).then_some(HandshakeStep::Hello),
        CHALLENGE => body.try_into().ok().map(HandshakeStep::Challenge),
        INITIATE => {
            let step = HandshakeStep::Initiate(take(&mut body)?, take(&mut body)?);
            (body.len() == INITIATE_PADDING).then_some(step)
        }
        RESPONSE => (body.len() == RESPONSE_LEN).then_some(HandshakeStep::Response(body)),
        FINISH => Some(HandshakeStep::Finish(take(&mut body)?, body)),
        THROTTLED => Some(HandshakeStep::Throttled),
        QUERY => (body.len() >= STATUS_LEN).then_some(HandshakeStep::Query),
        STATUS => Some(HandshakeStep::Status(body)),
        _ => None,
    }
}
