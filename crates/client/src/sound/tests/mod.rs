//! These listen to the samples that a device would be given.

mod catalogue;
mod mixing;
mod play;

use std::sync::Arc;

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_predict::ClientEvent;
use hitstop_protocol::state::RunPhase;
use hitstop_protocol::{EnemyId, EnemyKind, ShipClass, ShipId, Signal};
use hitstop_sim::{Content, new_ship};

use super::catalogue::Sound;
use super::synth::frames_in;
use super::{Audio, Volume, mix};
use crate::view::room::RoomScene;

const PLAYER: ShipId = ShipId(0);
const TEAMMATE: ShipId = ShipId(1);
const FULL: Volume = Volume { master: 1.0, effects: 1.0, music: 1.0 };

/// Two ships at the origin, in a fight.
fn room() -> RoomScene {
    let mut room = RoomScene::new(PLAYER, Content::built_in(), Arc::default());
    let ship = |id| new_ship(&room.content, id, ShipClass(0), Vec2::ZERO);
    room.scene.ships = vec![ship(PLAYER), ship(TEAMMATE)];
    room.scene.run.phase = RunPhase::Fighting { from: Tick(0) };
    room
}

fn kill(kind: EnemyKind, position: Vec2) -> ClientEvent {
    ClientEvent::Effect(Signal::EnemyKill { ship: PLAYER, enemy: EnemyId(0), kind, position })
}

/// Speakers, with the test in the place of the device.
struct TestMixer {
    audio: Audio,
    mix: Box<dyn Iterator<Item = f32>>,
}

impl TestMixer {
    fn new(volume: Volume) -> TestMixer {
        let mut audio = Audio::default();
        audio.set_volume(volume);
        TestMixer { mix: Box::new(mix::mix(Arc::downgrade(&audio.commands))), audio }
    }

    /// Left and right samples in turn.
    fn record(&mut self, seconds: f32) -> Vec<f32> {
        self.mix.by_ref().take(2 * frames_in(seconds)).collect()
    }
}

fn take_sounds(audio: &Audio) -> Vec<Sound> {
    audio.commands.lock().collect().requests.iter().map(|request| request.sound).collect()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample.abs()).max_by(f32::total_cmp).unwrap()
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}
