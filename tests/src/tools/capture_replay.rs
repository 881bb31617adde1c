//! Plays a client's capture again.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use hitstop_clock::Verdict;
use hitstop_predict::{Capture, CaptureError};
use hitstop_protocol::{FreezeSource, ShipId};
use serde::Serialize;

use crate::Timeline;
use crate::measure::timeline::Lane;

#[derive(Debug, thiserror::Error)]
pub enum CaptureReplayError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error(transparent)]
    Capture(#[from] CaptureError),
}

#[derive(Debug, Serialize)]
pub struct CaptureReplay {
    /// Whether this build made of the capture exactly what the client did at the time.
    pub reproduced: bool,
    verdicts: Vec<VerdictRow>,
    #[serde(skip)]
    pub timeline: Timeline,
}

#[derive(Debug, Serialize)]
struct VerdictRow {
    at_ms: u128,
    verdict: &'static str,
    tick: u32,
    ship: ShipId,
    source: FreezeSource,
    ms: u128,
}

impl CaptureReplay {
    pub fn load(path: &Path) -> Result<CaptureReplay, CaptureReplayError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(Capture::MAX_BYTES as u64).read_to_end(&mut bytes)?;
        Ok(CaptureReplay::of(&bytes)?)
    }

    pub fn of(bytes: &[u8]) -> Result<CaptureReplay, CaptureError> {
        let (mut news, mut client) =
            (Lane::named("confirmed".to_owned()), Lane::named("client".to_owned()));
        let mut end = Duration::from_millis(1);
        let played = Capture::read(bytes)?.replay(Instant::now(), |at, game| {
            client.note_pacer(at, game.pacer());
            client.note_lead(at, game.pacer().tick().since(game.confirmed().sim.tick()).into());
            end = end.max(at);
        })?;

        let verdicts = played.replayed.iter().map(|&(at, verdict)| {
            let (verdict, freeze) = match verdict {
                Verdict::Predicted(freeze) => ("predicted", freeze),
                Verdict::Matched { confirmed, .. } => ("matched", confirmed),
                Verdict::Unforeseen(freeze) => ("unforeseen", freeze),
                Verdict::False(freeze) => ("false", freeze),
                Verdict::Void(freeze) => ("void", freeze),
            };
            if matches!(verdict, "matched" | "unforeseen") {
                news.note_freeze(at, freeze.impact.length());
            }
            let (source, ms) = (freeze.impact.source, freeze.impact.length().as_millis());
            VerdictRow {
                at_ms: at.as_millis(),
                verdict,
                tick: freeze.tick.0,
                ship: freeze.ship,
                source,
                ms,
            }
        });
        let verdicts = verdicts.collect();
        let lead_caption = "Lead over the newest snapshot, in ticks";
        let timeline =
            Timeline { seconds: end.as_secs_f64(), lanes: vec![news, client], lead_caption };
        Ok(CaptureReplay { reproduced: played.recorded == played.replayed, verdicts, timeline })
    }
}

impl fmt::Display for CaptureReplay {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for VerdictRow { at_ms, verdict, tick, ship, source, ms } in &self.verdicts {
            writeln!(
                out,
                "{at_ms:>6} ms  {verdict:<10}  tick {tick}, ship {}: {source:?}, {ms} ms",
                ship.0
            )?;
        }
        let agreement = if self.reproduced {
            "exactly as captured"
        } else {
            "which differ from those captured"
        };
        write!(out, "{} verdicts, {agreement}", self.verdicts.len())
    }
}
