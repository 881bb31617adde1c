use hitstop_join::{DisconnectReason, RoomSecret};
use hitstop_predict::ClientConfig;
use hitstop_protocol::state::RunPhase;
use hitstop_protocol::{ClassChoice, Opposition, RoomMessage, ShipId};

use hitstop_harness::table::{Table, guest, in_room};

fn with_secret(secret: Option<RoomSecret>, mut config: ClientConfig) -> ClientConfig {
    config.destination.secret = secret;
    config
}

#[test]
fn a_named_room_starts_when_all_who_are_present_are_ready() {
    let mut table = Table::new(|_| {});
    ["Ada", "Bo", "Cy"].iter().for_each(|name| assert_eq!(table.join(in_room("den", name)), None));
    table.players[0].client.set_ready(true);
    table.players[1].client.set_ready(true);
    table.run(5.0);
    assert_eq!(table.sim().run().phase, RunPhase::Gathering);
    let ready = table.players[2].client.roster().values().map(|member| member.is_ready);
    assert_eq!(ready.collect::<Vec<_>>(), [true, true, false]);

    table.players[2].loss = 1.0;
    table.run(3.0);
    assert!(matches!(table.sim().run().phase, RunPhase::Fighting { .. }));
}

#[test]
fn an_idle_leader_holds_the_lobby_only_for_a_countdown() {
    for (idle, seconds) in [(1, 15), (2, 60)] {
        let mut table = Table::new(|_| {});
        (0..=idle).for_each(|_| assert_eq!(table.join(in_room("den", "Ada")), None));
        table.players[idle].client.set_ready(true);
        table.run(f32::from(seconds) - 0.5);
        assert_eq!(table.sim().run().phase, RunPhase::Gathering);
        table.run(1.0);
        assert!(matches!(table.sim().run().phase, RunPhase::Fighting { .. }));
        let count =
            table.heard(0, |it| if let RoomMessage::Countdown(it) = it { *it } else { None });
        assert!(count.into_iter().eq((1..=seconds).rev()));
    }
}

#[test]
fn most_of_the_others_can_vote_a_player_out_and_two_windows_have_one_vote() {
    let (mut table, ada) = (Table::new(|it| it.room_size = 8), guest("Ada"));
    for config in
        [guest("Eve"), ada.clone(), ClientConfig { slot: 1, ..ada }, guest("Bo"), guest("Cy")]
    {
        table.join(config);
    }
    for (voter, verdict) in [(1, None), (2, None), (3, Some(DisconnectReason::VotedOut))] {
        table.players[voter].client.kick(ShipId(0));
        table.run(0.3);
        assert_eq!(table.disconnection(0), verdict);
    }
}

#[test]
fn a_rooms_name_ignores_case() {
    let mut table = Table::new(|_| {});
    ["friends", "Friends"]
        .iter()
        .for_each(|room| assert_eq!(table.join(in_room(room, "Ada")), None));
    assert_eq!(table.server.rooms().count(), 1);
}

#[test]
fn one_person_with_wingmen_can_pause() {
    let mut table = Table::new(|_| {});
    table.join(guest("Ada"));
    table.join(ClientConfig { is_wingman: true, ..guest("Wing") });
    table.run(3.0);
    table.players[0].client.want_pause(true);
    table.run(0.5);
    let tick = table.sim().tick();
    table.run(1.0);
    assert_eq!(table.sim().tick(), tick);
}

#[test]
fn a_class_changes_at_once_in_the_lobby_and_otherwise_with_the_next_run() {
    let mut table = Table::new(|settings| settings.opposition = Opposition::Director);
    table.join(in_room("den", "Ada"));
    let fly = |table: &mut Table, name: &str| {
        table.players[0].client.choose_class(ClassChoice::Named(name.parse().unwrap()));
        table.players[0].client.set_ready(true);
        table.run(3.0);
        let class = table.sim().ship(ShipId(0)).unwrap().build.class;
        table.sim().content()[class].name.clone()
    };
    assert_eq!(fly(&mut table, "anvil"), "anvil");
    assert_eq!(fly(&mut table, "wisp"), "anvil");
    table.wreck(ShipId(0));
    let results_seconds = table.sim().content().director.results_seconds;
    table.run(results_seconds);
    assert_eq!(fly(&mut table, "wisp"), "wisp");
}

