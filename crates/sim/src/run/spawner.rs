use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::{TICK_SECONDS, Tick, ticks};
use hitstop_protocol::state::{Body, Health, Mortality, Run, RunPhase};
use hitstop_protocol::{EnemyId, EnemyKind};
use serde::Serialize;

use crate::Dice;
use crate::content::Waves;
use crate::enemies::new_enemy;
use crate::ships::Squad;
use crate::tick::{Now, Setting};

/// Enemies appear in this ring around a ship, and never nearer than its inner edge to any ship.
const WAVE_RING: (f32, f32) = (520.0, 800.0);
const HORDE_NEAREST: f32 = 250.0;
/// A wave's enemy that is left this far behind is removed.
const WAVE_REACH: f32 = 1500.0;
const PLACEMENT_TRIES: usize = 8;

/// What a room sends against its squad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Opposition {
    /// Only the enemies that are added by hand.
    #[default]
    None,
    Waves,
    /// This many live enemies at all times, for load.
    Horde(u32),
}

#[derive(Resource, Clone, Debug, Default, Serialize)]
pub(crate) struct Spawner {
    pub opposition: Opposition,
    next_id: u32,
    /// The fraction of an enemy that the trickle has built up.
    due: f32,
}

impl Spawner {
    pub fn take_id(&mut self) -> EnemyId {
        let id = EnemyId(self.next_id);
        self.next_id = self.next_id.wrapping_add(1);
        id
    }

    /// Moves the run on to this tick's wave, and returns how many enemies arrive.
    fn arrivals(&mut self, waves: &Waves, run: &mut Run, elapsed: i32) -> usize {
        let wave_ticks = i32::from(ticks(waves.seconds_per_wave).max(1));
        let wave = u16::try_from(elapsed / wave_ticks + 1).unwrap_or(u16::MAX);
        let burst = if wave == run.wave { 0.0 } else { waves.burst };
        run.wave = wave;
        let growth = (1.0 + waves.count_growth * f32::from(wave - 1))
            * (1.0 + waves.squad_growth * f32::from(run.seats.count().saturating_sub(1)));
        self.due += (burst + waves.trickle_per_second * TICK_SECONDS) * growth;
        let whole = self.due as usize;
        self.due -= whole as f32;
        whole
    }
}

pub(crate) fn oppose(
    mut spawner: ResMut<Spawner>,
    mut run: ResMut<Run>,
    enemies: Query<(Entity, &Body, &Health)>,
    squad: Res<Squad>,
    setting: Res<Setting>,
    now: Res<Now>,
    mut commands: Commands,
) {
    let RunPhase::Fighting { from } = run.phase else { return };
    let (arrivals, most, ring, reach) = match spawner.opposition {
        Opposition::None => return,
        Opposition::Waves => {
            let arrivals = spawner.arrivals(&setting.waves, &mut run, now.0.since(from));
            (arrivals, setting.waves.most_enemies, WAVE_RING, WAVE_REACH)
        }
        Opposition::Horde(size) => {
            let reach = (15.0 * (size as f32).sqrt()).max(800.0);
            (usize::MAX, size as usize, (HORDE_NEAREST, reach), reach)
        }
    };

    let mut living = 0;
    for (entity, body, _) in enemies.iter().filter(|(.., h)| h.mortality == Mortality::Living) {
        if squad.members().iter().any(|member| member.position.distance(body.position) <= reach) {
            living += 1;
        } else {
            commands.entity(entity).despawn();
        }
    }

    let tier = u8::try_from(run.wave.saturating_sub(1)).unwrap_or(u8::MAX);
    for _ in 0..arrivals.min(most.saturating_sub(living)) {
        let id = spawner.take_id();
        // Counted from the start of the run, so that a seed plays the same however long it waited.
        let mut dice = Dice::new(setting.rules.seed, id.0, Tick(now.0.since(from) as u32));
        let Some(kind) = pick_kind(&setting, run.wave, &mut dice) else { continue };
        if let Some(position) = place(&setting, &squad, ring, setting[kind].radius, &mut dice) {
            commands.spawn(new_enemy(&setting, id, kind, tier, position, now.0));
        }
    }
}

/// Where there are no waves, every kind takes part.
fn pick_kind(setting: &Setting, wave: u16, dice: &mut Dice) -> Option<EnemyKind> {
    let mix = setting.waves.mix.iter().filter(|mix| wave == 0 || wave >= mix.from_wave);
    setting.enemy_named(dice.pick(mix.map(|mix| (&mix.enemy, mix.weight)))?)
}

fn place(
    setting: &Setting,
    squad: &Squad,
    (nearest, furthest): (f32, f32),
    radius: f32,
    dice: &mut Dice,
) -> Option<Vec2> {
    (0..PLACEMENT_TRIES).find_map(|_| {
        let anchor = dice.pick(squad.flying().map(|member| (member.position, 1.0)))?;
        let position = setting.terrain.push_off(anchor + dice.in_ring(nearest, furthest), radius);
        (squad.way_to_nearest(position)?.length() >= nearest).then_some(position)
    })
}
