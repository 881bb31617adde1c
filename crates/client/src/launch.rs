//! Taking the seat that the command line asks for. It comes before the window, so that a refusal is
//! a line on the terminal and not a flash of window.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, anyhow, bail, ensure};
use hitstop_join::DisconnectReason;
use hitstop_net::Password;
use hitstop_server::PASSWORD_VARIABLE;

use crate::flags::{Command, GameFlags};
use crate::seat::{self, LocalGame, Order, Plan, Premises, Refusal, Seat, Server, Visit};
use crate::settings::Settings;

pub fn take_seat(
    command: &Command,
    premises: &Premises,
    settings: &Settings,
    password: Option<Password>,
) -> anyhow::Result<Seat> {
    let (plan, pilot) = match command {
        Command::Solo(flags) => (Plan::Solo(local_game(flags)), &flags.pilot),
        Command::Host(flags) => (Plan::Host(local_game(flags)), &flags.pilot),
        Command::Join(flags) => {
            let (room, spectates) = (flags.room.clone(), flags.spectate);
            let visit = Visit { room, spectates, password, ..Visit::to(flags.server.clone()) };
            (Plan::Join(visit), &flags.pilot)
        }
    };
    let name = pilot.name.as_ref().unwrap_or(&settings.name).clone();
    let ship = pilot.ship.as_ref().unwrap_or(&settings.ship).clone();
    let mut order = Order { plan, name, ship };

    let take = |order| seat::take(order, premises, &AtomicBool::new(false));
    let mut answer = take(order.clone());
    if let (Err(changed @ Refusal::KeyChanged { found, .. }), Plan::Join(visit)) =
        (&answer, &mut order.plan)
    {
        if !matches!(command, Command::Join(flags) if flags.accept_new_key) {
            ask_to_trust(changed)?;
        }
        visit.trusted_key = Some(*found);
        answer = take(order);
    }
    let seat = answer.map_err(|refusal| match refusal {
        Refusal::Fault(error) => error,
        refusal => anyhow!(one_line(&refusal)),
    })?;
    if let Some(ship) = &pilot.ship {
        seat::check_ship(ship, &seat.content)?;
    }
    if let (Command::Host(_), Server::Own(server)) = (command, &seat.server) {
        writeln!(io::stdout(), "listening on {}", server.local_addr())?;
    }
    Ok(seat)
}

fn local_game(flags: &GameFlags) -> LocalGame {
    let GameFlags { bots, seed, horde, .. } = *flags;
    LocalGame { bots, seed, horde, content: flags.content.clone() }
}

fn ask_to_trust(changed: &Refusal) -> anyhow::Result<()> {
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

fn one_line(refusal: &Refusal) -> String {
    use DisconnectReason::{PasswordRequired, WrongPassword};
    match refusal {
        Refusal::ByServer { label, reason: reason @ (WrongPassword | PasswordRequired) } => {
            format!("cannot join {label}. {reason} Put it in the variable {PASSWORD_VARIABLE}.")
        }
        Refusal::ByServer { label, reason } => format!("cannot join {label}. {reason}"),
        Refusal::KeyChanged { label, expected, found } => format!(
            "the key of {label} has changed from {expected} to {found}, so the server was \
             reinstalled or is an impostor"
        ),
        Refusal::Fault(error) => format!("{error:#}"),
    }
}
