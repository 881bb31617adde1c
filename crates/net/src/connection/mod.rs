//! The life of a connection after its handshake, which is the same at both ends.

pub(crate) mod repeat;

use std::time::{Duration, Instant};

use self::repeat::Repeat;
use crate::channel::Channel;
use crate::cookie::Cookie;
use crate::datagram::Outbox;
use crate::framing::frame::{ChannelFrame, TunnelFrame};
use crate::framing::tunnel::Tunnel;
use crate::{CloseReason, MAX_DATAGRAM, Message, SendError};

/// How long a connection, or a step of a handshake, may stay silent.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(10);

/// Goodbyes sent at once, since a program that is exiting sends no more.
const GOODBYE_BURST: usize = 3;

/// How long goodbyes repeat after that.
const GOODBYE_PERIOD: Duration = Duration::from_secs(1);

pub(crate) struct Connection {
    pub tunnel: Tunnel,
    stage: ConnectionStage,
    last_heard: Instant,
}

enum ConnectionStage {
    /// The server has yet to accept or refuse. laminar's 2 MB of state is not allocated.
    Pending,
    Open {
        channel: Box<Channel>,
        /// The server's welcome, until traffic shows that it has arrived.
        welcome: Option<(Vec<u8>, Repeat)>,
    },
    Closing {
        reason: CloseReason,
        repeat: Repeat,
        until: Instant,
    },
    Closed,
}

/// What an authentic datagram meant.
pub(crate) enum Received {
    Messages(Vec<Message>),
    Welcome(Vec<u8>),
    AddressCheck(Cookie),
    Ended(CloseReason),
}

impl Connection {
    pub fn new(now: Instant, tunnel: Tunnel) -> Self {
        Self { tunnel, stage: ConnectionStage::Pending, last_heard: now }
    }

    pub fn is_pending(&self) -> bool {
        matches!(self.stage, ConnectionStage::Pending)
    }

    pub fn is_open(&self) -> bool {
        matches!(self.stage, ConnectionStage::Open { .. })
    }

    pub fn is_welcome_unconfirmed(&self) -> bool {
        matches!(self.stage, ConnectionStage::Open { welcome: Some(_), .. })
    }

    /// When the last authentic datagram came.
    pub fn last_heard(&self) -> Instant {
        self.last_heard
    }

    /// Whether it has nothing more to say, and can be dropped.
    pub fn is_closed(&self) -> bool {
        matches!(self.stage, ConnectionStage::Closed)
    }

    /// Opens the server's end.
    pub fn send_welcome(&mut self, now: Instant, welcome: &[u8], outbox: &mut Outbox) {
        outbox.push_back(self.tunnel.seal(&TunnelFrame::Welcome(welcome)));
        let welcome = Some((welcome.to_vec(), Repeat::after(now)));
        self.stage = ConnectionStage::Open { channel: Box::new(Channel::new(now)), welcome };
        self.last_heard = now;
    }

    /// Opens the client's end.
    pub fn confirm_welcome(&mut self, now: Instant, outbox: &mut Outbox) {
        let mut channel = Box::new(Channel::new(now));
        channel.send_acks(now, sealing(&mut self.tunnel, outbox));
        self.stage = ConnectionStage::Open { channel, welcome: None };
    }

    pub fn send_unreliable(
        &mut self,
        now: Instant,
        message: &[u8],
        outbox: &mut Outbox,
    ) -> Result<(), SendError> {
        let ConnectionStage::Open { channel, .. } = &mut self.stage else {
            return Err(SendError::NotConnected);
        };
        channel.send_unreliable(now, message, sealing(&mut self.tunnel, outbox))
    }

    pub fn send_reliable(&mut self, message: &[u8]) -> Result<(), SendError> {
        let ConnectionStage::Open { channel, .. } = &mut self.stage else {
            return Err(SendError::NotConnected);
        };
        channel.send_reliable(message)
    }

