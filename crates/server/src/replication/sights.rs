use glam::Vec2;
use hitstop_protocol::{Audience, Signal, TimedSignal, distance_from_view, wire};

use super::Moment;

/// The signals from a ship's view that fit in `bytes`, in the order in which they happened.
pub(super) fn choose(moment: &Moment, centre: Vec2, mut bytes: usize) -> Vec<TimedSignal> {
    let enemies = &moment.scene.enemies;
    let in_view = |sight: &TimedSignal| {
        let Audience::Onlookers(id) = sight.signal.audience() else { return false };
        let found = enemies.binary_search_by_key(&id, |enemy| enemy.id);
        found.is_ok_and(|index| distance_from_view(centre, enemies[index].body.position) == 0.0)
    };
    let mut seen: Vec<_> = moment.sights.iter().enumerate().filter(|(_, s)| in_view(s)).collect();
    seen.sort_by_key(|(_, sight)| dullness(&sight.signal));
    seen.retain(|(_, sight)| {
        bytes.checked_sub(wire::encoded_len(sight)).inspect(|&left| bytes = left).is_some()
    });
    seen.sort_by_key(|&(order, _)| order);
    seen.into_iter().map(|(_, &sight)| sight).collect()
}

fn dullness(signal: &Signal) -> u8 {
    match signal {
        Signal::TboneHit { .. } => 0,
        Signal::EnemyKill { .. } => 1,
        Signal::DamageDealt { .. } => 2,
        _ => 3,
    }
}
