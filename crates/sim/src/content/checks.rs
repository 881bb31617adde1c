//! The checks that look at more than one value.

use glam::Vec2;
use hitstop_protocol::{Signal, SignalKind};

use super::file::{ContentError, File, Item, Value};
use super::tables::{self, BUILT_IN};
use super::{AffixEffect, Content, EnemyRole, MOMENTS, Trigger};

type Checked = Result<(), ContentError>;

pub(super) fn check(content: &Content, files: &[File]) -> Checked {
    for file in files {
        names_are_unique(file)?;
        for item in &file.items {
            reference_exists(content, item).map_err(|message| file.fault(item, message))?;
        }
    }
    hulls_are_convex(content, File::named(files, "ships.toml"))?;
    phases_end(content, File::named(files, "enemies.toml"))?;
    anchors_can_fall(content, File::named(files, "enemies.toml"))?;
    let artifacts = content.artifacts.iter().map(|spec| Some(&spec.trigger));
    triggers_can_fire(artifacts, "artifact", File::named(files, "artifacts.toml"))?;
    let passives = content.ships.iter().map(|spec| Some(&spec.passive.as_ref()?.trigger));
    triggers_can_fire(passives, "ship.passive", File::named(files, "ships.toml"))?;
    bosses_can_fall(content, File::named(files, "bosses.toml"))?;
    pools_have_a_boss(content, File::named(files, "run.toml"))?;
    ["run.toml", "events.toml", "sectors.toml"]
        .into_iter()
        .try_for_each(|name| only_bosses_field_their_bodies(content, File::named(files, name)))
}

fn texts<'a>(file: &'a File) -> impl Iterator<Item = (&'a Item, &'a str)> {
    file.items.iter().filter_map(|item| match &item.value {
        Value::Text(text) => Some((item, text.as_str())),
        _ => None,
    })
}

fn names_are_unique(file: &File) -> Checked {
    let mut seen = std::collections::HashSet::new();
    let names_an_entry =
        |item: &Item| item.key.split_once('.').is_some_and(|(_, key)| key == "name");
    let repeat = texts(file).find(|(item, name)| names_an_entry(item) && !seen.insert(*name));
    repeat.map_or(Ok(()), |(item, name)| Err(file.fault(item, format!("{name:?} is used twice"))))
}

fn reference_exists(content: &Content, item: &Item) -> Result<(), String> {
    let Value::Text(name) = &item.value else { return Ok(()) };
    let (top, last) = item.key.rsplit_once('.').unwrap_or_default();
    let what = tables::list_named_by(last).unwrap_or(last);
    let known: Vec<&str> = match what {
        "weapon" => content.weapons.iter().map(|it| &*it.name).collect(),
        "enemy" => content.enemies.iter().map(|it| &*it.name).collect(),
        "affix" => content.affixes.iter().map(|it| &*it.name).collect(),
        "boss" => content.bosses.iter().map(|it| &*it.name).collect(),
        "prop" => content.props.iter().map(|it| &*it.name).collect(),
        "signal" => [Signal::NAMES, &MOMENTS].concat(),
        "look" | "sound" => tables::names(&BUILT_IN, top).collect(),
        _ => return Ok(()),
    };
    if known.contains(&name.as_str()) {
        return Ok(());
    }
    Err(format!("there is no {what} named {name:?}; choose from {}", known.join(", ")))
}

fn hulls_are_convex(content: &Content, file: &File) -> Checked {
    let is_convex = |hull: &[Vec2]| {
        let edges = hull.iter().zip(hull.iter().cycle().skip(1));
        let is_outer = |(&from, &to): (&Vec2, &Vec2)| {
            hull.iter().filter(|&&corner| (to - from).perp_dot(corner - from) > 1e-4).count() + 2
                == hull.len()
        };
        hull.len() >= 3 && edges.into_iter().all(is_outer)
    };
    content.ships.iter().position(|ship| !is_convex(&ship.hull)).map_or(Ok(()), |entry| {
        let message = "expected three or more corners of a convex shape, counter-clockwise";
        Err(file.fault_at(entry, "ship.hull", message.to_owned()))
    })
}

