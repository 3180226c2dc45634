//! The stranger, who has no map and does not know where the goal is.

use super::{Bot, BotKind};
use crate::board::{BitGrid, Cell, Direction, Sides};
use crate::engine::{Action, View};
use crate::rng::Stream;

pub(super) const KIND: BotKind =
    BotKind::plain("explorer", "searches depth first with no map, blind to NPCs", |_| {
        Box::<Explorer>::default()
    });

/// Trémaux's method, without the steps into cells that are already known. It enters each cell once and backs
/// out of it once, so it finds a goal that can be reached in fewer than two steps a cell.
#[derive(Default)]
struct Explorer {
    /// The width and height that `unvisited` was made for.
    size: (u16, u16),
    unvisited: BitGrid,
    /// The cells missing from `unvisited`. Putting back only these keeps a game's cost apart from the area.
    visited: Vec<Cell>,
    /// The steps from the start to here, without those that were taken back.
    thread: Vec<Direction>,
    stream: Stream,
}

impl Bot for Explorer {
    fn begin(&mut self, view: &View, stream: Stream) {
        self.visited.drain(..).for_each(|cell| self.unvisited.insert(cell));
        let size = (view.board().width(), view.board().height());
        if size != self.size {
            (self.size, self.unvisited) = (size, BitGrid::full(size.0, size.1));
        }
        self.thread.clear();
        self.stream = stream;
    }

    fn view_radius(&self) -> Option<u16> {
        None
    }

    #[inline]
    fn act(&mut self, view: &View) -> Action {
        let (board, at) = (view.board(), view.player());
        if self.unvisited.take(at) {
            self.visited.push(at);
        }
        // It sees only through open sides. For a closed one it looks at its own cell, which needs no branch.
        let open = board.sides(at);
        let beyond = |way| if open.has(way) { at.beside(way) } else { at };
        if let Some(way) = Sides::from_fn(|way| board.tile(beyond(way)).is_goal()).first() {
            return Action::Go(way);
        }
        let untried = Sides::from_fn(|way| self.unvisited.contains(beyond(way)));
        if untried == Sides::NONE {
            return self.thread.pop().map(Direction::opposite).into();
        }
        let way = untried.pick(self.stream.below(12));
        self.thread.push(way);
        Action::Go(way)
    }
}
