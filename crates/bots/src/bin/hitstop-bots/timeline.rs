use std::time::Duration;

use crate::figures::Figures;

/// About one for each pixel of a chart's width.
const MOST_SAMPLES: usize = 480;

#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// At its end, in seconds from the start.
    pub at: f64,
    pub playing: usize,
    /// Failed or dropped so far.
    pub lost: u64,
    pub figures: Figures,
}

/// A run over time. It grows coarser and not longer, so its memory is bounded.
pub struct Timeline {
    pub samples: Vec<Sample>,
    /// How much time the next sample should cover.
    pub interval: Duration,
}

impl Timeline {
    pub fn new() -> Timeline {
        Timeline { samples: Vec::new(), interval: Duration::from_secs(1) }
    }

    pub fn push(&mut self, sample: Sample) {
        self.samples.push(sample);
        if self.samples.len() == MOST_SAMPLES {
            // The worse of each two stays, so that no stall fades from the charts.
            let gap = |sample: &Sample| sample.figures.snapshot_gap_ms.max;
            let pairs = self.samples.chunks(2);
            let worse = pairs.filter_map(|it| it.iter().max_by(|a, b| gap(a).total_cmp(&gap(b))));
            self.samples = worse.cloned().collect();
            self.interval *= 2;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_week_fits_and_keeps_its_one_stall() {
        let (mut timeline, mut at) = (Timeline::new(), 0.0);
        while at < 7.0 * 86_400.0 {
            at += timeline.interval.as_secs_f64();
            let mut sample = Sample { at, ..Sample::default() };
            sample.figures.snapshot_gap_ms.max = if at == 77.0 { 900.0 } else { 40.0 };
            timeline.push(sample);
        }
        assert!((MOST_SAMPLES / 2..MOST_SAMPLES).contains(&timeline.samples.len()));
        assert_eq!(timeline.samples[0].at, 77.0);
    }
}
