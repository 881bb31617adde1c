//! Every sound, and how it is made.
//!
//! What the player must not miss is loud and low; what happens all the time is quiet, short and in
//! a register of its own. All that has a pitch is in D minor, like the music.

use std::sync::LazyLock;

use super::synth::Wave::{Bell, Brass, Drum, Hiss, Rumble, Sine};
use super::synth::{SynthLayer, render};

const D2: f32 = 73.416;
const D3: f32 = 2.0 * D2;
const D4: f32 = 2.0 * D3;
const D5: f32 = 2.0 * D4;
const D6: f32 = 2.0 * D5;

/// How a sound competes for a voice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundPriority {
    /// The noise of battle. It gives way in a crowd, and varies a little so as not to tire the ear.
    Battle,
    /// It tells the player something, and has voices kept for it.
    Alert,
    /// An instrument of the music.
    Note,
}

pub struct Clip {
    pub rank: SoundPriority,
    /// The least time from one start to the next.
    pub rest_seconds: f32,
    pub samples: Vec<f32>,
}

impl Sound {
    pub fn clip(self) -> &'static Clip {
        &CLIPS[self as usize]
    }
}

/// Made by the device's thread when it first has a device.
pub static CLIPS: LazyLock<Vec<Clip>> =
    LazyLock::new(|| Sound::ALL.iter().map(|sound| sound.synthesise()).collect());

/// Each entry is `Name: SoundPriority(peak, rest in seconds) [layers]`, and a layer begins
/// `Wave.at(hertz, seconds, gain)`.
macro_rules! sounds {
    ($($name:ident: $rank:ident($peak:literal, $rest:literal) [$($layer:expr),+ $(,)?])+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Sound {
            $($name),+
        }

        impl Sound {
            pub const ALL: &[Sound] = &[$(Sound::$name),+];

            fn synthesise(self) -> Clip {
                match self {
                    $(Sound::$name => Clip {
                        rank: SoundPriority::$rank,
                        rest_seconds: $rest,
                        samples: render(&[$(Vec::<SynthLayer>::from($layer)),+].concat(), $peak),
                    }),+
                }
            }
        }
    };
}

