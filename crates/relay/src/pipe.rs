//! Sending datagrams on an iroh connection.

use std::time::Duration;

use iroh::endpoint::Connection;
use tokio::time::sleep;

const LAST_REPEATS: usize = 3;
const REPEAT_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Clone)]
pub(crate) struct Pipe {
    pub connection: Connection,
    last_sent: Vec<u8>,
}

impl Pipe {
    pub fn new(connection: Connection) -> Pipe {
        Pipe { connection, last_sent: Vec::new() }
    }

    /// A datagram that cannot be sent is lost, like any other on the way.
    pub fn send(&mut self, bytes: &[u8]) {
        bytes.clone_into(&mut self.last_sent);
        self.repeat();
    }

    /// Call this before closing, which discards what is unsent. The last datagram is a goodbye, and QUIC
    /// puts all of the game's copies of it in one packet, so it is repeated here.
    pub async fn linger(self) {
        for _ in 0..LAST_REPEATS {
            self.repeat();
            sleep(REPEAT_INTERVAL).await;
        }
    }

    fn repeat(&self) {
        if let Err(error) = self.connection.send_datagram(self.last_sent.clone().into()) {
            tracing::trace!(%error, "could not send a datagram through iroh");
        }
    }
}
