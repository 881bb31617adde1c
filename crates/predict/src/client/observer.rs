use hitstop_protocol::{Member, Step};
use hitstop_sim::Sim;

/// Follows a client's confirmed world step by step, as a replay's recorder does.
pub trait Observer: Send {
    /// The world has been replaced, so the next step does not follow from the last.
    fn restart(&mut self);

    /// Must take `step` in `sim`, and change it in no other way.
    fn apply(&mut self, step: &Step, sim: &mut Sim, roster: &[Member]);
}
