//! Everything that a host can tune, read from TOML. `docs/content.md` describes the files.

mod admission;
mod affix;
mod artifact;
mod boss;
mod checks;
mod enemy;
mod event;
mod file;
mod layers;
mod level;
mod limits;
mod loot;
mod orphans;
mod sector;
mod ship;
mod sources;
mod tables;
mod unused;
mod upgrade;
mod weapon;
mod weapon_mode;

use std::ops::Index;
use std::sync::{Arc, LazyLock};

pub(crate) use admission::{Admissible, is_amount, lists};
pub use affix::{AffixEffect, AffixSpec};
pub use artifact::{Action, ArtifactRules, ArtifactSpec, Cost, MOMENTS, Nova, Trigger};
pub use boss::{BossRules, BossSpec, Cinematic, DeathEffect, DeathHook};
pub use enemy::{
    Attack, AttackEffect, Brood, EnemyRole, EnemyRules, EnemySpec, OnDeath, Shell, Timing, Volley,
};
pub use event::{EventEffect, EventSpec, Hazard};
pub use file::ContentError;
use file::File;
use hitstop_protocol::state::{Affixes, Choice, LevelProgress};
use hitstop_protocol::{
    ArtifactKind, BossKind, EnemyKind, EventKind, HitKind, PropKind, SectorKind, ShipClass,
    UpgradeKind, WeaponKind,
};
pub use layers::Layers;
pub use level::{DirectorRules, LevelSpec, Pressure};
pub use loot::{LootRules, PropSpec};
pub use sector::{Reward, SectorSpec};
use serde::Deserialize;
pub use ship::{Abilities, Ability, BoostSpec, FlightSpec, LaunchRules, RamSpec, ShipSpec};
pub use sources::Sources;
pub(crate) use upgrade::squad_factor;
pub use upgrade::{BonusList, LevellingRules, UpgradeSpec};
pub use weapon::{Aim, WeaponRules, WeaponSpec};
pub use weapon_mode::{Guidance, Launch, Reach, ShotRules, Solidity, WeaponMode};

#[derive(Debug)]
pub struct Content {
    pub abilities: Abilities,
    pub ships: Vec<ShipSpec>,
    pub weapon_rules: WeaponRules,
    pub weapons: Vec<WeaponSpec>,
    pub enemy_rules: EnemyRules,
    pub enemies: Vec<EnemySpec>,
    /// The highest priority first.
    pub affixes: Vec<AffixSpec>,
    pub boss_rules: BossRules,
    pub bosses: Vec<BossSpec>,
    pub artifact_rules: ArtifactRules,
    pub artifacts: Vec<ArtifactSpec>,
    pub levelling: LevellingRules,
    pub upgrades: Vec<UpgradeSpec>,
    pub loot: LootRules,
    pub props: Vec<PropSpec>,
    pub director: DirectorRules,
    pub levels: Vec<LevelSpec>,
    pub events: Vec<EventSpec>,
    pub sectors: Vec<SectorSpec>,
    /// Entries that the other numbers never let act, and built-in ones that were left out.
    pub unused: Vec<ContentError>,
    /// The text that all this came from, for passing on to clients.
    pub sources: Sources,
    /// Two sims agree only if their contents have the same hash.
    pub hash: u64,
}

/// Reads a file's top-level keys into a tuple.
macro_rules! read {
    ($file:expr, $($key:ident: $type:ty),*) => {{
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Top {
            $($key: $type),*
        }
        let top: Top = $file.read()?;
        ($(top.$key,)*)
    }};
}

