//! What a client counts between checkpoints, for a player who leaves before the next.

use hitstop_harness::test_rig::{TestRig, guest};
use hitstop_pilot::{Pilot, Style};
use hitstop_progress::{PilotStats, Profile, RunEntry};
use hitstop_protocol::{GameMode, Intervention, ShipId};
use hitstop_sim::Content;

fn add_bot(rig: &mut TestRig, name: &str) {
    assert_eq!(rig.join(guest(name)), None);
    let seed = rig.players.len() as u64;
    rig.players.last_mut().unwrap().pilot = Some(Pilot::in_style(Style::Bot, seed, rig.now));
}

fn fighting() -> TestRig {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Run);
    rig.loss = 0.05;
    add_bot(&mut rig, "Ada");
    rig.run(25.0);
    rig
}

fn own_count(rig: &mut TestRig, player: usize) -> Option<RunEntry> {
    let mut profile = Profile::default();
    profile.add(&rig.players[player].client.run_so_far(&profile)?);
    profile.runs().first().cloned()
}

/// Ends the run. Returns each player's own count just before that, and the room's.
fn compare(rig: &mut TestRig) -> Vec<[PilotStats; 2]> {
    let players = 0..rig.players.len();
    players.clone().for_each(|player| assert_eq!(rig.audit(player, 1.0), None));
    let own: Vec<_> = players.clone().map(|it| own_count(rig, it).unwrap()).collect();
    rig.room().intervene(Intervention::Lose);
    rig.run(2.0);
    let both = players.zip(own).map(|(player, own)| {
        let (results, mut profile) = (rig.checkpoint(player), Profile::default());
        let content = Content::built_in();
        profile.add(&profile.update_from(&results.checkpoint, results.pilot.unwrap(), &content));
        assert!(own.outcome.is_none() && profile.runs()[0].outcome.is_some());
        assert_eq!(own_count(rig, player), None);
        [own.stats, profile.runs()[0].stats.clone()]
    });
    both.collect()
}

#[test]
fn it_is_what_the_room_counts_also_for_a_latecomer_and_across_a_levels_start() {
    let mut rig = fighting();
    // The next checkpoint then arrives before the ticks that it has counted.
    rig.players[0].is_suspended = true;
    rig.run(0.2);
    let from = rig.sim().tick() + 1;
    rig.room().intervene(Intervention::Start(from));
    rig.run(0.2);
    rig.players[0].is_suspended = false;
    rig.run(2.0);
    add_bot(&mut rig, "Bo");
    rig.run(25.0);
    let counts = compare(&mut rig);
    assert_eq!(Vec::from_iter(counts.iter().map(|[own, _]| own.levels_cleared)), [1, 0]);
    for [mut own, room] in counts {
        assert!(own.kills > 0 && own.ram_kills > 0, "{own:?}");
        assert!((0.0..0.5).contains(&(room.seconds - own.seconds)), "{own:?} {room:?}");
        own.seconds = room.seconds;
        assert_eq!(own, room);
    }
}

#[test]
fn it_outlasts_a_host_who_is_gone() {
    let mut rig = fighting();
    assert_eq!(rig.audit(0, 1.0), None);
    let kills = rig.sim().ship(ShipId(0)).unwrap().record.kills;
    rig.players[0].loss = 1.0;
    rig.run(15.0);
    assert!(rig.disconnection(0).is_some() && kills > 0);
    assert_eq!(own_count(&mut rig, 0).unwrap().stats.kills, kills);
}
