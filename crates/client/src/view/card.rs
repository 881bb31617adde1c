//! A choice, in the words and numbers that its card shows.

use hitstop_protocol::state::{Bonus, Build, Choice};
use hitstop_protocol::{ArtifactKind, DamageTag, SectorKind, UpgradeKind, WeaponKind};
use hitstop_sim::content::{Action, BonusList, Launch};
use hitstop_sim::{Content, fusion_parts};

use crate::paint::heading;

pub struct Card {
    pub choice: Choice,
    pub name: String,
    /// What sort of thing it is, with its tags.
    pub kind: String,
    pub blurb: String,
    /// 0 for something new.
    pub held_level: u8,
    pub top_level: u8,
    pub gains: Vec<String>,
    pub cost: Option<String>,
    /// What it is fused from, or can be fused into.
    pub recipe: Option<String>,
    /// Whether its numbers are of the next level, and not of the one that is held.
    is_offered: bool,
}

impl Card {
    /// As it is offered to `build`.
    pub fn of(choice: Choice, build: &Build, content: &Content) -> Card {
        Card::new(choice, build, content, true)
    }

    /// As `build` holds it.
    pub fn held(choice: Choice, build: &Build, content: &Content) -> Card {
        Card::new(choice, build, content, false)
    }

    fn new(choice: Choice, build: &Build, content: &Content, is_offered: bool) -> Card {
        let card = |blurb: &String, kind: &str| Card {
            choice,
            is_offered,
            name: content.name_of(choice).to_owned(),
            kind: kind.to_owned(),
            blurb: blurb.clone(),
            held_level: build.level_of(choice),
            top_level: content.top_level(choice),
            gains: Vec::new(),
            cost: None,
            recipe: None,
        };
        match choice {
            Choice::Weapon(kind) => {
                let spec = &content[kind];
                let tags = [spec.tag].into_iter().chain(spec.secondary_tag).map(<&str>::from);
                let tags = tags.collect::<Vec<_>>().join(" ");
                card(&spec.blurb, &tags).of_weapon(kind, build, content)
            }
            Choice::Artifact(kind) => {
                card(&content[kind].blurb, "artifact").of_artifact(kind, build, content)
            }
            Choice::Upgrade(kind) => {
                card(&content[kind].blurb, "upgrade").of_upgrade(kind, build, content)
            }
            Choice::Sector(kind) => card(&content[kind].blurb, "sector").of_sector(kind, content),
        }
    }

    /// The level that its numbers change from, if any, and the one that they are of.
    fn levels(&self) -> (Option<u8>, u8) {
        match self.held_level {
            held if !self.is_offered => (None, held.max(1)),
            held => ((held > 0).then_some(held), held.saturating_add(1)),
        }
    }

    pub fn is_fusion(&self, content: &Content) -> bool {
        matches!(self.choice, Choice::Weapon(kind) if content[kind].fuses.is_some())
    }

    fn of_weapon(mut self, kind: WeaponKind, build: &Build, content: &Content) -> Card {
        let (spec, rules, held) = (&content[kind], &content.weapon_rules, self.held_level);
        let parts = fusion_parts(content, build, kind).filter(|_| held == 0);
        let (before, next) = self.levels();
        let next = parts.map_or(next, |[one, other]| one.level.midpoint(other.level));
        let levels = [before, Some(next)];
        let mut tell = |word, value: &dyn Fn(u8) -> f32, unit| {
            let [before, after] = levels.map(|level| level.map(value));
            self.gains.extend(change(word, before, after.unwrap_or_default(), unit));
        };
        tell("Damage", &|level| rules.damage(spec, level, &build.bonuses), "");
        if let Launch::Arc { hops, hops_per_level } = spec.mode.rules().launch {
            tell(
                "Leaps",
                &|level| f32::from(hops) + f32::from(hops_per_level) * f32::from(level - 1),
                "",
            );
        }
        if spec.shots_at(next) > 1 {
            tell("Shots", &|level| spec.shots_at(level).into(), "");
        }
        tell("Reload", &|level| rules.cooldown(spec, level, &build.bonuses), " s");
        self.recipe = match parts {
            Some(parts) => {
                let [one, other] = parts.map(|part| name_of(part.kind, content));
                Some(format!("Fuses {one} + {other}, and frees a slot"))
            }
            None => recipe_for(kind, build, content),
        };
        self
    }

