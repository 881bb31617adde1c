use hitstop_predict::OwnCheckpoint;
use hitstop_progress::{Checkpoint, Document, RunOutcome, SavedRun};
use hitstop_protocol::{RunMode, Unlocks};
use hitstop_sim::new_ship;

use super::*;
use crate::menu::state::Reconnection;
use crate::menu::widgets;
use crate::render::frame::Frame;

const SAVED_RUN: &str = include_str!("../../../../../progress/tests/formats/saved-run-1.json");

pub fn saved_run() -> SavedRun {
    SavedRun::parse(SAVED_RUN.as_bytes()).unwrap()
}

fn own(checkpoint: Checkpoint) -> OwnCheckpoint {
    OwnCheckpoint { checkpoint: checkpoint.into(), pilot: Some(0) }
}

fn receive(flow: &mut Flow, checkpoint: Checkpoint) {
    flow.hear(ShellEvent::Checkpoint(own(checkpoint), Content::built_in()));
}

/// Gives every screen that shows a run this one to show.
pub fn fill(flow: &mut Flow, saved: SavedRun) {
    let (checkpoint, content) = (saved.checkpoint.clone(), Content::built_in());
    receive(flow, checkpoint.clone());
    flow.state.progress.saved_runs = vec![saved; 9];
    let room = flow.state.room.as_mut().unwrap();
    let ship = new_ship(&content, ShipId(0), ShipClass(0), Vec2::ZERO);
    room.ship = Some(checkpoint.pilots[0].rebuild(&content, checkpoint.level_ups, ship));
    room.checkpoint = Some(own(checkpoint));
}

#[test]
fn a_new_player_can_choose_nothing_that_is_locked() {
    let mut flow = title();
    flow.click_on(Intent::OpenHangar { launches: true });
    flow.click_on(Intent::ChooseShip(Content::built_in().ship_named("cinder").unwrap()));
    flow.click_on(Intent::OpenOptions);
    for _ in 0..4 {
        [OptionDial::Danger, OptionDial::Mode]
            .into_iter()
            .for_each(|dial| flow.turn_option(dial, 1));
        let options = flow.state.options();
        assert!(options.danger == 0 && options.mode != RunMode::Endless);
    }
    assert_eq!(flow.state.settings.ship, PlayerSettings::default().ship);
}

#[test]
fn what_a_checkpoint_earns_is_saved_and_claimed_at_once() {
    let mut flow = hosting(RoomStage::Fight, 2);
    receive(&mut flow, saved_run().checkpoint);
    assert!(matches!(flow.poll_request(), Some(ShellRequest::SaveProgress(_, Some(_)))));
    let [RoomRequest::Unlocks(Unlocks::Named(names))] = &flow.calls()[..] else {
        panic!("no claim")
    };
    assert!(names.iter().any(|it| it.as_str() == "tender"));
}

#[test]
fn within_a_level_a_challenge_is_saved_as_it_is_earned_and_the_rest_on_leaving() {
    let (mut flow, mut so_far) = (hosting(RoomStage::Fight, 2), saved_run().checkpoint);
    receive(&mut flow, so_far.clone());
    let mut is_saved = |ram_kills, is_interrupted| {
        while flow.poll_request().is_some() {}
        so_far.pilots[0].stats.ram_kills = ram_kills;
        let update = flow.state.profile().update_from(&so_far, 0, &Content::built_in()).into();
        flow.hear(ShellEvent::RunSoFar { update, is_interrupted });
        matches!(flow.poll_request(), Some(ShellRequest::SaveProgress(_, None)))
    };
    let reports = [(7499, false), (7500, false), (7501, false), (7502, true)];
    assert_eq!(reports.map(|(kills, stops)| is_saved(kills, stops)), [false, true, false, true]);
    assert!(flow.state.last_run.is_some_and(|it| it.checkpoint == saved_run().checkpoint));
}

#[test]
fn a_guest_is_offered_the_run_of_a_host_who_is_gone_unless_it_was_lost() {
    for outcome in [None, Some(RunOutcome::Defeat)] {
        let (mut flow, mut checkpoint) = (joining(), saved_run().checkpoint);
        flow.state.join_plan.as_mut().unwrap().name = "Bo".parse().unwrap();
        flow.see(room(RoomStage::Fight, 2));
        receive(&mut flow, checkpoint.clone());
        checkpoint.outcome = outcome;
        receive(&mut flow, checkpoint.clone());
        let reconnection = Some(Reconnection { seconds_left: 100, was_told: false });
        flow.see(RoomView { reconnection, ..room(RoomStage::Reconnecting, 2) });
        assert_eq!(flow.page().area_of(Intent::AskToTakeOver).is_some(), outcome.is_none());
        flow.hear(ShellEvent::Disconnected(DisconnectReason::HostLeft));
        assert_eq!(flow.page().area_of(Intent::TakeOver).is_some(), outcome.is_none());
        if outcome.is_none() {
            flow.advance(1.0, PAGE_SIZE);
            flow.click_on(Intent::TakeOver);
            let JoinPlan { plan, name, .. } = flow.last_order();
            let GameChoice::Host(game) = plan else { panic!("it is not hosted") };
            assert_eq!((game.saved.unwrap().checkpoint, name.as_str()), (checkpoint, "Bo"));
        }
    }
}

#[test]
fn any_checkpoint_that_is_accepted_can_be_drawn() {
    let is_digit = |it: char| it.is_ascii_digit() || it == '.';
    let starts = SAVED_RUN.match_indices([':', ',']).map(|(at, _)| at + 1);
    let starts = starts
        .filter(|&at| SAVED_RUN[at..].starts_with(is_digit) && at < SAVED_RUN.find("Zoë").unwrap());
    let (mut frame, mut drawn) = (Frame::default(), 0);
    for (start, extreme) in
        starts.flat_map(|at| ["0", "255", "4294967295", "18446744073709551615"].map(|it| (at, it)))
    {
        let rest = SAVED_RUN[start..].trim_start_matches(is_digit);
        let Ok(saved) = SavedRun::parse([&SAVED_RUN[..start], extreme, rest].concat().as_bytes())
        else {
            continue;
        };
        let mut flow = hosting(RoomStage::Lobby, 2);
        fill(&mut flow, saved);
        for screen in
            [Screen::Lobby, Screen::Results, Screen::SavedRuns, Screen::Profile, Screen::Build]
        {
            flow.open(screen);
            for tab in 0..3 {
                flow.state.screens.top_mut().tab = tab;
                let page = flow.page();
                frame.prepare(PAGE_SIZE, 0.0, None, |painter, _| {
                    widgets::draw(painter, &page, &flow.attention(&page))
                });
            }
        }
        drawn += 1;
    }
    assert!(drawn > 100, "{drawn}");
}