fn role_of(content: &Content, name: &str) -> Option<EnemyRole> {
    content.enemy_named(name).map(|kind| content[kind].role)
}

fn phases_end(content: &Content, file: &File) -> Checked {
    for (entry, spec) in content.enemies.iter().enumerate() {
        let Some(change) = &spec.becomes else { continue };
        let Some(next) = content.enemy_named(&change.enemy).map(|kind| &content[kind]) else {
            continue;
        };
        let message = if next.role != spec.role {
            format!("{:?} must have the same role as this enemy", next.name)
        } else if next.becomes.as_ref().is_some_and(|later| later.below >= change.below) {
            format!("{:?} must change at a lower share of its health than this enemy", next.name)
        } else {
            continue;
        };
        return Err(file.fault_at(entry, "enemy.becomes.enemy", message));
    }
    Ok(())
}

fn anchors_can_fall(content: &Content, file: &File) -> Checked {
    let anchored = content.affixes.iter().filter(|it| matches!(it.effect, AffixEffect::Anchored));
    let immortal = content.enemies.iter().position(|enemy| {
        enemy.role == EnemyRole::Anchor
            && anchored.clone().any(|it| enemy.affixes.contains(&it.name))
    });
    immortal.map_or(Ok(()), |entry| {
        let message = "an anchor that is anchored keeps itself immune for ever";
        Err(file.fault_at(entry, "enemy.affixes", message.to_owned()))
    })
}

fn triggers_can_fire<'a>(
    triggers: impl Iterator<Item = Option<&'a Trigger>>,
    owner: &str,
    file: &File,
) -> Checked {
    for (entry, trigger) in triggers.enumerate() {
        let Some(Trigger { signal, tagged: Some(tag), .. }) = trigger else { continue };
        let advice = match signal.parse().map(|kind| (kind, SignalKind::tags(kind))) {
            Ok((_, tags)) if tags.contains(&tag.as_str()) => continue,
            Ok((SignalKind::EnemyKill, _)) => {
                "listen to \"tagged_kill\", or remove `tagged`".to_owned()
            }
            Ok((_, [])) | Err(_) => "remove `tagged`".to_owned(),
            Ok((_, tags)) => format!("choose from {}", tags.join(", ")),
        };
        let message = format!("{signal:?} has no tag {tag:?}, so this would never fire; {advice}");
        return Err(file.fault_at(entry, &format!("{owner}.trigger.tagged"), message));
    }
    Ok(())
}

fn bosses_can_fall(content: &Content, file: &File) -> Checked {
    let is_sharer = |name: &str| role_of(content, name) == Some(EnemyRole::Sharer);
    let lacking =
        content.bosses.iter().position(|boss| !boss.bodies.iter().any(|it| is_sharer(&it.enemy)));
    lacking.map_or(Ok(()), |entry| {
        let message = "a boss needs a body whose role is \"sharer\", or it could never fall";
        Err(file.fault_at(entry, "boss.bodies", message.to_owned()))
    })
}

fn pools_have_a_boss(content: &Content, file: &File) -> Checked {
    let lacking =
        content.levels.iter().position(|it| it.boss.is_none() && !it.other_bosses.is_empty());
    lacking.map_or(Ok(()), |entry| {
        Err(file.fault_at(entry, "level.other_bosses", "name one of them as `boss`".to_owned()))
    })
}

fn only_bosses_field_their_bodies(content: &Content, file: &File) -> Checked {
    let is_boss_body =
        |name| matches!(role_of(content, name), Some(EnemyRole::Sharer | EnemyRole::Anchor));
    let stray = texts(file).find(|&(item, name)| item.is("enemy") && is_boss_body(name));
    stray.map_or(Ok(()), |(item, name)| {
        Err(file.fault(item, format!("{name:?} is part of a boss, and can only arrive with one")))
    })
}
