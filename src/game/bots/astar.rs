//! The blind runner.

use super::driver::Inlined;
use super::{Bot, BotKind};
use crate::game::board::Direction;
use crate::game::engine::{Action, View};
use crate::game::rng::Stream;

pub(super) const KIND: BotKind = BotKind::plain("astar", "runs the shortest route, blind to NPCs", |_| {
    Box::new(Inlined(RouteFollower::default()))
});

#[derive(Default)]
struct RouteFollower {
    route: Vec<Direction>,
    steps_taken: usize,
}

impl Bot for RouteFollower {
    fn begin(&mut self, view: &View, _: Stream) {
        let board = view.board();
        self.steps_taken = 0;
        self.route.clear();
        // A level remembers its route. A generated board would only allocate for one game.
        if view.rules().level().is_some() {
            self.route.extend(board.solution().unwrap_or_default());
        } else {
            board.append_route(board.start(), board.goals()[0], &mut self.route);
        }
    }

    fn view_radius(&self) -> Option<u16> {
        None
    }

    #[inline]
    fn act(&mut self, _: &View) -> Action {
        let step = self.route.get(self.steps_taken).copied();
        self.steps_taken += 1;
        step.into()
    }
}
