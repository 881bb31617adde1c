//! A rolling record of what a client received and when, so that a freeze that felt wrong can be played
//! again. It holds decrypted snapshots, controls and content, and no key, password, address or name.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::Vec2;
use hitstop_clock::Verdict;
use hitstop_protocol::{Controls, Freeze, ShipId, Snapshot, VERSION, Welcome, wire};
use hitstop_sim::Content;
use hitstop_sim::content::Sources;
use serde::{Deserialize, Serialize};

use crate::assembly::Assembled;
use crate::game::SavedGame;
use crate::{ClientEvent, Game};

const MAGIC: &[u8] = b"hitstop capture\n";
/// A capture holds between one and two of these.
const SEGMENT: Duration = Duration::from_secs(15);

#[derive(Clone, Serialize, Deserialize)]
enum CaptureEntry {
    Snapshot(Vec<u8>),
    Repair(Assembled),
    /// With the ship that the player had asked to follow, and the size of the view.
    Frame(Controls, Option<ShipId>, Vec2),
    /// What the client made of it all, for a replay to be held against.
    Verdict(Verdict<Freeze>),
}

struct Segment {
    began: Instant,
    saved_game: SavedGame,
    happenings: Vec<(Instant, CaptureEntry)>,
}

#[derive(Default)]
pub(crate) struct CaptureRecorder {
    older: Option<Segment>,
    newer: Option<Segment>,
}

impl CaptureRecorder {
    pub fn snapshot(&mut self, now: Instant, snapshot: &Snapshot) {
        self.note(now, CaptureEntry::Snapshot(wire::encode(snapshot)));
    }

    pub fn repair(&mut self, now: Instant, full: Assembled) {
        self.note(now, CaptureEntry::Repair(full));
    }

    /// Call after each frame, with the events that it made.
    pub fn frame<'a>(
        &mut self,
        now: Instant,
        controls: Controls,
        events: impl Iterator<Item = &'a ClientEvent>,
        game: &mut Game,
    ) {
        self.note(now, CaptureEntry::Frame(controls, game.watched(), game.view_size()));
        for event in events {
            if let ClientEvent::Freeze(verdict) = event {
                self.note(now, CaptureEntry::Verdict(*verdict));
            }
        }
        if self.newer.as_ref().is_none_or(|segment| now - segment.began >= SEGMENT) {
            let fresh = Segment { began: now, saved_game: game.save(), happenings: Vec::new() };
            self.older = self.newer.replace(fresh);
        }
    }

    fn note(&mut self, now: Instant, happening: CaptureEntry) {
        if let Some(segment) = &mut self.newer {
            segment.happenings.push((now, happening));
        }
    }

    pub fn save(&self, welcome: &Welcome, content: &Content) -> Option<Vec<u8>> {
        let segments = || self.older.iter().chain(&self.newer);
        let first = segments().next()?;
        let happenings = segments().flat_map(|segment| &segment.happenings);
        let capture = Capture {
            welcome: welcome.clone(),
            content: content.sources.pack(),
            saved_game: first.saved_game.clone(),
            happenings: happenings
                .map(|(at, happening)| (*at - first.began, happening.clone()))
                .collect(),
        };
        Some([MAGIC, &VERSION.to_be_bytes(), &wire::encode(&capture)].concat())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Capture {
    welcome: Welcome,
    content: Vec<u8>,
    saved_game: SavedGame,
    happenings: Vec<(Duration, CaptureEntry)>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CaptureError {
    #[error("not a Hitstop capture")]
    NotACapture,
    #[error(
        "captured with protocol version {0}, and only that version can replay it; this is {VERSION}"
    )]
    Version(u16),
    #[error("the capture is damaged or cut short")]
    Damaged,
}

/// Each verdict with its time from the start of the capture.
#[derive(Debug, Default)]
pub struct Replayed {
    pub recorded: Vec<(Duration, Verdict<Freeze>)>,
    pub replayed: Vec<(Duration, Verdict<Freeze>)>,
}

impl Capture {
    pub const MAX_BYTES: usize = wire::FILE_LIMIT;
    const MAX_LENGTH: Duration = Duration::from_secs(24 * 3600);

    pub fn read(bytes: &[u8]) -> Result<Capture, CaptureError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(CaptureError::NotACapture)?;
        let (version, body) = rest.split_first_chunk().ok_or(CaptureError::Damaged)?;
        match u16::from_be_bytes(*version) {
            VERSION => wire::decode_file(body).map_err(|_| CaptureError::Damaged),
            other => Err(CaptureError::Version(other)),
        }
    }

    /// Runs the client again from `start`, showing `watch` each frame.
    pub fn replay(
        self,
        start: Instant,
        mut watch: impl FnMut(Duration, &mut Game),
    ) -> Result<Replayed, CaptureError> {
        self.try_replay(start, &mut watch).ok_or(CaptureError::Damaged)
    }

    fn try_replay(
        self,
        start: Instant,
        watch: &mut impl FnMut(Duration, &mut Game),
    ) -> Option<Replayed> {
        let content = Arc::new(Content::parse(Sources::unpack(&self.content)?).ok()?);
        let mut game = Game::resume(content, &self.welcome, self.saved_game, start).ok()?;
        let (mut result, mut events) = (Replayed::default(), VecDeque::new());
        for (at, happening) in self.happenings {
            let now = start + at.min(Self::MAX_LENGTH);
            match happening {
                CaptureEntry::Snapshot(bytes) => {
                    game.receive(now, wire::decode(&bytes).ok()?, &mut events)
                }
                CaptureEntry::Repair(full) => game.repair(&full).ok()?,
                CaptureEntry::Verdict(verdict) => result.recorded.push((at, verdict)),
                CaptureEntry::Frame(controls, watched, view_size) => {
                    game.watch(watched);
                    game.set_view_size(view_size);
                    game.update(now, |_| controls, &mut |step, sim| sim.apply(step), &mut events)
                        .ok()?;
                    for event in mem::take(&mut events) {
                        if let ClientEvent::Freeze(verdict) = event {
                            result.replayed.push((at, verdict));
                        }
                    }
                    watch(at, &mut game);
                }
            }
        }
        Some(result)
    }
}
