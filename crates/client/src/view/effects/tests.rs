use glam::Vec2;
use hitstop_clock::{Scope, Verdict};
use hitstop_protocol::state::Life;
use hitstop_protocol::{EnemyKind, Freeze, Impact, Signal};
use hitstop_sim::Cue;

use super::*;
use crate::paint::Mark;
use crate::view::room::RoomScene;

const PLAYER: ShipId = ShipId(0);
const TEAMMATE: ShipId = ShipId(1);

fn room() -> RoomScene {
    RoomScene::fighting(2)
}

fn after(signal: Signal) -> Effects {
    let mut effects = Effects::new();
    effects.play_signal(signal, &room());
    effects
}

#[test]
fn the_players_shield_break_inverts_the_screen_for_a_tenth_of_a_second() {
    let mut effects = after(Signal::ShieldBreak { ship: PLAYER });
    effects.advance(0.099);
    assert!(effects.inversion.is_running());
    effects.advance(0.002);
    assert!(!effects.inversion.is_running());
}

#[test]
fn a_teammates_shield_break_leaves_the_screen_alone() {
    let mut effects = after(Signal::ShieldBreak { ship: TEAMMATE });
    effects.advance(0.01);
    assert!(!effects.inversion.is_running());
    assert_eq!(effects.shake.offset(), Vec2::ZERO);
}

#[test]
fn a_freeze_is_marked_when_it_begins_and_only_if_a_teammate_caused_it() {
    let by =
        |ship| Freeze { tick: Tick(0), ship, impact: Impact::CHARGER_SLAM, scope: Scope::Room };
    let table = [
        (Verdict::Unforeseen(by(TEAMMATE)), 1),
        (Verdict::Unforeseen(by(PLAYER)), 0),
        (Verdict::Matched { confirmed: by(TEAMMATE), played_at: Tick(0) }, 0),
    ];
    for (verdict, marks) in table {
        let mut effects = Effects::new();
        effects.play_freeze(verdict, &room());
        assert_eq!(effects.freeze_marks.iter().count(), marks, "{verdict:?}");
    }
}

#[test]
fn a_kill_of_an_unknown_kind_shows_nothing() {
    let (enemy, kind) = (EnemyId(0), EnemyKind(u8::MAX));
    let effects = after(Signal::EnemyKill { ship: PLAYER, enemy, kind, position: Vec2::ZERO });
    assert!(effects.debris.particles().is_empty());
}

#[test]
fn a_blast_is_shown_only_if_it_reaches_into_view() {
    for (x, flares) in [(850.0, 1), (950.0, 0)] {
        let mut effects = Effects::new();
        effects.play_cue(Cue::EnemyBlast { position: Vec2::X * x, radius: 100.0 }, &room());
        assert_eq!(effects.enemy_blasts.lit().len(), flares, "at {x}");
    }
}

fn count(effects: &Effects, mark: Mark) -> usize {
    effects.debris.particles().iter().filter(|particle| particle.mark == mark).count()
}

/// When each full-screen flash began, in ten seconds of being hit every which way on every frame.
fn flash_times(flashing: Flashing, frames_per_second: u16) -> Vec<f32> {
    let (mut effects, room, mut times) = (Effects::new(), room(), Vec::new());
    effects.comfort.flashing = flashing;
    let (ship, enemy, kind, position) = (PLAYER, EnemyId(0), EnemyKind(0), Vec2::ZERO);
    let blows = [
        Signal::HullDamage { ship, damage: 1.0, angle: Angle::default() },
        Signal::ShieldBreak { ship },
        Signal::BossKill { ship, enemy, kind, position },
    ];
    for (frame, blow) in (0..10 * frames_per_second).zip(blows.into_iter().cycle()) {
        effects.advance(1.0 / f32::from(frames_per_second));
        if !matches!(blow, Signal::BossKill { .. }) || effects.boss_deaths.is_empty() {
            effects.play_signal(blow, &room);
        }
        let flashes = [effects.red_edge, effects.inversion, effects.whiteout];
        let new = flashes.iter().filter(|flash| flash.strength() == 1.0);
        times.extend(new.map(|_| f32::from(frame) / f32::from(frames_per_second)));
    }
    times
}

#[test]
fn by_default_no_second_holds_more_than_three_flashes_of_any_kinds() {
    for frames_per_second in [24, 60, 240] {
        let times = flash_times(Flashing::default(), frames_per_second);
        assert!(times.len() >= 27, "flashes should go on: {times:?}");
        assert!(times.windows(4).all(|four| four[3] - four[0] > 0.999), "{times:?}");
    }
}

