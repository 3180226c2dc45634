//! What can be measured of a layout without playing it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::analysis::sorting::distinct;
use crate::game::board::{Board, Cell, Distances};
use crate::game::engine::Layout;

/// One column of `seeds --csv`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Feature {
    /// The column's name.
    pub name: &'static str,
    /// What it counts.
    pub meaning: &'static str,
}

const fn feature(name: &'static str, meaning: &'static str) -> Feature {
    Feature { name, meaning }
}

/// Every feature. A cell is *watched* by each NPC that sees it from its spawn.
pub const FEATURES: [Feature; 11] = [
    feature("route_steps", "steps of the shortest route"),
    feature("narrow_cells", "cells of the route with no way to the side"),
    feature("bottlenecks", "cells that every shortest route passes"),
    feature("dead_ends", "dead ends on the board"),
    feature("npcs_near_route", "NPCs that see the route"),
    feature("npcs_near_start", "NPCs within 5 cells of the start"),
    feature("npcs_near_goal", "NPCs within 5 cells of the goal"),
    feature("watched_cells", "cells of the route that an NPC sees"),
    feature("watched_narrow_cells", "narrow cells of the route that an NPC sees"),
    feature("least_exposure", "sightings on the least watched way to the goal"),
    feature("near_route_period_ms", "mean period of the NPCs that see the route"),
];

const NEAR: u16 = 5;

/// A value for each of [`FEATURES`]. A layout without a route has none.
pub(super) fn of(layout: &Layout) -> [Option<u64>; FEATURES.len()] {
    let (board, spawns) = (&*layout.board, Vec::from_iter(layout.npcs.iter().map(|npc| npc.at)));
    let Some(steps) = board.solution() else { return [None; FEATURES.len()] };
    let route = board.start().walk(steps);
    let (between, goal) = (&route[1..steps.len()], route[steps.len()]);
    let watchers = Coverage::new(board, layout.npcs.iter().map(|npc| (npc.at, npc.rules.sight)));
    let mut periods: Vec<u64> = Vec::new();
    for sight in distinct(layout.npcs.iter().map(|npc| npc.rules.sight)) {
        let route_in_sight = Coverage::new(board, route.iter().map(|&cell| (cell, sight)));
        let near = layout.npcs.iter().filter(|npc| npc.rules.sight == sight && route_in_sight.at(npc.at) > 0);
        periods.extend(near.map(|npc| npc.period_ms));
    }
    let count = |cells: &[Cell], test: &dyn Fn(Cell) -> bool| {
        Some(cells.iter().filter(|&&cell| test(cell)).count() as u64)
    };
    let (is_narrow, is_watched) = (|cell| board.sides(cell).count() == 2, |cell| watchers.at(cell) > 0);
    [
        Some(steps.len() as u64),
        count(between, &is_narrow),
        Some(bottlenecks(board, steps.len())),
        Some(board.cells().filter(|&cell| board.is_dead_end(cell)).count() as u64),
        Some(periods.len() as u64),
        count(&spawns, &|at| at.is_within(NEAR, board.start())),
        count(&spawns, &|at| at.is_within(NEAR, goal)),
        count(between, &is_watched),
        count(between, &|cell| is_narrow(cell) && is_watched(cell)),
        least_exposure(board, &watchers),
        periods.iter().sum::<u64>().checked_div(periods.len() as u64),
    ]
}

/// The cells between the start and the goal that are the only way to be so far along a shortest route.
fn bottlenecks(board: &Board, steps: usize) -> u64 {
    let (from_start, mut choices) = (Distances::new(board, &[board.start()]), vec![0u32; steps + 1]);
    for cell in board.cells() {
        if let Some((gone, left)) = from_start.get(cell).zip(board.steps_to_goal().get(cell))
            && (gone + left) as usize == steps
        {
            choices[gone as usize] += 1;
        }
    }
    choices[1..steps].iter().filter(|&&cells| cells == 1).count() as u64
}

/// The least sum of watchers over the cells of any way from the start to a goal, by Dijkstra's search.
fn least_exposure(board: &Board, watchers: &Coverage) -> Option<u64> {
    let mut is_queued = vec![false; watchers.counts.len()];
    let mut queue = BinaryHeap::from([Reverse((0, board.start()))]);
    is_queued[watchers.index(board.start())] = true;
    while let Some(Reverse((exposure, at))) = queue.pop() {
        for next in board.sides(at).iter().map(|way| at.beside(way)) {
            if board.is_goal(next) {
                return Some(exposure);
            }
            // A cell costs the same from every side, so the first way into it is the cheapest.
            if !std::mem::replace(&mut is_queued[watchers.index(next)], true) {
                queue.push(Reverse((exposure + watchers.at(next) as u64, next)));
            }
        }
    }
    None
}

/// For each cell, how many of some centres are at most their radius apart from it.
struct Coverage {
    counts: Vec<i32>,
    stride: usize,
}

impl Coverage {
    /// Marks each square's corners and then sums along rows and columns, so that the radius costs nothing.
    fn new(board: &Board, centres: impl Iterator<Item = (Cell, u16)>) -> Self {
        let stride = usize::from(board.width()) + 1;
        let mut counts = vec![0; stride * (usize::from(board.height()) + 1)];
        let span = |middle: u16, radius: u16, side: u16| {
            [(middle.saturating_sub(radius), 1), ((middle + radius + 1).min(side), -1)]
        };
        for (centre, radius) in centres {
            for (row, down) in span(centre.row, radius, board.height()) {
                for (col, across) in span(centre.col, radius, board.width()) {
                    counts[usize::from(row) * stride + usize::from(col)] += down * across;
                }
            }
        }
        // Each row's marks add up to nothing, so one running sum serves all rows.
        (1..counts.len()).for_each(|index| counts[index] += counts[index - 1]);
        (stride..counts.len()).for_each(|index| counts[index] += counts[index - stride]);
        Self { counts, stride }
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * self.stride + usize::from(cell.col)
    }

    fn at(&self, cell: Cell) -> i32 {
        self.counts[self.index(cell)]
    }
}
