//! Entries that other numbers keep from ever acting. They are not faults, since a host who shortens a
//! level or lowers a top level may well mean that, but the host is told.

use hitstop_protocol::ticks;

use super::Content;
use super::file::{ContentError, File, Item, Value};

pub(super) fn find(content: &Content, files: &[File]) -> Vec<ContentError> {
    let in_file = |file: &File| -> Vec<_> {
        file.items.iter().filter_map(|item| Some(file.fault(item, cause(content, item)?))).collect()
    };
    files.iter().flat_map(in_file).collect()
}

fn cause(content: &Content, item: &Item) -> Option<String> {
    let Value::Number(number) = item.value else { return None };
    let (number, level) = (number as f32, content.levels.get(item.entry));
    let (is_unused, cause) = match item.key.as_str() {
        "level.guests.at_second" | "level.mix.from_second" => {
            (level?.boss.is_none() && number >= level?.seconds, "the level has ended by then")
        }
        "level.spawns_per_second" | "level.elite_interval" => (
            number > 0.0 && level?.mix_at(f32::INFINITY).next().is_none(),
            "the level's mix has no entry with a weight above 0",
        ),
        "weapon.more_at" => {
            (number > content.weapon_rules.top_level.into(), "that is above the top level")
        }
        "prop.orbs" | "prop.orb_share" => {
            let prop = content.props.get(item.entry)?;
            (
                number > 0.0 && (prop.orbs == 0 || prop.orb_share == 0.0),
                "it takes both orbs and an orb_share",
            )
        }
        "director.pressure.most" => {
            (number < content.director.pressure.least, "it is below `least`")
        }
        "weapon.echo.seconds" | "artifact.action.flames.seconds" => {
            (ticks(number) == 0, "the flames go out before they burn")
        }
        _ => return None,
    };
    is_unused.then(|| format!("this has no effect: {cause}"))
}
