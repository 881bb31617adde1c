use std::fs;

use hitstop_join::DisconnectReason;
use hitstop_predict::ClientEvent;
use hitstop_protocol::RoomMessage;

use crate::support::{TestPlayer, TestServer, wait_until};

fn names(list: &serde_json::Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn namesakes_have_the_same_names_in_the_game_and_in_commands() {
    let server = TestServer::start(&[]);
    let players = ["Ada 1", "Ada 1", "Ada 1 2", "A\u{200b}da 1"].map(|name| server.join(name));
    let roster = || {
        let link = players[0].link.lock().unwrap();
        link.client.roster().values().map(|it| it.name.to_string()).collect::<Vec<_>>()
    };
    wait_until("all are listed", || roster().len() == 4);
    let shown = roster();
    assert_eq!(names(&server.ask("players")), shown);
    for (player, name) in players.iter().zip(&shown).skip(1) {
        server.ctl(&format!("ban {name}"));
        assert!(matches!(player.disconnection(), DisconnectReason::Banned { .. }));
    }
    assert_eq!(names(&server.ask("players")), ["Ada 1"]);
}

#[test]
fn a_name_that_is_another_players_id_is_refused() {
    let server = TestServer::start(&[]);
    let _ada = server.join("Ada");
    let id = server.ask("players")[0]["id"].to_string();
    let _trickster = server.join(&id);
    let (code, message) = server.try_ctl(&format!("ban {id}"));
    assert!(code == 1 && message.contains("several players"), "{message}");
    assert_eq!(server.ask("status")["players"], 2);
}

#[test]
fn one_who_was_kicked_hears_why_and_can_be_banned_and_unbanned_by_name() {
    let server = TestServer::start(&[]);
    let config = server.guest("Ada");
    let (ada, key) =
        (TestPlayer::join(config.clone()).unwrap(), config.keypair.public().fingerprint());
    server.ctl("kick Ada --reason be nice");
    assert!(ada.disconnection().to_string().ends_with("be nice"));
    wait_until("she is listed", || server.ctl("recent").contains(&key.to_string()));
    let has_left = |line: &str| line.contains("left") && line.contains(&key.to_string());
    wait_until("the log has her key", || server.log().lines().any(has_left));

    server.ctl("ban Ada --for 2h --note private");
    let refusal = TestPlayer::join(config.clone()).err().unwrap().to_string();
    assert!(refusal.contains("for another 2h") && !refusal.contains("private"), "{refusal}");
    let server = server.restart(&[]);
    server.ctl("unban ada");
    assert_eq!(server.ask("bans"), serde_json::json!([]));
}

#[test]
fn a_short_ban_leaves_a_longer_one_and_an_address_may_have_its_port() {
    let server = TestServer::start(&[]);
    server.ctl("ban 192.0.2.66:5000 --note first");
    assert!(server.ctl("ban 192.0.2.66 --for 1s").contains("an earlier ban lasts longer"));
    let first = &server.ask("bans")[0];
    assert!(
        first["until"].is_null() && first["note"] == "first" && first["who"] == "192.0.2.66/32"
    );
}

#[test]
fn a_muted_player_is_told_and_not_heard() {
    let server = TestServer::start(&[]);
    let (ada, bo) = (server.join("Ada"), server.join("Bo"));
    let say = |line: &str| ada.link.lock().unwrap().client.chat(line.parse().unwrap());
    server.ctl("mute Ada");
    say("first");
    // Once as the mute begins, and again when the line has arrived.
    wait_until("Ada is told twice", || ada.times_heard("muted") == 2);
    server.ctl("unmute Ada");
    say("second");
    let heard = bo.wait_for("chat", |event| match event {
        ClientEvent::Room(RoomMessage::Chat { line, .. }) => Some(line.to_string()),
        _ => None,
    });
    assert_eq!(heard, "second");
}

#[test]
fn a_file_that_is_moved_away_opens_nothing() {
    let server = TestServer::start(&[]);
    ["allow add 192.0.2.4", "allow on", "ban 192.0.2.1"].iter().for_each(|it| drop(server.ctl(it)));
    let path = server.state_dir().join("access.toml");
    fs::remove_file(&path).unwrap();
    server.ctl("ban 192.0.2.2");
    wait_until("it is logged", || server.log().contains("is missing"));
    fs::remove_file(&path).unwrap();
    let server = server.restart(&[]);
    assert_eq!(server.ask("bans").as_array().unwrap().len(), 2);
    assert!(matches!(
        TestPlayer::join(server.guest("Eve")),
        Err(DisconnectReason::NotAllowed { .. })
    ));
}

#[test]
fn a_ban_that_cannot_be_saved_holds_and_says_so() {
    let server = TestServer::start(&[]);
    let eve = server.join("Eve");
    fs::create_dir(server.state_dir().join("access.toml")).unwrap();
    let (code, message) = server.try_ctl("ban Eve");
    assert!(code == 1 && message.contains("it holds now, but is not saved"), "{message}");
    assert!(matches!(eve.disconnection(), DisconnectReason::Banned { .. }));
}

#[test]
fn a_drain_can_be_cancelled() {
    let server = TestServer::start(&[]);
    let _ada = server.join("Ada");
    assert_eq!(server.try_ctl("drain --cancel").0, 1);
    server.ctl("drain");
    assert_eq!(TestPlayer::join(server.guest("Bo")).err(), Some(DisconnectReason::Draining));
    server.ctl("drain --cancel");
    server.join("Bo").plays_on(5);
}
