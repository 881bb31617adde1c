//! What a player would see go wrong from one frame to the next: jumps, and kills that are undone.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use hitstop_protocol::distance_from_view;

use crate::measure::positions::{Picture, Thing};

const MIN_JUMP: f32 = 10.0;
/// A frame that moves time on by less than this many ticks tells nothing of a thing's speed.
const MIN_STEP: f32 = 0.2;

#[derive(Default)]
pub(crate) struct Continuity {
    last: Option<Arc<Picture>>,
    /// How each ship and each enemy of the last picture had just moved, in units a tick.
    motions: [Vec<Vec2>; 2],
    pub jumps: u64,
    /// Those that no change of the thing's own velocity explains, as a lunge or a boost would.
    pub correction_jumps: u64,
    /// The enemies that were drawn as killed, and whether each was later drawn alive.
    killed: HashMap<u32, bool>,
}

/// How far a thing is from where it would be, had its velocity changed in the best of the ticks between.
fn unexplained(was: &Thing, thing: &Thing, ticks: f32, progress: f32) -> f32 {
    let spans = (1..=ticks.ceil().clamp(1.0, 8.0) as u8).map(|whole| f32::from(whole) + progress);
    let places =
        spans.map(|span| was.position + was.velocity * (ticks - span) + thing.velocity * span);
    places.map(|place| place.distance(thing.position)).fold(f32::MAX, f32::min)
}

impl Continuity {
    pub fn see(&mut self, picture: Arc<Picture>) {
        let last = self.last.replace(picture.clone()).filter(|it| it.positions.fighting);
        let last = last.filter(|_| picture.positions.fighting);
        let (now, before) = (&picture.positions, last.as_ref().map(|it| &it.positions));
        let ticks = last.as_ref().map_or(0.0, |last| {
            now.tick.since(last.positions.tick) as f32 + picture.progress - last.progress
        });
        let is_in_view = |thing: &Thing| distance_from_view(picture.centre, thing.position) == 0.0;

        let lists = [
            (&now.ships, before.map(|it| &it.ships)),
            (&now.enemies, before.map(|it| &it.enemies)),
        ];
        for (kind, (things, earlier)) in lists.into_iter().enumerate() {
            let motions = std::mem::take(&mut self.motions[kind]);
            let mut earlier = earlier.into_iter().flatten().zip(motions).peekable();
            for thing in things {
                while earlier.next_if(|(it, _)| it.id < thing.id).is_some() {}
                let was = earlier.next_if(|(it, _)| it.id == thing.id);
                let has_warped = |was: &Thing| thing.warp_cooldown.abs_diff(was.warp_cooldown) > 60;
                let mut motion = thing.velocity;
                if let Some((was, last_motion)) = was.filter(|(was, _)| !has_warped(was)) {
                    let miss = thing.position.distance(was.position + last_motion * ticks);
                    if miss > MIN_JUMP && is_in_view(thing) {
                        self.jumps += 1;
                        self.correction_jumps +=
                            u64::from(unexplained(was, thing, ticks, picture.progress) > MIN_JUMP);
                    }
                    if ticks >= MIN_STEP {
                        motion = (thing.position - was.position) / ticks;
                    }
                }
                self.motions[kind].push(motion);

                let was_dead = was.map(|(was, _)| was.is_dead);
                if kind == 1 && thing.is_dead && is_in_view(thing) {
                    self.killed.entry(thing.id).or_default();
                } else if kind == 1 && !thing.is_dead && was_dead != Some(false) {
                    self.killed.entry(thing.id).and_modify(|is_undone| *is_undone = true);
                }
            }
        }
    }

    pub fn undone_kill_share(&self) -> f64 {
        self.killed.values().filter(|&&is_undone| is_undone).count() as f64
            / self.killed.len().max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use hitstop_clock::Tick;

    use super::*;
    use crate::measure::positions::Positions;

    /// One enemy, drawn for each tick at this x, and dead or not.
    fn watch(frames: &[(f32, bool)]) -> Continuity {
        let mut continuity = Continuity::default();
        for (tick, &(x, is_dead)) in (0..).map(Tick).zip(frames) {
            let enemy = Thing {
                id: 7,
                position: Vec2::X * x,
                lag: Vec2::ZERO,
                velocity: Vec2::X * 20.0,
                is_dead,
                warp_cooldown: 0,
            };
            let positions =
                Positions { tick, fighting: true, ships: Vec::new(), enemies: vec![enemy] };
            continuity.see(Arc::new(Picture {
                positions,
                progress: 0.0,
                viewed: Default::default(),
                centre: Vec2::ZERO,
            }));
        }
        continuity
    }

    #[test]
    fn speed_is_no_jump_and_a_sudden_change_of_it_is_one() {
        assert_eq!(watch(&[0.0, 20.0, 45.0, 70.0].map(|x| (x, false))).jumps, 0);
        let snapped = watch(&[0.0, 20.0, 55.0, 90.0].map(|x| (x, false)));
        assert_eq!((snapped.jumps, snapped.correction_jumps), (1, 1));
    }

    #[test]
    fn a_kill_is_undone_only_if_its_enemy_is_drawn_alive_again() {
        assert_eq!(watch(&[false, true, true].map(|it| (0.0, it))).undone_kill_share(), 0.0);
        assert_eq!(watch(&[false, true, false, true].map(|it| (0.0, it))).undone_kill_share(), 1.0);
    }
}
