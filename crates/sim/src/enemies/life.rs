use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{
    Body, Brain, Enemy, Health, Mortality, ShipContacts, Species, Status,
};
use hitstop_protocol::ticks;
use hitstop_protocol::{EnemyId, ShipId};

use crate::Content;
use crate::spares::Spares;
use crate::tick::Now;

const PROTECTED_TICKS: i32 = ticks(0.15) as i32;
const LAG_TICKS: i32 = ticks(0.1) as i32;
const DYING_TICKS: i32 = ticks(0.15) as i32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LifeStage {
    /// Fading in and untouchable. `progress` runs from 0 to 1.
    Arriving {
        progress: f32,
    },
    Alive,
    /// Killed, and held still while its health bar catches up.
    FrozenForLag,
    /// Shrinking away. `progress` runs from 0 to 1.
    Dying {
        progress: f32,
    },
}

pub fn life_stage(health: &Health, now: Tick) -> LifeStage {
    let left = health.until.since(now);
    let progress = |of: i32| (1.0 - left as f32 / of as f32).clamp(0.0, 1.0);
    match health.mortality {
        Mortality::Living if left > 0 => {
            LifeStage::Arriving { progress: progress(PROTECTED_TICKS) }
        }
        Mortality::Living => LifeStage::Alive,
        Mortality::Dead if left > DYING_TICKS => LifeStage::FrozenForLag,
        Mortality::Dead => LifeStage::Dying { progress: progress(DYING_TICKS) },
    }
}

pub(crate) fn new_enemy(
    content: &Content,
    id: EnemyId,
    species: Species,
    position: Vec2,
    now: Tick,
) -> Enemy {
    let (hp, shield) = (species.hp_max, species.hp_max * content[species.kind].shield);
    Enemy {
        id,
        species,
        body: Body { position, ..Body::default() },
        health: Health { hp, shield, mortality: Mortality::Living, until: now + PROTECTED_TICKS },
        brain: Brain { until: now, ..Brain::default() },
        status: Status::clear(now),
        contacts: ShipContacts::default(),
    }
}

pub(crate) fn begin_dying(health: &mut Health, now: Tick) {
    let until = now + LAG_TICKS + DYING_TICKS;
    *health = Health { hp: 0.0, shield: 0.0, mortality: Mortality::Dead, until };
}

pub(crate) fn remove_dead(
    mut enemies: Query<(Entity, &Health, &mut ShipContacts)>,
    now: Res<Now>,
    mut spares: ResMut<Spares<(ShipId, Tick)>>,
    mut commands: Commands,
) {
    for (entity, health, mut contacts) in &mut enemies {
        if health.is_gone(now.0) {
            spares.reclaim(&mut contacts.0);
            commands.entity(entity).despawn();
        }
    }
}
