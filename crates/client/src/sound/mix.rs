//! Decides which calls get a voice, and sums effects and music. Its only clock is the samples drawn.

use std::sync::{LazyLock, Weak};
use std::time::Duration;

use hitstop_clock::Tick;
use hitstop_sim::Dice;
use rodio::Source;
use rodio::mixer::{self, MixerSource};
use rodio::source::LimitSettings;

use super::catalogue::{CLIPS, Sound, SoundPriority};
use super::commands::{MixerCommands, SharedCommands};
use super::music::Sequencer;
use super::request::SoundRequest;
use super::synth::frames_in;
use super::voice::{CHANNELS, RATE, Voice, stereo_source};

/// Commands are collected this often: every 2.7 ms.
const BLOCK_FRAMES: usize = 128;
pub const MAX_VOICES: usize = 24;
const MAX_BATTLE_VOICES: usize = 14;
/// A call this much louder than the last of its sound need not wait, or a teammate's faint shot
/// would take the place of the player's own.
const OUTSHOUTING: f32 = 1.5;
const DIN_DETUNE_SEMITONES: f32 = 0.8;

/// With no attack time the limiter lets nothing past its threshold.
const LIMIT: LimitSettings = LimitSettings {
    threshold: -1.5,
    knee_width: 4.0,
    attack: Duration::ZERO,
    release: Duration::from_millis(120),
};

const DUCKED_GAIN: f32 = 0.15;
/// The music stays down this long after a freeze, while the impact rings.
const DUCK_HOLD_SECONDS: f32 = 0.08;
/// A gain moves by at most this much a sample: all the way in 10 ms down, or in 250 ms up.
const FADE_OUT_STEP: f32 = 1.0 / 960.0;
const FADE_IN_STEP: f32 = 1.0 / 24_000.0;

/// All that the game sounds like. It ends when the commands are dropped.
pub fn mix(commands: Weak<SharedCommands>) -> impl Source + Send {
    // The clips are rendered now, and not in the middle of a device's buffer.
    LazyLock::force(&CLIPS);
    Mixer::new(commands).limit(LIMIT)
}

pub struct Mixer {
    commands: Weak<SharedCommands>,
    effects: Bus,
    music: Bus,
    sequencer: Sequencer,
    dice: Dice,
    /// The frame that the next block begins with. It and the other times count from the first.
    now: u64,
    samples_left_in_block: usize,
    pub voice_ends: Vec<u64>,
    /// For each sound, when its rest ends and how loud it last was.
    rests: Vec<(u64, f32)>,
    ducked_until: u64,
}

impl Mixer {
    pub fn new(commands: Weak<SharedCommands>) -> Mixer {
        Mixer {
            commands,
            effects: Bus::new(),
            music: Bus::new(),
            sequencer: Sequencer::default(),
            dice: Dice::new(0, 0, Tick(0)),
            now: 0,
            samples_left_in_block: 0,
            voice_ends: Vec::with_capacity(MAX_VOICES),
            rests: vec![(0, 0.0); Sound::ALL.len()],
            ducked_until: 0,
        }
    }

    fn begin_block(&mut self, mut commands: MixerCommands) {
        if let Some(length) = commands.freeze {
            self.ducked_until = self.after(length.as_secs_f32() + DUCK_HOLD_SECONDS);
        }
        let duck = if self.now < self.ducked_until { DUCKED_GAIN } else { 1.0 };
        let master = gain_of(commands.volume.master);
        self.effects.wanted_gain = master * gain_of(commands.volume.effects);
        self.music.wanted_gain = master * gain_of(commands.volume.music) * duck;
        if self.voice_ends.is_empty() {
            // No fade is needed in silence, and one would blunt the next sound.
            self.effects.gain = self.effects.wanted_gain;
        }

        self.voice_ends.retain(|&end| end > self.now);
        commands.requests.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        commands.requests.into_iter().for_each(|request| self.consider(request));
        if let Some(mood) = commands.mood.filter(|_| self.music.wanted_gain > 0.0) {
            self.sequencer.play(mood, BLOCK_FRAMES, |note| self.music.input.add(Voice::new(note)));
        }

        self.now = self.after_frames(BLOCK_FRAMES);
        self.samples_left_in_block = BLOCK_FRAMES * usize::from(CHANNELS.get());
    }

    fn consider(&mut self, mut request: SoundRequest) {
        let clip = request.sound.clip();
        let (rest_end, last_gain) = self.rests[request.sound as usize];
        let is_resting = self.now < rest_end && request.gain < last_gain * OUTSHOUTING;
        let most_voices =
            if clip.rank == SoundPriority::Battle { MAX_BATTLE_VOICES } else { MAX_VOICES };
        if is_resting || self.voice_ends.len() >= most_voices {
            return;
        }
        if clip.rank == SoundPriority::Battle {
            request = request.transposed(self.dice.between(-1.0, 1.0) * DIN_DETUNE_SEMITONES);
        }
        let voice = Voice::new(request);
        self.rests[request.sound as usize] = (self.after(clip.rest_seconds), request.gain);
        self.voice_ends.push(self.after_frames(voice.frames()));
        self.effects.input.add(voice);
    }

    fn after(&self, seconds: f32) -> u64 {
        self.after_frames(frames_in(seconds))
    }

    fn after_frames(&self, frames: usize) -> u64 {
        self.now + frames as u64
    }
}

impl Iterator for Mixer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.samples_left_in_block == 0 {
            let commands = self.commands.upgrade()?.lock().collect();
            self.begin_block(commands);
        }
        self.samples_left_in_block -= 1;
        Some(self.effects.next_sample() + self.music.next_sample())
    }
}

stereo_source!(Mixer);

/// Squared, so that equal steps of a slider sound about equal. A settings file may hold any number.
fn gain_of(setting: f32) -> f32 {
    if setting > 0.0 { (setting * setting).min(1.0) } else { 0.0 }
}

/// Voices under one fader, which moves gradually so as not to click.
struct Bus {
    input: mixer::Mixer,
    output: MixerSource,
    gain: f32,
    wanted_gain: f32,
}

impl Bus {
    fn new() -> Bus {
        let (input, output) = mixer::mixer(CHANNELS, RATE);
        Bus { input, output, gain: 0.0, wanted_gain: 0.0 }
    }

    fn next_sample(&mut self) -> f32 {
        self.gain = self.wanted_gain.clamp(self.gain - FADE_OUT_STEP, self.gain + FADE_IN_STEP);
        self.gain * self.output.next().unwrap_or(0.0)
    }
}
