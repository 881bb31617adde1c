/// A histogram as Prometheus has it: rising bounds in seconds, each with the count at or under it.
#[derive(Clone, Debug, Default)]
pub struct Buckets(Vec<(f64, f64)>);

impl FromIterator<(f64, f64)> for Buckets {
    /// Counts for the same bound add up.
    fn from_iter<I: IntoIterator<Item = (f64, f64)>>(buckets: I) -> Buckets {
        let mut buckets = Vec::from_iter(buckets);
        buckets.sort_by(|a, b| a.0.total_cmp(&b.0));
        let alike = buckets.chunk_by(|a, b| a.0 == b.0);
        Buckets(alike.map(|same| (same[0].0, same.iter().map(|it| it.1).sum())).collect())
    }
}

impl Buckets {
    pub fn since(&self, earlier: &Buckets) -> Buckets {
        let taken = earlier.0.iter().map(|&(bound, count)| (bound, -count));
        self.0.iter().copied().chain(taken).collect()
    }

    /// Interpolated within its bucket, and at most the last finite bound. Zero if there is no count.
    pub fn seconds_at(&self, quantile: f64) -> f64 {
        let rank = quantile * self.0.last().map_or(0.0, |&(_, count)| count);
        let (mut floor, mut below) = (0.0, 0.0);
        for &(bound, count) in self.0.iter().filter(|(bound, _)| bound.is_finite() && rank > 0.0) {
            if count >= rank {
                return floor + (bound - floor) * (rank - below) / (count - below);
            }
            (floor, below) = (bound, count);
        }
        floor
    }
}
