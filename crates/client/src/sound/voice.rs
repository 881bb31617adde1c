//! One clip being played, at a pitch and a place.

use rodio::math::nz;
use rodio::{ChannelCount, SampleRate};

use super::request::SoundRequest;
use super::synth::{SAMPLE_RATE, pitch_ratio};

pub const CHANNELS: ChannelCount = nz!(2);
pub const RATE: SampleRate = SampleRate::new(SAMPLE_RATE).unwrap();

/// Makes an iterator of left and right samples in turn a [`rodio::Source`].
macro_rules! stereo_source {
    ($source:ty) => {
        impl rodio::Source for $source {
            fn current_span_len(&self) -> Option<usize> {
                None
            }

            fn channels(&self) -> rodio::ChannelCount {
                $crate::sound::voice::CHANNELS
            }

            fn sample_rate(&self) -> rodio::SampleRate {
                $crate::sound::voice::RATE
            }

            fn total_duration(&self) -> Option<std::time::Duration> {
                None
            }
        }
    };
}
pub(super) use stereo_source;

pub struct Voice {
    samples: &'static [f32],
    position: f64,
    speed: f64,
    left_gain: f32,
    right_gain: f32,
    right_sample: Option<f32>,
}

impl Voice {
    pub fn new(request: SoundRequest) -> Voice {
        // The two sides' powers add up to the same wherever the sound is.
        let gain = |side: f32| request.gain * (1.0 + side * request.pan).sqrt();
        Voice {
            samples: &request.sound.clip().samples,
            position: 0.0,
            speed: pitch_ratio(request.semitones).into(),
            left_gain: gain(-1.0),
            right_gain: gain(1.0),
            right_sample: None,
        }
    }

    pub fn frames(&self) -> usize {
        (self.samples.len() as f64 / self.speed) as usize
    }
}

impl Iterator for Voice {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if let Some(sample) = self.right_sample.take() {
            return Some(sample);
        }
        let index = self.position as usize;
        let (before, after) = (self.samples.get(index)?, self.samples.get(index + 1)?);
        let sample = before + (after - before) * (self.position - index as f64) as f32;
        self.position += self.speed;
        self.right_sample = Some(sample * self.right_gain);
        Some(sample * self.left_gain)
    }
}

stereo_source!(Voice);
