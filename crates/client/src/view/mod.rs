//! What the player sees now. It draws nothing.
//!
//! | Module | Job |
//! |---|---|
//! | `play` | One frame of the networked game, and all that it leaves to be shown |
//! | `room`, `offer`, `card` | The room as the player sees it, and the pick that awaits them |
//! | `effects` | Cosmetic state, which runs on wall time through freezes |
//! | `boss_bar`, `chat`, `hints`, `readings` | The state behind those parts of the HUD |
//! | `figures` | Numbers in few characters |
//! | `colors`, `facing`, `looks` | What a thing and its effects must agree on |

pub mod boss_bar;
pub mod card;
pub mod chat;
pub mod colors;
pub mod effects;
pub mod facing;
pub mod figures;
pub mod hints;
pub mod looks;
pub mod offer;
pub mod play;
pub mod readings;
pub mod room;
