//! What a replay shows, and what each input does to it.

use std::mem;
use std::time::Duration;

use ggez::winit::keyboard::KeyCode;
use glam::Vec2;
use hitstop_clock::Verdict;
use hitstop_predict::ClientEvent;
use hitstop_protocol::{Member, ShipId, TICK_SECONDS, TICKS_PER_SECOND};
use hitstop_replay::{Playback, ReplayEvent};

use super::timeline::SeekBar;
use crate::menu::controls::{Button, Device, Input, Pad};
use crate::menu::settings::PlayerSettings;
use crate::paint::{Camera, Painter};
use crate::render::hud;
use crate::view::effects::{Comfort, Effects};
use crate::view::play::Play;
use crate::view::room::RoomScene;

const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const SHORT_SKIP: i32 = 5 * TICKS_PER_SECOND as i32;
const LONG_SKIP: i32 = 60 * TICKS_PER_SECOND as i32;
/// The timeline stays for this long after an input, while the replay plays.
const LINGER_SECONDS: f32 = 4.0;
/// After a seek, long enough for what eases toward the truth to reach it.
const SETTLE_SECONDS: f32 = 2.0;

pub struct Viewer {
    pub has_quit: bool,
    pub(super) playback: Playback,
    play: Play,
    /// It is followed again when it comes back.
    chosen: Option<ShipId>,
    /// Done once a frame, however many inputs have asked for it.
    wanted_position: Option<u32>,
    has_jumped: bool,
    cursor: Option<Vec2>,
    is_scrubbing: bool,
    idle_seconds: f32,
    device: Device,
    comfort: Comfort,
    interface_scale: f32,
    hud: Camera,
}

impl Viewer {
    pub fn new(playback: Playback, settings: &PlayerSettings) -> Viewer {
        Viewer {
            has_quit: false,
            playback,
            play: Play::new(),
            chosen: None,
            wanted_position: None,
            has_jumped: false,
            cursor: None,
            is_scrubbing: false,
            idle_seconds: 0.0,
            device: Device::Keyboard,
            comfort: settings.comfort(),
            interface_scale: settings.picture().interface_scale,
            hud: Camera::on_hud(Vec2::ONE, 1.0),
        }
    }

    pub fn input(&mut self, input: Input) {
        match input {
            Input::Point(pixel) => self.cursor = Some(pixel),
            Input::Press(Button::CLICK) => {
                self.is_scrubbing = self.pointed().is_some_and(|at| self.timeline().is_under(at));
            }
            Input::Release(Button::CLICK) | Input::FocusLost => self.is_scrubbing = false,
            Input::Press(button) => self.press(button),
            Input::Repeat(button) => self.skip(button),
            // By what they type, since their places differ between layouts.
            Input::Text(text) if text == "," => self.seek_by(-1),
            Input::Text(text) if text == "." => self.seek_by(1),
            _ => return,
        }
        self.idle_seconds = 0.0;
        if let Some(point) = self.pointed().filter(|_| self.is_scrubbing) {
            self.wanted_position = Some(self.timeline().position_at(point));
        }
    }

    /// Runs one frame, and returns what there is to hear in it.
    pub fn update(&mut self, seconds: f32, window: Vec2) -> Vec<ClientEvent> {
        self.hud = Camera::on_hud(window, self.interface_scale);
        self.idle_seconds += seconds;
        self.play.suit(self.comfort, window);
        self.has_jumped = self.wanted_position.take().map(|it| self.jump_to(it)).is_some();
        if self.playback.is_paused || self.is_scrubbing {
            // Effects hold still too, so that an impact can be studied.
            self.play.effects.glide.advance(seconds);
            self.refresh();
            return Vec::new();
        }
        self.play.advance(seconds);
        let happenings = self.playback.advance(Duration::from_secs_f32(seconds));
        self.refresh();
        let events: Vec<_> = happenings.into_iter().map(as_event).collect();
        events.iter().for_each(|event| self.play.hear(event));
        events
    }

    pub fn is_playing(&self) -> bool {
        !self.playback.is_paused && !self.is_scrubbing && !self.playback.has_ended()
    }

    pub fn fight(&self) -> Option<(&RoomScene, &Effects)> {
        Some((self.play.room.as_ref()?, &self.play.effects))
    }

    /// `None` across a seek too, so that what it skips makes no sound.
    pub fn audible_room(&self) -> Option<&RoomScene> {
        self.play.room.as_ref().filter(|_| self.is_playing() && !self.has_jumped)
    }

    pub fn draw(&self, painter: &mut Painter, world: &Camera) {
        let prompts = hud::Prompts::default();
        let player = hud::HudPlayer { cursor: self.cursor, ..hud::HudPlayer::idle(&prompts) };
        hud::draw(painter, &self.play, world, &player);
        if self.idle_seconds < LINGER_SECONDS || !self.is_playing() {
            self.timeline().draw(painter, self.pointed(), self.device);
        }
    }

