use hitstop_bots::Wingmen;
use hitstop_predict::{ClientConfig, Foresight, UdpClient};
use hitstop_protocol::Name;
use hitstop_server::{Embedded, Settings, load_content};

use super::{Seat, class, default_name};
use crate::flags::SoloFlags;

/// Starts a server in this process, and takes its first seat before the bots take the rest.
pub fn solo(flags: &SoloFlags) -> anyhow::Result<Seat> {
    let content = load_content(flags.content.as_deref())?;
    if let Some(ship) = &flags.ship {
        class::check(ship, &content)?;
    }
    let settings =
        Settings { content, room_size: flags.bots + 1, ..Settings::new(flags.seed, flags.horde) };
    let server = Embedded::start(settings)?;
    let destination = server.destination();

    // Only a named room can be paused by a squad.
    let room: Name = "solo".parse()?;
    let config = ClientConfig {
        room: Some(room.clone()),
        class: class::choice(flags.ship.as_ref()),
        ..ClientConfig::guest(destination.clone(), default_name(), Foresight::Picture)
    };
    let mut link = UdpClient::dial(config)?;
    link.wait_for_seat()?;
    link.client.set_ready(true);

    let start_wingmen = || Wingmen::start(destination.clone(), room, flags.bots.into());
    let wingmen = (flags.bots > 0).then(start_wingmen).transpose()?;
    Ok(Seat { link, _wingmen: wingmen, _server: Some(server), _profile: None })
}
