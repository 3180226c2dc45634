//! The route that does best for somebody who walks it blind, and so owes nothing to a bot's skill.
//!
//! Each round walks the route that looks cheapest, and then raises or lowers its cells' prices by the hits taken.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::routes::{Route, completed};
use super::subject::{Subject, patrolled_cells};
use super::survey::Survey;
use crate::analysis::batch::{Job, Runner};
use crate::analysis::stats::{Estimate, Tally};
use crate::analysis::verify::way_between;
use crate::error::Result;
use crate::game::board::{Board, Cell, Distances};
use crate::game::bots::{Bot, BotSpec};
use crate::game::engine::{Action, Outcome, Tick, View};
use crate::game::rng::Stream;

/// A route, and how it goes for somebody who runs along it with no eye for the NPCs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BlindWalk {
    /// From the start to a goal.
    pub cells: Vec<Cell>,
    /// On games that had no part in choosing it.
    pub win_rate: Estimate,
}

const ROUNDS: u64 = 40;
const GAMES_A_ROUND: u64 = 200;

/// The safest route that was found, and the shortest. The players' `routes` are among those that are tried.
pub(super) fn safest_and_shortest(
    subject: &mut Subject,
    routes: &[Route],
    runner: &Runner,
) -> Result<[BlindWalk; 2]> {
    let (board, base) = (subject.layout.board.clone(), subject.job(&subject.layout, 0..0)?);
    let job = |cells: &[Cell], games: Range<u64>| Job { bot: Walker::along(cells), ..base.with_seeds(games) };
    let shortest = completed(&board, &[board.start()]);
    let spawns = subject.layout.npcs.iter().map(|npc| npc.at);
    let haunts: Vec<Cell> = spawns.chain(patrolled_cells(&subject.layout)).collect();
    let mut prices = Prices { from_npcs: Distances::new(&board, &haunts), measured: FxHashMap::default() };

    let mut given = routes.iter().map(|route| route.cells.clone()).chain([shortest.clone()]);
    let mut tried = Vec::new();
    for _ in 0..subject.affordable(ROUNDS, 10) {
        let cells = given.next().unwrap_or_else(|| prices.cheapest_route(&board));
        let survey = Survey::of(job(&cells, subject.fresh(GAMES_A_ROUND)), runner)?;
        prices.learn(&survey);
        tried.extend((!tried.contains(&cells)).then_some(cells));
    }
    let games = subject.fresh(subject.affordable(1000, 100));
    let tallies = runner.tally(&Vec::from_iter(tried.iter().map(|cells| job(cells, games.clone()))))?;
    let merit = |(cells, tally): &(Vec<Cell>, Tally)| {
        (tally.count(Outcome::Win), tally.mean_hearts().to_bits(), Reverse(cells.len()))
    };
    let (safest, _) = tried.into_iter().zip(tallies).max_by_key(merit).expect("there was a round");

    let games = subject.fresh(subject.affordable(10_000, 500));
    let tallies = runner.tally(&[job(&safest, games.clone()), job(&shortest, games)])?;
    Ok([(safest, 0), (shortest, 1)]
        .map(|(cells, job)| BlindWalk { cells, win_rate: tallies[job].win_rate() }))
}

/// What it costs to step on a cell, in ten-thousandths of a heart.
struct Prices {
    /// From the spawns and the patrols.
    from_npcs: Distances,
    /// The visits to each cell, and the hearts lost there.
    measured: FxHashMap<Cell, (u64, u64)>,
}

impl Prices {
    const HEART: u64 = 10_000;
    const STEP: u64 = 5;
    /// The first guess at a cell's price counts for as much as this many visits.
    const GUESS_WEIGHT: u64 = 100;

    fn of(&self, cell: Cell) -> u64 {
        let guess = self.from_npcs.get(cell).map_or(0, |steps| Self::HEART / u64::from(steps + 2).pow(2));
        let (visits, lost) = self.measured.get(&cell).copied().unwrap_or_default();
        Self::STEP + (guess * Self::GUESS_WEIGHT + lost * Self::HEART) / (Self::GUESS_WEIGHT + visits)
    }

    fn learn(&mut self, survey: &Survey) {
        let visited = survey.walks.iter().flat_map(|walk| &walk.visited);
        visited.for_each(|&cell| self.measured.entry(cell).or_default().0 += 1);
        survey.hearts_lost.iter().for_each(|(&cell, lost)| self.measured.entry(cell).or_default().1 += lost);
    }

    /// By Dijkstra's method.
    fn cheapest_route(&self, board: &Board) -> Vec<Cell> {
        let mut came_from: FxHashMap<Cell, Option<Cell>> = FxHashMap::from_iter([(board.start(), None)]);
        let mut open = BinaryHeap::from([Reverse((0, board.start()))]);
        loop {
            let Reverse((cost, at)) = open.pop().expect("a goal can be reached");
            if board.is_goal(at) {
                let mut cells: Vec<Cell> = std::iter::successors(Some(at), |at| came_from[at]).collect();
                cells.reverse();
                return cells;
            }
            // A cell costs the same from any side, so the first way to it is the cheapest.
            for to in board.sides(at).iter().map(|way| at.beside(way)) {
                came_from.entry(to).or_insert_with(|| {
                    open.push(Reverse((cost + self.of(to), to)));
                    Some(at)
                });
            }
        }
    }
}

/// Runs along a route after a random pause. Without the pause, a route could win by keeping in step with some
/// NPC's period to the millisecond, which no person does.
struct Walker {
    cells: Arc<[Cell]>,
    steps: usize,
    pause_ms: Tick,
}

impl Walker {
    fn along(cells: &[Cell]) -> BotSpec {
        let cells: Arc<[Cell]> = cells.into();
        BotSpec::custom("walker", move || Self { cells: cells.clone(), steps: 0, pause_ms: 0 })
    }
}

impl Bot for Walker {
    fn begin(&mut self, _: &View, mut stream: Stream) {
        (self.steps, self.pause_ms) = (0, stream.below(1500).into());
    }

    fn view_radius(&self) -> Option<u16> {
        None
    }

    fn put_off(&mut self, _: &View) -> Tick {
        std::mem::take(&mut self.pause_ms)
    }

    fn act(&mut self, view: &View) -> Action {
        self.steps += 1;
        self.cells.get(self.steps).and_then(|&to| way_between(view.player(), to)).into()
    }
}
