//! Options, unlocks and results.

use hitstop_harness::test_rig::{TestRig, guest, in_room};
use hitstop_pilot::{Pilot, Style};
use hitstop_predict::ClientConfig;
use hitstop_progress::{Day, Profile, RunOutcome};
use hitstop_protocol::state::{Choice, Life, RunPhase};
use hitstop_protocol::{
    Answer, ClassChoice, Difficulty, GameMode, Intervention, MAX_DANGER, PicksPause, RunMode,
    RunOptions, ShipId, Unlocks,
};
use hitstop_sim::Content;

pub fn is_fighting(rig: &mut TestRig) -> bool {
    matches!(rig.sim().run().phase, RunPhase::Fighting { .. })
}

pub fn launch(rig: &mut TestRig) {
    rig.players.iter_mut().for_each(|player| player.client.set_ready(true));
    rig.run(3.0);
}

pub fn lose(rig: &mut TestRig) {
    rig.sim().lives().into_iter().for_each(|(ship, _)| rig.wreck(ship));
    rig.run(1.0);
}

fn den(adjust: impl FnOnce(&mut RunOptions)) -> TestRig {
    let mut rig = TestRig::new(|settings| {
        (settings.mode, settings.today) = (GameMode::Run, || Day(20_000));
        adjust(&mut settings.options)
    });
    ["Ada", "Bo"].into_iter().for_each(|name| assert_eq!(rig.join(in_room("den", name)), None));
    rig
}

#[test]
fn every_player_gets_the_results_and_so_does_one_who_joins_for_them() {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Run);
    rig.join(guest("Ada"));
    rig.join(guest("Bo"));
    rig.run(2.5);
    for mut ship in rig.sim().scene().ships {
        (ship.vitals.life, ship.record.kills) =
            (Life::Wrecked { tended_for: 0 }, 7 + u32::from(ship.id.0));
        rig.put_ship(ship);
    }
    rig.run(1.0);
    rig.join(guest("Cy"));
    for (player, own_kills) in [Some(7), Some(8), None].into_iter().enumerate() {
        let own = rig.checkpoint(player);
        let results = &own.checkpoint;
        assert_eq!((results.outcome, results.pilots.len()), (Some(RunOutcome::Defeat), 2));
        assert_eq!(own.pilot.and_then(|it| Some(results.pilot(it)?.stats.kills)), own_kills);
    }
}

#[test]
fn a_public_room_goes_on_by_itself_with_new_ships_and_a_new_seed() {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Run);
    rig.join(guest("Ada"));
    rig.run(2.5);
    let first = rig.checkpoint(0).checkpoint;
    lose(&mut rig);
    rig.run(Content::built_in().director.results_seconds);
    let second = rig.checkpoint(0).checkpoint;
    assert!(is_fighting(&mut rig) && rig.sim().ship(ShipId(0)).unwrap().vitals.is_flying());
    assert!(second.run != first.run && second.seed != first.seed);
    assert_eq!(rig.audit(0, 1.0), None);
}

#[test]
fn a_named_room_waits_at_the_results_until_its_players_are_ready_again() {
    let mut rig = den(|_| {});
    launch(&mut rig);
    lose(&mut rig);
    rig.players[1].client.return_to_lobby();
    rig.run(90.0);
    assert!(matches!(rig.sim().run().phase, RunPhase::Ended { .. }));
    let roster = rig.players[0].client.roster().values().map(|it| (it.is_in_lobby, it.is_ready));
    assert_eq!(roster.collect::<Vec<_>>(), [(false, false), (true, false)]);
    launch(&mut rig);
    assert!(is_fighting(&mut rig));
    assert_eq!(rig.audit(1, 1.0), None);
}

#[test]
fn only_the_leader_sets_options_only_between_runs_and_only_within_the_servers_limits() {
    let mut rig = den(|_| {});
    let wanted = RunOptions {
        difficulty: Difficulty::Hard,
        danger: 200,
        mode: RunMode::Endless,
        wingmen: 200,
        picks_pause: PicksPause::Never,
    };
    let ask = |rig: &mut TestRig, player: usize, options| {
        rig.players[player].client.set_options(options);
        rig.run(0.3);
        rig.players[1].client.options().unwrap().0
    };
    assert_eq!(ask(&mut rig, 1, wanted), RunOptions::default());
    let granted = RunOptions { danger: MAX_DANGER, wingmen: 3, ..wanted };
    assert_eq!(ask(&mut rig, 0, wanted), granted);
    launch(&mut rig);
    assert_eq!(ask(&mut rig, 0, RunOptions::default()), granted);
    let plan = rig.sim().run().plan;
    assert_eq!((plan.difficulty, plan.danger, plan.is_endless), (Difficulty::Hard, 5, true));
    assert_eq!(rig.sim().scene().ships.len(), 5);

    let mut public = TestRig::new(|_| {});
    ["Cy", "Di"].into_iter().for_each(|name| _ = public.join(guest(name)));
    assert_eq!(ask(&mut public, 0, wanted), RunOptions::default());
}

