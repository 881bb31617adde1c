//! Destructibles are grey crates that bear the sign of what is inside.

use std::f32::consts::{FRAC_PI_2, TAU};

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::Role;
use hitstop_sim::content::PropSpec;

use super::emblems;
use crate::paint::{Label, Painter, Stroke, Tint, heading, palette, star};
use crate::view::colors::{prop_color, prop_contents};
use crate::view::effects::Effects;
use crate::view::room::RoomScene;

pub fn draw(painter: &mut Painter, room: &RoomScene, effects: &Effects) {
    for object in room.objects() {
        let Role::Prop(prop) = object.role else { continue };
        let (pen, spec, centre) =
            (&mut painter.pen, &room.content[prop.kind], object.path.position);
        if !painter.camera.sees(centre, 2.0 * spec.radius + PropSpec::HOLD_RANGE) {
            continue;
        }
        let placed = |outline: Vec<Vec2>, size: f32| -> Vec<Vec2> {
            outline.into_iter().map(|corner| centre + corner * size * spec.radius).collect()
        };
        let (shell, color) = (placed(star(3, 1.0), 1.05), prop_color(spec));
        let is_here = |(x, y): (i32, i32)| centre.distance(Vec2::new(x as f32, y as f32)) < 3.0;
        let hit = effects.prop_hits.iter().find(|&(place, ..)| is_here(place));
        let flash = hit.map_or(0.0, |(.., fade)| fade.strength());
        if spec.is_landmark() {
            pen.glow(centre, 3.5 * spec.radius, color.faded(0.35));
            pen.broken_circle(
                centre,
                1.45 * spec.radius,
                room.animation_seconds(),
                (3, 0.75),
                Stroke::glowing(color, 2.4),
            );
        }
        if spec.hold_seconds.is_some() {
            let (range, sweep) = (PropSpec::HOLD_RANGE, TAU * (1.0 - prop.hp / spec.hp));
            pen.dashed_circle(centre, range, 0.0, Stroke::plain(color.faded(0.6), 1.6));
            pen.arc(centre, range, -FRAC_PI_2, sweep, Stroke::glowing(color, 4.0));
        }
        pen.fill(&shell, palette::TROUGH.toward(Color::WHITE, 0.85 * flash));
        pen.outline(&shell, Stroke::plain(palette::CRATE.toward(color, 0.2), 2.0));
        pen.outline(&placed(star(3, 1.0), 0.82), Stroke::plain(palette::CRATE.faded(0.3), 1.2));
        pen.glow(centre, 1.1 * spec.radius, color.faded(0.6));
        if spec.explosion.is_some() {
            pen.fill_around(centre, &placed(star(8, 0.5), 0.6), color);
        } else {
            emblems::draw(pen, prop_contents(spec), centre, 0.48 * spec.radius, color);
        }
        if spec.is_landmark() {
            let label = Label::new(heading(&spec.name), 16.0, color).display().cut_to(240.0);
            painter.write(centre + Vec2::Y * (1.45 * spec.radius + 16.0), label);
        } else if prop.hp < spec.hp {
            let top_left = centre - Vec2::new(spec.radius, spec.radius + 10.0);
            pen.bar(top_left, Vec2::new(2.0 * spec.radius, 3.0), prop.hp / spec.hp, palette::CRATE);
        }
    }
}
