//! Corrections are hidden in the picture, and never in the state. A thing that a rewind has moved is
//! drawn where it was, and a critically damped spring draws it to where it is.

use std::mem;
use std::time::Duration;

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Object, Role, Scene};
use hitstop_protocol::{EnemyId, ObjectId, ShipId, TICK_SECONDS};
use hitstop_sim::Sim;

/// The spring's rate, each second. Nine tenths of a correction are gone after 4 divided by this.
const STIFFNESS: f32 = 25.0;
/// An enemy or an object that is corrected by more than this is taken to be another, and is not slid there.
const MAX_GLIDE: f32 = 150.0;
/// A ship's boost can go unseen for the whole depth of a prediction.
const MAX_SHIP_GLIDE: f32 = 700.0;
const UNNOTICEABLE: f32 = 0.25;
/// Besides the spring, a correction is worn down at an enemy's walking pace, so that a small one
/// does not linger.
const MIN_SPEED: f32 = 90.0;
/// How many like objects are searched for the one that an object was.
const MAX_CANDIDATES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Smoothed {
    Ship(ShipId),
    Enemy(EnemyId),
    Object(ObjectId),
}

/// From where a thing is to where it is drawn.
#[derive(Clone, Copy, Default)]
struct Offset {
    length: Vec2,
    speed: Vec2,
}

#[derive(Default)]
pub(crate) struct Smoothing {
    /// In order of subject.
    offsets: Vec<(Smoothed, Offset)>,
    /// The prediction before a rewind, and after it.
    before: Scene,
    after: Scene,
}

fn offset_of(offsets: &[(Smoothed, Offset)], subject: Smoothed) -> Offset {
    let place = offsets.binary_search_by_key(&subject, |it| it.0);
    place.map(|place| offsets[place].1).unwrap_or_default()
}

/// One wrong guess renumbers all later objects, so they are known by what they are and when they end.
fn launch(object: &Object) -> (u32, u8, u8, u8) {
    let Tick(expires) = object.path.expires;
    match &object.role {
        Role::Shot(shot) => (expires, 0, shot.ship.0, shot.weapon.0),
        Role::EnemyShot(shot) => (expires, 1, shot.kind.0, 0),
        Role::Zone(_) => (expires, 2, 0, 0),
        Role::Pickup(_) => (expires, 3, 0, 0),
        Role::Prop(prop) => (expires, 4, prop.kind.0, 0),
        Role::Launched(body) => (expires, 5, body.ship.0, body.kind.0),
    }
}

impl Smoothing {
    /// Notes where things were before a rewind.
    pub fn before(&mut self, sim: &Sim) {
        sim.capture(&mut self.before);
    }

    /// Keeps each thing where it was drawn, now that re-simulation has moved it.
    /// Returns how far that moved `own`.
    pub fn after(&mut self, sim: &Sim, own: ShipId) -> f32 {
        sim.capture(&mut self.after);
        let (Smoothing { before, after, offsets }, mut own_correction) = (self, 0.0);
        let earlier = mem::take(offsets);
        let mut carry = |was: Smoothed, is: Smoothed, correction: Vec2, longest: f32| {
            let mut offset = offset_of(&earlier, was);
            offset.length += correction;
            offsets.extend(
                (UNNOTICEABLE..longest).contains(&offset.length.length()).then_some((is, offset)),
            );
        };

        for ship in &after.ships {
            let Some(was) = before.ship(ship.id) else { continue };
            let (subject, correction) =
                (Smoothed::Ship(ship.id), was.flight.position - ship.flight.position);
            // A warp that was not foreseen is still a jump.
            if was.flight.warp_cooldown.abs_diff(ship.flight.warp_cooldown) < 60 {
                carry(subject, subject, correction, MAX_SHIP_GLIDE);
            }
            own_correction = if ship.id == own { correction.length() } else { own_correction };
        }

        let mut places: Vec<_> =
            before.enemies.iter().map(|it| (it.id, it.body.position)).collect();
        places.sort_unstable_by_key(|place| place.0);
        for enemy in &after.enemies {
            if let Ok(index) = places.binary_search_by_key(&enemy.id, |place| place.0) {
                let subject = Smoothed::Enemy(enemy.id);
                carry(subject, subject, places[index].1 - enemy.body.position, MAX_GLIDE);
            }
        }

        before.objects.sort_by_cached_key(launch);
        for object in &after.objects {
            let first = before.objects.partition_point(|it| launch(it) < launch(object));
            let like = before.objects[first..].iter().take_while(|it| launch(it) == launch(object));
            let way = |was: &Object| was.path.position - object.path.position;
            let nearest =
                like.take(MAX_CANDIDATES).min_by_key(|it| way(it).length_squared().to_bits());
            if let Some(was) = nearest {
                carry(Smoothed::Object(was.id), Smoothed::Object(object.id), way(was), MAX_GLIDE);
            }
        }
        offsets.sort_unstable_by_key(|it| it.0);
        own_correction
    }

    pub fn fade(&mut self, elapsed: Duration) {
        let seconds = elapsed.as_secs_f32();
        let kept = libm::expf(-STIFFNESS * seconds);
        self.offsets.retain_mut(|(_, Offset { length, speed })| {
            let travel = (*speed + *length * STIFFNESS) * seconds;
            (*length, *speed) = ((*length + travel) * kept, (*speed - travel * STIFFNESS) * kept);
            *length = length.move_towards(Vec2::ZERO, MIN_SPEED * seconds);
            // What is left of the spring's speed must not carry it past its place.
            *speed = speed.clamp_length_max(STIFFNESS * length.length());
            length.length() >= UNNOTICEABLE
        });
    }

    /// Moves things on by `progress` of a tick. Drawing ahead of the newest tick, and not behind it,
    /// lets a freeze show the moment of impact.
    pub fn apply(&self, scene: &mut Scene, progress: f32) {
        let ahead = if scene.run.is_fighting(scene.tick) { progress } else { 0.0 };
        let shift = |subject, velocity: Vec2| {
            velocity * ahead * TICK_SECONDS + offset_of(&self.offsets, subject).length
        };
        for ship in &mut scene.ships {
            ship.flight.position += shift(Smoothed::Ship(ship.id), ship.flight.velocity);
        }
        for enemy in &mut scene.enemies {
            let offset = offset_of(&self.offsets, Smoothed::Enemy(enemy.id)).length;
            enemy.body.position += enemy.drawing_offset(scene.tick, ahead) + offset;
        }
        for object in &mut scene.objects {
            object.path.position += shift(Smoothed::Object(object.id), object.path.velocity);
        }
    }
}
