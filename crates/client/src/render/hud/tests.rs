use std::collections::HashMap;

use glam::IVec2;
use hitstop_protocol::state::{Choice, Held, Life, Record};
use hitstop_protocol::{ArtifactKind, Line, MAX_SHIPS, Member, Name, ShipId, WeaponKind};

use super::*;
use crate::paint::{Letter, Typing, rasterise};
use crate::view::card::Card;
use crate::view::chat::Speaker;
use crate::view::offer::Offer;

/// Each with an interface scale.
const WINDOWS: [([f32; 2], f32); 6] = [
    ([1280.0, 720.0], 1.0),
    ([1280.0, 720.0], 1.3),
    ([800.0, 600.0], 1.0),
    ([1024.0, 768.0], 1.0),
    ([2560.0, 720.0], 1.0),
    ([1080.0, 1920.0], 1.0),
];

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
        ship.record = Record { damage_dealt: 1e9, kills: u32::MAX, ..Record::default() };
        let (ship, name) = (ShipId(seat), name.clone());
        play.chat.add(
            Speaker::Player { ship: Some(ship), name: name.as_str().to_owned() },
            "W".repeat(Line::MAX_LENGTH),
        );
        room.roster.insert(ship, Member { is_ready: true, ..Member::new(ship, name) });
    }
    let card = |kind| {
        Card::of(Choice::Artifact(ArtifactKind(kind)), &room.scene.ships[0].build, &room.content)
    };
    room.offer = Some(Offer {
        cards: [4, 5, 6].map(card).into(),
        queued: 99,
        occasion: Some(Default::default()),
        rerolls: 3,
        banishes: 3,
    });
    play.room = Some(room);
    play
}

/// With the chat and the net graph open, and a notice.
fn drawn(play: &Play, (window, scale): ([f32; 2], f32)) -> Painter {
    let window = Vec2::from(window);
    let (line, key) = ("W".repeat(Line::MAX_LENGTH), "Numpad Enter".to_owned());
    let prompts =
        Prompts { picks: [(); 3].map(|()| key.clone()), pause: key, ..Prompts::default() };
    let draft = Typing { text: line.clone(), ..Typing::default() };
    let player = HudPlayer {
        cursor: Some(window - 36.0),
        prompts: &prompts,
        chat_draft: Some(&draft),
        wants_pause: true,
        shows_net_graph: true,
        shows_results: true,
        notice: Some(&line),
    };
    let mut painter = Painter::new(Camera::on_hud(window, scale));
    draw(&mut painter, play, &Camera::on_world(window, Vec2::ZERO, Vec2::ZERO), &player);
    painter
}

/// The middle of the ink of each letter but the shadows. Neighbours in a word may touch at their edges.
fn ink(painter: &Painter) -> Vec<Area> {
    let mut places = HashMap::new();
    let is_shadow = |letter: &Letter| letter.color[..3].iter().all(|&channel| channel < 32);
    let ink = |letter: &Letter| {
        let place = places
            .entry(letter.glyph)
            .or_insert_with(|| rasterise(letter.glyph).unwrap().placement);
        let size = Vec2::new(place.width as f32, place.height as f32);
        let corner = (letter.origin + IVec2::new(place.left, -place.top)).as_vec2();
        (size.x > 3.0).then(|| Area::around(corner + size / 2.0, 0.5 * size))
    };
    painter.letters.iter().filter(|letter| !is_shadow(letter)).filter_map(ink).collect()
}

#[test]
fn with_everything_open_no_letter_covers_another_or_leaves_the_window() {
    for ships in [8, MAX_SHIPS as u8] {
        let (fight, mut results) = (crowded(ships), crowded(ships));
        let scene = &mut results.room.as_mut().unwrap().scene;
        scene.run.phase = RunPhase::Ended { victory: true, until: scene.tick };
        for (play, shape) in
            [&fight, &results].into_iter().flat_map(|it| WINDOWS.map(|shape| (it, shape)))
        {
            let (letters, window) = (ink(&drawn(play, shape)), Vec2::from(shape.0));
            assert!(letters.len() > 300);
            for (index, &area) in letters.iter().enumerate() {
                assert!(Area::around(window / 2.0, window).encloses(area), "{area:?} in {shape:?}");
                let clash = letters[..index].iter().find(|other| other.overlaps(area));
                assert_eq!(clash, None, "{area:?} with {ships} ships in {shape:?}");
            }
        }
    }
}

#[test]
fn text_is_about_ten_pixels_or_more_at_800_by_600_and_is_rasterised_at_full_size_in_4k() {
    for (window, least) in [([800.0, 600.0], 9.9), ([3840.0, 2160.0], 35.0)] {
        let letters = drawn(&crowded(8), (window, 1.0)).letters;
        let sizes = letters.iter().map(|letter| f32::from_bits(letter.glyph.font_size_bits));
        assert!(sizes.reduce(f32::min).unwrap() > least);
    }
}

#[test]
fn nothing_is_drawn_while_the_squad_gathers() {
    let mut play = crowded(2);
    play.room.as_mut().unwrap().scene.run.phase = RunPhase::Gathering;
    let painter = drawn(&play, WINDOWS[0]);
    assert!(painter.letters.is_empty() && painter.pen.indices.is_empty());
}
