use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use hitstop_bots::machine::process_cpu;
use hitstop_join::{Destination, resolve};
use hitstop_net::{Keypair, Socket};
use hitstop_server::{Service, Settings, Work};

use super::Reading;
use crate::flags::{BotsFlags, cores};

/// Tick times are counted from a microsecond to 16 s, in buckets that each reach 9% further.
const BUCKETS_PER_DOUBLING: f64 = 8.0;
const BUCKETS: usize = 192;

struct Counters {
    tick_times: [AtomicU64; BUCKETS],
    overruns: AtomicU64,
}

impl Counters {
    fn note(&self, work: Work) {
        let micros = work.took.as_secs_f64() * 1e6 / f64::from(work.ticks.max(1));
        let bucket = (micros.log2() * BUCKETS_PER_DOUBLING).ceil() as usize;
        self.tick_times[bucket.min(BUCKETS - 1)].fetch_add(work.ticks.into(), Relaxed);
        self.overruns.fetch_add(work.overruns.into(), Relaxed);
    }
}

/// A server in this process, on loopback and on every core. It stops when dropped.
pub struct EmbeddedServer {
    service: Service,
    counters: Arc<Counters>,
}

impl EmbeddedServer {
    pub fn start(flags: &BotsFlags) -> anyhow::Result<(EmbeddedServer, Destination)> {
        let usual = Settings::new(flags.seed, flags.horde);
        // Only the machine is to limit the load.
        let (max_players, max_rooms) = (u16::MAX.into(), u16::MAX.into());
        let room_size = flags.room_size.unwrap_or(usual.room_size);
        let first_level = flags.level.map_or(0, |level| level - 1);
        let settings = Settings { max_players, max_rooms, room_size, first_level, ..usual };

        let socket = Socket::bind((Ipv4Addr::LOCALHOST, 0).into())?;
        let destination = resolve(&socket.local_addr().to_string())?;
        let tick_times = [const { AtomicU64::new(0) }; BUCKETS];
        let counters = Arc::new(Counters { tick_times, overruns: AtomicU64::new(0) });
        let metered = counters.clone();
        let meter = Box::new(move |work| metered.note(work));
        let service = Service::start(settings, Keypair::generate(), socket, cores(), meter);
        Ok((EmbeddedServer { service, counters }, destination))
    }

    /// The server's memory cannot be told from the bots', so it is left out.
    pub fn read(&self, bots_cpu: Duration) -> Reading {
        let overview = self.service.remote().with_sessions(|sessions, now| sessions.overview(now));
        let mut ticks = 0.0;
        let tick_times = self.counters.tick_times.iter().enumerate().map(|(bucket, count)| {
            ticks += count.load(Relaxed) as f64;
            ((bucket as f64 / BUCKETS_PER_DOUBLING).exp2() / 1e6, ticks)
        });
        Reading {
            tick_times: tick_times.collect(),
            ticks,
            overruns: self.counters.overruns.load(Relaxed) as f64,
            cpu_seconds: Some(process_cpu().saturating_sub(bots_cpu).as_secs_f64()),
            memory_bytes: None,
            players: overview.players as f64,
            rooms: overview.rooms as f64,
            enemies: overview.enemies as f64,
        }
    }
}
