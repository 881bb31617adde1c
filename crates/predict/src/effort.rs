use hitstop_sim::Sim;

/// About a hundred ticks of 10,000 enemies, or a third of a second.
const MOST_IN_A_FRAME: usize = 200_000_000;

/// The simulation done in one frame. A server chooses both what a tick costs and how many are due, so
/// without a limit it could hold a client in one frame for hours.
#[derive(Default)]
pub(crate) struct Effort(usize);

impl Effort {
    pub fn is_spent(&self) -> bool {
        self.0 >= MOST_IN_A_FRAME
    }

    pub fn step(&mut self, sim: &mut Sim) {
        sim.step();
        self.0 += sim.effort();
    }
}
