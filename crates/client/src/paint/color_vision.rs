//! Palettes for colour blindness. Each moves the colours that a player confuses onto those that they
//! tell apart, and leaves greys as they are.

use glam::Mat3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ColorVision {
    #[default]
    Standard,
    /// The squad is blue, and its enemies are orange and yellow.
    RedGreen,
    BlueYellow,
}

impl ColorVision {
    /// For every colour that is painted, as it is stored. The result is then clamped.
    pub fn matrix(self) -> Mat3 {
        from_rows(match self {
            ColorVision::Standard => return Mat3::IDENTITY,
            ColorVision::RedGreen => [[0.95, 0.0, 0.05], [0.38, -0.23, 0.85], [-1.37, 1.43, 0.94]],
            ColorVision::BlueYellow => [[2.26, -0.64, -0.62], [0.16, 1.44, -0.6], [0.0, 0.0, 1.0]],
        })
    }
}

fn from_rows(rows: [[f32; 3]; 3]) -> Mat3 {
    Mat3::from_cols_array_2d(&rows).transpose()
}

#[cfg(test)]
mod tests {
    use ggez::graphics::Color;
    use glam::Vec3;
    use hitstop_protocol::ShipId;

    use super::*;
    use crate::paint::{Design, palette};

    /// What full dichromats see, in linear light, by Machado, Oliveira and Fernandes (2009).
    const PROTAN: [[f32; 3]; 3] =
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]];
    const DEUTAN: [[f32; 3]; 3] =
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]];
    const TRITAN: [[f32; 3]; 3] =
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]];

    /// The least difference in colour between a friend and a foe, to that eye.
    fn least_difference(vision: ColorVision, eye: [[f32; 3]; 3]) -> f32 {
        let seen = |color: &Color| {
            let shown = (vision.matrix() * Vec3::new(color.r, color.g, color.b)).saturate();
            (from_rows(eye) * shown.powf(2.2)).saturate().powf(1.0 / 2.2)
        };
        let seats = [0, 1, 2].map(|seat| palette::seat(ShipId(seat)));
        let friends = [&seats[..], &[palette::XP, palette::HULL, palette::SHIELD]].concat();
        let crowd = Design::enemies()[1..11].iter().map(|design| design.color);
        let foes = crowd.chain([palette::DANGER]);
        let differences =
            foes.flat_map(|foe| friends.iter().map(move |it| seen(it).distance(seen(&foe))));
        differences.fold(f32::INFINITY, f32::min)
    }

    #[test]
    fn each_palette_parts_friend_from_foe_for_those_that_it_is_meant_for() {
        use ColorVision::*;
        for (vision, eye) in [(RedGreen, PROTAN), (RedGreen, DEUTAN), (BlueYellow, TRITAN)] {
            let [plain, helped] = [Standard, vision].map(|it| least_difference(it, eye));
            assert!(helped > 0.4 && helped > plain + 0.1, "{vision:?}: from {plain} to {helped}");
        }
    }
}
