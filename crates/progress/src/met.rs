use std::collections::BTreeSet;

use hitstop_sim::Content;
use serde::{Deserialize, Serialize};

use crate::{ContentName, UnknownKeys};

/// What a squad has met in a run, or a player in all of theirs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Met {
    pub weapons: BTreeSet<ContentName>,
    pub artifacts: BTreeSet<ContentName>,
    pub enemies: BTreeSet<ContentName>,
    pub bosses: BTreeSet<ContentName>,
    pub events: BTreeSet<ContentName>,
    pub sectors: BTreeSet<ContentName>,
    #[serde(flatten)]
    unknown: UnknownKeys,
}

impl Met {
    /// Adds those of `other` that `content` has.
    pub(crate) fn add(&mut self, other: &Met, content: &Content) {
        let add =
            |own: &mut BTreeSet<_>, more: &BTreeSet<ContentName>, has: &dyn Fn(&str) -> bool| {
                own.extend(more.iter().filter(|name| has(name)).cloned())
            };
        add(&mut self.weapons, &other.weapons, &|it| content.weapon_named(it).is_some());
        add(&mut self.artifacts, &other.artifacts, &|it| content.artifact_named(it).is_some());
        add(&mut self.enemies, &other.enemies, &|it| content.enemy_named(it).is_some());
        add(&mut self.bosses, &other.bosses, &|it| content.boss_named(it).is_some());
        add(&mut self.events, &other.events, &|it| content.event_named(it).is_some());
        add(&mut self.sectors, &other.sectors, &|it| content.sector_named(it).is_some());
    }
}

/// Allocates only for a name that is new.
pub(crate) fn note(names: &mut BTreeSet<ContentName>, name: &str) {
    if !names.contains(name) {
        names.insert(name.into());
    }
}
