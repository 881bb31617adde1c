//! A server that players reach by its code, through a real relay on loopback.

use std::fs;

use hitstop_join::DisconnectReason;
use hitstop_net::{Keypair, LinkConditions};
use hitstop_predict::{ClientConfig, ClientEvent, SimulationLevel, UdpClient};
use hitstop_relay::{HostAtRelay, RelayGuest, TestRelay, find};

use crate::support::{TestPlayer, TestServer, eventually, outcome, program, wait_until};

struct CodeHolder {
    config: ClientConfig,
    host: HostAtRelay,
}

impl CodeHolder {
    /// Plain UDP does not get through for them.
    fn new(code: &str, relay: &TestRelay) -> CodeHolder {
        let choice = relay.url().parse().unwrap();
        let (mut destination, host) =
            eventually("the code leads to a host", || find(code, &choice, &false.into()).ok());
        destination.addresses.clear();
        let simulation = SimulationLevel::Confirmed(Default::default());
        let config = ClientConfig::guest(destination, "Ada".parse().unwrap(), simulation);
        CodeHolder { config, host: host.unwrap() }
    }

    fn friend(&self, name: &str) -> CodeHolder {
        let (name, keypair) = (name.parse().unwrap(), Keypair::generate());
        let config = ClientConfig { name, keypair, ..self.config.clone() };
        CodeHolder { config, host: self.host.clone() }
    }

    fn join(&self) -> Result<(TestPlayer, RelayGuest), DisconnectReason> {
        let (guest, bridge) = RelayGuest::start(self.host.clone(), &self.config.keypair).unwrap();
        let config = ClientConfig { fallback: Some(guest.address()), ..self.config.clone() };
        let link = UdpClient::dial_through(config, Some(bridge), LinkConditions::default(), 0);
        Ok((TestPlayer::play(link.unwrap())?, guest))
    }

    fn refusal(&self) -> Option<DisconnectReason> {
        self.join().err()
    }
}

fn is_ban(reason: Option<DisconnectReason>) -> bool {
    matches!(reason, Some(DisconnectReason::Banned { .. }))
}

#[test]
fn limits_bans_and_the_allow_list_hold_for_each_player_who_comes_by_the_relay() {
    let relay = TestRelay::start();
    let mut server = TestServer::start(&["--relay", &relay.url(), "--max-per-address", "1"]);
    let ada = CodeHolder::new(&server.line_after("code "), &relay);
    let [bo, cy, mut adas_window] = ["Bo", "Cy", "Ada"].map(|name| ada.friend(name));
    let (ada_playing, bo_playing) = (ada.join().unwrap(), bo.join().unwrap());
    (adas_window.config.keypair, adas_window.config.slot) = (ada.config.keypair.clone(), 1);
    assert_eq!(adas_window.refusal(), Some(DisconnectReason::Throttled));

    let address = server.ask("players")[0]["address"].as_str().unwrap().to_owned();
    server.ctl(&format!("ban {address}"));
    assert!(is_ban(Some(ada_playing.0.disconnection())) && is_ban(ada.refusal()));
    bo_playing.0.plays_on(5);

    server.ctl("allow add Bo");
    server.ctl("allow on");
    assert!(matches!(cy.refusal(), Some(DisconnectReason::NotAllowed { .. })));
    bo_playing.0.plays_on(5);

    // iroh finds a direct path, and with it Bo's real address.
    wait_until("the path is direct", || server.ask("players")[0]["path"] == "local");
    server.ctl("ban 127.0.0.0/8");
    assert!(is_ban(Some(bo_playing.0.disconnection())));
}

#[test]
fn a_code_outlasts_a_restart_and_its_players_come_back_by_themselves() {
    let relay = TestRelay::start();
    let flags = ["--relay", &relay.url()];
    let mut server = TestServer::start(&flags);
    let code = server.line_after("code ");
    assert_eq!(server.ctl("code").trim(), code);
    let mut ada = CodeHolder::new(&code, &relay);
    ada.config.reconnects = true;
    let (ada, _guest) = ada.join().unwrap();
    ada.plays_on(5);

    server.ctl("stop");
    assert_eq!(server.exit_code(), Some(0));
    ada.wait_for("a new call", |event| (*event == ClientEvent::Reconnecting).then_some(()));
    assert!(ada.link.lock().unwrap().client.redial().unwrap().was_told);
    assert!(!server.log().contains(&code));
    let mut server = server.restart(&flags);
    assert_eq!(server.line_after("code "), code);
    ada.plays_on(5);
}

#[test]
fn without_a_relay_there_is_no_code_and_a_damaged_one_is_not_replaced() {
    let server = TestServer::start(&[]);
    assert_eq!(server.try_ctl("code").0, 1);
    let file = server.state_dir().join("server.code");
    assert!(!file.exists());

    fs::write(&file, "K7QM-2XPD-9WTB\n").unwrap();
    let mut check = program();
    check.args(["--check", "--relay", "http://127.0.0.1:9", "--state-dir"]).arg(server.state_dir());
    let (code, message) = outcome(&mut check);
    assert!(code == 2 && message.contains("server.code: the code is damaged"), "{message}");
}
