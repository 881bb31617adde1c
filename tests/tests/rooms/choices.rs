use std::sync::Arc;

use hitstop_harness::test_rig::{TestRig, guest};
use hitstop_predict::ClientConfig;
use hitstop_protocol::{ClassChoice, RoomMessage, ShipId};
use hitstop_sim::Content;
use hitstop_sim::content::Sources;

fn is_running(rig: &mut TestRig) -> bool {
    rig.run(0.2);
    let tick = rig.sim().tick();
    rig.run(0.2);
    rig.sim().tick() != tick
}

fn give_weapon_boxes(rig: &mut TestRig, count: u8) {
    let mut ship = rig.sim().ship(ShipId(0)).unwrap();
    ship.build.picks.weapon_boxes = count;
    rig.put_ship(ship);
}

fn weapon_levels(rig: &mut TestRig) -> u8 {
    rig.sim().ship(ShipId(0)).unwrap().build.weapons.iter().map(|held| held.level).sum()
}

#[test]
fn a_lone_players_room_waits_for_each_pick_and_a_double_press_takes_one() {
    let mut rig = TestRig::new(|_| {});
    rig.join(guest("Ada"));
    rig.run(2.5);
    give_weapon_boxes(&mut rig, 2);
    for levels in [2, 3] {
        assert!(!is_running(&mut rig));
        let pacer = rig.players[0].client.game().unwrap().pacer();
        assert!(pacer.paused && pacer.time_dilation() == 1.0.into());
        rig.players[0].client.pick(0);
        rig.players[0].client.pick(1);
        rig.run(0.2);
        assert_eq!(weapon_levels(&mut rig), levels);
    }
    assert!(is_running(&mut rig));
}

#[test]
fn a_squad_picks_in_flight() {
    let mut rig = TestRig::new(|_| {});
    rig.join(guest("Ada"));
    rig.join(guest("Bo"));
    rig.run(2.5);
    give_weapon_boxes(&mut rig, 1);
    assert!(is_running(&mut rig));
    assert!(rig.players[1].client.game().unwrap().unanswered_offer().is_none());
    rig.players[0].client.pick(2);
    rig.run(0.2);
    assert_eq!(weapon_levels(&mut rig), 2);
}

#[test]
fn only_a_named_room_pauses_for_a_squad_and_only_when_all_ask() {
    for room in [None, Some("den".parse().unwrap())] {
        let mut rig = TestRig::new(|_| {});
        rig.join(ClientConfig { room: room.clone(), ..guest("Ada") });
        rig.players[0].client.want_pause(true);
        assert!(!is_running(&mut rig), "a lone player may pause anywhere");
        rig.join(ClientConfig { room: room.clone(), ..guest("Bo") });
        assert!(is_running(&mut rig));
        rig.players[1].client.want_pause(true);
        assert_eq!(is_running(&mut rig), room.is_none());
    }
}

#[test]
fn a_squad_sees_who_asks_for_a_pause_and_resumes_after_a_count() {
    let mut rig = TestRig::new(|_| {});
    for (index, name) in ["Ada", "Bo"].into_iter().enumerate() {
        rig.join(ClientConfig { room: Some("den".parse().unwrap()), ..guest(name) });
        rig.players[index].client.set_ready(true);
    }
    rig.run(5.0);
    rig.players[0].client.want_pause(true);
    rig.run(0.5);
    let asking: Vec<_> = rig.players[1].client.roster().values().map(|it| it.wants_pause).collect();
    assert_eq!(asking, [true, false]);
    rig.players[1].client.want_pause(true);
    rig.run(0.5);
    let tick = rig.sim().tick();
    rig.players[0].client.want_pause(false);
    rig.run(2.8);
    assert_eq!(rig.sim().tick(), tick);
    assert!(is_running(&mut rig));
    assert!(
        rig.heard(1, |it| if let RoomMessage::Countdown(it) = it { *it } else { None })
            .ends_with(&[3, 2, 1])
    );
}

#[test]
fn a_ping_reaches_the_squad_and_a_flood_of_them_does_not() {
    let mut rig = TestRig::new(|_| {});
    ["Ada", "Bo"].into_iter().for_each(|name| _ = rig.join(guest(name)));
    (0..8).for_each(|_| rig.players[0].client.ping([30.0, -40.0].into()));
    rig.run(0.5);
    let pings = rig.heard(1, |it| {
        if let RoomMessage::Ping { ship, place } = *it { Some((ship.0, place)) } else { None }
    });
    assert_eq!(pings, [(0, [30, -40]); 3]);
}

#[test]
fn a_client_plays_by_the_servers_content_over_a_lossy_link() {
    let mut sources = Sources::built_in();
    let ships = sources.file_mut("ships.toml").unwrap();
    *ships = ships.replace("\"anvil\"", "\"hammer\"");
    let content = Arc::new(Content::parse(sources).unwrap());
    let mut rig = TestRig::new(|settings| settings.content = content.clone());
    rig.loss = 0.2;
    rig.join(ClientConfig { class: ClassChoice::Named("hammer".parse().unwrap()), ..guest("Ada") });
    rig.run(4.0);

    let game = rig.players[0].client.game().unwrap();
    assert_eq!(game.content().hash, content.hash);
    assert_eq!(
        Some(game.confirmed().sim.scene().ships[0].build.class),
        content.ship_named("hammer")
    );
}
