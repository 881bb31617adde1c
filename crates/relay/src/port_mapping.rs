//! A port on the default gateway, by PCP or NAT-PMP.

use std::net::{SocketAddr, SocketAddrV4};
use std::num::NonZero;
use std::time::Duration;

use portmapper::{Client, Config};
use tokio::sync::watch;
use tokio::time::sleep;

use crate::background::{RUNTIME, Task};

/// The library does not say when it has sent the release.
const RELEASE_TIME: Duration = Duration::from_millis(150);

/// It is renewed while this lives, and then given back.
pub struct PortMapping {
    outside: watch::Receiver<Option<SocketAddrV4>>,
    _task: Task,
}

impl PortMapping {
    /// Returns at once. `port` is this machine's, for UDP.
    pub fn ask(port: NonZero<u16>) -> PortMapping {
        let _context = RUNTIME.enter();
        let client = Client::new(Config { enable_upnp: false, ..Config::default() });
        let outside = client.watch_external_address();
        let _task = Task::spawn(|stop| async move {
            // Without the probe only PCP would be tried.
            let _ = client.probe().await;
            client.update_local_port(port);
            let _ = stop.await;
            client.deactivate();
            sleep(RELEASE_TIME).await;
        });
        PortMapping { outside, _task }
    }

    /// `None` unless the gateway has granted one.
    pub fn outside(&self) -> Option<SocketAddr> {
        self.outside.borrow().map(SocketAddr::V4)
    }
}
