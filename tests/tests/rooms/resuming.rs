//! Runs that go on from a checkpoint, on another server.

use hitstop_harness::test_rig::{TestRig, guest, in_room};
use hitstop_join::{DisconnectReason, RoomSecret};
use hitstop_pilot::choose;
use hitstop_predict::ClientConfig;
use hitstop_progress::{Checkpoint, Document, RunOutcome};
use hitstop_protocol::state::{Bonuses, Choice, RunPoint};
use hitstop_protocol::{ClassChoice, GameMode, Intervention, ShipClass, ShipId};
use hitstop_server::SavedRoom;

use crate::between_runs::{is_fighting, launch, lose};

const LEVEL: u8 = 3;

/// Ada, Bo and a wingman have made their picks, and have a checkpoint at the start of [`LEVEL`].
fn under_way(room: Option<&str>, secret: Option<RoomSecret>) -> (TestRig, Vec<ClientConfig>) {
    let mut rig =
        TestRig::new(|it| (it.mode, it.options.wingmen, it.options.danger) = (GameMode::Run, 1, 2));
    let configs = [("Ada", "anvil"), ("Bo", "wisp")].map(|(name, class)| {
        let mut config = room.map_or(guest(name), |room| in_room(room, name));
        config.destination.secret = secret;
        ClientConfig {
            reconnects: true,
            class: ClassChoice::Named(class.parse().unwrap()),
            ..config
        }
    });
    configs.iter().for_each(|config| assert_eq!(rig.join(config.clone()), None));
    launch(&mut rig);
    rig.room().intervene(Intervention::SkipToLevel(LEVEL));
    for (ship, _) in rig.sim().lives() {
        while let Some(state) = rig.sim().ship(ship)
            && let Some(answer) = choose(rig.sim().content(), &state)
        {
            let offer_number = state.build.picks.offer_number;
            rig.room().intervene(Intervention::Pick { ship, offer_number, answer });
        }
    }
    // A level that begins anew makes a checkpoint.
    let from = rig.sim().tick() + 1;
    rig.room().intervene(Intervention::Start(from));
    rig.run(0.5);
    (rig, configs.into())
}

type Outfit = (String, ShipClass, Vec<(Choice, u8)>, f32);

fn outfits(rig: &mut TestRig, player: usize) -> Vec<Outfit> {
    let roster = rig.players[player].client.roster().clone();
    let outfit = |member: hitstop_protocol::Member| {
        let build = rig.sim().ship(member.ship).unwrap().build;
        assert_ne!(build.bonuses, Bonuses::default());
        let cards = build.held().map(|it| (it, build.level_of(it))).collect();
        (member.name.to_string(), build.class, cards, build.hp_max.round())
    };
    let mut outfits: Vec<_> = roster.into_values().map(outfit).collect();
    outfits.sort_by(|a, b| a.0.cmp(&b.0));
    outfits
}

/// The saved rooms pass through their text, as they would through files.
fn restart(rig: &mut TestRig) {
    let reread = |it: &SavedRoom| SavedRoom::parse(it.to_text().unwrap().as_bytes()).unwrap();
    let saved = rig.server.sessions.saved_rooms().iter().map(reread).collect();
    rig.replace_server(|it| (it.mode, it.saved_rooms, it.seed) = (GameMode::Run, saved, 99));
}

fn wait_for_fight(rig: &mut TestRig) {
    let has_begun = |rig: &mut TestRig| rig.server.rooms().count() > 0 && is_fighting(rig);
    assert!((0..120).any(|_| (rig.run(0.5), has_begun(rig)).1), "the run never went on");
    rig.run(0.5);
}

#[test]
fn after_a_crash_or_a_stop_the_players_come_back_unasked_to_their_level_and_builds() {
    for (room, is_clean) in [(None, false), (Some("den"), false), (None, true), (Some("den"), true)]
    {
        let (mut rig, _) = under_way(room, None);
        let (before, point, plan) =
            (outfits(&mut rig, 0), rig.sim().run_point(), rig.sim().run().plan);
        if is_clean {
            rig.server.sessions.shut_down(rig.now);
            rig.run(1.0);
        }
        restart(&mut rig);
        wait_for_fight(&mut rig);
        assert_eq!(outfits(&mut rig, 1), before, "{room:?} {is_clean}");
        let (resumed, resumed_plan) = (rig.sim().run_point(), rig.sim().run().plan);
        assert_eq!((RunPoint { xp: point.xp, ..resumed }, resumed_plan), (point, plan));
        assert_eq!((point.level, plan.danger), (LEVEL, 2));
        assert_eq!([0, 1].map(|player| rig.audit(player, 1.0)), [None, None]);
    }
}

#[test]
fn a_resumed_run_starts_without_one_who_is_late_and_keeps_their_ship() {
    let (mut rig, _) = under_way(Some("den"), None);
    let before = outfits(&mut rig, 0);
    rig.players[0].loss = 1.0;
    restart(&mut rig);
    wait_for_fight(&mut rig);
    assert_eq!(rig.sim().scene().ships.len(), 2);
    rig.players[0].loss = 0.0;
    rig.players[1].client.want_pause(true);
    rig.run(6.0);
    assert_eq!(outfits(&mut rig, 0)[0], before[0]);
}

