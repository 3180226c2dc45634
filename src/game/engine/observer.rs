//! Following a game as it is played.

use super::{Event, View};

/// Something that follows a game. A closure that takes an [`Event`] is one.
pub trait Observer {
    /// Sees the board and all the NPCs before the first tick.
    fn begin(&mut self, view: &View) {
        let _ = view;
    }

    /// Hears of the next event.
    fn event(&mut self, event: &Event);
}

impl<F: FnMut(&Event)> Observer for F {
    #[inline]
    fn event(&mut self, event: &Event) {
        self(event);
    }
}
