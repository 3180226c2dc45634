//! Searching ahead on copies of the game: `lookahead` with wander draws of its own, `oracle` with the true ones.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::patience::Patience;
use super::{Bot, BotKind, Parameter};
use crate::game::board::Cell;
use crate::game::engine::{Action, Game, NpcView, Outcome, View};
use crate::game::rng::Stream;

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
    Parameter::new("depth", 1..=100, 8, "how many actions it looks ahead"),
    Parameter::new("nodes", 1..=10_000, 400, "the most actions it tries out for one of its own"),
];

/// Some actions, all but the last of which have been played. Of two plans, the lesser is tried first.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Plan {
    /// The actions wasted on waits and detours, and the price of the harm done. It never falls as a plan grows.
    cost: u64,
    /// The actions still to be planned. Going on with the longest plan reaches the full depth soonest.
    missing: u16,
    /// The place of the game in which the last action is to be played.
    game: u16,
    /// As places in [`Action::ALL`].
    last_action: u8,
    first_action: u8,
}

impl Plan {
    /// The fields in their order as one number, which compares without a branch for each.
    #[inline(always)]
    fn rank(&self) -> u128 {
        let actions = u16::from_be_bytes([self.last_action, self.first_action]);
        let rest = u64::from(self.missing) << 32 | u64::from(self.game) << 16 | u64::from(actions);
        u128::from(self.cost) << 64 | u128::from(rest)
    }
}

impl Ord for Plan {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Plan {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A best-first search for the cheapest plan of `depth` actions. Where nothing threatens, it tries just that many.
#[derive(Default)]
struct Searcher {
    depth: u16,
    nodes: usize,
    clairvoyant: bool,
    widest_sight: u16,
    patience: Patience,
    stream: Stream,
    /// The present game, then one for each plan that was tried. Later searches reuse their memory.
    games: Vec<Game>,
    untried: BinaryHeap<Reverse<Plan>>,
    /// How many plans have gone on from a cell, with so many actions missing and so many hearts.
    branched: FxHashMap<(Cell, u16, u8), u8>,
}

impl Searcher {
    /// The wasted actions that a heart is worth, at full caution.
    const HEART_PRICE: u64 = 24;
    /// How much [`nearness_of_hounds`], summed over a plan, is as bad as losing a heart.
    const NEARNESS_PER_HEART: u64 = 8;
    /// Plans that meet differ only in how they have drawn the NPCs, so few of them are worth going on with.
    const PLANS_PER_MEETING: u8 = 2;
    /// The most NPCs in all the games of one search, which bounds its memory.
    const NPC_COPIES: usize = 1_000_000;

    fn new(values: &[u64], clairvoyant: bool) -> Self {
        Self { depth: values[0] as u16, nodes: values[1] as usize, clairvoyant, ..Self::default() }
    }

    /// Of the plans that survive, the longest, and of those the cheapest.
    fn search(&mut self, nodes: usize, heart_price: u64, hounds_in_view: bool) -> Option<Plan> {
        self.untried.clear();
        self.branched.clear();
        self.branch(0, None);
        let mut best: Option<Plan> = None;
        for place in 1..=nodes {
            let Some(Reverse(mut plan)) = self.untried.pop() else { break };
            if best.is_some_and(|best| best.missing == 0 && best.cost <= plan.cost) {
                break;
            }
            plan.cost += heart_price * self.play(plan, place);
            if hounds_in_view {
                plan.cost += heart_price * nearness_of_hounds(&mut self.games[place], self.widest_sight)
                    / Self::NEARNESS_PER_HEART;
            }
            let game = &self.games[place];
            match game.result().map(|result| result.outcome) {
                // With no caution left it risks even its last heart, which beats waiting for the time limit.
                Some(Outcome::Loss) if heart_price > 0 => continue,
                Some(_) => plan.missing = 0,
                None => {}
            }
            if best.is_none_or(|best| (plan.missing, plan.cost) < (best.missing, best.cost)) {
                best = Some(plan);
            }
            let branched = self.branched.entry((game.player(), plan.missing, game.hearts())).or_default();
            if plan.missing > 0 && *branched < Self::PLANS_PER_MEETING {
                *branched += 1;
                self.branch(place, Some(plan));
            }
        }
        best
    }

