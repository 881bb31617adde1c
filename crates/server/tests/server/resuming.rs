//! Runs that outlast the process.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use hitstop_predict::{ClientConfig, ClientEvent};
use hitstop_progress::{Checkpoint, Document};
use hitstop_server::SavedRoom;

use crate::support::{TestPlayer, TestServer, eventually, wait_until};

const FORMAT_1: &[u8] = include_bytes!("../../../progress/tests/formats/room-1.json");

fn room_files(server: &TestServer) -> Vec<PathBuf> {
    let entries = fs::read_dir(server.state_dir().join("rooms")).into_iter().flatten();
    entries
        .map(|it| it.unwrap().path())
        .filter(|it| it.extension().is_some_and(|it| it == "json"))
        .collect()
}

fn saved_run(server: &TestServer) -> Option<Arc<Checkpoint>> {
    let bytes = fs::read(room_files(server).first()?).ok()?;
    Some(SavedRoom::parse(&bytes).unwrap().checkpoint)
}

#[test]
fn a_player_is_back_in_their_run_after_each_of_several_kills_and_stops() {
    let content = tempfile::tempdir().unwrap();
    let short_level = "[[level]]\nname = \"The Shallows\"\nseconds = 1\nmix = []\n";
    fs::write(content.path().join("short.mod.toml"), short_level).unwrap();
    let content = content.path().to_str().unwrap();
    let mut server = TestServer::start(&["--content", content]);
    let ada = TestPlayer::join(ClientConfig { reconnects: true, ..server.guest("Ada") }).unwrap();
    let first =
        eventually("level 2 is saved", || saved_run(&server).filter(|it| it.level_number == 2));
    for restarts in 1..=3 {
        if restarts == 2 {
            server.ctl("stop");
        }
        let address = server.address.clone();
        server = server.restart(&["--bind", &address, "--content", content]);
        let resumed = ada.wait_for("the run goes on", |event| match event {
            ClientEvent::Checkpoint(own) if own.checkpoint.times_resumed == restarts => {
                Some(own.clone())
            }
            _ => None,
        });
        assert_eq!((resumed.checkpoint.run, resumed.checkpoint.level_number), (first.run, 2));
        assert_eq!((resumed.pilot, resumed.checkpoint.level_ups), (Some(0), first.level_ups));
        wait_until("that is saved", || {
            saved_run(&server).is_some_and(|it| it.times_resumed == restarts)
        });
    }
    ada.plays_on(10);
    drop(ada);
    wait_until("a run that all have left is forgotten", || room_files(&server).is_empty());
}

#[test]
fn a_room_of_format_1_is_resumed_and_a_damaged_file_is_reported_and_left() {
    let scratch = Arc::new(tempfile::tempdir().unwrap());
    let rooms = scratch.path().join("state/rooms");
    fs::create_dir_all(&rooms).unwrap();
    fs::write(rooms.join("whole.json"), FORMAT_1).unwrap();
    fs::write(rooms.join("torn.json"), &FORMAT_1[..900]).unwrap();
    let server = TestServer::start_in(scratch, |it| it);

    let stored: serde_json::Value = serde_json::from_slice(FORMAT_1).unwrap();
    let mut config = ClientConfig { room: "den".parse().ok(), ..server.guest("Cy") };
    assert!(TestPlayer::join(config.clone()).is_err(), "the room was locked");
    config.destination.secret =
        serde_json::from_value(stored["secret"].clone()).ok().map(hitstop_join::RoomSecret);
    let level = TestPlayer::join(config).unwrap().wait_for("a checkpoint", |event| match event {
        ClientEvent::Checkpoint(own) => Some(own.checkpoint.level_number),
        _ => None,
    });
    assert_eq!(level, 5);
    server.ctl("stop");
    assert!(server.log().contains("torn.json: it is damaged"), "{}", server.log());
    assert_eq!(fs::read(rooms.join("torn.json")).unwrap(), FORMAT_1[..900]);
}