#[test]
fn flashing_can_be_off_or_unlimited() {
    assert!(flash_times(Flashing::Off, 60).is_empty());
    assert!(flash_times(Flashing::Full, 60).len() > 400);
}

#[test]
fn a_hit_shows_its_direction_even_with_flashing_off() {
    let (mut effects, angle) = (Effects::new(), Angle::from_radians(2.0));
    effects.comfort.flashing = Flashing::Off;
    effects.play_signal(Signal::HullDamage { ship: PLAYER, damage: 1.0, angle }, &room());
    let marks: Vec<_> = effects.hit_marks.iter().map(|(_, mark, _)| mark).collect();
    assert_eq!(marks, [(angle, Layer::Hull)]);
}

#[test]
fn a_wave_of_kills_bursts_over_several_frames_and_none_is_lost() {
    let (mut effects, room) = (Effects::new(), room());
    for id in 0..2000 {
        let (enemy, kind, position) = (EnemyId(id), EnemyKind(0), Vec2::ZERO);
        effects.play_signal(Signal::EnemyKill { ship: PLAYER, enemy, kind, position }, &room);
    }
    let mut bursts = Vec::new();
    for _ in 0..2000 {
        let particles = effects.debris.particles().iter();
        bursts.push(
            particles.filter(|it| it.mark == Mark::Ring && it.life.progress() == 0.0).count(),
        );
        effects.advance(1.0 / 144.0);
    }
    assert_eq!(bursts[0], deaths::MAX_IN_A_FRAME);
    assert!(bursts.iter().all(|&count| count <= deaths::MAX_IN_A_FRAME));
    assert_eq!(bursts.iter().sum::<usize>(), 2000);
}

#[test]
fn weapon_hits_share_one_pause_between_shakes() {
    let (mut effects, hit) =
        (Effects::new(), Cue::WeaponHit { ship: PLAYER, weapon: WeaponKind(0) });
    for shakes in [true, false, true] {
        effects.advance(0.15);
        effects.play_cue(hit, &room());
        assert_eq!(effects.shake.offset() != Vec2::ZERO, shakes);
    }
}

fn shake_after(play: impl FnOnce(&mut Effects)) -> f32 {
    let mut effects = Effects::new();
    play(&mut effects);
    effects.advance(0.01);
    effects.shake.offset().length()
}

#[test]
fn a_hit_shakes_by_its_weapon_and_not_at_all_if_it_did_nothing() {
    let room = room();
    let [pulse, mortar] = ["pulse", "mortar"].map(|name| room.content.weapon_named(name).unwrap());
    let shake =
        |weapon| shake_after(|it| it.play_cue(Cue::WeaponHit { ship: PLAYER, weapon }, &room));
    let ratio = room.content[mortar].hit_shake() / room.content[pulse].hit_shake();
    assert!((shake(mortar) / shake(pulse) - ratio).abs() < 1e-3);
    let zeroed =
        Signal::BulletHit { ship: PLAYER, enemy: EnemyId(0), damage: 9.0, tag: DamageTag::Bomb };
    assert_eq!(shake_after(|it| it.play_signal(zeroed, &room)), 0.0);
}

#[test]
fn a_combo_that_does_not_freeze_still_flashes_and_shakes_for_its_player_alone() {
    for (ship, is_felt) in [(PLAYER, true), (TEAMMATE, false)] {
        let cue = Cue::UnplayedFreeze { ship, impact: Impact::combo_kill(3).unwrap() };
        let shake = shake_after(|effects| {
            effects.play_cue(cue, &room());
            assert_eq!(effects.impact.life.is_running(), is_felt);
        });
        assert_eq!(shake > 0.0, is_felt);
    }
}

#[test]
fn a_broken_shield_shows_for_two_and_a_half_seconds() {
    let mut effects = after(Signal::ShieldBreak { ship: PLAYER });
    for (wait, shows) in [(2.49, true), (0.02, false)] {
        effects.advance(wait);
        assert_eq!(effects.broken_shields.get(PLAYER).is_some(), shows);
    }
}

#[test]
fn a_slam_flashes_red_even_on_the_shield_and_a_prop_flashes_when_hit() {
    let mut effects = Effects::new();
    effects.play_cue(Cue::Slam { ship: PLAYER }, &room());
    effects.play_cue(Cue::PropHit { position: Vec2::new(5.0, 6.0), damage: 1.0 }, &room());
    assert!(effects.red_edge.is_running());
    assert_eq!(effects.prop_hits.strength((5, 6)), 1.0);
}

