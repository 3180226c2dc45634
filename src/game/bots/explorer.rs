//! The stranger, who has no map and does not know where the goal is.

use super::{Bot, BotKind};
use crate::game::board::{Cell, Direction, Sides};
use crate::game::engine::{Action, View};
use crate::game::rng::Stream;

pub(super) const KIND: BotKind =
    BotKind::plain("explorer", "searches depth first with no map, blind to NPCs", |_| {
        Box::<Explorer>::default()
    });

/// Trémaux's method, without the steps into cells that are already known. It enters each cell once and backs
/// out of it once, so it finds a goal that can be reached in fewer than two steps a cell.
#[derive(Default)]
struct Explorer {
    /// For each cell in reading order, whether it has been there.
    visited: Vec<bool>,
    /// The places set in `visited`. Clearing only these keeps a game's cost apart from the board's area.
    footprints: Vec<u32>,
    /// The steps from the start to here, without those that were taken back.
    thread: Vec<Direction>,
    stream: Stream,
}

impl Bot for Explorer {
    fn begin(&mut self, view: &View, stream: Stream) {
        self.footprints.drain(..).for_each(|place| self.visited[place as usize] = false);
        let cells = view.rules().cell_count() as usize;
        if self.visited.len() < cells {
            self.visited = vec![false; cells];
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
        let place = |cell: Cell| usize::from(cell.row) * usize::from(board.width()) + usize::from(cell.col);
        if !std::mem::replace(&mut self.visited[place(at)], true) {
            self.footprints.push(place(at) as u32);
        }
        // It sees only through open sides. For a closed one it looks at its own cell, which needs no branch.
        let open = board.sides(at);
        let beyond = |way| if open.has(way) { at.beside(way) } else { at };
        if let Some(way) = Sides::from_fn(|way| board.tile(beyond(way)).is_goal()).first() {
            return Action::Go(way);
        }
        let untried = Sides::from_fn(|way| !self.visited[place(beyond(way))]);
        if untried == Sides::NONE {
            return self.thread.pop().map(Direction::opposite).into();
        }
        let way = untried.pick(self.stream.below(12));
        self.thread.push(way);
        Action::Go(way)
    }
}
