//! Flame zones, which hurt enemies, and hazards, which hurt ships. Overlapping ones add up.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Path, Zone, ZoneOwner};
use hitstop_protocol::{
    AfterSeconds, Angle, DamageSource, DamageTag, EnemyHit, HitKind, MAX_SHIPS, ObjectId,
    PlayerHit, ShipId, TICK_SECONDS, ticks,
};

use super::Combat;
use crate::Cue;
use crate::content::EventEffect;
use crate::objects::at_rest;

const PULSE_SECONDS: f32 = 0.25;
/// The limit on each ship's flame zones. The oldest go out first.
const MAX_FLAMES: usize = 16;

impl Combat<'_, '_> {
    pub(super) fn light_flames(
        &mut self,
        ship: ShipId,
        centre: Vec2,
        radius: f32,
        per_second: f32,
        seconds: f32,
    ) {
        let (now, damage) = (self.now.0, per_second * PULSE_SECONDS);
        let zone = Zone { owner: ZoneOwner::Ship(ship), radius, damage, armed_at: now + 1 };
        self.launcher.launch(at_rest(centre, now.after_seconds(seconds)), zone);
    }
}

/// Pulses are counted back from the zone's end, so it needs no timer of its own.
fn pulses(path: &Path, zone: &Zone, now: Tick) -> bool {
    let left = path.expires.since(now);
    now.has_reached(zone.armed_at) && left >= 0 && left % i32::from(ticks(PULSE_SECONDS)) == 0
}

/// The zones that pulse in this tick.
#[derive(SystemParam)]
pub(crate) struct Pulsing<'w, 's> {
    zones: Query<'w, 's, (&'static ObjectId, &'static Path, &'static Zone)>,
    due: Local<'s, Vec<(ObjectId, Path, Zone)>>,
}

impl Pulsing<'_, '_> {
    fn in_order_of_id(&mut self, now: Tick) -> impl Iterator<Item = (Path, Zone)> {
        let due = self.zones.iter().filter(|(_, path, zone)| pulses(path, zone, now));
        self.due.extend(due.map(|(&id, &path, &zone)| (id, path, zone)));
        self.due.sort_unstable_by_key(|&(id, ..)| id);
        self.due.drain(..).map(|(_, path, zone)| (path, zone))
    }
}

pub(crate) fn burn_enemies(mut combat: Combat, mut pulsing: Pulsing) {
    for (path, zone) in pulsing.in_order_of_id(combat.now.0) {
        let ZoneOwner::Ship(ship) = zone.owner else { continue };
        combat.each_within(path.position, zone.radius, |combat, enemy| {
            if enemy.position.distance(path.position) <= zone.radius {
                let hit = EnemyHit {
                    ship,
                    amount: zone.damage,
                    tag: DamageTag::Fire,
                    kind: HitKind::Ship,
                };
                combat.damage_enemy(enemy.entity, hit);
            }
        });
    }
}

pub(crate) fn burn_ships(mut combat: Combat, mut pulsing: Pulsing) {
    for (Path { position, expires, .. }, zone) in pulsing.in_order_of_id(combat.now.0) {
        let source = match zone.owner {
            ZoneOwner::Enemy(kind) => DamageSource::Zone(kind),
            ZoneOwner::Space => DamageSource::Hazard,
            ZoneOwner::Ship(_) => continue,
        };
        if zone.armed_at == expires {
            combat.outcome.cues.push(Cue::EnemyBlast { position, radius: zone.radius });
        }
        for ship in
            combat.squad().flying().filter(|ship| ship.position.distance(position) <= zone.radius)
        {
            let angle = Angle::of(position - ship.position);
            combat.damage_player(ship.id, PlayerHit::new(zone.damage, angle, source));
        }
    }
}

/// Once a second, a closing ring hurts the ships that are outside it.
pub(crate) fn close_ring(mut combat: Combat) {
    let (content, now) = (combat.content(), combat.now.0);
    let Some(event) = combat.run.running_event() else { return };
    let (spec, age) = (&content[event.kind], now.since(event.began));
    let (EventEffect::Ring { damage, .. }, Some(radius), 0) =
        (&spec.effect, spec.circle_at(age as f32 * TICK_SECONDS), age % i32::from(ticks(1.0)))
    else {
        return;
    };
    let damage = damage * combat.setting.hazard_strength(&combat.run, now);
    for ship in combat.squad().flying().filter(|it| it.position.distance(event.centre) > radius) {
        let angle = Angle::of(ship.position - event.centre);
        combat.damage_player(ship.id, PlayerHit::new(damage, angle, DamageSource::Hazard));
    }
}

pub(crate) fn limit_flames(
    zones: Query<(Entity, &ObjectId, &Zone)>,
    mut newest_first: Local<Vec<(Entity, ObjectId, Zone)>>,
    mut commands: Commands,
) {
    let Some((_, &reference, _)) = zones.iter().next().filter(|_| zones.count() > MAX_FLAMES)
    else {
        return;
    };
    newest_first.extend(zones.iter().map(|(entity, &id, &zone)| (entity, id, zone)));
    newest_first.sort_unstable_by_key(|(_, id, _)| reference.0.wrapping_sub(id.0) as i32);
    let mut counts = [0; MAX_SHIPS];
    for (entity, _, zone) in newest_first.drain(..) {
        let ZoneOwner::Ship(ship) = zone.owner else { continue };
        let count = &mut counts[usize::from(ship.0)];
        *count += 1;
        if *count > MAX_FLAMES {
            commands.entity(entity).despawn();
        }
    }
}
