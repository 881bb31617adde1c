//! Recording and verifying, with the real binary and real clients.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use hitstop_join::RoomSecret;
use hitstop_predict::ClientConfig;
use hitstop_protocol::{Angle, Drive, ShipId, Step, wire};
use hitstop_replay::{Block, BlockKind, Blocks, PREAMBLE, Playback, Script, ScriptEntry};
use serde_json::Value;

use crate::support::{TestPlayer, TestServer, eventually, outcome, program, wait_until};

const PASSWORD: &str = "swordfish";
#[cfg(target_os = "linux")]
const EARLY_END: &str = "a recording ended early";

fn replays(server: &TestServer) -> Vec<PathBuf> {
    let entries = fs::read_dir(server.state_dir().join("replays")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn blocks_of(path: &Path) -> Vec<Block> {
    let Ok(mut blocks) = Blocks::open(path) else { return Vec::new() };
    std::iter::from_fn(|| blocks.read().unwrap()).map(|it| it.unpack().unwrap()).collect()
}

/// The newest replay, once it has a picture.
fn first_block(server: &TestServer) -> PathBuf {
    let has_picture =
        |path: &PathBuf| blocks_of(path).iter().any(|it| it.kind == BlockKind::PICTURE);
    eventually("a block is written", || replays(server).pop().filter(has_picture))
}

/// A fight, at four times the speed.
fn fight(flags: &[&str]) -> (TestServer, TestPlayer) {
    let server = TestServer::start(&[&["--record", "--horde", "60"], flags].concat());
    let player = server.join("Ada");
    server.ctl("speed 4");
    (server, player)
}

fn verify(path: &Path) -> (i32, String) {
    outcome(program().arg("verify").arg(path))
}

fn verify_bytes(bytes: &[u8]) -> (i32, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    verify(file.path())
}

fn file_of(blocks: &[Block]) -> Vec<u8> {
    PREAMBLE.iter().copied().chain(blocks.iter().flat_map(Block::packed)).collect()
}

/// A private game behind a password, which one player joins late and another leaves early.
static GAME: LazyLock<(String, Vec<Block>)> = LazyLock::new(|| {
    let mut server = TestServer::start_in(Arc::new(tempfile::tempdir().unwrap()), |it| {
        it.args(["--record", "--horde", "150"]).env("HITSTOP_PASSWORD", PASSWORD)
    });
    let join = |name: &str| {
        let mut config = ClientConfig {
            room: Some("../den".parse().unwrap()),
            password: Some(PASSWORD.into()),
            ..server.guest(name)
        };
        config.destination.secret = Some(RoomSecret(*b"a secret of ours"));
        TestPlayer::join(config).unwrap()
    };
    let ada = join("Ada");
    ada.plays_on(3);
    ada.link.lock().unwrap().client.set_ready(true);
    server.ctl("speed 4");
    let path = first_block(&server);
    let bo = join("Bo");
    bo.plays_on(10);
    drop(ada);
    bo.plays_on(10);
    server.ctl("stop");
    assert_eq!(server.exit_code(), Some(0));
    (path.file_name().unwrap().to_str().unwrap().to_owned(), blocks_of(&path))
});

#[test]
fn a_recorded_game_verifies_and_holds_names_but_no_secrets() {
    let (name, blocks) = &*GAME;
    let (code, answer) = verify_bytes(&file_of(blocks));
    assert!(code == 0 && answer.trim_end().ends_with("full checksums"), "{answer}");
    assert!(name.ends_with(".replay") && !name.contains("den"), "{name}");
    let text: String = blocks.iter().map(|it| String::from_utf8_lossy(&it.body)).collect();
    for private in [PASSWORD, "a secret of ours", "../den", "127.0.0.1"] {
        assert!(!text.contains(private), "{private}");
    }

    let source = std::io::Cursor::new(file_of(blocks));
    let mut playback = Playback::new(Blocks::new(source).unwrap()).unwrap();
    assert_eq!(playback.pilots()[&ShipId(0)].as_str(), "Ada");
    playback.seek(u32::MAX);
    assert_eq!(playback.pilots()[&ShipId(1)].as_str(), "Bo");
}

#[test]
fn verify_names_the_tick_whose_controls_were_altered() {
    let mut blocks = GAME.1.clone();
    let block = blocks.iter_mut().filter(|it| it.kind == BlockKind::SCRIPT).nth(1).unwrap();
    let mut script: Script = wire::decode_file(&block.body).unwrap();
    let mut ticks =
        script.entries.iter().enumerate().filter(|(_, it)| **it == ScriptEntry::Step(Step::Tick));
    let (eighth, _) = ticks.nth(7).unwrap();
    let steer = Step::Steer(ShipId(0), Drive::Fly(Angle::default()));
    script.entries.insert(eighth, ScriptEntry::Step(steer));
    block.body = wire::encode(&script);
    let expected =
        format!("hitstop-server: tick {} is the first that differs\n", block.first.0 + 7);
    assert_eq!(verify_bytes(&file_of(&blocks)), (1, expected));
}

#[test]
fn a_cut_file_verifies_to_its_last_whole_block_and_a_bad_one_is_refused() {
    let blocks = &GAME.1;
    let (file, whole) = (file_of(blocks), file_of(&blocks[..5]).len());
    let (code, answer) = verify_bytes(&file[..whole + 40]);
    let reach = format!("matches up to tick {},", blocks[3].last.0);
    assert!(code == 0 && answer.contains(&reach) && answer.contains("cut short"), "{answer}");

    let (mut flipped, mut foreign) = (file.clone(), blocks.clone());
    flipped[whole + 40] ^= 1;
    let mut header: Value = serde_json::from_slice(&foreign[0].body).unwrap();
    header["protocol"] = 1.into();
    foreign[0].body = serde_json::to_vec(&header).unwrap();
    for ((code, answer), cause) in [
        (verify_bytes(&flipped), format!("damaged in the block at byte {whole}")),
        (verify_bytes(&file_of(&foreign)), "with protocol version 1, and only that".to_owned()),
        (verify_bytes(&file[..100]), "ends before any play".to_owned()),
        (verify_bytes(b"hello"), "not a Hitstop replay".to_owned()),
        (verify(Path::new("no-such.replay")), "no-such.replay: ".to_owned()),
    ] {
        assert!(code == 2 && answer.contains(&cause), "{answer}");
    }
}

#[test]
fn signals_and_damage_are_printed_as_lines_of_json() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, file_of(&GAME.1)).unwrap();
    let lines = |flag: &str| -> Vec<Value> {
        let output = program().arg("verify").arg(file.path()).arg(flag).output().unwrap();
        assert!(output.status.success());
        let text = String::from_utf8(output.stdout).unwrap();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let has = |lines: &[Value], name: &str, field: &str| {
        lines.iter().any(|it| it["name"] == name && it["tick"].is_u64() && it[field].is_number())
    };
    let (signals, damage) = (lines("--signals"), lines("--damage"));
    assert!(has(&signals, "damage_dealt", "damage") && has(&signals, "freeze", "ms"));
    assert!(has(&damage, "weapon_hit", "dealt") && !has(&damage, "damage_dealt", "damage"));
}

#[test]
fn a_killed_server_leaves_a_replay_that_plays_and_verifies() {
    let (mut server, _player) = fight(&[]);
    let path = first_block(&server);
    server.process.kill().unwrap();
    server.exit_code();
    let (code, answer) = verify(&path);
    assert!(code == 0 && answer.contains("cut short"), "{answer}");
    assert!(Playback::new(Blocks::open(&path).unwrap()).unwrap().length() >= 290);
}

#[test]
fn a_panicking_room_and_a_drained_one_finish_their_files() {
    let (mut server, player) = fight(&[]);
    player.plays_on(5);
    let room = server.ask("rooms")[0]["id"].clone();
    server.ctl(&format!("drill {room}"));
    player.disconnection();
    let player = server.join("Bo");
    player.plays_on(5);
    server.ctl("drain --deadline 0s");
    assert_eq!(server.exit_code(), Some(0));
    let answers: Vec<_> = replays(&server).iter().map(|path| verify(path)).collect();
    let [(0, panicked), (0, drained)] = &answers[..] else { panic!("{answers:?}") };
    assert!(panicked.contains("the room then panicked"), "{panicked}");
    assert!(drained.trim_end().ends_with("full checksums"), "{drained}");
}

#[test]
fn the_quota_deletes_the_oldest_of_our_files_and_bounds_an_endless_room() {
    let scratch = Arc::new(tempfile::tempdir().unwrap());
    let folder = scratch.path().join("state/replays");
    fs::create_dir_all(&folder).unwrap();
    let kept =
        ["2001-01-01T000000Z-room-1.replay", "2000-01-01T000000Z-room-1 best.replay", "notes"];
    for name in kept.iter().chain(&["2000-01-01T000000Z-room-9.replay"]) {
        fs::write(folder.join(name), vec![0; 500_000]).unwrap();
    }
    let flags = ["--record", "--replay-quota-mb", "1", "--horde", "500"];
    let server = TestServer::start_in(scratch, |it| it.args(flags));
    let player = server.join("Ada");
    server.ctl("speed 4");
    wait_until("the recording ends", || server.log().contains("a quarter of replay_quota_mb"));
    player.plays_on(5);

    let mut files = replays(&server);
    files.retain(|path| !kept.iter().any(|name| path.ends_with(name)));
    assert_eq!((files.len(), replays(&server).len()), (1, 1 + kept.len()), "{files:?}");
    assert!(fs::metadata(&files[0]).unwrap().len() <= 1 << 18);
    let (code, answer) = verify(&files[0]);
    assert!(code == 0 && answer.contains("stopped at the quota"), "{answer}");
}

#[test]
fn a_replay_folder_that_cannot_be_made_is_logged_and_stops_no_game() {
    let server = TestServer::start(&["--record"]);
    let folder = server.state_dir().join("replays");
    let _ = fs::remove_dir(&folder);
    fs::write(folder, "").unwrap();
    let server = server.restart(&["--record"]);
    server.join("Ada").plays_on(5);
    crate::support::wait_until("it is logged", || {
        server.log().lines().any(|it| it.contains("WARN") && it.contains("replay"))
    });
}

#[cfg(target_os = "linux")]
mod bad_disks {
    use std::os::unix::fs::symlink;
    use std::process::Command;

    use nix::sys::signal::Signal;

    use super::*;

    #[test]
    fn sigterm_finishes_the_file() {
        let (mut server, player) = fight(&[]);
        player.plays_on(5);
        server.signal(Signal::SIGTERM);
        assert_eq!(server.exit_code(), Some(0));
        let (code, answer) = verify(&replays(&server)[0]);
        assert!(code == 0 && answer.trim_end().ends_with("full checksums"), "{answer}");
    }

    /// Puts what `make` creates in the place of the replay that is being written.
    fn replace_replay(server: &TestServer, make: impl FnOnce(&Path)) {
        let stand_in = server.scratch.path().join("stand-in");
        make(&stand_in);
        fs::rename(stand_in, first_block(server)).unwrap();
    }

    #[test]
    fn a_full_disk_ends_the_recording_with_one_line_and_the_game_goes_on() {
        let (server, player) = fight(&[]);
        replace_replay(&server, |path| symlink("/dev/full", path).unwrap());
        wait_until("the recording ends", || server.log().contains("No space left"));
        player.plays_on(50);
        assert_eq!(server.log().matches(EARLY_END).count(), 1);
    }

    #[test]
    fn a_disk_that_never_answers_holds_up_neither_the_game_nor_the_stop() {
        let (mut server, player) = fight(&[]);
        replace_replay(&server, |path| assert_eq!(outcome(Command::new("mkfifo").arg(path)).0, 0));
        player.plays_on(70);
        server.signal(Signal::SIGTERM);
        assert_eq!(server.exit_code(), Some(0));
        assert!(server.log().contains("too slow to wait for"), "{}", server.log());
    }
}
