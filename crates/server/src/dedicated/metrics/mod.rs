//! `/metrics` for Prometheus, and `/healthz` for whatever restarts the server.
//!
//! | Module | Job |
//! |---|---|
//! | `ticks` | What the room threads add up as they go |
//! | `page` | That, and how the server stands, as Prometheus text |
//! | `http` | The thread that answers, which no reader can hold up |

mod http;
mod page;
mod ticks;

use std::net::{SocketAddr, TcpListener};
use std::thread;
use std::time::Duration;

use anyhow::anyhow;

use self::http::Response;
use self::ticks::Ticks;
use crate::{Meter, Remote};

/// A thread is unhealthy after this long: six idle waits, and far longer than any playable tick.
const MAX_HEALTHY_STALL: Duration = Duration::from_secs(3);

/// Whether every thread still goes round its loop.
pub fn is_healthy(remote: &Remote) -> bool {
    remote.longest_stall() < MAX_HEALTHY_STALL
}

/// An open port that does not answer yet, since the service needs the meter before it can start.
pub struct Metrics {
    listener: TcpListener,
    pub address: SocketAddr,
    ticks: Ticks,
}

impl Metrics {
    pub fn bind(address: SocketAddr) -> anyhow::Result<Metrics> {
        let open = || {
            let listener = TcpListener::bind(address)?;
            listener.set_nonblocking(true)?;
            Ok(Metrics { address: listener.local_addr()?, listener, ticks: Ticks::new() })
        };
        open().map_err(|cause: std::io::Error| {
            anyhow!(
                "cannot open TCP {address} for metrics: {cause}; give --metrics another address"
            )
        })
    }

    pub fn meter(&self) -> Meter {
        let ticks = self.ticks.clone();
        Box::new(move |work| ticks.note(work))
    }

    /// Answers on a thread of its own, until the process ends.
    pub fn serve(self, remote: Remote) {
        let respond = move |path: &str| match path {
            "/metrics" => Response::new("200 OK", page::render(&self.ticks, &remote))
                .of_type(page::MEDIA_TYPE),
            "/healthz" if is_healthy(&remote) => Response::new("200 OK", "ok\n"),
            "/healthz" => Response::new("503 Service Unavailable", "ticks have stalled\n"),
            _ => Response::new("404 Not Found", "try /metrics or /healthz\n"),
        };
        thread::spawn(move || http::serve(&self.listener, respond));
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpStream;
    use std::num::NonZero;
    use std::sync::Mutex;

    use hitstop_join::resolve;
    use hitstop_net::{Keypair, Socket};
    use hitstop_predict::{ClientConfig, SimulationLevel, UdpClient};

    use super::*;
    use crate::{Service, Settings};

    fn comes_to_answer(address: SocketAddr, path: &str, phrase: &str) -> bool {
        (0..400).any(|_| {
            thread::sleep(Duration::from_millis(100));
            let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
            stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).unwrap();
            stream.read_to_string(&mut answer).unwrap();
            answer.contains(phrase)
        })
    }

    /// The meter runs on the room's thread, so one that waits is a tick that never ends.
    #[test]
    fn health_fails_for_as_long_as_a_room_thread_is_stuck() {
        static GATE: Mutex<()> = Mutex::new(());
        let loopback = "127.0.0.1:0".parse().unwrap();
        let (metrics, socket) = (Metrics::bind(loopback).unwrap(), Socket::bind(loopback).unwrap());
        let (address, game) = (metrics.address, resolve(&socket.local_addr().to_string()).unwrap());
        let meter: Meter = Box::new(|_| drop(GATE.lock()));
        let (settings, threads) = (Settings::new(Some(1), None), NonZero::new(2).unwrap());
        let service = Service::start(settings, Keypair::generate(), socket, threads, meter);
        metrics.serve(service.remote().clone());
        assert!(comes_to_answer(address, "/healthz", "200 OK"));

        let guest = ClientConfig::guest(
            game,
            "Ada".parse().unwrap(),
            SimulationLevel::Confirmed(Default::default()),
        );
        let mut ada = UdpClient::dial(guest).unwrap();
        ada.wait_for_seat().unwrap();
        let closed = GATE.lock();
        assert!(comes_to_answer(address, "/healthz", "503 Service Unavailable"));
        assert!(comes_to_answer(address, "/metrics", "\nhitstop_healthy 0\n"));
        drop(closed);
        assert!(comes_to_answer(address, "/healthz", "200 OK"));
    }
}
