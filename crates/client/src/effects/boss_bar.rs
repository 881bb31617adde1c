use hitstop_protocol::state::BossPool;

/// The share of the bar that its trail gives up each second.
const TRAIL_SPEED: f32 = 0.2;

/// A boss's health, as a share of what it came with. The pool's own maximum shrinks as bodies fall,
/// which would make the bar jump up.
#[derive(Default)]
pub struct BossBar {
    full_hp: u32,
    pub share: f32,
    /// Lags behind, to show what was just lost.
    pub trail: f32,
}

impl BossBar {
    pub fn follow(&mut self, pool: BossPool, seconds: f32) {
        self.full_hp = if pool.sharers == 0 { 0 } else { self.full_hp.max(pool.hp_max) };
        self.share = (pool.hp as f32 / self.full_hp.max(1) as f32).min(1.0);
        self.trail = (self.trail - TRAIL_SPEED * seconds).max(self.share);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_does_not_refill_when_a_body_falls_but_does_for_the_next_boss() {
        let mut bar = BossBar::default();
        let table = [(200, 200, 2, 1.0), (100, 100, 1, 0.5), (0, 0, 0, 0.0), (50, 50, 1, 1.0)];
        for (hp, hp_max, sharers, share) in table {
            bar.follow(BossPool { hp, hp_max, sharers, anchors: 0 }, 0.1);
            assert_eq!(bar.share, share);
        }
    }
}
