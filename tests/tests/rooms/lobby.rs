use hitstop_harness::test_rig::{TestRig, guest, in_room};
use hitstop_join::{DisconnectReason, RoomSecret};
use hitstop_predict::ClientConfig;
use hitstop_protocol::state::RunPhase;
use hitstop_protocol::{ClassChoice, GameMode, RoomMessage, ShipId};

fn with_secret(secret: Option<RoomSecret>, mut config: ClientConfig) -> ClientConfig {
    config.destination.secret = secret;
    config
}

#[test]
fn a_named_room_starts_when_all_who_are_present_are_ready() {
    let mut rig = TestRig::new(|_| {});
    ["Ada", "Bo", "Cy"].iter().for_each(|name| assert_eq!(rig.join(in_room("den", name)), None));
    rig.players[0].client.set_ready(true);
    rig.players[1].client.set_ready(true);
    rig.run(5.0);
    assert_eq!(rig.sim().run().phase, RunPhase::Gathering);
    let ready = rig.players[2].client.roster().values().map(|member| member.is_ready);
    assert_eq!(ready.collect::<Vec<_>>(), [true, true, false]);

    rig.players[2].loss = 1.0;
    rig.run(3.0);
    assert!(matches!(rig.sim().run().phase, RunPhase::Fighting { .. }));
}

#[test]
fn an_idle_leader_holds_the_lobby_only_for_a_countdown() {
    for (idle, seconds) in [(1, 15), (2, 60)] {
        let mut rig = TestRig::new(|_| {});
        (0..=idle).for_each(|_| assert_eq!(rig.join(in_room("den", "Ada")), None));
        rig.players[idle].client.set_ready(true);
        rig.run(f32::from(seconds) - 0.5);
        assert_eq!(rig.sim().run().phase, RunPhase::Gathering);
        rig.run(1.0);
        assert!(matches!(rig.sim().run().phase, RunPhase::Fighting { .. }));
        let count = rig.heard(0, |it| if let RoomMessage::Countdown(it) = it { *it } else { None });
        assert!(count.into_iter().eq((1..=seconds).rev()));
    }
}

#[test]
fn most_of_the_others_can_vote_a_player_out_and_two_windows_have_one_vote() {
    let (mut rig, ada) = (TestRig::new(|it| it.room_size = 8), guest("Ada"));
    for config in
        [guest("Eve"), ada.clone(), ClientConfig { slot: 1, ..ada }, guest("Bo"), guest("Cy")]
    {
        rig.join(config);
    }
    for (voter, verdict) in [(1, None), (2, None), (3, Some(DisconnectReason::VotedOut))] {
        rig.players[voter].client.kick(ShipId(0));
        rig.run(0.3);
        assert_eq!(rig.disconnection(0), verdict);
    }
}

#[test]
fn a_rooms_name_ignores_case() {
    let mut rig = TestRig::new(|_| {});
    ["friends", "Friends"].iter().for_each(|room| assert_eq!(rig.join(in_room(room, "Ada")), None));
    assert_eq!(rig.server.rooms().count(), 1);
}

#[test]
fn one_person_with_wingmen_can_pause() {
    let mut rig = TestRig::new(|it| it.options.wingmen = 1);
    rig.join(guest("Ada"));
    rig.run(3.0);
    assert_eq!(rig.sim().scene().ships.len(), 2);
    rig.players[0].client.want_pause(true);
    rig.run(0.5);
    let tick = rig.sim().tick();
    rig.run(1.0);
    assert_eq!(rig.sim().tick(), tick);
}

#[test]
fn a_class_changes_at_once_in_the_lobby_and_otherwise_with_the_next_run() {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Run);
    rig.join(in_room("den", "Ada"));
    let fly = |rig: &mut TestRig, name: &str| {
        rig.players[0].client.choose_class(ClassChoice::Named(name.parse().unwrap()));
        rig.players[0].client.set_ready(true);
        rig.run(3.0);
        let class = rig.sim().ship(ShipId(0)).unwrap().build.class;
        rig.sim().content()[class].name.clone()
    };
    assert_eq!(fly(&mut rig, "anvil"), "anvil");
    assert_eq!(fly(&mut rig, "wisp"), "anvil");
    rig.wreck(ShipId(0));
    let results_seconds = rig.sim().content().director.results_seconds;
    rig.run(results_seconds);
    assert_eq!(fly(&mut rig, "wisp"), "wisp");
}

