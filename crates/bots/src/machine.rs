//! What this process takes from its machine.

use std::fs;

pub use platform::{process_cpu, raise_open_file_limit, thread_cpu};

/// `None` where there is no `/proc`.
pub fn resident_bytes() -> Option<f64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0)
}

#[cfg(unix)]
mod platform {
    use std::time::Duration;

    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    use rustix::time::{ClockId, clock_gettime};

    pub fn process_cpu() -> Duration {
        clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
    }

    pub fn thread_cpu() -> Duration {
        clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
    }

    /// As far toward `wanted` as the hard limit allows. Whoever still runs out is told then.
    pub fn raise_open_file_limit(wanted: u64) {
        let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
        let allowed = wanted.min(maximum.unwrap_or(u64::MAX));
        let current = current.map(|current| current.max(allowed));
        if let Err(error) = setrlimit(Resource::Nofile, Rlimit { current, maximum }) {
            tracing::debug!(%error, "kept the limit on open files");
        }
    }
}

/// Windows puts no such limit on sockets, and CPU time is not measured there.
#[cfg(not(unix))]
mod platform {
    use std::time::Duration;

    pub fn process_cpu() -> Duration {
        Duration::ZERO
    }

    pub fn thread_cpu() -> Duration {
        Duration::ZERO
    }

    pub fn raise_open_file_limit(_: u64) {}
}
