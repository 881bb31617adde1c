use std::thread;
use std::time::Duration;

use hitstop_join::{DisconnectReason, Invite};
use hitstop_net::Keypair;
use hitstop_predict::ClientEvent;
use hitstop_protocol::{Controls, NetworkPath, RoomMessage, RunOptions};
use hitstop_relay::{RelayChoice, TestRelay};
use hitstop_server::{Embedded, Settings};
use tempfile::TempDir;

use super::*;

/// Someone with a data folder of their own, who hosts on loopback.
struct TestClient(TempDir, RelayChoice);

impl TestClient {
    fn new() -> TestClient {
        TestClient(tempfile::tempdir().unwrap(), RelayChoice::Off)
    }

    fn using(relay: &TestRelay) -> TestClient {
        TestClient(tempfile::tempdir().unwrap(), relay.url().parse().unwrap())
    }

    fn local_env(&self) -> LocalEnv {
        let bind = "127.0.0.1:0".parse().ok();
        LocalEnv {
            data_dir: Some(self.0.path().into()),
            bind,
            public_address: None,
            relay: self.1.clone(),
        }
    }

    fn take(&self, plan: GameChoice) -> Result<RoomConnection, JoinError> {
        take(join_plan(plan), &self.local_env(), &AtomicBool::new(false))
    }
}

fn join_plan(plan: GameChoice) -> JoinPlan {
    JoinPlan::new(plan, "Ada".parse().unwrap(), "wisp".parse().unwrap(), None, &Default::default())
}

fn eventually<R>(mut look: impl FnMut() -> Option<R>) -> R {
    let mut looks = (0..3000).inspect(|_| thread::sleep(Duration::from_millis(10)));
    looks.find_map(|_| look()).expect("it never happened")
}

#[test]
fn a_host_whose_window_draws_nothing_still_hears_its_guest() {
    let (host, guest) = (TestClient::new(), TestClient::new());
    let options = RunOptions { wingmen: 1, ..RunOptions::default() };
    let hosted =
        host.take(GameChoice::Host(LocalGame { options, ..LocalGame::default() })).unwrap();
    hosted.link.frame(Controls::default());

    let invite = eventually(|| hosted.server.invitation()?.invite);
    let _visit = guest.take(GameChoice::Join(RemoteGame::to(invite))).unwrap();
    let roster = || hosted.link.with(|client| client.roster().clone());
    let roster = eventually(|| Some(roster()).filter(|roster| roster.len() == 3));
    let guests: Vec<_> =
        roster.into_values().filter(|it| !it.is_leader && !it.is_wingman).collect();
    assert_eq!(guests.len(), 1);
    let arrival = ClientEvent::Room(RoomMessage::Member(guests[0].clone()));
    assert!(hosted.link.frame(Controls::default()).contains(&arrival));
}

#[test]
fn a_room_is_locked_only_if_asked_and_then_its_order_lets_others_in() {
    let server = Embedded::start(Settings::new(Some(1), None)).unwrap();
    let (opener, friend) = (TestClient::new(), TestClient::new());
    for (room, locks_room) in [("open", false), ("locked", true)] {
        let by_name = RemoteGame {
            room: room.parse().ok(),
            ..RemoteGame::to(server.local_addr().to_string())
        };
        let opened =
            opener.take(GameChoice::Join(RemoteGame { locks_room, ..by_name.clone() })).unwrap();
        let is_refused = matches!(
            friend.take(GameChoice::Join(by_name)),
            Err(JoinError::ByServer { reason: DisconnectReason::NotInvited, .. })
        );
        assert_eq!(is_refused, locks_room);
        assert!(TestClient::new().take(opened.join_plan.plan.clone()).is_ok());
    }
}

#[test]
fn a_changed_key_is_refused_until_it_is_trusted_and_then_remembered() {
    let (server, player) =
        (Embedded::start(Settings::new(Some(1), None)).unwrap(), TestClient::new());
    let remote = RemoteGame::to(server.local_addr().to_string());
    let old_key = Keypair::generate().public().fingerprint();
    KeyStore::open(player.0.path()).unwrap().remember_key(&remote.target, old_key).unwrap();

    let Err(JoinError::KeyChanged { expected, found, .. }) =
        player.take(GameChoice::Join(remote.clone()))
    else {
        panic!("the new key was not questioned")
    };
    assert_eq!(expected, old_key);
    assert!(
        player
            .take(GameChoice::Join(RemoteGame { trusted_key: Some(found), ..remote.clone() }))
            .is_ok()
    );
    assert!(player.take(GameChoice::Join(remote)).is_ok());
}