#[test]
fn a_daily_run_has_its_days_seed_each_time() {
    let mut rig = den(|it| it.mode = RunMode::Daily);
    for _ in 0..2 {
        launch(&mut rig);
        assert_eq!(rig.sim().run().plan.seed, Day(20_000).seed());
        lose(&mut rig);
    }
}

#[test]
fn picks_pause_a_room_as_its_option_says_but_never_hold_up_strangers() {
    for (picks_pause, room, people, is_paused) in [
        (PicksPause::Alone, Some("den"), 1, true),
        (PicksPause::Alone, Some("den"), 2, false),
        (PicksPause::Always, Some("den"), 2, true),
        (PicksPause::Always, None, 2, false),
        (PicksPause::Never, Some("den"), 1, false),
    ] {
        let mut rig =
            TestRig::new(|it| (it.mode, it.options.picks_pause) = (GameMode::Run, picks_pause));
        let room = room.map(|it| it.parse().unwrap());
        (0..people).for_each(|_| _ = rig.join(ClientConfig { room: room.clone(), ..guest("Ada") }));
        launch(&mut rig);
        rig.room().intervene(Intervention::SkipToLevel(1));
        rig.run(1.0);
        let tick = rig.sim().tick();
        rig.run(1.0);
        assert_eq!(rig.sim().tick() == tick, is_paused, "{picks_pause} {room:?} {people}");
    }
}

#[test]
fn wingmen_fight_and_clients_follow_them_exactly() {
    let mut rig = den(|it| it.wingmen = 2);
    launch(&mut rig);
    rig.run(12.0);
    let roster = rig.players[0].client.roster().clone();
    let wingmen: Vec<_> = roster.values().filter(|it| it.is_wingman).collect();
    assert_eq!(wingmen.len(), 2);
    assert!(wingmen.iter().all(|it| rig.sim().ship(it.ship).unwrap().record.kills > 0));
    assert_eq!(rig.audit(0, 1.0), None);
}

#[test]
fn a_player_gets_only_the_ships_and_cards_that_they_claim_and_the_content_has() {
    let (content, fresh) = (Content::built_in(), Profile::default());
    let play = |names: &[&str]| {
        let mut rig = TestRig::new(|it| it.mode = GameMode::Run);
        let unlocks = Unlocks::Named(names.iter().map(|it| it.parse().unwrap()).collect());
        let class = ClassChoice::Named("tender".parse().unwrap());
        rig.join(ClientConfig { unlocks, class, ..guest("Ada") });
        rig.room().intervene(Intervention::SkipToLevel(0));
        let mut locked_but_offered = std::collections::BTreeSet::new();
        let mut ship = rig.sim().ship(ShipId(0)).unwrap();
        (ship.build.picks.weapon_boxes, ship.build.picks.artifact_boxes) = (40, 40);
        rig.put_ship(ship.clone());
        rig.run(2.5);
        for _ in 0..80 {
            let picks = rig.sim().ship(ShipId(0)).unwrap().build.picks;
            for &choice in &picks.offer {
                let name = content.name_of(choice);
                let unlock = match choice {
                    Choice::Weapon(_) => hitstop_progress::Unlock::Weapon(name),
                    _ => hitstop_progress::Unlock::Artifact(name),
                };
                if !fresh.has_unlocked(unlock) && ship.build.level_of(choice) == 0 {
                    locked_but_offered.insert(name);
                }
            }
            let (offer_number, answer) = (picks.offer_number, Answer::Skip);
            rig.room().intervene(Intervention::Pick { ship: ShipId(0), offer_number, answer });
            rig.run(0.05);
        }
        (content[ship.build.class].name.as_str(), Vec::from_iter(locked_but_offered))
    };
    assert_eq!(play(&["death-star", "Tender"]), ("kestrel", vec![]));
    assert_eq!(play(&["tender", "mines", "flywheel"]), ("tender", vec!["flywheel", "mines"]));
}

#[test]
fn a_new_player_who_flies_blindly_for_a_whole_run_earns_two_challenges() {
    let (mut rig, mut profile) = (TestRig::new(|it| it.mode = GameMode::Run), Profile::default());
    rig.join(ClientConfig { unlocks: profile.unlocks(None), ..in_room("solo", "Ada") });
    rig.players[0].pilot = Some(Pilot::in_style(Style::Blind, 1, rig.now));
    launch(&mut rig);
    for _ in 0..600 {
        if is_fighting(&mut rig) {
            rig.run(1.0);
        }
    }
    rig.run(1.0);
    let own = rig.checkpoint(0);
    profile.add(&profile.update_from(&own.checkpoint, own.pilot.unwrap(), &Content::built_in()));
    assert!(profile.earned().count() >= 2 && profile.has_ended(own.checkpoint.run));
    let pilot = &own.checkpoint.pilots[0];
    let by_source: u64 = pilot.damage.values().sum();
    assert!(by_source.abs_diff(pilot.stats.damage_dealt) < 20 && pilot.killed_by.is_some());
}
