//! Searching ahead on copies of the game: `lookahead` with wander draws of its own, `oracle` with the true ones.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::patience::Patience;
use super::{Bot, BotKind, Parameter};
use crate::board::Cell;
use crate::engine::{Action, Game, Outcome, View};
use crate::rng::Stream;

pub(super) const LOOKAHEAD: BotKind = BotKind {
    name: "lookahead",
    about: "searches ahead on copies of the game, guessing the NPCs' wanders",
    parameters: PARAMETERS,
    clairvoyant: false,
    make: |values| Box::new(Searcher::new(values, false)),
};

pub(super) const ORACLE: BotKind = BotKind {
    name: "oracle",
    about: "`lookahead` with the true future: a win proves a seed winnable, a loss proves nothing",
    parameters: PARAMETERS,
    clairvoyant: true,
    make: |values| Box::new(Searcher::new(values, true)),
};

const PARAMETERS: &[Parameter] = &[
    Parameter { name: "depth", about: "how many actions it looks ahead", low: 1, high: 100, default: 10 },
    Parameter {
        name: "nodes",
        about: "the most actions it tries out for one of its own",
        low: 1,
        high: 10_000,
        default: 400,
    },
];

/// An action to try in a game that the search has reached. The least is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lead {
    /// No plan through it is cheaper: the actions wasted, with this one, and the price of the hearts lost.
    cost: u32,
    /// The actions planned, with this one. Going on with the longest plan reaches the full depth soonest.
    depth: Reverse<u16>,
    /// The place of the game among those reached.
    game: u16,
    /// This action and the plan's first, as places in [`Action::ALL`].
    action: u8,
    first_action: u8,
}

/// A best-first search for the cheapest plan of `depth` actions. Where nothing threatens, it tries just that many.
struct Searcher {
    depth: u16,
    nodes: usize,
    clairvoyant: bool,
    patience: Patience,
    stream: Stream,
    /// The present game, then one for each lead that was tried. They are kept for their memory.
    games: Vec<Game>,
    leads: BinaryHeap<Reverse<Lead>>,
    /// How many plans have gone on from each cell at each depth.
    arrivals: FxHashMap<(Cell, u16), u8>,
}

impl Searcher {
    fn new(values: &[u64], clairvoyant: bool) -> Self {
        let (patience, stream, games, leads, arrivals) = Default::default();
        let (depth, nodes) = (values[0] as u16, values[1] as usize);
        Self { depth, nodes, clairvoyant, patience, stream, games, leads, arrivals }
    }

    /// Copies the present game into the first place.
    fn copy_present(&mut self, view: &View) {
        if self.games.is_empty() {
            self.games.push(view.imagine(&mut Stream::default()));
        }
        if self.clairvoyant {
            view.foresee_into(&mut self.games[0]);
        } else {
            view.imagine_into(&mut self.games[0], &mut self.stream);
        }
    }

    /// Plays a lead into the given place. Returns the hearts that it lost.
    fn try_out(&mut self, lead: &Lead, place: usize) -> u32 {
        if place == self.games.len() {
            self.games.push(self.games[0].clone());
        }
        let (earlier, later) = self.games.split_at_mut(place);
        let (before, after) = (&earlier[usize::from(lead.game)], &mut later[0]);
        after.clone_from(before);
        after.step(Action::ALL[usize::from(lead.action)]);
        (before.hearts() - after.hearts()).into()
    }

    /// Adds a lead for each action in the game that `plan` has reached, or in the present one.
    fn branch(&mut self, place: usize, plan: Option<Lead>) {
        let game = &self.games[place];
        let (at, to_goal) = (game.player(), game.board().steps_to_goal());
        let steps_left = |cell| to_goal.get(cell).unwrap_or(0);
        let (cost, depth) = plan.map_or((0, 0), |plan| (plan.cost, plan.depth.0));
        let steps = game.board().sides(at).iter().map(|way| (Action::Go(way), at.beside(way)));
        for (action, to) in steps.chain([(Action::Wait, at)]) {
            let action = action.index() as u8;
            self.leads.push(Reverse(Lead {
                cost: cost + steps_left(to) + 1 - steps_left(at),
                depth: Reverse(depth + 1),
                game: place as u16,
                action,
                first_action: plan.map_or(action, |plan| plan.first_action),
            }));
        }
    }
}

impl Bot for Searcher {
    fn begin(&mut self, _: &View, stream: Stream) {
        (self.patience, self.stream) = (Patience::default(), stream);
    }

    fn view_radius(&self) -> Option<u16> {
        Some(self.depth + 4)
    }

    fn act(&mut self, view: &View) -> Action {
        let Some(steps_left) = view.board().steps_to_goal().get(view.player()) else { return Action::Wait };
        let heart_price = 24 * self.patience.caution(view, steps_left) / Patience::FULL;
        self.copy_present(view);
        self.leads.clear();
        self.arrivals.clear();
        self.branch(0, None);

        // A plan is judged by its cost, less what it has lived through, and by its length.
        let mut best = None;
        for place in 1..=self.nodes {
            let Some(Reverse(mut plan)) = self.leads.pop() else { break };
            let bound = plan.cost;
            if best.is_some_and(|(missing, cost, _)| missing == 0 && cost <= bound) {
                break;
            }
            plan.cost += heart_price * self.try_out(&plan, place);
            let game = &self.games[place];
            let outcome = game.result().map(|result| result.outcome);
            if outcome == Some(Outcome::Loss) {
                plan.cost += 2 * heart_price + u32::from(self.depth - plan.depth.0) * heart_price / 8;
            }
            let missing = if outcome.is_some() { 0 } else { self.depth - plan.depth.0 };
            let judged = (missing, plan.cost, plan.first_action);
            if best.is_none_or(|(m, c, _)| (missing, plan.cost) < (m, c)) {
                best = Some(judged);
            }
            if missing > 0 {
                let arrivals = self.arrivals.entry((game.player(), plan.depth.0)).or_default();
                if plan.cost > bound || u32::from(*arrivals) < 2 {
                    *arrivals += u8::from(plan.cost == bound);
                    self.branch(place, Some(plan));
                }
            }
        }
        best.map_or(Action::Wait, |(_, _, action)| Action::ALL[usize::from(action)])
    }
}
