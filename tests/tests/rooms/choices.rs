use std::sync::Arc;

use hitstop_predict::{ClientConfig, ClientEvent};
use hitstop_protocol::state::Life;
use hitstop_protocol::{ClassChoice, Opposition, RoomMessage, ShipId};
use hitstop_sim::Content;
use hitstop_sim::content::Sources;

use hitstop_harness::table::{Table, guest};

fn is_running(table: &mut Table) -> bool {
    table.run(0.2);
    let tick = table.sim().tick();
    table.run(0.2);
    table.sim().tick() != tick
}

fn give_weapon_boxes(table: &mut Table, count: u8) {
    let mut ship = table.sim().ship(ShipId(0)).unwrap();
    ship.build.picks.weapon_boxes = count;
    table.put_ship(ship);
}

fn weapon_levels(table: &mut Table) -> u8 {
    table.sim().ship(ShipId(0)).unwrap().build.weapons.iter().map(|held| held.level).sum()
}

#[test]
fn a_lone_players_room_waits_for_each_pick_and_a_double_press_takes_one() {
    let mut table = Table::new(|_| {});
    table.join(guest("Ada"));
    table.run(2.5);
    give_weapon_boxes(&mut table, 2);
    for levels in [2, 3] {
        assert!(!is_running(&mut table));
        let pacer = table.players[0].client.game().unwrap().pacer();
        assert!(pacer.paused && pacer.time_dilation() == 1.0.into());
        table.players[0].client.pick(0);
        table.players[0].client.pick(1);
        table.run(0.2);
        assert_eq!(weapon_levels(&mut table), levels);
    }
    assert!(is_running(&mut table));
}

#[test]
fn a_squad_picks_in_flight() {
    let mut table = Table::new(|_| {});
    table.join(guest("Ada"));
    table.join(guest("Bo"));
    table.run(2.5);
    give_weapon_boxes(&mut table, 1);
    assert!(is_running(&mut table));
    assert!(table.players[1].client.game().unwrap().unanswered_offer().is_none());
    table.players[0].client.pick(2);
    table.run(0.2);
    assert_eq!(weapon_levels(&mut table), 2);
}

#[test]
fn only_a_named_room_pauses_for_a_squad_and_only_when_all_ask() {
    for room in [None, Some("den".parse().unwrap())] {
        let mut table = Table::new(|_| {});
        table.join(ClientConfig { room: room.clone(), ..guest("Ada") });
        table.players[0].client.want_pause(true);
        assert!(!is_running(&mut table), "a lone player may pause anywhere");
        table.join(ClientConfig { room: room.clone(), ..guest("Bo") });
        assert!(is_running(&mut table));
        table.players[1].client.want_pause(true);
        assert_eq!(is_running(&mut table), room.is_none());
    }
}

#[test]
fn a_client_plays_by_the_servers_content_over_a_lossy_link() {
    let mut sources = Sources::built_in();
    let ships = sources.file_mut("ships.toml").unwrap();
    *ships = ships.replace("\"anvil\"", "\"hammer\"");
    let content = Arc::new(Content::parse(sources).unwrap());
    let mut table = Table::new(|settings| settings.content = content.clone());
    table.loss = 0.2;
    table.join(ClientConfig {
        class: ClassChoice::Named("hammer".parse().unwrap()),
        ..guest("Ada")
    });
    table.run(4.0);

    let game = table.players[0].client.game().unwrap();
    assert_eq!(game.content().hash, content.hash);
    assert_eq!(
        Some(game.confirmed().sim.scene().ships[0].build.class),
        content.ship_named("hammer")
    );
}

#[test]
fn every_player_gets_every_result_once_and_so_does_one_who_joins_for_them() {
    let mut table = Table::new(|settings| settings.opposition = Opposition::Director);
    table.join(guest("Ada"));
    table.join(guest("Bo"));
    table.run(2.5);
    for mut ship in table.sim().scene().ships {
        (ship.vitals.life, ship.record.kills) =
            (Life::Wrecked { tended_for: 0 }, 7 + u32::from(ship.id.0));
        table.put_ship(ship);
    }
    table.run(1.0);
    table.join(guest("Cy"));
    for (player, expected) in table.players.iter().zip([&[7, 8][..], &[7, 8], &[7, 8, 0]]) {
        let kills = player.events.iter().filter_map(|event| match event {
            ClientEvent::Room(RoomMessage::Result { record, .. }) => Some(record.kills),
            _ => None,
        });
        assert_eq!(kills.collect::<Vec<_>>(), expected);
    }
}
