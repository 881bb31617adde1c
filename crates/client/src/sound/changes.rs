//! Sounds for what has no event, found by comparing each frame's room with the last.

use std::collections::HashSet;

use hitstop_clock::Tick;
use hitstop_protocol::state::{Enemy, Phase, Run, RunPhase, Ship};
use hitstop_protocol::{EnemyId, ShipId};
use hitstop_sim::content::{AttackEffect, EnemyRole};
use hitstop_sim::{LifeStage, life_stage};

use super::catalogue::Sound;
use super::request::SoundRequest;
use crate::view::room::RoomScene;

/// A bullet this fast cannot be dodged on sight.
const SNIPING_SPEED: f32 = 500.0;
/// A teammate's fall or return is heard from anywhere, at this gain.
const SQUAD_NEWS_GAIN: f32 = 0.6;

#[derive(Default)]
pub struct Changes {
    last: Option<LastFrame>,
}

impl Changes {
    /// The first sight of a room is silent: what happened before joining is not news.
    pub fn notice(&mut self, room: Option<&RoomScene>) -> Vec<SoundRequest> {
        let before = std::mem::replace(&mut self.last, room.map(LastFrame::of));
        let (Some(room), Some(before), Some(now)) = (room, before, &self.last) else {
            return Vec::new();
        };
        let mut requests: Vec<SoundRequest> = now.run_news(&before).map(SoundRequest::to).collect();
        // Between runs ships are put back as new, which is neither a revival nor a recharge.
        if before.is_fighting() {
            let ships = room.scene.ships.iter();
            requests.extend(ships.filter_map(|ship| ship_news(ship, &before, room)));
        }
        let is_fresh = |(enemy, _): &(&Enemy, Sound)| !before.winding_up.contains(&enemy.id);
        let warn =
            |(enemy, sound): (&Enemy, _)| SoundRequest::to(sound).at(enemy.body.position, room);
        requests.extend(heavy_attacks(room).filter(is_fresh).map(warn));
        requests
    }
}

/// As much of one frame's room as the next is compared with.
struct LastFrame {
    tick: Tick,
    run: Run,
    /// The number that the countdown shows.
    count: Option<u32>,
    ships: Vec<(ShipId, ShipState)>,
    winding_up: HashSet<EnemyId>,
}

impl LastFrame {
    fn of(room: &RoomScene) -> LastFrame {
        let count = match room.scene.run.phase {
            RunPhase::Fighting { from } if room.is_counting_down() => {
                Some(room.seconds_to(from).ceil() as u32)
            }
            _ => None,
        };
        LastFrame {
            tick: room.scene.tick,
            run: room.scene.run,
            count,
            ships: room.scene.ships.iter().map(|ship| (ship.id, ShipState::of(ship))).collect(),
            winding_up: heavy_attacks(room).map(|(enemy, _)| enemy.id).collect(),
        }
    }

    fn is_fighting(&self) -> bool {
        self.run.is_fighting(self.tick)
    }

    fn run_news(&self, before: &LastFrame) -> impl Iterator<Item = Sound> {
        let has_ended_in = |outcome| {
            before.is_fighting()
                && matches!(self.run.phase, RunPhase::Ended { victory, .. } if victory == outcome)
        };
        let has_won_event =
            self.run.event.and_then(|it| it.result).is_some_and(|(_, is_won)| is_won);
        let news = [
            (self.count.is_some() && self.count != before.count, Sound::Count),
            (self.is_fighting() && before.count.is_some(), Sound::Go),
            (self.run.level_ups > before.run.level_ups, Sound::LevelUp),
            (self.run.boss.sharers > 0 && before.run.boss.sharers == 0, Sound::BossArrival),
            (self.run.running_event().is_some() && before.run.event.is_none(), Sound::EventBegins),
            (has_won_event && before.run.running_event().is_some(), Sound::EventWon),
            (self.run.sector.is_some() && self.run.sector != before.run.sector, Sound::Jump),
            (has_ended_in(true), Sound::Victory),
            (has_ended_in(false), Sound::Defeat),
        ];
        news.into_iter().filter_map(|(has_happened, sound)| has_happened.then_some(sound))
    }
}

#[derive(Clone, Copy)]
struct ShipState {
    is_flying: bool,
    is_boosting: bool,
    has_full_shield: bool,
}

impl ShipState {
    fn of(ship: &Ship) -> ShipState {
        ShipState {
            is_flying: ship.vitals.is_flying(),
            is_boosting: ship.flight.boost_left > 0,
            has_full_shield: ship.vitals.shield >= ship.build.shield_max,
        }
    }
}

fn ship_news(ship: &Ship, before: &LastFrame, room: &RoomScene) -> Option<SoundRequest> {
    let (_, was) = before.ships.iter().find(|(id, _)| *id == ship.id)?;
    let (now, is_own) = (ShipState::of(ship), ship.id == room.own_id);
    if now.is_flying != was.is_flying {
        let request =
            SoundRequest::to(if now.is_flying { Sound::Revival } else { Sound::ShipLost });
        let gain = if is_own { 1.0 } else { SQUAD_NEWS_GAIN };
        Some(request.toward(ship.flight.position, room).scaled(gain))
    } else if now.is_boosting && !was.is_boosting {
        SoundRequest::to(Sound::Boost).aboard(ship.id, room)
    } else {
        (is_own && now.has_full_shield && !was.has_full_shield)
            .then(|| SoundRequest::to(Sound::ShieldFull))
    }
}

/// The enemies winding up an attack that is worth a warning. A horde's small bites are not.
fn heavy_attacks(room: &RoomScene) -> impl Iterator<Item = (&Enemy, Sound)> {
    let winding_up = room.scene.enemies.iter().filter(|enemy| {
        enemy.brain.phase == Phase::WindUp
            && life_stage(&enemy.health, room.scene.tick) == LifeStage::Alive
    });
    winding_up.filter_map(|enemy| {
        let spec = &room.content[enemy.species.kind];
        let warning = match &spec.attack(&enemy.brain).effect {
            AttackEffect::Slam { .. } => Sound::LungeWarning,
            _ if spec.role != EnemyRole::Ordinary => Sound::BossWarning,
            AttackEffect::Zone { .. } => Sound::LobWarning,
            AttackEffect::Volley(volley) if volley.speed > SNIPING_SPEED => Sound::SniperWarning,
            _ => return None,
        };
        Some((enemy, warning))
    })
}
