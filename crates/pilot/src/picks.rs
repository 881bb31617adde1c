//! What a bot says to an offer.

use hitstop_clock::Tick;
use hitstop_protocol::Answer;
use hitstop_protocol::state::{Choice, Occasion, Ship};
use hitstop_sim::{Content, Dice};

/// With less of its hull than this, a bot takes the repair in place of a card.
const DESPERATE_HULL: f32 = 0.2;

/// `None` without an offer.
///
/// A bot takes any fusion, and leans toward weapons. It has no favourites among them, so that a balance
/// table judges the weapons and not the bot's taste.
pub fn choose(content: &Content, Ship { id, build, vitals, .. }: &Ship) -> Option<Answer> {
    let (picks, rules) = (&build.picks, &content.levelling);
    let find = |is_it: &dyn Fn(Choice) -> bool| {
        (0..).zip(&picks.offer).find(|it| is_it(*it.1)).map(|it| it.0)
    };
    let fusion = find(
        &|choice| matches!(choice, Choice::Weapon(kind) if content[kind].fuses.is_some() && build.level_of(choice) == 0),
    );
    let has_paid = build.artifacts.iter().any(|held| content[held.kind].cost.is_some());
    let second_cost = find(
        &|choice| matches!(choice, Choice::Artifact(kind) if content[kind].cost.is_some() && has_paid && build.level_of(choice) == 0),
    );
    let is_level_up = picks.occasion == Occasion::LevelUp;
    let is_desperate =
        vitals.is_flying() && vitals.hp < DESPERATE_HULL * build.hp_max && rules.skip_share > 0.0;
    let has_no_weapon = find(&|choice| matches!(choice, Choice::Weapon(_))).is_none();
    let wishes = [
        fusion.map(Answer::Take),
        second_cost.map(Answer::Banish),
        (is_level_up && is_desperate).then_some(Answer::Skip),
        (is_level_up && has_no_weapon).then_some(Answer::Reroll),
    ];
    wishes
        .into_iter()
        .flatten()
        .find(|&it| picks.allows(it, rules.rerolls, rules.banishes))
        .or_else(|| {
            let weights = picks.offer.iter().map(|choice| match choice {
                Choice::Weapon(_) => 2.5,
                Choice::Artifact(_) | Choice::Upgrade(_) | Choice::Sector(_) => 1.0,
            });
            let occasion = Tick(picks.offer_number.into());
            Dice::new(build.class.0.into(), id.0.into(), occasion)
                .pick((0..).zip(weights))
                .map(Answer::Take)
        })
}
