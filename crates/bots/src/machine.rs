//! What this process takes from its machine. A time that the system does not tell is zero.

use std::time::Duration;

use cpu_time::{ProcessTime, ThreadTime};

pub fn resident_bytes() -> Option<f64> {
    memory_stats::memory_stats().map(|stats| stats.physical_mem as f64)
}

pub fn process_cpu() -> Duration {
    ProcessTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
}

pub fn thread_cpu() -> Duration {
    ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
}

/// As far toward `wanted` as the hard limit allows. Whoever still runs out is told then.
#[cfg(unix)]
pub fn raise_open_file_limit(wanted: u64) {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let allowed = wanted.min(maximum.unwrap_or(u64::MAX));
    let current = current.map(|current| current.max(allowed));
    if let Err(error) = setrlimit(Resource::Nofile, Rlimit { current, maximum }) {
        tracing::debug!(%error, "kept the limit on open files");
    }
}

/// Windows puts no such limit on sockets.
#[cfg(not(unix))]
pub fn raise_open_file_limit(_: u64) {}