    fn of_artifact(mut self, kind: ArtifactKind, build: &Build, content: &Content) -> Card {
        let (spec, rules, held) = (&content[kind], &content.artifact_rules, self.held_level);
        let power = build.bonuses.factor(Bonus::Damage);
        let figures = match spec.action {
            Action::Nova(ref nova) => vec![("Damage", nova.damage * power, "")],
            Action::Lance { damage, .. } => vec![("Damage", damage * power, "")],
            Action::Flames { damage_per_second, .. } => {
                vec![("Burns", damage_per_second * power, "/s")]
            }
            Action::Mend { hull, shield, .. } => vec![("Hull", hull, ""), ("Shield", shield, "")],
            Action::StarPower { seconds, .. } => vec![("Lasts", seconds, " s")],
            Action::Recharge { boost_seconds, ability_seconds, weapon_seconds, .. } => {
                vec![("Saves", boost_seconds.max(ability_seconds).max(weapon_seconds), " s")]
            }
            Action::Salvo { count, .. } => vec![("Shots", count.into(), "")],
        };
        let (before, next) = self.levels();
        for (word, base, unit) in figures.into_iter().filter(|it| it.1 > 0.0) {
            let at = |level| {
                if word == "Shots" {
                    (base * rules.strength(level)).round()
                } else {
                    base * rules.strength(level)
                }
            };
            self.gains.extend(change(word, before.map(at), at(next), unit));
        }
        self.gains.extend(bonus_lines(&spec.bonuses, '+', if self.is_offered { 1 } else { next }));
        self.cost = spec.cost.as_ref().filter(|_| held == 0 || !self.is_offered).map(|cost| {
            let shares = [("Hull", cost.hull_share), ("Shield", cost.shield_share)];
            let shares = shares.into_iter().filter(|it| it.1 > 0.0);
            let shares = shares.map(|(word, share)| format!("{word} −{}%", number(100.0 * share)));
            shares.chain(bonus_lines(&cost.bonuses, '−', 1)).collect::<Vec<_>>().join(", ")
        });
        self
    }

    fn of_upgrade(mut self, kind: UpgradeKind, build: &Build, content: &Content) -> Card {
        let spec = &content[kind];
        let pools = [
            ("Hull", build.hp_max, spec.hull),
            ("Shield", build.shield_max, spec.shield),
            ("Armour", build.armor, spec.armor),
        ];
        if !self.is_offered {
            let (_, level) = self.levels();
            let gain = |(word, _, each): (_, _, f32)| {
                (each > 0.0).then(|| format!("{word} +{}", number(each * f32::from(level))))
            };
            self.gains.extend(pools.into_iter().filter_map(gain).chain(bonus_lines(
                &spec.bonuses,
                '+',
                level,
            )));
            return self;
        }
        self.gains.extend(
            pools
                .into_iter()
                .filter_map(|(word, now, more)| change(word, Some(now), now + more, "")),
        );
        for (bonus, more) in spec.bonuses.amounts() {
            let (word, scale, unit) = bonus_words(bonus);
            let now = build.bonuses[bonus] + f32::from(bonus.is_share());
            self.gains.extend(change(word, Some(scale * now), scale * (now + more), unit));
        }
        self
    }

    fn of_sector(mut self, kind: SectorKind, content: &Content) -> Card {
        let reward = &content[kind].reward;
        self.gains
            .extend((reward.level_ups > 0).then(|| format!("Level-ups +{}", reward.level_ups)));
        self.gains.extend(
            (reward.xp_share > 0.0).then(|| format!("XP +{}%", number(100.0 * reward.xp_share))),
        );
        self.gains.extend(
            reward.props.iter().map(|it| format!("{} +{}", capitalised(&it.prop), it.count)),
        );
        self
    }
}

/// What it makes with the best of the ship's other weapons, or else with one of its own tag.
fn recipe_for(kind: WeaponKind, build: &Build, content: &Content) -> Option<String> {
    let is_unfused = |kind: WeaponKind| content[kind].fuses.is_none();
    let own = Some(content[kind].family()).filter(|_| is_unfused(kind))?;
    let fusion_with = |other: DamageTag| {
        let makes = |tags| tags == [own, other] || tags == [other, own];
        content
            .weapons
            .iter()
            .find(|it| it.fuses.is_some_and(makes))
            .map(|it| capitalised(&it.name))
    };
    let others = build.weapons.iter().filter(|held| held.kind != kind && is_unfused(held.kind));
    let pairs = others.filter_map(|held| Some((held, fusion_with(content[held.kind].family())?)));
    let (partner, fusion) = match pairs.max_by_key(|(held, _)| held.level) {
        Some((held, fusion)) => (name_of(held.kind, content), fusion),
        None => (<&str>::from(own).to_owned(), fusion_with(own)?),
    };
    Some(format!("+ {partner} → {fusion}, both at level {}", content.weapon_rules.fusion_level()))
}

fn name_of(kind: WeaponKind, content: &Content) -> String {
    capitalised(&content[kind].name)
}

pub fn capitalised(name: &str) -> String {
    let heading = heading(name);
    let mut letters = heading.chars();
    letters.next().into_iter().chain(letters.flat_map(char::to_lowercase)).collect()
}

