//! The music bed: a few bars in D minor for each mood, played a sixteenth note at a time.

use hitstop_protocol::state::RunPhase;

use super::catalogue::Sound;
use super::request::SoundRequest;
use super::synth::frames_in;
use crate::view::room::RoomScene;

const STEPS_IN_BEAT: usize = 4;
const STEPS_IN_BAR: usize = 16;
const OFFBEAT_GAIN: f32 = 0.7;
const PAD_PANS: [f32; 3] = [0.0, -0.6, 0.6];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MusicMood {
    Calm,
    Fight,
    Boss,
    /// Leaves the stage to a countdown, a boss's death or the end of a run.
    Hush,
}

impl MusicMood {
    pub fn of(room: Option<&RoomScene>) -> MusicMood {
        let Some(room) = room else { return MusicMood::Calm };
        let run = &room.scene.run;
        let is_cinematic = run.level.is_some_and(|level| level.cinematic_until.is_some());
        if room.is_paused || run.phase == RunPhase::Gathering {
            MusicMood::Calm
        } else if is_cinematic || !run.is_fighting(room.scene.tick) {
            MusicMood::Hush
        } else if run.boss.sharers > 0 {
            MusicMood::Boss
        } else {
            MusicMood::Fight
        }
    }

    fn score(self) -> &'static Score {
        match self {
            MusicMood::Calm => &CALM,
            MusicMood::Fight => &FIGHT,
            MusicMood::Boss => &BOSS,
            MusicMood::Hush => &HUSH,
        }
    }
}

/// Semitones from D, the root first.
type Chord = [i8; 3];

const D_MINOR: Chord = [0, 3, 7];
const E_FLAT: Chord = [1, 5, 8];
const F_MAJOR: Chord = [3, 7, 10];
const G_MINOR: Chord = [-7, -4, 0];
const A_MINOR: Chord = [-5, -2, 2];
const A_MAJOR: Chord = [-5, -1, 2];
const B_FLAT: Chord = [-4, 0, 3];
const C_MAJOR: Chord = [-2, 2, 5];

struct Score {
    beats_a_minute: f32,
    /// One for each bar.
    chords: &'static [Chord],
    /// The instrument that holds each chord.
    pad: Sound,
    parts: &'static [Part],
}

/// An instrument, its pan, and its bars, which repeat. In a bar a dot is a rest, `x` is a drum beat,
/// and a digit counts up the notes of the chord, so that 3 is the root an octave higher. An empty
/// bar is silent. Parts repeat at different lengths, so that the whole takes minutes to come round.
type Part = (Sound, f32, &'static [&'static str]);

const CALM: Score = Score {
    beats_a_minute: 80.0,
    chords: &[D_MINOR, B_FLAT, F_MAJOR, C_MAJOR, D_MINOR, B_FLAT, G_MINOR, A_MINOR],
    pad: Sound::SlowPad,
    parts: &[
        (Sound::Pluck, -0.3, &["3.....2...4.....", "3.....2.....1...", "2...3.....5...4.", "3"]),
        (Sound::Pluck, 0.4, &["", "........0.....2.", "..0.....1......."]),
    ],
};

const FIGHT: Score = Score {
    beats_a_minute: 124.0,
    chords: &[D_MINOR, D_MINOR, B_FLAT, C_MAJOR, D_MINOR, F_MAJOR, G_MINOR, A_MINOR],
    pad: Sound::Pad,
    parts: &[
        (Sound::Kick, 0.0, &["x...x...x...x..."]),
        (Sound::Snare, 0.1, &["....x.......x...", "....x.......x..x"]),
        (Sound::Hat, 0.4, &["..x...x...x...x.", "..x...x...x..xx.", "..x..xx...x...x."]),
        (Sound::Bass, 0.0, &["..0...0...0..0.3", "..0...0...0.3.2."]),
        (Sound::Pluck, -0.3, FIGHT_TUNE),
    ],
};

const FIGHT_TUNE: &[&str] = &[
    "",
    "",
    "",
    "..........0.1.2.",
    "3..2..3...4.3...",
    "2..1..2.....0...",
    "3..4..5...4.3...",
    "4..3..2.........",
    "0.2.3.2.0.2.4.2.",
    "0.2.3.2.5.4.3.2.",
    "5.....4.....3...",
    "4.....3...2.....",
    "3..2..3...5.4...",
    "3..2..1.....2...",
    "5..4..3...4.5...",
    "6...............",
    "",
    "",
    "....3.......2...",
    "....3...........",
];

const BOSS: Score = Score {
    beats_a_minute: 144.0,
    chords: &[D_MINOR, D_MINOR, E_FLAT, D_MINOR, B_FLAT, G_MINOR, E_FLAT, A_MAJOR],
    pad: Sound::Pad,
    parts: &[
        (Sound::Kick, 0.0, &["x..x..x.x...x...", "x..x..x.x..x..x."]),
        (Sound::Snare, 0.1, &["....x.......x...", "....x.......x...", "....x.......x.xx"]),
        (Sound::Hat, 0.4, &["x.xxx.xxx.xxx.xx"]),
        (Sound::Bass, 0.0, &["0.00.03.0.00.3.2"]),
        (Sound::Pluck, -0.3, &["3.2.0.3.2.0.4.3.", "5..4..3.2.......", "", "3.3...4.3...2.1.", ""]),
    ],
};

const HUSH: Score = Score { beats_a_minute: 240.0, chords: &[], pad: Sound::Pad, parts: &[] };

impl Score {
    fn play_step(&self, step: usize, mut play: impl FnMut(SoundRequest)) {
        let (bar, step) = (step / STEPS_IN_BAR, step % STEPS_IN_BAR);
        let Some(chord) = self.chords.iter().cycle().nth(bar) else { return };
        if step == 0 {
            for (&semitones, pan) in chord.iter().zip(PAD_PANS) {
                play(SoundRequest {
                    pan,
                    ..SoundRequest::to(self.pad).transposed(semitones.into())
                });
            }
        }
        let gain = if step % 2 == 0 { 1.0 } else { OFFBEAT_GAIN };
        for &(sound, pan, bars) in self.parts {
            let semitones = match bars[bar % bars.len()].as_bytes().get(step) {
                Some(b'x') => 0,
                Some(digit @ b'0'..=b'9') => {
                    let note = digit - b'0';
                    chord[usize::from(note % 3)] + 12 * (note / 3) as i8
                }
                _ => continue,
            };
            play(SoundRequest { sound, gain, pan, semitones: semitones.into() });
        }
    }
}

#[derive(Default)]
pub struct Sequencer {
    mood: Option<MusicMood>,
    step: usize,
    frames_to_step: isize,
}

impl Sequencer {
    /// Moves on by less than a step. A new mood begins on the next beat, as the old notes ring out.
    pub fn play(&mut self, wanted: MusicMood, frames: usize, play: impl FnMut(SoundRequest)) {
        if self.frames_to_step <= 0 {
            if self.mood != Some(wanted) && self.step.is_multiple_of(STEPS_IN_BEAT) {
                (self.mood, self.step) = (Some(wanted), 0);
            }
            let score = self.mood.unwrap_or(wanted).score();
            score.play_step(self.step, play);
            self.step += 1;
            let step_seconds = 60.0 / score.beats_a_minute / STEPS_IN_BEAT as f32;
            self.frames_to_step += frames_in(step_seconds) as isize;
        }
        self.frames_to_step -= frames as isize;
    }
}
