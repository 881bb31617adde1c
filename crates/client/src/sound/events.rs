//! What each signal and cue sounds like.

use std::time::Duration;

use hitstop_clock::{Tick, Verdict};
use hitstop_predict::ClientEvent;
use hitstop_protocol::state::Pickup;
use hitstop_protocol::{DamageTag, RamTag, Signal};
use hitstop_sim::Cue;
use hitstop_sim::content::{AttackEffect, EnemyRole, EnemySpec, OnDeath, WeaponMode, WeaponSpec};

use super::catalogue::Sound;
use super::request::SoundRequest;
use crate::view::room::RoomScene;

/// XP that keeps coming climbs this pentatonic scale, and then circles its top notes.
const XP_SEMITONES: [f32; 11] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0, 15.0, 17.0, 19.0, 22.0, 24.0];
const XP_TOP_NOTES: usize = 3;
const XP_NOTE_TICKS: i32 = 3;
const XP_CLIMB_ENDS_AFTER_TICKS: i32 = 60;

/// An enemy of this radius dies at its sound's own pitch. Bigger ones are lower.
const MIDDLING_RADIUS: f32 = 14.0;

#[derive(Default)]
pub struct EventSounds {
    /// When the last XP sounded, and on which note.
    last_xp: Option<(Tick, usize)>,
}

impl EventSounds {
    pub fn call_for(&mut self, event: &ClientEvent, room: &RoomScene) -> Option<SoundRequest> {
        match *event {
            ClientEvent::Effect(signal) => call_for_signal(signal, room),
            ClientEvent::Cue(cue) => self.call_for_cue(cue, room),
            _ => None,
        }
    }

    fn call_for_cue(&mut self, cue: Cue, room: &RoomScene) -> Option<SoundRequest> {
        let aboard = |sound, ship| SoundRequest::to(sound).aboard(ship, room);
        let at = |sound, position| Some(SoundRequest::to(sound).at(position, room));
        match cue {
            Cue::Fired { ship, weapon } => aboard(shot_of(&room.content[weapon]), ship),
            Cue::Warp { ship, .. } => aboard(Sound::Warp, ship),
            Cue::Slam { ship } => aboard(Sound::Slam, ship),
            Cue::Blast { position, .. } => at(Sound::Blast, position),
            Cue::EnemyBlast { position, .. } => at(Sound::EnemyBlast, position),
            Cue::Immune { position, .. } | Cue::Ping { position, .. } => {
                at(Sound::Deflect, position)
            }
            Cue::PropHit { position, .. } => at(Sound::Tap, position),
            Cue::PropBroken { position, .. } => at(Sound::PropBroken, position),
            Cue::Collected { ship, pickup, .. } => match pickup {
                Pickup::Xp(_) if ship == room.own_id => self.next_xp_note(room.scene.tick),
                Pickup::Xp(_) => None,
                Pickup::WeaponBox | Pickup::ArtifactBox => aboard(Sound::Crate, ship),
                Pickup::Repair => aboard(Sound::Repair, ship),
                Pickup::StarPower | Pickup::DefianceToken => aboard(Sound::Power, ship),
            },
            _ => None,
        }
    }

    fn next_xp_note(&mut self, now: Tick) -> Option<SoundRequest> {
        let note =
            match self.last_xp.map(|(tick, note)| (now.since(tick), note + 1)) {
                Some((0..XP_NOTE_TICKS, _)) => return None,
                Some((XP_NOTE_TICKS..XP_CLIMB_ENDS_AFTER_TICKS, next)) => {
                    if next < XP_SEMITONES.len() { next } else { next - XP_TOP_NOTES }
                }
                _ => 0,
            };
        self.last_xp = Some((now, note));
        Some(SoundRequest::to(Sound::Xp).transposed(XP_SEMITONES[note]))
    }
}

