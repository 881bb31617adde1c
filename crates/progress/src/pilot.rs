//! One pilot of a run: whose ship it is, its build by name, and what it has done.

use std::collections::{BTreeMap, BTreeSet};

use blake2::{Blake2s128, Digest};
use data_encoding::HEXLOWER;
use hitstop_net::Fingerprint;
use hitstop_protocol::state::{Build, Choice, Held, Occasion, Picks, Record, Ship};
use hitstop_protocol::{MAX_SHIPS, Name, RunId, ShipId};
use hitstop_sim::{Content, REVIVED_HULL, grant};
use serde::{Deserialize, Serialize};

use crate::{ContentName, UnknownKeys};

/// Each with its level, in the order in which they were taken.
type Cards = Vec<(ContentName, u8)>;

/// A player as a server knows them. The slot tells apart windows that share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerKey {
    pub fingerprint: Fingerprint,
    pub slot: u8,
}

impl PlayerKey {
    /// It differs from run to run, so that a checkpoint does not let teammates follow each other about.
    pub(crate) fn hash_in(self, run: RunId) -> String {
        let hasher = Blake2s128::new().chain_update(run.0.to_le_bytes());
        HEXLOWER.encode(&hasher.chain_update(self.fingerprint.0).finalize())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedPilot {
    /// Theirs for the whole run.
    pub number: u32,
    pub name: Name,
    /// `None` for a wingman.
    pub(crate) key_hash: Option<String>,
    pub(crate) slot: u8,
    /// Where they last sat, which gives their colour.
    pub seat: ShipId,
    pub ship: ContentName,
    pub weapons: Cards,
    pub artifacts: Cards,
    pub upgrades: Cards,
    condition: SavedCondition,
    picks: SavedPicks,
    pub stats: PilotStats,
    /// By weapon or artifact, `ram`, `warp` and `other`.
    pub damage: BTreeMap<ContentName, u64>,
    /// The enemy whose hit last took the ship down, or `hazard`. `None` while it flies.
    pub killed_by: Option<ContentName>,
    #[serde(flatten)]
    unknown: UnknownKeys,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct SavedCondition {
    /// A cost takes a share of the hull as it is then, so the build alone does not give this.
    hull_max: f64,
    shield_max: f64,
    /// Zero for a ship that is down.
    hull_share: f32,
    defiance_tokens: u8,
    #[serde(flatten)]
    unknown: UnknownKeys,
}

/// An open offer counts as not yet made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct SavedPicks {
    level_ups_taken: u16,
    offers_made: u16,
    weapon_boxes: u8,
    artifact_boxes: u8,
    boss_boxes: u8,
    boss_repairs: u8,
    rerolls_used: u8,
    banished_weapons: Vec<ContentName>,
    banished_artifacts: Vec<ContentName>,
    banished_upgrades: Vec<ContentName>,
    #[serde(flatten)]
    unknown: UnknownKeys,
}

/// The squad's deeds count for those who had a seat at the time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PilotStats {
    /// Of sim time, with the ship in the fight.
    pub seconds: f64,
    pub kills: u32,
    pub elite_kills: u32,
    pub ram_kills: u32,
    pub best_streak: u32,
    pub damage_dealt: u64,
    pub damage_taken: u64,
    /// As a share of the full hull.
    pub lowest_hull: f32,
    pub times_down: u32,
    pub defiances_used: u32,
    /// Of teammates.
    pub revives: u32,
    pub pincers: u32,
    pub levels_cleared: u32,
    pub events_won: u32,
    pub boss_kills: u32,
    pub bosses_killed: BTreeSet<ContentName>,
    #[serde(flatten)]
    pub(crate) unknown: UnknownKeys,
}

impl SavedPilot {
    pub(crate) fn new(number: u32, name: Name) -> SavedPilot {
        SavedPilot {
            number,
            name,
            key_hash: None,
            slot: 0,
            seat: ShipId::default(),
            ship: ContentName::default(),
            weapons: Cards::new(),
            artifacts: Cards::new(),
            upgrades: Cards::new(),
            condition: SavedCondition::default(),
            picks: SavedPicks::default(),
            stats: PilotStats::default(),
            damage: BTreeMap::new(),
            killed_by: None,
            unknown: UnknownKeys::new(),
        }
    }

