//! The window of Hitstop.
//!
//! ```text
//! window → controls → flow → requests → app → seat
//!                       ↓                       ↓
//!               screens → widgets      play → effects → frame (world, hud → paint) → gpu
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `flags`, `launch` | The command line, and the seat that it asks for |
//! | `window` | Opening the window, its event loop, and its devices |
//! | `controls` | Buttons, their bindings, and what the ship is asked to do |
//! | `flow` | Which screen is up, and what each input does there. It has no window, clock or socket |
//! | `screens`, `widgets` | The page of each screen, and what pages are made of |
//! | `settings` | What the player has chosen, and the files that keep it |
//! | `app` | The shell that carries out the flow's requests, on other threads if they could block |
//! | `seat`, `hosting` | Getting into a room and staying there, and opening one to the internet |
//! | `watch` | Showing a replay, from the menu or in the place of `app` |
//! | `sound` | Synthesised effects and music |
//! | `fatal` | The log, and telling the player why the game had to stop |
//! | `play` | One frame of the networked game, and what it leaves to be shown |
//! | `room`, `offer` | The room as the player sees it now, and the pick that awaits them |
//! | `captures` | Saving what was received lately, so that a freeze can be played again |
//! | `effects` | Cosmetic state, which runs on wall time through freezes |
//! | `camera` | Which part of the world is shown, and where |
//! | `renderer` | Preparing each frame and submitting it, in as much detail as the machine allows |
//! | `frame`, `gpu` | A frame as a display list, made without a device, and the shaders that draw it |
//! | `world`, `hud` | One file for each thing drawn |
//! | `paint` | The look: glowing strokes, instanced stamps, text and colours |

mod app;
mod boss_bar;
pub mod camera;
mod captures;
pub mod chat;
pub mod controls;
pub mod effects;
pub mod fatal;
mod flags;
mod flow;
pub mod frame;
mod gpu;
pub mod hints;
pub mod hosting;
pub mod hud;
mod launch;
mod offer;
pub mod paint;
pub mod play;
mod readings;
pub mod renderer;
pub mod room;
mod screens;
mod seat;
mod settings;
pub mod sound;
mod watch;
mod widgets;
mod window;
pub mod world;

use std::process::ExitCode;

use clap::Parser;
use hitstop_join::{ResolveError, StoreError};
use hitstop_protocol::NameError;
use hitstop_replay::ReplayError;
use hitstop_server::{ContentDirError, password_from_environment};

use crate::app::App;
use crate::flags::{Command, Flags, Task};
use crate::seat::UnknownShip;
use crate::watch::Watch;
use crate::window::Show;

const BAD_USAGE: u8 = 2;

pub fn main() -> ExitCode {
    let flags = Flags::parse();
    let _logging = fatal::start_logging(flags.premises().data_dir.as_deref());
    match run(&flags) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            fatal::report(&error);
            if is_bad_usage(&error) { ExitCode::from(BAD_USAGE) } else { ExitCode::FAILURE }
        }
    }
}

fn run(flags: &Flags) -> anyhow::Result<()> {
    if let Some(Task::Watch { replay }) = &flags.task {
        return window::run(&mut Watch::open(replay, flags.config_dir().as_deref())?);
    }
    let (premises, password) = (flags.premises(), password_from_environment()?);
    let mut app = App::new(premises.clone(), flags.config_dir().as_deref(), password.clone());
    app.always_records = flags.record;
    if let Some(Task::Play(command)) = &flags.task {
        let seat = launch::take_seat(command, &premises, app.settings(), password)?;
        app.sit(seat, matches!(command, Command::Host(_)));
    }
    window::run(&mut app)
}

fn is_bad_usage(error: &anyhow::Error) -> bool {
    use ResolveError::{BadPort, Invite, Malformed};
    error.is::<StoreError>()
        || error.is::<ReplayError>()
        || error.is::<NameError>()
        || error.is::<UnknownShip>()
        || error.is::<ContentDirError>()
        || matches!(error.downcast_ref(), Some(Invite(_) | Malformed(_) | BadPort(_)))
}
