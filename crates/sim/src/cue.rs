use glam::Vec2;
use hitstop_protocol::state::Pickup;
use hitstop_protocol::{ArtifactKind, DamageTag, EnemyId, Impact, PropKind, ShipId, WeaponKind};

/// Something that only a picture or a sound needs. Cues never cross the wire: each client gets them
/// from its own copy of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Fired {
        ship: ShipId,
        weapon: WeaponKind,
    },
    Beam {
        ship: ShipId,
        from: Vec2,
        to: Vec2,
        width: f32,
        tag: DamageTag,
    },
    /// One hop of a chain.
    Arc {
        ship: ShipId,
        from: Vec2,
        to: Vec2,
    },
    /// An explosion that hurts enemies.
    Blast {
        ship: ShipId,
        position: Vec2,
        radius: f32,
        tag: DamageTag,
    },
    /// An explosion that hurts ships.
    EnemyBlast {
        position: Vec2,
        radius: f32,
    },
    Warp {
        ship: ShipId,
        from: Vec2,
        to: Vec2,
    },
    /// A ship has used its ability, or a wreck its pulse.
    Ability {
        ship: ShipId,
    },
    /// A ram has opened an enemy's shell.
    Cracked {
        enemy: EnemyId,
        position: Vec2,
        radius: f32,
    },
    /// This ship has rammed what a teammate just did.
    Pincer {
        ship: ShipId,
        position: Vec2,
    },
    /// An enemy has mended those around it, or called up others.
    EnemyAid {
        position: Vec2,
        radius: f32,
    },
    /// A hit that a lunge or an immunity window turned away.
    Immune {
        enemy: EnemyId,
        position: Vec2,
    },
    /// A hit that a shield or an affix stopped: it registers, and does nothing else.
    Ping {
        enemy: EnemyId,
        position: Vec2,
    },
    /// A charger's electric hit, whether or not its freeze is granted.
    Slam {
        ship: ShipId,
    },
    /// The first of a ship's weapon hits in a tick to hurt an enemy or its shield.
    WeaponHit {
        ship: ShipId,
        weapon: WeaponKind,
    },
    /// A call for a freeze that nobody plays. Its player still sees, feels and hears it.
    UnplayedFreeze {
        ship: ShipId,
        impact: Impact,
    },
    PropHit {
        position: Vec2,
        damage: f32,
    },
    PropBroken {
        kind: PropKind,
        position: Vec2,
    },
    Collected {
        ship: ShipId,
        pickup: Pickup,
        position: Vec2,
    },
    Triggered {
        ship: ShipId,
        artifact: ArtifactKind,
    },
}
