//! A copy of a world that leaves out the enemies too far away to matter, so that predicting a
//! great crowd costs less than running it.

use glam::Vec2;
use hitstop_protocol::EnemyId;
use hitstop_protocol::state::{Body, Enemy, Rank, Species};

use crate::content::EnemyRole;
use crate::enemies::EnemyIds;
use crate::queries::with_query;
use crate::rewind::{self, Family};
use crate::tick::IsPartial;
use crate::{Content, Sim};

/// Elites and bosses are always kept: the run depends on them, and the HUD points at them.
fn is_kept(
    content: &Content,
    species: &Species,
    body: &Body,
    is_near: impl Fn(Vec2) -> bool,
) -> bool {
    is_near(body.position)
        || species.rank != Rank::Common
        || content[species.kind].role != EnemyRole::Ordinary
}

impl Sim {
    /// How many enemies [`Sim::copy_near`] would leave out.
    pub fn count_far(&self, is_near: impl Fn(Vec2) -> bool) -> usize {
        let content = self.content().clone();
        with_query::<(&Species, &Body), _>(&self.world, |enemies, world| {
            let is_far = |&(species, body): &_| !is_kept(&content, species, body, &is_near);
            enemies.iter(world).filter(is_far).count()
        })
    }

    /// Like [`Sim::copy_from`], without the common enemies that are not near.
    pub fn copy_near(&mut self, other: &Sim, is_near: impl Fn(Vec2) -> bool) {
        let content = self.content().clone();
        let keep = |enemy: &Enemy| is_kept(&content, &enemy.species, &enemy.body, &is_near);
        rewind::copy(&other.world, &mut self.world, &keep);
        self.world.resource_mut::<IsPartial>().0 = true;
        self.follow_arena();
    }

    /// Adds to a partial copy the enemies that have arrived in `other` since, where they are there.
    pub fn adopt_arrivals(&mut self, other: &Sim, is_near: impl Fn(Vec2) -> bool) {
        let (content, first) = (self.content().clone(), self.next_enemy_id());
        if first == other.next_enemy_id() {
            return;
        }
        self.world.resource_mut::<EnemyIds>().next = other.next_enemy_id().0;
        Enemy::each(&other.world, |enemy| {
            if enemy.id.is_from(first) && is_kept(&content, &enemy.species, &enemy.body, &is_near) {
                self.world.spawn(enemy);
            }
        });
    }

    pub fn next_enemy_id(&self) -> EnemyId {
        EnemyId(self.world.resource::<EnemyIds>().next)
    }
}
