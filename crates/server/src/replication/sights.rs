//! The signals that go to whoever can see them, as bytes allow.

use glam::Vec2;
use hitstop_protocol::state::Enemy;
use hitstop_protocol::{Audience, Signal, TimedSignal, distance_from_view, wire};

use super::roll::Roll;

/// A client's share of bytes holds only a few, so a great slaughter is sampled.
const MOST_OFFERED: usize = 512;

struct Sight {
    signal: TimedSignal,
    order: usize,
    place: Vec2,
    bytes: usize,
}

/// Those since the last snapshot, the most striking first.
#[derive(Default)]
pub(super) struct Sights(Vec<Sight>);

impl Sights {
    pub fn gather(&mut self, signals: &[TimedSignal], enemies: &Roll<Enemy>) {
        let ranked = (0..=DULLEST).flat_map(|rank| {
            signals.iter().enumerate().filter(move |(_, it)| dullness(&it.signal) == rank)
        });
        let placed = ranked.filter_map(|(order, &signal)| {
            let Audience::Onlookers(enemy) = signal.signal.audience() else { return None };
            Some(Sight {
                signal,
                order,
                place: enemies.position_of(enemy)?,
                bytes: wire::encoded_len(&signal),
            })
        });
        self.0.clear();
        self.0.extend(placed.take(MOST_OFFERED));
    }

    /// Those in a view that fit in `bytes`, in the order in which they happened.
    pub fn choose(&self, centre: Vec2, mut bytes: usize) -> Vec<TimedSignal> {
        let fitting = self.0.iter().filter(|sight| {
            let is_chosen = sight.bytes <= bytes && distance_from_view(centre, sight.place) == 0.0;
            bytes -= if is_chosen { sight.bytes } else { 0 };
            is_chosen
        });
        let mut chosen: Vec<&Sight> = fitting.collect();
        chosen.sort_unstable_by_key(|sight| sight.order);
        chosen.iter().map(|sight| sight.signal).collect()
    }
}

const DULLEST: u8 = 3;

fn dullness(signal: &Signal) -> u8 {
    match signal {
        Signal::TboneHit { .. } => 0,
        Signal::EnemyKill { .. } => 1,
        Signal::DamageDealt { .. } => 2,
        _ => DULLEST,
    }
}
