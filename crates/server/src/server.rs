use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_net::{Datagram, Keypair};
use hitstop_sim::Sim;

use crate::hall::Hall;
use crate::{Desk, Room, Settings};

/// With no room open, the connection's timers are all there is to run.
pub(crate) const IDLE_INTERVAL: Duration = Duration::from_millis(50);

/// A whole server on its caller's thread and clock. Feed it datagrams, [`update`](Self::update) it by
/// [`next_due`](Self::next_due), and send what [`poll_datagram`](Self::poll_datagram) yields.
pub struct Server {
    pub desk: Desk,
    hall: Hall,
}

impl Server {
    pub fn new(settings: Settings, keypair: Keypair, now: Instant) -> Server {
        let settings = Arc::new(settings);
        Server { desk: Desk::new(settings.clone(), keypair, 1, now), hall: Hall::new(settings) }
    }

    /// Adds a public room that the caller has prepared. It stays open when its last player leaves.
    pub fn open_room(&mut self, room: Room) {
        self.hall.rooms.insert(self.desk.list_lasting_room(), room);
    }

    /// In the order in which they opened.
    pub fn rooms(&mut self) -> impl Iterator<Item = &mut Room> {
        self.hall.rooms.values_mut()
    }

    pub fn handle_datagram(&mut self, now: Instant, from: SocketAddr, bytes: &[u8]) {
        self.desk.handle_datagram(now, from, bytes);
        self.confer(now);
    }

    /// Runs whatever is due. `watch` sees each room's sim after each of its ticks.
    pub fn update(&mut self, now: Instant, mut watch: impl FnMut(&mut Sim)) {
        for id in self.hall.rooms.keys().copied().collect::<Vec<_>>() {
            self.hall.update(now, id, &mut watch);
        }
        self.confer(now);
        self.desk.update(now);
        self.confer(now);
    }

    pub fn next_due(&self, now: Instant) -> Instant {
        self.hall.next_due().iter().map(|&(due, _)| due).fold(now + IDLE_INTERVAL, Instant::min)
    }

    pub fn poll_datagram(&mut self) -> Option<Datagram> {
        self.desk.poll_datagram()
    }

    /// Passes orders and reports back and forth until neither side has more to say.
    fn confer(&mut self, now: Instant) {
        loop {
            for (id, report) in self.hall.reports.drain(..) {
                self.desk.handle_report(now, id, report);
            }
            let Some((_, id, order)) = self.desk.poll_order() else { return };
            self.hall.obey(now, id, order);
        }
    }
}
