//! Where each part stands. There are three columns, and no part leaves its area, so none overlap.
//!
//! ```text
//! gauges    clock       score minimap
//! squad     boss        net graph
//!           notices
//!           banner
//!
//!           watching
//! chat      cards
//!           xp          loadout
//! ```

use glam::Vec2;

use super::area::Area;

const MARGIN: f32 = 16.0;
const SIDE_WIDTH: f32 = 284.0;
const MIDDLE_WIDTH: f32 = 656.0;
const MINIMAP_SIDE: f32 = 140.0;

pub struct Layout {
    pub gauges: Area,
    pub squad: Area,
    pub chat: Area,
    pub clock: Area,
    pub boss: Area,
    pub notices: Area,
    pub banner: Area,
    pub watching: Area,
    /// Without a pick, a lesson may stand here.
    pub cards: Area,
    pub xp: Area,
    /// The whole middle column, in place of all its other parts.
    pub results: Area,
    pub score: Area,
    pub minimap: Area,
    pub net_graph: Area,
    pub loadout: Area,
}

impl Layout {
    /// `size` is at least 1280 × 720.
    pub fn of(size: Vec2) -> Layout {
        let (right_edge, bottom) = (size.x - MARGIN, size.y - MARGIN);
        let left = |top, height| Area::new(MARGIN, top, SIDE_WIDTH, height);
        let right = |top, height| Area::new(right_edge - SIDE_WIDTH, top, SIDE_WIDTH, height);
        let middle = |top, width, height| Area::new((size.x - width) / 2.0, top, width, height);
        Layout {
            gauges: left(MARGIN, 72.0),
            squad: left(104.0, 200.0),
            chat: left(bottom - 240.0, 240.0),
            clock: middle(0.0, 210.0, 62.0),
            boss: middle(66.0, 536.0, 40.0),
            notices: middle(108.0, MIDDLE_WIDTH, 54.0),
            banner: middle(164.0, MIDDLE_WIDTH, 88.0),
            watching: middle(size.y / 2.0 + 74.0, 260.0, 42.0),
            cards: middle(bottom - 174.0, MIDDLE_WIDTH, 158.0),
            xp: middle(bottom - 10.0, MIDDLE_WIDTH, 18.0),
            results: middle(MARGIN, MIDDLE_WIDTH, bottom - MARGIN),
            score: Area::new(right_edge - MINIMAP_SIDE - 102.0, MARGIN, 96.0, 92.0),
            minimap: Area::new(right_edge - MINIMAP_SIDE, MARGIN, MINIMAP_SIDE, MINIMAP_SIDE),
            net_graph: right(166.0, 424.0),
            loadout: right(bottom - 96.0, 96.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::paint::Camera;

    #[test]
    fn no_two_parts_overlap_and_none_leaves_a_window_of_any_shape() {
        let windows = [[1280, 720], [1024, 768], [2560, 1080], [480, 270], [600, 1000]];
        for window in windows.map(|[width, height]| vec2(width as f32, height as f32)) {
            let size = Camera::on_hud(window).size();
            let it = Layout::of(size);
            let sides =
                [it.gauges, it.squad, it.chat, it.score, it.minimap, it.net_graph, it.loadout];
            let fight = [it.clock, it.boss, it.notices, it.banner, it.watching, it.cards, it.xp];
            for parts in [[&sides[..], &fight].concat(), [&sides[..], &[it.results]].concat()] {
                for (index, &part) in parts.iter().enumerate() {
                    assert!(Area::around(size / 2.0, size).encloses(part), "{part:?} in {window}");
                    let clash = parts[..index].iter().find(|other| other.overlaps(part));
                    assert_eq!(clash, None, "{part:?} in {window}");
                }
            }
        }
    }
}
