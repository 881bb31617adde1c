//! Everything that a player operates. It has no window, clock or socket.
//!
//! | Module | Job |
//! |---|---|
//! | `flow` | What each input, and each piece of news, does to the state |
//! | `screens` | The page that each screen shows |
//! | `state` | Which screen is up, and all that screens show |
//! | `widgets` | What pages are made of |
//! | `settings` | What the player has chosen, and the files that keep it |
//! | `controls` | Buttons, their bindings, and what the ship is asked to do |

pub mod controls;
pub mod flow;
mod screens;
pub mod settings;
pub mod state;
pub mod widgets;
