use hitstop_join::DisconnectReason;
use hitstop_predict::{ClientConfig, ClientEvent};

use crate::support::{TestPlayer, TestServer, eventually, wait_until};

#[test]
fn rooms_fill_in_turn_spread_over_the_threads_and_go_away_when_empty() {
    let server = TestServer::start(&["--room-size", "2", "--threads", "2"]);
    let players = ["Ada", "Bo", "Cy"].map(|name| server.join(name));
    let watcher = TestPlayer::join(ClientConfig { spectates: true, ..server.guest("Di") }).unwrap();
    players.iter().chain([&watcher]).for_each(|player| player.plays_on(3));
    let rooms = server.ask("rooms");
    let column = |name| [&rooms[0][name], &rooms[1][name]];
    assert_eq!(
        [column("players"), column("spectators"), column("thread")],
        [[2, 1], [1, 0], [0, 1]]
    );
    drop(players);
    wait_until("the rooms close", || server.ask("status")["rooms"] == 0);
}

#[test]
fn a_panic_ends_one_room_and_its_neighbour_on_the_same_thread_plays_on() {
    let server = TestServer::start(&["--room-size", "1", "--threads", "1"]);
    let (ada, bo) = (server.join("Ada"), server.join("Bo"));
    server.ctl("drill 1");
    assert_eq!(ada.disconnection(), DisconnectReason::RoomFailed);
    bo.plays_on(10);
    server.join("Ada").plays_on(1);
    wait_until("the panic is logged", || server.log().contains("a drill"));
}

#[test]
fn a_player_who_falls_silent_is_held_and_reconnects_by_themselves() {
    let server = TestServer::start(&[]);
    let ada = TestPlayer::join(ClientConfig { reconnects: true, ..server.guest("Ada") }).unwrap();
    ada.plays_on(3);
    let suspension = ada.link.lock().unwrap();
    wait_until("the seat is held", || server.ask("status")["held_seats"] == 1);
    drop(suspension);
    ada.wait_for("a new call", |event| (*event == ClientEvent::Reconnecting).then_some(()));
    wait_until("the seat is taken again", || server.ask("status")["players"] == 1);
    ada.plays_on(3);
    assert_eq!(server.ask("rooms")[0]["id"], 1);
}

/// No machine runs so many enemies at four times the speed.
#[test]
fn an_overrunning_server_refuses_new_rooms_keeps_its_player_and_recovers() {
    let server = TestServer::start(&["--room-size", "1", "--threads", "1", "--horde", "60000"]);
    let ada = server.join("Ada");
    server.ctl("speed 4");
    wait_until("it is busy", || server.ask("status")["busy"] == true);
    assert_eq!(TestPlayer::join(server.guest("Bo")).err(), Some(DisconnectReason::Busy));
    ada.plays_on(2);
    drop(ada);
    eventually("it recovers", || {
        (server.ask("status")["busy"] == false).then(|| server.join("Bo"))
    });
}
