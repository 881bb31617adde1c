use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Body, Enemy, Health, Mortality, Run, RunPhase, Species};
use hitstop_protocol::{EnemyId, VIEW_SIZE, distance_from_view};
use serde::{Deserialize, Serialize};

use crate::content::{Admissible, EnemyRole};
use crate::enemies::new_enemy;
use crate::queries::ONE_TABLE;
use crate::setting::{Now, Setting};
use crate::ships::{Squad, SquadShip};
use crate::{Content, Dice};

const PLACEMENT_TRIES: usize = 16;
/// How far elites, packs and offspring may take a room past its usual number of enemies.
const OVERFLOW: usize = 1000;
const UNSEEN_MARGIN: (f32, f32) = (80.0, 180.0);

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct EnemyIds {
    pub next: u32,
}

impl Admissible for EnemyIds {
    fn is_admissible(&self, _: &Content) -> bool {
        true
    }
}

impl EnemyIds {
    pub fn take(&mut self) -> EnemyId {
        let id = EnemyId(self.next);
        self.next = self.next.wrapping_add(1);
        id
    }
}

/// Adds enemies to the world.
#[derive(SystemParam)]
pub(crate) struct Spawner<'w, 's> {
    pub setting: Res<'w, Setting>,
    pub squad: Res<'w, Squad>,
    pub run: Res<'w, Run>,
    pub now: Res<'w, Now>,
    ids: ResMut<'w, EnemyIds>,
    commands: Commands<'w, 's>,
}

impl<'w> Spawner<'w, '_> {
    /// The tier of the enemies that arrive so far into the level.
    pub fn tier(&self, seconds: f32) -> u8 {
        self.setting.tier(&self.run, seconds, self.run.seats.count())
    }

    /// It outlives a borrow of the spawner, so a caller can keep it across spawns.
    pub fn content(&self) -> &'w Content {
        Res::clone(&self.setting).into_inner()
    }

    /// For the next spawn. Time counts from the start of the run, so that a seed plays the same however
    /// long its room waited.
    pub fn dice(&self) -> Dice {
        let from = if let RunPhase::Fighting { from } = self.run.phase { from } else { self.now.0 };
        Dice::new(self.run.plan.seed, self.ids.next, Tick(self.now.0.since(from) as u32))
    }

    /// The most enemies that the room takes, however fast the content breeds them.
    pub fn capacity(&self) -> usize {
        let of_level = self.run.level.map(|level| self.setting[level].most_enemies);
        of_level.unwrap_or(self.setting.mode.usual_enemies) + OVERFLOW
    }

    pub fn spawn(&mut self, species: Species, position: Vec2) {
        self.spawn_with(species, position, |_| {});
    }

    pub fn spawn_with(
        &mut self,
        species: Species,
        position: Vec2,
        adjust: impl FnOnce(&mut Enemy),
    ) {
        let position = self.setting.terrain.push_off(position, species.radius);
        let mut enemy = new_enemy(&self.setting, self.ids.take(), species, position, self.now.0);
        adjust(&mut enemy);
        self.commands.spawn(enemy);
    }

    pub fn remove(&mut self, enemy: Entity) {
        self.commands.entity(enemy).despawn();
    }

    /// A place in a ring around one ship that is no nearer than the ring's inner edge to any.
    pub fn place(&self, (nearest, furthest): (f32, f32), dice: &mut Dice) -> Option<Vec2> {
        (0..PLACEMENT_TRIES).find_map(|_| {
            let anchor = dice.pick(self.squad.flying().map(|member| (member.position, 1.0)))?;
            let position =
                self.setting.terrain.push_off(anchor + dice.in_ring(nearest, furthest), 0.0);
            (self.squad.way_to_nearest(position)?.length() >= nearest).then_some(position)
        })
    }

    /// A place just outside one ship's view and in nobody's, so that no enemy pops up on a screen.
    pub fn place_unseen(&self, dice: &mut Dice) -> Option<Vec2> {
        (0..PLACEMENT_TRIES).find_map(|_| {
            let anchor = dice.pick(self.squad.flying().map(|member| (member.position, 1.0)))?;
            let (direction, margin) =
                (dice.direction(), dice.between(UNSEEN_MARGIN.0, UNSEEN_MARGIN.1));
            let distance = ((VIEW_SIZE / 2.0 + margin) / direction.abs()).min_element();
            let position = self.setting.terrain.push_off(anchor + direction * distance, 0.0);
            let is_clear =
                |ship: &SquadShip| distance_from_view(ship.position, position) >= UNSEEN_MARGIN.0;
            self.squad.members().iter().all(is_clear).then_some(position)
        })
    }

    /// Removes the ordinary enemies left further than `reach` behind, and counts all that still live.
    pub fn cull(
        &mut self,
        enemies: &Query<(Entity, &Species, &Body, &Health)>,
        reach: f32,
    ) -> usize {
        let (mut living, squad) = (0, Res::clone(&self.squad).into_inner());
        let (entities, species, bodies, health) =
            enemies.contiguous_iter().expect(ONE_TABLE).next().unwrap_or_default();
        for (((&entity, species), body), health) in
            entities.iter().zip(species).zip(bodies).zip(health)
        {
            if health.mortality == Mortality::Dead {
                continue;
            } else if squad.is_any_within(reach, body.position)
                || self.setting[species.kind].role != EnemyRole::Ordinary
            {
                living += 1;
            } else {
                self.remove(entity);
            }
        }
        living
    }
}
