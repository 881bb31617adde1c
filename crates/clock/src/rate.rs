use serde::{Deserialize, Serialize};

/// A multiplier on the flow of time, in thousandths, from 0 to 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "f32", into = "f32")]
pub struct Speed(u16);

impl Speed {
    pub const STOPPED: Speed = Speed(0);
    pub const SLOWEST: Speed = Speed(100);
    pub const NORMAL: Speed = Speed(1000);
    pub const FASTEST: Speed = Speed(4000);
}

impl From<f32> for Speed {
    fn from(factor: f32) -> Speed {
        Speed((factor * 1000.0).round() as u16).min(Speed::FASTEST)
    }
}

impl From<Speed> for f32 {
    fn from(speed: Speed) -> f32 {
        f32::from(speed.0) / 1000.0
    }
}

/// The three channels whose product is the rate of the sim between freezes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rates {
    /// What `time_dilation` is whenever no freeze holds it at zero.
    pub test_speed: Speed,
    pub level_speed: Speed,
    /// Clamped to 0.1–1.
    pub slow_motion: Speed,
}

impl Rates {
    pub const NORMAL: Rates =
        Rates { test_speed: Speed::NORMAL, level_speed: Speed::NORMAL, slow_motion: Speed::NORMAL };

    /// The value of [`Rates::product`] at normal speed.
    pub(crate) const UNIT: i128 = 1_000_000_000;

    /// Never zero: only a freeze or a pause stops time.
    pub(crate) fn product(self) -> i128 {
        [self.test_speed, self.level_speed, self.slow_motion.min(Speed::NORMAL)]
            .map(|speed| i128::from(speed.max(Speed::SLOWEST).0))
            .iter()
            .product()
    }

    /// Sim seconds in one wall second.
    pub fn factor(self) -> f32 {
        self.product() as f32 / Self::UNIT as f32
    }
}
