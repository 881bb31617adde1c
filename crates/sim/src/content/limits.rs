//! The bounds of every number, text and list in the content. They keep a tick's work bounded and its
//! arithmetic finite, whoever wrote the files.

use hitstop_protocol::state::{Affixes, Build};

use super::file::{ContentError, File, Item, Value};

const MAX_TEXT: usize = 120;

/// By the end of the key. The first row that fits applies.
const NUMBERS: &[(&[&str], f64, f64)] = &[
    (&["ship.hull"], -0.95, 0.95),
    (&["difficulty_step"], 0.0, 0.9),
    (&["half_size"], 800.0, 2400.0),
    (&["rocks"], 0.0, 100.0),
    (&["radii"], 16.0, 130.0),
    (&["hull_share"], 0.0, 0.9),
    (&["shield_share", "skip_share", "refund"], 0.0, 1.0),
    (&["arc"], 0.05, 3.2),
    (&["pincer.window"], 0.0, 4.0),
    (&["relaunches"], 0.0, 4.0),
    (&["launch.multiplier"], 0.0, 4.0),
    (&["event.seconds", "event_interval", "hold_seconds", "vote_seconds"], 1.0, 600.0),
    (&["interval"], 0.1, 600.0),
    (&["boost_seconds", "ability_seconds", "weapon_seconds", "entrance_seconds"], 0.0, 120.0),
    (&["rerolls", "banishes", "level_ups", "per_level", "event.boxes"], 0.0, 16.0),
    (&["levels_per_slot", "fusion_level"], 1.0, 32.0),
    (&["boost_rate", "ability_rate", "xp_share"], 0.0, 10.0),
    (&["scatter", "ring.widest", "stampede.width"], 0.0, 2000.0),
    (&["pull"], 0.0, 4000.0),
    (&["level.speed"], 0.5, 2.0),
    (&["slow_motion"], 0.1, 1.0),
    (&["enemy.speed", "strike_speed", "push", "threshold", "knockback"], 0.0, 4000.0),
    (&["bonuses.speed", "star_power.speed"], 0.0, 3.0),
    (&["speed", "top_speed", "parting_speed"], 1.0, 5000.0),
    (&["bonuses.damage", "bonuses.ram", "fire_rate", "magnet", "chain_explosion"], 0.0, 10.0),
    (&["hp"], 0.01, 1e7),
    (&["mass", "thrust", "base"], 1.0, 1e5),
    (&["armor"], 0.0, 100.0),
    (&["scale"], 4.0, 60.0),
    (&["enemy.radius", "prop.radius"], 1.0, 100.0),
    (&["elite.radius"], 0.5, 2.0),
    (&["drag", "grip"], 0.0, 30.0),
    (&["turn"], 0.5, 200.0),
    (&["spread"], 0.0, 6.3),
    (&["share", "below", "falloff", "factor", "life_steal", "orb_share", "repair_share"], 0.0, 1.0),
    (&["share_per_second", "comfortable_loss", "drift", "squad_tiers", "hp_growth"], 0.0, 1.0),
    (&["radius", "blast_radius", "width", "widest", "hop_range", "magnet_range"], 0.0, 1000.0),
    (&["pickup_range", "chain_explosion_radius"], 0.0, 1000.0),
    (&["range", "travel", "length", "distance", "keep_distance", "arming_distance"], 0.0, 2000.0),
    (&["weapon.cooldown", "prop_interval", "elite_interval", "period"], 0.05, 600.0),
    (&["level.seconds"], 1.0, 1000.0),
    (&["global_cooldown"], 0.0, 4.0),
    (&["seconds", "cooldown", "contact_cooldown", "part_cooldown", "shield_delay"], 0.0, 120.0),
    (&["wind_up", "strike", "recover", "warning", "lead", "stun", "window"], 0.0, 120.0),
    (&["immune_seconds", "results_seconds", "orb_seconds", "box_seconds"], 0.0, 600.0),
    (&["from_second", "at_second"], 0.0, 1000.0),
    (&["weapon_slots", "slots"], 1.0, 8.0),
    (&["star_power.shots"], 1.0, 4.0),
    (&["top_level", "more_at", "shots", "count", "most_stacks"], 1.0, 32.0),
    (&["bullets", "most_targets", "hops"], 1.0, 64.0),
    (&["hops_per_level", "orbs", "pack_size", "most_props", "affixes"], 0.0, 32.0),
    (&["tokens", "most_tokens"], 0.0, 99.0),
    (&["tiers"], 0.0, 100.0),
    (&["spawns_per_second"], 0.0, 1000.0),
    (&["most_enemies", "most_orbs"], 0.0, 20_000.0),
    (&["least", "most", "squad_growth", "damage_growth", "rate_growth", "growth"], 0.0, 10.0),
    (
        &["multiplier", "hull_multiplier", "damage_multiplier", "per_stack", "enemy.shield"],
        0.0,
        100.0,
    ),
    (&["xp_factor", "tier_xp", "depth_xp"], 0.0, 100.0),
    (&["shake", "hit_shake"], 0.0, 40.0),
    (&["boxes.elite", "boxes.pack_leader", "boxes.champion"], 0.0, 8.0),
    (
        &["damage", "least_damage", "most_damage", "damage_per_second", "least_hit", "flat"],
        0.0,
        1e6,
    ),
    (&["hull", "shield", "shield_rate", "hull_regen", "priority", "weight"], 0.0, 1e6),
    (&["xp", "elite_bonus_xp", "boss_bonus_xp", "milestone_xp", "linear", "square"], 0.0, 1e6),
];

