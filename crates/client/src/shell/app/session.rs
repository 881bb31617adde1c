//! A seat, and the game that is played from it.

use std::io::{self, Write};

use glam::Vec2;
use hitstop_join::Invite;
use hitstop_predict::{Client, ClientEvent};
use hitstop_protocol::state::{Life, RunPhase, Ship};
use hitstop_protocol::{ClassChoice, ShipId};

use crate::connection::{GameChoice, GameServer, RoomConnection};
use crate::menu::flow::{Flow, RoomRequest, ShellEvent};
use crate::menu::state::{Invitation, RoomStage, RoomView, RosterRow};
use crate::sound::Audio;
use crate::view::hints::Hints;
use crate::view::play::Play;
use crate::view::room::RoomScene;

pub struct PlaySession {
    pub connection: RoomConnection,
    pub play: Play,

    shows_hints: bool,
    prints_invite: bool,
}

impl PlaySession {
    pub fn new(connection: RoomConnection, prints_invite: bool) -> PlaySession {
        PlaySession { connection, play: Play::new(), shows_hints: false, prints_invite }
    }

    pub fn frame(&mut self, seconds: f32, window: Vec2, flow: &mut Flow, audio: &mut Audio) {
        self.play.suit(flow.state.settings.comfort(), window);
        self.play.advance(seconds);
        if let Some(trouble) = self.connection.trouble.take() {
            tracing::warn!(trouble, "playing without saving");
            flow.hear(ShellEvent::Notice(trouble));
        }
        let events = self.connection.link.frame(flow.ship_input.controls(window / 2.0));
        self.connection.link.with(|client| self.play.refresh(client));
        for event in events {
            self.play.hear(&event);
            self.play.room.iter().for_each(|room| audio.hear(&event, room));
            if let ClientEvent::Disconnected(reason) = event {
                return flow.hear(ShellEvent::Disconnected(reason));
            }
        }
        let Some(room) = &self.play.room else { return };
        let view = self
            .connection
            .link
            .with(|client| view(&self.connection, client, room, self.play.countdown));
        self.print_invite(&view);
        flow.see(view);
        self.connection.link.with(|client| {
            client.want_pause(flow.wants_pause());
            client.want_damage_trace(flow.shows_net_graph);
        });
        self.follow_hints(&mut flow.state.settings.hints_done);
    }

    pub fn call(&self, call: RoomRequest, save_capture: impl FnMut(Vec<u8>)) {
        self.connection.link.with(|client| match call {
            RoomRequest::Ready(is_ready) => client.set_ready(is_ready),
            RoomRequest::Ship(name) => client.choose_class(ClassChoice::Named(name)),
            RoomRequest::Kick(ship) => client.kick(ship),
            RoomRequest::Chat(line) => client.chat(line),
            RoomRequest::Pick(index) => client.pick(index),
            RoomRequest::WatchNext => {
                self.play.room.iter().for_each(|room| watch_next(client, room))
            }
            RoomRequest::SaveCapture => client.capture().into_iter().for_each(save_capture),
        });
    }

    fn follow_hints(&mut self, are_done: &mut bool) {
        if self.shows_hints && self.play.hints.is_finished() {
            (self.shows_hints, *are_done) = (false, true);
        } else if !self.shows_hints && !*are_done {
            self.shows_hints = true;
            self.play.hints = Hints::start();
        }
    }

    fn print_invite(&mut self, view: &RoomView) {
        if let (true, Invitation::Ready { invite, .. }) = (self.prints_invite, &view.invitation) {
            self.prints_invite = false;
            // A reader that has gone away is no reason to end the game.
            writeln!(io::stdout(), "invite {invite}").unwrap_or_default();
        }
    }
}

fn view(
    connection: &RoomConnection,
    client: &mut Client,
    room: &RoomScene,
    countdown: Option<u8>,
) -> RoomView {
    let stage = match (client.game(), room.scene.run.phase) {
        (None, _) => RoomStage::Reconnecting,
        (Some(_), RunPhase::Gathering) => RoomStage::Lobby,
        (Some(_), _) => RoomStage::Fight,
    };
    let own = client.game().filter(|game| !game.is_spectating()).map(|game| game.ship());
    let members = client.roster().values();
    let guests = match &connection.server {
        GameServer::Own(server) => members.clone().filter(|member| server.is_guest(member)).count(),
        GameServer::Visited { .. } => 0,
    };
    let class_of = |ship| room.scene.ship(ship).map(|ship| ship.build.class);
    let pilots =
        members.map(|it| RosterRow { member: it.clone(), class: class_of(it.ship) }).collect();
    let is_wrecked = |ship: &Ship| matches!(ship.vitals.life, Life::Wrecked { .. });
    let is_down = own.is_none_or(|own| room.scene.ship(own).is_some_and(is_wrecked));
    RoomView {
        stage,
        content: room.content.clone(),
        name: connection.room.clone(),
        own,
        pilots,
        guests,
        invitation: invitation(connection),
        is_paused: room.is_paused,
        countdown,
        can_watch: is_down && flying(room).nth(1).is_some(),
    }
}

fn invitation(connection: &RoomConnection) -> Invitation {
    let ready = |invite: &Invite, advice: &str, is_limited| Invitation::Ready {
        invite: invite.to_string(),
        advice: advice.to_owned(),
        is_limited,
    };
    match (&connection.server, &connection.join_plan.plan) {
        (_, GameChoice::Solo(_)) => Invitation::None,
        (GameServer::Own(server), _) => {
            server.invite().map_or(Invitation::AskingRouter, |(invite, reach)| {
                ready(&invite, &reach.advice, !reach.is_public)
            })
        }
        (GameServer::Visited { invite, .. }, _) => {
            let advice = match (&invite.room, invite.secret) {
                (_, Some(_)) => "Only someone with this invite can join this room.",
                (Some(_), None) => "Anyone who knows this room's name can join it too.",
                (None, None) => "It leads to this server's first public room with a seat.",
            };
            ready(invite, advice, false)
        }
    }
}

fn flying(room: &RoomScene) -> impl Iterator<Item = ShipId> {
    room.scene.ships.iter().filter(|ship| ship.vitals.is_flying()).map(|ship| ship.id)
}

fn watch_next(client: &mut Client, room: &RoomScene) {
    let Some(game) = client.game() else { return };
    let next = flying(room).filter(|&ship| ship > game.viewed_ship()).min();
    game.watch(next.or(flying(room).min()));
}
