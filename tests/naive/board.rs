//! Boards, set-up and routes, the plain way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};

use mazesim::{Board, BoardKind, Cell, Rules};

use super::random::Random;

pub type Spot = (i32, i32);
const SIDES: [Spot; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

pub fn apart(a: Spot, b: Spot) -> i32 {
    (a.0 - b.0).abs().max((a.1 - b.1).abs())
}

pub fn cell(spot: Spot) -> Cell {
    Cell::new(spot.0 as u16, spot.1 as u16)
}

pub fn spot(cell: Cell) -> Spot {
    (cell.col.into(), cell.row.into())
}

fn beside(at: Spot, side: usize) -> Spot {
    (at.0 + SIDES[side].0, at.1 + SIDES[side].1)
}

#[derive(Debug, PartialEq)]
pub struct Grid {
    /// Each floor cell's sides.
    floor: BTreeMap<Spot, u8>,
    pub start: Spot,
    pub goals: Vec<Spot>,
}

impl Grid {
    pub fn of(board: &Board) -> Self {
        let floor =
            board.cells().filter(|&at| !board.is_blocked(at)).map(|at| (spot(at), board.sides(at).bits()));
        Self {
            floor: floor.collect(),
            start: spot(board.start()),
            goals: board.goals().iter().map(|&at| spot(at)).collect(),
        }
    }

    pub fn through(&self, at: Spot, side: usize) -> Option<Spot> {
        (self.floor[&at] & (1 << side) != 0).then(|| beside(at, side))
    }

    fn open(&mut self, at: Spot, side: usize) {
        *self.floor.get_mut(&at).unwrap() |= 1 << side;
        *self.floor.get_mut(&beside(at, side)).unwrap() |= 1 << ((side + 2) % 4);
    }

    fn reachable(&self, avoid: &[Spot]) -> BTreeSet<Spot> {
        let (mut seen, mut todo) = (BTreeSet::from([self.start]), vec![self.start]);
        while let Some(at) = todo.pop() {
            let around = (0..4).filter_map(|side| self.through(at, side));
            todo.extend(around.filter(|next| !avoid.contains(next) && seen.insert(*next)));
        }
        seen
    }

    pub fn route(&self, from: Spot, to: Spot) -> Option<VecDeque<Spot>> {
        let mut best = BTreeMap::from([(from, (0, from))]);
        let (mut open, mut queued) = (BinaryHeap::from([Reverse((0, 0, from))]), 0);
        while let Some(Reverse((_, _, at))) = open.pop() {
            if at == to {
                let back =
                    std::iter::successors(Some(to), |at| Some(best[at].1)).take_while(|&at| at != from);
                return Some(back.collect::<Vec<_>>().into_iter().rev().collect());
            }
            let cost = best[&at].0 + 1;
            for next in (0..4).filter_map(|side| self.through(at, side)) {
                if best.get(&next).is_none_or(|known| cost < known.0) {
                    best.insert(next, (cost, at));
                    queued += 1;
                    open.push(Reverse((cost + (next.0 - to.0).abs() + (next.1 - to.1).abs(), queued, next)));
                }
            }
        }
        None
    }

    fn allows_spawn(&self, at: Spot, rules: &Rules) -> bool {
        let near_goal =
            self.goals.iter().any(|&goal| apart(at, goal) <= if rules.clear_goal { 2 } else { 0 });
        self.floor.contains_key(&at) && apart(at, self.start) > 2 && !near_goal
    }
}

/// The board and the spawn cells. `own` has each NPC's own cell, if it has one.
pub fn set_up(
    rules: &Rules,
    own: &[Option<Spot>],
    set_aside: &[Spot],
    random: &mut Random,
) -> (Grid, Vec<Spot>) {
    let (width, count) = (u64::from(rules.width), own.len());
    let numbered = |number: u64| ((number % width) as i32, (number / width) as i32);
    let all = || (0..rules.cell_count()).map(numbered);
    if let Some(level) = rules.level() {
        let grid = Grid::of(level.board());
        let (reachable, marked) =
            (grid.reachable(&[]), Vec::from_iter(level.spawns().iter().map(|&at| spot(at))));
        let free =
            |at: &Spot| grid.allows_spawn(*at, rules) && reachable.contains(at) && !marked.contains(at);
        let (free, mut spawns) = (Vec::from_iter(all().filter(free)), Vec::new());
        for own in own {
            let mut draws = std::iter::repeat_with(|| free[random.below(free.len() as u64) as usize]);
            let at = own.or_else(|| draws.find(|at| !spawns.contains(at) && !set_aside.contains(at)));
            spawns.extend(at);
        }
        return (grid, spawns);
    }
    loop {
        let (start, goal) = (spot(rules.start), spot(rules.goal));
        let mut grid = Grid { floor: all().map(|at| (at, 0)).collect(), start, goals: vec![goal] };
        if rules.board_kind == BoardKind::Maze {
            carve(&mut grid, rules, random);
        } else {
            let mut candidates: Vec<Spot> = all().collect();
            for end in all().collect::<Vec<_>>().into_iter().rev().filter(|&at| at == start || at == goal) {
                candidates.swap_remove(end.1 as usize * width as usize + end.0 as usize);
            }
            let draws =
                random.cell_numbers(candidates.len() as u64).map(|number| candidates[number as usize]);
            for at in draws.take(rules.obstacles as usize) {
                grid.floor.remove(&at);
            }
            for (at, side) in all().flat_map(|at| [(at, 1), (at, 2)]) {
                if grid.floor.contains_key(&at) && grid.floor.contains_key(&beside(at, side)) {
                    grid.open(at, side);
                }
            }
        }
        if all().filter(|&at| grid.allows_spawn(at, rules)).count() < count {
            continue;
        }
        let mut taken = BTreeSet::new();
        let draws = random.cell_numbers(rules.cell_count()).map(numbered);
        let spawns: Vec<Spot> =
            draws.filter(|&at| grid.allows_spawn(at, rules) && taken.insert(at)).take(count).collect();
        if rules.board_kind == BoardKind::Maze || grid.reachable(&spawns).contains(&goal) {
            return (grid, spawns);
        }
    }
}

fn carve(grid: &mut Grid, rules: &Rules, random: &mut Random) {
    let row = random.below(rules.height.into()) as i32;
    let mut path = vec![(random.below(rules.width.into()) as i32, row)];
    // Each step draws one of the 24 orders of the sides, and takes the first side in it that is unvisited.
    let orders = (0..256).map(|number| [number / 64, number / 16 % 4, number / 4 % 4, number % 4]);
    let orders: Vec<[usize; 4]> = orders.filter(|order| (0..4).all(|side| order.contains(&side))).collect();
    let mut draws = random.cell_numbers(24);
    while let Some(&at) = path.last() {
        let unvisited: Vec<usize> =
            (0..4).filter(|&side| grid.floor.get(&beside(at, side)) == Some(&0)).collect();
        if unvisited.is_empty() {
            path.pop();
        } else {
            let order = orders[draws.next().unwrap() as usize];
            let side = order.into_iter().find(|side| unvisited.contains(side)).unwrap();
            grid.open(at, side);
            path.push(beside(at, side));
        }
    }
}
