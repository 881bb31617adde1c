//! What a server says of itself.

mod buckets;
mod embedded;
mod scrape;

use std::time::Duration;

pub use self::buckets::Buckets;
pub use self::embedded::EmbeddedServer;
pub use self::scrape::Scraper;

/// Counters run from the server's start.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub tick_times: Buckets,
    pub ticks: f64,
    pub overruns: f64,
    pub cpu_seconds: Option<f64>,
    pub memory_bytes: Option<f64>,
    pub players: f64,
    pub rooms: f64,
    pub enemies: f64,
}

pub enum Gauge {
    Embedded(EmbeddedServer),
    Remote(Scraper),
}

impl Gauge {
    /// `bots_cpu` is all that the bots have used, which a server in their process must not count.
    pub fn read(&self, bots_cpu: Duration) -> anyhow::Result<Reading> {
        match self {
            Gauge::Embedded(server) => Ok(server.read(bots_cpu)),
            Gauge::Remote(scraper) => scraper.read(),
        }
    }
}
