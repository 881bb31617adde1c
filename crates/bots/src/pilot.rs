use std::time::Instant;

use glam::Vec2;
use hitstop_clock::Metronome;
use hitstop_predict::Client;
use hitstop_protocol::state::{Life, Scene};
use hitstop_protocol::{Angle, Controls, Drive, ShipId};
use hitstop_sim::{Content, Terrain};

use crate::{choose, goals, threats};

/// About as often as a quick player changes their mind.
pub const DECISIONS_PER_SECOND: u32 = 10;
/// A pilot boosts into prey that is this near.
const RAM_RANGE: f32 = 190.0;
/// It takes a breath in a Death Defiance window, until this many ticks are left.
const DEFIANCE_PATIENCE: u16 = 330;
/// The crowding at which a pilot starts to back off, and at which it warps out.
const UNCOMFORTABLE: f32 = 3.0;
const TRAPPED: f32 = 6.0;

/// Flies one ship: it hunts, loots and rams while healthy, keeps its distance when not, dodges what is
/// telegraphed, warps out of trouble and revives wrecks.
pub struct Pilot {
    flies: bool,
    controls: Controls,
    decisions: Metronome,
    scene: Scene,
}

impl Pilot {
    pub fn new(now: Instant) -> Pilot {
        let decisions = Metronome::per_second(DECISIONS_PER_SECOND, now);
        Pilot { flies: true, controls: Controls::default(), decisions, scene: Scene::default() }
    }

    /// A pilot that makes its picks and never touches the controls.
    pub fn idle(now: Instant) -> Pilot {
        Pilot { flies: false, ..Pilot::new(now) }
    }

    /// Makes any pick that is on offer, and returns the controls to hold in this frame.
    pub fn fly(&mut self, client: &mut Client, now: Instant) -> Controls {
        let Some(game) = client.game() else { return self.controls };
        let (ship, pick) =
            (game.ship(), game.unanswered_offer().and_then(|build| choose(game.ship(), build)));
        if self.flies && self.decisions.beat(now) {
            if game.sketch().is_none() {
                game.present().capture(&mut self.scene);
            }
            let scene = game.sketch().unwrap_or(&self.scene);
            self.controls = decide(scene, ship, game.content(), game.terrain(), self.controls);
        }
        pick.into_iter().for_each(|index| client.pick(index));
        self.controls
    }
}

/// The controls to hold next, after `held`.
pub fn decide(
    scene: &Scene,
    ship: ShipId,
    content: &Content,
    terrain: &Terrain,
    held: Controls,
) -> Controls {
    let mut presses = held.presses;
    let own = match scene.ship(ship).map(|own| (own, own.vitals.life)) {
        Some((own, Life::Flying)) => own,
        Some((_, Life::Defying { left })) if left < DEFIANCE_PATIENCE => {
            presses.press_boost();
            return Controls { drive: Drive::Coast, presses };
        }
        _ => return Controls { drive: Drive::Coast, presses },
    };
    let position = own.flight.position;
    let bold = own.vitals.shield > 0.0 || own.vitals.hp > own.build.hp_max * 0.7;
    let (to_prey, crowd) =
        (goals::way_to_prey(scene, position), goals::way_out_of_crowd(scene, position));

    let errand = (goals::way_to_wreck(scene, own))
        .or_else(|| goals::way_to_boss(scene, content, position).filter(|_| bold))
        .or_else(|| goals::way_to_loot(scene, own))
        .or(to_prey.filter(|_| bold));
    let caution = if bold { 1.0 / UNCOMFORTABLE } else { 2.0 };
    let goal = errand.unwrap_or_default().normalize_or_zero()
        + crowd * caution
        + goals::way_to_company(scene, own);

    let dodge = threats::dodge(scene, content, &own.flight);
    let course = (goal.clamp_length_max(2.0) + dodge * 2.5).normalize_or_zero();
    let course = (course + threats::skirt(terrain, position, course)).try_normalize();
    let Some(course) = course else { return Controls { drive: Drive::Coast, presses } };

    let rams = |way: Vec2| way.length() < RAM_RANGE && course.dot(way.normalize_or_zero()) > 0.95;
    if own.flight.boost_cooldown == 0 && (dodge.length() > 1.5 || bold && to_prey.is_some_and(rams))
    {
        presses.press_boost();
    } else if own.flight.warp_cooldown == 0 && (dodge.length() > 2.0 || crowd.length() > TRAPPED) {
        presses.press_warp();
    }
    Controls { drive: Drive::Fly(Angle::of(course)), presses }
}
