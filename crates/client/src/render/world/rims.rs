//! The outline of circles that overlap. Drawn whole, a dozen hazards would be a tangle that hides what
//! is in it; only the edge of the danger matters.

use std::f32::consts::TAU;

use glam::Vec2;

#[derive(Clone, Copy, PartialEq)]
pub struct Circle {
    pub centre: Vec2,
    pub radius: f32,
}

/// The arcs of `circle` that lie inside none of `others`, each as its start and its sweep.
pub fn exposed_arcs(circle: Circle, others: impl Iterator<Item = Circle>) -> Vec<[f32; 2]> {
    let mut covered = Vec::new();
    for other in others.filter(|&other| other != circle) {
        let (offset, radius) = (other.centre - circle.centre, circle.radius);
        let cosine = (offset.length_squared() + radius * radius - other.radius * other.radius)
            / (2.0 * offset.length() * radius);
        if cosine <= -1.0 {
            return Vec::new();
        }
        if cosine < 1.0 {
            let half = libm::acosf(cosine);
            let start = (offset.to_angle() - half).rem_euclid(TAU);
            // Again a turn earlier, for the part that runs past a whole turn.
            covered.extend([start, start - TAU].map(|start| [start, start + 2.0 * half]));
        }
    }
    covered.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    let (mut arcs, mut reached) = (Vec::new(), 0.0);
    for [start, end] in covered.into_iter().chain([[TAU, TAU]]) {
        if start > reached {
            arcs.push([reached, start - reached]);
        }
        reached = end.max(reached);
    }
    arcs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share_exposed(others: &[(f32, f32)]) -> f32 {
        let circle = |&(x, radius): &(f32, f32)| Circle { centre: Vec2::X * x, radius };
        let arcs = exposed_arcs(circle(&(0.0, 1.0)), others.iter().map(circle));
        arcs.iter().map(|[_, sweep]| sweep / TAU).sum()
    }

    #[test]
    fn only_what_lies_inside_another_circle_is_left_out() {
        let table: [(&[(f32, f32)], f32); 6] = [
            (&[(0.0, 1.0), (3.0, 1.0)], 1.0),
            (&[(0.2, 0.5)], 1.0),
            (&[(1.0, 1.0)], 2.0 / 3.0),
            (&[(1.0, 1.0), (1.2, 1.0), (-1.0, 1.0)], 1.0 / 3.0),
            (&[(0.5, 2.0)], 0.0),
            (&[(0.0, 2.0)], 0.0),
        ];
        for (index, (others, share)) in table.into_iter().enumerate() {
            assert!((share_exposed(others) - share).abs() < 1e-4, "row {index}");
        }
    }
}
