//! Which datagram numbers have arrived, so that none is accepted twice.

/// Remembers the latest 128 numbers. Anything older counts as a replay.
#[derive(Default)]
pub(super) struct ReplayWindow {
    newest: u64,
    /// Bit `n` is set if `newest - n` has arrived.
    seen: u128,
}

impl ReplayWindow {
    /// The full number that ends in these 16 bits, unless it is a replay.
    ///
    /// It is taken to be the one nearest the newest. A datagram from a lap ago thus gets the wrong
    /// nonce, and fails to decrypt.
    pub fn unseen(&self, low_bits: u16) -> Option<u64> {
        let offset = low_bits.wrapping_sub(self.newest as u16).cast_signed();
        let number = self.newest.checked_add_signed(offset.into())?;
        let is_unseen =
            offset > 0 || self.seen & 1u128.checked_shl(offset.unsigned_abs().into())? == 0;
        is_unseen.then_some(number)
    }

    /// Records a number from [`Self::unseen`] once its datagram has proved authentic.
    pub fn record(&mut self, number: u64) {
        if number > self.newest {
            self.seen = self.seen.unbounded_shl((number - self.newest) as u32);
            self.newest = number;
        }
        self.seen |= 1 << (self.newest - number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accept(window: &mut ReplayWindow, number: u64) -> bool {
        let accepted = window.unseen(number as u16) == Some(number);
        if accepted {
            window.record(number);
        }
        accepted
    }

    #[test]
    fn each_number_is_accepted_once_in_any_order() {
        let mut window = ReplayWindow::default();
        for number in [0, 5, 3, 130, 4, 129] {
            assert!(accept(&mut window, number));
            assert!(!accept(&mut window, number));
        }
    }

    #[test]
    fn a_number_older_than_the_window_is_refused() {
        let mut window = ReplayWindow::default();
        assert!(accept(&mut window, 1000));
        assert!(accept(&mut window, 873));
        assert!(!accept(&mut window, 872));
    }

    #[test]
    fn numbers_carry_on_past_sixteen_bits() {
        let mut window = ReplayWindow::default();
        for number in [30_000, 60_000, 65_537, 65_535, 65_536, 90_000] {
            assert!(accept(&mut window, number));
        }
    }
}
