//! What an enemy is born as.

use hitstop_clock::Tick;
use hitstop_protocol::state::{Affixes, Rank, Run, Species};
use hitstop_protocol::{EnemyId, EnemyKind, ticks};

use crate::content::AffixEffect;
use crate::danger::VETERAN_AFFIXES;
use crate::{Content, DangerRule, Dice};

/// A common enemy, with the affixes that its kind always has.
pub(crate) fn species(content: &Content, kind: EnemyKind, tier: u8) -> Species {
    let spec = &content[kind];
    let innate =
        content.affixes.iter().enumerate().filter(|(_, affix)| spec.affixes.contains(&affix.name));
    Species {
        kind,
        tier,
        rank: Rank::Common,
        affixes: innate.fold(Affixes::default(), |set, (index, _)| set.with(index)),
        radius: spec.radius,
        hp_max: (spec.hp * content.enemy_rules.hp_factor(tier)).ceil(),
    }
}

/// Makes an elite or a pack leader of it, with one or more further affixes and no repeats.
pub(crate) fn promote(
    content: &Content,
    run: &Run,
    common: Species,
    rank: Rank,
    dice: &mut Dice,
) -> Species {
    let elite = &content.enemy_rules.elite;
    let mut affixes = common.affixes;
    let more = VETERAN_AFFIXES * u8::from(DangerRule::Veterans.holds_in(run));
    for _ in 0..(dice.between(0.0, elite.affixes.into()).ceil() as u8).saturating_add(more) {
        let open =
            content.affixes.iter().enumerate().filter(|&(index, _)| !affixes.contains(index));
        let rolled = dice.pick(open.map(|(index, affix)| (index, affix.weight)));
        affixes = rolled.map_or(affixes, |index| affixes.with(index));
    }
    let (radius, hp_max) = (common.radius * elite.radius, (common.hp_max * elite.hp).ceil());
    Species { rank, affixes, radius, hp_max, ..common }
}

/// Whether `effect` is phasing, and makes this enemy immune now. It follows from the id and the tick,
/// so it needs no state.
pub fn is_phased_out(effect: &AffixEffect, enemy: EnemyId, now: Tick) -> bool {
    let AffixEffect::Phasing { immune_seconds, period } = *effect else { return false };
    now.0.wrapping_add(enemy.0.wrapping_mul(37)) % u32::from(ticks(period))
        < ticks(immune_seconds).into()
}
