//! The jobs of the `hitstop-harness` program, and of the benchmarks.
//!
//! | Module | Job |
//! |---|---|
//! | `suite` | Many scenario files, with totals and JUnit XML |
//! | `chaos` | Writing a scenario of random faults from a seed |
//! | `balance`, `career` | How bots fare with each ship and weapon; how fast a new profile earns challenges |
//! | `trial` | One whole run of bots on the bare sim, for those two |
//! | `capture_replay` | Running a client again from a capture |
//! | `snapshot_cost` | Timing the server's snapshots |

pub mod balance;
pub mod capture_replay;
pub mod career;
pub mod chaos;
pub mod snapshot_cost;
pub mod suite;
mod trial;
