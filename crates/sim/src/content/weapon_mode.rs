//! The weapon modes: the keys that content gives each, and all the rules that follow from them.

use serde::Deserialize;

/// How a weapon's shots collide.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum WeaponMode {
    /// One enemy, and then it ends.
    FirstHit { speed: f32, travel: f32, radius: f32 },
    /// Each enemy once, or again after a `contact_cooldown`, up to a limit if there is one.
    Pierce {
        speed: f32,
        travel: f32,
        radius: f32,
        most_targets: Option<u8>,
        contact_cooldown: Option<f32>,
    },
    /// Only the enemy that it homes on, or the first that it meets once that one is gone.
    TargetOnly { speed: f32, travel: f32, radius: f32, turn: f32 },
    /// At once, every enemy whose centre is within half the width.
    Beam { length: f32, width: f32 },
    /// One hop each tick, to the nearest enemy not yet hit.
    Chain { hops: u8, hops_per_level: u8, hop_range: f32, falloff: f32 },
    /// Everything on the segment between two balls that part as they fly, again and again.
    Line {
        speed: f32,
        travel: f32,
        radius: f32,
        widest: f32,
        parting_speed: f32,
        #[serde(default = "usual_contact_cooldown")]
        contact_cooldown: f32,
    },
    /// It circles its ship at `distance`, by `turn` radians a second.
    Orbit { distance: f32, turn: f32, radius: f32, seconds: f32, contact_cooldown: f32 },
    /// It is laid at `distance` from the ship, and waits for one enemy.
    Mine { distance: f32, radius: f32, seconds: f32 },
    /// It hunts whatever is nearest to it, within the weapon's range of its ship.
    Drone { speed: f32, turn: f32, radius: f32, seconds: f32, contact_cooldown: f32 },
    /// At once, every enemy within the weapon's range.
    Aura,
    /// It is left where the ship is, and only during a boost.
    Trail { radius: f32, seconds: f32, contact_cooldown: f32 },
    /// It flies out for `travel`, and back to its ship.
    Boomerang { speed: f32, travel: f32, radius: f32, contact_cooldown: f32 },
    /// At once, one enemy in each shot's direction.
    Strike,
}

fn usual_contact_cooldown() -> f32 {
    0.3
}

/// What the sim does with a mode's shots.
pub struct ShotRules {
    pub launch: Launch,
    pub guidance: Guidance,
    pub reach: Reach,
    /// It ends after this many hits.
    pub most_hits: Option<u8>,
    /// The seconds after which it can hit the same enemy again, if it ever can.
    pub hits_again_after: Option<f32>,
    /// Each hit has this share of the last one's damage, and the first can explode.
    pub falloff: Option<f32>,
    pub solidity: Solidity,
}

/// What firing makes.
#[derive(Clone, Copy)]
pub enum Launch {
    /// A shot that flies. With `turn`, in radians a second, it homes on its target.
    Projectile { speed: f32, travel: f32, turn: Option<f32> },
    /// No shot, but a hit at once on all in its way.
    Beam { length: f32, width: f32 },
    /// A hit at once on the target, and a shot that rests there for one tick for each hop.
    Arc { hops: u8, hops_per_level: u8 },
    /// A shot that is put at `distance` from the ship, with no speed.
    Placed { distance: f32, seconds: f32 },
    /// No shot, but a hit at once on all in range.
    Burst,
    /// No shot, but a hit at once on one enemy.
    Strike,
}

/// How a shot steers, besides by a lock.
#[derive(Clone, Copy, PartialEq)]
pub enum Guidance {
    None,
    Orbit {
        distance: f32,
        turn: f32,
    },
    Hunt {
        turn: f32,
    },
    /// It turns for its ship when so many seconds of its life are left.
    Return {
        seconds_left: f32,
    },
}

