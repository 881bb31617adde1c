use hitstop_clock::{Scope, Verdict};
use hitstop_protocol::{Freeze, Impact};

use super::*;
use crate::sound::MenuSound;
use crate::sound::music::MusicMood;
use crate::sound::request::SoundRequest;

fn call_everything(audio: &Audio) {
    Sound::ALL.iter().for_each(|&sound| audio.commands.lock().add(SoundRequest::to(sound)));
}

/// The loudness on the left and on the right.
fn kill_heard_at(position: Vec2) -> [f32; 2] {
    let mut rig = TestMixer::new(FULL);
    rig.audio.hear(&kill(EnemyKind(0), position), &room());
    let samples = rig.record(0.2);
    [0, 1].map(|side| loudness(&samples[side..].iter().copied().step_by(2).collect::<Vec<_>>()))
}

#[test]
fn a_hundred_kills_a_frame_with_every_other_sound_and_music_do_not_clip() {
    let (mut rig, room) = (TestMixer::new(FULL), room());
    let mut samples = Vec::new();
    for _ in 0..60 {
        for enemy in 0..100 {
            rig.audio.hear(&kill(EnemyKind(enemy % 12), Vec2::X * f32::from(enemy)), &room);
        }
        call_everything(&rig.audio);
        rig.audio.follow(Some(&room));
        samples.extend(rig.record(1.0 / 60.0));
    }
    assert!((0.7..0.9).contains(&peak(&samples)), "{}", peak(&samples));
}

#[test]
fn voices_are_bounded_and_the_din_leaves_room_for_news() {
    let audio = Audio::default();
    let mut mixer = mix::Mixer::new(Arc::downgrade(&audio.commands));
    let mut voices_after = |request: &dyn Fn()| {
        request();
        mixer.nth(2 * frames_in(0.01));
        mixer.voice_ends.len()
    };
    let is_din =
        |sound: &&Sound| sound.clip().rank == crate::sound::catalogue::SoundPriority::Battle;
    let add = |&sound: &Sound| audio.commands.lock().add(SoundRequest::to(sound));
    let din = voices_after(&|| Sound::ALL.iter().filter(is_din).for_each(add));
    assert_eq!(voices_after(&|| add(&Sound::HullHit)), din + 1);
    assert_eq!(voices_after(&|| call_everything(&audio)), mix::MAX_VOICES);
}

#[test]
fn a_repeat_within_a_sounds_rest_is_dropped_unless_it_is_much_louder() {
    let play = |gains: &[f32]| {
        let mut rig = TestMixer::new(FULL);
        let record = |&gain: &f32| {
            rig.audio.commands.lock().add(SoundRequest::to(Sound::ShieldHit).scaled(gain));
            rig.record(0.01)
        };
        gains.iter().flat_map(record).collect::<Vec<_>>()
    };
    assert_eq!(play(&[0.4, 0.4]), play(&[0.4, 0.0]));
    assert_ne!(play(&[0.4, 1.0]), play(&[0.4, 0.0]));
}

#[test]
fn a_sound_comes_from_its_side_and_fades_with_distance() {
    let [left, right] = kill_heard_at(Vec2::X * -700.0);
    assert!(left > 2.0 * right && right > 0.0);
    assert_eq!(kill_heard_at(Vec2::X * 700.0), [right, left]);
    let ([near, near_right], [far, _]) =
        (kill_heard_at(Vec2::ZERO), kill_heard_at(Vec2::Y * 700.0));
    assert!(near == near_right && near > 1.5 * far && far > 0.0);
    for nowhere in [Vec2::Y * 2000.0, Vec2::NAN, Vec2::INFINITY] {
        assert_eq!(kill_heard_at(nowhere), [0.0, 0.0], "at {nowhere}");
    }
}

#[test]
fn each_volume_silences_its_own_part_from_the_first_sample() {
    let is_heard = |volume, act: &dyn Fn(&mut Audio)| {
        let mut rig = TestMixer::new(volume);
        act(&mut rig.audio);
        peak(&rig.record(0.2)) != 0.0
    };
    let table = [
        (FULL, true, true),
        (Volume { effects: 0.0, ..FULL }, false, true),
        (Volume { music: 0.0, ..FULL }, true, false),
        (Volume { master: 0.0, ..FULL }, false, false),
        (Volume { master: -1.0, ..FULL }, false, false),
        (Volume { master: f32::NAN, ..FULL }, false, false),
    ];
    for (volume, effects, music) in table {
        assert_eq!(is_heard(volume, &|it| it.play(MenuSound::Confirm)), effects, "{volume:?}");
        assert_eq!(is_heard(volume, &|it| it.follow(None)), music, "{volume:?}");
    }
}

#[test]
fn the_music_ducks_under_a_freeze_and_comes_back() {
    let freeze =
        Freeze { tick: Tick(0), ship: PLAYER, impact: Impact::CHARGER_SLAM, scope: Scope::Room };
    let loudnesses = |verdict| {
        let mut rig = TestMixer::new(FULL);
        rig.audio.follow(Some(&room()));
        rig.record(0.5);
        rig.audio.hear(&ClientEvent::Freeze(verdict), &room());
        [0.02, 0.1, 0.4, 0.2].map(|seconds| loudness(&rig.record(seconds)))
    };
    let [_, during, _, after] = loudnesses(Verdict::Predicted(freeze));
    let [_, undisturbed, _, later] = loudnesses(Verdict::False(freeze));
    assert!(during < undisturbed / 4.0, "{during} against {undisturbed}");
    assert!((after / later - 1.0).abs() < 0.01);
}

#[test]
fn every_mood_but_the_hush_plays_on_without_a_gap_and_below_the_impacts() {
    for mood in [MusicMood::Calm, MusicMood::Fight, MusicMood::Boss, MusicMood::Hush] {
        let mut rig = TestMixer::new(Volume::default());
        rig.audio.commands.lock().mood = Some(mood);
        for second in 0..8 {
            let samples = rig.record(1.0);
            assert_eq!(
                loudness(&samples) > 0.003,
                mood != MusicMood::Hush,
                "{mood:?} at {second} s"
            );
            assert!(peak(&samples) < 0.4, "{mood:?} at {second} s");
        }
    }
}

#[test]
fn calls_that_no_device_collects_neither_pile_up_nor_play_late() {
    let (mut audio, room) = (Audio::default(), room());
    (0..10_000).for_each(|_| audio.hear(&kill(EnemyKind(0), Vec2::ZERO), &room));
    assert_eq!(audio.commands.lock().requests.len(), 1);
    (0..100).for_each(|_| audio.follow(Some(&room)));
    assert_eq!(take_sounds(&audio), []);
}

#[test]
fn the_mix_ends_with_the_speakers() {
    let TestMixer { audio, mut mix } = TestMixer::new(FULL);
    drop(audio);
    assert_eq!(mix.next(), None);
}
