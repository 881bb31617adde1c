//! Players join, leave and fall silent in an order that a seed gives, in a run with no enemy or loot.

use std::sync::Arc;

use glam::Vec2;
use hitstop_harness::test_rig::{TestRig, guest};
use hitstop_predict::ClientConfig;
use hitstop_protocol::state::{Life, Path, Pickup, Role, RunPhase, Ship};
use hitstop_protocol::{GameMode, Intervention, Scripted, ShipId};
use hitstop_sim::content::Sources;
use hitstop_sim::{Content, Dice};

const PEOPLE: usize = 4;
/// In seconds: too short to be noticed, enough to hold the ship, and enough to end the connection.
const SILENCES: [f32; 4] = [0.5, 2.2, 6.0, 12.0];

/// Nothing in it heals, so any gain is the server's mistake.
fn calm_content() -> Arc<Content> {
    let mut sources = Sources::built_in();
    let run = include_str!("../../scenarios/content/guest/run.toml").replace("100", "1000");
    *sources.file_mut("run.toml").unwrap() = run[..run.find("guests").unwrap()].to_owned();
    let loot = sources.file_mut("loot.toml").unwrap();
    *loot = loot.replace("most_props = ", "most_props = 0 #");
    let upgrades = sources.file_mut("upgrades.toml").unwrap();
    upgrades.truncate(upgrades.find("[[upgrade]]").unwrap());
    *upgrades += "[[upgrade]]\nname = \"edge\"\nblurb = \"More.\"\ntop_level = 6\nbonuses = { damage = 0.1 }";
    Arc::new(Content::parse(sources).unwrap())
}

struct Person {
    config: ClientConfig,
    /// Their place in the table's players, unless they have left.
    window: Option<usize>,
    silent_for: f32,
    /// As the server last had it.
    ship: Option<Ship>,
}

/// Hull, with each token counted as the half hull that it brings back.
fn hull_to_come(ship: &Ship) -> f32 {
    let is_defying = matches!(ship.vitals.life, Life::Defying { .. });
    let lives = f32::from(ship.vitals.defiance_tokens + u8::from(is_defying));
    ship.vitals.hp.max(0.0) + lives * ship.build.hp_max / 2.0
}

struct ChurnTrial {
    rig: TestRig,
    people: Vec<Person>,
    seed: u64,
    returns: usize,
}

impl ChurnTrial {
    fn ship_id(&mut self, who: usize) -> Option<ShipId> {
        let Person { window, silent_for, .. } = self.people[who];
        let client = &mut self.rig.players[window.filter(|_| silent_for <= 0.0)?].client;
        let is_seated = client.redial().is_none();
        client.game().filter(|_| is_seated).map(|game| game.ship())
    }

    /// Runs half a second, and checks each ship against what it was.
    fn settle(&mut self) {
        for person in &mut self.people {
            let Some(window) = person.window else { continue };
            self.rig.players[window].loss = if person.silent_for > 0.0 { 1.0 } else { 0.0 };
            self.rig.players[window].client.pick(0);
        }
        self.rig.run(0.5);
        for who in 0..PEOPLE {
            let found = self.ship_id(who).and_then(|id| self.rig.sim().ship(id));
            self.people[who].silent_for -= 0.5;
            let Some(mut ship) = found else { continue };
            let (seed, level_ups) = (self.seed, self.rig.sim().run().level_ups);
            assert!(ship.build.picks.levels_offered <= level_ups, "seed {seed}");
            match &self.people[who].ship {
                Some(was) => {
                    assert!(
                        hull_to_come(&ship) <= hull_to_come(was),
                        "seed {seed}: {was:?} {ship:?}"
                    );
                    assert!(
                        ship.vitals.defiance_tokens <= was.vitals.defiance_tokens,
                        "seed {seed}"
                    );
                    assert!(
                        ship.build.picks.levels_offered >= was.build.picks.levels_offered,
                        "seed {seed}"
                    );
                    assert!(ship.build.weapons.len() >= was.build.weapons.len(), "seed {seed}");
                }
                // Too far apart to revive each other.
                None => {
                    let place = Vec2::X * (who as f32 * 500.0 - 750.0);
                    ship.flight.position = self.rig.sim().terrain().push_off(place, 60.0);
                    self.rig.put_ship(ship.clone());
                }
            }
            self.people[who].ship = Some(ship);
        }
    }

