use hitstop_protocol::state::{Enemy, Life, Phase, Pickup};
use hitstop_protocol::{RamTag, WeaponKind};
use hitstop_sim::Cue;

use super::*;
use crate::sound::events::EventSounds;
use crate::sound::music::MusicMood;
use crate::sound::request::SoundRequest;

fn call_for(event: ClientEvent) -> Option<SoundRequest> {
    EventSounds::default().call_for(&event, &room())
}

fn count_different(events: impl Iterator<Item = ClientEvent>) -> usize {
    let sounds: Vec<Sound> = events.map(|event| call_for(event).unwrap().sound).collect();
    Sound::ALL.iter().filter(|sound| sounds.contains(sound)).count()
}

#[test]
fn each_built_in_weapon_and_each_archetypes_death_has_a_sound_of_its_own() {
    let content = Content::built_in();
    let fired = |kind| Cue::Fired { ship: PLAYER, weapon: WeaponKind(kind as u8) };
    let shots = (0..content.weapons.len()).map(fired).map(ClientEvent::Cue);
    assert_eq!(count_different(shots), content.weapons.len());

    let archetypes = ["mite", "needler", "charger", "lobber", "brood", "bulwark", "dreadnought"];
    let deaths = archetypes.map(|name| kill(content.enemy_named(name).unwrap(), Vec2::ZERO));
    assert_eq!(count_different(deaths.into_iter()), archetypes.len());
    assert_eq!(call_for(kill(EnemyKind(u8::MAX), Vec2::ZERO)), None);
}

#[test]
fn a_ram_is_heavier_at_speed_and_nose_first_and_quieter_from_a_teammate() {
    let ram = |ship, tag, speed| {
        let signal = Signal::TboneHit { ship, enemy: EnemyId(0), tag, speed, damage: 1.0 };
        call_for(ClientEvent::Effect(signal)).unwrap()
    };
    assert_eq!(ram(PLAYER, RamTag::Tbone, 220.0).sound, Sound::RamLight);
    assert_eq!(ram(PLAYER, RamTag::Ram, 620.0).sound, Sound::RamMedium);
    assert_eq!(ram(PLAYER, RamTag::Tbone, 620.0).sound, Sound::RamHeavy);
    assert!(ram(TEAMMATE, RamTag::Ram, 620.0).gain < ram(PLAYER, RamTag::Ram, 620.0).gain / 2.0);
}

#[test]
fn xp_rises_in_pitch_up_to_a_limit_and_starts_over_after_a_lull() {
    let (mut events, mut room) = (EventSounds::default(), room());
    let xp = Cue::Collected { ship: PLAYER, pickup: Pickup::Xp(1), position: Vec2::ZERO };
    let mut pitch_at = |tick| {
        room.scene.tick = Tick(tick);
        events.call_for(&ClientEvent::Cue(xp), &room).unwrap().semitones
    };
    let pitches: Vec<f32> = (0..100).map(|gem| pitch_at(gem * 5)).collect();
    assert!(pitches[..10].is_sorted_by(|a, b| a < b) && peak(&pitches) <= 24.0);
    assert_eq!(pitch_at(1000), pitches[0]);
}

fn wind_up(room: &mut RoomScene, name: &str) {
    let mut enemy = Enemy::default();
    enemy.species.kind = room.content.enemy_named(name).unwrap();
    enemy.id = EnemyId(enemy.species.kind.0.into());
    enemy.brain.phase = Phase::WindUp;
    room.scene.enemies.push(enemy);
}

fn end(room: &mut RoomScene, victory: bool) {
    room.scene.run.phase = RunPhase::Ended { victory, until: Tick(900) };
}

#[test]
fn what_has_no_event_sounds_once_and_the_music_follows_the_run() {
    use MusicMood::{Boss, Calm, Fight, Hush};
    type Step = (fn(&mut RoomScene), &'static [Sound], MusicMood);
    const WRECKED: Life = Life::Wrecked { tended_for: 0 };
    let run: &[Step] = &[
        (|room| room.scene.run.phase = RunPhase::Gathering, &[], Calm),
        (
            |room| room.scene.run.phase = RunPhase::Fighting { from: Tick(110) },
            &[Sound::Count],
            Hush,
        ),
        (|room| room.scene.tick = Tick(60), &[Sound::Count], Hush),
        (|room| room.scene.tick = Tick(110), &[Sound::Go], Fight),
        (|room| room.scene.ships[0].flight.boost_left = 9, &[Sound::Boost], Fight),
        (|room| room.scene.run.level_ups = 1, &[Sound::LevelUp], Fight),
        (|room| wind_up(room, "mite"), &[], Fight),
        (|room| wind_up(room, "charger"), &[Sound::LungeWarning], Fight),
        (|room| wind_up(room, "lancer"), &[Sound::SniperWarning], Fight),
        (|room| wind_up(room, "lobber"), &[Sound::LobWarning], Fight),
        (|room| room.scene.run.boss.sharers = 1, &[Sound::BossArrival], Boss),
        (|room| wind_up(room, "warden"), &[Sound::BossWarning], Boss),
        (|room| room.scene.ships[1].vitals.life = WRECKED, &[Sound::ShipLost], Boss),
        (|room| room.scene.ships[1].vitals.life = Life::Flying, &[Sound::Revival], Boss),
        (|room| room.scene.ships[0].vitals.life = WRECKED, &[Sound::ShipLost], Boss),
        (|room| end(room, false), &[Sound::Defeat], Hush),
        (|room| room.scene.ships[0].vitals.life = Life::Flying, &[], Hush),
        (|room| room.scene.run.phase = RunPhase::Fighting { from: Tick(0) }, &[], Boss),
        (|room| end(room, true), &[Sound::Victory], Hush),
    ];
    let (mut audio, mut room) = (Audio::default(), room());
    for (step, (change, sounds, mood)) in run.iter().enumerate() {
        change(&mut room);
        for expected in [*sounds, &[]] {
            audio.follow(Some(&room));
            assert_eq!(take_sounds(&audio), expected, "step {step}");
            assert_eq!(audio.commands.lock().mood, Some(*mood), "step {step}");
        }
    }
}

#[test]
fn joining_a_run_under_way_is_not_news() {
    let (mut audio, mut room) = (Audio::default(), room());
    audio.follow(Some(&room));
    audio.follow(None);
    (room.scene.run.level_ups, room.scene.run.boss.sharers) = (7, 1);
    audio.follow(Some(&room));
    assert_eq!(take_sounds(&audio), []);
}
