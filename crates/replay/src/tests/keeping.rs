use super::super::store::{ReplayStore, StoreRefusal};
use super::*;

fn ending_of(path: &Path) -> Finding {
    check(&fs::read(path).unwrap()).unwrap().finding
}

#[test]
fn a_lobby_costs_a_few_bytes_and_leaves_no_file_without_a_run() {
    let folder = tempfile::tempdir().unwrap();
    let archive = Archive::start(folder.path(), AMPLE).unwrap();
    TestRecording::new(&archive, 1, 10).run(100);
    for (room, wait) in [(2, 0), (3, 3600)] {
        let mut recording = TestRecording::new(&archive, room, 10);
        recording.run(wait);
        recording.intervene(Intervention::Start(recording.sim.tick() + 100));
        recording.run(10);
    }
    archive.wait();
    let files = files_in(folder.path());
    let script_bytes = |path: &PathBuf| {
        let mut blocks = Blocks::open(path).unwrap();
        blocks.expect(BlockKind::SCRIPT).unwrap().unpack().unwrap().body.len()
    };
    assert_eq!(files.len(), 2);
    assert!(script_bytes(&files[1]) < script_bytes(&files[0]) + 10);
    assert_eq!(Playback::new(Blocks::open(&files[1]).unwrap()).unwrap().length(), 6);
    assert_eq!(ending_of(&files[1]), Finding::Matches(Some(Ending::Closed)));
}

#[test]
fn a_flood_of_picks_in_a_pause_still_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let archive = Archive::start(folder.path(), AMPLE).unwrap();
    let mut recording = TestRecording::started(&archive, 1, 10);
    recording.run(10);
    for _ in 0..200_000 {
        let pick = Intervention::Pick {
            ship: ShipId(9),
            offer_number: 999,
            answer: hitstop_protocol::Answer::Take(0),
        };
        recording.intervene(pick);
    }
    recording.run(10);
    drop(recording);
    archive.wait();
    assert_eq!(ending_of(&files_in(folder.path())[0]), Finding::Matches(Some(Ending::Closed)));
}

#[test]
fn a_full_queue_ends_the_recording_at_its_last_whole_block() {
    let folder = tempfile::tempdir().unwrap();
    let archive = Archive::with_queue(folder.path(), AMPLE, 40_000).unwrap();
    let mut recording = TestRecording::new(&archive, 1, 400);
    // The lobby's block fits in the queue, and one with a horde in it never can.
    recording.recorder.send();
    recording.intervene(Intervention::Start(BEGINNING));
    assert_eq!((0..1000).take_while(|_| recording.tick()).count(), 299);
    drop(recording);
    archive.wait();
    assert_eq!(ending_of(&files_in(folder.path())[0]), Finding::Matches(Some(Ending::Behind)));
}

#[test]
fn a_panic_in_the_sim_is_repeated_by_verify() {
    let folder = tempfile::tempdir().unwrap();
    let archive = Archive::start(folder.path(), AMPLE).unwrap();
    let mut recording = TestRecording::started(&archive, 1, 10);
    recording.run(20);
    recording.recorder.end_in_panic();
    archive.wait();
    let file = fs::read(&files_in(folder.path())[0]).unwrap();
    let panic_at = |tick| {
        let watch = |sim: &Sim| {
            assert!(sim.tick() != tick, "a stand-in for a fault in the sim");
            ControlFlow::Continue(())
        };
        verify(open(&file).unwrap(), watch).map(|it| (it.finding, it.tick)).unwrap()
    };
    assert_eq!(panic_at(BEGINNING + 21), (Finding::Panics, BEGINNING + 21));
    assert_eq!(panic_at(BEGINNING), (Finding::Matches(Some(Ending::Panicked)), BEGINNING + 20));
}

#[test]
fn open_replays_are_never_deleted_and_never_pass_the_quota() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = ReplayStore::open(folder.path(), 10_000);
    let paths = [1, 2, 3, 4].map(|room| store.create(room, &[0; 2200]).unwrap());
    assert!(matches!(store.append(&paths[0], &[0; 300]), Err(StoreRefusal::TooLong)));
    assert!(matches!(store.create(5, &[0; 2200]), Err(StoreRefusal::Full)));
    assert_eq!(files_in(folder.path()), paths);

    store.finish(&paths[2], &[]);
    let newest = store.create(5, &[0; 2200]).unwrap();
    assert_eq!(files_in(folder.path()), [&paths[..2], &paths[3..], &[newest]].concat());
}

#[test]
fn the_oldest_replay_makes_way_whatever_the_clock_said_when_it_was_named() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("replays")).unwrap();
    // The clock was first right, then far ahead, then right, and then far behind.
    let names =
        ["2020", "2999", "2021", "1999"].map(|year| format!("{year}-01-01T000000Z-room-1.replay"));
    let paths = names.clone().map(|name| folder.path().join("replays").join(name));
    paths.iter().for_each(|path| std::fs::write(path, [0; 2200]).unwrap());
    std::fs::write(folder.path().join("replays.order"), names.join("\n") + "\n").unwrap();
    let mut store = ReplayStore::open(folder.path(), 10_000);
    for gone in 1..=3 {
        let newest = store.create(2, &[0; 2200]).unwrap();
        store.finish(&newest, &[]);
        assert_eq!(paths.clone().map(|path| path.exists()), [0, 1, 2, 3].map(|age| age >= gone));
    }
}
