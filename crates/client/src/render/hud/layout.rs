//! Where each part stands. No part leaves its area, so none overlap.
//!
//! ```text
//! gauges    clock       score minimap      gauges  clock  score minimap
//! squad     boss        net graph          squad   boss
//!           banner                                 banner    loadout
//!           notices                                notices
//!
//!           watching                               watching
//! chat      cards                          chat    cards
//!           xp          loadout                    xp
//! ```
//!
//! The narrow layout, on the right, is for a small window or a large interface scale.

use glam::Vec2;

use super::area::Area;

const MARGIN: f32 = 16.0;
const SIDE_WIDTH: f32 = 284.0;
const SQUAD_WIDTH: f32 = 200.0;
const MIDDLE_WIDTH: f32 = 656.0;
const MINIMAP_SIDE: f32 = 140.0;
const NET_GRAPH_HEIGHT: f32 = 438.0;
const WIDE_SIZE: Vec2 = Vec2::new(1279.5, 719.5);

pub struct Layout {
    pub gauges: Area,
    pub squad: Area,
    pub chat: Area,
    pub clock: Area,
    /// Without a boss, an event may stand here.
    pub boss: Area,
    pub notices: Area,
    pub banner: Area,
    pub watching: Area,
    /// Without a pick, a lesson may stand here.
    pub cards: Area,
    pub xp: Area,
    /// In place of all other parts of the middle column.
    pub results: Area,
    pub score: Area,
    pub minimap: Area,
    /// In the narrow layout it takes the place of the score, the minimap and the loadout.
    pub net_graph: Area,
    pub loadout: Area,
}

impl Layout {
    /// `size` is at least 960 × 540.
    pub fn of(size: Vec2) -> Layout {
        let (right_edge, bottom) = (size.x - MARGIN, size.y - MARGIN);
        let left = |top, width, height| Area::new(MARGIN, top, width, height);
        let right = |top, height| Area::new(right_edge - SIDE_WIDTH, top, SIDE_WIDTH, height);
        let middle =
            |top, width: f32, height| Area::new((size.x - width) / 2.0, top, width, height);
        let between_sides = (size.x - 2.0 * (MARGIN + SIDE_WIDTH + 4.0)).min(MIDDLE_WIDTH);
        // Where the middle column is too wide to be centred, it gives way to the chat.
        let low_left = ((size.x - MIDDLE_WIDTH) / 2.0).max(MARGIN + SIDE_WIDTH + 1.0);
        let low = |top, height| Area::new(low_left, top, MIDDLE_WIDTH, height);
        let (cards, chat_top) = (low(bottom - 202.0, 186.0), (bottom - 240.0).max(308.0));
        let wide = Layout {
            gauges: left(MARGIN, SIDE_WIDTH, 72.0),
            squad: left(104.0, SQUAD_WIDTH, 200.0),
            chat: left(chat_top, SIDE_WIDTH, bottom - chat_top),
            clock: middle(0.0, 210.0, 62.0),
            boss: middle(66.0, between_sides.min(536.0), 40.0),
            banner: middle(108.0, between_sides, 66.0),
            notices: middle(176.0, between_sides, 54.0),
            watching: middle((size.y / 2.0 + 74.0).min(cards.top_left.y - 44.0), 260.0, 42.0),
            cards,
            xp: low(bottom - 10.0, 18.0),
            results: low(MARGIN, bottom - MARGIN),
            score: Area::new(right_edge - MINIMAP_SIDE - 102.0, MARGIN, 96.0, 92.0),
            minimap: Area::new(right_edge - MINIMAP_SIDE, MARGIN, MINIMAP_SIDE, MINIMAP_SIDE),
            net_graph: right(166.0, NET_GRAPH_HEIGHT),
            loadout: right(bottom - 96.0, 96.0),
        };
        match size.cmpge(WIDE_SIZE).all() {
            true => wide,
            false => Layout {
                net_graph: right(MARGIN, NET_GRAPH_HEIGHT),
                loadout: right(MARGIN + MINIMAP_SIDE + 2.0, 96.0),
                ..wide
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::paint::Camera;

    #[test]
    fn no_two_parts_overlap_and_none_leaves_a_window_of_any_shape_at_any_scale() {
        let windows = [[1280, 720], [1024, 768], [800, 600], [2560, 720], [480, 270], [600, 1000]];
        for window in windows.map(|[width, height]| vec2(width as f32, height as f32)) {
            for scale in [0.5, 1.0, 1.1, 1.2, 1.3] {
                let size = Camera::on_hud(window, scale).size();
                let it = Layout::of(size);
                let sides = [it.gauges, it.squad, it.chat, it.score, it.minimap, it.loadout];
                let fight =
                    [it.clock, it.boss, it.notices, it.banner, it.watching, it.cards, it.xp];
                let net_graph = [it.gauges, it.clock, it.boss, it.notices, it.banner, it.net_graph];
                for parts in
                    [&[&sides[..], &fight].concat()[..], &net_graph, &[it.chat, it.results]]
                {
                    for (index, &part) in parts.iter().enumerate() {
                        assert!(
                            Area::around(size / 2.0, size).encloses(part),
                            "{part:?} in {size}"
                        );
                        let clash = parts[..index].iter().find(|other| other.overlaps(part));
                        assert_eq!(clash, None, "{part:?} in {size}");
                    }
                }
            }
        }
    }
}