impl Content {
    pub fn built_in() -> Arc<Content> {
        static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
            Arc::new(Content::parse(Sources::built_in()).expect("the built-in content is valid"))
        });
        CONTENT.clone()
    }

    /// A file that is the built-in one loses the entries that name what another file lacks.
    pub fn parse(sources: Sources) -> Result<Content, ContentError> {
        let is_built_in = std::array::from_fn(|file| sources.0[file] == sources::EMBEDDED[file].1);
        Content::parse_over(sources, is_built_in)
    }

    fn parse_over(
        mut sources: Sources,
        is_built_in: [bool; sources::EMBEDDED.len()],
    ) -> Result<Content, ContentError> {
        let is_changed = sources != Sources::built_in();
        let left_out =
            if is_changed { orphans::leave_out(&mut sources, is_built_in) } else { Vec::new() };
        let files = sources.files().map(|(name, text)| File::parse(name, text));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        files.iter().try_for_each(limits::check)?;
        let file = |name| File::named(&files, name);

        let (abilities, ships) =
            read!(file("ships.toml"), abilities: Abilities, ship: Vec<ShipSpec>);
        let (weapon_rules, weapons) =
            read!(file("weapons.toml"), all: WeaponRules, weapon: Vec<WeaponSpec>);
        let (enemy_rules, enemies) =
            read!(file("enemies.toml"), all: EnemyRules, enemy: Vec<EnemySpec>);
        let (mut affixes,) = read!(file("affixes.toml"), affix: Vec<AffixSpec>);
        let (boss_rules, bosses) = read!(file("bosses.toml"), all: BossRules, boss: Vec<BossSpec>);
        let (artifact_rules, artifacts) =
            read!(file("artifacts.toml"), all: ArtifactRules, artifact: Vec<ArtifactSpec>);
        let (levelling, upgrades) =
            read!(file("upgrades.toml"), all: LevellingRules, upgrade: Vec<UpgradeSpec>);
        let (loot, props) = read!(file("loot.toml"), all: LootRules, prop: Vec<PropSpec>);
        let (director, levels) =
            read!(file("run.toml"), director: DirectorRules, level: Vec<LevelSpec>);
        let (events,) = read!(file("events.toml"), event: Vec<EventSpec>);
        let (sectors,) = read!(file("sectors.toml"), sector: Vec<SectorSpec>);
        affixes.sort_by_key(|affix| std::cmp::Reverse(affix.priority));

        let mut content = Content {
            unused: Vec::new(),
            abilities,
            ships,
            weapon_rules,
            weapons,
            enemy_rules,
            enemies,
            affixes,
            boss_rules,
            bosses,
            artifact_rules,
            artifacts,
            levelling,
            upgrades,
            loot,
            props,
            director,
            levels,
            events,
            sectors,
            hash: sources.hash(),
            sources: sources.clone(),
        };
        files.iter().try_for_each(limits::check_all_are_listed)?;
        checks::check(&content, &files)?;
        content.unused = [left_out, unused::find(&content, &files)].concat();
        Ok(content)
    }

    pub fn is_built_in(&self) -> bool {
        self.hash == Content::built_in().hash
    }

    pub fn name_of(&self, choice: Choice) -> &str {
        match choice {
            Choice::Weapon(kind) => &self[kind].name,
            Choice::Artifact(kind) => &self[kind].name,
            Choice::Upgrade(kind) => &self[kind].name,
            Choice::Sector(kind) => &self[kind].name,
        }
    }

    /// 0 for a sector, which has no levels.
    pub fn top_level(&self, choice: Choice) -> u8 {
        match choice {
            Choice::Weapon(_) => self.weapon_rules.top_level,
            Choice::Artifact(_) => self.artifact_rules.top_level,
            Choice::Upgrade(kind) => self[kind].top_level,
            Choice::Sector(_) => 0,
        }
    }

    /// The weapon or artifact that made a hit, or else `ram`, `warp` or `other`.
    pub fn source_of(&self, hit: HitKind) -> &str {
        match hit {
            HitKind::Weapon(weapon) | HitKind::Splash(weapon) => &self[weapon].name,
            HitKind::Artifact(artifact) => &self[artifact].name,
            HitKind::Ram => "ram",
            HitKind::Warp => "warp",
            HitKind::Ship | HitKind::Environment => "other",
        }
    }

    /// How the death of this level's boss plays.
    pub fn cinematic_of(&self, level: LevelProgress) -> &Cinematic {
        let own = level.boss.and_then(|boss| self[boss].cinematic.as_ref());
        own.unwrap_or(&self.boss_rules.cinematic)
    }

    /// The highest priority first.
    pub fn affixes_in(&self, set: Affixes) -> impl Iterator<Item = &AffixSpec> {
        let indexed =
            self.affixes.iter().enumerate().take_while(move |&(index, _)| set.0 >> index != 0);
        indexed.filter(move |&(index, _)| set.contains(index)).map(|(_, affix)| affix)
    }
}

impl Index<LevelProgress> for Content {
    type Output = LevelSpec;

    fn index(&self, progress: LevelProgress) -> &LevelSpec {
        &self.levels[usize::from(progress.index)]
    }
}

macro_rules! lists {
    ($($list:ident: [$spec:ty; $id:ident], $named:ident;)*) => {$(
        impl Index<$id> for Content {
            type Output = $spec;

            fn index(&self, id: $id) -> &$spec {
                &self.$list[usize::from(id.0)]
            }
        }

        impl Content {
            pub fn $named(&self, name: &str) -> Option<$id> {
                self.$list.iter().position(|spec| spec.name == name).map(|index| $id(index as u8))
            }
        }
    )*};
}

lists! {
    ships: [ShipSpec; ShipClass], ship_named;
    weapons: [WeaponSpec; WeaponKind], weapon_named;
    enemies: [EnemySpec; EnemyKind], enemy_named;
    artifacts: [ArtifactSpec; ArtifactKind], artifact_named;
    upgrades: [UpgradeSpec; UpgradeKind], upgrade_named;
    props: [PropSpec; PropKind], prop_named;
    bosses: [BossSpec; BossKind], boss_named;
    events: [EventSpec; EventKind], event_named;
    sectors: [SectorSpec; SectorKind], sector_named;
}
