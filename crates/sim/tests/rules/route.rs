use hitstop_protocol::state::{Choice, Pickup, RunPlan, Vote};
use hitstop_protocol::{Answer, GameMode, ShipId};
use hitstop_sim::Sim;

use crate::arena::{Arena, SHIP, TEAMMATE};

/// Three ships, of which the first had an offer when the vote began.
fn voting() -> (Arena, Vote, Vec<Choice>) {
    let mut arena = Arena::modded(GameMode::Run, "[director]\nevent_interval = [600, 600]");
    arena.collect(Pickup::WeaponBox);
    let offer = arena.ship().build.picks.offer;
    [TEAMMATE, ShipId(2)]
        .into_iter()
        .for_each(|id| arena.add_ship(id, |it| it.flight.position.x = 100.0));
    let vote = (0..700).find_map(|_| (arena.run(1), arena.sim.run().vote).1).unwrap();
    arena.run(1);
    (arena, vote, offer)
}

#[test]
fn the_majority_takes_the_squad_to_its_sector_and_an_offer_waits_meanwhile() {
    let (mut arena, vote, offer) = voting();
    for (ship, index) in [(SHIP, 0), (TEAMMATE, 1), (ShipId(2), 1)] {
        assert_eq!(arena.sim.run().sector, None);
        arena.answer(ship, Answer::Take(index));
        arena.run(2);
    }
    let (run, content) = (arena.sim.run(), arena.sim.content().clone());
    assert_eq!((run.sector, run.progress().index), (Some(vote.options[1]), 1));
    let (half_size, level_ups) =
        if content[vote.options[1]].name == "small" { (800.0, 2) } else { (1600.0, 0) };
    assert_eq!((arena.sim.terrain().half_size(), run.level_ups), (Some(half_size), level_ups));
    assert_eq!(arena.ship().build.picks.offer, offer);

    let joiner = Sim::restore(content, arena.sim.rules(), &arena.sim.save()).unwrap();
    assert!(joiner.terrain().asteroids().eq(arena.sim.terrain().asteroids()));
    assert_eq!(joiner.terrain().half_size(), Some(half_size));
}

#[test]
fn a_vote_ends_on_time_without_those_who_say_nothing() {
    let (mut arena, vote, _) = voting();
    [Answer::Skip, Answer::Reroll, Answer::Banish(0), Answer::Take(1)]
        .into_iter()
        .for_each(|it| arena.answer(SHIP, it));
    arena.run(125);
    assert_eq!(arena.sim.run().sector, Some(vote.options[1]));
    assert!(!arena.sim.ship(TEAMMATE).unwrap().build.picks.is_ballot());
}

#[test]
fn a_rooms_next_run_has_a_new_arena() {
    let mut arena = Arena::modded(GameMode::Run, "");
    let first = arena.sim.terrain().clone();
    arena.sim.prepare(RunPlan { seed: 77, ..RunPlan::default() }, Default::default());
    assert!(!first.asteroids().eq(arena.sim.terrain().asteroids()));
}
