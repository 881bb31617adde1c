//! Runs a replay's script again, and holds the sim against the recorded checks.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use hitstop_clock::Tick;
use hitstop_protocol::state::{RunPhase, Scene};
use hitstop_protocol::{RoomRules, Step, VERSION, wire};
use hitstop_sim::content::Sources;
use hitstop_sim::{Content, Sim};

use crate::header::ReplayHeader;
use crate::script::digest;
use crate::{BlockKind, Blocks, Ending, ReplayError, Script, ScriptEntry};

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
    scene: Scene,
    checksums: u64,
    last_checksum: Tick,
}

type Watcher<'a> = dyn FnMut(&Sim) -> ControlFlow<()> + 'a;

impl Rerun {
    fn open(blocks: &mut Blocks) -> Result<Rerun, ReplayError> {
        let ReplayHeader { release, protocol, .. } = ReplayHeader::read(blocks)?;
        if protocol != VERSION {
            return Err(ReplayError::Protocol { release: release.to_string(), protocol });
        }
        let content = blocks.expect(BlockKind::CONTENT)?;
        let content = content.parse(|body| Content::parse(Sources::unpack(body)?).ok())?;
        let sim = blocks.expect(BlockKind::RULES)?.parse(|mut body| {
            let rules = wire::take(&mut body).ok().filter(RoomRules::are_within_limits)?;
            Sim::restore(Arc::new(content), rules, body).ok()
        })?;
        let tick = sim.tick();
        Ok(Rerun { sim, tick, scene: Scene::default(), checksums: 0, last_checksum: tick })
    }

    fn run(&mut self, blocks: &mut Blocks, watch: &mut Watcher) -> Result<Finding, ReplayError> {
        let (mut ending, mut has_script) = (None, false);
        while let Some(block) = blocks.read()? {
            if block.kind == BlockKind::SCRIPT {
                let read = |body: &[u8]| wire::decode_file(body).ok().filter(|it| self.admits(it));
                let script = block.parse(read)?;
                if block.first != self.tick + 1 {
                    return Err(block.damage());
                }
                has_script = true;
                if let ControlFlow::Break(finding) = self.perform(script, watch) {
                    return Ok(finding);
                }
            } else if block.kind == BlockKind::ENDING {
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
        for entry in &script.entries {
            match entry {
                ScriptEntry::Step(Step::Tick) => ticks += 1,
                ScriptEntry::Step(step) if !self.sim.content().admits_step(step) => return false,
                ScriptEntry::Wait(more) => waits += u64::from(*more),
                ScriptEntry::Step(_) | ScriptEntry::Checksum(_) => {}
            }
        }
        ticks == script.digests.len() && waits + ticks as u64 <= Script::MAX_TICKS.into()
    }

    fn perform(&mut self, script: Script, watch: &mut Watcher) -> ControlFlow<Finding> {
        let mut digests = script.digests.into_iter();
        for entry in script.entries {
            match entry {
                // Only a lobby's ticks go unchecked. A few bytes could otherwise claim hours of fighting.
                ScriptEntry::Wait(_) if self.sim.run().phase != RunPhase::Gathering => {
                    return ControlFlow::Break(Finding::Differs);
                }
                ScriptEntry::Wait(ticks) => (0..ticks).for_each(|_| self.step()),
                ScriptEntry::Step(Step::Tick) => {
                    self.step();
                    watch(&self.sim).map_break(|()| Finding::Abandoned)?;
                    self.sim.capture(&mut self.scene);
                    if digests.next() != Some(digest(&self.scene)) {
                        return ControlFlow::Break(Finding::Differs);
                    }
                }
                ScriptEntry::Step(step) => self.sim.apply(&step),
                ScriptEntry::Checksum(recorded) if recorded == self.sim.checksum() => {
                    (self.checksums, self.last_checksum) = (self.checksums + 1, self.tick);
                }
                ScriptEntry::Checksum(_) => {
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
        self.sim.step();
    }
}
