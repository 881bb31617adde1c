//! Which cards a ship can be offered, and how likely each is.

use hitstop_protocol::state::{Build, Choice, Occasion};
use hitstop_protocol::{ArtifactKind, DamageTag, UpgradeKind, WeaponKind};

use super::fusion::ready_parts;
use crate::content::{Action, Trigger};
use crate::{Content, Dice};

const CARDS: usize = 3;
/// What is held already comes up more often.
const HELD_WEIGHT: f32 = 1.5;
/// However many weapons there are, the new ones together weigh no more than this.
const MAX_NEW_WEAPONS_WEIGHT: f32 = 6.0;

/// Draws cards until the offer is full. A fusion that is ready comes first. `passed_over` are drawn only if
/// nothing else is left.
pub(super) fn fill(content: &Content, build: &mut Build, passed_over: &[Choice], dice: &mut Dice) {
    let mut open = open_choices(content, build);
    open.retain(|(choice, _)| !build.picks.offer.contains(choice));
    let is_new_fusion = |choice: Choice, build: &Build| match choice {
        Choice::Weapon(kind) => content[kind].fuses.is_some() && build.level_of(choice) == 0,
        _ => false,
    };
    while build.picks.offer.len() < CARDS {
        let fresh = open.iter().copied().filter(|(choice, _)| !passed_over.contains(choice));
        let has_fusion = build.picks.offer.iter().any(|&it| is_new_fusion(it, build));
        let fusions = fresh.clone().filter(|&(it, _)| !has_fusion && is_new_fusion(it, build));
        let drawn = (fusions.clone().next().and_then(|_| dice.pick(fusions)))
            .or_else(|| dice.pick(fresh))
            .or_else(|| dice.pick(open.iter().copied()));
        let Some(choice) = drawn else { return };
        open.retain(|&(other, _)| other != choice);
        build.picks.offer.push(choice);
    }
}

fn open_choices(content: &Content, build: &Build) -> Vec<(Choice, f32)> {
    let weapons = (0..content.weapons.len() as u8).map(|kind| Choice::Weapon(WeaponKind(kind)));
    let upgrades = (0..content.upgrades.len() as u8).map(|kind| Choice::Upgrade(UpgradeKind(kind)));
    let mut choices: Vec<_> = match build.picks.occasion {
        Occasion::LevelUp => weapons.chain(upgrades).collect(),
        Occasion::WeaponBox => weapons.collect(),
        Occasion::ArtifactBox => (0..content.artifacts.len() as u8)
            .map(|kind| Choice::Artifact(ArtifactKind(kind)))
            .collect(),
    };
    let is_barred = |it: Choice| {
        build.picks.banished.contains(&it) || build.picks.is_locked(it) && build.level_of(it) == 0
    };
    choices.retain(|&it| is_useful(content, build, it) && !is_barred(it));
    let is_new_weapon = |it: Choice| matches!(it, Choice::Weapon(_)) && build.level_of(it) == 0;
    let new_weapons = choices.iter().filter(|&&it| is_new_weapon(it)).count() as f32;
    let weight = |choice| match build.level_of(choice) {
        0 if is_new_weapon(choice) => (MAX_NEW_WEAPONS_WEIGHT / new_weapons).min(1.0),
        0 => 1.0,
        _ => HELD_WEIGHT,
    };
    choices.into_iter().map(|choice| (choice, weight(choice))).collect()
}

/// Whether a ship has room for this card, and would be changed by it.
pub fn is_useful(content: &Content, build: &Build, choice: Choice) -> bool {
    let level = build.level_of(choice);
    match choice {
        Choice::Weapon(_) if level > 0 => level < content.weapon_rules.top_level,
        Choice::Weapon(kind) if content[kind].fuses.is_some() => {
            ready_parts(content, build, kind).is_some()
        }
        Choice::Weapon(_) => {
            let slots = content[build.class].weapon_slots;
            build.weapons.len() < content.levelling.open_slots(slots, build.picks.levels_offered)
        }
        Choice::Artifact(kind) => {
            let (rules, spec) = (&content.artifact_rules, &content[kind]);
            level < rules.top_level
                && (level > 0 || build.artifacts.len() < rules.slots.into())
                && can_trigger(content, build, &spec.trigger)
                && can_help(build, &spec.action)
        }
        Choice::Upgrade(kind) => level < content[kind].top_level,
        Choice::Sector(_) => true,
    }
}

fn can_trigger(content: &Content, build: &Build, trigger: &Trigger) -> bool {
    let is_wanted =
        |tag: DamageTag| trigger.tagged.as_deref().is_none_or(|it| it == <&str>::from(tag));
    let weapons = || build.weapons.iter().map(|held| &content[held.kind]);
    match trigger.signal.as_str() {
        "bullet_hit" => {
            weapons().flat_map(|it| it.secondary_tag.into_iter().chain([it.tag])).any(is_wanted)
        }
        "tagged_kill" | "damage_dealt" => {
            let flames = weapons().filter_map(|it| it.echo.as_ref().map(|_| DamageTag::Fire));
            weapons().map(|it| it.tag).chain(flames).chain([DamageTag::Ram]).any(is_wanted)
        }
        "shield_hit" | "shield_break" => build.shield_max > 0.0,
        "player_damage" => build.shield_max > 0.0 || trigger.tagged.as_deref() != Some("shield"),
        _ => true,
    }
}

fn can_help(build: &Build, action: &Action) -> bool {
    !matches!(action, Action::Mend { hull: 0.0, .. }) || build.shield_max > 0.0
}
