//! What the networked game leaves to be shown.

use glam::Vec2;
use hitstop_predict::{Client, ClientEvent, OwnCheckpoint};
use hitstop_protocol::RoomMessage;

use crate::paint::Camera;
use crate::view::boss_bar::BossBar;
use crate::view::chat::Chat;
use crate::view::effects::{Comfort, Effects};
use crate::view::hints::Hints;
use crate::view::readings::NetReadings;
use crate::view::room::RoomScene;

/// Each frame, call [`advance`](Self::advance), then [`refresh`](Self::refresh), and then
/// [`hear`](Self::hear) for each event. In that order a new effect is drawn at least once, however
/// slow the frame.
pub struct Play {
    /// `None` until the first snapshot. Without a connection it keeps its last picture.
    pub room: Option<RoomScene>,
    pub effects: Effects,
    pub chat: Chat,
    pub hints: Hints,
    /// The room's latest, which after a run is its results.
    pub checkpoint: Option<OwnCheckpoint>,
    /// The seconds until the lobby's run starts without those who are not ready, or until a pause ends.
    pub countdown: Option<u8>,
    pub(crate) boss_bar: BossBar,
    pub(crate) readings: NetReadings,
}

impl Default for Play {
    fn default() -> Play {
        Play::new()
    }
}

impl Play {
    pub fn new() -> Play {
        Play {
            room: None,
            effects: Effects::new(),
            chat: Chat::default(),
            hints: Hints::default(),
            checkpoint: None,
            countdown: None,
            boss_bar: BossBar::default(),
            readings: NetReadings::default(),
        }
    }

    /// `window` is in pixels.
    pub fn suit(&mut self, comfort: Comfort, window: Vec2) {
        self.effects.comfort = comfort;
        if let Some(room) = &mut self.room {
            (room.view_size, room.ally_effects) = (Camera::view_size(window), comfort.ally_effects);
        }
    }

    /// Lets wall time pass.
    pub fn advance(&mut self, seconds: f32) {
        self.effects.advance(seconds);
        self.readings.advance(seconds);
        if let Some(room) = &self.room {
            self.chat.advance(seconds, room.scene.run.is_fighting(room.scene.tick));
            self.boss_bar.follow(room, seconds);
            self.hints.advance(seconds, room);
        }
    }

    pub fn refresh(&mut self, client: &mut Client) {
        self.readings.read(client);
        let Some(game) = client.game() else { return };
        if self.room.take_if(|room| !room.shows(game)).is_some() {
            // What lingers of the last room may name things that this one's content lacks.
            let comfort = self.effects.comfort;
            (self.effects, self.boss_bar) = (Effects::new(), BossBar::default());
            self.effects.comfort = comfort;
        }
        let room = self.room.get_or_insert_with(|| {
            RoomScene::new(game.ship(), game.content().clone(), game.terrain().clone())
        });
        room.refresh(game);
        self.effects.follow(room);
        if room.roster != *client.roster() {
            room.roster.clone_from(client.roster());
        }
    }

    pub fn hear(&mut self, event: &ClientEvent) {
        self.readings.hear(event);
        match event {
            ClientEvent::Accepted { .. } => {
                (self.checkpoint, self.countdown) = (None, None);
                self.chat.forget_members();
            }
            ClientEvent::Room(message) => self.hear_room(message),
            ClientEvent::Checkpoint(own) => self.checkpoint = Some(own.clone()),
            _ => {}
        }
        let Some(room) = &self.room else { return };
        self.hints.hear(event, room);
        match *event {
            ClientEvent::Effect(signal) => self.effects.play_signal(signal, room),
            ClientEvent::Cue(cue) => self.effects.play_cue(cue, room),
            ClientEvent::Freeze(verdict) => self.effects.play_freeze(verdict, room),
            _ => {}
        }
    }

    fn hear_room(&mut self, message: &RoomMessage) {
        self.chat.hear(message);
        match *message {
            RoomMessage::Countdown(seconds) => self.countdown = seconds,
            RoomMessage::Ping { ship, place } => {
                self.effects.pings.start(ship, place.map(f32::from).into())
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use std::thread;
    use std::time::{Duration, Instant};

    use hitstop_predict::{ClientConfig, SimulationLevel, UdpClient};
    use hitstop_protocol::Controls;
    use hitstop_server::{Embedded, Settings};

    use super::*;

    /// Plays on a new server until its room is shown with the player's name.
    fn visit(play: &mut Play, seed: u64, name: &str) {
        let server = Embedded::start(Settings::new(Some(seed), None)).unwrap();
        let config = ClientConfig::guest(
            server.destination().clone(),
            name.parse().unwrap(),
            SimulationLevel::Picture,
        );
        let mut link = UdpClient::dial(config).unwrap();
        for _ in 0..30_000 {
            link.frame(Instant::now(), Controls::default());
            play.refresh(&mut link.client);
            while let Some(event) = link.client.poll_event() {
                play.hear(&event);
            }
            if play.room.as_ref().is_some_and(|room| room.name_of(room.own_id) == name) {
                return;
            }
            thread::sleep(Duration::from_millis(1));
        }
        panic!("the room of {name} was never shown");
    }

    #[test]
    fn a_new_game_brings_its_own_room_and_drops_the_old_results() {
        let rocks = |play: &Play| -> Vec<_> {
            play.room.iter().flat_map(|room| room.terrain.asteroids().cloned()).collect()
        };
        let mut play = Play::new();
        visit(&mut play, 1, "Ada");
        let first_rocks = rocks(&play);
        play.checkpoint = Some(OwnCheckpoint { checkpoint: Default::default(), pilot: Some(7) });

        visit(&mut play, 2, "Bo");
        assert_ne!(rocks(&play), first_rocks);
        assert!(play.checkpoint.is_none_or(|own| own.pilot != Some(7)));
    }
}