    pub fn is_wingman(&self) -> bool {
        self.key_hash.is_none()
    }

    /// False if a number could not be drawn, or written again.
    pub(crate) fn is_sound(&self) -> bool {
        usize::from(self.seat.0) < MAX_SHIPS
            && self.stats.lowest_hull.is_finite()
            && self.condition.hull_share.is_finite()
    }

    /// Those of its weapons, artifacts and upgrades that `content` has, each with its level.
    pub fn cards<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = (Choice, u8)> + 'a {
        let lists = [&self.weapons, &self.artifacts, &self.upgrades].into_iter().zip(FINDERS);
        lists.flat_map(move |(cards, find)| {
            let known =
                cards.iter().filter_map(move |(name, level)| Some((find(content, name)?, *level)));
            known.take(Build::MAX_HELD)
        })
    }

    /// Takes on the state of `ship`. The cards that `content` does not know are kept.
    pub(crate) fn update(&mut self, content: &Content, ship: &Ship) {
        let Ship { build, vitals, record, .. } = ship;
        (self.seat, self.ship) = (ship.id, content[build.class].name.as_str().into());
        let lists = [&mut self.weapons, &mut self.artifacts, &mut self.upgrades];
        for (list, (cards, find)) in lists.into_iter().zip(FINDERS).enumerate() {
            cards.retain(|(name, _)| find(content, name).is_none());
            let held = build.held().filter(|&it| list_of(it) == list);
            cards.splice(..0, held.map(|it| (content.name_of(it).into(), build.level_of(it))));
        }
        let condition = &mut self.condition;
        (condition.hull_max, condition.shield_max) = (build.hp_max.into(), build.shield_max.into());
        condition.hull_share = if vitals.is_flying() { vitals.hp / build.hp_max } else { 0.0 };
        condition.defiance_tokens = vitals.defiance_tokens;
        self.picks.update(content, &build.picks);
        self.killed_by.take_if(|_| vitals.is_flying());

        let stats = &mut self.stats;
        (stats.kills, stats.elite_kills) = (record.kills, record.elite_kills);
        (stats.best_streak, stats.defiances_used) = (record.best_streak, record.defiances_used);
        stats.damage_dealt = record.damage_dealt.round() as u64;
        stats.damage_taken = record.damage_taken.round() as u64;
        stats.lowest_hull = record.lowest_hull;
    }

    /// Makes this pilot's ship out of a new one of its class, in a run that has had so many level-ups.
    /// Whatever the numbers say, the result is within the content's own limits.
    pub fn rebuild(&self, content: &Content, level_ups: u16, mut ship: Ship) -> Ship {
        let start = ship.clone();
        ship.build.weapons.clear();
        let cards: Vec<_> = self.cards(content).collect();
        // The costs of artifacts come before the upgrades here, which leaves the most hull and shield.
        for &(choice, level) in &cards {
            let level = level.clamp(1, content.top_level(choice).max(1));
            match choice {
                _ if ship.build.level_of(choice) > 0 => {}
                Choice::Weapon(kind) => ship.build.weapons.push(Held { kind, level }),
                _ => (0..level).for_each(|_| grant(content, &mut ship, choice)),
            }
        }
        let Ship { build, vitals, tally, record, .. } = &mut ship;
        if build.weapons.is_empty() {
            build.weapons = start.build.weapons;
        }
        self.picks.restore(content, level_ups, &mut build.picks);
        (0..build.picks.levels_offered)
            .for_each(|_| content.levelling.bonuses.add_to(&mut build.bonuses));

        let costs = build.artifacts.iter().filter_map(|held| content[held.kind].cost.as_ref());
        let left =
            |share: fn(&_) -> f32| costs.clone().map(|cost| 1.0 - share(cost)).product::<f32>();
        let within = |saved: f64, most: f32, left: f32| (saved as f32).max(most * left).min(most);
        let condition = &self.condition;
        build.hp_max = within(condition.hull_max, build.hp_max, left(|it| it.hull_share));
        build.shield_max =
            within(condition.shield_max, build.shield_max, left(|it| it.shield_share));
        let share = if condition.hull_share > 0.0 { condition.hull_share } else { REVIVED_HULL };
        (vitals.hp, vitals.shield) = (build.hp_max * share.min(1.0), build.shield_max);
        vitals.defiance_tokens =
            condition.defiance_tokens.min(content.abilities.defiance.most_tokens);

        let (stats, count) = (&self.stats, |number: u32| number.min(u32::MAX / 4));
        tally.kills = stats.kills;
        *record = Record {
            kills: stats.kills,
            elite_kills: count(stats.elite_kills),
            damage_dealt: stats.damage_dealt as f64,
            damage_taken: stats.damage_taken as f64,
            best_streak: stats.best_streak,
            lowest_hull: stats.lowest_hull.clamp(0.0, 1.0),
            defiances_used: count(stats.defiances_used),
        };
        ship
    }
}

