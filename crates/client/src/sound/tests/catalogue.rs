use std::f32::consts::TAU;

use super::*;
use crate::sound::synth::SAMPLE_RATE;

#[test]
fn every_sound_is_audible_and_centred_and_begins_and_ends_without_a_click() {
    for sound in Sound::ALL {
        let samples = &sound.clip().samples;
        let loudest = samples.chunks(frames_in(0.02)).map(loudness).fold(0.0, f32::max);
        assert!(loudest > 0.01 && peak(samples) < 1.0, "{sound:?} reaches {loudest}");
        let offset = samples.iter().sum::<f32>() / samples.len() as f32;
        assert!(offset.abs() < 0.001, "{sound:?} is off centre by {offset}");
        let ends = [peak(&samples[..3]), peak(&samples[samples.len() - 3..])];
        assert!(peak(&ends) < 0.003, "{sound:?} has ends of {ends:?}");
    }
}

/// The strength of each third of an octave in each 40 ms, scaled so that loudness does not count.
fn spectrogram(sound: Sound) -> Vec<f32> {
    let mut cells = Vec::new();
    for sequencer in 0..24 {
        let step = TAU * 50.0 * libm::exp2f(sequencer as f32 / 3.0) / SAMPLE_RATE as f32;
        let (turn, mut ringing) = (Vec2::from_angle(step) * (1.0 - step / 10.0), Vec2::ZERO);
        let mut strength = |sample: &f32| {
            ringing = turn.rotate(ringing) + Vec2::X * *sample * step;
            ringing.length()
        };
        let slices = sound.clip().samples.chunks(frames_in(0.04));
        let row = slices.map(|slice| slice.iter().map(&mut strength).sum::<f32>());
        cells.extend(row.chain(std::iter::repeat(0.0)).take(25));
    }
    let scale = cells.iter().map(|cell| cell * cell).sum::<f32>().sqrt();
    cells.iter().map(|cell| cell / scale).collect()
}

#[test]
fn no_two_sounds_differ_only_in_loudness() {
    let all: Vec<_> = Sound::ALL.iter().map(|&sound| (sound, spectrogram(sound))).collect();
    for (index, (one, its_cells)) in all.iter().enumerate() {
        for (other, cells) in &all[..index] {
            let likeness: f32 = its_cells.iter().zip(cells).map(|(a, b)| a * b).sum();
            assert!(likeness < 0.97, "{one:?} and {other:?} are {likeness} alike");
        }
    }
}
