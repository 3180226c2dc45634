//! The blind runner.

use super::driver::Inlined;
use super::{Bot, BotKind};
use crate::game::engine::{Action, View};
use crate::game::rng::Stream;

pub(super) const KIND: BotKind = BotKind::plain("astar", "runs the shortest route, blind to NPCs", |_| {
    Box::new(Inlined(RouteFollower::default()))
});

#[derive(Default)]
struct RouteFollower {
    steps_taken: usize,
}

impl Bot for RouteFollower {
    fn begin(&mut self, _: &View, _: Stream) {
        self.steps_taken = 0;
    }

    fn view_radius(&self) -> Option<u16> {
        None
    }

    #[inline]
    fn act(&mut self, view: &View) -> Action {
        let step = view.board().solution().and_then(|route| route.get(self.steps_taken).copied());
        self.steps_taken += 1;
        step.into()
    }
}
