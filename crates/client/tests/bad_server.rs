//! Whatever a server sends that the client accepts, the client can also draw.

use glam::Vec2;
use hitstop::render::frame::Frame;
use hitstop::render::hud::{self, HudPlayer, Prompts};
use hitstop::view::play::Play;
use hitstop_harness::impostor::{Impostor, honest_greeting};
use hitstop_join::DisconnectReason;
use hitstop_net::Message;
use hitstop_protocol::{Downstream, Welcome, wire};
use hitstop_sim::{Content, Dice, Sim};

const SEEDS: u64 = 400;
const FRAMES: usize = 6;
const SECONDS: f32 = 1.0 / 30.0;

/// With a byte changed, or a few that make an extreme number, so long as it can still be read.
fn changed(honest: &[u8], can_be_read: impl Fn(&[u8]) -> bool, dice: &mut Dice) -> Vec<u8> {
    let extremes = [f32::NAN, f32::INFINITY, f32::MAX, -1.0, 1e14, 4e8, 1e-30, 0.0];
    let attempt = || {
        let (mut bytes, byte) = (honest.to_vec(), dice.between(0.0, 256.0) as u8);
        let patch = match dice.fraction() < 0.5 {
            true => &[byte][..],
            false => &extremes[usize::from(byte) % extremes.len()].to_le_bytes(),
        };
        let at = dice.between(0.0, (bytes.len() + 1 - patch.len()) as f32) as usize;
        bytes[at..][..patch.len()].copy_from_slice(patch);
        bytes
    };
    std::iter::repeat_with(attempt).find(|bytes| can_be_read(bytes)).unwrap()
}

#[test]
fn changed_worlds_and_snapshots_never_panic_the_game_or_its_picture() {
    let (honest, prompts) = (honest_greeting(), Prompts::default());
    let rules = wire::decode::<Welcome>(&honest.welcome).unwrap().rules;
    let player = HudPlayer { shows_net_graph: true, ..HudPlayer::idle(&prompts) };
    let (mut frame, mut survived) = (Frame::default(), 0);
    for seed in 0..SEEDS {
        let (mut impostor, mut play) = (Impostor::new(&honest.welcome), Play::new());
        let dice = &mut Dice::new(seed, 0, Default::default());
        let is_world = |bytes: &[u8]| Sim::restore(Content::built_in(), rules, bytes).is_ok();
        impostor
            .send_world(&(0..4).fold(honest.world.clone(), |it, _| changed(&it, is_world, dice)));
        for snapshot in &honest.snapshots[..FRAMES] {
            let bytes = wire::encode(&Downstream::Snapshot(snapshot.clone()));
            let is_snapshot = |bytes: &[u8]| wire::decode::<Downstream>(bytes).is_ok();
            let is_changed = seed % 2 == 0;
            impostor.send(Message::Unreliable(if is_changed {
                changed(&bytes, is_snapshot, dice)
            } else {
                bytes
            }));
            impostor.frame();
            play.advance(SECONDS);
            play.refresh(&mut impostor.client);
            impostor.events.iter().for_each(|event| play.hear(event));
            let fight = play.room.as_ref().map(|room| (room, &play.effects));
            frame.prepare(Vec2::new(1280.0, 720.0), SECONDS, fight, |painter, world| {
                hud::draw(painter, &play, world, &player);
            });
        }
        assert_ne!(impostor.ended, Some(DisconnectReason::GameFailed), "seed {seed}");
        survived += u64::from(impostor.client.game().is_some());
    }
    assert!(survived > SEEDS / 2, "only {survived} cases were drawn to their end");
}
