use bevy_ecs::prelude::*;

/// The memory of lists whose owners are gone, so that a tick need not allocate for new owners.
#[derive(Resource)]
pub(crate) struct Spares<T: Send + Sync + 'static>(Vec<Vec<T>>);

impl<T: Send + Sync> Default for Spares<T> {
    fn default() -> Self {
        Spares(Vec::new())
    }
}

impl<T: Send + Sync> Spares<T> {
    /// The limit on spare lists. A client's rewinds make lists that nothing ever takes again.
    const MAX: usize = 4096;

    /// An empty list.
    pub fn take(&mut self) -> Vec<T> {
        self.0.pop().unwrap_or_default()
    }

    /// Leaves `list` empty.
    pub fn reclaim(&mut self, list: &mut Vec<T>) {
        if list.capacity() > 0 && self.0.len() < Self::MAX {
            list.clear();
            self.0.push(std::mem::take(list));
        }
    }

    pub fn push_onto(&mut self, list: &mut Vec<T>, item: T) {
        if list.capacity() == 0 {
            *list = self.take();
        }
        list.push(item);
    }
}
