//! A content pack with numbers or bytes changed. If it is accepted, it is played.
#![no_main]

use std::sync::Arc;

use arbitrary::Arbitrary;
use hitstop_fuzz::{Edit, edited};
use hitstop_protocol::state::{Build, Choice};
use hitstop_protocol::{EnemyKind, GameMode, RoomRules, ShipClass, ShipId, WeaponKind};
use hitstop_sim::content::Sources;
use hitstop_sim::{Content, Sim, grant, new_ship};

const NUMBERS: [&str; 12] =
    ["0", "1", "2", "16", "200", "255", "5000", "1000000", "0.001", "0.02", "-1", "nan"];

#[derive(Arbitrary, Debug)]
struct Input {
    /// Which number to replace, and with which of [`NUMBERS`].
    numbers: Vec<(u16, u8)>,
    bytes: Option<Edit>,
    seed: u8,
}

fn changed(input: &Input) -> Option<Sources> {
    let mut sources = Sources::built_in();
    let names: Vec<_> = sources.files().map(|(name, _)| name).collect();
    for &(place, choice) in &input.numbers {
        let name = names[usize::from(place) % names.len()];
        let text = sources.file_mut(name)?;
        let is_number = |c: char| c.is_ascii_digit() || c == '.';
        let values = text.match_indices("= ").map(|(at, _)| at + 2);
        let starts: Vec<_> = values.filter(|&at| text[at..].starts_with(is_number)).collect();
        let start = *starts.get(usize::from(place) / names.len() % starts.len().max(1))?;
        let length = text[start..].find(|c| !is_number(c))?;
        text.replace_range(start..start + length, NUMBERS[usize::from(choice) % NUMBERS.len()]);
    }
    Sources::unpack(&edited(&sources.pack(), input.bytes.as_slice()))
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let Some(Ok(content)) = changed(&input).map(Content::parse) else { return };
    let content = Arc::new(content);
    let rules = RoomRules {
        seed: input.seed.into(),
        arena: false,
        mode: GameMode::Run,
        freeze_budget: Default::default(),
    };
    let mut sim = Sim::new(content.clone(), rules, Default::default());
    let class = ShipClass(input.seed % content.ships.len() as u8);
    let mut ship = new_ship(&content, ShipId(0), class, Default::default());
    let weapons = (0..content.weapons.len() as u8).map(WeaponKind).cycle().skip(input.seed.into());
    for kind in weapons.take(Build::MAX_HELD - ship.build.weapons.len()) {
        grant(&content, &mut ship, Choice::Weapon(kind));
    }
    sim.put_ship(ship);
    for kind in 0..content.enemies.len() as u8 {
        sim.add_enemy(EnemyKind(kind), [60.0, 10.0 * f32::from(kind)].into(), |_| {});
    }
    sim.start(sim.tick());
    for _ in 0..90 {
        sim.step();
    }
    // A client must be able to join whatever fight the content makes.
    Sim::restore(content, rules, &sim.save()).unwrap();
});
