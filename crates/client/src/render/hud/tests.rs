use hitstop_protocol::state::{Choice, Held, Life, Record};
use hitstop_protocol::{ArtifactKind, Line, MAX_SHIPS, Member, Name, ShipId, WeaponKind};

use super::*;
use crate::paint::{ADVANCE, Letter};
use crate::view::chat::Speaker;
use crate::view::offer::{Card, Offer};

const WINDOWS: [[f32; 2]; 4] =
    [[1280.0, 720.0], [1024.0, 768.0], [2560.0, 1080.0], [1080.0, 1920.0]];

/// So many ships with the longest names, some wrecked, and a full loadout, a pick and a full chat.
fn crowded(ships: u8) -> Play {
    let (mut play, mut room) = (Play::new(), RoomScene::fighting(ships));
    let name: Name = "W".repeat(Name::MAX_LENGTH).parse().unwrap();
    for (seat, ship) in (0..).zip(&mut room.scene.ships) {
        ship.flight.position = Vec2::from_angle(2.4 * f32::from(seat)) * 70.0 * f32::from(seat);
        ship.build.weapons = (0..8).map(|kind| Held { kind: WeaponKind(kind), level: 8 }).collect();
        ship.build.artifacts =
            (0..8).map(|kind| Held { kind: ArtifactKind(kind), level: 3 }).collect();
        if seat % 3 == 2 {
            ship.vitals.life = Life::Wrecked { tended_for: 0 };
        }
        let (ship, name) = (ShipId(seat), name.clone());
        play.chat.add(
            Speaker::Player { ship: Some(ship), name: name.as_str().to_owned() },
            "W".repeat(Line::MAX_LENGTH),
        );
        play.results
            .insert(ship, Record { damage_dealt: 1e9, kills: u32::MAX, ..Record::default() });
        room.roster
            .insert(ship, Member { ship, name, is_ready: true, is_away: false, is_leader: false });
    }
    let card = |kind| {
        Card::of(Choice::Artifact(ArtifactKind(kind)), &room.scene.ships[0].build, &room.content)
    };
    room.offer = Some(Offer { cards: [4, 5, 6].map(card).into(), queued: 99 });
    play.room = Some(room);
    play
}

/// With the chat and the net graph open, and a notice.
fn drawn(play: &Play, window: Vec2) -> Painter {
    let (line, key) = ("W".repeat(Line::MAX_LENGTH), "Numpad Enter".to_owned());
    let prompts =
        Prompts { picks: [(); 3].map(|()| key.clone()), pause: key, ..Prompts::default() };
    let player = HudPlayer {
        cursor: Some(window - 36.0),
        prompts: &prompts,
        chat_draft: Some(&line),
        wants_pause: true,
        shows_net_graph: true,
        notice: Some(&line),
    };
    let mut painter = Painter::new(Camera::on_hud(window));
    draw(&mut painter, play, &Camera::on_world(window, Vec2::ZERO, Vec2::ZERO), &player);
    painter
}

/// The ink of each letter but the shadows, which is a little smaller than its cell.
fn ink(painter: &Painter) -> Vec<(char, Area)> {
    let is_shadow = |letter: &Letter| letter.color[..3].iter().all(|&channel| channel < 32);
    let ink = |letter: &Letter| {
        let size = Vec2::new(ADVANCE, 1.0) * f32::from(letter.height);
        (letter.character, Area::around(letter.top_left + size / 2.0, 0.75 * size))
    };
    painter.letters.iter().filter(|letter| !is_shadow(letter)).map(ink).collect()
}

#[test]
fn with_everything_open_no_letter_covers_another_or_leaves_the_window() {
    for ships in [8, MAX_SHIPS as u8] {
        let (fight, mut results) = (crowded(ships), crowded(ships));
        let scene = &mut results.room.as_mut().unwrap().scene;
        scene.run.phase = RunPhase::Ended { victory: true, until: scene.tick };
        for (play, window) in
            [&fight, &results].into_iter().flat_map(|play| WINDOWS.map(|it| (play, Vec2::from(it))))
        {
            let letters = ink(&drawn(play, window));
            assert!(letters.len() > 500);
            for (index, &(character, area)) in letters.iter().enumerate() {
                assert!(
                    Area::around(window / 2.0, window).encloses(area),
                    "{character} in {window}"
                );
                let clash = letters[..index].iter().find(|(_, other)| other.overlaps(area));
                assert_eq!(clash, None, "{character} with {ships} ships in {window}");
            }
        }
    }
}

#[test]
fn nothing_is_drawn_while_the_squad_gathers() {
    let mut play = crowded(2);
    play.room.as_mut().unwrap().scene.run.phase = RunPhase::Gathering;
    let painter = drawn(&play, WINDOWS[0].into());
    assert!(painter.letters.is_empty() && painter.pen.indices.is_empty());
}