    fn act(&mut self, dice: &mut Dice) {
        let [who, deed, length] =
            [PEOPLE, 6, 4].map(|count| (dice.fraction() * count as f32) as usize);
        let ship = self.ship_id(who).and_then(|id| self.rig.sim().ship(id));
        let present = self.people.iter().filter(|it| it.window.is_some()).count();
        let earned = |rig: &mut TestRig| {
            let run = rig.sim().run();
            (run.level_ups, run.xp, run.xp_thousandths)
        };
        let before = earned(&mut self.rig);
        match (self.people[who].window, ship) {
            (None, _) => {
                assert_eq!(self.rig.join(self.people[who].config.clone()), None);
                self.people[who].window = Some(self.rig.players.len() - 1);
                self.returns += usize::from(self.people[who].ship.is_some());
            }
            (Some(window), Some(_)) if deed == 0 && present > 1 => {
                self.rig.players[window].client.leave(self.rig.now);
                self.people[who].window = None;
            }
            (_, Some(_)) if deed == 1 => self.people[who].silent_for = SILENCES[length],
            (_, Some(ship)) if deed == 2 && ship.vitals.is_flying() => {
                let (position, expires) = (ship.flight.position, self.rig.sim().tick() + 600);
                let orb = (
                    Path { position, velocity: Vec2::ZERO, expires },
                    Role::Pickup(Pickup::Xp(70).into()),
                );
                self.rig.room().intervene(Intervention::AddObject(Box::new(orb)));
                return (0..3).for_each(|_| self.settle());
            }
            (_, Some(ship)) if deed > 2 => {
                let hit = Scripted::Hurt { ship: ship.id, damage: [30.0, 999.0][length % 2] };
                self.rig.room().intervene(Intervention::Script(hit));
            }
            _ => {}
        }
        self.settle();
        assert_eq!(earned(&mut self.rig), before, "seed {}", self.seed);
    }
}

#[test]
fn nobody_gains_by_them_and_no_run_is_lost_while_a_connected_ship_lives() {
    let (content, mut returns, mut defeats) = (calm_content(), 0, 0);
    for seed in 0..12 {
        let mut rig = TestRig::new(|it| (it.content, it.mode) = (content.clone(), GameMode::Run));
        let person = |who| Person {
            config: ClientConfig { reconnects: true, ..guest(&format!("Pilot {who}")) },
            window: (who == 0).then_some(0),
            silent_for: 0.0,
            ship: None,
        };
        let people: Vec<_> = (0..PEOPLE).map(person).collect();
        rig.join(people[0].config.clone());
        rig.run(3.0);
        let (mut trial, mut dice) =
            (ChurnTrial { rig, people, seed, returns: 0 }, Dice::new(seed, 0, Default::default()));
        for _ in 0..250 {
            trial.act(&mut dice);
            if matches!(trial.rig.sim().run().phase, RunPhase::Ended { .. }) {
                let is_connected = |it: &&Person| {
                    it.window
                        .is_some_and(|window| trial.rig.players[window].client.redial().is_none())
                };
                let mut ships = trial.people.iter().filter(is_connected).flat_map(|it| &it.ship);
                assert!(ships.all(|ship| hull_to_come(ship) == 0.0), "seed {seed}");
                defeats += 1;
                break;
            }
        }
        returns += trial.returns;
    }
    assert!(returns > 50 && defeats > 3, "{returns} returns, {defeats} defeats");
}
