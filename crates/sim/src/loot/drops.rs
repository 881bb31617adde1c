use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Loot, Pickup, Rank, Run, Species};
use hitstop_protocol::{AfterSeconds, Signal};

use crate::combat::MILESTONES;
use crate::content::{EnemyRole, LevelSpec};
use crate::objects::{Launcher, at_rest};
use crate::setting::{Now, Setting};
use crate::{Content, Dice, TickOutcome};

/// The room that loot keeps from asteroids and walls.
pub(super) const LOOT_RADIUS: f32 = 12.0;
const SCATTER: f32 = 45.0;
const BOX_PITCH: f32 = 96.0;
/// Keeps the dice of loot apart from those of spawns.
pub(crate) const SALT: u64 = 0x6c6f_6f74;

/// Everything is dropped through this, so nothing can land in an asteroid.
struct Dropper<'a, 'w, 's> {
    launcher: Launcher<'w, 's>,
    setting: &'a Setting,
    now: Tick,
    dice: Dice,
    orbs: usize,
    squad_size: u8,
    /// XP that goes to the squad at once.
    bonus_xp: u32,
}

impl Dropper<'_, '_, '_> {
    fn drop_at(&mut self, pickup: Pickup, position: Vec2) {
        let rules = &self.setting.loot;
        let seconds = match pickup {
            Pickup::Xp(0) => return,
            Pickup::Xp(value) if self.orbs >= rules.most_orbs => return self.award(value),
            Pickup::Xp(_) => {
                self.orbs += 1;
                rules.orb_seconds
            }
            _ => rules.box_seconds,
        };
        let position = self.setting.terrain.push_off(position, LOOT_RADIUS);
        let loot = Loot { pickup, owner: None, squad_size: self.squad_size };
        self.launcher.launch(at_rest(position, self.now.after_seconds(seconds)), loot);
    }

    fn drop_near(&mut self, pickup: Pickup, position: Vec2) {
        let offset = self.dice.in_ring(SCATTER / 2.0, SCATTER);
        self.drop_at(pickup, position + offset);
    }

    fn award(&mut self, xp: u32) {
        self.bonus_xp = self.bonus_xp.saturating_add(xp);
    }

    fn drop_boxes(&mut self, count: u8, position: Vec2) {
        // They stand in a row, so that no badge or name covers another.
        for place in 0..count {
            let pickup =
                if self.dice.fraction() < 0.5 { Pickup::WeaponBox } else { Pickup::ArtifactBox };
            let across = (f32::from(place) - f32::from(count - 1) / 2.0) * BOX_PITCH;
            self.drop_at(pickup, position + Vec2::X * across);
        }
    }
}

pub(crate) fn orb_value(content: &Content, level: &LevelSpec, species: &Species) -> u32 {
    let rank = if species.rank == Rank::Common { 1.0 } else { content.enemy_rules.elite.xp };
    let tier = 1.0 + content.loot.tier_xp * f32::from(species.tier);
    (content[species.kind].xp * content.loot.xp_factor * level.depth_xp * tier * rank).ceil() as u32
}

pub(crate) fn drop_loot(
    launcher: Launcher,
    pickups: Query<(), With<Loot>>,
    mut run: ResMut<Run>,
    outcome: Res<TickOutcome>,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    let progress = run.progress();
    let (level, rules) = (&setting[progress], &setting.loot);
    let dice = Dice::new(
        run.plan.seed ^ SALT,
        progress.index.into(),
        Tick(now.0.since(progress.began) as u32),
    );
    let mut loot = Dropper {
        launcher,
        setting: &setting,
        now: now.0,
        dice,
        orbs: pickups.count(),
        squad_size: run.seats.count(),
        bonus_xp: 0,
    };

    let richness = 1.0 + run.sector.map_or(0.0, |sector| setting[sector].reward.xp_share);
    let levelling = &setting.levelling;
    let level_up = levelling.cost(run.level_ups) as f32 * levelling.squad_factor(loot.squad_size);
    for &(ref species, position) in &outcome.handover.deaths {
        let worth = orb_value(&setting, level, species) as f32 * richness;
        // Most orbs are worth 1 or 2, so the fraction must count by chance.
        let lucky = if richness > 1.0 { loot.dice.fraction() } else { 0.0 };
        loot.drop_at(Pickup::Xp((worth + lucky) as u32), position);
        if setting[species.kind].role == EnemyRole::Champion {
            loot.award(rules.boss_bonus_xp);
            loot.drop_boxes(rules.boxes.champion, position);
        } else if species.rank != Rank::Common {
            let leads = species.rank == Rank::PackLeader;
            loot.award(rules.elite_bonus_xp);
            loot.drop_boxes(
                if leads { rules.boxes.pack_leader } else { rules.boxes.elite },
                position,
            );
        }
    }
    for &(kind, position) in &outcome.handover.broken_props {
        let spec = &setting[kind];
        let orb = Pickup::Xp((spec.orb_share * level_up).ceil() as u32);
        (0..spec.orbs).for_each(|_| loot.drop_near(orb, position));
        spec.drop.into_iter().for_each(|pickup| loot.drop_at(pickup, position));
    }
    if let (Some(position), Some(event)) = (outcome.handover.event_won_at, run.event) {
        loot.award((setting[event.kind].orb_share * level_up) as u32);
        loot.drop_boxes(setting[event.kind].boxes, position);
    }
    for signal in &outcome.signals {
        match *signal {
            Signal::KillStreakMilestone { kills, .. } => {
                let reached =
                    MILESTONES.into_iter().zip(rules.milestone_xp).find(|&(at, _)| at == kills);
                loot.award(reached.map_or(0, |(_, xp)| xp));
            }
            Signal::BossKill { .. } => {
                loot.award(rules.boss_bonus_xp);
                run.bosses_fallen = run.bosses_fallen.saturating_add(1);
            }
            _ => {}
        }
    }
    setting.levelling.earn(&mut run, loot.bonus_xp, loot.squad_size);
}
