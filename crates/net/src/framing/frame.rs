//! What an encrypted datagram holds: one frame, which is a kind byte and a body.
//!
//! ```text
//! kind 0   Acks           laminar acks (13)
//!      1   Unreliable     laminar acks (13)   laminar unreliable packet
//!      2   Reliable       one or more of:  length (2)   laminar ordered packet
//!      3   Welcome        the server's answer to the join request
//!      4   Goodbye        reason
//!      5   AddressCheck   cookie (12)
//! ```

use super::tunnel;
use crate::cookie::Cookie;
use crate::datagram::take;
use crate::framing::packet::AckPacket;
use crate::{CloseReason, MAX_DATAGRAM};

const ACKS: u8 = 0;
const UNRELIABLE: u8 = 1;
const RELIABLE: u8 = 2;
const WELCOME: u8 = 3;
const GOODBYE: u8 = 4;
const ADDRESS_CHECK: u8 = 5;

pub(crate) const KIND_LEN: usize = 1;
pub(crate) const LENGTH_LEN: usize = 2;
pub(crate) const MAX_BODY: usize = MAX_DATAGRAM - tunnel::OVERHEAD - KIND_LEN;

pub(crate) enum TunnelFrame<'a> {
    Traffic(ChannelFrame<'a>),
    Welcome(&'a [u8]),
    Goodbye(CloseReason),
    /// The server sends it to a client's new address, and moves there when the client echoes it.
    AddressCheck(Cookie),
}

/// The frames that hold laminar's packets.
pub(crate) enum ChannelFrame<'a> {
    Acks(AckPacket),
    Unreliable(AckPacket, &'a [u8]),
    Reliable(Vec<&'a [u8]>),
}

impl<'a> TunnelFrame<'a> {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Self::Traffic(ChannelFrame::Acks(acks)) => [&[ACKS], &acks[..]].concat(),
            Self::Traffic(ChannelFrame::Unreliable(acks, packet)) => {
                [&[UNRELIABLE], &acks[..], packet].concat()
            }
            Self::Traffic(ChannelFrame::Reliable(packets)) => {
                let mut bytes = vec![RELIABLE];
                for &packet in packets {
                    bytes.extend((packet.len() as u16).to_be_bytes());
                    bytes.extend(packet);
                }
                bytes
            }
            Self::Welcome(welcome) => [&[WELCOME], *welcome].concat(),
            Self::Goodbye(reason) => {
                let mut bytes = vec![GOODBYE];
                reason.encode(&mut bytes);
                bytes
            }
            Self::AddressCheck(cookie) => [&[ADDRESS_CHECK], &cookie[..]].concat(),
        }
    }

    pub fn decode(mut body: &'a [u8]) -> Option<Self> {
        let [kind] = take(&mut body)?;
        Some(match kind {
            ACKS => Self::Traffic(ChannelFrame::Acks(body.try_into().ok()?)),
            UNRELIABLE => Self::Traffic(ChannelFrame::Unreliable(take(&mut body)?, body)),
            RELIABLE => Self::Traffic(ChannelFrame::Reliable(split_packets(body)?)),
            WELCOME => Self::Welcome(body),
            GOODBYE => Self::Goodbye(CloseReason::decode(body)?),
            ADDRESS_CHECK => Self::AddressCheck(body.try_into().ok()?),
            _ => return None,
        })
    }
}

fn split_packets(mut body: &[u8]) -> Option<Vec<&[u8]>> {
    let mut packets = Vec::new();
    while !body.is_empty() {
        let length = u16::from_be_bytes(take(&mut body)?);
        packets.push(body.split_off(..usize::from(length))?);
    }
    Some(packets)
}
