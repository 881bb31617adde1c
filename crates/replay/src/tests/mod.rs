mod bad_files;
mod keeping;
mod watching;

use std::fs;
use std::io::Cursor;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use hitstop_clock::Tick;
use hitstop_protocol::state::Scene;
use hitstop_protocol::{
    Angle, Controls, Drive, FreezeBudget, GameMode, Intervention, Member, RoomRules, Scripted,
    ShipClass, ShipId, Step,
};
use hitstop_sim::{Content, Dice, Sim, TickOutcome, new_ship, steering};

use crate::*;

const AMPLE: u64 = 1 << 30;
/// So that every test crosses the wrap of the tick counter.
const BEGINNING: Tick = Tick(u32::MAX - 200);

/// Two ships that fly at random, and their recorder.
struct TestRecording {
    sim: Sim,
    recorder: Recorder,
    roster: Vec<Member>,
    controls: [Controls; 2],
}

impl TestRecording {
    fn new(archive: &Archive, room: u64, horde: u32) -> TestRecording {
        let rules = RoomRules {
            seed: room,
            arena: true,
            mode: GameMode::Horde(horde),
            freeze_budget: FreezeBudget::default(),
        };
        TestRecording::of(archive, room, Sim::new(Content::built_in(), rules, BEGINNING))
    }

    fn of(archive: &Archive, room: u64, sim: Sim) -> TestRecording {
        let recorder = Recorder::new(&archive.handle(), room, &sim);
        let mut recording =
            TestRecording { sim, recorder, roster: Vec::new(), controls: Default::default() };
        for (seat, name) in [(0, "Zoë 星"), (1, "Bo")] {
            let (ship, name) = (ShipId(seat), name.parse().unwrap());
            let position = recording.sim.entry_point(ship);
            let new = new_ship(recording.sim.content(), ship, ShipClass(seat), position);
            recording.intervene(Intervention::PutShip(Box::new(new)));
            recording.roster.push(Member { is_ready: true, ..Member::new(ship, name) });
        }
        recording
    }

    fn started(archive: &Archive, room: u64, horde: u32) -> TestRecording {
        let mut recording = TestRecording::new(archive, room, horde);
        recording.intervene(Intervention::Start(BEGINNING));
        recording
    }

    fn intervene(&mut self, intervention: Intervention) {
        self.recorder.apply(&Step::Intervene(intervention), &mut self.sim, &self.roster);
    }

    /// False once the recording is over.
    fn tick(&mut self) -> bool {
        for (ship, controls) in (0..).map(ShipId).zip(&mut self.controls) {
            let held = *controls;
            let mut dice = Dice::new(5, ship.0.into(), self.sim.tick());
            match (dice.fraction() * 200.0) as u32
                * u32::from(self.sim.run().is_fighting(BEGINNING))
            {
                1..10 => controls.drive = Drive::Fly(Angle::from_radians(dice.between(0.0, 6.3))),
                10..13 => controls.presses.press_boost(),
                13 => controls.presses.press_warp(),
                _ => {}
            }
            for step in steering(ship, held, *controls) {
                self.recorder.apply(&step, &mut self.sim, &self.roster);
            }
        }
        self.recorder.apply(&Step::Tick, &mut self.sim, &self.roster)
    }

    fn run(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| assert!(self.tick()));
    }
}

/// A replay of three blocks, and what really happened on each of its ticks.
struct Take {
    file: Vec<u8>,
    truth: Vec<(Scene, TickOutcome)>,
}

static TAKE: LazyLock<Take> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let archive = Archive::start(folder.path(), AMPLE).unwrap();
    let mut recording = TestRecording::started(&archive, 1, 40);
    let play_tick = |tick: u32| {
        if tick % 150 == 100 {
            recording
                .intervene(Intervention::Script(Scripted::Hurt { ship: ShipId(0), damage: 999.0 }));
        }
        recording.tick();
        (recording.sim.scene(), recording.sim.outcome().clone())
    };
    let truth = (0..700).map(play_tick).collect();
    drop(recording);
    archive.wait();
    Take { file: fs::read(&files_in(folder.path())[0]).unwrap(), truth }
});

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        fs::read_dir(folder.join("replays")).unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    files
}

fn open(file: &[u8]) -> Result<Blocks, ReplayError> {
    Blocks::new(Cursor::new(file.to_vec()))
}

fn check(file: &[u8]) -> Result<Verification, ReplayError> {
    verify(open(file)?, |_| ControlFlow::Continue(()))
}

fn play(file: &[u8]) -> Result<Playback, ReplayError> {
    Playback::new(open(file)?)
}

/// With its blocks changed, and their CRCs made good.
fn rewritten(file: &[u8], change: impl FnOnce(&mut Vec<Block>)) -> Vec<u8> {
    let mut source = open(file).unwrap();
    let packed = std::iter::from_fn(|| source.read().unwrap());
    let mut blocks: Vec<Block> = packed.map(|it| it.unpack().unwrap()).collect();
    change(&mut blocks);
    PREAMBLE.iter().copied().chain(blocks.iter().flat_map(Block::packed)).collect()
}

fn first(blocks: &mut [Block], kind: BlockKind) -> &mut Vec<u8> {
    &mut blocks.iter_mut().find(|block| block.kind == kind).unwrap().body
}
