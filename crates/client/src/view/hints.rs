//! The lessons of a first run. They come one at a time, and each ends when the player has done it,
//! or has had it on screen for long enough.

use hitstop_predict::ClientEvent;
use hitstop_protocol::state::Ship;
use hitstop_protocol::{Drive, Signal};
use hitstop_sim::Cue;
use strum::{EnumCount, VariantArray};

use crate::view::effects::Fade;
use crate::view::room::RoomScene;

/// Longer than a stray press.
const STEERING_SECONDS: f32 = 1.5;
const PRAISE_SECONDS: f32 = 1.0;
const LESSON_SECONDS: f32 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Lesson {
    Steer,
    Boost,
    Ram,
    Warp,
}

impl Lesson {
    pub const ALL: [Lesson; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();
}

/// The default teaches nothing.
#[derive(Default)]
pub struct Hints {
    /// How many lessons are behind the player, once they have started.
    learned: Option<usize>,
    seconds_steered: f32,
    seconds_shown: f32,
    /// Keeps a lesson that has just been done on screen, so that the player sees that it counted.
    pub praise: Fade,
}

impl Hints {
    /// From the first lesson: `play.hints = Hints::start()`.
    pub fn start() -> Hints {
        Hints { learned: Some(0), ..Hints::default() }
    }

    /// Whether they were started, and every lesson has been done.
    pub fn is_finished(&self) -> bool {
        self.learned == Some(Lesson::ALL.len())
    }

    /// The one to show.
    pub fn lesson(&self) -> Option<Lesson> {
        Lesson::ALL.get(self.learned? - usize::from(self.praise.is_running())).copied()
    }

    /// The player's ship, while a lesson can be shown. A pick or a boss comes first.
    pub fn pupil(room: &RoomScene) -> Option<&Ship> {
        room.piloted_ship().filter(|_| room.offer.is_none() && room.scene.run.boss.sharers == 0)
    }

    pub fn advance(&mut self, seconds: f32, room: &RoomScene) {
        self.praise.advance(seconds);
        let Some(ship) = Hints::pupil(room) else { return };
        self.seconds_shown += seconds;
        if self.seconds_shown > LESSON_SECONDS && self.lesson().is_some() {
            self.move_on();
        }
        if matches!(ship.controls.drive, Drive::Fly(_)) {
            self.seconds_steered += seconds;
        }
        if self.seconds_steered >= STEERING_SECONDS {
            self.pass(Lesson::Steer);
        }
        if ship.flight.boost_left > 0 {
            self.pass(Lesson::Boost);
        }
    }

    pub fn hear(&mut self, event: &ClientEvent, room: &RoomScene) {
        let (ship, lesson) = match *event {
            ClientEvent::Effect(Signal::TboneHit { ship, .. }) => (ship, Lesson::Ram),
            ClientEvent::Cue(Cue::Warp { ship, .. } | Cue::Ability { ship }) => {
                (ship, Lesson::Warp)
            }
            _ => return,
        };
        if Hints::pupil(room).is_some_and(|own| own.id == ship) {
            self.pass(lesson);
        }
    }

    /// What is done before its lesson is shown may have been an accident, and does not count.
    fn pass(&mut self, lesson: Lesson) {
        if self.lesson() == Some(lesson) && !self.praise.is_running() {
            self.move_on();
            self.praise = Fade::over(PRAISE_SECONDS);
        }
    }

    fn move_on(&mut self) {
        (self.learned, self.seconds_shown) = (self.learned.map(|learned| learned + 1), 0.0);
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use hitstop_protocol::{Angle, EnemyId, RamTag, ShipId};

    use super::*;

    fn steering() -> RoomScene {
        let mut room = RoomScene::fighting(2);
        room.scene.ships[0].controls.drive = Drive::Fly(Angle::default());
        room
    }

    fn boosting() -> RoomScene {
        let mut room = RoomScene::fighting(2);
        room.scene.ships[0].flight.boost_left = 5;
        room
    }

    fn ram(seat: u8) -> ClientEvent {
        let (ship, enemy, tag) = (ShipId(seat), EnemyId(0), RamTag::Ram);
        ClientEvent::Effect(Signal::TboneHit { ship, enemy, tag, speed: 1.0, damage: 1.0 })
    }

    fn warp() -> ClientEvent {
        ClientEvent::Cue(Cue::Warp { ship: ShipId(0), from: Vec2::ZERO, to: Vec2::X })
    }

    #[test]
    fn each_lesson_waits_until_the_player_has_done_it() {
        let (mut hints, idle) = (Hints::start(), RoomScene::fighting(2));
        let deeds: [&dyn Fn(&mut Hints); 4] = [
            &|hints| hints.advance(STEERING_SECONDS, &steering()),
            &|hints| hints.advance(0.01, &boosting()),
            &|hints| hints.hear(&ram(0), &idle),
            &|hints| hints.hear(&warp(), &idle),
        ];
        for (index, lesson) in Lesson::ALL.into_iter().enumerate() {
            deeds[index + 1..].iter().for_each(|too_early| too_early(&mut hints));
            hints.hear(&ram(1), &idle);
            hints.advance(10.0, &idle);
            assert_eq!((hints.lesson(), hints.is_finished()), (Some(lesson), false));

            deeds[index](&mut hints);
            assert_eq!((hints.lesson(), hints.praise.is_running()), (Some(lesson), true));
            hints.advance(PRAISE_SECONDS, &idle);
        }
        assert_eq!((hints.lesson(), hints.is_finished()), (None, true));
    }

    #[test]
    fn a_lesson_that_is_ignored_gives_way() {
        let (mut hints, idle) = (Hints::start(), RoomScene::fighting(1));
        for lesson in Lesson::ALL {
            assert_eq!(hints.lesson(), Some(lesson));
            hints.advance(LESSON_SECONDS + 1.0, &idle);
        }
        assert!(hints.is_finished());
    }

    #[test]
    fn nothing_is_learned_while_paused_or_spectating() {
        for is_paused in [true, false] {
            let mut room = steering();
            (room.is_paused, room.is_spectating) = (is_paused, !is_paused);
            let mut hints = Hints::start();
            hints.advance(60.0, &room);
            hints.advance(60.0, &room);
            assert_eq!(hints.lesson(), Some(Lesson::Steer));
        }
    }

    #[test]
    fn hints_that_were_never_started_show_nothing_and_never_finish() {
        let mut hints = Hints::default();
        hints.advance(60.0, &steering());
        assert_eq!((hints.lesson(), hints.is_finished()), (None, false));
    }
}
