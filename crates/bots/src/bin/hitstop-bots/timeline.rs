use std::time::Duration;

use crate::figures::Figures;

/// About one for each pixel of a chart's width.
const MAX_SAMPLES: usize = 480;

#[derive(Clone, Debug, Default)]
pub struct TimelineSample {
    /// The seconds from the start of the run to the end of this sample.
    pub at: f64,
    pub playing: usize,
    /// Failed or dropped so far.
    pub lost: u64,
    pub figures: Figures,
}

/// A run over time. It grows coarser and not longer, so its memory is bounded.
pub struct LoadTimeline {
    pub samples: Vec<TimelineSample>,
    /// How much time the next sample should cover.
    pub interval: Duration,
}

impl LoadTimeline {
    pub fn new() -> LoadTimeline {
        LoadTimeline { samples: Vec::new(), interval: Duration::from_secs(1) }
    }

    pub fn push(&mut self, sample: TimelineSample) {
        self.samples.push(sample);
        if self.samples.len() == MAX_SAMPLES {
            // Of each two samples the worse is kept, so that no stall fades from the charts.
            let gap = |sample: &TimelineSample| sample.figures.snapshot_gap_ms.max;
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
        let (mut timeline, mut at) = (LoadTimeline::new(), 0.0);
        while at < 7.0 * 86_400.0 {
            at += timeline.interval.as_secs_f64();
            let mut sample = TimelineSample { at, ..TimelineSample::default() };
            sample.figures.snapshot_gap_ms.max = if at == 77.0 { 900.0 } else { 40.0 };
            timeline.push(sample);
        }
        assert!((MAX_SAMPLES / 2..MAX_SAMPLES).contains(&timeline.samples.len()));
        assert_eq!(timeline.samples[0].at, 77.0);
    }
}
