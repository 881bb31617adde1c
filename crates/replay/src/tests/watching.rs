use std::time::Duration;

use hitstop_clock::Speed;
use hitstop_protocol::state::{Rank, Role, Ship};
use hitstop_protocol::{Signal, TICK_SECONDS, wire};

use super::*;

const FRAME: Duration = Duration::from_millis(4);

fn picture(playback: &Playback) -> Scene {
    let mut scene = Scene::default();
    playback.picture(&mut scene);
    scene
}

/// What happens, and the wall time that it takes.
fn play_out(playback: &mut Playback) -> (Vec<ReplayEvent>, Duration) {
    let (mut happenings, mut wall) = (Vec::new(), Duration::ZERO);
    while !playback.has_ended() {
        happenings.extend(playback.advance(FRAME));
        wall += FRAME;
    }
    (happenings, wall)
}

fn worst_of_most(mut errors: Vec<f32>) -> f32 {
    errors.sort_by(f32::total_cmp);
    errors[errors.len() * 95 / 100]
}

#[test]
fn the_picture_at_any_tick_is_close_to_what_the_sim_had() {
    let mut playback = play(&TAKE.file).unwrap();
    let (mut ships, mut enemies, mut shots) = (Vec::new(), Vec::new(), Vec::new());
    // Backwards, so that every tick is reached by a seek.
    for position in (0..=playback.length()).rev() {
        playback.seek(position);
        let (shown, real) = (picture(&playback), &TAKE.truth[position as usize].0);
        assert_eq!((shown.tick, shown.run.seats), (real.tick, real.run.seats));
        for ship in &real.ships {
            let seen = shown.ship(ship.id).unwrap();
            assert_eq!(seen.build.weapons, ship.build.weapons);
            ships.push(seen.flight.position.distance(ship.flight.position));
        }
        for enemy in &shown.enemies {
            let real = real.enemies.iter().find(|it| it.id == enemy.id);
            enemies.extend(real.map(|it| it.body.position.distance(enemy.body.position)));
            assert!(real.is_none_or(|it| it.species.kind == enemy.species.kind));
        }
        assert_eq!(shown.objects.len(), real.objects.len(), "at {position}");
        for shot in real.objects.iter().filter(|it| matches!(it.role, Role::Shot(_))) {
            let seen = shown.objects.iter().find(|it| it.id == shot.id).unwrap();
            shots.push(seen.path.position.distance(shot.path.position));
        }
    }
    assert!(enemies.len() > 20_000 && shots.len() > 200, "{} {}", enemies.len(), shots.len());
    let errors = [ships, enemies, shots].map(worst_of_most);
    assert!(errors.iter().all(|&error| error < 3.0), "{errors:?}");
    assert_eq!(playback.pilots()[&ShipId(0)].as_str(), "Zoë 星");
}

#[test]
fn every_freeze_and_kill_plays_once_and_freezes_take_wall_time_at_any_speed() {
    for speed in [1.0, 4.0] {
        let mut playback = play(&TAKE.file).unwrap();
        playback.speed = Speed::from(speed);
        let (happenings, wall) = play_out(&mut playback);
        let outcomes = || TAKE.truth[1..=playback.length() as usize].iter().map(|it| &it.1);

        let freezes: Vec<_> = outcomes().filter_map(|it| it.room_freeze()).collect();
        let played = happenings.iter().filter(|it| matches!(it, ReplayEvent::Freeze(_)));
        assert!(played.copied().eq(freezes.iter().copied().map(ReplayEvent::Freeze)));
        let frozen: f32 = freezes.iter().map(|it| it.impact.length().as_secs_f32()).sum();
        let expected = frozen + playback.length() as f32 * TICK_SECONDS / speed;
        assert!(
            frozen > 0.3 && (wall.as_secs_f32() - expected).abs() < 0.02,
            "{wall:?} {expected}"
        );

        let victim = |signal: &Signal| signal.enemy().filter(|_| signal.name() == "enemy_kill");
        let killed: Vec<_> = outcomes().flat_map(|it| &it.signals).filter_map(victim).collect();
        let shown = happenings.iter().filter_map(|happening| match happening {
            ReplayEvent::Signal(signal) => victim(signal),
            _ => None,
        });
        assert!(!killed.is_empty() && shown.eq(killed));
    }
}

#[test]
fn a_pause_holds_the_picture() {
    let mut playback = play(&TAKE.file).unwrap();
    playback.seek(333);
    playback.is_paused = true;
    let before = picture(&playback);
    assert_eq!(playback.advance(Duration::from_secs(1)), []);
    assert_eq!(picture(&playback), before);
}

#[test]
fn a_replay_from_another_release_plays_but_does_not_verify() {
    let foreign = rewritten(&TAKE.file, |blocks| {
        let header = first(blocks, BlockKind::HEADER);
        let mut json: serde_json::Value = serde_json::from_slice(header).unwrap();
        (json["protocol"], json["novelty"]) = (999.into(), true.into());
        json["legend"]["ships"].as_array_mut().unwrap().swap(0, 1);
        json["legend"]["weapons"] = ["a weapon since removed"].as_slice().into();
        *header = serde_json::to_vec(&json).unwrap();
        for kind in [BlockKind::CONTENT, BlockKind::RULES, BlockKind::SCRIPT] {
            *first(blocks, kind) = b"in a layout that this release never knew".to_vec();
        }
        // A table and a column that this release does not know.
        first(blocks, BlockKind::PICTURE).extend([99, 0, 1, 4, 3, 99, 1, 4]);
        blocks.insert(4, Block::timeless(BlockKind(*b"NEWS"), vec![1, 2, 3]));
    });
    assert!(matches!(check(&foreign), Err(ReplayError::Protocol { protocol: 999, .. })));
    let mut playback = play(&foreign).unwrap();
    play_out(&mut playback);
    assert!(playback.damage().is_none() && playback.position() > 690);
    let classes: Vec<_> = picture(&playback).ships.iter().map(|it| it.build.class.0).collect();
    assert_eq!(classes, [1, 0], "kinds go by name");
}

