//! What a sim was given, and the checks on what it made of that. The encoding follows the protocol's
//! types, so it belongs to one protocol version.

use hitstop_protocol::state::Scene;
use hitstop_protocol::{Step, wire};
use serde::{Deserialize, Serialize};

/// One block's worth.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Script {
    pub entries: Vec<ScriptEntry>,
    /// One for each [`Step::Tick`]. They do not compress, so they are kept apart from the entries.
    pub digests: Vec<[u8; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ScriptEntry {
    Step(Step),
    /// So many ticks in the lobby, which have no digests.
    Wait(u32),
    /// Of the whole sim, as it stands.
    Checksum(u64),
}

impl Script {
    /// The limit on a block's ticks: an hour. Only a lobby comes near it.
    pub(crate) const MAX_TICKS: u32 = 216_000;
}

/// A check that is cheap enough for every tick, unlike the sim's own checksum. It covers the run and
/// the ships whole, each enemy's place, health and attack, and each object's place.
pub(crate) fn digest(scene: &Scene) -> [u8; 2] {
    let mut bytes = wire::encode(&(&scene.run, &scene.ships));
    bytes.reserve(24 * scene.enemies.len() + 12 * scene.objects.len());
    for enemy in &scene.enemies {
        let (at, health) = (enemy.body.position, &enemy.health);
        let [x, y, hp, shield] = [at.x, at.y, health.hp, health.shield].map(f32::to_bits);
        let words = [enemy.id.0, x, y, hp, shield, enemy.brain.until.0];
        bytes.extend_from_slice(words.map(u32::to_le_bytes).as_flattened());
    }
    for object in &scene.objects {
        let [x, y] = object.path.position.to_array().map(f32::to_bits);
        bytes.extend_from_slice([object.id.0, x, y].map(u32::to_le_bytes).as_flattened());
    }
    (crc32fast::hash(&bytes) as u16).to_le_bytes()
}
