//! How a bot flies. A [`Pilot`] turns what a client sees into controls, and answers its offers.
//!
//! | Module | Job |
//! |---|---|
//! | `pilot` | The decision, ten times a second |
//! | `goals`, `threats` | Where it wants to be, and what it must avoid |
//! | `ramming` | Where to boost |
//! | `habits` | The simpler styles, which stand for kinds of player in the harness |
//! | `picks` | Which card to take |

mod goals;
mod habits;
mod picks;
mod pilot;
mod ramming;
mod threats;

pub use habits::{pick_at_random, square};
pub use picks::choose;
pub use pilot::{DECISIONS_PER_SECOND, Pilot, Style, decide};