#[test]
fn the_players_hull_shield_and_xp_have_numbers_of_their_own() {
    let (mut effects, mut room, angle) = (Effects::new(), room(), Angle::default());
    for ship in [PLAYER, TEAMMATE] {
        effects.play_signal(Signal::ShieldHit { ship, absorbed: 7.0, angle }, &room);
        effects.play_signal(Signal::HullDamage { ship, damage: 9.0, angle }, &room);
        let (pickup, position) = (hitstop_protocol::state::Pickup::Xp(4), Vec2::ZERO);
        effects.play_cue(Cue::Collected { ship, pickup, position }, &room);
    }
    for hp in [10.0, 40.0] {
        room.scene.ships[0].vitals.hp = hp;
        effects.follow(&room);
    }
    let shown: Vec<_> = effects.numbers.shown().iter().map(|it| (it.subject, it.amount)).collect();
    use NumberKind::{HullGained, HullLost, ShieldLost, Xp};
    assert_eq!(shown, [(ShieldLost, 7.0), (HullLost, 9.0), (Xp, 4.0), (HullGained, 30.0)]);
}

#[test]
fn each_boss_dies_in_its_own_way() {
    let mut room = room();
    let (ship, enemy, kind, position) = (PLAYER, EnemyId(0), EnemyKind(0), Vec2::ZERO);
    let bolts = [1, 3].map(|index| {
        let level = hitstop_protocol::state::LevelProgress {
            index,
            began: Tick(0),
            boss: room.content.levels[usize::from(index)]
                .boss
                .as_ref()
                .and_then(|it| room.content.boss_named(it)),
            cinematic_until: None,
        };
        room.scene.run.level = Some(level);
        let mut effects = Effects::new();
        effects.play_signal(Signal::BossBodyKill { ship, enemy, kind, position }, &room);
        effects
            .highlights
            .lit()
            .iter()
            .filter(|it| matches!(it.shape, Shape::Lightning { .. }))
            .count()
    });
    assert!(bolts[0] > 0 && bolts[1] == 0, "{bolts:?}");
}

#[test]
fn lost_health_adds_up_holds_and_then_drains() {
    let (enemy, position, tag) = (EnemyId(7), Vec2::ZERO, DamageTag::Bullet);
    let hit = Signal::DamageDealt { ship: TEAMMATE, enemy, damage: 10.0, position, tag };
    let mut effects = after(hit);
    effects.play_signal(hit, &room());
    effects.advance(0.15);
    assert_eq!(effects.lagging_hp(enemy), 20.0);
    effects.advance(0.2);
    assert!((1.0..19.0).contains(&effects.lagging_hp(enemy)));
    effects.advance(0.25);
    assert_eq!(effects.lagging_hp(enemy), 0.0);
}

#[test]
fn a_shield_that_returns_pulses_once_and_a_ship_that_returns_throws_sparks() {
    let (mut effects, mut room) = (Effects::new(), room());
    room.scene.ships[0].vitals.shield = 0.0;
    room.scene.ships[1].vitals.life = Life::Defying { left: 9 };
    effects.follow(&room);
    for (pulses, sparks) in [(1, 25), (0, 0)] {
        effects.follow(&RoomScene::fighting(2));
        assert_eq!(effects.shield_returns.iter().count(), pulses);
        assert_eq!(count(&effects, Mark::Streak), sparks);
        effects.advance(1.0);
    }
}

#[test]
fn in_a_freeze_sparks_fly_on_and_trails_hold_still() {
    let (mut effects, room) = (after(Signal::ShieldBreak { ship: PLAYER }), room());
    assert_eq!(count(&effects, Mark::Streak), 20);
    for _ in 0..60 {
        effects.advance(1.0 / 60.0);
        effects.follow(&room);
    }
    assert_eq!(count(&effects, Mark::Streak), 0);
    assert!(effects.ship_trails.iter().flat_map(|(_, trail)| trail).all(|it| it.freshness == 1.0));
}

#[test]
fn a_boss_burns_and_then_detonates_once() {
    let (enemy, kind, position) = (EnemyId(0), EnemyKind(0), Vec2::ZERO);
    let mut effects = after(Signal::BossBodyKill { ship: PLAYER, enemy, kind, position });
    effects.play_signal(Signal::BossKill { ship: PLAYER, enemy, kind, position }, &room());
    for (wait, boss_deaths, is_white) in
        [(1.0, 1, false), (0.2, 1, true), (1.0, 1, false), (1.0, 0, false)]
    {
        effects.advance(wait);
        assert_eq!(
            (effects.boss_deaths.len(), effects.whiteout.is_running()),
            (boss_deaths, is_white)
        );
    }
}
