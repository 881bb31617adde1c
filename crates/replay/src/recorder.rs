//! Turns one room's ticks into blocks. It does no I/O and reads no clock.

use std::mem;

use hitstop_clock::Tick;
use hitstop_protocol::TICKS_PER_SECOND;
use hitstop_protocol::state::{RunPhase, Scene};
use hitstop_protocol::{Member, Step, wire};
use hitstop_sim::Sim;

use crate::archive::Spool;
use crate::picture::{Camera, Exposure};
use crate::script::digest;
use crate::{Block, Ending, Intake, Kind, Script, ScriptEntry};

const BLOCK_TICKS: usize = 5 * TICKS_PER_SECOND as usize;
const CHECKSUM_TICKS: usize = TICKS_PER_SECOND as usize;
/// Well within what a reader takes, however fast players intervene.
const FULL_SCRIPT_BYTES: usize = 256 << 10;

/// Dropping it finishes the recording.
pub struct Recorder {
    spool: Spool,
    /// The last tick before the block under way, and the last tick in it.
    before: Tick,
    last: Tick,
    script: Script,
    script_bytes: usize,
    scene: Scene,
    camera: Camera,
    exposure: Exposure,
    ending: Ending,
}

impl Recorder {
    /// Records from the world as it is now.
    pub fn new(intake: &Intake, room: u64, sim: &mut Sim) -> Recorder {
        Recorder {
            spool: intake.spool(room, sim),
            before: sim.tick(),
            last: sim.tick(),
            script: Script::default(),
            script_bytes: 0,
            scene: Scene::default(),
            camera: Camera::default(),
            exposure: Exposure::default(),
            ending: Ending::Closed,
        }
    }

    /// Takes a step in `sim`, and records it. False once the recording is over, and the recorder can go.
    pub fn apply(&mut self, step: &Step, sim: &mut Sim, roster: &[Member]) -> bool {
        // Noted first, so that a step that panics is on record.
        if !matches!(step, Step::Tick | Step::Digest(_)) {
            self.note(ScriptEntry::Step(step.clone()));
        }
        sim.apply(step);
        if *step == Step::Tick {
            self.record_tick(sim, roster);
        }
        self.send_if_full();
        !self.is_over()
    }

    /// Whether the disk or the quota has ended the recording.
    pub fn is_over(&self) -> bool {
        self.spool.is_over()
    }

    fn record_tick(&mut self, sim: &mut Sim, roster: &[Member]) {
        self.last = sim.tick();
        if sim.run().phase != RunPhase::Gathering {
            self.record_play(sim, roster);
        } else if let Some(ScriptEntry::Wait(ticks)) = self.script.entries.last_mut() {
            *ticks += 1;
        } else {
            self.note(ScriptEntry::Wait(1));
        }
    }

    /// `verify` then tries the tick that was under way too.
    pub fn end_in_panic(mut self) {
        self.ending = Ending::Panicked;
    }

    fn record_play(&mut self, sim: &mut Sim, roster: &[Member]) {
        sim.capture(&mut self.scene);
        self.note(ScriptEntry::Step(Step::Tick));
        self.script.digests.push(digest(&self.scene));
        if self.script.digests.len().is_multiple_of(CHECKSUM_TICKS) {
            self.note(ScriptEntry::Checksum(sim.checksum()));
        }
        if let Some(frame) = self.camera.watch(&self.scene, sim, roster) {
            self.exposure.add(frame);
        }
    }

    fn note(&mut self, entry: ScriptEntry) {
        self.script_bytes += wire::encoded_len(&entry);
        self.script.entries.push(entry);
    }

    fn send_if_full(&mut self) {
        if self.script.digests.len() >= BLOCK_TICKS
            || self.script_bytes >= FULL_SCRIPT_BYTES
            || self.last.since(self.before) as u32 >= Script::MOST_TICKS
            || self.exposure.is_full()
        {
            self.send();
        }
    }

    pub(crate) fn send(&mut self) {
        let (first, last) = (mem::replace(&mut self.before, self.last) + 1, self.last);
        let body = wire::encode(&mem::take(&mut self.script));
        self.script_bytes = 0;
        let script = Block { kind: Kind::SCRIPT, first, last, body };
        let picture = mem::take(&mut self.exposure).into_block();
        self.spool.send([script].into_iter().chain(picture).collect());
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // A lobby that closes without a run leaves no file.
        if self.camera.has_begun() || self.spool.has_begun() || self.ending == Ending::Panicked {
            self.send();
            self.spool.finish(self.ending);
        }
    }
}
