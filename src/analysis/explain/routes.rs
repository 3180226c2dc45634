//! Sorts the ways that players went into a few routes.
//!
//! A lost game shows only the beginning of a route. It counts against the route that it was on, and if it ended
//! before some routes part, against each of them by its share. Leaving such games out would flatter them all.

use std::collections::BTreeMap;

use super::survey::Walk;
use crate::analysis::sorting::sort_by;
use crate::analysis::stats::{CONFIDENCE, Estimate, wilson};
use crate::game::board::{Board, Cell, Distances};

/// A way to a goal that many players keep near to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Route {
    /// From the start to a goal.
    pub cells: Vec<Cell>,
    /// The share of the players who take it.
    pub share: f64,
    /// How they fare.
    pub win_rate: Estimate,
}

const MOST_ROUTES: usize = 4;
/// Routes are chosen from among so many players' own ways.
const CANDIDATES: usize = 60;
/// A further route must be this much nearer to the ways of one player in `RAREST`.
const CLEARLY_NEARER: u32 = 8;
const RAREST: usize = 25;

/// The routes, with the most taken first.
pub(super) fn routes(board: &Board, walks: &[Walk]) -> Vec<Route> {
    let mut courses: Vec<Vec<Cell>> = Vec::new();
    for course in walks.iter().take(5 * CANDIDATES).map(|walk| completed(board, &walk.course)) {
        if courses.len() < CANDIDATES && !courses.contains(&course) {
            courses.push(course);
        }
    }
    let strays: Vec<Vec<u32>> = courses.iter().map(|course| strays(board, course, walks)).collect();
    let (chosen, least) = choose(&strays);

    // For each set of routes that are nearest to some game: how many such games there are, and their wins.
    let mut groups: BTreeMap<Vec<usize>, (f64, f64)> = BTreeMap::new();
    for (game, walk) in walks.iter().enumerate() {
        let nearest = (0..chosen.len()).filter(|&route| strays[chosen[route]][game] == least[game]);
        let (games, wins) = groups.entry(nearest.collect()).or_default();
        (*games, *wins) = (*games + 1.0, *wins + f64::from(walk.has_won));
    }
    let mut counts = vec![(1.0, 0.0); chosen.len()];
    // The shares decide how games are divided, which changes the shares. That soon settles.
    for _ in 0..50 {
        let before = std::mem::replace(&mut counts, vec![(0.0, 0.0); chosen.len()]);
        for (nearest, (games, wins)) in &groups {
            let together: f64 = nearest.iter().map(|&route| before[route].0).sum();
            for &route in nearest {
                let (part, count) = (before[route].0 / together, &mut counts[route]);
                *count = (count.0 + part * games, count.1 + part * wins);
            }
        }
    }
    let route = |(course, (games, wins)): (usize, (f64, f64))| Route {
        cells: courses[course].clone(),
        share: games / walks.len() as f64,
        win_rate: wilson(wins.round() as u64, games.round() as u64, CONFIDENCE),
    };
    let mut routes: Vec<Route> = chosen.into_iter().zip(counts).map(route).collect();
    sort_by(&mut routes, |a, b| b.share.total_cmp(&a.share));
    routes
}

/// A course that goes on to a goal by a shortest way.
pub(super) fn completed(board: &Board, course: &[Cell]) -> Vec<Cell> {
    let steps = |cell| board.steps_to_goal().get(cell);
    let nearer =
        |&at: &Cell| board.sides(at).iter().map(|way| at.beside(way)).find(|&to| steps(to) < steps(at));
    let rest = std::iter::successors(course.last().copied(), nearer).skip(1);
    Walk::new(&Vec::from_iter(course.iter().copied().chain(rest)), true).course
}

/// How far each walk strays from a course: the sum of its cells' distances from it. One step counts as none, since
/// open ground has many ways that differ by no more. More than five count as five.
fn strays(board: &Board, course: &[Cell], walks: &[Walk]) -> Vec<u32> {
    let distances = Distances::new(board, course);
    let stray = |&cell: &Cell| distances.get(cell).unwrap_or(u32::MAX).clamp(1, 5) - 1;
    walks.iter().map(|walk| walk.visited.iter().map(stray).sum()).collect()
}

/// Adds the course that brings the walks nearest, for as long as one is worth it. Gives each walk's least stray too.
fn choose(strays: &[Vec<u32>]) -> (Vec<usize>, Vec<u32>) {
    let (mut chosen, mut least) = (Vec::new(), vec![u32::MAX; strays[0].len()]);
    while chosen.len() < MOST_ROUTES {
        let gains =
            |course: usize| least.iter().zip(&strays[course]).map(|(old, &new)| old.saturating_sub(new));
        let is_worth_it = |&course: &usize| {
            gains(course).filter(|&gain| gain >= CLEARLY_NEARER).count() * RAREST >= least.len()
        };
        let worthy = (0..strays.len()).rev().filter(is_worth_it);
        let Some(best) = worthy.max_by_key(|&course| gains(course).map(u64::from).sum::<u64>()) else {
            break;
        };
        chosen.push(best);
        least.iter_mut().zip(&strays[best]).for_each(|(least, &stray)| *least = stray.min(*least));
    }
    (chosen, least)
}
