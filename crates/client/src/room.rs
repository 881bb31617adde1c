//! The room as the player sees it now.

use std::sync::Arc;

use hitstop_clock::{TICK_SECONDS, Tick};
use hitstop_predict::Game;
use hitstop_protocol::ShipId;
use hitstop_protocol::state::{Enemy, LevelProgress, Object, RunPhase, Scene, Ship};
use hitstop_sim::content::{BossSpec, EnemyRole, LevelSpec};
use hitstop_sim::{Content, Terrain};

use crate::offer::Offer;

pub struct Room {
    pub own_id: ShipId,
    pub content: Arc<Content>,
    pub terrain: Arc<Terrain>,
    pub scene: Scene,
    pub offer: Option<Offer>,
    pub is_paused: bool,
}

impl Room {
    pub fn new(own_id: ShipId, content: Arc<Content>, terrain: Arc<Terrain>) -> Room {
        Room { own_id, content, terrain, scene: Scene::default(), offer: None, is_paused: false }
    }

    pub fn refresh(&mut self, game: &mut Game) {
        game.picture(&mut self.scene);
        self.is_paused = game.pacer().paused;
        let build = game.unanswered_offer().filter(|_| !self.has_ended());
        self.offer = build.map(|build| Offer::of(build, &self.scene.run, &self.content));
    }

    pub fn own_ship(&self) -> Option<&Ship> {
        self.scene.ship(self.own_id)
    }

    pub fn teammates(&self) -> impl Iterator<Item = &Ship> {
        self.scene.ships.iter().filter(|ship| ship.id != self.own_id)
    }

    /// A scene may still list an object whose last tick has passed.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.scene.objects.iter().filter(|object| !self.scene.tick.is_after(object.path.expires))
    }

    pub fn role_of(&self, enemy: &Enemy) -> EnemyRole {
        self.content[enemy.species.kind].role
    }

    pub fn level(&self) -> Option<(LevelProgress, &LevelSpec)> {
        let progress = self.scene.run.level?;
        Some((progress, self.content.levels.get(usize::from(progress.index))?))
    }

    pub fn boss(&self) -> Option<&BossSpec> {
        self.content.boss_named(self.level()?.1.boss.as_ref()?)
    }

    pub fn is_counting_down(&self) -> bool {
        matches!(self.scene.run.phase, RunPhase::Fighting { from } if from.is_after(self.scene.tick))
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.scene.run.phase, RunPhase::Ended { .. })
    }

    /// Negative for a tick in the past.
    pub fn seconds_to(&self, tick: Tick) -> f32 {
        tick.since(self.scene.tick) as f32 * TICK_SECONDS
    }

    /// For what spins or pulses in the world. It wraps, and holds still in a freeze.
    pub fn animation_seconds(&self) -> f32 {
        f32::from(self.scene.tick.0 as u16) * TICK_SECONDS
    }
}
