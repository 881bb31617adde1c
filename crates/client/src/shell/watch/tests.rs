use std::io::Cursor;

use ggez::winit::keyboard::KeyCode;
use glam::vec2;
use hitstop_clock::Tick;
use hitstop_predict::ClientEvent;
use hitstop_protocol::ShipId;
use hitstop_replay::{Block, BlockKind, PREAMBLE};
use hitstop_sim::Dice;

use super::*;
use crate::render::frame::Frame;

const REPLAY: &[u8] = include_bytes!("../../../../replay/src/tests/format-1.replay");
const WINDOW: Vec2 = vec2(1280.0, 720.0);

fn viewer_of(file: &[u8]) -> Option<Viewer> {
    let playback = Blocks::new(Cursor::new(file.to_vec())).and_then(Playback::new).ok()?;
    let mut viewer = Viewer::new(playback, &PlayerSettings::default());
    viewer.update(0.0, WINDOW);
    Some(viewer)
}

/// Returns the position after them.
fn give(viewer: &mut Viewer, inputs: impl IntoIterator<Item = Input>, seconds: f32) -> u32 {
    inputs.into_iter().for_each(|input| viewer.input(input));
    viewer.update(seconds, WINDOW);
    viewer.playback.position()
}

fn press(viewer: &mut Viewer, keys: &[KeyCode], seconds: f32) -> u32 {
    give(viewer, keys.iter().map(|&key| Input::Press(Button::Key(key))), seconds)
}

#[test]
fn keys_pause_seek_step_and_change_the_speed() {
    use KeyCode::*;
    let viewer = &mut viewer_of(REPLAY).unwrap();
    assert_eq!(press(viewer, &[], 0.105), 6);
    assert_eq!(press(viewer, &[ArrowUp, ArrowUp, ArrowUp], 0.1), 30);
    assert_eq!(press(viewer, &[Space], 0.1), 30);
    assert_eq!(press(viewer, &[ArrowRight, ArrowRight], 0.1), 630);
    assert_eq!(give(viewer, [Input::Text(",".into())], 0.1), 629);
    assert_eq!(press(viewer, &[PageUp], 0.1), 0);
    assert_eq!(press(viewer, &[End], 0.1), viewer.playback.length());
    assert_eq!(press(viewer, &[Space, ArrowDown], 0.105), 12, "it starts again");
}

#[test]
fn the_timeline_can_be_clicked_and_dragged_and_nothing_else_can() {
    let viewer = &mut viewer_of(REPLAY).unwrap();
    let (length, click) = (viewer.playback.length(), Input::Press(Button::CLICK));
    let point = |x, y| Input::Point(vec2(x, y));
    assert_eq!(give(viewer, [point(640.0, 300.0), click.clone()], 0.0), 0);
    assert_eq!(give(viewer, [point(640.0, 644.0), click], 0.1), length.div_ceil(2));
    assert_eq!(give(viewer, [point(1270.0, 10.0)], 0.1), length);
    assert_eq!(give(viewer, [Input::Release(Button::CLICK), point(640.0, 644.0)], 0.0), length);
}

#[test]
fn tab_follows_each_ship_in_turn_and_the_choice_outlasts_a_seek() {
    let viewer = &mut viewer_of(REPLAY).unwrap();
    press(viewer, &[KeyCode::ArrowRight], 0.0);
    let followed = [(); 5].map(|()| {
        give(viewer, [Input::Press(Button::Key(KeyCode::Tab)), Input::Text(".".into())], 0.0);
        viewer.fight().unwrap().0.viewed_id()
    });
    assert_eq!(followed, [1, 2, 3, 0, 1].map(ShipId));
}

#[test]
fn a_freeze_holds_the_picture_and_is_drawn_as_an_impact() {
    let viewer = &mut viewer_of(REPLAY).unwrap();
    let is_freeze = |event: &ClientEvent| matches!(event, ClientEvent::Freeze(_));
    while !viewer.update(0.004, WINDOW).iter().any(is_freeze) {
        assert!(viewer.is_playing(), "the replay has a freeze");
    }
    let held = viewer.playback.position();
    assert_eq!(press(viewer, &[KeyCode::ArrowUp; 2], 0.008), held);
    assert!(viewer.playback.is_frozen() && viewer.fight().unwrap().1.impact.life.is_running());
}

#[test]
fn whatever_numbers_a_replay_holds_it_can_be_drawn() {
    let mut source = Blocks::new(Cursor::new(REPLAY)).unwrap();
    let blocks: Vec<Block> =
        std::iter::from_fn(|| source.read().unwrap()).map(|it| it.unpack().unwrap()).collect();
    let busiest =
        blocks.iter().filter(|it| it.kind == BlockKind::PICTURE).max_by_key(|it| it.body.len());
    let no_content = Block::timeless(BlockKind::CONTENT, Vec::new());
    let opening = [PREAMBLE.to_vec(), blocks[0].packed(), no_content.packed()].concat();
    let (mut frame, mut drawn) = (Frame::default(), 0);
    for seed in 0..80 {
        let (mut block, mut dice) = (busiest.unwrap().clone(), Dice::new(seed, 0, Tick(0)));
        for _ in 0..8 {
            // The largest or the smallest number that a column can hold.
            let extreme = [if dice.fraction() < 0.5 { 0xfc } else { 0xfe }, 0xff, 0xff, 0xff, 0x1f];
            let at = (dice.fraction() * (block.body.len() - extreme.len()) as f32) as usize;
            block.body[at..at + extreme.len()].copy_from_slice(&extreme);
        }
        let Some(mut viewer) = viewer_of(&[opening.clone(), block.packed()].concat()) else {
            continue;
        };
        viewer.playback.speed = 4.0.into();
        for _ in 0..12 {
            press(&mut viewer, &[KeyCode::Tab], 0.12);
            frame.prepare(WINDOW, 0.12, viewer.fight(), |painter, world| {
                viewer.draw(painter, world)
            });
        }
        drawn += 1;
    }
    assert!(drawn > 25, "only {drawn} cases got as far as drawing");
}
