//! What recording costs a room's thread and the disk, and how quickly the replay seeks.
//! With `--keep FOLDER` it only records one whole run there.

use std::error::Error;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use hitstop_clock::Tick;
use hitstop_pilot::{DECISIONS_PER_SECOND, choose, decide};
use hitstop_protocol::state::RunPhase;
use hitstop_protocol::{
    Controls, GameMode, Intervention, RoomRules, ShipClass, ShipId, Step, TICKS_PER_SECOND,
};
use hitstop_replay::{Archive, BlockKind, Blocks, Finding, Playback, Recorder, verify};
use hitstop_sim::{Content, Sim, new_ship, steering};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
/// The run is the same each time, so the least of a tick's times leaves out the machine's other work.
const PASSES: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    if let Some(folder) = std::env::args().skip_while(|word| word != "--keep").nth(1) {
        return Ok(play(GameMode::Run, 30 * MINUTE, folder.as_ref()).map(drop)?);
    }
    for (mode, most_ticks) in [(GameMode::Run, 30 * MINUTE), (GameMode::Horde(3000), MINUTE)] {
        let folder = tempfile::tempdir()?;
        let mut costs = play(mode, most_ticks, folder.path())?;
        for _ in 1..PASSES {
            for (least, again) in costs.iter_mut().zip(play(mode, most_ticks, folder.path())?) {
                *least = [least[0].min(again[0]), least[1].min(again[1])];
            }
        }
        let minutes = costs.len() as f64 / f64::from(MINUTE);
        println!("{mode:?}, four bots, {minutes:.1} minutes");
        for (column, work) in ["simulating", "recording"].into_iter().enumerate() {
            let mut times: Vec<Duration> = costs.iter().map(|it| it[column]).collect();
            times.sort_unstable();
            let mean = times.iter().sum::<Duration>() / times.len() as u32;
            let [p50, p99] = [50, 99].map(|percent| times[times.len() * percent / 100]);
            println!("  {work} a tick: mean {mean:.0?}, p50 {p50:.0?}, p99 {p99:.1?}");
        }
        examine(
            &folder
                .path()
                .join("replays")
                .read_dir()?
                .next()
                .ok_or("no replay was written")??
                .path(),
            minutes,
        )?;
    }
    Ok(())
}

/// For each tick, the time to run it and the time to record it.
fn play(mode: GameMode, most_ticks: u32, folder: &Path) -> std::io::Result<Vec<[Duration; 2]>> {
    let freeze_budget = Default::default();
    let rules = RoomRules { seed: 1, arena: true, mode, freeze_budget };
    let (content, archive) = (Content::built_in(), Archive::start(folder, 1 << 40)?);
    let mut sim = Sim::new(content.clone(), rules, Tick(0));
    let mut recorder = Recorder::new(&archive.handle(), 1, &sim);
    let mut unrecorded = Sim::new(content.clone(), rules, Tick(0));
    let mut squad = [0, 1, 2, 3].map(|seat| (ShipId(seat), Controls::default()));
    let mut interventions = vec![Intervention::Start(Tick(0))];
    for (id, _) in squad {
        let class = ShipClass(id.0 % content.ships.len() as u8);
        interventions.push(Intervention::PutShip(Box::new(new_ship(
            &content,
            id,
            class,
            sim.entry_point(id),
        ))));
    }

    let (mut costs, mut steps) = (Vec::new(), Vec::new());
    while sim.tick().0 < most_ticks && !matches!(sim.run().phase, RunPhase::Ended { .. }) {
        if sim.tick().0.is_multiple_of(TICKS_PER_SECOND / DECISIONS_PER_SECOND) {
            let scene = sim.scene();
            for (ship, controls) in &mut squad {
                let held = *controls;
                *controls = decide(&scene, *ship, &content, sim.terrain(), held);
                steps.extend(steering(*ship, held, *controls));
            }
            interventions.extend(scene.ships.iter().filter_map(|ship| {
                let (offer_number, answer) =
                    (ship.build.picks.offer_number, choose(&content, ship)?);
                Some(Intervention::Pick { ship: ship.id, offer_number, answer })
            }));
        }
        for step in interventions.drain(..).map(Step::Intervene).chain(steps.drain(..)) {
            unrecorded.apply(&step);
            recorder.apply(&step, &mut sim, &[]);
        }
        let began = Instant::now();
        unrecorded.step();
        let (tick, stepped) = (began.elapsed(), Instant::now());
        assert!(recorder.apply(&Step::Tick, &mut sim, &[]), "the disk fell behind");
        costs.push([tick, stepped.elapsed().saturating_sub(tick)]);
    }
    drop(recorder);
    archive.wait();
    Ok(costs)
}

fn examine(path: &Path, minutes: f64) -> Result<(), Box<dyn Error>> {
    let (mut blocks, mut script) = (Blocks::open(path)?, 0);
    while let Some(block) = blocks.read()? {
        script += if block.kind == BlockKind::SCRIPT { block.unpack()?.packed().len() } else { 0 };
    }
    let [whole, script] =
        [path.metadata()?.len() as f64, script as f64].map(|it| it / minutes / 1e3);
    println!("  {whole:.0} kB a minute, of which {script:.0} kB are the script");

    let mut playback = Playback::new(Blocks::open(path)?)?;
    let targets = (0..playback.length()).step_by(299);
    let mut seek = |position| {
        let began = Instant::now();
        playback.seek(position);
        began.elapsed()
    };
    let seeks = targets.filter_map(|position| (0..PASSES).map(|_| seek(position)).min());
    println!("  the slowest seek: {:.1?}", seeks.max().unwrap_or_default());

    let finding = verify(Blocks::open(path)?, |_| ControlFlow::Continue(()))?.finding;
    assert!(matches!(finding, Finding::Matches(_)), "{finding:?}");
    Ok(())
}