/// The player hears their own freeze even where the room does not play it.
pub fn freeze_begun_by(event: &ClientEvent, room: &RoomScene) -> Option<Duration> {
    match event {
        ClientEvent::Cue(Cue::UnplayedFreeze { ship, impact }) if *ship == room.own_id => {
            Some(impact.length())
        }
        ClientEvent::Freeze(Verdict::Predicted(freeze) | Verdict::Unforeseen(freeze)) => {
            Some(freeze.impact.length())
        }
        _ => None,
    }
}

fn call_for_signal(signal: Signal, room: &RoomScene) -> Option<SoundRequest> {
    let aboard = |sound| SoundRequest::to(sound).aboard(signal.ship(), room);
    let is_own = signal.ship() == room.own_id;
    match signal {
        Signal::ShieldHit { .. } => aboard(Sound::ShieldHit),
        Signal::ShieldBreak { .. } => aboard(Sound::ShieldBreak),
        Signal::HullDamage { .. } => aboard(Sound::HullHit),
        Signal::TboneHit { tag, speed, .. } => aboard(ram_of(tag, speed)),
        Signal::KillStreakMilestone { .. } if is_own => aboard(Sound::Streak),
        Signal::DamageDealt { position, .. } if is_own => {
            Some(SoundRequest::to(Sound::Tap).at(position, room))
        }
        Signal::EnemyKill { kind, position, .. } => {
            // The enemy's kind comes from the network, and may not exist.
            let spec = room.content.enemies.get(usize::from(kind.0))?;
            let semitones = ((MIDDLING_RADIUS - spec.radius) / 2.0).clamp(-3.0, 4.0);
            Some(SoundRequest::to(death_of(spec)).transposed(semitones).at(position, room))
        }
        Signal::BossAnchorDestroyed { position, .. } | Signal::BossBodyKill { position, .. } => {
            Some(SoundRequest::to(Sound::GiantDeath).toward(position, room))
        }
        Signal::BossKill { position, .. } => {
            Some(SoundRequest::to(Sound::BossDeath).toward(position, room))
        }
        _ => None,
    }
}

/// Cruising makes a light ram, a boost a medium one, and a boost nose first a heavy one.
fn ram_of(tag: RamTag, speed: f32) -> Sound {
    match if tag == RamTag::Tbone { 1.5 * speed } else { speed } {
        ..420.0 => Sound::RamLight,
        ..780.0 => Sound::RamMedium,
        _ => Sound::RamHeavy,
    }
}

/// By what it does and not by its name, so that a server's own weapons sound right too.
fn shot_of(weapon: &WeaponSpec) -> Sound {
    match (&weapon.mode, weapon.tag) {
        (WeaponMode::FirstHit { .. } | WeaponMode::Pierce { .. }, DamageTag::Fire) => Sound::Flame,
        (WeaponMode::FirstHit { .. }, DamageTag::Bomb) => Sound::Mortar,
        (WeaponMode::FirstHit { .. }, _) if weapon.shots_at(1) > 1 => Sound::Scatter,
        (WeaponMode::FirstHit { .. }, _) => Sound::Pulse,
        (WeaponMode::Pierce { .. }, _) => Sound::Rail,
        (WeaponMode::TargetOnly { .. }, _) => Sound::Seeker,
        (WeaponMode::Beam { .. }, _) => Sound::Beam,
        (WeaponMode::Chain { .. }, _) => Sound::Chain,
        (WeaponMode::Line { .. }, _) => Sound::Tether,
    }
}

fn death_of(enemy: &EnemySpec) -> Sound {
    match enemy.attacks.first().map(|attack| &attack.effect) {
        _ if enemy.role != EnemyRole::Ordinary => Sound::GiantDeath,
        _ if matches!(enemy.on_death, Some(OnDeath::Split(_))) => Sound::BroodDeath,
        _ if enemy.shield > 0.0 => Sound::ArmouredDeath,
        Some(AttackEffect::Volley(_)) => Sound::GunnerDeath,
        Some(AttackEffect::Slam { .. }) => Sound::ChargerDeath,
        Some(AttackEffect::Zone { .. }) => Sound::BomberDeath,
        Some(AttackEffect::Blast { .. }) | None => Sound::SwarmerDeath,
    }
}