    /// Returns `None` for a datagram that is forged, replayed, too early or too late.
    pub fn receive(
        &mut self,
        now: Instant,
        datagram: &[u8],
        outbox: &mut Outbox,
    ) -> Option<Received> {
        // After a suspension, what waited in the socket must not revive a connection that the peer
        // has long given up.
        if !self.is_pending() && !self.is_open() || self.has_timed_out(now) {
            return None;
        }
        let mut buffer = [0; MAX_DATAGRAM];
        let plaintext = self.tunnel.open(datagram, &mut buffer)?;
        self.last_heard = now;

        let understood = match TunnelFrame::decode(plaintext) {
            Some(TunnelFrame::Traffic(traffic)) => {
                // Traffic can overtake the welcome. Whatever is reliable in it will come again.
                let ConnectionStage::Open { channel, welcome } = &mut self.stage else {
                    return None;
                };
                *welcome = None;
                let emit = sealing(&mut self.tunnel, outbox);
                channel.receive(now, &traffic, emit).map(Received::Messages)
            }
            Some(TunnelFrame::Welcome(welcome)) => Some(Received::Welcome(welcome.to_vec())),
            Some(TunnelFrame::AddressCheck(cookie)) => Some(Received::AddressCheck(cookie)),
            Some(TunnelFrame::Goodbye(reason)) => {
                self.stage = ConnectionStage::Closed;
                Some(Received::Ended(reason))
            }
            None => None,
        };
        understood.or_else(|| {
            self.close(now, CloseReason::ProtocolViolation, outbox);
            Some(Received::Ended(CloseReason::ProtocolViolation))
        })
    }

    /// Runs the timers. Returns a reason if they have just ended the connection.
    pub fn update(&mut self, now: Instant, outbox: &mut Outbox) -> Option<CloseReason> {
        if self.has_timed_out(now) {
            self.close(now, CloseReason::TimedOut, outbox);
            return Some(CloseReason::TimedOut);
        }
        match &mut self.stage {
            ConnectionStage::Open { channel, welcome } => {
                if let Some((welcome, repeat)) = welcome
                    && repeat.fire(now)
                {
                    outbox.push_back(self.tunnel.seal(&TunnelFrame::Welcome(welcome)));
                }
                channel.update(now, sealing(&mut self.tunnel, outbox));
            }
            ConnectionStage::Closing { until, .. } if now >= *until => {
                self.stage = ConnectionStage::Closed
            }
            ConnectionStage::Closing { reason, repeat, .. } => {
                if repeat.fire(now) {
                    outbox.push_back(self.tunnel.seal(&TunnelFrame::Goodbye(reason.clone())));
                }
            }
            ConnectionStage::Pending | ConnectionStage::Closed => {}
        }
        None
    }

    /// Says goodbye. Queued reliable messages get one chance to leave first.
    pub fn close(&mut self, now: Instant, reason: CloseReason, outbox: &mut Outbox) {
        match &mut self.stage {
            ConnectionStage::Pending => {}
            ConnectionStage::Open { channel, .. } => {
                channel.update(now, sealing(&mut self.tunnel, outbox))
            }
            ConnectionStage::Closing { .. } | ConnectionStage::Closed => return,
        }
        let goodbye = TunnelFrame::Goodbye(reason.clone());
        outbox.extend((0..GOODBYE_BURST).map(|_| self.tunnel.seal(&goodbye)));
        self.stage = ConnectionStage::Closing {
            reason,
            repeat: Repeat::after(now),
            until: now + GOODBYE_PERIOD,
        };
    }

    fn has_timed_out(&self, now: Instant) -> bool {
        let is_silent = now >= self.last_heard + TIMEOUT;
        match &self.stage {
            ConnectionStage::Pending => is_silent,
            ConnectionStage::Open { channel, .. } => is_silent || channel.is_stalled(),
            ConnectionStage::Closing { .. } | ConnectionStage::Closed => false,
        }
    }
}

fn sealing(tunnel: &mut Tunnel, outbox: &mut Outbox) -> impl FnMut(ChannelFrame) {
    |traffic| outbox.push_back(tunnel.seal(&TunnelFrame::Traffic(traffic)))
}
