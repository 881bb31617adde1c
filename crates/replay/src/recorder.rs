//! Turns one room's ticks into blocks. It does no I/O and reads no clock.

use std::mem;

use hitstop_clock::Tick;
use hitstop_protocol::state::{RunPhase, Scene};
use hitstop_protocol::{Member, Step, TICKS_PER_SECOND, wire};
use hitstop_sim::Sim;

use crate::archive::RecordingQueue;
use crate::picture::{BlockWriter, FrameEncoder};
use crate::script::digest;
use crate::{ArchiveHandle, Block, BlockKind, Ending, Script, ScriptEntry};

const BLOCK_TICKS: usize = 5 * TICKS_PER_SECOND as usize;
const CHECKSUM_TICKS: usize = TICKS_PER_SECOND as usize;
/// Well within what a reader takes, however fast players intervene.
const FULL_SCRIPT_BYTES: usize = 256 << 10;

/// Dropping it finishes the recording.
pub struct Recorder {
    queue: RecordingQueue,
    /// The last tick before the block under way, and the last tick in it.
    before: Tick,
    last: Tick,
    script: Script,
    script_bytes: usize,
    scene: Scene,
    encoder: FrameEncoder,
    block_writer: BlockWriter,
    ending: Ending,
}

impl Recorder {
    /// Records from the world as it is now.
    pub fn new(handle: &ArchiveHandle, room: u64, sim: &Sim) -> Recorder {
        Recorder {
            queue: handle.queue(room, sim),
            before: sim.tick(),
            last: sim.tick(),
            script: Script::default(),
            script_bytes: 0,
            scene: Scene::default(),
            encoder: FrameEncoder::default(),
            block_writer: BlockWriter::default(),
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
        self.queue.is_over()
    }

    fn record_tick(&mut self, sim: &Sim, roster: &[Member]) {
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

    fn record_play(&mut self, sim: &Sim, roster: &[Member]) {
        sim.capture(&mut self.scene);
        self.note(ScriptEntry::Step(Step::Tick));
        self.script.digests.push(digest(&self.scene));
        if self.script.digests.len().is_multiple_of(CHECKSUM_TICKS) {
            self.note(ScriptEntry::Checksum(sim.checksum()));
        }
        if let Some(frame) = self.encoder.watch(&self.scene, sim, roster) {
            self.block_writer.add(frame);
        }
    }

    fn note(&mut self, entry: ScriptEntry) {
        self.script_bytes += wire::encoded_len(&entry);
        self.script.entries.push(entry);
    }

    fn send_if_full(&mut self) {
        if self.script.digests.len() >= BLOCK_TICKS
            || self.script_bytes >= FULL_SCRIPT_BYTES
            || self.last.since(self.before) as u32 >= Script::MAX_TICKS
            || self.block_writer.is_full()
        {
            self.send();
        }
    }

    pub(crate) fn send(&mut self) {
        let (first, last) = (mem::replace(&mut self.before, self.last) + 1, self.last);
        let body = wire::encode(&mem::take(&mut self.script));
        self.script_bytes = 0;
        let script = Block { kind: BlockKind::SCRIPT, first, last, body };
        let picture = mem::take(&mut self.block_writer).into_block();
        self.queue.send([script].into_iter().chain(picture).collect());
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // A lobby that closes without a run leaves no file.
        if self.encoder.has_begun() || self.queue.has_begun() || self.ending == Ending::Panicked {
            self.send();
            self.queue.finish(self.ending);
        }
    }
}
