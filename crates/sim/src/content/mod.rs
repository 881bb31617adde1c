//! Ships, weapons, enemies and waves, read from the TOML files in `content/`.

mod enemy;
mod ship;
mod waves;
mod weapon;

use std::ops::Index;
use std::sync::{Arc, LazyLock};

use hitstop_protocol::state::{Enemy, Object, Ship};
use hitstop_protocol::{EnemyKind, MAX_SHIPS, ShipClass, WeaponKind};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::Xxh3;

pub use enemy::{Attack, AttackEffect, EnemySpec, Volley};
pub use ship::{BoostSpec, FlightSpec, RamSpec, ShipSpec};
pub use waves::{Mix, Waves};
pub use weapon::WeaponSpec;

const SHIPS: &str = include_str!("../../content/ships.toml");
const WEAPONS: &str = include_str!("../../content/weapons.toml");
const ENEMIES: &str = include_str!("../../content/enemies.toml");
const WAVES: &str = include_str!("../../content/waves.toml");

#[derive(Debug)]
pub struct Content {
    pub ships: Vec<ShipSpec>,
    pub weapons: Vec<WeaponSpec>,
    pub damage_multiplier: f32,
    pub enemies: Vec<EnemySpec>,
    pub waves: Waves,
    /// Two sims agree only if their contents have the same hash.
    pub hash: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShipsFile {
    ship: Vec<ShipSpec>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WeaponsFile {
    damage_multiplier: f32,
    weapon: Vec<WeaponSpec>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EnemiesFile {
    enemy: Vec<EnemySpec>,
}

fn parse<T: DeserializeOwned>(text: &str, hasher: &mut Xxh3) -> T {
    // By lines, because a checkout on Windows may have other line ends.
    text.lines().for_each(|line| hasher.update(line.as_bytes()));
    toml::from_str(text).expect("the built-in content parses")
}

impl Content {
    pub fn built_in() -> Arc<Content> {
        static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
            let mut hasher = Xxh3::new();
            let weapons: WeaponsFile = parse(WEAPONS, &mut hasher);
            Arc::new(Content {
                ships: parse::<ShipsFile>(SHIPS, &mut hasher).ship,
                weapons: weapons.weapon,
                damage_multiplier: weapons.damage_multiplier,
                enemies: parse::<EnemiesFile>(ENEMIES, &mut hasher).enemy,
                waves: parse(WAVES, &mut hasher),
                hash: hasher.digest(),
            })
        });
        CONTENT.clone()
    }

    pub fn ship_named(&self, name: &str) -> Option<ShipClass> {
        self.ships.iter().position(|ship| ship.name == name).map(|at| ShipClass(at as u8))
    }

    pub fn weapon_named(&self, name: &str) -> Option<WeaponKind> {
        self.weapons.iter().position(|weapon| weapon.name == name).map(|at| WeaponKind(at as u8))
    }

    pub fn enemy_named(&self, name: &str) -> Option<EnemyKind> {
        self.enemies.iter().position(|enemy| enemy.name == name).map(|at| EnemyKind(at as u8))
    }

    /// Whether a ship from the network is one that the sim can run.
    pub fn admits_ship(&self, ship: &Ship) -> bool {
        usize::from(ship.id.0) < MAX_SHIPS
            && usize::from(ship.build.class.0) < self.ships.len()
            && ship.build.weapons.iter().all(|&weapon| self.has_weapon(weapon))
            && ship.flight.position.is_finite()
            && ship.flight.velocity.is_finite()
    }

    pub fn admits_enemy(&self, enemy: &Enemy) -> bool {
        self.has_enemy(enemy.species.kind)
    }

    pub fn admits_object(&self, object: &Object) -> bool {
        match object {
            Object::Shot(shot) => {
                usize::from(shot.round.ship.0) < MAX_SHIPS && self.has_weapon(shot.round.weapon)
            }
            Object::EnemyShot(shot) => self.has_enemy(shot.round.kind),
        }
    }

    fn has_weapon(&self, weapon: WeaponKind) -> bool {
        usize::from(weapon.0) < self.weapons.len()
    }

    fn has_enemy(&self, kind: EnemyKind) -> bool {
        usize::from(kind.0) < self.enemies.len()
    }
}

macro_rules! indexed_by {
    ($($id:ty => $list:ident: $spec:ty),*) => {$(
        impl Index<$id> for Content {
            type Output = $spec;

            fn index(&self, id: $id) -> &$spec {
                &self.$list[usize::from(id.0)]
            }
        }
    )*};
}

indexed_by!(
    ShipClass => ships: ShipSpec,
    WeaponKind => weapons: WeaponSpec,
    EnemyKind => enemies: EnemySpec
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_in_the_built_in_content_refers_to_something() {
        let content = Content::built_in();
        for weapon in content.ships.iter().flat_map(|ship| &ship.weapons) {
            assert!(content.weapon_named(weapon).is_some(), "{weapon}");
        }
        for mix in &content.waves.mix {
            assert!(content.enemy_named(&mix.enemy).is_some(), "{}", mix.enemy);
        }
    }

    #[test]
    fn every_ship_can_boost_past_its_ram_threshold() {
        for ship in &Content::built_in().ships {
            assert!(ship.boost.speed > ship.ram.threshold, "{}", ship.name);
        }
    }
}
