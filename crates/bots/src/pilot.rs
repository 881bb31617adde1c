use std::time::Instant;

use glam::Vec2;
use hitstop_clock::Metronome;
use hitstop_predict::Game;
use hitstop_protocol::state::{Enemy, Phase, Scene, Ship};
use hitstop_protocol::{Angle, Controls, Drive, ShipId};
use hitstop_sim::{Content, LifeStage, REVIVAL_RANGE, Terrain, life_stage};

use crate::threats;

/// About as often as a quick player changes their mind.
const DECISIONS_PER_SECOND: u32 = 10;
/// A pilot boosts into prey that is this near.
const RAM_RANGE: f32 = 190.0;
/// Beyond this a pilot drifts back toward its nearest teammate.
const COMPANY_RANGE: f32 = 450.0;
const CROWD_RANGE: f32 = 170.0;

/// Flies one ship: it hunts and rams while healthy, keeps its distance when not, dodges what is
/// telegraphed, and revives wrecks.
pub struct Pilot {
    controls: Controls,
    decisions: Metronome,
    scene: Scene,
}

impl Pilot {
    pub fn new(now: Instant) -> Pilot {
        let decisions = Metronome::per_second(DECISIONS_PER_SECOND, now);
        Pilot { controls: Controls::default(), decisions, scene: Scene::default() }
    }

    /// The controls to hold in this frame.
    pub fn controls(&mut self, game: Option<&mut Game>, now: Instant) -> Controls {
        if let Some(game) = game.filter(|_| self.decisions.beat(now)) {
            game.present().capture(&mut self.scene);
            let (content, terrain) = (game.content(), game.terrain());
            self.controls = decide(&self.scene, game.ship(), content, terrain, self.controls);
        }
        self.controls
    }
}

/// The controls to hold next, after `held`.
fn decide(
    scene: &Scene,
    ship: ShipId,
    content: &Content,
    terrain: &Terrain,
    held: Controls,
) -> Controls {
    let mut presses = held.presses;
    let Some(own) = scene.ship(ship).filter(|own| own.vitals.is_flying()) else {
        return Controls { drive: Drive::Coast, presses };
    };
    let position = own.flight.position;
    let bold = own.vitals.shield > 0.0 || own.vitals.hp > own.build.hp_max / 2.0;
    let to_prey = way_to_prey(scene, position);

    let goal = way_to_wreck(scene, own).unwrap_or_else(|| {
        let fight =
            if bold { to_prey.unwrap_or_default() } else { way_out_of_crowd(scene, position) };
        fight.normalize_or_zero() + way_to_company(scene, own)
    });
    let dodge = threats::dodge(scene, content, &own.flight);
    let course = (goal + dodge * 2.5).normalize_or_zero();
    let course = (course + threats::skirt(terrain, position, course)).try_normalize();
    let Some(course) = course else { return Controls { drive: Drive::Coast, presses } };

    let rams = |way: Vec2| way.length() < RAM_RANGE && course.dot(way.normalize_or_zero()) > 0.95;
    let flees = dodge.length() > 1.5;
    if own.flight.boost_cooldown == 0 && (flees || bold && to_prey.is_some_and(rams)) {
        presses.press_boost();
    }
    Controls { drive: Drive::Fly(Angle::of(course)), presses }
}

fn living(scene: &Scene) -> impl Iterator<Item = &Enemy> {
    scene.enemies.iter().filter(|enemy| life_stage(&enemy.health, scene.tick) == LifeStage::Alive)
}

fn shortest(ways: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    ways.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
}

fn way_to_prey(scene: &Scene, position: Vec2) -> Option<Vec2> {
    let open = living(scene).filter(|enemy| enemy.brain.phase != Phase::Strike);
    shortest(open.map(|enemy| enemy.body.position - position))
}

fn way_out_of_crowd(scene: &Scene, position: Vec2) -> Vec2 {
    let ways = living(scene).map(|enemy| position - enemy.body.position);
    ways.map(|away| away.normalize_or_zero() * (CROWD_RANGE - away.length()).max(0.0)).sum()
}

fn teammates<'a>(scene: &'a Scene, own: &Ship) -> impl Iterator<Item = (&'a Ship, Vec2)> {
    let others = scene.ships.iter().filter(|ship| ship.id != own.id);
    others.map(|ship| (ship, ship.flight.position - own.flight.position))
}

/// Toward the nearest wreck, and then in a circle around it.
fn way_to_wreck(scene: &Scene, own: &Ship) -> Option<Vec2> {
    let wrecks = teammates(scene, own).filter(|(ship, _)| !ship.vitals.is_flying());
    let way = shortest(wrecks.map(|(_, way)| way))?;
    let inward = way.normalize_or(Vec2::X);
    let near = way.length() < REVIVAL_RANGE / 2.0;
    Some(if near { (inward + inward.perp()).normalize() } else { inward })
}

fn way_to_company(scene: &Scene, own: &Ship) -> Vec2 {
    let way = shortest(teammates(scene, own).map(|(_, way)| way)).unwrap_or_default();
    way.normalize_or_zero() * (way.length() / COMPANY_RANGE - 1.0).clamp(0.0, 2.0)
}