#[test]
fn only_a_named_rooms_leader_can_kick_and_the_kicked_stay_out() {
    let mut table = Table::new(|_| {});
    let guest_config = in_room("den", "Bo");
    for config in [in_room("den", "Ada"), guest_config.clone(), guest("Cy"), guest("Di")] {
        table.join(config);
    }
    table.players[1].client.kick(ShipId(0));
    table.players[2].client.kick(ShipId(1));
    table.run(0.3);
    assert!((0..4).all(|player| table.disconnection(player).is_none()));

    table.players[0].client.kick(ShipId(1));
    table.run(0.3);
    assert_eq!(table.disconnection(1), Some(DisconnectReason::Kicked { reason: None }));
    assert_eq!(
        table.join(ClientConfig { slot: 1, ..guest_config }),
        Some(DisconnectReason::Kicked { reason: None })
    );
}

#[test]
fn a_locked_room_admits_no_pilot_or_spectator_without_its_secret() {
    let (mut table, secret) = (Table::new(|_| {}), Some(RoomSecret::generate()));
    table.join(with_secret(secret, in_room("den", "Ada")));
    for (guess, spectates) in [(None, false), (None, true), (Some(RoomSecret::generate()), false)] {
        let config = with_secret(guess, ClientConfig { spectates, ..in_room("den", "Eve") });
        let refusal =
            guess.map_or(DisconnectReason::NotInvited, |_| DisconnectReason::InviteLapsed);
        assert_eq!(table.join(config), Some(refusal));
    }
    assert_eq!(table.join(with_secret(secret, in_room("den", "Bo"))), None);
}

#[test]
fn a_hosted_game_serves_only_its_own_room() {
    let secret = RoomSecret::generate();
    let mut table = Table::new(|it| it.only_room = Some(("den".parse().unwrap(), secret)));
    for config in
        [guest("Eve"), in_room("den", "Eve"), with_secret(Some(secret), in_room("b", "Eve"))]
    {
        assert_eq!(table.join(config), Some(DisconnectReason::NotInvited));
    }
    assert_eq!(table.join(with_secret(Some(secret), in_room("den", "Ada"))), None);
}

#[test]
fn namesakes_are_numbered() {
    let mut table = Table::new(|_| {});
    (0..3).for_each(|_| assert_eq!(table.join(guest("Pilot")), None));
    assert_eq!(table.squad(0).0, ["Pilot", "Pilot 2", "Pilot 3"]);
}

#[test]
fn chat_stays_in_its_room_and_a_flood_is_cut_short() {
    let mut table = Table::new(|_| {});
    for config in [guest("Ada"), guest("Bo"), in_room("den", "Cy")] {
        table.join(config);
    }
    let chat = |table: &mut Table, lines: usize| {
        (0..lines).for_each(|n| table.players[0].client.chat(n.to_string().parse().unwrap()));
        table.run(0.5);
    };
    chat(&mut table, 7);
    let said = |message: &RoomMessage| match message {
        RoomMessage::Chat { name, line, .. } => Some(format!("{name}: {line}")),
        _ => None,
    };
    assert_eq!(table.heard(1, said), ["Ada: 0", "Ada: 1", "Ada: 2", "Ada: 3", "Ada: 4"]);
    assert_eq!((table.heard(2, said).len(), table.notices(0).len()), (0, 2));

    chat(&mut table, 500);
    assert_eq!(table.disconnection(0), Some(DisconnectReason::Flooding));
    assert!(table.heard(1, said).len() <= 6);
}

#[test]
fn the_last_damage_trace_goes_to_whoever_asks_and_only_once() {
    let mut table = Table::new(|_| {});
    table.join(guest("Ada"));
    table.run(2.5);
    table.hurt(7.0);
    table.run(0.5);
    table.players[0].client.want_damage_trace(true);
    table.run(1.0);
    table.hurt(9.0);
    table.run(0.5);
    let traced = table.heard(0, |message| match message {
        RoomMessage::DamageTrace(record) => Some(record.final_damage),
        _ => None,
    });
    assert_eq!(traced, [7.0, 9.0]);
}
