use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{
    Body, Brain, Enemy, Health, Mortality, ShipContacts, Species, Status,
};
use hitstop_protocol::{EnemyId, ShipId};

use crate::Content;
use crate::life_stage::PROTECTED_TICKS;
use crate::queries::ONE_TABLE;
use crate::setting::Now;
use crate::spares::Spares;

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

pub(crate) fn remove_dead(
    mut enemies: Query<(Entity, &Health, &mut ShipContacts)>,
    now: Res<Now>,
    mut spares: ResMut<Spares<(ShipId, Tick)>>,
    mut commands: Commands,
) {
    for (entities, health, mut contacts) in enemies.contiguous_iter_mut().expect(ONE_TABLE) {
        for (row, _) in health.iter().enumerate().filter(|(_, health)| health.is_gone(now.0)) {
            spares.reclaim(&mut contacts.bypass_change_detection()[row].0);
            commands.entity(entities[row]).despawn();
        }
    }
}
