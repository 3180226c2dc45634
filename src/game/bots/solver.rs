//! The bot `solver`: a beam search through the whole game, with the true wander draws.
//!
//! `oracle` looks a few actions ahead, so it walks into traps that close later. This search takes no step until it
//! has a win, and starts again with a wider beam if all its games die.

use rustc_hash::FxHashMap;

use super::{Bot, BotKind, Parameter};
use crate::game::board::Cell;
use crate::game::engine::{Action, Game, Outcome, View};
use crate::game::rng::Stream;

pub(super) const KIND: BotKind = BotKind {
    name: "solver",
    about: "searches the whole game for a win, with the true future; without one it takes the shortest route",
    parameters: &[Parameter::new(
        "nodes",
        1..=100_000_000,
        1_000_000,
        "the most actions it tries out; each counts once for every 16 NPCs",
    )],
    clairvoyant: true,
    make: |values| Box::new(Solver { nodes: values[0], plan: Vec::new() }),
};

struct Solver {
    nodes: u64,
    /// The actions still to be played, the next one last.
    plan: Vec<Action>,
}

/// Each search's width, and how many of its games may have the player on one cell with the same hearts. Such games
/// differ only in how they have drawn the NPCs.
const BEAMS: [(usize, u8); 5] = [(4, 1), (24, 1), (128, 2), (512, 8), (2048, 48)];
/// The steps nearer to the goal that a heart is worth.
const HEART_STEPS: u32 = 12;
/// A search gives up after this many actions without getting any nearer to the goal.
const PATIENCE: u32 = 200;
/// The most NPCs in all the games of a beam, which bounds its memory.
const NPC_COPIES: usize = 200_000;

/// An action, and the place in the trail of the one before it.
type Link = (Action, Option<u32>);

/// A game that one action has led to.
#[derive(Clone, Copy)]
struct Child {
    /// Lower is more promising.
    score: u32,
    game: usize,
    link: Link,
}

/// The actions of a win, the first one last. Each action that is tried takes one from `nodes`.
fn search(start: &Game, (width, per_cell): (usize, u8), nodes: &mut u64) -> Option<Vec<Action>> {
    let (board, full_hearts) = (start.board(), start.hearts());
    let (mut games, mut next_games) = (vec![start.clone()], Vec::<Game>::new());
    let (mut beam, mut children, mut trail) = (vec![(0, None)], Vec::new(), Vec::<Link>::new());
    let mut crowding = FxHashMap::<(Cell, u8, u64), u8>::default();
    // Games in which a patrol has seen the player would crowd out those that wait for it to pass.
    let has_patrols = start.rules().npcs().any(|npc| npc.patrol.is_some());
    let (mut nearest, mut stalled) = (u32::MAX, 0);
    while !beam.is_empty() && stalled < PATIENCE {
        stalled += 1;
        for (parent, before) in beam.drain(..) {
            let parent = &games[parent];
            for action in board.sides(parent.player()).iter().map(Action::Go).chain([Action::Wait]) {
                *nodes = nodes.checked_sub(1)?;
                if children.len() == next_games.len() {
                    next_games.push(start.clone());
                }
                let game = &mut next_games[children.len()];
                game.clone_from(parent);
                game.step(action);
                let link = (action, before);
                match game.result().map(|result| result.outcome) {
                    Some(Outcome::Win) => return Some(actions_up_to(link, &trail)),
                    Some(_) => continue,
                    None => {}
                }
                let steps_left = board.steps_to_goal().get(game.player())?;
                if steps_left < nearest {
                    (nearest, stalled) = (steps_left, 0);
                }
                let score = steps_left + HEART_STEPS * u32::from(full_hearts - game.hearts());
                children.push(Child { score, game: children.len(), link });
            }
        }
        children.sort_by_key(|child| child.score);
        crowding.clear();
        for Child { game, link, .. } in children.drain(..) {
            let next = &next_games[game];
            let sightings = if has_patrols { next.chases() } else { 0 };
            let alike = crowding.entry((next.player(), next.hearts(), sightings)).or_default();
            if beam.len() < width && *alike < per_cell {
                *alike += 1;
                beam.push((game, Some(trail.len() as u32)));
                trail.push(link);
            }
        }
        std::mem::swap(&mut games, &mut next_games);
    }
    None
}

fn actions_up_to(last: Link, trail: &[Link]) -> Vec<Action> {
    let links = std::iter::successors(Some(last), |&(_, before)| Some(trail[before? as usize]));
    links.map(|(action, _)| action).collect()
}

impl Bot for Solver {
    fn begin(&mut self, view: &View, mut stream: Stream) {
        let mut start = view.imagine(&mut stream);
        view.foresee_into(&mut start);
        let npcs = view.npcs().len().max(1);
        let mut nodes = self.nodes / npcs.div_ceil(16) as u64;
        let mut beams = BEAMS.into_iter().filter(|(width, _)| width * npcs <= NPC_COPIES);
        self.plan = beams.find_map(|beam| search(&start, beam, &mut nodes)).unwrap_or_else(|| {
            view.board().solution().unwrap_or_default().iter().rev().copied().map(Action::Go).collect()
        });
    }

    fn act(&mut self, _: &View) -> Action {
        self.plan.pop().unwrap_or(Action::Wait)
    }
}
