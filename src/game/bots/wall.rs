//! Wall followers, which keep one hand on a wall.

use super::driver::Inlined;
use super::{Bot, BotKind};
use crate::game::board::{Direction, Sides};
use crate::game::engine::{Action, View};
use crate::game::rng::Stream;

pub(super) const LEFT: BotKind = BotKind::plain("wall-left", "keeps its left hand on the wall", |_| {
    Box::new(Inlined(WallFollower::new(3)))
});
pub(super) const RIGHT: BotKind = BotKind::plain("wall-right", "keeps its right hand on the wall", |_| {
    Box::new(Inlined(WallFollower::new(1)))
});

struct WallFollower {
    /// The quarter turns clockwise from straight on to the hand's side.
    hand: u32,
    /// The way to go for each heading and each set of open sides, since branching on a maze guesses wrong.
    turns: [[Option<Direction>; 16]; 4],
    /// `None` until the hand has found a wall.
    heading: Option<Direction>,
}

impl WallFollower {
    fn new(hand: u32) -> Self {
        let turn = |heading: Direction, open: Sides| {
            [hand, 0, hand + 2, 2]
                .map(|quarters| heading.turned(quarters))
                .into_iter()
                .find(|&way| open.has(way))
        };
        let turns = Direction::ALL
            .map(|heading| std::array::from_fn(|bits| turn(heading, Sides::from_bits(bits as u8))));
        Self { hand, turns, heading: None }
    }
}

impl Bot for WallFollower {
    fn begin(&mut self, view: &View, _: Stream) {
        let open = view.open_sides();
        self.heading = Direction::ALL.into_iter().find(|heading| !open.has(heading.turned(self.hand)));
    }

    fn view_radius(&self) -> Option<u16> {
        None
    }

    #[inline]
    fn act(&mut self, view: &View) -> Action {
        let open = view.open_sides();
        let heading = match self.heading {
            Some(heading) => heading,
            None if open.has(Direction::Up) => return Action::Go(Direction::Up),
            None => Direction::Up.turned(self.hand + 2),
        };
        self.heading = self.turns[heading as usize][usize::from(open.bits())];
        self.heading.into()
    }
}
