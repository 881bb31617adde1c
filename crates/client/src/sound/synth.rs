//! Turns a few layers, each a wave with a glide and an envelope, into a clip of samples.

use std::f32::consts::{PI, TAU};

use hitstop_clock::Tick;
use hitstop_sim::Dice;

pub const SAMPLE_RATE: u32 = 48_000;
const RATE: f32 = SAMPLE_RATE as f32;

/// Quick enough to be heard as a blow, and slow enough not to click.
const SHARP_ATTACK: f32 = 0.002;
/// Nothing lower can be heard, and it would use up headroom.
const LOWEST_HERTZ: f32 = 25.0;
const CLOSING_FADE: f32 = 0.008;

pub fn frames_in(seconds: f32) -> usize {
    (seconds * RATE) as usize
}

pub fn pitch_ratio(semitones: f32) -> f32 {
    libm::exp2f(semitones / 12.0)
}

#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    /// An overdriven sine. Its overtones carry a low note on small speakers.
    Drum,
    /// A sawtooth, filtered so that it dulls as it fades.
    Brass,
    /// A sine modulated at this multiple of its pitch. Whole numbers chime, and others clang.
    Bell(f32),
    /// Noise around the pitch.
    Hiss,
    /// Noise below the pitch.
    Rumble,
}

#[derive(Clone, Copy)]
pub struct SynthLayer {
    wave: Wave,
    gain: f32,
    hertz: f32,
    last_hertz: f32,
    delay: f32,
    attack: f32,
    glide: f32,
    seconds: f32,
}

impl Wave {
    pub fn at(self, hertz: f32, seconds: f32, gain: f32) -> SynthLayer {
        let (delay, attack, glide) = (0.0, SHARP_ATTACK, seconds);
        SynthLayer { wave: self, gain, hertz, last_hertz: hertz, delay, attack, glide, seconds }
    }
}

impl SynthLayer {
    /// Glides to this pitch over its whole length.
    pub fn to(self, last_hertz: f32) -> SynthLayer {
        SynthLayer { last_hertz, ..self }
    }

    /// Reaches this pitch early and stays, as a struck skin does.
    pub fn drop_to(self, last_hertz: f32) -> SynthLayer {
        SynthLayer { last_hertz, glide: self.seconds / 4.0, ..self }
    }

    pub fn after(self, delay: f32) -> SynthLayer {
        SynthLayer { delay, ..self }
    }

    /// Grows for this share of its length.
    pub fn swell(self, share: f32) -> SynthLayer {
        SynthLayer { attack: self.seconds * share, ..self }
    }

    /// Plays once for each of `semitones`, `spacing` seconds apart.
    pub fn tune(self, semitones: &[i8], spacing: f32) -> Vec<SynthLayer> {
        let note = |(index, &semitones): (usize, &i8)| {
            let ratio = pitch_ratio(semitones.into());
            let (hertz, last_hertz) = (self.hertz * ratio, self.last_hertz * ratio);
            SynthLayer { hertz, last_hertz, delay: self.delay + index as f32 * spacing, ..self }
        };
        semitones.iter().enumerate().map(note).collect()
    }

    fn envelope(&self, seconds: f32) -> f32 {
        if seconds < self.attack {
            let risen = seconds / self.attack;
            risen * risen * (3.0 - 2.0 * risen)
        } else {
            let left = (self.seconds - seconds) / (self.seconds - self.attack);
            left * left * left
        }
    }

    fn add_to(&self, clip: &mut [f32], dice: &mut Dice) {
        let glide = libm::powf(self.last_hertz / self.hertz, 1.0 / (self.glide * RATE));
        let mut oscillator = Oscillator::default();
        let mut hertz = self.hertz;
        let samples = clip.iter_mut().skip(frames_in(self.delay)).take(frames_in(self.seconds));
        for (frame, sample) in samples.enumerate() {
            let seconds = frame as f32 / RATE;
            let level = self.envelope(seconds);
            *sample += self.gain * level * oscillator.next(self.wave, hertz, level, dice);
            if seconds < self.glide {
                hertz *= glide;
            }
        }
    }
}

