//! Taking the seat that the command line asks for. It comes before the window, so that a refusal is
//! a line on the terminal and not a flash of window.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, anyhow, bail, ensure};
use hitstop_join::DisconnectReason;
use hitstop_net::Password;
use hitstop_protocol::RunOptions;
use hitstop_server::PASSWORD_VARIABLE;

use crate::connection::{
    self, GameChoice, GameServer, JoinError, JoinPlan, LocalEnv, LocalGame, RemoteGame,
    RoomConnection,
};
use crate::menu::settings::PlayerSettings;
use crate::menu::state::MenuState;
use crate::shell::flags::{GameFlags, PlayCommand};

pub fn connect(
    command: &PlayCommand,
    local_env: &LocalEnv,
    state: &MenuState,
    password: Option<Password>,
) -> anyhow::Result<RoomConnection> {
    let settings = &state.settings;
    let (plan, pilot) = match command {
        PlayCommand::Solo(flags) => (GameChoice::Solo(local_game(flags, settings)), &flags.pilot),
        PlayCommand::Host(flags) => (GameChoice::Host(local_game(flags, settings)), &flags.pilot),
        PlayCommand::Join(flags) => {
            let (room, spectates, options) =
                (flags.room.clone(), flags.spectate, flags.options.changes());
            let remote = RemoteGame {
                room,
                spectates,
                options,
                password,
                ..RemoteGame::to(flags.server.clone())
            };
            (GameChoice::Join(remote), &flags.pilot)
        }
    };
    let name = pilot.name.as_ref().unwrap_or(&settings.name).clone();
    let ship = pilot.ship.as_ref().unwrap_or(&settings.ship).clone();
    let mut join_plan = JoinPlan::new(plan, name, ship, pilot.ship.clone(), state.profile());

    let take = |join_plan| connection::take(join_plan, local_env, &AtomicBool::new(false));
    let mut answer = take(join_plan.clone());
    if let (Err(changed @ JoinError::KeyChanged { found, .. }), GameChoice::Join(remote)) =
        (&answer, &mut join_plan.plan)
    {
        if !matches!(command, PlayCommand::Join(flags) if flags.accept_new_key) {
            ask_to_trust(changed)?;
        }
        remote.trusted_key = Some(*found);
        answer = take(join_plan);
    }
    let connection = answer.map_err(|refusal| match refusal {
        JoinError::Fault(error) => error,
        refusal => anyhow!(one_line(&refusal)),
    })?;
    if let Some(ship) = &pilot.ship {
        connection::check_ship(ship, &connection.content)?;
    }
    if let (PlayCommand::Host(_), GameServer::Own(server)) = (command, &connection.server) {
        writeln!(io::stdout(), "listening on {}", server.local_addr())?;
    }
    Ok(connection)
}

fn local_game(flags: &GameFlags, settings: &PlayerSettings) -> LocalGame {
    LocalGame {
        options: RunOptions::default().with(flags.options.changes()),
        saved: None,
        seed: flags.seed,
        horde: flags.horde,
        content: flags.content.clone(),
        is_lan_only: settings.lan_only,
    }
}

fn ask_to_trust(changed: &JoinError) -> anyhow::Result<()> {
    let warning = one_line(changed);
    if !io::stdin().is_terminal() {
        bail!("{warning}; if the host confirms the new key, join again with --accept-new-key");
    }
    eprint!("hitstop: {warning}.\nTrust the new key? [y/N] ");
    let mut reply = String::new();
    io::stdin().read_line(&mut reply).context("cannot read the answer")?;
    ensure!(
        matches!(reply.trim().to_lowercase().as_str(), "y" | "yes"),
        "did not join; ask the host to confirm the new key, or for an invite"
    );
    Ok(())
}

fn one_line(refusal: &JoinError) -> String {
    use DisconnectReason::{PasswordRequired, WrongPassword};
    match refusal {
        JoinError::ByServer { label, reason: reason @ (WrongPassword | PasswordRequired) } => {
            format!("cannot join {label}. {reason} Put it in the variable {PASSWORD_VARIABLE}.")
        }
        JoinError::ByServer { label, reason } => format!("cannot join {label}. {reason}"),
        JoinError::KeyChanged { label, expected, found } => format!(
            "the key of {label} has changed from {expected} to {found}, so the server was \
             reinstalled or is an impostor"
        ),
        JoinError::Fault(error) => format!("{error:#}"),
    }
}
