use std::time::{Duration, Instant};

/// A steady rate, with a burst on top.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub per_second: u32,
    pub burst: u32,
}

/// Holds something to a [`Rate`].
#[derive(Clone, Copy, Debug)]
pub struct RateLimiter {
    rate: Rate,
    /// When everything taken so far will have been earned.
    paid_up: Option<Instant>,
}

impl RateLimiter {
    pub fn new(rate: Rate) -> RateLimiter {
        RateLimiter { rate, paid_up: None }
    }

    /// Takes one, if there is one to take.
    pub fn take(&mut self, now: Instant) -> bool {
        let cost = Duration::from_secs(1) / self.rate.per_second;
        let paid_up = self.paid_up.map_or(now, |paid_up| paid_up.max(now)) + cost;
        let is_granted = paid_up <= now + cost * self.rate.burst;
        if is_granted {
            self.paid_up = Some(paid_up);
        }
        is_granted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_the_steady_rate_and_rest_earns_no_more_than_a_burst() {
        let (mut limiter, start) =
            (RateLimiter::new(Rate { per_second: 2, burst: 5 }), Instant::now());
        let granted = [0, 1, 1000].map(|seconds| {
            (0..100).filter(|_| limiter.take(start + Duration::from_secs(seconds))).count()
        });
        assert_eq!(granted, [5, 2, 5]);
    }
}
