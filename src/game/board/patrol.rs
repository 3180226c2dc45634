//! A guard's round of waypoints, and the steps that walk it.

use rustc_hash::FxHashMap;

use super::{Board, Cell, Direction, Found};

/// Waypoints that an NPC walks to in turn, by the rules' route. After the last comes the first.
///
/// The rules take the route afresh for each step. The rest of a route is the route from there, so it is enough to
/// take it once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patrol {
    waypoints: Vec<Cell>,
    /// The steps of one who stands on each waypoint.
    leaving: Vec<Stretch>,
    /// The same for each cell of a short round, with the waypoint that is next there. Guards are mostly on those.
    on_round: FxHashMap<(Cell, usize), Stretch>,
}

/// The next steps of a patrol, the first lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stretch {
    /// Two bits a step.
    pub ways: u64,
    /// A bit for each step that is the first toward another waypoint.
    pub turns: u32,
}

impl Stretch {
    pub const STEPS: usize = 31;

    /// A route's steps, and then these.
    #[inline]
    fn after(self, route: impl DoubleEndedIterator<Item = Direction>) -> Self {
        route.rfold(self, |rest, way| Self { ways: rest.ways << 2 | way as u64, turns: rest.turns << 1 })
    }
}

impl Patrol {
    /// A patrol has at most this many waypoints.
    pub const MAX_WAYPOINTS: usize = 1000;
    /// The most steps of a round whose cells are all listed, which bounds the memory of many patrols.
    const SHORT_ROUND: usize = 200;

    /// Each waypoint must differ from the next. Fails with two between which there is no way.
    pub(crate) fn new(board: &Board, waypoints: &[Cell]) -> Result<Self, [Cell; 2]> {
        let ends = waypoints.iter().zip(waypoints.iter().cycle().skip(1));
        let routes = ends.map(|(&from, &to)| board.route(from, to).ok_or([from, to]));
        let routes = routes.collect::<Result<Vec<_>, _>>()?;
        let leaving = |first: usize| {
            let legs = (first..first + Stretch::STEPS).rev().map(|leg| &routes[leg % routes.len()]);
            legs.fold(Stretch::default(), |rest, route| {
                let Stretch { ways, turns } = rest.after(route.iter().copied().take(Stretch::STEPS));
                Stretch { ways, turns: turns | 1 }
            })
        };
        let (leaving, mut on_round) = (Vec::from_iter((0..routes.len()).map(leaving)), FxHashMap::default());
        if routes.iter().map(Vec::len).sum::<usize>() <= Self::SHORT_ROUND {
            for (leg, route) in routes.iter().enumerate() {
                let next = (leg + 1) % routes.len();
                for (taken, cell) in waypoints[leg].walk(route).into_iter().enumerate() {
                    on_round.insert(
                        (cell, next),
                        leaving[next].after(route[taken..].iter().copied().take(Stretch::STEPS)),
                    );
                }
            }
        }
        Ok(Self { waypoints: waypoints.to_vec(), leaving, on_round })
    }

    /// The waypoints.
    pub fn waypoints(&self) -> &[Cell] {
        &self.waypoints
    }

    /// Every cell of one round on this board, from the first waypoint and back to it.
    pub fn cells(&self, board: &Board) -> Vec<Cell> {
        let legs = self.waypoints.iter().zip(self.waypoints.iter().cycle().skip(1));
        let steps = legs.flat_map(|(&from, &to)| board.route(from, to).unwrap_or_default());
        self.waypoints[0].walk(&Vec::from_iter(steps))
    }

    /// The steps of one who stands on `from`, and heads for this waypoint, which it can reach.
    #[inline]
    pub(crate) fn stretch(
        &self,
        board: &Board,
        from: Cell,
        waypoint: usize,
        spare: &mut Vec<Direction>,
    ) -> Stretch {
        if let Some(&stretch) = self.on_round.get(&(from, waypoint)) {
            return stretch;
        }
        let (later, first) = (self.leaving[waypoint], spare.len());
        if let Found::Short(leg) = board.find_route(from, self.waypoints[waypoint], spare) {
            return later.after((0..leg.len()).map(|index| leg.step(index)));
        }
        later.after(spare.drain(first..).take(Stretch::STEPS))
    }
}