    fn press(&mut self, button: Button) {
        use Button::{Key, Pad as OnPad};
        self.device = button.device();
        match button {
            Key(KeyCode::Space) | OnPad(Pad::South) if self.playback.has_ended() => {
                (self.wanted_position, self.playback.is_paused) = (Some(0), false);
            }
            Key(KeyCode::Space) | OnPad(Pad::South) => self.playback.is_paused ^= true,
            Key(KeyCode::ArrowUp) | OnPad(Pad::Up) => self.change_speed(1),
            Key(KeyCode::ArrowDown) | OnPad(Pad::Down) => self.change_speed(-1),
            Key(KeyCode::Tab) | OnPad(Pad::North) => self.follow_next(),
            Key(KeyCode::Home) => self.wanted_position = Some(0),
            Key(KeyCode::End) => self.wanted_position = Some(self.playback.length()),
            Key(KeyCode::Escape) | OnPad(Pad::East) => self.has_quit = true,
            other => self.skip(other),
        }
    }

    /// These repeat while they are held.
    fn skip(&mut self, button: Button) {
        use Button::{Key, Pad as OnPad};
        let ticks = match button {
            OnPad(Pad::LeftTrigger) => -1,
            OnPad(Pad::RightTrigger) => 1,
            Key(KeyCode::ArrowLeft) | OnPad(Pad::Left) => -SHORT_SKIP,
            Key(KeyCode::ArrowRight) | OnPad(Pad::Right) => SHORT_SKIP,
            Key(KeyCode::PageUp) | OnPad(Pad::LeftBumper) => -LONG_SKIP,
            Key(KeyCode::PageDown) | OnPad(Pad::RightBumper) => LONG_SKIP,
            _ => return,
        };
        self.seek_by(ticks);
    }

    fn seek_by(&mut self, ticks: i32) {
        self.playback.is_paused |= ticks.abs() == 1;
        let from = self.wanted_position.unwrap_or(self.playback.position());
        self.wanted_position = Some(from.saturating_add_signed(ticks).min(self.playback.length()));
    }

    fn change_speed(&mut self, steps: isize) {
        let now = SPEEDS.partition_point(|&speed| speed < self.playback.speed.into());
        self.playback.speed = SPEEDS[now.saturating_add_signed(steps).min(SPEEDS.len() - 1)].into();
    }

    fn follow_next(&mut self) {
        let Some(room) = &self.play.room else { return };
        let ships = || room.scene.ships.iter().map(|ship| ship.id);
        let current =
            self.chosen.filter(|&it| room.scene.ship(it).is_some()).unwrap_or(room.own_id);
        self.chosen = ships().find(|&ship| ship > current).or(ships().next());
    }

    fn jump_to(&mut self, position: u32) {
        self.playback.seek(position);
        let before = mem::take(&mut self.play);
        (self.play.room, self.play.effects.comfort) = (before.room, before.effects.comfort);
        self.refresh();
        self.play.advance(SETTLE_SECONDS);
    }

    fn refresh(&mut self) {
        let Viewer { playback, play, chosen, .. } = self;
        let room = play.room.get_or_insert_with(|| {
            RoomScene::new(ShipId(0), playback.content().clone(), playback.terrain().clone())
        });
        room.terrain = playback.terrain().clone();
        room.seconds_ahead = playback.picture(&mut room.scene) * TICK_SECONDS;
        let ships = || room.scene.ships.iter();
        let wanted = chosen.iter().copied().chain([room.own_id]).chain(ships().map(|it| it.id));
        let viewed = wanted.filter_map(|id| room.scene.ship(id)).map(|ship| ship.id).next();
        (room.own_id, room.is_spectating) = (viewed.unwrap_or(room.own_id), true);

        let member = |(ship, name)| {
            let is_away = room.scene.ship(ship).is_none();
            (ship, Member { is_away, ..Member::new(ship, name) })
        };
        room.roster = playback.pilots().into_iter().map(member).collect();
        play.effects.follow(room);
    }

    fn timeline(&self) -> SeekBar<'_> {
        SeekBar::new(&self.playback, self.hud.size())
    }

    fn pointed(&self) -> Option<Vec2> {
        self.cursor.map(|pixel| self.hud.point_at(pixel))
    }
}

fn as_event(happening: ReplayEvent) -> ClientEvent {
    match happening {
        ReplayEvent::Freeze(freeze) => ClientEvent::Freeze(Verdict::Unforeseen(freeze)),
        ReplayEvent::Signal(signal) => ClientEvent::Effect(signal),
        ReplayEvent::Cue(cue) => ClientEvent::Cue(cue),
    }
}
