use std::time::{Duration, Instant};

use glam::Vec2;
use hitstop_predict::{Client, Game};
use hitstop_protocol::state::{Life, Scene};
use hitstop_protocol::{Angle, Controls, Drive, ShipId};
use hitstop_sim::{Content, Dice, Terrain};
use serde::Deserialize;

use crate::{choose, goals, habits, threats};

/// About as often as a quick player changes their mind.
pub const DECISIONS_PER_SECOND: u32 = 10;
/// A pilot boosts into prey that is this near.
const RAM_RANGE: f32 = 190.0;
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
        let pick = game.unanswered_offer().and_then(|build| match self.style {
            Style::Blind => {
                self.dice.pick((0..).zip(&build.picks.offer).map(|(index, _)| (index, 1.0)))
            }
            _ => choose(game.ship(), build),
        });
        if now >= self.next_decision {
            let wait;
            (self.controls, wait) = self.decide(game);
            self.next_decision = (self.next_decision + wait).max(now);
        }
        pick.into_iter().for_each(|index| client.pick(index));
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