#[test]
fn a_restart_keeps_a_room_locked_and_its_kicked_players_out() {
    let (mut rig, configs) = under_way(Some("den"), Some(RoomSecret::generate()));
    rig.players[0].client.kick(ShipId(2));
    rig.run(0.5);
    assert!(rig.disconnection(1).is_some());
    restart(&mut rig);
    for _ in ["before the room has resumed", "and after"] {
        assert_eq!(rig.join(in_room("den", "Eve")), Some(DisconnectReason::NotInvited));
        assert_eq!(rig.join(configs[1].clone()), Some(DisconnectReason::Kicked { reason: None }));
        wait_for_fight(&mut rig);
    }
}

#[test]
fn a_server_keeps_nothing_of_a_run_that_was_lost_or_left() {
    let (mut rig, _) = under_way(Some("den"), None);
    assert_eq!(rig.server.sessions.saved_rooms().len(), 1);
    lose(&mut rig);
    assert_eq!(rig.server.sessions.saved_rooms(), []);

    let (mut rig, _) = under_way(None, None);
    rig.players.iter_mut().for_each(|player| player.client.leave(rig.now));
    rig.run(1.0);
    assert_eq!(rig.server.sessions.saved_rooms(), []);
}

#[test]
fn a_server_that_died_before_it_could_forget_a_lost_run_does_not_play_it_again() {
    let (mut rig, _) = under_way(Some("den"), None);
    let stale = rig.server.sessions.saved_rooms();
    lose(&mut rig);
    rig.replace_server(|it| (it.mode, it.saved_rooms) = (GameMode::Run, stale));
    rig.run(40.0);
    let results = rig.checkpoint(0).checkpoint;
    assert_eq!((results.outcome, results.times_resumed), (Some(RunOutcome::Defeat), 1));
    assert_eq!(rig.server.sessions.saved_rooms(), []);
}

fn host_from(checkpoint: &Checkpoint) -> TestRig {
    let saved = SavedRoom::named("mine".parse().unwrap(), checkpoint.clone());
    TestRig::new(|it| (it.mode, it.saved_rooms) = (GameMode::Run, vec![saved]))
}

fn moved(config: &ClientConfig) -> ClientConfig {
    ClientConfig { room: "mine".parse().ok(), class: ClassChoice::default(), ..config.clone() }
}

#[test]
fn a_guest_can_host_from_their_checkpoint_and_a_name_alone_gets_nobody_a_ship() {
    let (mut old, configs) = under_way(Some("den"), None);
    let before = outfits(&mut old, 0);
    let mut rig = host_from(&old.checkpoint(1).checkpoint);
    for config in [moved(&configs[1]), in_room("mine", "Ada"), moved(&configs[0])] {
        assert_eq!(rig.join(config), None);
    }
    assert!(!is_fighting(&mut rig), "a host waits for friends");
    let classes = [0, 2, 3].map(|seat| rig.sim().ship(ShipId(seat)).unwrap().build.class);
    assert_eq!(classes, [before[1].1, ShipClass(0), before[0].1]);
    rig.players[1].client.leave(rig.now);
    launch(&mut rig);
    let mut after = outfits(&mut rig, 0);
    assert_eq!(std::mem::replace(&mut after[0].0, "Ada".to_owned()), "Ada 2");
    assert_eq!(after, before);
}

#[test]
fn a_checkpoint_that_outlived_a_defeat_ends_when_one_who_saw_the_defeat_sits_down() {
    let (mut old, configs) = under_way(Some("den"), None);
    let kept = old.checkpoint(1).checkpoint;
    lose(&mut old);
    let ended_run = Some(kept.run);

    let mut rig = host_from(&kept);
    rig.join(moved(&configs[1]));
    launch(&mut rig);
    rig.join(ClientConfig { ended_run, ..in_room("mine", "Eve") });
    assert!(is_fighting(&mut rig), "a stranger's word is not enough");
    rig.join(ClientConfig { ended_run, ..moved(&configs[0]) });
    rig.run(1.0);
    assert_eq!(rig.checkpoint(0).checkpoint.outcome, Some(RunOutcome::Defeat));
}

#[test]
fn a_resumed_lobby_lists_the_ship_that_a_wingman_has_back_in_another_seat() {
    let mut checkpoint = (*under_way(Some("den"), None).0.checkpoint(0).checkpoint).clone();
    checkpoint.pilots.iter_mut().for_each(|pilot| pilot.ship = "bastion".into());
    let mut rig = host_from(&checkpoint);
    rig.join(in_room("mine", "Cy"));
    let wingman = rig.players[0].client.roster()[&ShipId(1)].clone();
    assert!(wingman.is_wingman);
    assert_eq!(Some(wingman.class), rig.sim().content().ship_named("bastion"));
}
