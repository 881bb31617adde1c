//! The sign of each thing that can be picked. It follows from what the thing does, so that a
//! server's own content has signs too.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::{Bonus, Bonuses, Choice};
use hitstop_sim::Content;
use hitstop_sim::content::{Action, ArtifactSpec, UpgradeSpec};

use crate::paint::{Pen, Stroke, palette, star};
use crate::render::world::draw_weapon_icon;

/// Strokes through points from -10 to 10. One that ends where it began is closed.
type IconStrokes = &'static [&'static [[i8; 2]]];

const SHIELD: &[[i8; 2]] = &[[0, -10], [8, -7], [7, 3], [0, 10], [-7, 3], [-8, -7], [0, -10]];
const HEXAGON: &[[i8; 2]] = &[[0, -10], [9, -5], [9, 5], [0, 10], [-9, 5], [-9, -5], [0, -10]];
const BOLT: &[[i8; 2]] = &[[2, -6], [-3, 0], [3, 0], [-2, 6]];

const LANCE: IconStrokes =
    &[&[[-9, 9], [2, -2]], &[[9, -9], [6, 2], [-2, -6], [9, -9]], &[[-8, 2], [-2, 8]]];
const FLAME: IconStrokes =
    &[&[[1, -10], [8, 2], [5, 9], [-5, 9], [-8, 2], [-4, -4], [-2, 1], [1, -10]]];
const DROP: IconStrokes = &[
    &[[0, -10], [7, 3], [4, 9], [-4, 9], [-7, 3], [0, -10]],
    &[[-3, 3], [3, 3]],
    &[[0, 0], [0, 6]],
];
const CELL: IconStrokes =
    &[&[[-10, 0], [-3, 0]], &[[-3, -8], [-3, 8]], &[[3, -8], [3, 8]], &[[3, 0], [10, 0]]];
const STUN: IconStrokes = &[HEXAGON, BOLT];
const REPULSE: IconStrokes = &[SHIELD, BOLT];
const SHOVE: IconStrokes = &[
    &[[-4, -6], [0, -10], [4, -6]],
    &[[6, -4], [10, 0], [6, 4]],
    &[[4, 6], [0, 10], [-4, 6]],
    &[[-6, 4], [-10, 0], [-6, -4]],
    &[[0, -3], [3, 0], [0, 3], [-3, 0], [0, -3]],
];
const PLATES: IconStrokes = &[HEXAGON, &[[-9, -5], [0, 0], [9, -5]], &[[0, 0], [0, 10]]];
const CROSS: IconStrokes = &[HEXAGON, &[[-5, 0], [5, 0]], &[[0, -5], [0, 5]]];
const MAGNET: IconStrokes = &[&[
    [-8, -9],
    [-3, -9],
    [-3, 2],
    [0, 4],
    [3, 2],
    [3, -9],
    [8, -9],
    [8, 4],
    [3, 9],
    [-3, 9],
    [-8, 4],
    [-8, -9],
]];
const CHEVRONS: IconStrokes = &[&[[-8, -8], [0, 0], [-8, 8]], &[[1, -8], [9, 0], [1, 8]]];
const ROUNDS: IconStrokes = &[&[[-7, -3], [-7, 9]], &[[0, -6], [0, 9]], &[[7, -9], [7, 9]]];
const WARHEAD: IconStrokes = &[
    &[[0, -10], [5, -3], [5, 5], [8, 9], [-8, 9], [-5, 5], [-5, -3], [0, -10]],
    &[[-5, -1], [5, -1]],
];

const CLOCK: IconStrokes = &[HEXAGON, &[[0, -6], [0, 0], [4, 3]]];
const PULL: IconStrokes = &[
    &[[-4, -10], [0, -5], [4, -10]],
    &[[10, -4], [5, 0], [10, 4]],
    &[[4, 10], [0, 5], [-4, 10]],
    &[[-10, 4], [-5, 0], [-10, -4]],
];
const FAN: IconStrokes = &[&[[0, 8], [-9, -4]], &[[0, 8], [0, -10]], &[[0, 8], [9, -4]]];
const COMPASS: IconStrokes = &[HEXAGON, &[[0, -6], [4, 5], [0, 2], [-4, 5], [0, -6]]];

/// Small marks in the corners, which tell apart the artifacts that act alike.
const ON_BOOST: IconStrokes = &[&[[8, 7], [12, 10], [8, 13]]];
const ON_ABILITY: IconStrokes = &[&[[10, 7], [13, 10], [10, 13], [7, 10], [10, 7]]];
const ON_CRACK: IconStrokes = &[&[[12, 6], [8, 9], [12, 10], [8, 13]]];
const HAS_COST: IconStrokes = &[&[[-13, -11], [-7, -11]]];
const HELPS_OTHERS: IconStrokes = &[&[[7, -10], [13, -10]], &[[10, -13], [10, -7]]];

