//! Level-ups and boxes queue up as picks, each an offer of up to three choices.

use bevy_ecs::prelude::*;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Build, Choice, Held, Picks, Run, Ship};
use hitstop_protocol::{ArtifactKind, ShipId, UpgradeKind, WeaponKind};

use crate::setting::Setting;
use crate::{Content, Dice};

const CHOICES: usize = 3;
/// Keeps these rolls apart from the enemies', whose subjects are their ids.
const SALT: u64 = 0x7069_636b;

#[derive(Clone, Copy, PartialEq)]
enum Occasion {
    LevelUp,
    WeaponBox,
    ArtifactBox,
}

/// Gives a ship the thing chosen, or its next level.
pub fn grant(content: &Content, ship: &mut Ship, choice: Choice) {
    fn raise<Kind: PartialEq>(held: &mut Vec<Held<Kind>>, kind: Kind) {
        match held.iter_mut().find(|held| held.kind == kind) {
            Some(held) => held.level = held.level.saturating_add(1),
            None => held.push(Held { kind, level: 1 }),
        }
    }
    let (build, vitals) = (&mut ship.build, &mut ship.vitals);
    match choice {
        Choice::Weapon(kind) => raise(&mut build.weapons, kind),
        Choice::Artifact(kind) => {
            raise(&mut build.artifacts, kind);
            content[kind].bonuses.add_to(&mut build.bonuses);
        }
        Choice::Upgrade(kind) => {
            let spec = &content[kind];
            raise(&mut build.upgrades, kind);
            spec.bonuses.add_to(&mut build.bonuses);
            build.hp_max += spec.hull;
            build.shield_max += spec.shield;
            build.armor += spec.armor;
            if vitals.is_flying() {
                vitals.hp += spec.hull;
                vitals.shield += spec.shield;
            }
        }
    }
}

/// Answers the ship's offer and makes the next. An answer to any other offer does nothing.
pub(crate) fn pick(setting: &Setting, run: &Run, ship: &mut Ship, offer_number: u16, index: u8) {
    let picks = &mut ship.build.picks;
    let choice = picks.offer.get(usize::from(index)).filter(|_| picks.offer_number == offer_number);
    if let Some(&choice) = choice {
        picks.offer.clear();
        grant(setting, ship, choice);
        offer_next(setting, run, ship.id, &mut ship.build);
    }
}

/// Turns the squad's XP into level-ups. A newcomer is offered all that came before it.
pub(crate) fn level_up(
    mut ships: Query<(&ShipId, &mut Build)>,
    mut run: ResMut<Run>,
    setting: Res<Setting>,
) {
    let Run { xp, level_ups, .. } = &mut *run;
    setting.levelling.spend(xp, level_ups);
    for (&id, mut build) in &mut ships {
        offer_next(&setting, &run, id, &mut build);
    }
}

pub(crate) fn offer_next(setting: &Setting, run: &Run, ship: ShipId, build: &mut Build) {
    while build.picks.offer.is_empty()
        && let Some(occasion) = take_occasion(&mut build.picks, run.level_ups)
    {
        if occasion == Occasion::LevelUp {
            setting.levelling.bonuses.add_to(&mut build.bonuses);
        }
        build.picks.offer_number = build.picks.offer_number.wrapping_add(1);
        let turn = Tick(build.picks.offer_number.into());
        let mut dice = Dice::new(setting.rules.seed ^ SALT, ship.0.into(), turn);
        let mut open = open_choices(setting, build, occasion);
        while build.picks.offer.len() < CHOICES
            && let Some(choice) = dice.pick(open.iter().copied())
        {
            open.retain(|&(other, _)| other != choice);
            build.picks.offer.push(choice);
        }
    }
}

fn take_occasion(picks: &mut Picks, level_ups: u16) -> Option<Occasion> {
    if picks.artifact_boxes > 0 {
        picks.artifact_boxes -= 1;
        Some(Occasion::ArtifactBox)
    } else if picks.weapon_boxes > 0 {
        picks.weapon_boxes -= 1;
        Some(Occasion::WeaponBox)
    } else if picks.levels_offered < level_ups {
        picks.levels_offered += 1;
        Some(Occasion::LevelUp)
    } else {
        None
    }
}

/// What could be offered, each with its weight. What is held already comes up more often.
fn open_choices(content: &Content, build: &Build, occasion: Occasion) -> Vec<(Choice, f32)> {
    let weapons = (0..content.weapons.len() as u8).map(|kind| Choice::Weapon(WeaponKind(kind)));
    let upgrades = (0..content.upgrades.len() as u8).map(|kind| Choice::Upgrade(UpgradeKind(kind)));
    let choices: Vec<_> = match occasion {
        Occasion::LevelUp => weapons.chain(upgrades).collect(),
        Occasion::WeaponBox => weapons.collect(),
        Occasion::ArtifactBox => (0..content.artifacts.len() as u8)
            .map(|kind| Choice::Artifact(ArtifactKind(kind)))
            .collect(),
    };
    let weigh = |choice| {
        let (top_level, has_slot) = match choice {
            Choice::Weapon(_) => (
                content.weapon_rules.top_level,
                build.weapons.len() < content[build.class].weapon_slots.into(),
            ),
            Choice::Artifact(_) => (
                content.artifact_rules.top_level,
                build.artifacts.len() < content.artifact_rules.slots.into(),
            ),
            Choice::Upgrade(kind) => (content[kind].top_level, true),
        };
        match build.level_of(choice) {
            0 => has_slot.then_some((choice, 1.0)),
            level => (level < top_level).then_some((choice, 1.5)),
        }
    };
    choices.into_iter().filter_map(weigh).collect()
}
