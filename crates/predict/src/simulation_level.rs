use crate::SharedWorlds;

/// How much work a client does between snapshots.
#[derive(Clone, Debug)]
pub enum SimulationLevel {
    /// Keeps the confirmed world and nothing more, together with any others in the same room that
    /// were given the same worlds: a light bot.
    Confirmed(SharedWorlds),
    /// Predicts the ticks in flight.
    Prediction,
    /// Predicts, yields effects, smooths corrections for drawing, and keeps a rolling capture.
    Picture,
}
