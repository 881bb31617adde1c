//! Life as an Agones game server, through the sidecar's REST API.
//!
//! | Module | Job |
//! |---|---|
//! | `sidecar` | The calls, and how they are spelt |
//! | `record` | What Agones knows of this server |
//! | `lifecycle` | Which calls would make that true, and when to leave the fleet |

mod lifecycle;
mod record;
mod sidecar;

use std::collections::HashSet;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use hitstop_join::{Invite, RoomSecret};
use tracing::{info, warn};

use self::lifecycle::{Lifecycle, Occupancy};
use self::record::GameServerRecord;
use self::sidecar::SdkCall;
pub use self::sidecar::Sidecar;
use crate::dedicated::config::Config;
use crate::dedicated::hosting::DRAIN_DEADLINE;
use crate::dedicated::metrics::is_healthy;
use crate::{Remote, Sessions};

const ROUND: Duration = Duration::from_millis(500);
/// How long a stop waits for the sidecar. Agones also replaces a server that exits without a word.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(700);

/// When dropped, it tells Agones that this server is finished.
pub struct Agones {
    stop: Sender<()>,
    /// Disconnects when the thread has ended.
    ended: Receiver<()>,
}

impl Agones {
    /// Unless a public address is set, the invite's addresses give way to those that Agones reports.
    pub fn start(sidecar: Sidecar, remote: Remote, invite: Invite, config: &Config) -> Agones {
        let ((stop, stopped), (alive, ended)) = (mpsc::channel(), mpsc::channel());
        let mut agent = Agent {
            sidecar,
            remote,
            lifecycle: Lifecycle::default(),
            invite,
            is_invite_public: !config.public_address.is_empty(),
            invite_follows: None,
            failing: HashSet::new(),
        };
        thread::spawn(move || {
            agent.round();
            while stopped.recv_timeout(ROUND) == Err(RecvTimeoutError::Timeout) {
                agent.round();
            }
            // From this thread, so that no other change of state can overtake it.
            agent.call(&SdkCall::Shutdown);
            drop(alive);
        });
        Agones { stop, ended }
    }
}

impl Drop for Agones {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        let _ = self.ended.recv_timeout(SHUTDOWN_TIMEOUT);
    }
}

struct Agent {
    sidecar: Sidecar,
    remote: Remote,
    lifecycle: Lifecycle,
    invite: Invite,
    is_invite_public: bool,
    /// The stamp of the last allocation before the invite's room was made up.
    invite_follows: Option<String>,
    /// The tasks whose last attempt failed.
    failing: HashSet<&'static str>,
}

impl Agent {
    fn round(&mut self) {
        if is_healthy(&self.remote) {
            self.call(&SdkCall::Health);
        }
        let Some(record) = self.watch("/gameserver", self.sidecar.record()) else { return };
        let invite = self.public_invite(&record);
        self.watch("idle time", record.idle_time());

        // Under one lock, so that nobody joins between being missed and the server closing.
        let calls = self.remote.with_sessions(|sessions, now| {
            let plan = self.lifecycle.plan(now, &record, &game(sessions, now, invite));
            if let Some(reason) = plan.retirement {
                info!(reason, "leaving the Agones fleet");
                sessions.drain(now, now + DRAIN_DEADLINE);
            }
            plan.calls
        });
        calls.iter().for_each(|call| self.call(call));
    }

    fn public_invite(&mut self, record: &GameServerRecord) -> Option<String> {
        if !self.is_invite_public {
            self.invite.addresses = self.watch("address", record.addresses()?)?;
            self.is_invite_public = true;
            info!(addresses = ?self.invite.addresses, "Agones has given this server an address");
        }
        // An allocation answers with the invite that shows, so the next squad needs a room of its own.
        if self.invite_follows.as_deref() != Some(record.last_allocated()) {
            self.invite_follows = Some(record.last_allocated().to_owned());
            let number = u128::from_be_bytes(RoomSecret::generate().0) as u64;
            (self.invite.room, self.invite.secret) =
                (Some(format!("squad-{number:016x}")), Some(RoomSecret::generate()));
        }
        Some(self.invite.to_string())
    }

    fn call(&mut self, call: &SdkCall) {
        let outcome = self.watch(call.path(), self.sidecar.call(call));
        if outcome.is_some()
            && matches!(call, SdkCall::Ready | SdkCall::Allocate | SdkCall::Shutdown)
        {
            info!(call = call.path(), "told Agones");
        }
    }

    /// Logs when a task starts or stops failing, and not on each round in between.
    fn watch<T>(&mut self, task: &'static str, outcome: anyhow::Result<T>) -> Option<T> {
        match &outcome {
            Ok(_) if self.failing.remove(task) => info!(task, "Agones works again"),
            Err(error) if self.failing.insert(task) => {
                warn!(task, error = error.to_string(), "trouble with Agones; playing on");
            }
            _ => {}
        }
        outcome.ok()
    }
}

fn game(sessions: &Sessions, now: Instant, invite: Option<String>) -> Occupancy {
    let overview = sessions.overview(now);
    Occupancy {
        seats_taken: overview.players + overview.held_seats + overview.spectators,
        seats: overview.max_players,
        is_busy: overview.busy,
        is_draining: overview.drain_seconds_left.is_some(),
        invite,
    }
}
