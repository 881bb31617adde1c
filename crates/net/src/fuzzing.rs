//! A way in for the fuzzer, to what otherwise lies behind the encryption or a socket.

use std::collections::VecDeque;
use std::time::Instant;

use crate::channel::Channel;
use crate::framing::frame::{self, ChannelFrame, TunnelFrame};
use crate::{ServerStatus, Version};

/// One end of a connection whose frames go unencrypted.
pub struct PlainEnd {
    channel: Channel,
    pub sent: VecDeque<Vec<u8>>,
}

impl PlainEnd {
    pub fn new(now: Instant) -> PlainEnd {
        PlainEnd { channel: Channel::new(now), sent: VecDeque::new() }
    }

    /// What the channel will not take is dropped.
    pub fn send(&mut self, now: Instant, message: &[u8], is_reliable: bool) {
        let sent = match is_reliable {
            true => self.channel.send_reliable(message),
            false => self.channel.send_unreliable(now, message, framing(&mut self.sent)),
        };
        sent.unwrap_or_default();
    }

    pub fn receive(&mut self, now: Instant, frame: &[u8]) {
        if let Some(TunnelFrame::Traffic(traffic)) = TunnelFrame::decode(frame) {
            self.channel.receive(now, &traffic, framing(&mut self.sent));
        }
    }

    pub fn update(&mut self, now: Instant) {
        self.channel.update(now, framing(&mut self.sent));
    }
}

fn framing(sent: &mut VecDeque<Vec<u8>>) -> impl FnMut(ChannelFrame) {
    |traffic| {
        let bytes = TunnelFrame::Traffic(traffic).encode();
        assert!(bytes.len() <= frame::KIND_LEN + frame::MAX_BODY);
        sent.push_back(bytes);
    }
}

pub fn read_status(bytes: &[u8]) -> Option<ServerStatus> {
    ServerStatus::decode(Version(1), bytes)
}
