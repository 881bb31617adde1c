//! What each signal and freeze looks like.

use glam::Vec2;
use hitstop_clock::Verdict;
use hitstop_protocol::state::{Rank, Ship};
use hitstop_protocol::{
    Angle, EnemyId, EnemyKind, Freeze, FreezeSource, Impact, Layer, ShipId, Signal,
};
use hitstop_sim::content::{DeathHook, EnemyRole, EnemySpec};

use super::deaths::Death;
use super::debris::Spray;
use super::shake::Jolt;
use super::ship_sparks::ShipSparks;
use super::{BossDeath, Effects, Fade, ImpactFrame, NumberKind};
use crate::paint::{Design, Mark, palette};
use crate::view::facing::enemy_facing;
use crate::view::room::RoomScene;

const RED_EDGE_SECONDS: f32 = 0.45;
const INVERSION_SECONDS: f32 = 0.10;
const MILESTONE_SECONDS: f32 = 1.8;
const BOSS_HIT_PAUSE_SECONDS: f32 = 0.4;
/// Hits from within one such part of the circle share a mark.
const MARK_SECTORS: f32 = 12.0;
const LARGE_RADIUS: f32 = 18.0;
/// The longest freeze that the rules make.
const HARDEST_FREEZE_SECONDS: f32 = 0.1;
/// An impact frame lingers for this long after its freeze.
const RELEASE_SECONDS: f32 = 0.12;

impl Effects {
    pub fn play_signal(&mut self, signal: Signal, room: &RoomScene) {
        self.show_in_world(signal, room);
        let Some(ship) = room.scene.ship(signal.ship()) else { return };
        self.show_at_ship(signal, ship, room);
        if ship.id == room.own_id {
            self.show_to_player(signal, ship);
        }
    }

    pub fn play_freeze(&mut self, verdict: Verdict<Freeze>, room: &RoomScene) {
        let (Verdict::Predicted(freeze) | Verdict::Unforeseen(freeze)) = verdict else { return };
        self.show_impact(freeze.ship, freeze.impact, room);
        if freeze.ship != room.own_id {
            self.freeze_marks.start(freeze.ship, freeze.impact.source);
        }
    }

    /// The flash of a blow, and a combo's shake, whether or not it freezes anything.
    pub(super) fn show_impact(&mut self, ship: ShipId, impact: Impact, room: &RoomScene) {
        let (seconds, is_own) = (impact.length().as_secs_f32(), ship == room.own_id);
        self.impact = ImpactFrame {
            ship,
            weight: (seconds / HARDEST_FREEZE_SECONDS).min(1.0),
            is_own,
            seed: room.scene.tick,
            life: Fade::over(seconds + RELEASE_SECONDS),
        };
        if is_own && impact.source == FreezeSource::ComboKill {
            self.shake.jolt(Jolt::combo(impact.length()));
        }
    }

    pub(super) fn flash_red(&mut self) {
        // A slam that reaches the hull calls for two freezes, and is shown once.
        if self.red_edge.strength() < 1.0 && self.flash_gate.admit(self.comfort.flashing) {
            self.red_edge = Fade::over(RED_EDGE_SECONDS);
        }
    }

    /// What happens to enemies, whoever's ship is concerned.
    fn show_in_world(&mut self, signal: Signal, room: &RoomScene) {
        match signal {
            Signal::DamageDealt { enemy, damage, .. } => {
                self.enemy_hits.start(enemy, ());
                self.wounds.start(enemy, self.lagging_hp(enemy) + damage);
            }
            Signal::EnemyKill { enemy, kind, position, .. } => {
                self.show_kill(enemy, kind, position, room);
            }
            Signal::BossAnchorDestroyed { enemy, kind, position, .. }
            | Signal::BossBodyKill { enemy, kind, position, .. } => {
                if let Some(hulk) = self.hulk_of(enemy, kind, position, room) {
                    let hook = room.boss().map_or(hulk.hook, |boss| boss.on_body_death);
                    self.shatter(BossDeath { hook, ..hulk });
                }
            }
            Signal::BossKill { enemy, kind, position, .. } => {
                if let Some(hulk) = self.hulk_of(enemy, kind, position, room) {
                    let hook = room.boss().map_or(DeathHook::USUAL, |boss| boss.on_death);
                    self.begin_finale(BossDeath { hook, ..hulk });
                }
            }
            _ => {}
        }
    }

