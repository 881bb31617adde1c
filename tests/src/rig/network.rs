//! What carries datagrams and tells the time: memory and a virtual clock, or loopback and the real one.

use std::net::{Ipv4Addr, SocketAddr};
use std::thread;
use std::time::{Duration, Instant};

use hitstop_net::{BindError, Datagram, Socket};

const RECEIVE_BUDGET: usize = 1024;
/// Sockets are polled, so real time passes in naps no longer than this.
const MAX_SLEEP: Duration = Duration::from_micros(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    Virtual,
    Udp,
}

/// Ports are numbered from 0. A datagram's `peer` is where it goes when sent, and its source when received.
pub(crate) trait Network {
    fn now(&self) -> Instant;
    /// May return sooner.
    fn wait_until(&mut self, deadline: Instant);
    fn address(&self, port: usize) -> SocketAddr;
    /// Gives a port another address. What is sent to the old one is lost.
    fn rebind(&mut self, port: usize) -> Result<(), BindError>;
    fn send(&mut self, from: usize, datagram: Datagram);
    fn receive(&mut self, at: usize) -> Vec<Datagram>;
}

impl Transport {
    pub(crate) fn open(self, ports: usize) -> Result<Box<dyn Network>, BindError> {
        Ok(match self {
            Transport::Virtual => Box::new(Memory {
                now: Instant::now(),
                inboxes: vec![Vec::new(); ports],
                rebinds: vec![0; ports],
            }),
            Transport::Udp => {
                Box::new(Loopback((0..ports).map(|_| bind()).collect::<Result<_, _>>()?))
            }
        })
    }
}

fn bind() -> Result<Socket, BindError> {
    Socket::bind((Ipv4Addr::LOCALHOST, 0).into())
}

struct Memory {
    now: Instant,
    inboxes: Vec<Vec<Datagram>>,
    rebinds: Vec<u8>,
}

impl Network for Memory {
    fn now(&self) -> Instant {
        self.now
    }

    fn wait_until(&mut self, deadline: Instant) {
        if self.inboxes.iter().all(Vec::is_empty) {
            self.now = self.now.max(deadline);
        }
    }

    fn address(&self, port: usize) -> SocketAddr {
        ([127, 0, self.rebinds[port], 1], port as u16 + 1).into()
    }

    fn rebind(&mut self, port: usize) -> Result<(), BindError> {
        self.rebinds[port] = self.rebinds[port].wrapping_add(1);
        Ok(())
    }

    fn send(&mut self, from: usize, Datagram { peer, bytes, .. }: Datagram) {
        let (source, to) = (self.address(from), usize::from(peer.port() - 1));
        if peer == self.address(to) {
            self.inboxes[to].push(Datagram::new(source, bytes));
        }
    }

    fn receive(&mut self, at: usize) -> Vec<Datagram> {
        std::mem::take(&mut self.inboxes[at])
    }
}

struct Loopback(Vec<Socket>);

impl Network for Loopback {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn wait_until(&mut self, deadline: Instant) {
        thread::sleep(deadline.saturating_duration_since(Instant::now()).min(MAX_SLEEP));
    }

    fn address(&self, port: usize) -> SocketAddr {
        self.0[port].local_addr()
    }

    fn rebind(&mut self, port: usize) -> Result<(), BindError> {
        bind().map(|socket| self.0[port] = socket)
    }

    fn send(&mut self, from: usize, datagram: Datagram) {
        self.0[from].send(&datagram);
    }

    fn receive(&mut self, at: usize) -> Vec<Datagram> {
        let mut received = Vec::new();
        let keep = |peer, bytes: &[u8]| received.push(Datagram::new(peer, bytes.to_vec()));
        self.0[at].receive(RECEIVE_BUDGET, keep);
        received
    }
}
