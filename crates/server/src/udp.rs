//! The shell that gives a [`Server`] a socket and a clock.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use hitstop_net::{BindError, Destination, Keypair, Socket};
use hitstop_sim::Sim;

use crate::{Server, Settings};

/// Datagrams read between two updates, so that a flood cannot hold up a tick.
const RECEIVE_BUDGET: usize = 2048;

/// Reads what has arrived, runs what is due and sends what results, without waiting.
pub fn turn(server: &mut Server, socket: &mut Socket, watch: impl FnMut(&mut Sim)) {
    let now = Instant::now();
    socket.receive(RECEIVE_BUDGET, |from, bytes| server.handle_datagram(now, from, bytes));
    server.update(now, watch);
    flush(server, socket);
}

/// Serves until `stop` is set, and then tells the players.
pub fn serve(mut server: Server, mut socket: Socket, stop: &AtomicBool) {
    while !stop.load(Ordering::Relaxed) {
        turn(&mut server, &mut socket, |_| {});
        let now = Instant::now();
        socket.wait(server.next_due(now).saturating_duration_since(now));
    }
    server.shut_down(Instant::now());
    flush(&mut server, &socket);
}

fn flush(server: &mut Server, socket: &Socket) {
    while let Some(datagram) = server.poll_datagram() {
        socket.send(&datagram);
    }
}

/// A server on a thread of this process and a free loopback port. It stops when dropped.
pub struct Embedded {
    destination: Destination,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Embedded {
    pub fn start(settings: Settings) -> Result<Embedded, BindError> {
        let socket = Socket::bind(SocketAddr::from(([127, 0, 0, 1], 0)))?;
        let keypair = Keypair::generate();
        let destination = Destination {
            label: socket.local_addr().to_string(),
            addresses: vec![socket.local_addr()],
            fingerprint: Some(keypair.public().fingerprint()),
            room: None,
        };
        let stop = Arc::new(AtomicBool::new(false));
        let stopped = stop.clone();
        let thread = thread::spawn(move || {
            serve(Server::new(settings, keypair, Instant::now()), socket, &stopped);
        });
        Ok(Embedded { destination, stop, thread: Some(thread) })
    }

    pub fn destination(&self) -> &Destination {
        &self.destination
    }
}

impl Drop for Embedded {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        // A panic on that thread has already been reported there.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