    /// What everyone sees on the ship concerned.
    fn show_at_ship(&mut self, signal: Signal, ship: &Ship, room: &RoomScene) {
        let at = ship.flight.position;
        match signal {
            Signal::ShieldHit { angle, .. } => self.shield_hits.start(ship.id, angle),
            Signal::ShieldBreak { .. } => {
                self.shield_breaks.start(ship.id, ());
                self.broken_shields.start(ship.id, ());
                self.ship_sparks(ShipSparks::ShieldBreak, at);
            }
            Signal::HullDamage { .. } => {
                self.hull_hits.start(ship.id, ());
                self.ship_sparks(ShipSparks::HullHit, at);
            }
            Signal::TboneHit { speed, .. } => {
                let nose = at
                    + ship.flight.velocity.normalize_or_zero()
                        * room.content[ship.build.class].scale;
                self.debris.pop(Mark::Glint, nose, (speed / 14.0).min(50.0), palette::FLAME, 0.14);
                self.debris.spray(&Spray::SPARKS, 3, nose, palette::BOOST, &mut self.dice);
            }
            Signal::BossKill { .. } => self.ship_sparks(ShipSparks::BossKill, at),
            Signal::EnemyKill { enemy, .. } if self.watch.notables.contains_key(&enemy) => {
                self.ship_sparks(ShipSparks::EliteKill, at);
            }
            Signal::EnemyKill { kind, .. }
                if spec_of(kind, room).is_some_and(|spec| spec.radius >= LARGE_RADIUS) =>
            {
                self.ship_sparks(ShipSparks::LargeKill, at);
            }
            _ => {}
        }
    }

    /// What only the player concerned sees and feels.
    fn show_to_player(&mut self, signal: Signal, ship: &Ship) {
        let (build, at) = (&ship.build, ship.flight.position);
        match signal {
            Signal::DamageDealt { enemy, damage, position, .. } => {
                self.numbers.count(NumberKind::Enemy, damage, position, &mut self.dice);
                let notable = self.watch.notables.get(&enemy);
                let is_boss = notable.is_some_and(|it| it.species.rank == Rank::Common);
                if is_boss && !self.boss_hit_pause.is_running() {
                    self.boss_hit_pause = Fade::over(BOSS_HIT_PAUSE_SECONDS);
                    self.ship_sparks(ShipSparks::BossHit, at);
                }
            }

            Signal::TboneHit { tag, speed, .. } => {
                self.callouts.announce_ram(tag, at);
                self.shake.jolt(Jolt::ram(speed));
            }
            Signal::KillStreakMilestone { kills, .. } => {
                self.milestone = (kills, Fade::over(MILESTONE_SECONDS));
            }
            Signal::ShieldHit { absorbed, angle, .. } => {
                self.shake.jolt(Jolt::shield_hit(absorbed / build.shield_max));
                self.mark_hit(angle, Layer::Shield);
                self.numbers.count(NumberKind::ShieldLost, absorbed, at, &mut self.dice);
            }
            Signal::ShieldBreak { .. } => {
                self.shake.jolt(Jolt::SHIELD_BREAK);
                if self.flash_gate.admit(self.comfort.flashing) {
                    self.inversion = Fade::over(INVERSION_SECONDS);
                }
            }
            Signal::HullDamage { damage, angle, .. } => {
                self.shake.jolt(Jolt::hull_hit(damage / build.hp_max));
                self.mark_hit(angle, Layer::Hull);
                self.numbers.count(NumberKind::HullLost, damage, at, &mut self.dice);
                self.flash_red();
            }
            _ => {}
        }
    }

    fn show_kill(&mut self, enemy: EnemyId, kind: EnemyKind, position: Vec2, room: &RoomScene) {
        let Some(spec) = spec_of(kind, room) else { return };
        let notable = self.watch.notables.get(&enemy);
        let radius = notable.map_or(spec.radius, |notable| notable.species.radius);
        if room.distance_from_view(position) > radius {
            return;
        }
        if spec.role == EnemyRole::Ordinary {
            let death = Death { position, radius, color: Design::of_enemy(spec).color };
            self.deaths.add(death, &mut self.debris, &mut self.dice);
        } else if let Some(hulk) = self.hulk_of(enemy, kind, position, room) {
            self.shatter(hulk);
        }
    }

    fn hulk_of(
        &self,
        enemy: EnemyId,
        kind: EnemyKind,
        at: Vec2,
        room: &RoomScene,
    ) -> Option<BossDeath> {
        let spec = spec_of(kind, room)?;
        let body = self.watch.notables.get(&enemy);
        let facing = body.map_or(Vec2::X, |body| enemy_facing(body, &room.scene));
        Some(BossDeath::new(Design::of_enemy(spec), at, facing, spec.radius))
    }

    fn mark_hit(&mut self, angle: Angle, layer: Layer) {
        let sector = (angle.radians() / std::f32::consts::TAU * MARK_SECTORS) as u8;
        self.hit_marks.start(sector, (angle, layer));
    }
}

/// The enemy's kind comes from the network, and may not exist.
fn spec_of(kind: EnemyKind, room: &RoomScene) -> Option<&EnemySpec> {
    room.content.enemies.get(usize::from(kind.0))
}