impl From<SynthLayer> for Vec<SynthLayer> {
    fn from(layer: SynthLayer) -> Vec<SynthLayer> {
        vec![layer]
    }
}

/// The sum of the layers, centred on zero, ending in silence, and with this peak.
pub fn render(layers: &[SynthLayer], peak: f32) -> Vec<f32> {
    let seconds = layers.iter().map(|layer| layer.delay + layer.seconds).fold(0.0, f32::max);
    let mut clip = vec![0.0; frames_in(seconds + CLOSING_FADE)];
    let mut dice = Dice::new(0, 0, Tick(0));
    layers.iter().for_each(|layer| layer.add_to(&mut clip, &mut dice));

    let mut drift = 0.0;
    for sample in &mut clip {
        drift += (*sample - drift) * TAU * LOWEST_HERTZ / RATE;
        *sample -= drift;
    }
    let scale = peak / clip.iter().fold(0.0, |loudest, sample| sample.abs().max(loudest));
    for (frames_left, sample) in clip.iter_mut().rev().enumerate() {
        *sample *= scale * (frames_left as f32 / (CLOSING_FADE * RATE)).min(1.0);
    }
    clip
}

/// Phases are in turns.
#[derive(Default)]
struct Oscillator {
    phase: f32,
    modulator_phase: f32,
    filter: Filter,
}

impl Oscillator {
    /// Like real things, most waves are brighter when `level` is high.
    fn next(&mut self, wave: Wave, hertz: f32, level: f32, dice: &mut Dice) -> f32 {
        let step = hertz / RATE;
        self.phase = wrap(self.phase + step);
        // A narrow band of noise holds less energy than a wide one.
        let mut noise = || dice.between(-1.0, 1.0) * (8000.0 / hertz).sqrt();
        match wave {
            Wave::Sine => sine(self.phase),
            Wave::Drum => {
                let drive = 3.0 * level;
                let clean = sine(self.phase);
                clean * (1.0 + drive) / (1.0 + drive * clean.abs())
            }
            Wave::Brass => self.filter.split(saw(self.phase, step), hertz * (1.5 + 7.0 * level)).0,
            Wave::Bell(multiple) => {
                self.modulator_phase = wrap(self.modulator_phase + step * multiple);
                sine(self.phase + 0.3 * level * sine(self.modulator_phase))
            }
            Wave::Hiss => self.filter.split(noise(), hertz).1,
            Wave::Rumble => self.filter.split(noise(), hertz).0,
        }
    }
}

fn wrap(turns: f32) -> f32 {
    if turns >= 1.0 { turns - 1.0 } else { turns }
}

fn sine(turns: f32) -> f32 {
    libm::sinf(TAU * turns)
}

/// Its edge is rounded over two samples, since a sheer one would alias into a whine.
fn saw(phase: f32, step: f32) -> f32 {
    let after_edge = (1.0 - phase / step).max(0.0);
    let before_edge = (1.0 - (1.0 - phase) / step).max(0.0);
    2.0 * phase - 1.0 + after_edge * after_edge - before_edge * before_edge
}

/// A state-variable filter, in the trapezoidal form that is stable at any cutoff.
#[derive(Default)]
struct Filter {
    band_state: f32,
    low_state: f32,
}

impl Filter {
    const DAMPING: f32 = 0.8;

    /// What lies below `hertz`, and what lies around it.
    fn split(&mut self, input: f32, hertz: f32) -> (f32, f32) {
        let gain = PI * hertz / RATE;
        let sequencer = (self.band_state + gain * (input - self.low_state))
            / (1.0 + gain * (gain + Self::DAMPING));
        let low = self.low_state + gain * sequencer;
        self.band_state = 2.0 * sequencer - self.band_state;
        self.low_state = 2.0 * low - self.low_state;
        (low, sequencer)
    }
}
