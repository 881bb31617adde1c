//! `verify`: runs a replay again, and says whether it came out the same.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use clap::Args;
use hitstop_replay::{Blocks, Ending, Finding, Verification, verify};
use hitstop_sim::Sim;
use serde::Serialize;

use crate::dedicated::config::BadInput;
use crate::dedicated::say;

pub const EXAMPLES: &str = "Examples:
  hitstop-server verify game.replay
  hitstop-server verify game.replay --signals | grep shield_break

Exits 0 if everything matches, 1 if a tick differs, and 2 for a file that it cannot verify.";

#[derive(Args)]
pub struct VerifyFlags {
    /// A file from replays/ in the state folder
    replay: PathBuf,
    /// Print each signal and freeze as a line of JSON
    #[arg(long)]
    signals: bool,
    /// Print the trace of each hit on a ship, and of each weapon's hit, as a line of JSON
    #[arg(long)]
    damage: bool,
}

pub fn run(flags: &VerifyFlags) -> anyhow::Result<ExitCode> {
    let (mut out, mut printed) = (BufWriter::new(io::stdout()), Ok(()));
    let watch = |sim: &Sim| {
        printed = print_tick(flags, sim, &mut out);
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let verification = Blocks::open(&flags.replay).and_then(|blocks| verify(blocks, watch));
    let Verification { finding, tick, checksums } =
        verification.map_err(|error| BadInput(format!("{}: {error}", flags.replay.display())))?;
    match printed.and_then(|()| out.flush()) {
        // The reader has had enough, and no verdict has been reached.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(ExitCode::FAILURE),
        printed => printed?,
    }

    let tick = tick.0;
    let verdict = match finding {
        Finding::Matches(ending) => {
            format!("matches up to tick {tick}, with {checksums} full checksums{}", remark(ending))
        }
        Finding::Differs => bail!("tick {tick} is the first that differs"),
        Finding::DiffersWithin { since } => bail!(
            "tick {tick} is the first whose full checksum differs; the cause came after tick {}, in \
             state that the check on every tick does not cover",
            since.0
        ),
        Finding::Panics => bail!("the sim panics at tick {tick}"),
        Finding::Abandoned => return Ok(ExitCode::FAILURE),
    };
    if flags.signals || flags.damage {
        let _ = writeln!(io::stderr(), "{verdict}");
    } else {
        say(&verdict);
    }
    Ok(ExitCode::SUCCESS)
}

fn remark(ending: Option<Ending>) -> &'static str {
    match ending {
        Some(Ending::Closed) => "",
        Some(Ending::Panicked) => "; the room then panicked, which the sim alone does not repeat",
        Some(Ending::Behind) => "; recording then stopped, because the disk was too slow",
        Some(Ending::Quota) => "; recording then stopped at the quota",
        None => "; the file was cut short there, or is still being written",
    }
}

fn print_tick(flags: &VerifyFlags, sim: &Sim, out: &mut impl Write) -> io::Result<()> {
    let (tick, outcome) = (sim.tick().0, sim.outcome());
    if flags.signals {
        for signal in &outcome.signals {
            // By way of text, which keeps an f32 short. The payload is under the name.
            let payload =
                serde_json::from_str::<serde_json::Value>(&serde_json::to_string(signal)?)?;
            print(out, tick, signal.name(), &payload[signal.name()])?;
        }
        for freeze in &outcome.freezes {
            let (source, ms) =
                (freeze.impact.source, freeze.impact.length().as_micros() as f64 / 1e3);
            let payload = serde_json::json!({ "ship": freeze.ship, "source": source, "ms": ms, "scope": freeze.scope });
            print(out, tick, "freeze", &payload)?;
        }
    }
    if flags.damage {
        outcome.weapon_hits.iter().try_for_each(|hit| print(out, tick, "weapon_hit", hit))?;
        outcome.damage_records.iter().try_for_each(|hit| print(out, tick, "player_hit", hit))?;
    }
    Ok(())
}

fn print(out: &mut impl Write, tick: u32, name: &str, payload: &impl Serialize) -> io::Result<()> {
    #[derive(Serialize)]
    struct JsonLine<'a, T> {
        tick: u32,
        name: &'a str,
        #[serde(flatten)]
        payload: T,
    }
    serde_json::to_writer(&mut *out, &JsonLine { tick, name, payload })?;
    writeln!(out)
}
