//! The shell that gives a [`Client`] a socket.

use std::thread;
use std::time::{Duration, Instant};

use hitstop_join::DisconnectReason;
use hitstop_net::{BindError, Bridge, Conditioner, Datagram, Fingerprint, LinkConditions, Socket};
use hitstop_protocol::Controls;

use crate::{Client, ClientConfig, ClientEvent};

/// Datagrams read at once: more than ten seconds of snapshots.
const RECEIVE_BUDGET: usize = 512;

/// A client on a UDP socket, behind a link that can be made worse on purpose. It says goodbye when dropped.
pub struct UdpClient {
    pub client: Client,
    socket: Socket,
    up: Conditioner,
    down: Conditioner,
}

impl UdpClient {
    pub fn dial(config: ClientConfig) -> Result<UdpClient, BindError> {
        Self::dial_through(config, None, LinkConditions::default(), 0)
    }

    /// `bridge` leads to the config's fallback.
    pub fn dial_through(
        config: ClientConfig,
        bridge: Option<Bridge>,
        link: LinkConditions,
        seed: u64,
    ) -> Result<UdpClient, BindError> {
        let socket = Socket::for_reaching(&config.destination.addresses)?;
        Ok(UdpClient {
            socket: bridge.into_iter().fold(socket, Socket::with_bridge),
            client: Client::new(config, Instant::now()),
            up: Conditioner::new(link, seed),
            down: Conditioner::new(link, !seed),
        })
    }

    /// Blocks until the server has accepted or refused us, or the attempt has timed out.
    pub fn wait_for_seat(&mut self) -> Result<Fingerprint, DisconnectReason> {
        loop {
            self.frame(Instant::now(), Controls::default());
            match self.client.poll_event() {
                Some(ClientEvent::Accepted { server_key }) => return Ok(server_key),
                Some(ClientEvent::Disconnected(reason)) => return Err(reason),
                _ => thread::sleep(Duration::from_millis(1)),
            }
        }
    }

    /// Receives, runs one frame, and sends.
    pub fn frame(&mut self, now: Instant, controls: Controls) {
        self.exchange(now);
        self.client.update(now, |_| controls);
        self.exchange(now);
    }

    /// Moves the datagrams that are due, in both directions.
    pub fn exchange(&mut self, now: Instant) {
        self.receive(now);
        self.deliver(now);
    }

    /// The half of an exchange that is needed only when the [`socket`](Self::socket) is readable.
    pub fn receive(&mut self, now: Instant) {
        self.socket.receive(RECEIVE_BUDGET, |peer, bytes| {
            self.down.push(now, Datagram::new(peer, bytes.to_vec()));
        });
    }

    /// The other half: hands the client what the link has delivered, and sends what is due.
    pub fn deliver(&mut self, now: Instant) {
        while let Some(datagram) = self.down.pop(now) {
            self.client.handle_datagram(now, datagram.peer, &datagram.bytes);
        }
        while let Some(datagram) = self.client.poll_datagram() {
            self.up.push(now, datagram);
        }
        while let Some(datagram) = self.up.pop(now) {
            self.socket.send(&datagram);
        }
    }

    /// When the link next lets go of a datagram that it has delayed.
    pub fn next_due(&self) -> Option<Instant> {
        self.up.next_due().into_iter().chain(self.down.next_due()).min()
    }

    pub fn socket(&self) -> &Socket {
        &self.socket
    }

    /// Ends with no goodbye, as a program that is killed does.
    pub fn crash(mut self) {
        self.client.leave(Instant::now());
        while self.client.poll_datagram().is_some() {}
    }
}

impl Drop for UdpClient {
    fn drop(&mut self) {
        self.client.leave(Instant::now());
        while let Some(datagram) = self.client.poll_datagram() {
            self.socket.send(&datagram);
        }
    }
}