    /// Plays a plan's last action on a copy of its game, in the given place. Returns the hearts lost.
    fn play(&mut self, plan: Plan, place: usize) -> u64 {
        if place == self.games.len() {
            self.games.push(self.games[0].clone());
        }
        let (earlier, later) = self.games.split_at_mut(place);
        let (before, after) = (&earlier[usize::from(plan.game)], &mut later[0]);
        after.clone_from(before);
        after.step(Action::ALL[usize::from(plan.last_action)]);
        (before.hearts() - after.hearts()).into()
    }

    /// Queues each way to go on from the game in `place`, to which `so_far` has led.
    fn branch(&mut self, place: usize, so_far: Option<Plan>) {
        let (board, at) = (self.games[place].board(), self.games[place].player());
        let steps_left =
            |cell| board.steps_to_goal().get(cell).expect("no step leads out of the goal's reach");
        let (cost, missing) = so_far.map_or((0, self.depth), |plan| (plan.cost, plan.missing));
        let steps = board.sides(at).iter().map(|way| (Action::Go(way), at.beside(way)));
        for (action, to) in steps.chain([(Action::Wait, at)]) {
            let action = action.index() as u8;
            self.untried.push(Reverse(Plan {
                cost: cost + u64::from(steps_left(to) + 1 - steps_left(at)),
                missing: missing - 1,
                game: place as u16,
                last_action: action,
                first_action: so_far.map_or(action, |plan| plan.first_action),
            }));
        }
    }
}

impl Bot for Searcher {
    fn begin(&mut self, view: &View, stream: Stream) {
        (self.patience, self.stream) = (Patience::default(), stream);
        self.widest_sight = view.rules().widest_sight();
        // Dropping the earlier copies lets go of their boards.
        self.games = vec![view.imagine(&mut self.stream)];
    }

    fn view_radius(&self) -> Option<u16> {
        // An NPC farther away would have to wander a good way before it could see any plan.
        Some(self.depth + self.widest_sight + 2)
    }

    fn act(&mut self, view: &View) -> Action {
        let Some(steps_left) = view.board().steps_to_goal().get(view.player()) else { return Action::Wait };
        if self.clairvoyant {
            view.foresee_into(&mut self.games[0]);
        } else {
            view.imagine_into(&mut self.games[0], &mut self.stream);
        }
        let nodes = self.nodes.min(Self::NPC_COPIES / view.npcs().len().max(1));
        let heart_price = Self::HEART_PRICE * u64::from(self.patience.caution(view, steps_left))
            / u64::from(Patience::FULL);
        let hounds_in_view = view.npcs().any(|npc| is_hound(&npc, view));
        self.search(nodes, heart_price, hounds_in_view)
            .map_or(Action::Wait, |plan| Action::ALL[usize::from(plan.first_action)])
    }
}

/// Whether the NPC, once on the player's heels, keeps pace and cannot be shaken off. The hits then come later than
/// any search looks, so plans must keep away from it.
fn is_hound(npc: &NpcView, view: &View) -> bool {
    npc.rules().chase_ms.next_multiple_of(npc.period_ms()) <= view.rules().step_ms
}

/// How many cells deep the player stands in the sight of hounds.
fn nearness_of_hounds(game: &mut Game, widest_sight: u16) -> u64 {
    let view = game.view(Some(widest_sight));
    let hounds = view.npcs().filter(|npc| is_hound(npc, &view));
    hounds.map(|npc| u64::from((npc.rules().sight + 1).saturating_sub(npc.at().apart(view.player())))).sum()
}