#[test]
fn only_a_named_rooms_leader_can_kick_and_the_kicked_stay_out() {
    let mut rig = TestRig::new(|_| {});
    let guest_config = in_room("den", "Bo");
    for config in [in_room("den", "Ada"), guest_config.clone(), guest("Cy"), guest("Di")] {
        rig.join(config);
    }
    rig.players[1].client.kick(ShipId(0));
    rig.players[2].client.kick(ShipId(1));
    rig.run(0.3);
    assert!((0..4).all(|player| rig.disconnection(player).is_none()));

    rig.players[0].client.kick(ShipId(1));
    rig.run(0.3);
    assert_eq!(rig.disconnection(1), Some(DisconnectReason::Kicked { reason: None }));
    assert_eq!(
        rig.join(ClientConfig { slot: 1, ..guest_config }),
        Some(DisconnectReason::Kicked { reason: None })
    );
}

#[test]
fn a_locked_room_admits_no_pilot_or_spectator_without_its_secret() {
    let (mut rig, secret) = (TestRig::new(|_| {}), Some(RoomSecret::generate()));
    rig.join(with_secret(secret, in_room("den", "Ada")));
    for (guess, spectates) in [(None, false), (None, true), (Some(RoomSecret::generate()), false)] {
        let config = with_secret(guess, ClientConfig { spectates, ..in_room("den", "Eve") });
        let refusal =
            guess.map_or(DisconnectReason::NotInvited, |_| DisconnectReason::InviteLapsed);
        assert_eq!(rig.join(config), Some(refusal));
    }
    assert_eq!(rig.join(with_secret(secret, in_room("den", "Bo"))), None);
}

#[test]
fn a_hosted_game_serves_only_its_own_room() {
    let secret = RoomSecret::generate();
    let mut rig = TestRig::new(|it| it.only_room = Some(("den".parse().unwrap(), secret)));
    for config in
        [guest("Eve"), in_room("den", "Eve"), with_secret(Some(secret), in_room("b", "Eve"))]
    {
        assert_eq!(rig.join(config), Some(DisconnectReason::NotInvited));
    }
    assert_eq!(rig.join(with_secret(Some(secret), in_room("den", "Ada"))), None);
}

#[test]
fn namesakes_are_numbered() {
    let mut rig = TestRig::new(|_| {});
    (0..3).for_each(|_| assert_eq!(rig.join(guest("Pilot")), None));
    assert_eq!(rig.squad(0).0, ["Pilot", "Pilot 2", "Pilot 3"]);
}

#[test]
fn a_person_cannot_pass_for_a_wingman() {
    let mut rig = TestRig::new(|it| it.options.wingmen = 1);
    assert_eq!(rig.join(guest("wingman 1")), None);
    assert_eq!(rig.squad(0).0, ["wingman 1 2", "Wingman 1"]);
}

#[test]
fn chat_stays_in_its_room_and_a_flood_is_cut_short() {
    let mut rig = TestRig::new(|_| {});
    for config in [guest("Ada"), guest("Bo"), in_room("den", "Cy")] {
        rig.join(config);
    }
    let chat = |rig: &mut TestRig, lines: usize| {
        (0..lines).for_each(|n| rig.players[0].client.chat(n.to_string().parse().unwrap()));
        rig.run(0.5);
    };
    chat(&mut rig, 7);
    let said = |message: &RoomMessage| match message {
        RoomMessage::Chat { name, line, .. } => Some(format!("{name}: {line}")),
        _ => None,
    };
    assert_eq!(rig.heard(1, said), ["Ada: 0", "Ada: 1", "Ada: 2", "Ada: 3", "Ada: 4"]);
    assert_eq!((rig.heard(2, said).len(), rig.notices(0).len()), (0, 2));

    chat(&mut rig, 500);
    assert_eq!(rig.disconnection(0), Some(DisconnectReason::Flooding));
    assert!(rig.heard(1, said).len() <= 6);
}

#[test]
fn the_last_damage_trace_goes_to_whoever_asks_and_only_once() {
    let mut rig = TestRig::new(|_| {});
    rig.join(guest("Ada"));
    rig.run(2.5);
    rig.hurt(7.0);
    rig.run(0.5);
    rig.players[0].client.want_damage_trace(true);
    rig.run(1.0);
    rig.hurt(9.0);
    rig.run(0.5);
    let traced = rig.heard(0, |message| match message {
        RoomMessage::DamageTrace(record) => Some(record.final_damage),
        _ => None,
    });
    assert_eq!(traced, [7.0, 9.0]);
}
