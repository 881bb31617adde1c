//! A seat, and the game that is played from it.

use std::io::{self, Write};
use std::mem;
use std::time::Instant;

use glam::Vec2;
use hitstop_predict::{Client, ClientEvent, OwnCheckpoint};
use hitstop_protocol::state::{Life, RunPhase, Ship};
use hitstop_protocol::{Answer, ClassChoice, Member, OptionChanges, RunId, ShipId};

use crate::connection::{GameChoice, GameServer, Invitation, RoomConnection};
use crate::menu::flow::{Flow, RoomRequest, ShellEvent};
use crate::menu::state::{Reconnection, RoomStage, RoomView, RosterRow};
use crate::sound::Audio;
use crate::view::hints::Hints;
use crate::view::play::Play;
use crate::view::room::RoomScene;

/// How often the level in progress is put to the challenges.
const SECONDS_BETWEEN_REPORTS: f32 = 1.0;

pub struct PlaySession {
    pub connection: RoomConnection,
    pub play: Play,

    shows_hints: bool,
    seconds_since_report: f32,
    /// What the flags ask of a room that is someone else's, until it has been asked for.
    wanted_options: OptionChanges,
    /// The run whose results the player has put away. The roster stops saying so just before the next begins.
    dismissed: Option<RunId>,
    /// What a host who came from a terminal has been told there.
    printed: Option<Invitation>,
}

impl PlaySession {
    pub fn new(connection: RoomConnection, prints_invite: bool) -> PlaySession {
        let printed = prints_invite.then(Invitation::default);
        let wanted_options = match &connection.join_plan.plan {
            GameChoice::Join(remote) => remote.options,
            GameChoice::Solo(_) | GameChoice::Host(_) => OptionChanges::default(),
        };
        PlaySession {
            connection,
            play: Play::new(),
            shows_hints: false,
            seconds_since_report: 0.0,
            wanted_options,
            dismissed: None,
            printed,
        }
    }

    pub fn frame(&mut self, seconds: f32, window: Vec2, flow: &mut Flow, audio: &mut Audio) {
        self.play.suit(flow.state.settings.comfort(), window);
        self.play.advance(seconds);
        if let Some(trouble) = self.connection.trouble.take() {
            tracing::warn!(trouble, "playing without saving");
            flow.hear(ShellEvent::Notice(trouble));
        }
        if let GameServer::Own(server) = &mut self.connection.server {
            server.set_lan_only(flow.state.settings.lan_only);
        }
        let events = self.connection.link.frame(flow.ship_input.controls(window / 2.0));
        self.connection.link.with(|client| self.play.refresh(client));
        for event in events {
            self.play.hear(&event);
            self.play.room.iter().for_each(|room| audio.hear(&event, room));
            match event {
                ClientEvent::Disconnected(reason) => {
                    return flow.hear(ShellEvent::Disconnected(reason));
                }
                ClientEvent::Reconnecting => self.report_run(flow, true),
                ClientEvent::Checkpoint(own) => {
                    let content = self.connection.link.with(|client| client.content().clone());
                    flow.hear(ShellEvent::Checkpoint(own, content));
                }
                _ => {}
            }
        }
        self.seconds_since_report += seconds;
        if self.seconds_since_report >= SECONDS_BETWEEN_REPORTS {
            self.report_run(flow, false);
        }
        let Some(room) = &self.play.room else { return };
        let view = self.connection.link.with(|client| {
            let stage = stage(client, room, self.play.checkpoint.as_ref(), &mut self.dismissed);
            view(&self.connection, client, stage, room, &self.play)
        });
        self.print_invite(&view);
        self.ask_for_options(&view, flow);
        flow.see(view);
        self.connection.link.with(|client| {
            client.want_pause(flow.wants_pause());
            client.want_damage_trace(flow.shows_net_graph);
        });
        self.follow_hints(&mut flow.state.settings.hints_done);
    }

    pub fn report_run(&mut self, flow: &mut Flow, is_interrupted: bool) {
        self.seconds_since_report = 0.0;
        if let Some(update) = self.connection.link.with(|it| it.run_so_far(flow.state.profile())) {
            flow.hear(ShellEvent::RunSoFar { update: update.into(), is_interrupted });
        }
    }

    pub fn call(&mut self, call: RoomRequest, save_capture: impl FnMut(Vec<u8>)) {
        let room = &mut self.play.room;
        self.connection.link.with(|client| match call {
            RoomRequest::Ready(is_ready) => client.set_ready(is_ready),
            RoomRequest::ReturnToLobby => client.return_to_lobby(),
            RoomRequest::Options(options) => client.set_options(options),
            RoomRequest::Unlocks(unlocks) => client.set_unlocks(unlocks),
            RoomRequest::Ship(name) => client.choose_class(ClassChoice::Named(name)),
            RoomRequest::Kick(ship) => client.kick(ship),
            RoomRequest::Chat(line) => client.chat(line),
            RoomRequest::Pick(index) => {
                let banishes = room.as_mut().is_some_and(|it| mem::take(&mut it.is_banishing));
                client.answer(if banishes { Answer::Banish(index) } else { Answer::Take(index) })
            }
            RoomRequest::Reroll => client.answer(Answer::Reroll),
            RoomRequest::ToggleBanish => room.iter_mut().for_each(|it| it.is_banishing ^= true),
            RoomRequest::Skip => client.answer(Answer::Skip),
            RoomRequest::Ping(offset) => {
                room.iter().for_each(|it| client.ping(it.focus() + offset))
            }
            RoomRequest::WatchNext => room.iter().for_each(|room| watch_next(client, room)),
            RoomRequest::SaveCapture => client.capture().into_iter().for_each(save_capture),
        });
    }

