//! Being led astray by a passage that heads for the goal, and is too deep to see through at a glance.

use crate::game::board::{Board, Cell, CostMap, Direction, Sides};
use crate::game::rng::Stream;

/// One person's wrong turns in one game.
#[derive(Default)]
pub(super) struct WrongTurns {
    glance_steps: u32,
    /// How much farther they will follow the false passage that they are in.
    steps_left: u32,
}

impl WrongTurns {
    /// The odds against a false passage, where the right way heads for the goal too and where it does not.
    const ODDS: [u32; 2] = [7, 1];
    /// They give a passage up after this many times what they see at a glance.
    const PERSISTENCE: u32 = 3;

    pub fn new(glance_steps: u32) -> Self {
        Self { glance_steps, steps_left: 0 }
    }

    pub fn give_up(&mut self) {
        self.steps_left = 0;
    }

    /// The next step along a false passage, if they are in one or now take one of the `untried` sides for one.
    #[inline(always)]
    pub fn step(
        &mut self,
        board: &Board,
        map: &mut CostMap,
        at: Cell,
        untried: Sides,
        stream: &mut Stream,
    ) -> Option<Direction> {
        let (goal, mut allowed) = (nearest_goal(board, at), !Sides::NONE);
        if self.steps_left == 0 {
            let right = map.cheapest_ways(at);
            allowed = untried & map.sides(at) & at.toward(goal) & !right;
            let odds = Self::ODDS[usize::from(right & at.toward(goal) == Sides::NONE)];
            if allowed == Sides::NONE
                || stream.below(odds + 1) != 0
                || !self.is_too_deep(map, at, goal, allowed)
            {
                return None;
            }
            self.steps_left = Self::PERSISTENCE * self.glance_steps;
        }
        let way = deeper(map, at, goal, allowed);
        self.steps_left = if way.is_some() { self.steps_left - 1 } else { 0 };
        way
    }

    fn is_too_deep(&self, map: &mut CostMap, mut at: Cell, goal: Cell, mut allowed: Sides) -> bool {
        (0..self.glance_steps).all(|_| {
            let way = deeper(map, at, goal, std::mem::replace(&mut allowed, !Sides::NONE));
            way.inspect(|&way| at = at.beside(way)).is_some()
        })
    }
}

fn nearest_goal(board: &Board, at: Cell) -> Cell {
    board.goals().iter().copied().min_by_key(|&goal| at.manhattan(goal)).expect("a board has a goal")
}

/// A step to a safe cell from which the only good way is back, toward the goal if there is such a step.
fn deeper(map: &mut CostMap, at: Cell, goal: Cell, allowed: Sides) -> Option<Direction> {
    map.search_to(at)?;
    let open = map.sides(at) & allowed;
    let leads_back = |way: Direction| map.cheapest_ways(at.beside(way)) == way.opposite().into();
    let ways = Sides::from_fn(|way| open.has(way) && !map.is_risky(at.beside(way)) && leads_back(way));
    (ways & at.toward(goal)).first().or(ways.first())
}
