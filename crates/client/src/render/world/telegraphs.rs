//! Every attack shows where and when it will land, each in a shape of its own.

use std::f32::consts::{FRAC_PI_2, TAU};

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::{Enemy, Phase};
use hitstop_sim::content::{AttackEffect, Timing, Volley};
use hitstop_sim::{LifeStage, life_stage};

use crate::paint::{Painter, Pen, Stroke, Tint, palette};
use crate::view::facing::enemy_facing;
use crate::view::room::RoomScene;

/// In a horde only the nearest are shown: hundreds would merge into a glare that warns of nothing.
const MAX_OF_A_KIND: usize = 20;
/// A bullet this fast cannot be dodged on sight, so its whole way is shown beforehand.
const SNIPING_SPEED: f32 = 500.0;
const CHEVRON_SPACING: f32 = 44.0;
/// Of a longer charge, only what lies just ahead is shown.
const MAX_LANE: f32 = 640.0;

/// One enemy's attack, at this moment.
struct Telegraph<'a> {
    timing: &'a Timing,
    phase: Phase,
    seconds_left: f32,
    position: Vec2,
    aim: Vec2,
    body_radius: f32,
    color: Color,
}

pub fn draw(painter: &mut Painter, room: &RoomScene) {
    let (now, camera) = (room.scene.tick, painter.camera);
    if !room.scene.run.is_fighting(now) {
        return;
    }
    let mut attackers: Vec<&Enemy> = (room.scene.enemies.iter())
        .filter(|enemy| matches!(enemy.brain.phase, Phase::WindUp | Phase::Strike))
        .filter(|enemy| life_stage(&enemy.health, now) == LifeStage::Alive)
        .collect();
    let remoteness = |enemy: &Enemy| enemy.body.position.distance_squared(camera.centre()) as u32;
    attackers.sort_unstable_by_key(|enemy| (enemy.species.kind, remoteness(enemy), enemy.id));

    let kinds = attackers.chunk_by(|a, b| a.species.kind == b.species.kind);
    for enemy in kinds.flat_map(|kind| kind.iter().take(MAX_OF_A_KIND)) {
        let spec = &room.content[enemy.species.kind];
        let attack = spec.attack(&enemy.brain);
        let telegraph = Telegraph {
            timing: &attack.timing,
            phase: enemy.brain.phase,
            seconds_left: (room.seconds_to(enemy.brain.until) - room.seconds_ahead).max(0.0),
            position: enemy.body.position,
            aim: enemy_facing(enemy, &room.scene),
            body_radius: enemy.species.radius,
            color: palette::THREAT,
        };
        match &attack.effect {
            AttackEffect::Blast { radius, .. } => telegraph.blast_circle(&mut painter.pen, *radius),
            AttackEffect::Volley(volley) => telegraph.muzzle_charge(&mut painter.pen, volley),
            AttackEffect::Slam { .. } => telegraph.lunge_bar(&mut painter.pen),
            AttackEffect::Zone { .. } => telegraph.lob_charge(&mut painter.pen),
            AttackEffect::Summon(_) | AttackEffect::Mend { .. } => {
                Telegraph { color: palette::WARD, ..telegraph }.lob_charge(&mut painter.pen)
            }
        }
    }
}

impl Telegraph<'_> {
    /// A circle where the blast will be, whose rim fills like a clock.
    fn blast_circle(&self, pen: &mut Pen, radius: f32) {
        let Some(charge) = self.charge() else { return };
        let centre = self.position + self.aim * self.travel_left();
        pen.circle(centre, radius, Stroke::plain(self.color.faded(0.35), 1.2));
        let hand = Stroke::plain(self.color.faded(0.4 + 0.5 * charge), 2.2);
        pen.arc(centre, radius, -FRAC_PI_2, TAU * charge, hand);
    }

    /// A dashed ring that closes on the thrower. The zone then gives a warning of its own.
    fn lob_charge(&self, pen: &mut Pen) {
        let Some(charge) = self.charge() else { return };
        let radius = 1.5 * self.body_radius + 40.0 * (1.0 - charge);
        let stroke = Stroke::plain(self.color.faded(0.5 + 0.5 * charge), 3.0);
        pen.dashed_circle(self.position, radius, charge, stroke);
    }

    /// A ring that closes on the muzzle, and a ray that grows along each bullet's way.
    fn muzzle_charge(&self, pen: &mut Pen, volley: &Volley) {
        let Some(charge) = self.charge() else { return };
        let color = self.color.toward(Color::WHITE, 0.4 * charge).faded(0.4 + 0.6 * charge);
        let muzzle = self.position + self.aim * self.body_radius * 1.5;
        pen.circle(muzzle, 18.0 - 15.0 * charge, Stroke::plain(color, 1.8));

        let ray = if volley.speed > SNIPING_SPEED { volley.travel } else { 44.0 * charge };
        let gaps = f32::from(volley.bullets.saturating_sub(1));
        for bullet in 0..volley.bullets {
            let off_centre = (f32::from(bullet) - gaps / 2.0) * volley.spread / gaps.max(1.0);
            let way = Vec2::from_angle(off_centre).rotate(self.aim);
            let start = self.position + way * (self.body_radius * 1.4 + 12.0);
            pen.path(&[start, start + way * ray], Stroke::plain(color.faded(0.7), 1.4));
        }
    }

    /// The lane that the lunge will sweep. It fills from the charger, which goes when it is full.
    fn lunge_bar(&self, pen: &mut Pen) {
        let filled = match self.phase {
            Phase::WindUp => (1.0 - self.seconds_left / self.timing.wind_up).max(0.0),
            Phase::Strike => 1.0,
            _ => return,
        };
        let (length, side) = (self.travel_left().min(MAX_LANE), self.aim.perp() * self.body_radius);
        let along = |distance: f32| self.position + self.aim * (self.body_radius + distance);
        let lane =
            |end| [along(0.0) - side, along(end) - side, along(end) + side, along(0.0) + side];

        let [near_left, far_left, far_right, near_right] = lane(length * filled);
        let (dim, lit) = (self.color.faded(0.04), self.color.faded(0.26));
        pen.light(&[(near_left, dim), (far_left, lit), (far_right, lit), (near_right, dim)]);
        pen.outline(&lane(length), Stroke::plain(self.color.faded(0.4 + 0.5 * filled), 1.6));
        for step in 1..=(length * filled / CHEVRON_SPACING) as u32 {
            let tip = along(step as f32 * CHEVRON_SPACING);
            let tail = tip - self.aim * 12.0;
            pen.path(&[tail - side * 0.6, tip, tail + side * 0.6], Stroke::plain(self.color, 2.2));
        }
    }

    /// From 0 to 1, for an attack that goes off when its strike ends. `None` once it has.
    fn charge(&self) -> Option<f32> {
        let to_go = match self.phase {
            Phase::WindUp => self.seconds_left + self.timing.strike,
            Phase::Strike => self.seconds_left,
            _ => return None,
        };
        Some((1.0 - to_go / (self.timing.wind_up + self.timing.strike)).max(0.0))
    }

    /// How much farther the strike will carry the enemy.
    fn travel_left(&self) -> f32 {
        let whole = self.timing.strike;
        let seconds =
            if self.phase == Phase::WindUp { whole } else { self.seconds_left.min(whole) };
        seconds * self.timing.strike_speed
    }
}
