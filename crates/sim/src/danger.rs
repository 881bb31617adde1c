//! What each danger adds to a run. A danger has its own rule, and those of all below it.

use hitstop_protocol::MAX_DANGER;
use hitstop_protocol::state::Run;

use crate::content::Hazard;

/// The share by which each danger raises tiers and bosses' health.
pub const HARSHNESS_PER_DANGER: f32 = 0.02;
pub(crate) const VETERAN_AFFIXES: u8 = 2;
/// One enemy in so many explodes.
pub(crate) const SPITE_ONE_IN: u32 = 12;
pub(crate) const SPITE_BLAST: Blast = Blast { damage: 7.0, radius: 70.0, warning: 1.0 };
pub(crate) const METEORS: Hazard = Hazard {
    interval: 7.0,
    count: 3,
    lead: 1.2,
    scatter: 420.0,
    damage: 12.0,
    radius: 80.0,
    warning: 1.3,
    seconds: 0.0,
    speed: None,
};

/// An explosion that an enemy leaves as it dies.
pub(crate) struct Blast {
    pub damage: f32,
    pub radius: f32,
    pub warning: f32,
}

/// Its number is the danger at which it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DangerRule {
    Veterans = 1,
    Spite,
    Escorts,
    Meteors,
    LastLife,
}

impl DangerRule {
    pub const ALL: [DangerRule; MAX_DANGER as usize] =
        [Self::Veterans, Self::Spite, Self::Escorts, Self::Meteors, Self::LastLife];

    pub fn holds_in(self, run: &Run) -> bool {
        run.plan.danger >= self as u8
    }

    /// Its name, and what it does.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Veterans => ("Veterans", "Elites have two more affixes."),
            Self::Spite => ("Spite", "One enemy in twelve explodes a second after it dies."),
            Self::Escorts => ("Escorts", "A champion arrives with every boss."),
            Self::Meteors => ("Meteors", "They fall ahead of you in every level."),
            Self::LastLife => ("Last life", "There is no Death Defiance."),
        }
    }
}
