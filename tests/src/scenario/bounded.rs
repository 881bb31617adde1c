use glam::Vec2;
use serde::Deserialize;

/// A number from a file that lies between two bounds, given in thousandths. NaN lies between none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Bounded<const LOW: i64, const HIGH: i64>(pub f64);

impl<const LOW: i64, const HIGH: i64> TryFrom<f64> for Bounded<LOW, HIGH> {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let (low, high) = (LOW as f64 / 1000.0, HIGH as f64 / 1000.0);
        if (low..=high).contains(&value) {
            Ok(Bounded(value))
        } else {
            Err(format!("expected a number from {low} to {high}, not {value}"))
        }
    }
}

impl<const LOW: i64, const HIGH: i64> Bounded<LOW, HIGH> {
    pub fn get(self) -> f32 {
        self.0 as f32
    }
}

pub(crate) type Fraction = Bounded<0, 1000>;
pub(crate) type Seconds = Bounded<0, 86_400_000>;
pub(crate) type Millis = Bounded<0, 2_000_000>;
pub(crate) type Amount = Bounded<0, 1_000_000_000_000>;
pub(crate) type PositiveAmount = Bounded<1, 1_000_000_000_000>;
pub(crate) type Coordinate = Bounded<-100_000_000, 100_000_000>;

pub(crate) fn vector([x, y]: [Coordinate; 2]) -> Vec2 {
    Vec2::new(x.get(), y.get())
}
