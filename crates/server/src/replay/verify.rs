//! Runs a replay's script again, and holds the sim against the recorded checks.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use hitstop_clock::Tick;
use hitstop_protocol::state::{RunPhase, Scene};
use hitstop_protocol::{Controls, Opposition, RoomRules, ShipId, VERSION, wire};
use hitstop_sim::content::Sources;
use hitstop_sim::{Content, Intervention, Sim, Stages};

use super::header::Header;
use super::script::digest;
use super::{Blocks, Ending, Kind, ReplayError, Script, Step};
use crate::MOST_HORDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verification {
    pub finding: Finding,
    /// The last tick that was run.
    pub tick: Tick,
    /// How many full checksums matched.
    pub checksums: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// To the last whole block.
    Matches(Option<Ending>),
    /// This tick's digest is the first that differs.
    Differs,
    /// Every digest matched, but this tick's checksum differs, and the last to match was at `since`.
    DiffersWithin { since: Tick },
    /// The sim panicked in this tick, or in an intervention that follows it.
    Panics,
    /// The watcher asked to stop.
    Abandoned,
}

/// `watch` sees the sim after each tick.
pub fn verify(
    mut blocks: Blocks,
    mut watch: impl FnMut(&Sim) -> ControlFlow<()>,
) -> Result<Verification, ReplayError> {
    let mut rerun = Rerun::open(&mut blocks)?;
    let outcome = catch_unwind(AssertUnwindSafe(|| rerun.run(&mut blocks, &mut watch)));
    let finding = outcome.unwrap_or(Ok(Finding::Panics))?;
    Ok(Verification { finding, tick: rerun.tick, checksums: rerun.checksums })
}

struct Rerun {
    sim: Sim,
    /// Kept apart from the sim, which cannot be read after a panic.
    tick: Tick,
    controls: BTreeMap<ShipId, Controls>,
    scene: Scene,
    checksums: u64,
    last_checksum: Tick,
}

type Watch<'a> = dyn FnMut(&Sim) -> ControlFlow<()> + 'a;

impl Rerun {
    fn open(blocks: &mut Blocks) -> Result<Rerun, ReplayError> {
        let Header { release, protocol, .. } = Header::read(blocks)?;
        if protocol != VERSION {
            return Err(ReplayError::Protocol { release: release.to_string(), protocol });
        }
        let content = blocks.expect(Kind::CONTENT)?;
        let content = content.parse(|body| Content::parse(Sources::unpack(body)?).ok())?;
        let (rules, tick) = blocks.expect(Kind::RULES)?.parse(|body| {
            wire::decode::<(RoomRules, Tick)>(body).ok().filter(|(rules, _)| {
                !matches!(rules.opposition, Opposition::Horde(size) if size > MOST_HORDE)
            })
        })?;
        Ok(Rerun {
            sim: Sim::new(Arc::new(content), rules, Stages::Authority, tick),
            tick,
            controls: BTreeMap::new(),
            scene: Scene::default(),
            checksums: 0,
            last_checksum: tick,
        })
    }

    fn run(&mut self, blocks: &mut Blocks, watch: &mut Watch) -> Result<Finding, ReplayError> {
        let (mut ending, mut has_script) = (None, false);
        while let Some(block) = blocks.read()? {
            if block.kind == Kind::SCRIPT {
                let read = |body: &[u8]| wire::decode_file(body).ok().filter(|it| self.admits(it));
                let script = block.parse(read)?;
                if block.first != self.tick + 1 {
                    return Err(block.damage());
                }
                has_script = true;
                if let ControlFlow::Break(finding) = self.perform(script, watch) {
                    return Ok(finding);
                }
            } else if block.kind == Kind::ENDING {
                ending = Some(block.parse(|body| serde_json::from_slice(body).ok())?);
            }
        }
        if ending == Some(Ending::Panicked) {
            // If the fault was in the sim, this is the tick that has it.
            self.step();
            let _ = watch(&self.sim);
            self.tick = self.tick - 1;
        }
        has_script.then_some(Finding::Matches(ending)).ok_or(ReplayError::Empty)
    }

    fn admits(&self, script: &Script) -> bool {
        let (mut ticks, mut waits) = (0, 0);
        for step in &script.steps {
            match step {
                Step::Tick => ticks += 1,
                Step::Wait(more) => waits += u64::from(*more),
                Step::Intervene(Intervention::PutShip(ship))
                    if !self.sim.content().admits_ship(ship) =>
                {
                    return false;
                }
                _ => {}
            }
        }
        ticks == script.digests.len() && waits + ticks as u64 <= Script::MOST_TICKS.into()
    }

    fn perform(&mut self, script: Script, watch: &mut Watch) -> ControlFlow<Finding> {
        let mut digests = script.digests.into_iter();
        for step in script.steps {
            match step {
                Step::Intervene(intervention) => self.sim.intervene(intervention),
                Step::Steer(ship, Some(controls)) => drop(self.controls.insert(ship, controls)),
                Step::Steer(ship, None) => drop(self.controls.remove(&ship)),
                // Only a lobby's ticks go unchecked. A few bytes could otherwise claim hours of fighting.
                Step::Wait(_) if self.sim.run().phase != RunPhase::Gathering => {
                    return ControlFlow::Break(Finding::Differs);
                }
                Step::Wait(ticks) => (0..ticks).for_each(|_| self.step()),
                Step::Tick => {
                    self.step();
                    watch(&self.sim).map_break(|()| Finding::Abandoned)?;
                    self.sim.capture(&mut self.scene);
                    if digests.next() != Some(digest(&self.scene)) {
                        return ControlFlow::Break(Finding::Differs);
                    }
                }
                Step::Checksum(recorded) if recorded == self.sim.checksum() => {
                    (self.checksums, self.last_checksum) = (self.checksums + 1, self.tick);
                }
                Step::Checksum(_) => {
                    return ControlFlow::Break(Finding::DiffersWithin {
                        since: self.last_checksum,
                    });
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn step(&mut self) {
        self.tick = self.tick + 1;
        self.controls.iter().for_each(|(&ship, &controls)| self.sim.set_controls(ship, controls));
        self.sim.step();
    }
}
