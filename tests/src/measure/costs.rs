use std::time::Duration;

/// The real time that a run's work took. It differs from run to run, so no report prints it.
#[derive(Clone, Debug, Default)]
pub struct Costs {
    pub server_ticks: Vec<Duration>,
    /// Each client's frames that applied a snapshot: decrypting, predicting and smoothing.
    pub snapshot_frames: Vec<Duration>,
    /// All the other frames of all the clients, together.
    pub other_frames: Duration,
}
