//! Level-ups and boxes queue up as picks, each an offer of up to three choices. A vote goes before them all.

use std::mem;

use bevy_ecs::prelude::*;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Build, Choice, Held, Occasion, Picks, Run, Ship};
use hitstop_protocol::{Answer, ShipId};

use super::fusion::ready_parts;
use super::offers;
use crate::content::Cost;
use crate::setting::Setting;
use crate::{Content, Dice};

/// Keeps these rolls apart from the enemies', whose subjects are their ids.
const SALT: u64 = 0x7069_636b;

/// Gives a ship the thing chosen, or its next level.
pub fn grant(content: &Content, ship: &mut Ship, choice: Choice) {
    fn raise<Kind: PartialEq>(held: &mut Vec<Held<Kind>>, kind: Kind) {
        match held.iter_mut().find(|held| held.kind == kind) {
            Some(held) => held.level = held.level.saturating_add(1),
            None => held.push(Held { kind, level: 1 }),
        }
    }
    let is_new = ship.build.level_of(choice) == 0;
    let (build, vitals) = (&mut ship.build, &mut ship.vitals);
    match choice {
        Choice::Weapon(kind) => match ready_parts(content, build, kind).filter(|_| is_new) {
            Some(parts @ [one, other]) => {
                build.weapons.retain(|held| !parts.contains(held));
                build.weapons.push(Held { kind, level: one.level.midpoint(other.level) });
            }
            None => raise(&mut build.weapons, kind),
        },
        Choice::Artifact(kind) => {
            raise(&mut build.artifacts, kind);
            content[kind].bonuses.add_to(&mut build.bonuses);
            content[kind].cost.iter().filter(|_| is_new).for_each(|cost| pay(cost, ship));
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
        Choice::Sector(kind) => build.picks.vote = Some(kind),
    }
}

fn pay(cost: &Cost, Ship { build, vitals, .. }: &mut Ship) {
    cost.bonuses.take_from(&mut build.bonuses);
    build.hp_max *= 1.0 - cost.hull_share;
    build.shield_max *= 1.0 - cost.shield_share;
    (vitals.hp, vitals.shield) = (vitals.hp.min(build.hp_max), vitals.shield.min(build.shield_max));
}

/// Answers the ship's offer and makes the next. An answer to any other offer does nothing.
pub(crate) fn pick(
    setting: &Setting,
    run: &Run,
    ship: &mut Ship,
    offer_number: u16,
    answer: Answer,
) {
    let (picks, rules) = (&mut ship.build.picks, &setting.levelling);
    if picks.offer_number != offer_number || !picks.allows(answer, rules.rerolls, rules.banishes) {
        return;
    }
    match answer {
        Answer::Take(index) => {
            let choice = mem::take(&mut picks.offer)[usize::from(index)];
            grant(setting, ship, choice);
        }
        Answer::Reroll => {
            picks.rerolls_used += 1;
            let passed_over = mem::take(&mut picks.offer);
            deal(setting, run, ship.id, &mut ship.build, &passed_over);
        }
        Answer::Banish(index) => {
            picks.banished.push(picks.offer.remove(index.into()));
            deal(setting, run, ship.id, &mut ship.build, &[]);
        }
        Answer::Skip => {
            picks.offer.clear();
            let repair = ship.build.hp_max * rules.skip_share * f32::from(ship.vitals.is_flying());
            ship.vitals.hp = ship.build.hp_max.min(ship.vitals.hp + repair);
        }
    }
    offer_next(setting, run, ship.id, &mut ship.build);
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
    follow_vote(run, &mut build.picks);
    while build.picks.offer.is_empty()
        && let Some(occasion) = take_occasion(&mut build.picks, run.level_ups)
    {
        if occasion == Occasion::LevelUp {
            setting.levelling.bonuses.add_to(&mut build.bonuses);
        }
        build.picks.occasion = occasion;
        deal(setting, run, ship, build, &[]);
    }
}

/// Puts the ballot in front of a ship that has yet to vote, and afterwards gives it its offer back.
fn follow_vote(run: &Run, picks: &mut Picks) {
    picks.vote = picks.vote.filter(|_| run.vote.is_some());
    let ballot = run.vote.filter(|_| picks.vote.is_none()).map(|it| it.options.map(Choice::Sector));
    match ballot {
        Some(ballot) if picks.offer == ballot => return,
        Some(ballot) if picks.is_ballot() => picks.offer = ballot.into(),
        Some(ballot) => picks.held_back = mem::replace(&mut picks.offer, ballot.into()),
        None if picks.is_ballot() || !picks.held_back.is_empty() => {
            picks.offer = mem::take(&mut picks.held_back)
        }
        None => return,
    }
    picks.offer_number = picks.offer_number.wrapping_add(1);
}

/// Fills the offer, under a new number.
fn deal(setting: &Setting, run: &Run, ship: ShipId, build: &mut Build, passed_over: &[Choice]) {
    build.picks.offer_number = build.picks.offer_number.wrapping_add(1);
    let turn = Tick(build.picks.offer_number.into());
    let mut dice = Dice::new(run.plan.seed ^ SALT, ship.0.into(), turn);
    offers::fill(setting, build, passed_over, &mut dice);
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
