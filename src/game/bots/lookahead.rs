//! Searching ahead on copies of the game: `lookahead` with wander draws of its own, `oracle` with the true ones.

use std::cmp::Reverse;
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

/// Some actions, all but the last of which have been played. Plans are tried in the order of their fields.
#[derive(Clone, Copy)]
struct Plan {
    /// The actions wasted on waits and detours, and the price of the harm done. It never falls as a plan grows.
    cost: u64,
    /// The actions still to be planned. Going on with the longest plan reaches the full depth soonest.
    missing: u16,
    /// The place of the plan that this one goes on from, among those that were tried.
    parent: u16,
    /// As places in [`Action::ALL`].
    last_action: u8,
    first_action: u8,
}

impl Plan {
    /// The fields in their order as one word, which compares at once.
    #[inline(always)]
    fn packed(self) -> u64 {
        let actions = u64::from(self.last_action << 3 | self.first_action);
        self.cost << 27 | u64::from(self.missing) << 20 | u64::from(self.parent) << 6 | actions
    }

    #[inline(always)]
    fn unpacked(word: u64) -> Self {
        let (missing, parent) = ((word >> 20 & 127) as u16, (word >> 6 & 16_383) as u16);
        Self {
            cost: word >> 27,
            missing,
            parent,
            last_action: (word >> 3 & 7) as u8,
            first_action: (word & 7) as u8,
        }
    }

