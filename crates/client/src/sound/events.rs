//! What each signal and cue sounds like.

use std::time::Duration;

use hitstop_clock::{Tick, Verdict};
use hitstop_predict::ClientEvent;
use hitstop_protocol::state::Pickup;
use hitstop_protocol::{RamTag, RoomMessage, Signal};
use hitstop_sim::Cue;
use hitstop_sim::content::{AttackEffect, EnemyRole, EnemySpec, OnDeath, WeaponSpec};

use super::catalogue::Sound;
use super::request::SoundRequest;
use crate::view::looks::WeaponLook;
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
            ClientEvent::Room(RoomMessage::Ping { place, .. }) => {
                Some(SoundRequest::to(Sound::Ping).toward(place.map(f32::from).into(), room))
            }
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
            Cue::Ability { ship } => aboard(Sound::Ability, ship),
            Cue::Cracked { position, .. } => at(Sound::Crack, position),
            Cue::Pincer { position, .. } => at(Sound::Pincer, position),
            Cue::EnemyAid { position, .. } => at(Sound::EnemyAid, position),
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

fn shot_of(weapon: &WeaponSpec) -> Sound {
    match WeaponLook::heard(weapon) {
        WeaponLook::Bolt => Sound::Pulse,
        WeaponLook::Shrapnel => Sound::Scatter,
        WeaponLook::Shell => Sound::Mortar,
        WeaponLook::Spike => Sound::Rail,
        WeaponLook::Fireball => Sound::Flame,
        WeaponLook::Missile => Sound::Seeker,
        WeaponLook::Beam => Sound::Beam,
        WeaponLook::Lightning => Sound::Chain,
        WeaponLook::Wire => Sound::Tether,
        WeaponLook::Drone => Sound::Drones,
        WeaponLook::Orbital => Sound::Orbitals,
        WeaponLook::Mine => Sound::Mine,
        WeaponLook::Aura => Sound::Aura,
        WeaponLook::Trail => Sound::Trail,
        WeaponLook::Hail => Sound::Hail,
        WeaponLook::Blade => Sound::Blade,
        WeaponLook::Cluster => Sound::Cluster,
        WeaponLook::Torrent => Sound::Torrent,
        WeaponLook::Sweep => Sound::Sweep,
        WeaponLook::Vortex => Sound::Vortex,
        WeaponLook::Sun => Sound::Sun,
        WeaponLook::Meteor => Sound::Meteor,
        WeaponLook::Crater => Sound::Crater,
        WeaponLook::Bird => Sound::Bird,
    }
}

fn death_of(enemy: &EnemySpec) -> Sound {
    match enemy.attacks.first().map(|attack| &attack.effect) {
        _ if enemy.role != EnemyRole::Ordinary => Sound::GiantDeath,
        _ if matches!(enemy.on_death, Some(OnDeath::Split(_))) => Sound::BroodDeath,
        _ if enemy.shield > 0.0 || enemy.shell.is_some() => Sound::ArmouredDeath,
        Some(AttackEffect::Volley(_)) => Sound::GunnerDeath,
        Some(AttackEffect::Slam { .. }) => Sound::ChargerDeath,
        Some(AttackEffect::Zone { .. }) => Sound::BomberDeath,
        Some(AttackEffect::Summon(_) | AttackEffect::Mend { .. }) => Sound::BroodDeath,
        Some(AttackEffect::Blast { .. }) | None => Sound::SwarmerDeath,
    }
}
