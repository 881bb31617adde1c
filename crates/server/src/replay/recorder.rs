//! Turns one room's ticks into blocks. It does no I/O and reads no clock.

use std::mem;

use hitstop_clock::{TICKS_PER_SECOND, Tick};
use hitstop_protocol::state::{RunPhase, Scene};
use hitstop_protocol::{Controls, MAX_SHIPS, Member, RoomRules, ShipId, wire};
use hitstop_sim::{Intervention, Sim};

use super::archive::Spool;
use super::picture::{Camera, Exposure};
use super::script::digest;
use super::{Block, Ending, Intake, Kind, Script, Step};
use crate::RoomId;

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
    /// The controls for the coming tick, and as the script has them.
    given: [Option<Controls>; MAX_SHIPS],
    scripted: [Option<Controls>; MAX_SHIPS],
    scene: Scene,
    camera: Camera,
    exposure: Exposure,
    ending: Ending,
}

impl Recorder {
    /// `sim` must be new.
    pub fn new(intake: &Intake, room: RoomId, rules: RoomRules, sim: &Sim) -> Recorder {
        Recorder {
            spool: intake.spool(room, rules, sim),
            before: sim.tick(),
            last: sim.tick(),
            script: Script::default(),
            script_bytes: 0,
            given: [None; MAX_SHIPS],
            scripted: [None; MAX_SHIPS],
            scene: Scene::default(),
            camera: Camera::default(),
            exposure: Exposure::default(),
            ending: Ending::Closed,
        }
    }

    /// Call this before the sim is touched, so that an intervention that panics is on record.
    pub fn intervene(&mut self, intervention: &Intervention) {
        self.note(Step::Intervene(intervention.clone()));
        self.send_if_full();
    }

    pub fn steer(&mut self, ship: ShipId, controls: Controls) {
        self.given[usize::from(ship.0)] = Some(controls);
    }

    /// Call this after each tick. False once the recording is over, and the recorder can go.
    pub fn record_tick(&mut self, sim: &mut Sim, roster: &[Member]) -> bool {
        self.note_controls();
        self.last = sim.tick();
        if sim.run().phase != RunPhase::Gathering {
            self.record_play(sim, roster);
        } else if let Some(Step::Wait(ticks)) = self.script.steps.last_mut() {
            *ticks += 1;
        } else {
            self.note(Step::Wait(1));
        }
        self.send_if_full();
        !self.spool.is_over()
    }

    /// Keeps the controls of the tick that was under way, so that `verify` can try it too.
    pub fn end_in_panic(mut self) {
        self.note_controls();
        self.ending = Ending::Panicked;
    }

    fn record_play(&mut self, sim: &mut Sim, roster: &[Member]) {
        sim.capture(&mut self.scene);
        self.note(Step::Tick);
        self.script.digests.push(digest(&self.scene));
        if self.script.digests.len().is_multiple_of(CHECKSUM_TICKS) {
            self.note(Step::Checksum(sim.checksum()));
        }
        if let Some(frame) = self.camera.watch(&self.scene, sim, roster) {
            self.exposure.add(frame);
        }
    }

    fn note_controls(&mut self) {
        let given = mem::take(&mut self.given);
        let scripted = mem::replace(&mut self.scripted, given);
        for seat in (0..MAX_SHIPS).filter(|&seat| given[seat] != scripted[seat]) {
            self.note(Step::Steer(ShipId(seat as u8), given[seat]));
        }
    }

    fn note(&mut self, step: Step) {
        self.script_bytes += wire::encoded_len(&step);
        self.script.steps.push(step);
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

    pub(super) fn send(&mut self) {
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