type Finder = fn(&Content, &str) -> Option<Choice>;

/// For weapons, artifacts and upgrades, whose names may be the same.
const FINDERS: [Finder; 3] = [
    |content, name| content.weapon_named(name).map(Choice::Weapon),
    |content, name| content.artifact_named(name).map(Choice::Artifact),
    |content, name| content.upgrade_named(name).map(Choice::Upgrade),
];

/// An index into [`FINDERS`].
fn list_of(choice: Choice) -> usize {
    match choice {
        Choice::Weapon(_) => 0,
        Choice::Artifact(_) => 1,
        Choice::Upgrade(_) => 2,
        Choice::Sector(_) => FINDERS.len(),
    }
}

impl SavedPicks {
    fn update(&mut self, content: &Content, picks: &Picks) {
        let is_open = !picks.held_back.is_empty() || !picks.offer.is_empty() && !picks.is_ballot();
        let open = |occasion| u8::from(is_open && picks.occasion == occasion);
        self.level_ups_taken = picks.levels_offered.saturating_sub(open(Occasion::LevelUp).into());
        self.weapon_boxes = picks.weapon_boxes.saturating_add(open(Occasion::WeaponBox));
        self.artifact_boxes = picks.artifact_boxes.saturating_add(open(Occasion::ArtifactBox));
        self.offers_made = picks.offer_number.wrapping_sub(is_open.into());
        (self.boss_boxes, self.boss_repairs) = (picks.boss_boxes, picks.boss_repairs);
        self.rerolls_used = picks.rerolls_used;
        let lists =
            [&mut self.banished_weapons, &mut self.banished_artifacts, &mut self.banished_upgrades];
        for (list, (names, find)) in lists.into_iter().zip(FINDERS).enumerate() {
            names.retain(|name| find(content, name).is_none());
            let banished = picks.banished.iter().filter(|&&it| list_of(it) == list);
            names.extend(banished.map(|&it| content.name_of(it).into()));
        }
    }

    fn restore(&self, content: &Content, level_ups: u16, picks: &mut Picks) {
        (picks.levels_offered, picks.offer_number) =
            (self.level_ups_taken.min(level_ups), self.offers_made);
        (picks.weapon_boxes, picks.artifact_boxes) = (self.weapon_boxes, self.artifact_boxes);
        (picks.boss_boxes, picks.boss_repairs) = (self.boss_boxes, self.boss_repairs);
        picks.rerolls_used = self.rerolls_used;
        let lists = [&self.banished_weapons, &self.banished_artifacts, &self.banished_upgrades];
        let banished = (lists.into_iter().zip(FINDERS))
            .flat_map(|(names, find)| names.iter().filter_map(move |name| find(content, name)));
        picks.banished = banished.take(Build::MAX_HELD).collect();
    }
}
