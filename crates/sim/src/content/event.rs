use glam::FloatExt;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventSpec {
    pub name: String,
    /// What the squad should do.
    pub blurb: String,
    pub seconds: f32,
    pub effect: EventEffect,
    /// What winning it gives: XP as a share of the next level-up, and boxes.
    #[serde(default)]
    pub orb_share: f32,
    #[serde(default)]
    pub boxes: u8,
}

/// A courier is won by its death, and a beacon by holding it. The rest are won by lasting.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum EventEffect {
    /// All outside a shrinking circle is hurt once a second.
    Ring {
        widest: f32,
        radius: f32,
        damage: f32,
    },
    /// Lines of enemies lunge across the squad, all the same way.
    Stampede {
        enemy: String,
        count: u8,
        interval: f32,
        width: f32,
    },
    Hazard(Hazard),
    /// One elite, which leaves when the time is up.
    Courier {
        enemy: String,
    },
    Beacon {
        radius: f32,
        hold_seconds: f32,
    },
    /// Circles of enemies appear around a ship.
    Ambush {
        enemy: String,
        count: u8,
        interval: f32,
        radius: f32,
    },
}

/// Zones that appear around each ship, again and again.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    pub interval: f32,
    pub count: u8,
    /// The first is where the ship will be in `lead` seconds, and the rest within `scatter` of that.
    pub lead: f32,
    pub scatter: f32,
    pub damage: f32,
    pub radius: f32,
    pub warning: f32,
    /// It hurts four times a second for so long, or once if this is zero.
    pub seconds: f32,
    /// With this it drifts, and passes that place halfway through its life.
    pub speed: Option<f32>,
}

impl EventSpec {
    /// A ring closes in this share of its time.
    const CLOSING_SHARE: f32 = 0.6;

    /// The radius of the circle to be in, so far into the event, if it has one.
    pub fn circle_at(&self, seconds: f32) -> Option<f32> {
        match self.effect {
            EventEffect::Ring { widest, radius, .. } => {
                let closing = self.seconds * Self::CLOSING_SHARE;
                Some(widest.lerp(radius, (seconds / closing).clamp(0.0, 1.0)))
            }
            EventEffect::Beacon { radius, .. } => Some(radius),
            _ => None,
        }
    }
}
