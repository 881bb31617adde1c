//! A small sign for each affix, in a row under its elite.

use glam::Vec2;
use hitstop_sim::content::AffixEffect;

use crate::paint::{Pen, Stroke, palette};

const RADIUS: f32 = 11.0;

/// Strokes, from the sign's middle.
type AffixSign = &'static [&'static [[i8; 2]]];

pub fn draw<'a>(pen: &mut Pen, effects: impl Iterator<Item = &'a AffixEffect>, middle: Vec2) {
    let signs: Vec<_> = effects.filter_map(sign_of).collect();
    for (index, strokes) in signs.iter().enumerate() {
        let centre =
            middle + Vec2::X * (RADIUS + 1.0) * (2.0 * index as f32 + 1.0 - signs.len() as f32);
        pen.disc(centre, RADIUS, palette::SOLID_PANEL);
        pen.circle(centre, RADIUS, Stroke::plain(palette::ELITE, 1.0));
        for points in *strokes {
            let points: Vec<_> =
                points.iter().map(|it| centre + Vec2::from(it.map(f32::from))).collect();
            pen.path(&points, Stroke::plain(palette::TEXT, 1.7));
        }
    }
}

/// An anchored boss has its chains instead.
fn sign_of(effect: &AffixEffect) -> Option<AffixSign> {
    Some(match effect {
        AffixEffect::Anchored => return None,
        AffixEffect::Phasing { .. } => {
            &[&[[-5, 6], [-5, -3], [0, -7], [5, -3], [5, 6], [2, 3], [0, 6], [-2, 3], [-5, 6]]]
        }
        AffixEffect::Reflective { .. } => &[&[[-6, 5], [6, 5]], &[[-6, -5], [0, 3], [6, -5]]],
        AffixEffect::Aura { .. } => {
            &[&[[1, -7], [5, 1], [3, 6], [-3, 6], [-5, 1], [-2, -2], [-1, 1], [1, -7]]]
        }
        AffixEffect::Volatile { .. } => &[&[[0, -7], [0, 2]], &[[0, 4], [0, 7]]],
        AffixEffect::Regenerating { .. } => &[&[[-6, 0], [6, 0]], &[[0, -6], [0, 6]]],
        AffixEffect::Summoner { .. } => &[
            &[[-3, -2], [0, -6], [3, -2]],
            &[[-7, 4], [-4, 0], [-1, 4]],
            &[[1, 4], [4, 0], [7, 4]],
        ],
        AffixEffect::Armored { .. } => {
            &[&[[0, -7], [6, -4], [5, 3], [0, 7], [-5, 3], [-6, -4], [0, -7]]]
        }
    })
}
