use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_clock::Scope;
use hitstop_protocol::state::{Loot, Species};
use hitstop_protocol::{
    DamageRecord, EnemyKind, Freeze, HitKind, Impact, MAX_SHIPS, ObjectId, PlayerHit, PropKind,
    ShipId, ShipSet, Signal, WeaponHitRecord,
};

use crate::Cue;
use crate::space::GridEntry;

/// What one tick yields besides the next state.
#[derive(Resource, Clone, Debug, Default)]
pub struct TickOutcome {
    /// In the order in which they happened.
    pub signals: Vec<Signal>,
    /// One for each call to the player damage chain.
    pub damage_records: Vec<DamageRecord>,
    pub weapon_hits: Vec<WeaponHitRecord>,
    /// Whose hit made each kill, and of what kind it was.
    pub kills: Vec<(ShipId, HitKind)>,
    /// The shield and health that enemies lost to each ship's hits. Like hits in a row are added up.
    pub damage_dealt: Vec<(ShipId, HitKind, f32)>,
    /// Each ship that has just revived a teammate.
    pub revivers: Vec<ShipId>,
    pub cues: Vec<Cue>,
    /// In order of ship. At most one is a room freeze.
    pub freezes: Vec<Freeze>,
    pub(crate) handover: Handover,
}

/// What one stage of a tick leaves for a later one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Handover {
    pub warps: Vec<(ShipId, Vec2, Vec2)>,
    /// The ships that have begun a boost, and those that have used their ability.
    pub boosters: ShipSet,
    pub ability_users: ShipSet,
    /// What enemies' attacks have called up: a kind, how many, their tier and where.
    pub summons: Vec<(EnemyKind, u8, u8, Vec2)>,
    /// Where an event that has been won leaves its reward.
    pub event_won_at: Option<Vec2>,
    pub shot_contacts: Vec<ShotContact>,
    /// Hits on ships that their own attacks provoked.
    pub retaliations: Vec<(ShipId, PlayerHit)>,
    /// Each ship's call for a freeze, merged but not yet put to its budget.
    pub impacts: [Option<Impact>; MAX_SHIPS],
    pub deaths: Vec<(Species, Vec2)>,
    pub broken_props: Vec<(PropKind, Vec2)>,
    pub collected: Vec<(ShipId, Loot)>,
    /// The ships that have had their [`Cue::WeaponHit`].
    pub hitters: ShipSet,
}

impl TickOutcome {
    pub fn room_freeze(&self) -> Option<Freeze> {
        self.freezes.iter().copied().find(|freeze| freeze.scope == Scope::Room)
    }
    pub(crate) fn call_for_freeze(&mut self, ship: ShipId, impact: Impact) {
        let held = &mut self.handover.impacts[usize::from(ship.0)];
        *held = Some(impact.merged_onto(*held));
    }

    pub(crate) fn note_damage(&mut self, ship: ShipId, kind: HitKind, amount: f32) {
        match self.damage_dealt.last_mut() {
            Some(last) if (last.0, last.1) == (ship, kind) => last.2 += amount,
            _ => self.damage_dealt.push((ship, kind, amount)),
        }
    }

    /// Keeps the memory for the next tick.
    pub(crate) fn clear(&mut self) {
        self.signals.clear();
        self.damage_records.clear();
        self.weapon_hits.clear();
        self.kills.clear();
        self.damage_dealt.clear();
        self.revivers.clear();
        self.cues.clear();
        self.freezes.clear();
        let handover = &mut self.handover;
        handover.warps.clear();
        (handover.boosters, handover.ability_users, handover.event_won_at) = Default::default();
        handover.summons.clear();
        handover.shot_contacts.clear();
        handover.retaliations.clear();
        handover.impacts = [None; MAX_SHIPS];
        handover.deaths.clear();
        handover.broken_props.clear();
        handover.collected.clear();
        handover.hitters = ShipSet::default();
    }
}

/// An enemy that a shot touches, and hits unless it is dead or the shot is spent by then.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShotContact {
    /// The shot, and then the order in which it meets its enemies.
    pub order: (ObjectId, usize),
    pub shot: Entity,
    pub enemy: GridEntry,
}