sounds! {
    // A shield rings, and a hull crunches.
    ShieldHit: Alert(0.55, 0.06) [
        Bell(2.76).at(900., 0.32, 1.).to(680.), Hiss.at(5000., 0.08, 0.6),
        Drum.at(240., 0.12, 0.5).drop_to(130.),
    ]
    HullHit: Alert(0.9, 0.06) [
        Drum.at(170., 0.36, 1.).drop_to(52.), Rumble.at(2600., 0.3, 1.1).to(300.),
        Bell(1.41).at(196., 0.24, 0.5),
    ]
    ShieldBreak: Alert(0.9, 0.2) [
        Drum.at(200., 0.5, 1.).drop_to(45.), Hiss.at(8000., 0.55, 0.8).to(2200.),
        Bell(2.76).at(2100., 0.3, 0.3).tune(&[0, -5, 2, -8, -3, -12], 0.04),
        Brass.at(660., 0.7, 0.4).to(80.),
    ]
    Slam: Alert(0.95, 0.15) [
        Drum.at(150., 0.55, 1.).drop_to(40.), Hiss.at(3400., 0.05, 0.7).tune(&[0, 5, -4, 7, 1], 0.045),
        Bell(7.3).at(110., 0.45, 0.6).to(80.),
    ]
    RamLight: Alert(0.45, 0.07) [Drum.at(250., 0.14, 1.).drop_to(110.), Hiss.at(1500., 0.05, 0.8)]
    RamMedium: Alert(0.7, 0.08) [
        Drum.at(200., 0.26, 1.).drop_to(72.), Rumble.at(3200., 0.14, 0.9).to(600.),
        Bell(1.41).at(340., 0.16, 0.35),
    ]
    RamHeavy: Alert(0.95, 0.1) [
        Drum.at(180., 0.55, 1.).drop_to(44.), Hiss.at(3000., 0.04, 1.),
        Rumble.at(1800., 0.5, 0.8).to(120.), Bell(1.41).at(150., 0.4, 0.4),
    ]
    ShipLost: Alert(0.9, 0.3) [
        Drum.at(130., 1., 1.).drop_to(36.), Rumble.at(3000., 1.4, 0.9).to(80.),
        Brass.at(D4, 1.4, 0.45).to(D2).after(0.1),
    ]

    Pulse: Battle(0.13, 0.06) [Bell(1.).at(1100., 0.09, 1.).to(380.)]
    Scatter: Battle(0.24, 0.08) [Rumble.at(4200., 0.15, 1.).to(700.), Drum.at(280., 0.08, 0.6).drop_to(140.)]
    Mortar: Battle(0.26, 0.1) [Sine.at(110., 0.18, 1.).to(290.), Hiss.at(600., 0.1, 0.5)]
    Rail: Battle(0.26, 0.08) [Brass.at(2200., 0.28, 1.).drop_to(220.), Hiss.at(6500., 0.2, 0.5)]
    Flame: Battle(0.24, 0.1) [Rumble.at(500., 0.45, 1.).to(1600.).swell(0.2)]
    Seeker: Battle(0.17, 0.1) [Hiss.at(900., 0.34, 1.).to(3800.).swell(0.15), Sine.at(320., 0.25, 0.4).to(760.)]
    Beam: Battle(0.19, 0.1) [Brass.at(D4, 0.3, 1.).swell(0.08), Brass.at(1.51 * D4, 0.3, 0.7).swell(0.08)]
    Chain: Battle(0.2, 0.1) [Bell(13.7).at(190., 0.18, 0.7), Hiss.at(4600., 0.03, 1.).tune(&[0, -6, 3, -2], 0.035)]
    Tether: Battle(0.2, 0.15) [Bell(2.).at(D3, 0.6, 1.).to(D4).swell(0.2), Sine.at(D3 + 9., 0.6, 0.7).to(D4 + 14.).swell(0.2)]
    Drones: Battle(0.15, 0.2) [Brass.at(420., 0.1, 1.).to(640.).tune(&[0, 5, 12], 0.09)]
    Orbitals: Battle(0.16, 0.3) [Sine.at(1.5 * D4, 0.7, 1.).swell(0.4), Sine.at(1.5 * D4 + 7., 0.7, 0.8).swell(0.4)]
    Mine: Battle(0.14, 0.15) [Drum.at(420., 0.05, 0.7), Sine.at(1500., 0.05, 1.).after(0.12).tune(&[0, 0], 0.1)]
    Aura: Battle(0.09, 0.3) [Sine.at(1.5 * D3, 0.4, 1.).swell(0.5), Hiss.at(700., 0.4, 0.3).swell(0.5)]
    Trail: Battle(0.1, 0.18) [Hiss.at(1700., 0.04, 1.).tune(&[0, 7, -5, 10, 2], 0.06)]
    Hail: Battle(0.09, 0.11) [Bell(3.3).at(1900., 0.04, 1.).tune(&[0, -2], 0.055)]
    Blade: Battle(0.2, 0.15) [Hiss.at(2200., 0.09, 1.).swell(0.5).tune(&[0, -2, -4, -6], 0.11), Bell(2.76).at(1300., 0.4, 0.5)]
    Cluster: Battle(0.26, 0.15) [Sine.at(140., 0.14, 1.).to(380.), Drum.at(520., 0.04, 0.7).after(0.14).tune(&[0, 4, 7, 2], 0.05)]
    Torrent: Battle(0.16, 0.13) [Hiss.at(420., 0.24, 1.).to(1000.).swell(0.4)]
    Sweep: Battle(0.1, 0.27) [Brass.at(1.5 * D4, 0.34, 1.).to(D5).swell(0.5)]
    Vortex: Battle(0.3, 0.4) [Bell(0.5).at(700., 0.9, 1.).to(70.).swell(0.6)]
    Sun: Battle(0.2, 0.4) [Bell(2.).at(D5, 0.6, 1.).swell(0.4).tune(&[0, 3, 10], 0.05), Rumble.at(700., 0.6, 0.5).swell(0.4)]
    Meteor: Battle(0.2, 0.2) [Sine.at(2600., 0.36, 1.).to(900.).swell(0.3)]
    Crater: Battle(0.26, 0.2) [Sine.at(75., 0.12, 1.).to(170.).tune(&[0, 3, 7], 0.13)]
    Bird: Battle(0.22, 0.4) [Brass.at(1300., 0.16, 1.).to(1900.).swell(0.4), Brass.at(1900., 0.4, 0.9).to(1150.).after(0.15)]
    EnemyAid: Battle(0.14, 0.4) [Bell(1.5).at(330., 0.22, 1.).to(420.).swell(0.5).tune(&[0, 1], 0.2)]

    Ability: Alert(0.42, 0.1) [Brass.at(D3, 0.3, 1.).to(D5).swell(0.7), Drum.at(190., 0.3, 1.).drop_to(70.).after(0.2)]
    Crack: Alert(0.6, 0.1) [Hiss.at(5200., 0.03, 1.).tune(&[0, -5], 0.05), Bell(2.76).at(560., 0.6, 0.8).after(0.05)]
    Pincer: Alert(0.55, 0.2) [Brass.at(D4, 0.12, 1.).tune(&[7, 12], 0.), Brass.at(D5, 0.4, 1.).after(0.11).tune(&[7, 12], 0.)]
    Ping: Alert(0.3, 0.3) [Sine.at(1.5 * D6, 0.4, 1.), Sine.at(1.5 * D6, 0.4, 0.4).after(0.25)]
    EventBegins: Alert(0.45, 1.) [Brass.at(D4, 0.22, 1.).swell(0.2).tune(&[3, 0, 3, 0], 0.22)]
    EventWon: Alert(0.45, 1.) [Bell(1.).at(D5, 0.45, 1.).tune(&[-5, 0, 7, 12], 0.14)]
    Jump: Alert(0.6, 1.) [Hiss.at(300., 0.9, 1.).to(8000.).swell(0.5), Sine.at(60., 0.9, 0.8).to(900.).swell(0.5)]

    Tap: Battle(0.07, 0.07) [Hiss.at(2400., 0.03, 1.), Sine.at(520., 0.03, 0.6)]
    Deflect: Battle(0.12, 0.12) [Bell(1.41).at(2500., 0.11, 1.)]
    Blast: Battle(0.34, 0.11) [Rumble.at(1300., 0.4, 1.).to(140.), Drum.at(120., 0.26, 0.7).drop_to(58.)]
    EnemyBlast: Battle(0.2, 0.12) [Hiss.at(800., 0.17, 1.).to(260.), Brass.at(130., 0.12, 0.5).to(85.)]
    PropBroken: Battle(0.3, 0.1) [Hiss.at(1100., 0.07, 1.).tune(&[0, -7, 4, -11], 0.045), Drum.at(150., 0.1, 0.6)]

    SwarmerDeath: Battle(0.22, 0.045) [Sine.at(620., 0.09, 1.).to(170.), Hiss.at(2800., 0.06, 0.6)]
    GunnerDeath: Battle(0.25, 0.07) [Bell(3.3).at(820., 0.2, 0.8).to(260.), Hiss.at(4200., 0.14, 0.7).to(1400.)]
    ChargerDeath: Battle(0.4, 0.09) [Brass.at(260., 0.34, 1.).to(55.), Rumble.at(2200., 0.28, 0.9).to(250.)]
    BomberDeath: Battle(0.34, 0.09) [Drum.at(300., 0.2, 0.8).drop_to(90.), Hiss.at(1900., 0.42, 0.8).to(450.).swell(0.1)]
    BroodDeath: Battle(0.32, 0.09) [Sine.at(190., 0.09, 1.).to(520.).tune(&[0, 5, 9], 0.05), Rumble.at(900., 0.16, 0.7)]
    ArmouredDeath: Battle(0.36, 0.09) [Bell(1.41).at(270., 0.42, 1.), Rumble.at(1500., 0.2, 0.8).to(300.)]
    GiantDeath: Alert(0.85, 0.2) [
        Drum.at(140., 0.6, 1.).drop_to(46.).tune(&[0, -3], 0.14), Rumble.at(2400., 1.2, 1.2).to(90.),
    ]
    BossDeath: Alert(0.95, 1.) [
        Drum.at(150., 0.5, 0.8).drop_to(55.).tune(&[0, 3, -2, 5], 0.19), Rumble.at(3500., 1.2, 0.8).to(300.),
        Hiss.at(400., 0.95, 0.6).to(6000.).swell(0.9), Drum.at(110., 2., 1.2).drop_to(34.).after(0.9),
        Rumble.at(2600., 2.4, 1.2).to(60.).after(0.9),
    ]
    BossArrival: Alert(0.7, 1.) [
        Brass.at(D2, 1.2, 1.).swell(0.3).tune(&[0, 1], 0.75), Brass.at(D3 + 1., 1.2, 0.7).swell(0.3).tune(&[7, 6], 0.75),
    ]

    // Warnings rise, where nearly all else falls.
    LungeWarning: Alert(0.3, 0.45) [Brass.at(110., 0.8, 1.).to(330.).swell(0.8)]
    SniperWarning: Alert(0.16, 0.6) [Sine.at(1750., 0.08, 1.).tune(&[0, 1, 2], 0.11)]
    LobWarning: Alert(0.17, 0.6) [Bell(0.5).at(480., 0.55, 1.).to(1000.).swell(0.6)]
    BossWarning: Alert(0.36, 0.6) [Bell(1.5).at(D3, 0.7, 1.).to(1.5 * D3).swell(0.7), Hiss.at(500., 0.7, 0.5).to(2500.).swell(0.8)]

    Boost: Alert(0.36, 0.1) [Hiss.at(350., 0.5, 1.).to(2600.).swell(0.12), Brass.at(65., 0.4, 0.6).to(150.).swell(0.06)]
    Warp: Alert(0.45, 0.1) [
        Bell(2.).at(260., 0.14, 1.).to(2400.).swell(0.5), Drum.at(220., 0.2, 0.7).drop_to(80.).after(0.09),
        Bell(3.).at(D6, 0.3, 0.4).after(0.1).tune(&[7, 0], 0.06),
    ]
    Xp: Alert(0.13, 0.04) [Bell(2.).at(D5, 0.13, 1.)]
    Crate: Alert(0.4, 0.1) [Drum.at(180., 0.1, 0.8), Bell(3.).at(D5, 0.35, 1.).tune(&[0, 7, 12], 0.07)]
    Repair: Alert(0.32, 0.1) [Sine.at(D4, 0.4, 1.).swell(0.15).tune(&[3, 7, 10, 15], 0.08)]
    Power: Alert(0.4, 0.1) [Bell(1.).at(D5, 0.22, 1.).tune(&[0, 3, 7, 12, 7, 12, 15, 19], 0.05)]
    Streak: Alert(0.42, 0.3) [Brass.at(D4, 0.2, 1.).tune(&[7, 7], 0.09), Brass.at(D5, 0.55, 1.).after(0.18)]
    LevelUp: Alert(0.45, 0.3) [Bell(2.).at(D4, 0.6, 1.).tune(&[3, 7, 10, 15, 19], 0.065), Hiss.at(3000., 0.6, 0.25).to(9000.).swell(0.5)]
    ShieldFull: Alert(0.15, 1.) [Sine.at(D5, 0.3, 1.).to(1.5 * D5).swell(0.5)]
    Revival: Alert(0.5, 0.3) [Brass.at(D3, 0.9, 1.).swell(0.3).tune(&[0, 7, 12, 19], 0.1), Bell(2.).at(D6, 0.7, 0.6).after(0.5)]
    Count: Alert(0.3, 0.3) [Bell(1.).at(1.5 * D4, 0.2, 1.)]
    Go: Alert(0.45, 0.3) [Bell(1.).at(D5, 0.7, 1.).tune(&[0, 7], 0.), Drum.at(150., 0.3, 1.).drop_to(D2)]
    Victory: Alert(0.6, 1.) [
        Brass.at(D4, 0.35, 1.).tune(&[-4, 0, 3, -2, 2, 5], 0.15),
        Brass.at(D4, 2., 0.8).swell(0.03).after(0.9).tune(&[-12, 0, 4, 7, 12], 0.015),
    ]
    Defeat: Alert(0.5, 1.) [
        Brass.at(D3, 0.9, 1.).swell(0.1).after(0.4).tune(&[12, 10, 8, 7], 0.36),
        Brass.at(D2, 1.8, 0.8).swell(0.1).after(1.8).tune(&[0, 12, 15], 0.),
    ]

    MenuMove: Alert(0.13, 0.03) [Sine.at(1.5 * D5, 0.05, 1.)]
    MenuConfirm: Alert(0.24, 0.05) [Bell(2.).at(D5, 0.16, 1.).tune(&[0, 7], 0.055)]
    MenuBack: Alert(0.2, 0.05) [Bell(1.).at(D4, 0.13, 1.).tune(&[7, 0], 0.055)]
    MenuRefuse: Alert(0.25, 0.1) [Brass.at(D3, 0.13, 1.).tune(&[0, -1], 0.1)]
    Chat: Alert(0.18, 0.3) [Sine.at(D6, 0.14, 1.).tune(&[0, 3], 0.08)]

    Kick: Note(0.42, 0.) [Drum.at(140., 0.24, 1.).drop_to(49.)]
    Snare: Note(0.2, 0.) [Hiss.at(2600., 0.18, 1.), Sine.at(210., 0.1, 0.6).drop_to(170.)]
    Hat: Note(0.06, 0.) [Hiss.at(11_000., 0.05, 1.)]
    Bass: Note(0.3, 0.) [Brass.at(D2, 0.36, 1.).swell(0.02), Sine.at(D2, 0.36, 0.6).swell(0.02)]
    // Its repeats stand in for an echo.
    Pluck: Note(0.22, 0.) [Bell(2.).at(D4, 0.55, 1.), Sine.at(D4, 0.5, 0.25).swell(0.03).after(0.36)]
    Pad: Note(0.11, 0.) [Brass.at(D3 - 0.4, 3.2, 1.).swell(0.12), Brass.at(D3 + 0.4, 3.2, 0.6).swell(0.2)]
    SlowPad: Note(0.14, 0.) [Bell(1.).at(D3 - 0.3, 6., 1.).swell(0.14), Brass.at(D3 + 0.5, 6., 0.6).swell(0.28)]
}