/// By the whole key. No other may be a list: serde would fill a table's fields from one, and their
/// numbers would have no keys to be judged by.
const LISTS: &[(&[&str], usize, usize)] = &[
    (&["ship", "enemy", "weapon", "level"], 1, 200),
    (&["affix"], 0, Affixes::CAPACITY),
    (&["upgrade"], 0, Build::MAX_HELD),
    (&["enemy.attack", "boss.bodies"], 1, 8),
    (&["ship.weapons", "weapon.more_at"], 0, 8),
    (&["ship.hull"], 2, 16),
    (&["artifact", "boss", "prop", "enemy.affixes", "level.guests", "level.mix"], 0, 200),
    (&["event", "sector"], 0, 32),
    (&["level.other_bosses", "sector.natives", "sector.reward.props"], 0, 16),
    (&["level.tiers", "level.spawns_per_second", "director.event_interval"], 2, 2),
    (&["weapon.fuses", "sector.arena.radii"], 2, 2),
    (&["all.milestone_xp", "loot.milestone_xp"], 5, 5),
];
const LIST_OF_LISTS: &str = "ship.hull";

pub(super) fn check(file: &File) -> Result<(), ContentError> {
    let fault = file.items.iter().find_map(|item| Some(file.fault(item, complaint(item)?)));
    fault.map_or(Ok(()), Err)
}

/// Call this once the keys are known to be real ones. No number has a limit by default, so a new key
/// cannot be used until it has a row here.
pub(super) fn check_all_are_listed(file: &File) -> Result<(), ContentError> {
    let is_unlisted =
        |item: &&Item| matches!(item.value, Value::Number(_)) && range_of(item).is_none();
    let unlisted = file.items.iter().find(is_unlisted);
    unlisted.map_or(Ok(()), |item| {
        Err(file.fault(item, "this key has no range in limits.rs".to_owned()))
    })
}

fn range_of(item: &Item) -> Option<(f64, f64)> {
    let row = NUMBERS.iter().find(|(keys, ..)| keys.iter().any(|key| item.is(key)));
    row.map(|&(_, low, high)| (low, high))
}

fn complaint(item: &Item) -> Option<String> {
    match item.value {
        Value::Number(number) => {
            let (low, high) = range_of(item)?;
            let fits = (low..=high).contains(&number);
            (!fits).then(|| format!("expected a number from {low} to {high}, not {number}"))
        }
        Value::List { length, is_nested } => {
            let row = LISTS.iter().find(|(keys, ..)| keys.contains(&item.key.as_str()));
            let Some(&(_, low, high)) = row.filter(|_| !is_nested || item.key == LIST_OF_LISTS)
            else {
                return Some("a list does not belong here".to_owned());
            };
            let fits = (low..=high).contains(&length);
            (!fits).then(|| format!("expected from {low} to {high} entries, not {length}"))
        }
        Value::Text(ref text) => {
            let is_plain = !text.is_empty() && !text.chars().any(char::is_control);
            let fits = is_plain && text.chars().count() <= MAX_TEXT;
            (!fits).then(|| format!("expected one line of 1 to {MAX_TEXT} characters"))
        }
        Value::Other => None,
    }
}
