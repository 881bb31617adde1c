//! The room as the player sees it now.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_predict::Game;
use hitstop_protocol::state::{Enemy, EventProgress, LevelProgress, Object, RunPhase, Scene, Ship};
use hitstop_protocol::{Member, ShipId, TICK_SECONDS, VIEW_SIZE};
use hitstop_sim::content::{BossSpec, EnemyRole, EventSpec, LevelSpec, SectorSpec};
use hitstop_sim::{Content, Terrain};

use crate::view::effects::Comfort;
use crate::view::offer::Offer;

pub struct RoomScene {
    /// For a spectator, the ship being watched.
    pub own_id: ShipId,
    pub is_spectating: bool,
    /// The ship that the view is centred on. Without one, it is the player's own.
    pub followed: Option<ShipId>,
    pub roster: BTreeMap<ShipId, Member>,
    pub content: Arc<Content>,
    pub terrain: Arc<Terrain>,
    pub scene: Scene,
    pub offer: Option<Offer>,
    pub is_paused: bool,
    /// This machine cannot simulate the room in time.
    pub is_too_slow: bool,
    /// How far the picture has moved on from the scene's tick.
    pub seconds_ahead: f32,
    /// Where the camera stays while the room has no ship in it.
    pub last_focus: Vec2,
    /// How much of the world the window shows.
    pub view_size: Vec2,
    /// The opacity of teammates' fire.
    pub ally_effects: f32,
    /// Whether the next card that the player chooses is banished, and not taken.
    pub is_banishing: bool,
    /// The identity of the game that it shows.
    game: Arc<()>,
}

impl RoomScene {
    pub fn new(own_id: ShipId, content: Arc<Content>, terrain: Arc<Terrain>) -> RoomScene {
        RoomScene {
            own_id,
            is_spectating: false,
            followed: None,
            roster: BTreeMap::new(),
            content,
            terrain,
            scene: Scene::default(),
            offer: None,
            is_paused: false,
            is_too_slow: false,
            seconds_ahead: 0.0,
            last_focus: Vec2::ZERO,
            view_size: VIEW_SIZE,
            ally_effects: Comfort::default().ally_effects,
            is_banishing: false,
            game: Arc::default(),
        }
    }

    /// A reconnect makes a new game, which may be in another room and have other content.
    pub fn shows(&self, game: &Game) -> bool {
        Arc::ptr_eq(&self.game, game.identity())
    }

    pub fn refresh(&mut self, game: &mut Game) {
        self.last_focus = self.focus();
        (self.game, self.terrain) = (game.identity().clone(), game.terrain().clone());
        game.set_view_size(self.view_size);
        self.seconds_ahead = game.picture(&mut self.scene) * TICK_SECONDS;
        self.is_paused = game.pacer().paused;
        self.is_too_slow = game.readings().is_too_slow;
        (self.own_id, self.is_spectating) = (game.ship(), game.is_spectating());
        self.followed = Some(game.viewed_ship());
        let build = game.unanswered_offer().filter(|_| !self.has_ended());
        self.offer = build.map(|build| Offer::of(build, &self.scene.run, &self.content));
        self.is_banishing &= self.offer.as_ref().is_some_and(Offer::can_banish);
    }

    pub fn own_ship(&self) -> Option<&Ship> {
        self.scene.ship(self.own_id)
    }

    /// The ship in the middle of the screen: a wrecked player follows a teammate.
    pub fn viewed_id(&self) -> ShipId {
        self.followed.filter(|&ship| self.scene.ship(ship).is_some()).unwrap_or(self.own_id)
    }

    /// The player's ship, while it answers to their controls.
    pub fn piloted_ship(&self) -> Option<&Ship> {
        let is_live = self.scene.run.is_fighting(self.scene.tick) && !self.is_paused;
        self.own_ship().filter(|ship| is_live && !self.is_spectating && ship.vitals.is_flying())
    }

    /// Empty until the name has arrived.
    pub fn name_of(&self, ship: ShipId) -> &str {
        self.roster.get(&ship).map_or("", |member| member.name.as_str())
    }

    /// Where the camera looks.
    pub fn focus(&self) -> Vec2 {
        self.scene.ship(self.viewed_id()).map_or(self.last_focus, |ship| ship.flight.position)
    }

    /// Zero for a point that the window shows.
    pub fn distance_from_view(&self, point: Vec2) -> f32 {
        ((point - self.focus()).abs() - self.view_size / 2.0).max_element().max(0.0)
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
        Some(&self.content[self.level()?.0.boss?])
    }

    pub fn event(&self) -> Option<(EventProgress, &EventSpec)> {
        self.scene.run.event.map(|event| (event, &self.content[event.kind]))
    }

    /// The centre and radius of a ring or a beacon, while it lasts.
    pub fn event_circle(&self) -> Option<(Vec2, f32, &EventSpec)> {
        let (event, spec) = self.event().filter(|(event, _)| event.result.is_none())?;
        let radius = spec.circle_at(self.seconds_ahead - self.seconds_to(event.began))?;
        Some((event.centre, radius, spec))
    }

    pub fn sector(&self) -> Option<&SectorSpec> {
        self.scene.run.sector.map(|kind| &self.content[kind])
    }

    pub fn living_boss(&self) -> Option<&BossSpec> {
        self.boss().filter(|_| self.scene.run.boss.sharers > 0)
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
        f32::from(self.scene.tick.0 as u16) * TICK_SECONDS + self.seconds_ahead
    }
}

#[cfg(test)]
impl RoomScene {
    /// A fight under way, seen from the first of so many ships.
    pub fn fighting(ships: u8) -> RoomScene {
        let mut room = RoomScene::new(ShipId(0), Content::built_in(), Arc::default());
        let (class, position) = Default::default();
        let ship = |seat| hitstop_sim::new_ship(&room.content, ShipId(seat), class, position);
        room.scene.ships = (0..ships).map(ship).collect();
        room.scene.run.phase = RunPhase::Fighting { from: room.scene.tick };
        room
    }
}
