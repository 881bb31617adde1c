//! The window of Hitstop.
//!
//! ```text
//! flags → seat → window, and then each frame:
//!     controls → play → effects → frame (world, hud → paint) → gpu
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `flags` | The command line |
//! | `seat` | Getting into a room: on an embedded server, or on someone else's |
//! | `window` | Opening the window, and its events |
//! | `controls` | From keys and mouse to what the ship is asked to do |
//! | `play` | One frame of the networked game, and what it leaves to be shown |
//! | `room`, `offer` | The room as the player sees it now, and the pick that awaits them |
//! | `captures` | Saving what was received lately, so that a freeze can be played again |
//! | `effects` | Cosmetic state, which runs on wall time through freezes |
//! | `camera` | Which part of the world is shown, and where |
//! | `renderer` | Preparing each frame and submitting it, in as much detail as the machine allows |
//! | `frame`, `gpu` | A frame as a display list, made without a device, and the shaders that draw it |
//! | `world`, `hud` | One file for each thing drawn |
//! | `paint` | The look: glowing strokes, instanced stamps, text and colours |

mod boss_bar;
pub mod camera;
mod captures;
pub mod chat;
mod controls;
pub mod effects;
pub mod fatal;
mod flags;
pub mod frame;
mod gpu;
pub mod hints;
pub mod hosting;
pub mod hud;
mod offer;
pub mod paint;
pub mod play;
mod readings;
pub mod renderer;
pub mod room;
mod seat;
pub mod sound;
mod window;
pub mod world;

use std::process::ExitCode;

use clap::Parser;
use hitstop_net::{ResolveError, StoreError};
use hitstop_protocol::NameError;
use hitstop_server::{ContentDirError, start_logging};
use tracing::level_filters::LevelFilter;

use crate::captures::Captures;
use crate::flags::{Command, Flags, SoloFlags};
use crate::seat::UnknownShip;

const BAD_USAGE: u8 = 2;

pub fn main() -> ExitCode {
    let flags = Flags::parse();
    // Off unless RUST_LOG asks: the graphics libraries would bury the one line that helps a player.
    let _logging = start_logging(LevelFilter::OFF);
    match run(flags) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("hitstop: {error:#}");
            if is_bad_usage(&error) { ExitCode::from(BAD_USAGE) } else { ExitCode::FAILURE }
        }
    }
}

/// The seat comes first, so that a refusal is a line on the terminal and not a flash of window.
fn run(flags: Flags) -> anyhow::Result<()> {
    let seat = match &flags.command {
        None => seat::solo(&SoloFlags::default())?,
        Some(Command::Solo(solo)) => seat::solo(solo)?,
        Some(Command::Join(join)) => seat::join(join, &flags.data_dir()?)?,
    };
    window::run(seat, Captures::new(flags.data_dir()))
}

fn is_bad_usage(error: &anyhow::Error) -> bool {
    use ResolveError::{BadPort, Invite, Malformed};
    error.is::<StoreError>()
        || error.is::<NameError>()
        || error.is::<UnknownShip>()
        || error.is::<ContentDirError>()
        || matches!(error.downcast_ref(), Some(Invite(_) | Malformed(_) | BadPort(_)))
}