#[test]
fn the_terrain_is_the_stored_one() {
    let (playback, real) = (play(&TAKE.file).unwrap(), hitstop_sim::Terrain::arena(1));
    assert_eq!(playback.terrain().half_size(), real.half_size());
    assert_eq!(playback.terrain().asteroids().count(), real.asteroids().count());
    for (stored, real) in playback.terrain().asteroids().zip(real.asteroids()) {
        assert!((stored.centre + stored.corners[7]).distance(real.centre + real.corners[7]) < 1.5);
    }
}

#[test]
fn a_difference_that_no_digest_covers_is_placed_between_two_checksums() {
    let altered = rewritten(&TAKE.file, |blocks| {
        let body = first(blocks, BlockKind::SCRIPT);
        let mut script: Script = wire::decode_file(body).unwrap();
        let mut checksums =
            script.entries.iter_mut().filter(|it| matches!(it, ScriptEntry::Checksum(_)));
        *checksums.nth(2).unwrap() = ScriptEntry::Checksum(0);
        *body = wire::encode(&script);
    });
    let finding = Finding::DiffersWithin { since: BEGINNING + 120 };
    assert_eq!(
        check(&altered).unwrap(),
        Verification { finding, tick: BEGINNING + 180, checksums: 2 }
    );
}

/// Never record this file again: it stands for the replays that people have kept.
#[test]
fn the_first_format_still_plays() {
    let mut playback = play(include_bytes!("format-1.replay")).unwrap();
    let (happenings, _) = play_out(&mut playback);
    assert!(playback.damage().is_none());
    let tally = |is: fn(&ReplayEvent) -> bool| happenings.iter().filter(|it| is(it)).count();
    let freezes = tally(|it| matches!(it, ReplayEvent::Freeze(_)));
    let kills = tally(|it| matches!(it, ReplayEvent::Signal(Signal::EnemyKill { .. })));
    let cues = tally(|it| matches!(it, ReplayEvent::Cue(_)));

    playback.seek(1865);
    let scene = picture(&playback);
    let Ship { id, flight, vitals, build, tally, .. } = &scene.ships[1];
    let leader = scene.enemies.iter().find(|it| it.species.rank == Rank::PackLeader).unwrap();
    let path = scene.objects.last().unwrap().path;
    let described = [
        format!(
            "{} ticks, {} asteroids",
            playback.length(),
            playback.terrain().asteroids().count()
        ),
        format!("{freezes} freezes, {kills} kills, {cues} cues"),
        format!(
            "{} at {:.1} heading {:.2}",
            playback.pilots()[id],
            flight.position,
            flight.heading.radians()
        ),
        format!(
            "{} of {} shield, {} kills, level {}",
            vitals.shield, build.shield_max, tally.kills, scene.run.level_ups
        ),
        format!("{} enemies, a leader at {:.1}", scene.enemies.len(), leader.body.position),
        format!(
            "radius {}, {:.0} of {} health",
            leader.species.radius, leader.health.hp, leader.species.hp_max
        ),
        format!(
            "{} objects, one at {:.1} flying {}",
            scene.objects.len(),
            path.position,
            path.velocity
        ),
    ];
    let expected = [
        "2295 ticks, 72 asteroids",
        "114 freezes, 185 kills, 615 cues",
        "Bot 2 at [45.1, 874.5] heading 5.64",
        "55 of 55 shield, 28 kills, level 1",
        "67 enemies, a leader at [277.0, -1445.0]",
        "radius 18, 400 of 400 health",
        "18 objects, one at [648.7, -1198.8] flying [-234, -187]",
    ];
    assert_eq!(described, expected);
}

#[test]
fn events_sectors_and_their_arenas_are_shown_as_they_were() {
    let quick = "[director]\nevent_interval = [1, 1]\n[[level]]\nname = 'The Shallows'\nseconds = 1\n\
        [[level]]\nname = 'The Lockgate'\nremove = true\n[[level]]\nname = 'The Breaker Yards'\nvote_seconds = 1";
    let content = hitstop_sim::content::Layers::default().apply_mod("quick", quick).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let archive = Archive::start(folder.path(), AMPLE).unwrap();
    let freeze_budget = Default::default();
    let rules = RoomRules { seed: 1, arena: true, mode: GameMode::Run, freeze_budget };
    let mut recording = TestRecording::of(&archive, 1, Sim::new(content.into(), rules, BEGINNING));
    recording.intervene(Intervention::Start(BEGINNING));
    let first_size = recording.sim.terrain().asteroids().count();
    recording.run(300);
    let (run, terrain) = (recording.sim.run(), recording.sim.terrain().clone());
    drop(recording);
    archive.wait();

    let mut playback = play(&fs::read(&files_in(folder.path())[0]).unwrap()).unwrap();
    playback.seek(playback.length());
    let shown = picture(&playback).run;
    assert_eq!(
        (shown.sector.unwrap(), shown.event.unwrap().kind),
        (run.sector.unwrap(), run.event.unwrap().kind)
    );
    assert!(playback.terrain().asteroids().eq(terrain.asteroids()));
    playback.seek(0);
    assert_eq!(
        (picture(&playback).run.sector, playback.terrain().asteroids().count()),
        (None, first_size)
    );
}
