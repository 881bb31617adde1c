use std::collections::BTreeMap;

/// A countdown in wall time. The default has run out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fade {
    length: f32,
    left: f32,
}

impl Fade {
    pub fn over(seconds: f32) -> Fade {
        Fade { length: seconds, left: seconds }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.left = (self.left - seconds).max(0.0);
    }

    /// Advances, and returns whether it still runs.
    pub fn outlasts(&mut self, seconds: f32) -> bool {
        self.advance(seconds);
        self.is_running()
    }

    pub fn is_running(self) -> bool {
        self.left > 0.0
    }

    pub fn seconds_left(self) -> f32 {
        self.left
    }

    /// Falls evenly from 1 to 0.
    pub fn strength(self) -> f32 {
        if self.is_running() { self.left / self.length } else { 0.0 }
    }

    /// Rises evenly from 0 to 1.
    pub fn progress(self) -> f32 {
        1.0 - self.strength()
    }

    /// For text: holds at 1 long enough to be read, and then falls.
    pub fn opacity(self) -> f32 {
        (self.strength() * 3.0).min(1.0)
    }
}

/// One fade for each subject, with a detail to remember. Those that run out are forgotten.
pub struct Fades<NumberKind, Detail> {
    seconds: f32,
    running: BTreeMap<NumberKind, (Detail, Fade)>,
}

impl<NumberKind: Copy + Ord, Detail: Copy> Fades<NumberKind, Detail> {
    pub fn lasting(seconds: f32) -> Self {
        Fades { seconds, running: BTreeMap::new() }
    }

    pub fn start(&mut self, subject: NumberKind, detail: Detail) {
        self.running.insert(subject, (detail, Fade::over(self.seconds)));
    }

    pub fn advance(&mut self, seconds: f32) {
        self.running.retain(|_, (_, fade)| fade.outlasts(seconds));
    }

    pub fn get(&self, subject: NumberKind) -> Option<(Detail, Fade)> {
        self.running.get(&subject).copied()
    }

    pub fn strength(&self, subject: NumberKind) -> f32 {
        self.get(subject).map_or(0.0, |(_, fade)| fade.strength())
    }

    pub fn iter(&self) -> impl Iterator<Item = (NumberKind, Detail, Fade)> {
        self.running.iter().map(|(&subject, &(detail, fade))| (subject, detail, fade))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fade_restarts_when_hit_again_and_is_forgotten_at_its_end() {
        let mut fades = Fades::lasting(1.0);
        fades.start('a', ());
        fades.advance(0.75);
        assert_eq!(fades.strength('a'), 0.25);
        fades.start('a', ());
        assert_eq!(fades.strength('a'), 1.0);
        fades.advance(1.0);
        assert_eq!(fades.iter().count(), 0);
    }
}
