//! Plays a replay's picture in wall time, without a sim and without a window.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use hitstop_clock::{Pacer, Rates, Speed, Tick};
use hitstop_protocol::state::{ArenaPlan, Scene};
use hitstop_protocol::{Name, ShipId, TICKS_PER_SECOND};
use hitstop_sim::content::Sources;
use hitstop_sim::{Content, Terrain};

use crate::frame_index::FrameIndex;
use crate::header::ReplayHeader;
use crate::picture::{KindMap, ReplayFrame};
use crate::{BlockKind, Blocks, ReplayError, ReplayEvent};

/// However heavy its frames are, a replay then runs slow and does not hold up the window.
const MAX_FRAMES_AT_ONCE: u32 = 8;

/// Whatever the file holds, all that this yields is finite, bounded and refers to its content.
pub struct Playback {
    pub is_paused: bool,
    /// As in the live game, it does not shorten a freeze.
    pub speed: Speed,
    kind_map: KindMap,
    first_terrain: Arc<Terrain>,
    /// The latest arena that a frame has named.
    planned: Option<(ArenaPlan, Arc<Terrain>)>,
    frame_index: FrameIndex,
    pacer: Pacer,
    /// The frames on either side of the present tick. There is none ahead at the end.
    behind: ReplayFrame,
    ahead: Option<ReplayFrame>,
    damage: Option<ReplayError>,
}

impl Playback {
    pub fn new(mut blocks: Blocks) -> Result<Playback, ReplayError> {
        let header = ReplayHeader::read(&mut blocks)?;
        // Content that a later release can no longer read gives way to that release's own.
        let recorded = blocks.expect(BlockKind::CONTENT)?.unpack().ok();
        let recorded = recorded.and_then(|it| Content::parse(Sources::unpack(&it.body)?).ok());
        let content = recorded.map_or_else(Content::built_in, Arc::new);

        let (mut frame_index, damage) = FrameIndex::index(blocks)?;
        let behind = frame_index.next_frame()?.ok_or(ReplayError::Empty)?;
        let mut playback = Playback {
            is_paused: false,
            speed: Speed::NORMAL,
            kind_map: KindMap::new(&header.legend, content),
            first_terrain: Arc::new(header.terrain()),
            planned: None,
            pacer: Pacer::new(TICKS_PER_SECOND, behind.tick, Rates::NORMAL),
            frame_index,
            behind,
            ahead: None,
            damage,
        };
        playback.read_ahead();
        Ok(playback)
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.kind_map.content
    }

    /// At the present moment.
    pub fn terrain(&self) -> &Arc<Terrain> {
        self.planned.as_ref().map_or(&self.first_terrain, |(_, terrain)| terrain)
    }

    /// In ticks. The lobby and pauses are no part of a replay.
    pub fn length(&self) -> u32 {
        self.frame_index.last.since(self.frame_index.first) as u32
    }

    pub fn position(&self) -> u32 {
        self.pacer.tick().since(self.frame_index.first) as u32
    }

    pub fn has_ended(&self) -> bool {
        self.ahead.is_none()
    }

    pub fn is_frozen(&self) -> bool {
        self.pacer.is_frozen()
    }

    /// What ends the replay early, if anything does.
    pub fn damage(&self) -> Option<&ReplayError> {
        self.damage.as_ref()
    }

    /// Lets wall time pass, and returns what happened in it.
    pub fn advance(&mut self, elapsed: Duration) -> Vec<ReplayEvent> {
        let (mut happenings, mut frames) = (Vec::new(), 0);
        if self.is_paused {
            return happenings;
        }
        self.pacer.rates = Rates { test_speed: self.speed, ..self.behind.rates() };
        self.pacer.begin_frame(elapsed);
        while frames < MAX_FRAMES_AT_ONCE
            && let Some(ahead) = &self.ahead
            && let Some(tick) = self.pacer.next_tick()
        {
            for happening in ahead.happenings_at(tick, &self.kind_map) {
                if let ReplayEvent::Freeze(freeze) = happening
                    && !self.pacer.is_frozen()
                {
                    self.pacer.freeze(freeze.impact.length());
                }
                happenings.push(happening);
            }
            frames += u32::from(self.next_frame_if_due(tick));
        }
        happenings
    }

    /// The events that are skipped are not played.
    pub fn seek(&mut self, position: u32) {
        let tick = self.frame_index.first + position.min(self.length()) as i32;
        self.frame_index.seek_to(tick);
        self.read_ahead();
        while self.next_frame_if_due(tick) {}
        let reached = if self.has_ended() { self.behind.tick } else { tick };
        self.pacer = Pacer::new(TICKS_PER_SECOND, reached, Rates::NORMAL);
    }

    /// Fills `scene` with the present moment, and returns how far that is past the scene's tick, from
    /// 0 to 1.
    pub fn picture(&self, scene: &mut Scene) -> f32 {
        let (ahead, progress) = match &self.ahead {
            Some(ahead) => (ahead, self.pacer.progress()),
            None => (&self.behind, 0.0),
        };
        self.kind_map.project(&self.behind, ahead, self.pacer.tick(), progress, scene);
        progress
    }

    pub fn pilots(&self) -> BTreeMap<ShipId, Name> {
        self.behind.names().collect()
    }

    /// Moves on by one frame, if `tick` has reached the one ahead.
    fn next_frame_if_due(&mut self, tick: Tick) -> bool {
        let Some(reached) = self.ahead.take_if(|it| tick.has_reached(it.tick)) else {
            return false;
        };
        self.behind = reached;
        self.read_ahead();
        true
    }

    fn read_ahead(&mut self) {
        let plan = self.behind.arena();
        if plan != self.planned.as_ref().map(|(plan, _)| *plan) {
            self.planned = plan.map(|plan| (plan, Arc::new(Terrain::planned(plan))));
        }
        self.ahead = self.frame_index.next_frame().unwrap_or_else(|damage| {
            self.damage = Some(damage);
            None
        });
    }
}
