use ggez::graphics::Color;
use glam::Vec2;
use hitstop_clock::{Tick, ticks};
use hitstop_protocol::Drive;
use hitstop_protocol::state::Ship;
use hitstop_sim::Dice;
use hitstop_sim::content::ShipSpec;

use crate::effects::Effects;
use crate::paint::{Painter, Pen, Stroke, Tint, palette, star};
use crate::room::Room;

const BLINK_TICKS: u16 = 5;
const STAR_WANING_TICKS: u16 = ticks(2.0);
const SHIELD_RADIUS: f32 = 1.3;
const SHIELD_ARC: f32 = 1.7;
const COCKPIT: [[f32; 2]; 4] = [[0.55, 0.0], [-0.3, 0.26], [-0.12, 0.0], [-0.3, -0.26]];

pub fn draw(painter: &mut Painter, room: &Room, effects: &Effects) {
    // The player's own comes last, so that no teammate hides it.
    for ship in room.teammates().chain(room.own_ship()).filter(|ship| ship.vitals.is_flying()) {
        let (pen, spec) = (&mut painter.pen, &room.content[ship.build.class]);
        // A dark ground, on which the ship can be found in any crowd.
        pen.disc(ship.flight.position, spec.scale * SHIELD_RADIUS, palette::SPACE.faded(0.85));
        if ship.vitals.star_power_left > 0 {
            draw_star_power(pen, ship, spec, room.animation_seconds());
        }
        if room.scene.run.is_fighting(room.scene.tick) {
            draw_flame(pen, ship, spec, room.scene.tick);
        }
        draw_hull(pen, ship, spec, effects);
        draw_shield(pen, ship, spec, effects);
    }
}

/// From the ship's own frame, in which its hull lies within ±1, to the world.
pub fn mount(ship: &Ship, spec: &ShipSpec) -> impl Fn(Vec2) -> Vec2 + Copy + use<> {
    let (position, nose) = (ship.flight.position, ship.flight.heading.direction() * spec.scale);
    move |point| position + nose.rotate(point)
}

/// It shrinks onto the ship as it runs out.
fn draw_star_power(pen: &mut Pen, ship: &Ship, spec: &ShipSpec, seconds: f32) {
    let strength = (f32::from(ship.vitals.star_power_left) / f32::from(STAR_WANING_TICKS)).min(1.0);
    let (centre, radius) = (ship.flight.position, spec.scale * (SHIELD_RADIUS + 1.3 * strength));
    let turn = Vec2::from_angle(3.0 * seconds) * radius;
    let rays: Vec<Vec2> = star(5, 0.6).iter().map(|&corner| centre + turn.rotate(corner)).collect();
    pen.fill_around(centre, &rays, palette::STAR_POWER.faded(0.22));
    pen.outline(&rays, Stroke::glowing(palette::STAR_POWER, 3.0));
}

fn draw_flame(pen: &mut Pen, ship: &Ship, spec: &ShipSpec, now: Tick) {
    let (length, width) = match ship.controls.drive {
        _ if ship.flight.boost_left > 0 => (4.2, 0.5),
        Drive::Fly(_) => (1.5, 0.34),
        Drive::Face(_) | Drive::Coast => return,
    };
    // Keyed to the tick, so that the flame holds still in a freeze.
    let flicker = Dice::new(0, ship.id.0.into(), now).between(0.85, 1.15);
    let stern = spec.hull.iter().map(|corner| corner.x).fold(0.0, f32::min);
    let [left, right, tip, core_tip] = [
        Vec2::new(stern, -width),
        Vec2::new(stern, width),
        Vec2::new(stern - length * flicker, 0.0),
        Vec2::new(stern - length * flicker * 0.6, 0.0),
    ]
    .map(mount(ship, spec));

    let plume = palette::seat(ship.id).faded(0.8);
    pen.shade(&[(left, plume), (right, plume), (tip, plume.faded(0.0))]);
    let core = [left.lerp(right, 0.2), left.lerp(right, 0.8), core_tip];
    pen.fill(&core, palette::FLAME);
    pen.outline(&core, Stroke::glowing(palette::FLAME, 1.5));
}

fn draw_hull(pen: &mut Pen, ship: &Ship, spec: &ShipSpec, effects: &Effects) {
    let flash = effects.hull_hits.strength(ship.id).max(effects.shield_hits.strength(ship.id));
    let is_blinked = (ship.vitals.invulnerable_left / BLINK_TICKS) % 2 == 1;
    let seat = palette::seat(ship.id);
    let bright = seat.toward(Color::WHITE, flash).faded(if is_blinked { 0.4 } else { 1.0 });
    let body = palette::SPACE.toward(seat, 0.22).toward(Color::WHITE, flash * flash);

    let mount = mount(ship, spec);
    let hull: Vec<Vec2> = spec.hull.iter().copied().map(mount).collect();
    pen.fill(&hull, body);
    pen.outline(&hull, Stroke::glowing(bright, 2.8));
    let cockpit = COCKPIT.map(|corner| mount(corner.into()));
    pen.fill(&cockpit, bright);
    pen.outline(&cockpit, Stroke::plain(bright, 1.0));
    if let Some((tag, fade)) = effects.muzzles.get(ship.id) {
        let glow = palette::tag(tag).toward(Color::WHITE, 0.6).faded(fade.strength());
        pen.outline(&cockpit, Stroke::glowing(glow, 3.0));
    }
}

fn draw_shield(pen: &mut Pen, ship: &Ship, spec: &ShipSpec, effects: &Effects) {
    let (centre, radius) = (ship.flight.position, spec.scale * SHIELD_RADIUS);
    if ship.vitals.shield > 0.0 {
        let share = (ship.vitals.shield / ship.build.shield_max).clamp(0.0, 1.0);
        let color = palette::SHIELD.faded(0.4 + 0.35 * share);
        pen.circle(centre, radius, Stroke::glowing(color, 1.0 + share));
    }
    if let Some((angle, fade)) = effects.shield_hits.get(ship.id) {
        let color = palette::SHIELD.toward(Color::WHITE, fade.strength()).faded(fade.opacity());
        let from = angle.radians() - SHIELD_ARC / 2.0;
        pen.arc(centre, radius + 2.0, from, SHIELD_ARC, Stroke::glowing(color, 5.0));
    }
}
