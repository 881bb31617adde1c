//! The program around the game: its window, flags, files and errors.
//!
//! | Module | Job |
//! |---|---|
//! | `flags`, `launch` | The command line, and the game that it asks for |
//! | `app` | Carrying out the menu's requests, on other threads if they could block |
//! | `watch` | Showing a replay, from the menu or in the place of `app` |
//! | `window` | Opening the window, its event loop, and its devices |
//! | `captures` | Saving what was received lately, so that a freeze can be played again |
//! | `fatal` | The log, and telling the player why the game had to stop |

mod app;
mod captures;
mod fatal;
mod flags;
mod launch;
mod watch;
mod window;

use std::process::ExitCode;

use clap::Parser;
use hitstop_join::StoreError;
use hitstop_protocol::NameError;
use hitstop_relay::FindError;
use hitstop_replay::ReplayError;
use hitstop_server::{ContentDirError, password_from_environment};

use self::app::App;
use self::flags::{Flags, GameCommand, PlayCommand};
use self::watch::ReplayApp;
use crate::connection::UnknownShip;

const BAD_USAGE: u8 = 2;

pub fn main() -> ExitCode {
    let flags = Flags::parse();
    let mut log =
        fatal::start_logging(flags.local_env().data_dir.as_deref(), flags.spans.as_deref());
    let outcome = log.trouble.take().map_or_else(|| run(&flags), |error| Err(error.into()));
    hitstop_relay::finish();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            fatal::report(&error);
            if is_bad_usage(&error) { ExitCode::from(BAD_USAGE) } else { ExitCode::FAILURE }
        }
    }
}

fn run(flags: &Flags) -> anyhow::Result<()> {
    if let Some(GameCommand::Watch { replay }) = &flags.command {
        return window::run(Box::new(ReplayApp::open(replay, flags.config_dir().as_deref())?));
    }
    let (local_env, password) = (flags.local_env(), password_from_environment()?);
    let mut app = App::new(local_env.clone(), flags.config_dir().as_deref(), password.clone());
    app.always_records = flags.record;
    if let Some(GameCommand::Play(command)) = &flags.command {
        let connection = launch::connect(command, &local_env, app.menu_state(), password)?;
        app.enter(connection, matches!(command, PlayCommand::Host(_)));
    }
    window::run(Box::new(app))
}

fn is_bad_usage(error: &anyhow::Error) -> bool {
    error.is::<StoreError>()
        || error.is::<ReplayError>()
        || error.is::<NameError>()
        || error.is::<UnknownShip>()
        || error.is::<ContentDirError>()
        || error.downcast_ref().is_some_and(FindError::is_bad_usage)
}