    #[inline(always)]
    fn beats(self, best: Option<Self>) -> bool {
        best.is_none_or(|best| (self.missing, self.cost) < (best.missing, best.cost))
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
    /// What a heart is worth in this search, and whether plans must keep away from hounds.
    heart_price: u64,
    hounds_in_view: bool,
    /// The present game, then those of the plans that went on: the first `games_in_use`. The rest is spare memory.
    games: Vec<Game>,
    games_in_use: usize,
    /// For each place, its game among those.
    game_of: Vec<u16>,
    /// As [packed](Plan::packed) plans.
    untried: BinaryHeap<Reverse<u64>>,
    /// Plans, with their places, that can matter only if they cost a heart: see [`search`](Self::search).
    postponed: Vec<(Plan, u16)>,
    /// Of the plans that survive, the longest, and of those the cheapest.
    best: Option<Plan>,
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

    /// Tries up to `nodes` plans, the cheapest first.
    ///
    /// Most plans end where enough others have gone on already. Unless such a plan costs a heart, playing it changes
    /// nothing. And all that follows from a lost heart is dear, so it waits until the search has come to such costs.
    fn search(&mut self, nodes: u16) {
        self.untried.clear();
        self.postponed.clear();
        self.branched.clear();
        self.game_of.resize(usize::from(nodes) + 1, 0);
        (self.games_in_use, self.best) = (1, None);
        self.branch(0, None);
        for place in 1..=nodes {
            let next = self.untried.peek().map(|&Reverse(plan)| Plan::unpacked(plan));
            if let Some(&(first, _)) = self.postponed.first()
                && next.is_none_or(|next| {
                    next.cost >= first.cost + self.heart_price || self.is_hurt(next.parent)
                })
            {
                for (plan, place) in std::mem::take(&mut self.postponed) {
                    self.try_out(plan, place, false);
                }
            }
            let Some(plan) = self.untried.pop().map(|Reverse(plan)| Plan::unpacked(plan)) else { break };
            if self.best.is_some_and(|best| best.missing == 0 && best.cost <= plan.cost) {
                break;
            }
            if self.is_needless_unless_hit(plan) {
                self.postponed.push((plan, place));
            } else {
                self.try_out(plan, place, !self.is_hurt(plan.parent));
            }
        }
    }

    #[inline(always)]
    fn game(&self, place: u16) -> &Game {
        &self.games[usize::from(self.game_of[usize::from(place)])]
    }

    #[inline(always)]
    fn is_hurt(&self, place: u16) -> bool {
        self.game(place).hearts() < self.games[0].hearts()
    }

    #[inline(always)]
    fn is_needless_unless_hit(&self, plan: Plan) -> bool {
        let game = self.game(plan.parent);
        let to = match Action::ALL[usize::from(plan.last_action)] {
            Action::Go(way) => game.player().beside(way),
            Action::Wait => game.player(),
        };
        let may_end =
            game.board().is_goal(to) || game.now() + game.rules().step_ms > game.rules().time_limit_ms;
        let met = self.branched.get(&(to, plan.missing, game.hearts()));
        met == Some(&Self::PLANS_PER_MEETING)
            && !plan.beats(self.best)
            && !may_end
            && !self.is_hurt(plan.parent)
    }

    /// Plays a plan's last action on a copy of its game, and queues the ways to go on.
    fn try_out(&mut self, untried: Plan, place: u16, may_postpone: bool) {
        if self.games_in_use == self.games.len() {
            self.games.push(self.games[0].clone());
        }
        let (in_use, spare) = self.games.split_at_mut(self.games_in_use);
        let (before, game) = (&in_use[usize::from(self.game_of[usize::from(untried.parent)])], &mut spare[0]);
        game.clone_from(before);
        game.step(Action::ALL[usize::from(untried.last_action)]);
        let (mut plan, hearts_lost) = (untried, u64::from(before.hearts() - game.hearts()));
        plan.cost += self.heart_price * hearts_lost;
        if self.hounds_in_view {
            plan.cost +=
                self.heart_price * nearness_of_hounds(game, self.widest_sight) / Self::NEARNESS_PER_HEART;
        }
        match game.result().map(|result| result.outcome) {
            // With no caution left it risks even its last heart, which beats waiting for the time limit.
            Some(Outcome::Loss) if self.heart_price > 0 => return,
            Some(_) => plan.missing = 0,
            None => {}
        }
        if plan.beats(self.best) {
            self.best = Some(plan);
        }
        if plan.missing == 0 {
            return;
        }
        if hearts_lost > 0 && may_postpone {
            // Those that wait may have come to this meeting first.
            return self.postponed.push((untried, place));
        }
        let branched = self.branched.entry((game.player(), plan.missing, game.hearts())).or_default();
        if *branched < Self::PLANS_PER_MEETING {
            *branched += 1;
            self.game_of[usize::from(place)] = self.games_in_use as u16;
            self.games_in_use += 1;
            self.branch(place, Some(plan));
        }
    }

    /// Queues each way to go on from the game in `place`, to which `so_far` has led.
    fn branch(&mut self, place: u16, so_far: Option<Plan>) {
        let game = &self.games[usize::from(self.game_of[usize::from(place)])];
        let (board, at) = (game.board(), game.player());
        let steps_left =
            |cell| board.steps_to_goal().get(cell).expect("no step leads out of the goal's reach");
        let (cost, missing) = so_far.map_or((0, self.depth), |plan| (plan.cost, plan.missing));
        let steps = board.sides(at).iter().map(|way| (Action::Go(way), at.beside(way)));
        for (action, to) in steps.chain([(Action::Wait, at)]) {
            let action = action.index() as u8;
            let plan = Plan {
                cost: cost + u64::from(steps_left(to) + 1 - steps_left(at)),
                missing: missing - 1,
                parent: place,
                last_action: action,
                first_action: so_far.map_or(action, |plan| plan.first_action),
            };
            self.untried.push(Reverse(plan.packed()));
        }
    }
}

impl Bot for Searcher {
    fn begin(&mut self, view: &View, stream: Stream) {
        (self.patience, self.stream) = (Patience::default(), stream);
        self.widest_sight = view.rules().widest_sight();
        let present = view.imagine(&mut self.stream);
        // The spare copies keep their memory, but not their boards.
        self.games.iter_mut().for_each(|game| game.copy_all_but_npcs_from(&present));
        self.games.splice(..self.games.len().min(1), [present]);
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
        let caution = self.patience.caution(view, steps_left);
        self.heart_price = Self::HEART_PRICE * u64::from(caution) / u64::from(Patience::FULL);
        self.hounds_in_view = view.npcs().any(|npc| is_hound(&npc, view));
        self.search(nodes as u16);
        self.best.map_or(Action::Wait, |plan| Action::ALL[usize::from(plan.first_action)])
    }
}

/// Whether the NPC, once on the player's heels, keeps pace and cannot be shaken off. The hits then come later than
/// any search looks, so plans must keep away from it.
fn is_hound(npc: &NpcView, view: &View) -> bool {
    let step_ms = view.rules().step_ms;
    npc.period_ms() <= step_ms && npc.rules().chase_ms.next_multiple_of(npc.period_ms()) <= step_ms
}

/// How many cells deep the player stands in the sight of hounds.
fn nearness_of_hounds(game: &mut Game, widest_sight: u16) -> u64 {
    let view = game.view(Some(widest_sight));
    let hounds = view.npcs().filter(|npc| is_hound(npc, &view));
    hounds.map(|npc| u64::from((npc.rules().sight + 1).saturating_sub(npc.at().apart(view.player())))).sum()
}
