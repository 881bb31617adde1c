//! The fight behind the menus: a few bots in a sim of its own, with no server.

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_pilot::{DECISIONS_PER_SECOND, decide};
use hitstop_protocol::state::Choice;
use hitstop_protocol::{
    Controls, FreezeBudget, GameMode, RoomRules, ShipClass, ShipId, TICK_SECONDS, TICKS_PER_SECOND,
    WeaponKind,
};
use hitstop_sim::{Content, Sim, grant, new_ship};

use crate::paint::Camera;
use crate::view::effects::{Comfort, Effects, Flashing};
use crate::view::room::RoomScene;

const SHIPS: usize = 4;
const HORDE: u32 = 140;
const SEED: u64 = 7;
/// On a slow machine the backdrop slows down, and leaves the time to the menu.
const MAX_TICKS_A_FRAME: f32 = 4.0;

pub struct MenuBackdrop {
    sim: Sim,
    room: RoomScene,
    effects: Effects,
    controls: [Controls; SHIPS],
    owed_seconds: f32,
}

impl MenuBackdrop {
    pub fn new() -> MenuBackdrop {
        let content = Content::built_in();
        let (mode, freeze_budget) = (GameMode::Horde(HORDE), FreezeBudget::default());
        let rules = RoomRules { seed: SEED, arena: true, mode, freeze_budget };
        let mut sim = Sim::new(content.clone(), rules, Tick(0));
        for connection in 0..SHIPS {
            let (id, class) =
                (ShipId(connection as u8), ShipClass((connection % content.ships.len()) as u8));
            let mut ship = new_ship(&content, id, class, sim.entry_point(id));
            let second_weapon = WeaponKind(((connection + SHIPS) % content.weapons.len()) as u8);
            grant(&content, &mut ship, Choice::Weapon(second_weapon));
            sim.put_ship(ship);
        }
        sim.start(Tick(1));

        let mut room = RoomScene::new(ShipId(0), content, sim.terrain().clone());
        sim.capture(&mut room.scene);
        let mut effects = Effects::new();
        effects.comfort = Comfort { shake: 0.0, flashing: Flashing::Off, ..Comfort::default() };
        MenuBackdrop { sim, room, effects, controls: Default::default(), owed_seconds: 0.0 }
    }

    pub fn fight(&self) -> (&RoomScene, &Effects) {
        (&self.room, &self.effects)
    }

    pub fn advance(&mut self, seconds: f32, window: Vec2) {
        self.room.view_size = Camera::view_size(window);
        self.effects.advance(seconds);
        self.owed_seconds = (self.owed_seconds + seconds).min(MAX_TICKS_A_FRAME * TICK_SECONDS);
        // Rounded, so that frames of about a tick each take exactly one.
        while self.owed_seconds > TICK_SECONDS / 2.0 {
            self.owed_seconds -= TICK_SECONDS;
            self.step();
        }
    }

    fn step(&mut self) {
        let MenuBackdrop { sim, room, effects, controls, .. } = self;
        if sim.tick().0.is_multiple_of(TICKS_PER_SECOND / DECISIONS_PER_SECOND) {
            for (ship, held) in (0..).map(ShipId).zip(controls) {
                *held = decide(&room.scene, ship, &room.content, &room.terrain, *held);
                sim.set_controls(ship, *held);
            }
        }
        sim.step();
        sim.capture(&mut room.scene);
        sim.outcome().signals.iter().for_each(|&signal| effects.play_signal(signal, room));
        sim.outcome().cues.iter().for_each(|&cue| effects.play_cue(cue, room));
    }
}
