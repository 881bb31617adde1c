//! What a run found, as JSON, as text and as a page.

mod charts;
mod html;
mod notes;
mod text;

use hitstop_bots::{Churn, SwarmConfig};
use hitstop_net::LinkConditions;
use hitstop_protocol::Name;
use serde::Serialize;

use crate::capacity::Capacity;
use crate::flags::BotsFlags;
use crate::level::LoadLevel;
use crate::load_test::LoadTest;
use crate::timeline::TimelineSample;

#[derive(Serialize)]
pub struct LoadReport {
    /// The run, or of a search for capacity, the best level.
    #[serde(flatten)]
    pub level: LoadLevel,
    pub capacity: Option<Capacity>,
    pub interrupted: bool,
    /// What a reader should know before trusting the figures.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub setup: Setup,
    #[serde(skip)]
    samples: Vec<TimelineSample>,
}

impl LoadReport {
    /// Ends the load test, and so waits for the bots' goodbyes.
    pub fn new(
        setup: Setup,
        level: LoadLevel,
        capacity: Option<Capacity>,
        load_test: LoadTest,
    ) -> LoadReport {
        let interrupted = load_test.is_interrupted();
        let worst = capacity.as_ref().and_then(Capacity::breaking_level).unwrap_or(&level);
        let mut notes = notes::on(worst, &setup);
        if capacity.is_some() && setup.shares_machine && level.held {
            notes.push(notes::shared_machine(&level));
        }
        notes.extend(
            load_test.gauge_error.map(|it| format!("Some of the metrics are missing: {it}")),
        );
        LoadReport {
            level,
            capacity,
            interrupted,
            notes,
            setup,
            samples: load_test.timeline.samples,
        }
    }
}

/// What was asked for. It holds neither the password nor an invite's secret.
pub struct Setup {
    pub server: String,
    is_embedded: bool,
    shares_machine: bool,
    horde: Option<u32>,
    level: Option<u8>,
    name_prefix: String,
    room: Option<Name>,
    predicts: bool,
    link: LinkConditions,
    churn: Option<Churn>,
}

impl Setup {
    pub fn new(flags: &BotsFlags, config: &SwarmConfig) -> Setup {
        Setup {
            server: config.destination.label.clone(),
            is_embedded: flags.server.is_none(),
            shares_machine: config.destination.addresses.iter().all(|it| it.ip().is_loopback()),
            horde: flags.horde.filter(|&size| size > 0),
            level: flags.level,
            name_prefix: config.name_prefix.clone(),
            room: config.room.clone(),
            predicts: flags.predict,
            link: config.link,
            churn: config.churn,
        }
    }

    fn phrases(&self) -> Vec<String> {
        let LinkConditions { round_trip, jitter, loss, .. } = self.link;
        let server = if self.is_embedded { "an embedded server" } else { &self.server };
        let kind = if self.predicts { "Predicting" } else { "Light" };
        let link = format!(
            "{} ms of round trip, {} ms of jitter and {:.1}% loss added",
            round_trip.as_millis(),
            jitter.as_millis(),
            loss * 100.0
        );
        let phrases = [
            Some(format!("{kind} bots named “{}” on {server}", self.name_prefix)),
            self.room.as_ref().map(|room| format!("room “{room}”")),
            self.horde.map(|size| format!("{size} enemies in each room")),
            self.level.map(|level| format!("from level {level}")),
            (self.link != LinkConditions::default()).then_some(link),
            self.churn.map(|churn| format!("stays of {} s", churn.mean_stay.as_secs_f64())),
        ];
        phrases.into_iter().flatten().collect()
    }
}
