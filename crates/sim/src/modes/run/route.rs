//! The vote on the next sector, and the jump there.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Build, Flight, Loot, Path, Pickup, Run, Vote};
use hitstop_protocol::{AfterSeconds, EnemyId, SectorKind, ShipId};

use super::Director;
use super::events::draw_unseen;
use crate::Terrain;
use crate::setting::{Draw, Setting};
use crate::ships::berth;

/// Where the boxes that were left lying stand after a jump: in a row from here.
const BOX_ROW: (Vec2, Vec2) = (Vec2::new(-144.0, -170.0), Vec2::new(96.0, 0.0));
const BOXES_IN_A_ROW: usize = 4;

/// `None` with fewer than two sectors to choose from.
pub(super) fn open_vote(
    setting: &Setting,
    run: &Run,
    director: &Director,
    now: Tick,
    seconds: f32,
) -> Option<Vote> {
    let (mut dice, mut seen) = (setting.dice(run, Draw::Sectors, 0), director.sectors_seen);
    let all = 0..setting.sectors.len() as u8;
    let first = draw_unseen(all.clone(), &mut seen, &mut dice)?;
    let second = draw_unseen(all.filter(|&it| it != first), &mut seen, &mut dice)?;
    Some(Vote { options: [first, second].map(SectorKind), until: now.after_seconds(seconds) })
}

/// All that a jump moves or leaves behind.
#[derive(SystemParam)]
pub(crate) struct SectorJump<'w, 's> {
    ships: Query<'w, 's, (&'static ShipId, &'static Build, &'static mut Flight)>,
    enemies: Query<'w, 's, Entity, With<EnemyId>>,
    objects: Query<'w, 's, (Entity, &'static mut Path, Option<&'static Loot>)>,
    commands: Commands<'w, 's>,
}

impl SectorJump<'_, '_> {
    /// `None` while there is time left and someone has yet to vote.
    pub(super) fn winner(&self, vote: Vote, now: Tick) -> Option<SectorKind> {
        let votes = || self.ships.iter().map(|(_, build, _)| build.picks.vote);
        let [first, second] =
            vote.options.map(|it| votes().filter(|&cast| cast == Some(it)).count());
        let is_closed = now.has_reached(vote.until) || votes().all(|cast| cast.is_some());
        is_closed.then_some(vote.options[usize::from(second > first)])
    }

    /// Takes the squad and its loot to the middle of a new arena. The orbs count at once.
    pub(super) fn jump(&mut self, setting: &Setting, run: &mut Run, sector: SectorKind) {
        let spec = &setting[sector];
        (run.sector, run.vote) = (Some(sector), None);
        run.arena = setting.new_arena(run, spec.arena.plan());
        run.level_ups = run.level_ups.saturating_add(spec.reward.level_ups.into());
        for (&id, _, mut flight) in &mut self.ships {
            // The middle of every arena is clear.
            (flight.position, flight.velocity) =
                (berth(&Terrain::default(), id, Vec2::ZERO), Vec2::ZERO);
        }
        self.enemies.iter().for_each(|enemy| self.commands.entity(enemy).despawn());
        let mut boxes = 0;
        for (entity, mut path, loot) in &mut self.objects {
            match loot {
                Some(&Loot { pickup: Pickup::Xp(worth), squad_size, .. }) => {
                    setting.levelling.earn(run, worth, squad_size)
                }
                Some(_) => {
                    path.position = BOX_ROW.0 + BOX_ROW.1 * (boxes % BOXES_IN_A_ROW) as f32;
                    boxes += 1;
                    continue;
                }
                None => {}
            }
            self.commands.entity(entity).despawn();
        }
    }
}
