//! The last hit on the player, through each stage of the damage chain.

use hitstop_protocol::{DamageOutcome, DamageRecord, DamageSource};
use hitstop_sim::Content;

pub fn stages(record: Option<&DamageRecord>, content: &Content) -> Vec<(&'static str, String)> {
    let Some(record) = record else { return vec![("none yet", String::new())] };
    let (hit, after_armor) = (record.hit, record.hit.amount * record.armor_factor);
    let outcome = match record.outcome {
        DamageOutcome::Invulnerable => "invulnerable".to_owned(),
        DamageOutcome::AlreadyDown => "already down".to_owned(),
        DamageOutcome::Nullified => "nullified".to_owned(),
        DamageOutcome::Shield => "shield".to_owned(),
        DamageOutcome::ShieldBreak => "shield, broken".to_owned(),
        DamageOutcome::Hull => format!("hull × {:.2}", hit.hull_multiplier),
        DamageOutcome::Destroyed => format!("hull × {:.2}, destroyed", hit.hull_multiplier),
    };
    vec![
        ("source", source(hit.source, content)),
        ("amount", format!("{:.1}", hit.amount)),
        ("armour", format!("× {:.2} = {after_armor:.1}", record.armor_factor)),
        ("threshold", format!("× {:.2} = {:.1}", record.threshold_factor, record.final_damage)),
        ("knockback", format!("{:.1}", record.knockback)),
        ("outcome", outcome),
        ("shield left", format!("{:.1}", record.shield_after)),
        ("hull left", format!("{:.1}", record.hp_after)),
    ]
}

/// The enemy's kind comes from the network, and may not exist.
fn source(source: DamageSource, content: &Content) -> String {
    let (means, kind) = match source {
        DamageSource::Hazard => return "hazard".to_owned(),
        DamageSource::Bullet(kind) => ("bullet", kind),
        DamageSource::Blast(kind) => ("blast", kind),
        DamageSource::Slam(kind) => ("slam", kind),
        DamageSource::Zone(kind) => ("zone", kind),
        DamageSource::Affix(kind) => ("affix", kind),
        DamageSource::Script => return "script".to_owned(),
    };
    let enemy = content.enemies.get(usize::from(kind.0)).map_or("unknown", |spec| &spec.name);
    format!("{means}, {enemy}")
}

#[cfg(test)]
mod tests {
    use hitstop_protocol::{Angle, EnemyKind, PlayerHit, ShipId};

    use super::*;

    #[test]
    fn a_trace_shows_what_each_stage_left_even_from_an_unknown_enemy() {
        let record = DamageRecord {
            ship: ShipId(0),
            hit: PlayerHit::new(20.0, Angle::default(), DamageSource::Slam(EnemyKind(u8::MAX))),
            armor_factor: 0.5,
            threshold_factor: 0.8,
            final_damage: 8.0,
            knockback: 6.5,
            outcome: DamageOutcome::Hull,
            shield_after: 0.0,
            hp_after: 2.0,
        };
        let stages = stages(Some(&record), &Content::built_in());
        for ((_, stage), ending) in stages.iter().zip(["slam, unknown", "20.0", "= 10.0", "= 8.0"])
        {
            assert!(stage.ends_with(ending), "{stage}");
        }
    }
}
