//! The one thread that compresses and writes replays, and the queue that keeps rooms from waiting on it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{io, thread};

use hitstop_protocol::wire;
use hitstop_sim::{Content, Sim, Terrain};
use tracing::{info, warn};

use crate::header::ReplayHeader;
use crate::store::{ReplayStore, StoreRefusal};
use crate::{Block, BlockKind, Ending, PREAMBLE};

const QUEUE_BYTES: usize = 32 << 20;
/// What a delivery counts for besides its blocks, so that small ones are bounded too.
const DELIVERY_BYTES: usize = 16 << 10;
/// How long a stop waits for a slow disk.
const STOP_TIMEOUT: Duration = Duration::from_millis(1200);

/// Drop this after the rooms, so that it can write their last blocks.
pub struct Archive {
    handle: ArchiveHandle,
    /// Disconnects when the thread ends.
    has_stopped: Receiver<()>,
}

/// Where rooms hand in their blocks.
#[derive(Clone, Debug)]
pub struct ArchiveHandle {
    queue: Sender<Delivery>,
    /// How many more bytes the queue takes.
    space: Arc<AtomicUsize>,
}

enum Delivery {
    Blocks(Arc<SharedRecording>, Vec<Block>),
    End(u64, Ending),
    Stop,
}

/// What a room and the thread share about one replay.
struct SharedRecording {
    room: u64,
    /// The rules, and the world before the first step.
    start: Vec<u8>,
    content: Arc<Content>,
    terrain: Arc<Terrain>,
    /// Set by whichever side gives up first, which is then the one to log why.
    is_over: AtomicBool,
}

impl Archive {
    /// The replays go in `replays/` in `state_dir`, and are kept within `quota` bytes.
    pub fn start(state_dir: &Path, quota: u64) -> io::Result<Archive> {
        Archive::with_queue(state_dir, quota, QUEUE_BYTES)
    }

    pub(crate) fn with_queue(state_dir: &Path, quota: u64, bytes: usize) -> io::Result<Archive> {
        let ((queue, deliveries), (running, has_stopped)) = (mpsc::channel(), mpsc::channel());
        let space = Arc::new(AtomicUsize::new(bytes));
        let writer = Writer { store: ReplayStore::open(state_dir, quota), files: BTreeMap::new() };
        let handle = ArchiveHandle { queue, space: space.clone() };
        thread::Builder::new().name("replays".to_owned()).spawn(move || {
            writer.run(&deliveries, &space);
            drop(running);
        })?;
        Ok(Archive { handle, has_stopped })
    }

    pub fn handle(&self) -> ArchiveHandle {
        self.handle.clone()
    }

    /// Stops once everything is written, however long that takes.
    pub fn wait(self) {
        self.handle.deliver(Delivery::Stop);
        self.has_stopped.iter().for_each(drop);
    }
}

impl Drop for Archive {
    fn drop(&mut self) {
        self.handle.deliver(Delivery::Stop);
        if self.has_stopped.recv_timeout(STOP_TIMEOUT) == Err(mpsc::RecvTimeoutError::Timeout) {
            warn!("the disk is too slow to wait for; some replays lack their last seconds");
        }
    }
}

impl ArchiveHandle {
    pub(crate) fn queue(&self, room: u64, sim: &Sim) -> RecordingQueue {
        let (content, terrain) = (sim.content().clone(), sim.terrain().clone());
        let is_over = AtomicBool::new(false);
        let start = [wire::encode(&sim.rules()), sim.save()].concat();
        let recording = SharedRecording { room, start, content, terrain, is_over };
        RecordingQueue { handle: self.clone(), recording: Arc::new(recording), has_begun: false }
    }

    /// Fails silently once the thread has stopped, since there is nobody to tell.
    fn deliver(&self, delivery: Delivery) {
        drop(self.queue.send(delivery));
    }
}

/// One room's end of the queue. It never waits.
pub(crate) struct RecordingQueue {
    handle: ArchiveHandle,
    recording: Arc<SharedRecording>,
    has_begun: bool,
}

impl RecordingQueue {
    pub fn send(&mut self, blocks: Vec<Block>) {
        let claim = |space: usize| space.checked_sub(weight(&blocks));
        if self.is_over() {
            return;
        }
        if self.handle.space.fetch_update(Relaxed, Relaxed, claim).is_ok() {
            self.has_begun = true;
            self.handle.deliver(Delivery::Blocks(self.recording.clone(), blocks));
        } else {
            self.recording.give_up("the disk is not keeping up");
            self.finish(Ending::Behind);
        }
    }

    /// Only a recording that got into the queue can add to it here, so it stays bounded.
    pub fn finish(&mut self, ending: Ending) {
        if std::mem::take(&mut self.has_begun) {
            self.handle.deliver(Delivery::End(self.recording.room, ending));
        }
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub fn is_over(&self) -> bool {
        self.recording.is_over.load(Relaxed)
    }
}

fn weight(blocks: &[Block]) -> usize {
    DELIVERY_BYTES + blocks.iter().map(|block| block.body.len()).sum::<usize>()
}

impl SharedRecording {
    fn give_up(&self, cause: &str) {
        if !self.is_over.swap(true, Relaxed) {
            warn!(room = self.room, cause, "a recording ended early; the room plays on");
        }
    }

    fn opening(&self) -> Vec<u8> {
        let header = ReplayHeader::block(&self.content, &self.terrain);
        let content = Block::timeless(BlockKind::CONTENT, self.content.sources.pack());
        let rules = Block::timeless(BlockKind::RULES, self.start.clone());
        [PREAMBLE.to_vec(), header.packed(), content.packed(), rules.packed()].concat()
    }
}

struct Writer {
    store: ReplayStore,
    /// `None` for a recording that has failed, whose blocks may still be in the queue.
    files: BTreeMap<u64, Option<PathBuf>>,
}

impl Writer {
    fn run(mut self, deliveries: &Receiver<Delivery>, space: &AtomicUsize) {
        for delivery in deliveries {
            match delivery {
                Delivery::Blocks(recording, blocks) => {
                    self.write(&recording, &blocks);
                    space.fetch_add(weight(&blocks), Relaxed);
                }
                Delivery::End(room, ending) => {
                    if let Some(path) = self.files.remove(&room).flatten() {
                        self.store.finish(&path, &ending.block().packed());
                        info!(room = room, file = ?path, "recorded a replay");
                    }
                }
                Delivery::Stop => return,
            }
        }
    }

    fn write(&mut self, recording: &SharedRecording, blocks: &[Block]) {
        let packed = || blocks.iter().flat_map(Block::packed).collect::<Vec<u8>>();
        let written = match self.files.get(&recording.room) {
            Some(None) => return,
            Some(Some(path)) => self.store.append(path, &packed()),
            None => (self.store.create(recording.room, &[recording.opening(), packed()].concat()))
                .map(|path| drop(self.files.insert(recording.room, Some(path)))),
        };
        let Err(refusal) = written else { return };
        recording.give_up(&refusal.to_string());
        if let Some(path) = self.files.insert(recording.room, None).flatten() {
            match refusal {
                StoreRefusal::Disk(_) => self.store.finish(&path, &[]),
                StoreRefusal::TooLong | StoreRefusal::Full => {
                    self.store.finish(&path, &Ending::Quota.block().packed());
                }
            }
        }
    }
}