pub fn color_of(choice: Choice, content: &Content) -> Color {
    match choice {
        Choice::Weapon(kind) if content[kind].fuses.is_some() => palette::STAR_POWER,
        Choice::Sector(_) => palette::EVENT,
        Choice::Weapon(_) => palette::WEAPON,
        Choice::Artifact(_) => palette::ARTIFACT,
        Choice::Upgrade(_) => palette::HULL,
    }
}

pub fn draw(
    pen: &mut Pen,
    choice: Choice,
    content: &Content,
    centre: Vec2,
    radius: f32,
    color: Color,
) {
    let strokes = match choice {
        Choice::Weapon(kind) => {
            return draw_weapon_icon(pen, &content[kind], centre, radius, color);
        }
        Choice::Artifact(kind) => {
            let built_in = Content::built_in();
            let look = content[kind].look.as_ref().and_then(|name| built_in.artifact_named(name));
            of_artifact(look.map_or(&content[kind], |look| &built_in[look]))
        }
        Choice::Sector(_) => traced(COMPASS),
        Choice::Upgrade(kind) => traced(of_upgrade(&content[kind])),
    };
    let stroke = Stroke::plain(color, 1.0 + radius / 16.0);
    for mut points in strokes {
        points.iter_mut().for_each(|point| *point = centre + *point * radius);
        match &points[..] {
            [first, rest @ ..] if rest.last() == Some(first) => pen.outline(rest, stroke),
            open => pen.path(open, stroke),
        }
    }
}

fn of_artifact(spec: &ArtifactSpec) -> Vec<Vec<Vec2>> {
    let helps_others = matches!(spec.action, Action::Mend { radius, .. } | Action::Recharge { radius, .. } | Action::StarPower { radius, .. } if radius > 0.0);
    let marks = [
        (spec.trigger.signal == "boost", ON_BOOST),
        (spec.trigger.signal == "ability", ON_ABILITY),
        (spec.trigger.signal == "crack", ON_CRACK),
        (spec.cost.is_some(), HAS_COST),
        (helps_others, HELPS_OTHERS),
    ];
    let marks = marks.into_iter().filter(|it| it.0).flat_map(|(_, mark)| traced(mark));
    of_action(&spec.action).into_iter().chain(marks).collect()
}

fn of_action(action: &Action) -> Vec<Vec<Vec2>> {
    let closed =
        |corners: Vec<Vec2>| vec![corners.iter().chain(corners.first()).copied().collect()];
    match action {
        Action::Nova(nova) if nova.pull > 0.0 => traced(PULL),
        Action::Recharge { .. } => traced(CLOCK),
        Action::Salvo { .. } => traced(FAN),
        Action::Nova(nova) => match (nova.push > 0.0, nova.stun > 0.0) {
            (false, false) => closed(star(8, 0.55)),
            (false, true) => traced(STUN),
            (true, false) => traced(SHOVE),
            (true, true) => traced(REPULSE),
        },
        Action::Lance { .. } => traced(LANCE),
        Action::Flames { .. } => traced(FLAME),
        Action::Mend { hull, .. } => traced(if *hull > 0.0 { DROP } else { CELL }),
        Action::StarPower { .. } => closed(star(5, 0.45)),
    }
}

fn of_upgrade(spec: &UpgradeSpec) -> IconStrokes {
    let mut bonuses = Bonuses::default();
    spec.bonuses.add_to(&mut bonuses);
    let gains: [(f32, IconStrokes); 6] = [
        (spec.hull + spec.armor, PLATES),
        (spec.shield, &[SHIELD]),
        (bonuses[Bonus::HullRegen], CROSS),
        (bonuses[Bonus::Magnet], MAGNET),
        (bonuses[Bonus::Speed], CHEVRONS),
        (bonuses[Bonus::FireRate], ROUNDS),
    ];
    gains.into_iter().find(|&(gain, _)| gain > 0.0).map_or(WARHEAD, |(_, sign)| sign)
}

fn traced(sign: IconStrokes) -> Vec<Vec<Vec2>> {
    let point = |point: &[i8; 2]| Vec2::from(point.map(f32::from)) / 10.0;
    sign.iter().map(|stroke| stroke.iter().map(point).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_artifact_and_upgrade_has_a_sign_of_its_own() {
        let content = Content::built_in();
        let artifacts = content.artifacts.iter().map(|it| (&it.name, of_artifact(it)));
        let upgrades = content.upgrades.iter().map(|it| (&it.name, traced(of_upgrade(it))));
        let signs: Vec<_> = artifacts.chain(upgrades).collect();
        for (index, (name, sign)) in signs.iter().enumerate() {
            assert!(signs[..index].iter().all(|(_, other)| other != sign), "{name}");
        }
    }
}