#[test]
fn an_address_given_by_hand_leads_the_invite() {
    let host = TestClient::new();
    let mut local_env = host.local_env();
    local_env.public_address = "192.0.2.7".parse().ok();
    let hosted = take(
        join_plan(GameChoice::Host(LocalGame::default())),
        &local_env,
        &AtomicBool::new(false),
    );
    let GameServer::Own(server) = &hosted.as_ref().unwrap().server else {
        panic!("a host has a server")
    };
    let invitation = hosted.as_ref().unwrap().server.invitation().unwrap();
    let invite: Invite = invitation.invite.unwrap().parse().unwrap();
    let outside = format!("192.0.2.7:{}", server.local_addr().port());
    assert_eq!(invite.addresses, [outside.parse().unwrap(), server.local_addr()]);
    assert!(invitation.advice.contains(&outside));
}

fn disconnection(visit: &RoomConnection) -> DisconnectReason {
    eventually(|| {
        visit.link.frame(Controls::default()).into_iter().find_map(|event| match event {
            ClientEvent::Disconnected(reason) => Some(reason),
            _ => None,
        })
    })
}

#[test]
fn a_code_and_an_invite_lead_in_through_the_relay_and_guests_hear_the_host_leave() {
    let relay = TestRelay::start();
    let [host, by_code, by_invite] = [(); 3].map(|()| TestClient::using(&relay));
    let hosted = host.take(GameChoice::Host(LocalGame::default())).unwrap();
    let invitation = eventually(|| hosted.server.invitation().filter(|it| it.code.is_some()));
    assert!(invitation.advice.contains("the relay at 127.0.0.1"), "{}", invitation.advice);

    let typed = invitation.code.unwrap().to_string().to_lowercase().replace('-', "");
    let first = by_code.take(GameChoice::Join(RemoteGame::to(typed))).unwrap();
    assert_eq!(first.server.invitation().unwrap().code, invitation.code);
    // Nothing answers at the invite's address, as behind a router.
    let closed = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let addresses = vec![closed.local_addr().unwrap()];
    let invite = Invite { addresses, ..invitation.invite.unwrap().parse().unwrap() };
    let second = by_invite.take(GameChoice::Join(RemoteGame::to(invite.to_string()))).unwrap();
    // iroh finds that the two are on one machine.
    eventually(|| {
        let roster = second.link.with(|client| client.roster().clone());
        (roster.values().filter(|it| it.path == NetworkPath::Local).count() == 3).then_some(())
    });

    drop(hosted);
    for visit in [first, second] {
        assert_eq!(disconnection(&visit), DisconnectReason::HostLeft);
    }
}

#[test]
fn a_game_for_this_network_only_contacts_no_relay_until_it_is_opened() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let mut host = TestClient::new();
    host.1 = format!("http://{}", listener.local_addr().unwrap()).parse().unwrap();
    let game = LocalGame { is_lan_only: true, ..LocalGame::default() };
    let _solo = host.take(GameChoice::Solo(LocalGame::default())).unwrap();
    let mut hosted = host.take(GameChoice::Host(game)).unwrap();
    let invite = |hosted: &RoomConnection| -> Invite {
        hosted.server.invitation().unwrap().invite.unwrap().parse().unwrap()
    };
    assert_eq!(invite(&hosted).rendezvous, None);
    // Time enough for a host that had started to get as far as calling.
    thread::sleep(Duration::from_secs(2));
    assert!(listener.accept().is_err());

    let GameServer::Own(server) = &mut hosted.server else { panic!("a host has a server") };
    server.set_lan_only(false);
    eventually(|| listener.accept().ok());
    // This relay never answers, which must not hold up the invite.
    let guest = RemoteGame::to(invite(&hosted).to_string());
    assert!(TestClient::new().take(GameChoice::Join(guest)).is_ok());
    eventually(|| hosted.server.invitation().filter(|it| it.advice.starts_with("No relay")));
}
