//! Narrow-phase geometry. Polygons are convex and counter-clockwise.

use glam::Vec2;
use hitstop_protocol::TICK_SECONDS;
use hitstop_protocol::state::Flight;

use crate::content::ShipSpec;

const MAX_STEPS: f32 = 32.0;

/// How a circle overlaps a polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Touch {
    /// The shortest way out for the circle.
    pub normal: Vec2,
    pub depth: f32,
    /// From the middle of the polygon to the circle.
    pub offset: Vec2,
}

pub(crate) fn distance_to_segment(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    point.distance(nearest_on_segment(from, to, point))
}

fn nearest_on_segment(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    let along = to - from;
    let length_squared = along.length_squared().max(f32::MIN_POSITIVE);
    from + along * ((point - from).dot(along) / length_squared).clamp(0.0, 1.0)
}

pub(crate) fn touch_polygon(
    corners: impl Iterator<Item = Vec2> + Clone,
    centre: Vec2,
    radius: f32,
) -> Option<Touch> {
    let mut inside = true;
    let mut nearest = (f32::INFINITY, Vec2::ZERO, Vec2::ZERO);
    for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
        inside &= (to - from).perp_dot(centre - from) >= 0.0;
        let offset = centre - nearest_on_segment(from, to, centre);
        if offset.length_squared() < nearest.0 {
            nearest = (offset.length_squared(), offset, to - from);
        }
    }
    let (distance, offset, edge) = (nearest.0.sqrt(), nearest.1, nearest.2);
    let outward = -edge.perp().normalize_or_zero();
    if inside {
        Some(Touch { normal: outward, depth: radius + distance, offset: centre })
    } else {
        let normal = offset.normalize_or(outward);
        (distance <= radius).then_some(Touch { normal, depth: radius - distance, offset: centre })
    }
}

/// Tests a circle that moves at `velocity` against a ship's hull polygon, in steps along the way that
/// the two came in this tick, so that neither can tunnel through the other.
pub(crate) fn touch_hull(
    spec: &ShipSpec,
    flight: &Flight,
    centre: Vec2,
    radius: f32,
    velocity: Vec2,
) -> Option<Touch> {
    let (way, reach) = ((velocity - flight.velocity) * TICK_SECONDS, spec.reach());
    let steps = (way.length() / (radius + reach / 2.0)).ceil().clamp(1.0, MAX_STEPS);
    let mut offsets =
        (0..steps as u32).rev().map(|back| centre - flight.position - way * (back as f32 / steps));
    offsets.find_map(|offset| {
        if offset.length_squared() > (reach + radius) * (reach + radius) {
            return None;
        }
        let nose = flight.heading.direction();
        let local = Vec2::new(offset.dot(nose), nose.perp_dot(offset));
        let touch = touch_polygon(spec.hitbox(), local, radius)?;
        Some(Touch { normal: nose.rotate(touch.normal), offset, ..touch })
    })
}

/// How far along the way from `from` to `to` a point first meets a circle, from 0 to 1.
pub(crate) fn sweep_circle(from: Vec2, to: Vec2, centre: Vec2, radius: f32) -> Option<f32> {
    let (way, offset) = (to - from, from - centre);
    let outside_by = offset.length_squared() - radius * radius;
    if outside_by <= 0.0 {
        return Some(0.0);
    }
    let closing = -offset.dot(way);
    let discriminant = closing * closing - way.length_squared() * outside_by;
    let meets = closing > 0.0 && discriminant >= 0.0;
    meets.then(|| (closing - discriminant.sqrt()) / way.length_squared()).filter(|&t| t <= 1.0)
}

#[cfg(test)]
mod tests {
    use rapier2d::parry::query::PointQuery;
    use rapier2d::parry::shape::ConvexPolygon;

    use super::*;
    use crate::Dice;

    #[test]
    fn the_polygon_test_agrees_with_parry() {
        for seed in 0..500 {
            let mut dice = Dice::new(seed, 0, Default::default());
            let cloud: Vec<Vec2> = (0..8).map(|_| dice.in_ring(5.0, 30.0)).collect();
            let polygon = ConvexPolygon::from_convex_hull(&cloud).unwrap();
            for _ in 0..20 {
                let (centre, radius) = (dice.in_ring(0.0, 45.0), dice.between(0.0, 15.0));
                let depth = radius - polygon.distance_to_local_point(centre, false);
                match touch_polygon(polygon.points().iter().copied(), centre, radius) {
                    None => assert!(depth < 0.01, "seed {seed}"),
                    Some(touch) => {
                        assert!((touch.depth - depth).abs() < 0.01, "seed {seed}");
                        let freed = centre + touch.normal * touch.depth;
                        let gap = polygon.distance_to_local_point(freed, false) - radius;
                        assert!(gap.abs() < 0.01, "seed {seed}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_sweep_meets_a_circle_that_both_its_ends_miss() {
        let (from, to) = (Vec2::ZERO, Vec2::new(100.0, 0.0));
        assert_eq!(sweep_circle(from, to, Vec2::new(50.0, 0.0), 10.0), Some(0.4));
        assert_eq!(sweep_circle(from, to, Vec2::new(50.0, 11.0), 10.0), None);
        assert_eq!(sweep_circle(from, to, Vec2::new(-20.0, 0.0), 10.0), None);
        assert_eq!(sweep_circle(from, to, Vec2::new(120.0, 0.0), 10.0), None);
    }
}
