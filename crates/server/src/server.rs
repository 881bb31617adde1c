use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_net::{Datagram, Keypair};
use hitstop_sim::Sim;

use crate::room_pool::RoomPool;
use crate::{Room, Sessions, Settings};

/// With no room open, the connection's timers are all there is to run.
pub(crate) const IDLE_INTERVAL: Duration = Duration::from_millis(50);

/// A whole server on its caller's thread and clock. Feed it datagrams, [`update`](Self::update) it by
/// [`next_due`](Self::next_due), and send what [`poll_datagram`](Self::poll_datagram) yields.
pub struct Server {
    pub sessions: Sessions,
    pool: RoomPool,
}

impl Server {
    pub fn new(settings: Settings, keypair: Keypair, now: Instant) -> Server {
        let settings = Arc::new(settings);
        Server {
            sessions: Sessions::new(settings.clone(), keypair, 1, now),
            pool: RoomPool::new(settings, now),
        }
    }

    /// Adds a public room that the caller has prepared. It stays open when its last player leaves.
    pub fn open_room(&mut self, room: Room) {
        self.pool.rooms.insert(self.sessions.list_lasting_room(), room);
    }

    /// In the order in which they opened.
    pub fn rooms(&mut self) -> impl Iterator<Item = &mut Room> {
        self.pool.rooms.values_mut()
    }

    pub fn handle_datagram(&mut self, now: Instant, from: SocketAddr, bytes: &[u8]) {
        if self.sessions.handle_datagram(now, from.into(), bytes).is_some() {
            self.pool.handle_datagram(now, from.into(), bytes);
        }
        self.exchange_messages(now);
    }

    /// Runs whatever is due. `watch` sees each room's sim after each of its ticks.
    pub fn update(&mut self, now: Instant, mut watch: impl FnMut(&Sim)) {
        for id in self.pool.rooms.keys().copied().collect::<Vec<_>>() {
            self.pool.update(now, id, &mut watch);
        }
        self.exchange_messages(now);
        self.sessions.update(now);
        self.pool.run_timers(now);
        self.exchange_messages(now);
    }

    pub fn next_due(&self, now: Instant) -> Instant {
        self.pool.next_due().iter().map(|&(due, _)| due).fold(now + IDLE_INTERVAL, Instant::min)
    }

    pub fn poll_datagram(&mut self) -> Option<Datagram> {
        let datagram =
            self.sessions.poll_datagram().or_else(|| self.pool.connections.peers.poll_datagram());
        self.sessions.note_traffic(0, &self.pool);
        datagram
    }

    /// Passes commands and events back and forth until neither side has more.
    fn exchange_messages(&mut self, now: Instant) {
        loop {
            self.sessions.hear_from(now, 0, &mut self.pool);
            let Some((_, command)) = self.sessions.poll_command() else { return };
            self.pool.handle_command(now, command);
        }
    }
}
