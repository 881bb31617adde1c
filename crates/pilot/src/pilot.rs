use std::time::{Duration, Instant};

use glam::Vec2;
use hitstop_predict::{Client, Game};
use hitstop_protocol::state::{Life, Scene, Ship};
use hitstop_protocol::{Angle, Controls, Drive, ShipId};
use hitstop_sim::content::Action;
use hitstop_sim::{Content, Dice, Terrain};
use serde::Deserialize;

use crate::{choose, goals, habits, ramming, threats};

/// About as often as a quick player changes their mind.
pub const DECISIONS_PER_SECOND: u32 = 10;
/// With its boost ready, a pilot leaves loot for prey that is this near.
const HUNTING_RANGE: f32 = 450.0;
/// A pilot uses an attacking ability on more than so many enemies, within this range.
const ABILITY_CROWD: usize = 4;
const ABILITY_RANGE: f32 = 320.0;
/// A pilot waits in a Death Defiance window until this many ticks are left.
const DEFIANCE_TICKS_LEFT: u16 = 330;
/// The crowding at which a pilot starts to back off, and at which it warps out.
const UNCOMFORTABLE: f32 = 3.0;
const TRAPPED: f32 = 6.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    /// Makes its picks, and never touches the controls.
    #[default]
    Idle,
    /// Hunts, loots and rams while healthy, keeps its distance when not, dodges what is telegraphed,
    /// warps out of trouble and revives wrecks.
    Bot,
    /// The same, in the eight directions of a keyboard.
    Keys,
    /// Darts about at random, close to its teammates.
    Scrum,
    /// Flies a square, and picks at random.
    Blind,
}

/// Flies one ship.
pub struct Pilot {
    style: Style,
    dice: Dice,
    controls: Controls,
    next_decision: Instant,
}

impl Pilot {
    pub fn new(now: Instant) -> Pilot {
        Pilot::in_style(Style::Bot, 0, now)
    }

    pub fn in_style(style: Style, seed: u64, now: Instant) -> Pilot {
        let dice = Dice::new(seed, 0, Default::default());
        Pilot { style, dice, controls: Controls::default(), next_decision: now }
    }

    /// Makes any pick that is on offer, and returns the controls to hold in this frame.
    pub fn fly(&mut self, client: &mut Client, now: Instant) -> Controls {
        let Some(game) = client.game() else { return self.controls };
        let answer = game.choosing_ship().and_then(|ship| match self.style {
            Style::Blind => habits::pick_at_random(&ship.build, &mut self.dice),
            _ => choose(game.content(), ship),
        });
        if now >= self.next_decision {
            let wait;
            (self.controls, wait) = self.decide(game);
            self.next_decision = (self.next_decision + wait).max(now);
        }
        answer.into_iter().for_each(|answer| client.answer(answer));
        self.controls
    }

    /// The controls to hold next, and for how long.
    fn decide(&mut self, game: &mut Game) -> (Controls, Duration) {
        let (ship, held, usual_wait) =
            (game.ship(), self.controls, Duration::from_secs(1) / DECISIONS_PER_SECOND);
        match self.style {
            Style::Idle => (held, usual_wait),
            Style::Blind => habits::square(held),
            Style::Scrum => habits::scrum(&game.scene(), ship, held, &mut self.dice),
            Style::Bot | Style::Keys => {
                let mut controls =
                    decide(&game.scene(), ship, game.content(), game.terrain(), held);
                if let (Style::Keys, Drive::Fly(heading)) = (self.style, &mut controls.drive) {
                    *heading = habits::on_keys(*heading);
                }
                (controls, usual_wait)
            }
        }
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
        Some((_, Life::Defying { left })) if left < DEFIANCE_TICKS_LEFT => {
            presses.press_boost();
            return Controls { drive: Drive::Coast, presses };
        }
        Some((own, Life::Wrecked { .. })) if own.flight.warp_cooldown == 0 => {
            if goals::way_out_of_crowd(scene, own.flight.position).length() > 0.5 {
                presses.press_warp();
            }
            return Controls { drive: Drive::Coast, presses };
        }
        _ => return Controls { drive: Drive::Coast, presses },
    };
    let position = own.flight.position;
    let bold = own.vitals.shield > 0.0 || own.vitals.hp > own.build.hp_max * 0.7;
    let (to_prey, crowd) =
        (goals::way_to_prey(scene, position), goals::way_out_of_crowd(scene, position));

    let errand = (goals::way_to_wreck(scene, own))
        .or_else(|| goals::way_to_event(scene, content, position))
        .or_else(|| goals::way_to_boss(scene, content, position).filter(|_| bold))
        .or(to_prey
            .filter(|way| bold && own.flight.boost_cooldown == 0 && way.length() < HUNTING_RANGE))
        .or_else(|| goals::way_to_loot(scene, content, own))
        .or(to_prey.filter(|_| bold));
    let caution = if bold { 1.0 / UNCOMFORTABLE } else { 2.0 };
    let goal = errand.unwrap_or_default().normalize_or_zero()
        + crowd * caution
        + goals::way_to_company(scene, own);

    let dodge = threats::dodge(scene, content, &own.flight);
    let course = (goal.clamp_length_max(2.0) + dodge * 2.5).normalize_or_zero();
    let course = (course + threats::skirt(terrain, position, course)).try_normalize();
    let Some(course) = course else { return Controls { drive: Drive::Coast, presses } };

    let can_boost = own.flight.boost_cooldown == 0;
    let to_ram = (can_boost && dodge.length() < 1.0)
        .then(|| ramming::best_way(scene, content, own, course, bold))
        .flatten();
    if to_ram.is_some() || can_boost && dodge.length() > 1.5 {
        presses.press_boost();
    } else if own.flight.warp_cooldown == 0 && wants_ability(scene, content, own, dodge, crowd) {
        presses.press_warp();
    }
    // A boost that is turned aside misses.
    let is_ramming = own.flight.boost_left > 0 && dodge.length() < 1.0;
    let course = to_ram.unwrap_or(if is_ramming { own.flight.heading.direction() } else { course });
    Controls { drive: Drive::Fly(Angle::of(course)), presses }
}

fn wants_ability(scene: &Scene, content: &Content, own: &Ship, dodge: Vec2, crowd: Vec2) -> bool {
    let spec = &content[own.build.class];
    let distance = |place: Vec2| place.distance(own.flight.position);
    match spec.ability.as_ref().and_then(|ability| ability.action.as_ref()) {
        _ if spec.warps() => dodge.length() > 2.0 || crowd.length() > TRAPPED,
        Some(&Action::Mend { radius, .. }) => scene.ships.iter().any(|ship| {
            distance(ship.flight.position) <= radius
                && ship.vitals.is_flying()
                && ship.vitals.hp < 0.85 * ship.build.hp_max
        }),
        _ => goals::living(scene)
            .filter(|it| distance(it.body.position) < ABILITY_RANGE)
            .nth(ABILITY_CROWD)
            .is_some(),
    }
}
