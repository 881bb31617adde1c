use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::RamTag;

use super::pickup_name;
use crate::paint::palette::{self, hex};
use crate::paint::{Label, Painter, Tint};
use crate::view::colors::pickup_color;
use crate::view::effects::{Callouts, DamageNumbers, Fade, Feat, NumberKind, Numbers};

pub fn draw_numbers(painter: &mut Painter, numbers: &Numbers, wanted: DamageNumbers) {
    for number in numbers.shown().iter().filter(|number| wanted.includes(number.subject)) {
        let (sign, (height, color), unit) = match number.subject {
            NumberKind::Enemy => ("", number_style(number.amount), ""),
            NumberKind::Destructible => ("", (18.0, palette::CRATE), ""),
            NumberKind::HullLost => ("-", (24.0, palette::DANGER), ""),
            NumberKind::HullGained => ("+", (22.0, palette::HULL), ""),
            NumberKind::ShieldLost => ("-", (21.0, palette::SHIELD), ""),
            NumberKind::Xp => ("+", (15.0, palette::XP), " XP"),
        };
        let text = format!("{sign}{:.0}{unit}", number.amount.max(1.0));
        let label =
            Label::new(text, height * landing(number.life), color.faded(number.life.opacity()))
                .display();
        painter.write(number.origin + number.toss * settling(number.life), label);
    }
}

pub fn draw_words(painter: &mut Painter, callouts: &Callouts) {
    for (_, origin, life) in callouts.immune.iter() {
        let label = Label::new("IMMUNE", 17.0, palette::WARD.faded(life.opacity())).display();
        painter.write(origin + Vec2::Y * (20.0 + 20.0 * settling(life)), label);
    }
    for (feat, origin, life) in callouts.feats.iter() {
        let (word, color) = match feat {
            Feat::Cracked => ("CRACKED", palette::ARMOR),
            Feat::Pincer => ("PINCER", palette::EVENT),
        };
        let label = Label::new(word, 26.0 * landing(life), color.faded(life.opacity())).display();
        painter.write(origin + Vec2::Y * 20.0 * settling(life), label);
    }
    if let Some(find) = callouts.find {
        let color = pickup_color(find.pickup).faded(find.life.opacity());
        let label = Label::new(format!("+ {}", pickup_name(find.pickup)), 24.0, color).display();
        painter.write(find.origin + Vec2::Y * (50.0 + 24.0 * settling(find.life)), label);
    }
    if let Some(ram) = callouts.ram {
        let (word, height, color) = match ram.tag {
            RamTag::Tbone => ("T-BONE", 32.0, palette::BOOST),
            RamTag::Ram => ("RAM", 24.0, palette::TEXT),
        };
        let text = if ram.count > 1 { format!("{word} ×{}", ram.count) } else { word.to_owned() };
        let rise = Vec2::NEG_Y * (64.0 + 26.0 * settling(ram.life));
        let label = Label::new(text, height * landing(ram.life), color.faded(ram.life.opacity()));
        painter.write(ram.origin + rise, label.display());
    }
}

fn number_style(damage: f32) -> (f32, Color) {
    match damage {
        1000.0.. => (26.0, hex(0xd0b0ff)),
        400.0.. => (22.0, hex(0x8fe4ff)),
        100.0.. => (19.0, palette::TEXT),
        _ => (16.0, hex(0xb8c2dc)),
    }
}

/// From 0 to 1: quickly at first, and then all but still, so that the text can be read.
fn settling(life: Fade) -> f32 {
    let left = life.strength();
    1.0 - left * left * left
}

/// Text lands large, and snaps to its size.
fn landing(life: Fade) -> f32 {
    1.0 + (0.5 - 3.0 * life.progress()).max(0.0)
}
