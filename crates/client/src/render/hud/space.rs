//! Finds room among the panels for what follows the world: pointers, and their captions.

use glam::Vec2;

use super::area::Area;

/// The radius of a sign together with its arrowhead.
const SIGN_REACH: f32 = 20.0;

/// What is placed first keeps its place, and what finds none is left out.
pub struct Space {
    screen: Area,
    panels: Vec<Area>,
    taken: Vec<Area>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    InView(Vec2),
    /// As far toward something out of view as the panels allow.
    AtEdge {
        position: Vec2,
        bearing: Vec2,
    },
}

impl Spot {
    pub fn position(self) -> Vec2 {
        let (Spot::InView(position) | Spot::AtEdge { position, .. }) = self;
        position
    }
}

impl Space {
    pub fn new(size: Vec2, panels: Vec<Area>) -> Space {
        Space { screen: Area::around(size / 2.0, size), panels, taken: Vec::new() }
    }

    /// What lies behind a panel is as good as out of view.
    pub fn spot_for(&self, point: Vec2) -> Spot {
        if self.screen.contains(point) && !self.panels.iter().any(|panel| panel.contains(point)) {
            return Spot::InView(point);
        }
        let centre = self.screen.centre();
        let bearing = (point - centre).normalize_or(Vec2::X);
        let to_edge = self.screen.grown(-SIGN_REACH - 2.0).crossing(centre, bearing);
        let to_panels = self.panels.iter().filter_map(|panel| {
            Some(panel.grown(SIGN_REACH + 2.0).crossing(centre, bearing)?.0)
                .filter(|&far| far > 0.0)
        });
        let distance = to_panels.fold(to_edge.map_or(0.0, |(_, exit)| exit), f32::min);
        Spot::AtEdge { position: centre + bearing * distance, bearing }
    }

    /// A sign whose place is taken steps aside, so that ships in one direction still show as several.
    pub fn claim_sign(&mut self, position: Vec2, bearing: Vec2) -> Option<Vec2> {
        let steps = [Vec2::ZERO, Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
        let steps = steps.into_iter().filter(|step| step.dot(bearing) < 0.8);
        let mut places = steps.map(|step| position + step * 1.6 * SIGN_REACH);
        places.find(|&place| self.claim(Area::around(place, Vec2::splat(1.4 * SIGN_REACH))))
    }

    /// The centre of a caption above a thing in view, or on the inner side of a sign.
    pub fn claim_caption(&mut self, spot: Spot, size: Vec2) -> Option<Vec2> {
        let mut sides = [Vec2::NEG_Y, Vec2::Y, Vec2::X, Vec2::NEG_X];
        let (sides, gap) = match spot {
            Spot::InView(_) => (&sides[..2], 32.0),
            Spot::AtEdge { bearing, .. } => {
                sides.sort_by(|a, b| a.dot(bearing).total_cmp(&b.dot(bearing)));
                (&sides[..], 0.75 * SIGN_REACH)
            }
        };
        let mut places = sides.iter().map(|&side| spot.position() + side * (size / 2.0 + gap));
        places.find(|&place| self.claim(Area::around(place, size)))
    }

    pub fn claim(&mut self, area: Area) -> bool {
        let mut others = self.panels.iter().chain(&self.taken);
        let is_free = self.screen.encloses(area) && !others.any(|other| other.overlaps(area));
        self.taken.extend(is_free.then_some(area));
        is_free
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    const SIZE: Vec2 = vec2(1280.0, 720.0);

    fn panel() -> Area {
        Area::new(980.0, 166.0, 284.0, 436.0)
    }

    #[test]
    fn a_pointer_in_any_direction_keeps_its_bearing_and_finds_room_for_its_caption() {
        let ways = (0..63).map(|step| Vec2::from_angle(step as f32 / 10.0));
        for way in ways.chain([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]) {
            let mut space = Space::new(SIZE, vec![panel()]);
            let spot = space.spot_for(SIZE / 2.0 + way * 2000.0);
            assert!((spot.position() - SIZE / 2.0).normalize().abs_diff_eq(way, 1e-3), "{way}");
            assert_eq!(space.claim_sign(spot.position(), way), Some(spot.position()), "{way}");
            assert!(space.claim_caption(spot, vec2(170.0, 14.0)).is_some(), "{way}");
        }
    }

    #[test]
    fn signs_in_one_direction_step_aside_until_there_is_no_room() {
        let (mut space, edge) = (Space::new(SIZE, Vec::new()), vec2(640.0, 22.0));
        let places = std::iter::from_fn(|| space.claim_sign(edge, Vec2::NEG_Y));
        assert_eq!(places.take(9).count(), 4);
    }

    #[test]
    fn what_is_behind_a_panel_is_pointed_at() {
        let space = Space::new(SIZE, vec![panel()]);
        assert_eq!(space.spot_for(vec2(900.0, 360.0)), Spot::InView(vec2(900.0, 360.0)));
        let Spot::AtEdge { position, .. } = space.spot_for(vec2(1100.0, 360.0)) else {
            panic!("it should be pointed at");
        };
        assert_eq!(position.round(), vec2(958.0, 360.0));
    }

    #[test]
    fn the_names_of_ships_in_a_heap_go_above_then_below_and_then_are_left_out() {
        let (mut space, spot) = (Space::new(SIZE, Vec::new()), Spot::InView(vec2(400.0, 400.0)));
        let heights = [(); 3].map(|()| space.claim_caption(spot, vec2(80.0, 14.0)).map(|at| at.y));
        assert_eq!(heights, [Some(361.0), Some(439.0), None]);
    }
}
