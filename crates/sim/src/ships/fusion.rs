//! Two well-levelled weapons fuse, by their tags, into one.

use hitstop_protocol::WeaponKind;
use hitstop_protocol::state::{Build, Held};

use crate::Content;

/// The two weapons of a build that would make `fusion`: of each tag, the one with the highest level.
/// `None` if it lacks one, or if that is no fusion. Their levels may still be too low.
pub fn fusion_parts(
    content: &Content,
    build: &Build,
    fusion: WeaponKind,
) -> Option<[Held<WeaponKind>; 2]> {
    let best = |tag, other: Option<Held<WeaponKind>>| {
        let fits = |held: &Held<WeaponKind>| {
            let spec = &content[held.kind];
            spec.fuses.is_none() && spec.family() == tag && Some(*held) != other
        };
        build.weapons.iter().copied().filter(fits).max_by_key(|held| held.level)
    };
    let [one, other] = content[fusion].fuses?;
    let first = best(one, None)?;
    Some([first, best(other, Some(first))?])
}

/// Those parts, if both are of the level to fuse.
pub(super) fn ready_parts(
    content: &Content,
    build: &Build,
    fusion: WeaponKind,
) -> Option<[Held<WeaponKind>; 2]> {
    let needed = content.weapon_rules.fusion_level();
    fusion_parts(content, build, fusion).filter(|parts| parts.iter().all(|it| it.level >= needed))
}
