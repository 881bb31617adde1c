//! A seat, and the game that is played from it.

use std::io::{self, Write};

use glam::Vec2;
use hitstop_join::Invite;
use hitstop_predict::{Client, ClientEvent};
use hitstop_protocol::state::{Life, RunPhase, Ship};
use hitstop_protocol::{ClassChoice, ShipId};

use crate::flow::{Call, Flow, Invitation, News, Pilot, RoomView, Stage};
use crate::hints::Hints;
use crate::play::Play;
use crate::room::Room;
use crate::seat::{Plan, Seat, Server};
use crate::sound::Speakers;

pub struct Session {
    pub seat: Seat,
    pub play: Play,
    /// What the server has been told on this connection.
    told: Wishes,
    shows_hints: bool,
    prints_invite: bool,
}

#[derive(Clone, Copy, Default)]
struct Wishes {
    pause: bool,
    damage_trace: bool,
}

impl Session {
    pub fn new(seat: Seat, prints_invite: bool) -> Session {
        let (play, told) = (Play::new(), Wishes::default());
        Session { seat, play, told, shows_hints: false, prints_invite }
    }

    pub fn frame(&mut self, seconds: f32, window: Vec2, flow: &mut Flow, speakers: &mut Speakers) {
        self.play.effects.comfort = flow.settings.comfort();
        self.play.advance(seconds);
        if let Some(trouble) = self.seat.trouble.take() {
            tracing::warn!(trouble, "playing without saving");
            flow.hear(News::Notice(trouble));
        }
        let events = self.seat.link.frame(flow.helm.controls(window / 2.0));
        self.seat.link.with(|client| self.play.refresh(client));
        for event in events {
            self.play.hear(&event);
            self.play.room.iter().for_each(|room| speakers.hear(&event, room));
            match event {
                ClientEvent::Accepted { .. } => self.told = Wishes::default(),
                ClientEvent::Disconnected(reason) => return flow.hear(News::Disconnected(reason)),
                _ => {}
            }
        }
        let Some(room) = &self.play.room else { return };
        let view =
            self.seat.link.with(|client| view(&self.seat, client, room, self.play.countdown));
        self.print_invite(&view);
        flow.see(view);
        self.tell(Wishes { pause: flow.wants_pause(), damage_trace: flow.shows_net_graph });
        self.follow_hints(&mut flow.settings.hints_done);
    }

    pub fn call(&self, call: Call, save_capture: impl FnMut(Vec<u8>)) {
        self.seat.link.with(|client| match call {
            Call::Ready(is_ready) => client.set_ready(is_ready),
            Call::Ship(name) => client.choose_class(ClassChoice::Named(name)),
            Call::Kick(ship) => client.kick(ship),
            Call::Chat(line) => client.chat(line),
            Call::Pick(index) => client.pick(index),
            Call::WatchNext => self.play.room.iter().for_each(|room| watch_next(client, room)),
            Call::SaveCapture => client.capture().into_iter().for_each(save_capture),
        });
    }

    fn tell(&mut self, wishes: Wishes) {
        self.seat.link.with(|client| {
            if client.game().is_none() {
                return;
            }
            if wishes.pause != self.told.pause {
                client.want_pause(wishes.pause);
            }
            if wishes.damage_trace != self.told.damage_trace {
                client.want_damage_trace(wishes.damage_trace);
            }
            self.told = wishes;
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

fn view(seat: &Seat, client: &mut Client, room: &Room, countdown: Option<u8>) -> RoomView {
    let stage = match (client.game(), room.scene.run.phase) {
        (None, _) => Stage::Reconnecting,
        (Some(_), RunPhase::Gathering) => Stage::Lobby,
        (Some(_), _) => Stage::Fight,
    };
    let own = client.game().filter(|game| !game.is_spectating()).map(|game| game.ship());
    let members = client.roster().values();
    let guests = match &seat.server {
        Server::Own(server) => members.clone().filter(|member| server.is_guest(member)).count(),
        Server::Visited { .. } => 0,
    };
    let class_of = |ship| room.scene.ship(ship).map(|ship| ship.build.class);
    let pilots = members.map(|it| Pilot { member: it.clone(), class: class_of(it.ship) }).collect();
    let is_wrecked = |ship: &Ship| matches!(ship.vitals.life, Life::Wrecked { .. });
    let is_down = own.is_none_or(|own| room.scene.ship(own).is_some_and(is_wrecked));
    RoomView {
        stage,
        content: room.content.clone(),
        name: seat.room.clone(),
        own,
        pilots,
        guests,
        invitation: invitation(seat),
        is_paused: room.is_paused,
        countdown,
        can_watch: is_down && flying(room).nth(1).is_some(),
    }
}

fn invitation(seat: &Seat) -> Invitation {
    let ready = |invite: &Invite, advice: &str, is_limited| Invitation::Ready {
        invite: invite.to_string(),
        advice: advice.to_owned(),
        is_limited,
    };
    match (&seat.server, &seat.order.plan) {
        (_, Plan::Solo(_)) => Invitation::None,
        (Server::Own(server), _) => {
            server.invite().map_or(Invitation::AskingRouter, |(invite, reach)| {
                ready(&invite, &reach.advice, !reach.is_public)
            })
        }
        (Server::Visited { invite, .. }, _) => {
            let advice = match (&invite.room, invite.secret) {
                (_, Some(_)) => "Only someone with this invite can join this room.",
                (Some(_), None) => "Anyone who knows this room's name can join it too.",
                (None, None) => "It leads to this server's first public room with a seat.",
            };
            ready(invite, advice, false)
        }
    }
}

fn flying(room: &Room) -> impl Iterator<Item = ShipId> {
    room.scene.ships.iter().filter(|ship| ship.vitals.is_flying()).map(|ship| ship.id)
}

fn watch_next(client: &mut Client, room: &Room) {
    let Some(game) = client.game() else { return };
    let next = flying(room).filter(|&ship| ship > game.viewed_ship()).min();
    game.watch(next.or(flying(room).min()));
}
