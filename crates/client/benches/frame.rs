//! How long the CPU takes to prepare a frame with 3,000 enemies in view and full effects.
//!
//! Four ships with every weapon fight in the real sim. What is timed is all that lies between a tick and
//! the graphics device: copying the scene, playing its events, and listing the world and the HUD.

use std::hint::black_box;
use std::time::{Duration, Instant};

use glam::Vec2;
use hitstop::paint::Camera;
use hitstop::render::frame::Frame;
use hitstop::render::hud::{self, HudPlayer, Prompts};
use hitstop::view::play::Play;
use hitstop::view::room::RoomScene;
use hitstop_clock::{Tick, Verdict};
use hitstop_predict::ClientEvent;
use hitstop_protocol::state::{Choice, Scene};
use hitstop_protocol::{
    Angle, Controls, Drive, EnemyKind, GameMode, RoomRules, ShipClass, ShipId, TICK_SECONDS,
    WeaponKind,
};
use hitstop_sim::content::EnemyRole;
use hitstop_sim::{Content, Dice, Sim, grant, new_ship};

const ENEMIES: usize = 3000;
const SHIPS: u8 = 4;
const WINDOW: Vec2 = Vec2::new(1920.0, 1080.0);
const WARM_UP_FRAMES: usize = 120;
const FRAMES: usize = 600;

fn main() {
    let mut sim = new_fight();
    let mut play = Play::new();
    play.room = Some(RoomScene::new(ShipId(0), sim.content().clone(), sim.terrain().clone()));
    let (mut frame, prompts) = (Frame::default(), Prompts::default());
    let player = HudPlayer::idle(&prompts);

    let (mut times, mut fewest_enemies, mut particles) = (Vec::new(), usize::MAX, 0);
    for _ in 0..WARM_UP_FRAMES + FRAMES {
        let events = step(&mut sim);
        refill_view(&mut sim);
        let began = Instant::now();
        play.advance(TICK_SECONDS);
        if let Some(room) = &mut play.room {
            sim.capture(&mut room.scene);
            play.effects.follow(room);
        }
        events.iter().for_each(|event| play.hear(event));
        let fight = play.room.as_ref().map(|room| (room, &play.effects));
        frame.prepare(WINDOW, TICK_SECONDS, fight, |painter, world| {
            hud::draw(painter, &play, world, &player);
        });
        black_box(&frame);
        times.push(began.elapsed());
        fewest_enemies = fewest_enemies.min(enemies_in_view(&sim.scene()));
        particles += play.effects.debris.particles().len();
    }

    let particles = particles / times.len();
    let mut times = times.split_off(WARM_UP_FRAMES);
    times.sort_unstable();
    let percentile = |percent: usize| -> Duration { times[times.len() * percent / 100] };
    println!(
        "{FRAMES} frames, at least {fewest_enemies} enemies in view, {particles} particles on average, \
         {} draw calls in the last",
        frame.draw_calls()
    );
    println!("preparing a frame: p50 {:.2?}, p99 {:.2?}", percentile(50), percentile(99));
    assert!(fewest_enemies >= ENEMIES, "the horde was not all in view");
}

fn new_fight() -> Sim {
    let content = Content::built_in();
    // In a horde, ships return at once. This one is of none, because `refill_view` places it in view.
    let (mode, freeze_budget) = (GameMode::Horde(0), Default::default());
    let rules = RoomRules { seed: 1, arena: true, mode, freeze_budget };
    let mut sim = Sim::new(content.clone(), rules, Tick(0));
    for seat in 0..SHIPS {
        let position = Vec2::from_angle(f32::from(seat) * 2.1) * 220.0 * f32::from(seat.min(1));
        let mut ship = new_ship(&content, ShipId(seat), ShipClass(seat), position);
        for weapon in 0..content.weapons.len() as u8 {
            grant(&content, &mut ship, Choice::Weapon(WeaponKind(weapon)));
        }
        sim.put_ship(ship);
    }
    sim.start(Tick(1));
    sim
}

/// Flies each ship in a small circle for one tick.
fn step(sim: &mut Sim) -> Vec<ClientEvent> {
    let drive = Drive::Fly(Angle::from_radians(sim.tick().0 as f32 / 20.0));
    for seat in 0..SHIPS {
        sim.set_controls(ShipId(seat), Controls { drive, ..Controls::default() });
    }
    let outcome = sim.step();
    let signals = outcome.signals.iter().copied().map(ClientEvent::Effect);
    let cues = outcome.cues.iter().copied().map(ClientEvent::Cue);
    let freeze = outcome.room_freeze().map(Verdict::Predicted).map(ClientEvent::Freeze);
    signals.chain(cues).chain(freeze).collect()
}

/// Replaces the enemies that have died or left the view, mostly with the weaker kinds.
fn refill_view(sim: &mut Sim) {
    let (scene, content) = (sim.scene(), sim.content().clone());
    let (view, mut dice) = (view_of(&scene), Dice::new(1, 0, scene.tick));
    for _ in enemies_in_view(&scene)..ENEMIES {
        let kinds = (0..).map(EnemyKind).zip(&content.enemies);
        let ordinary = kinds.filter(|(_, spec)| spec.role == EnemyRole::Ordinary);
        let kind = dice.pick(ordinary.map(|(kind, spec)| (kind, (spec.hp * spec.hp).recip())));
        let offset = Vec2::new(dice.between(-0.48, 0.48), dice.between(-0.48, 0.48)) * view.size();
        sim.add_enemy(kind.unwrap_or_default(), view.centre() + offset, |_| {});
    }
}

fn view_of(scene: &Scene) -> Camera {
    let focus = scene.ship(ShipId(0)).map_or(Vec2::ZERO, |ship| ship.flight.position);
    Camera::on_world(WINDOW, focus, Vec2::ZERO)
}

fn enemies_in_view(scene: &Scene) -> usize {
    let view = view_of(scene);
    scene.enemies.iter().filter(|enemy| view.sees(enemy.body.position, 0.0)).count()
}
