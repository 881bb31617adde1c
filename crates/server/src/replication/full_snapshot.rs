//! Deflating a large world takes many ticks' time, so it is done a slice at a time, between ticks.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use hitstop_protocol::StepNumber;
use hitstop_sim::Sim;

/// About a thousand enemies, and a millisecond or two.
const SLICE_BYTES: usize = 64 << 10;
/// Higher levels take twice as long for a few percent.
const LEVEL: Compression = Compression::new(2);

pub(crate) struct FullSnapshot {
    /// The first step that its world has yet to take.
    pub next_step: StepNumber,
    pub deflated: Vec<u8>,
}

/// A full snapshot in the making.
pub(crate) struct Deflation {
    next_step: StepNumber,
    saved: Vec<u8>,
    done: usize,
    encoder: DeflateEncoder<Vec<u8>>,
}

impl Deflation {
    pub fn begin(sim: &Sim, next_step: StepNumber) -> Deflation {
        let encoder = DeflateEncoder::new(Vec::new(), LEVEL);
        Deflation { next_step, saved: sim.save(), done: 0, encoder }
    }

    /// Deflates one slice, and says whether it was the last.
    pub fn advance(&mut self) -> bool {
        let end = self.saved.len().min(self.done + SLICE_BYTES);
        self.encoder.write_all(&self.saved[self.done..end]).expect("memory can be written");
        self.done = end;
        end == self.saved.len()
    }

    pub fn finish(self) -> FullSnapshot {
        let deflated = self.encoder.finish().expect("memory can be written");
        FullSnapshot { next_step: self.next_step, deflated }
    }
}