/// Which enemies a shot touches in a tick.
#[derive(Clone, Copy)]
pub enum Reach {
    Nothing,
    /// Those along the stretch that it flew, in order.
    Sweep {
        radius: f32,
    },
    /// Those that it overlaps where it is.
    Touch {
        radius: f32,
    },
    /// The nearest, to which it then moves. It ends when there is none.
    Hop {
        range: f32,
    },
    /// Those on a line across its path, which widens from nothing.
    Line {
        radius: f32,
        widest: f32,
        parting_speed: f32,
    },
}

/// What a shot does at asteroids and destructibles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Solidity {
    /// It passes through both, and harms neither.
    None,
    /// It ends at an asteroid, and damages the destructibles that it passes through.
    Piercing,
    /// It ends at either.
    Solid,
}

impl WeaponMode {
    pub fn rules(&self) -> ShotRules {
        let plain = |launch, reach| ShotRules {
            launch,
            guidance: Guidance::None,
            reach,
            most_hits: None,
            hits_again_after: None,
            falloff: None,
            solidity: Solidity::None,
        };
        let straight = |speed, travel| Launch::Projectile { speed, travel, turn: None };
        match *self {
            Self::FirstHit { speed, travel, radius } => ShotRules {
                most_hits: Some(1),
                solidity: Solidity::Solid,
                ..plain(straight(speed, travel), Reach::Sweep { radius })
            },
            Self::Pierce { speed, travel, radius, most_targets, contact_cooldown } => ShotRules {
                most_hits: most_targets,
                hits_again_after: contact_cooldown,
                solidity: Solidity::Piercing,
                ..plain(straight(speed, travel), Reach::Sweep { radius })
            },
            Self::TargetOnly { speed, travel, radius, turn } => ShotRules {
                most_hits: Some(1),
                ..plain(
                    Launch::Projectile { speed, travel, turn: Some(turn) },
                    Reach::Sweep { radius },
                )
            },
            Self::Beam { length, width } => plain(Launch::Beam { length, width }, Reach::Nothing),
            Self::Chain { hops, hops_per_level, hop_range, falloff } => ShotRules {
                falloff: Some(falloff),
                ..plain(Launch::Arc { hops, hops_per_level }, Reach::Hop { range: hop_range })
            },
            Self::Line { speed, travel, radius, widest, parting_speed, contact_cooldown } => {
                ShotRules {
                    hits_again_after: Some(contact_cooldown),
                    ..plain(straight(speed, travel), Reach::Line { radius, widest, parting_speed })
                }
            }
            Self::Orbit { distance, turn, radius, seconds, contact_cooldown } => ShotRules {
                guidance: Guidance::Orbit { distance, turn },
                hits_again_after: Some(contact_cooldown),
                ..plain(Launch::Placed { distance, seconds }, Reach::Touch { radius })
            },
            Self::Mine { distance, radius, seconds } => ShotRules {
                most_hits: Some(1),
                ..plain(Launch::Placed { distance, seconds }, Reach::Touch { radius })
            },
            Self::Drone { speed, turn, radius, seconds, contact_cooldown } => ShotRules {
                guidance: Guidance::Hunt { turn },
                hits_again_after: Some(contact_cooldown),
                ..plain(straight(speed, speed * seconds), Reach::Sweep { radius })
            },
            Self::Aura => plain(Launch::Burst, Reach::Nothing),
            Self::Trail { radius, seconds, contact_cooldown } => ShotRules {
                hits_again_after: Some(contact_cooldown),
                ..plain(Launch::Placed { distance: 0.0, seconds }, Reach::Touch { radius })
            },
            // The way back may be twice as long, since the ship has moved.
            Self::Boomerang { speed, travel, radius, contact_cooldown } => ShotRules {
                guidance: Guidance::Return { seconds_left: 2.0 * travel / speed },
                hits_again_after: Some(contact_cooldown),
                ..plain(straight(speed, 3.0 * travel), Reach::Sweep { radius })
            },
            Self::Strike => plain(Launch::Strike, Reach::Nothing),
        }
    }
}