/// `None` if it would read the same before and after.
fn change(word: &str, before: Option<f32>, after: f32, unit: &str) -> Option<String> {
    match (before.map(number), number(after)) {
        (None, after) => Some(format!("{word} {after}{unit}")),
        (Some(before), after) => {
            (before != after).then(|| format!("{word} {before} → {after}{unit}"))
        }
    }
}

/// Whole from ten up, and to two places below that.
pub fn number(value: f32) -> String {
    (if value < 10.0 { (value * 100.0).round() / 100.0 } else { value.round() }).to_string()
}

fn bonus_lines(bonuses: &BonusList, sign: char, times: u8) -> impl Iterator<Item = String> {
    bonuses.amounts().map(move |(bonus, amount)| {
        let (word, scale, unit) = bonus_words(bonus);
        format!("{word} {sign}{}{unit}", number(scale * amount * f32::from(times)))
    })
}

/// Its name, what multiplies its amount, and the unit of that.
pub fn bonus_words(bonus: Bonus) -> (&'static str, f32, &'static str) {
    let share = |word| (word, 100.0, "%");
    match bonus {
        Bonus::Damage => share("All damage"),
        Bonus::FireRate => share("Rate of fire"),
        Bonus::Speed => share("Speed"),
        Bonus::Ram => share("Ram"),
        Bonus::Magnet => share("Pickup range"),
        Bonus::ShieldRate => share("Shield recharge"),
        Bonus::BoostRate => share("Boost recharge"),
        Bonus::AbilityRate => share("Ability recharge"),
        Bonus::LifeSteal => share("Life steal"),
        Bonus::ChainExplosion => share("Lightning's blast"),
        Bonus::HullRegen => ("Repair", 1.0, "/s"),
        Bonus::Knockback => ("Knockback", 1.0, ""),
        Bonus::Stun => ("Stun", 1.0, " s"),
    }
}

#[cfg(test)]
mod tests {
    use hitstop_protocol::state::Held;

    use super::*;

    fn card(name: &str, held: &[(&str, u8)]) -> Card {
        let content = Content::built_in();
        let kind = |name| content.weapon_named(name).unwrap();
        let weapons = held.iter().map(|&(name, level)| Held { kind: kind(name), level }).collect();
        Card::of(Choice::Weapon(kind(name)), &Build { weapons, ..Build::default() }, &content)
    }

    #[test]
    fn a_weapons_card_gives_its_numbers_before_and_after_with_its_tags_and_recipe() {
        let (content, next) = (Content::built_in(), card("pulse", &[("pulse", 2), ("arc", 1)]));
        let damage =
            |level| content.weapon_rules.damage(&content.weapons[0], level, &Default::default());
        let expected =
            [format!("Damage {:.0} → {}", damage(2), damage(3).round()), "Shots 1 → 2".to_owned()];
        assert_eq!((&next.gains[..2], next.kind.as_str()), (&expected[..], "bullet"));
        assert_eq!(next.recipe.unwrap(), "+ Arc → Glaive, both at level 4");
        let fusion = card("glaive", &[("pulse", 4), ("arc", 6)]);
        assert_eq!(fusion.recipe.unwrap(), "Fuses Pulse + Arc, and frees a slot");
    }

    #[test]
    fn a_held_card_gives_the_numbers_of_its_present_level() {
        let content = Content::built_in();
        let (plating, pulse) = (content.upgrade_named("plating").unwrap(), WeaponKind(0));
        let build = Build {
            weapons: vec![Held { kind: pulse, level: 3 }],
            upgrades: vec![Held { kind: plating, level: 2 }],
            ..Build::default()
        };
        let damage = content.weapon_rules.damage(&content[pulse], 3, &build.bonuses).round();
        assert_eq!(
            Card::held(Choice::Weapon(pulse), &build, &content).gains[0],
            format!("Damage {damage}")
        );
        assert_eq!(
            Card::held(Choice::Upgrade(plating), &build, &content).gains,
            ["Hull +50", "Armour +6"]
        );
    }

    #[test]
    fn every_built_in_card_has_a_number_and_every_cost_is_told() {
        let content = Content::built_in();
        let all = (0..content.weapons.len() as u8)
            .map(|it| Choice::Weapon(WeaponKind(it)))
            .chain((0..content.artifacts.len() as u8).map(|it| Choice::Artifact(ArtifactKind(it))))
            .chain((0..content.upgrades.len() as u8).map(|it| Choice::Upgrade(UpgradeKind(it))))
            .chain((0..content.sectors.len() as u8).map(|it| Choice::Sector(SectorKind(it))));
        let cards: Vec<_> = all.map(|it| Card::of(it, &Build::default(), &content)).collect();
        cards.iter().for_each(|card| assert!(!card.gains.is_empty(), "{}", card.name));
        assert_eq!(
            cards.iter().filter(|it| it.cost.as_ref().is_some_and(|it| it.contains('−'))).count(),
            6
        );
    }
}