    fn ask_for_options(&mut self, view: &RoomView, flow: &mut Flow) {
        if self.wanted_options == OptionChanges::default()
            || view.own_pilot().is_none()
            || self.connection.link.with(|client| client.options().is_none())
        {
            return;
        }
        let options = view.options.with(mem::take(&mut self.wanted_options));
        if view.is_leader() && view.stage != RoomStage::Fight {
            self.connection.link.with(|client| client.set_options(options));
        } else if options != view.options {
            flow.hear(ShellEvent::Notice(
                "Only a room's leader sets its options, between runs.".into(),
            ));
        }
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
        let (Some(printed), Some(invitation)) = (&mut self.printed, &view.invitation) else {
            return;
        };
        // A reader that has gone away is no reason to end the game.
        if let Some(invite) = &invitation.invite
            && printed.invite.replace(invite.clone()).as_ref() != Some(invite)
        {
            writeln!(io::stdout(), "invite {invite}").unwrap_or_default();
        }
        if let Some(code) = invitation.code
            && printed.code.replace(code) != Some(code)
        {
            writeln!(io::stdout(), "code {code}").unwrap_or_default();
        }
    }
}

fn stage(
    client: &mut Client,
    room: &RoomScene,
    checkpoint: Option<&OwnCheckpoint>,
    dismissed: &mut Option<RunId>,
) -> RoomStage {
    let results = checkpoint.map(|own| &own.checkpoint).filter(|it| it.outcome.is_some());
    // A spectator goes where the pilots have gone.
    let mut deciders =
        room.roster.values().filter(|it| room.is_spectating || it.ship == room.own_id);
    match (client.game(), room.scene.run.phase, results) {
        (None, ..) => RoomStage::Reconnecting,
        (_, RunPhase::Gathering, _) => RoomStage::Lobby,
        (_, RunPhase::Ended { .. }, Some(results)) => {
            if deciders.all(|member| member.is_in_lobby) {
                *dismissed = Some(results.run);
            }
            if *dismissed == Some(results.run) { RoomStage::Lobby } else { RoomStage::Results }
        }
        // The results have not come, and the room has stopped for the next run.
        (_, RunPhase::Ended { until, .. }, None)
            if room.is_paused && room.seconds_to(until) < 1.0 =>
        {
            RoomStage::Lobby
        }
        _ => RoomStage::Fight,
    }
}

fn view(
    connection: &RoomConnection,
    client: &mut Client,
    stage: RoomStage,
    room: &RoomScene,
    play: &Play,
) -> RoomView {
    let own = client.game().filter(|game| !game.is_spectating()).map(|game| game.ship());
    let members = client.roster().values();
    let guests = match &connection.server {
        GameServer::Own(_) => {
            members.clone().filter(|it| !it.is_wingman && Some(it.ship) != own).count()
        }
        GameServer::Visited { .. } => 0,
    };
    let class_of = |member: &Member| match stage {
        RoomStage::Fight => room.scene.ship(member.ship).map(|ship| ship.build.class),
        _ => Some(member.class).filter(|class| usize::from(class.0) < room.content.ships.len()),
    };
    let pilots = members.map(|it| RosterRow { member: it.clone(), class: class_of(it) }).collect();
    let (options, max_wingmen) = client.options().unwrap_or_default();
    let countdown = match room.scene.run.phase {
        RunPhase::Ended { until, .. } if connection.room.is_none() => {
            Some(room.seconds_to(until).ceil().max(1.0) as u8)
        }
        _ => play.countdown,
    };
    let is_wrecked = |ship: &Ship| matches!(ship.vitals.life, Life::Wrecked { .. });
    let is_down = own.is_none_or(|own| room.scene.ship(own).is_some_and(is_wrecked));
    RoomView {
        stage,
        content: room.content.clone(),
        name: connection.room.clone(),
        own,
        pilots,
        guests,
        invitation: connection.server.invitation(),
        reconnection: client.redial().map(|redial| Reconnection {
            seconds_left: (redial.until - Instant::now()).as_secs(),
            was_told: redial.was_told,
        }),
        options,
        max_wingmen,
        checkpoint: play.checkpoint.clone(),
        has_had_run: room.scene.run.phase != RunPhase::Gathering,
        ship: room.own_ship().cloned(),
        is_paused: room.is_paused,
        has_offer: room.offer.as_ref().is_some_and(|offer| offer.occasion.is_some()),
        countdown,
        can_watch: is_down && flying(room).nth(1).is_some(),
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
