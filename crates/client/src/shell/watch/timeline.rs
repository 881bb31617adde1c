//! The bar along the bottom. It stands where a player's cards would, since a viewer picks none.

use glam::{Vec2, vec2};
use hitstop_protocol::TICKS_PER_SECOND;
use hitstop_replay::Playback;

use crate::menu::controls::Device;
use crate::paint::{Label, Painter, Stroke, Tint, palette};

const SIZE: Vec2 = vec2(656.0, 78.0);
const ABOVE_BOTTOM: f32 = 38.0;
const INSET: f32 = 16.0;
const TRACK_Y: f32 = 40.0;
const TRACK_HEIGHT: f32 = 6.0;
/// How far above or below the track a click still takes it.
const GRIP: f32 = 16.0;

pub struct SeekBar<'a> {
    playback: &'a Playback,
    top_left: Vec2,
}

impl<'a> SeekBar<'a> {
    /// `screen` is in the HUD's units.
    pub fn new(playback: &'a Playback, screen: Vec2) -> SeekBar<'a> {
        let top_left = vec2((screen.x - SIZE.x) / 2.0, screen.y - ABOVE_BOTTOM - SIZE.y);
        SeekBar { playback, top_left }
    }

    pub fn is_under(&self, point: Vec2) -> bool {
        (point - self.along(0.5)).abs().cmple(vec2(SIZE.x / 2.0, GRIP)).all()
    }

    pub fn position_at(&self, point: Vec2) -> u32 {
        let share = (point.x - self.along(0.0).x) / (SIZE.x - 2.0 * INSET);
        (f64::from(share.clamp(0.0, 1.0)) * f64::from(self.playback.length())).round() as u32
    }

    pub fn draw(&self, painter: &mut Painter, pointed: Option<Vec2>, device: Device) {
        let (position, length) = (self.playback.position(), self.playback.length());
        let (share, pen) = (position as f32 / length.max(1) as f32, &mut painter.pen);
        let rim = Stroke::plain(palette::QUIET_TEXT.faded(0.5), 1.0);
        pen.panel(self.top_left, SIZE, palette::SOLID_PANEL, rim);
        let track = vec2(SIZE.x - 2.0 * INSET, TRACK_HEIGHT);
        pen.bar(self.along(0.0) - Vec2::Y * TRACK_HEIGHT / 2.0, track, share, palette::WEAPON);
        pen.disc(self.along(share), 7.0, palette::TEXT);

        let at = |x: f32, y: f32| self.top_left + vec2(x, y);
        let time = format!("{} / {}", clock(position), clock(length));
        painter.write(at(INSET, 18.0), Label::new(time, 16.0, palette::TEXT).flush_left());
        let speed = format!("{}× speed", f32::from(self.playback.speed));
        painter
            .write(at(SIZE.x - INSET, 18.0), Label::new(speed, 16.0, palette::TEXT).flush_right());
        let [pause, step, next, quit] = match device {
            Device::Pad => ["[A]", "[LT] and [RT]", "[Y]", "[B]"],
            Device::Keyboard | Device::Mouse => ["[Space]", "[,] and [.]", "[Tab]", "[Esc]"],
        };
        painter.write(at(SIZE.x / 2.0, 18.0), self.state(pointed, pause, step));
        let keys = format!(
            "{pause} pause    [Left/Right] seek    [Up/Down] speed    {next} next ship    {quit} quit"
        );
        painter.write(at(SIZE.x / 2.0, 63.0), Label::new(keys, 14.0, palette::QUIET_TEXT));
    }

    fn state(&self, pointed: Option<Vec2>, pause: &str, step: &str) -> Label {
        let (playback, target) = (self.playback, pointed.filter(|&point| self.is_under(point)));
        let (words, color) = match target.map(|point| self.position_at(point)) {
            _ if playback.has_ended() && playback.damage().is_some() => {
                ("The rest of this replay is damaged".to_owned(), palette::DANGER)
            }
            _ if playback.has_ended() => {
                (format!("The end. {pause} plays it again"), palette::BOOST)
            }
            Some(position) => (format!("Go to {}", clock(position)), palette::WEAPON),
            None if playback.is_paused => (format!("Paused. {step} step"), palette::BOOST),
            None => ("Replay".to_owned(), palette::QUIET_TEXT),
        };
        Label::new(words, 16.0, color)
    }

    fn along(&self, share: f32) -> Vec2 {
        self.top_left + vec2(INSET + share * (SIZE.x - 2.0 * INSET), TRACK_Y)
    }
}

fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
