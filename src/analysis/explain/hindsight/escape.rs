//! The search for moves that avoid a hit, whatever the NPCs draw.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::futures::Futures;
use super::{LastChance, SAFE_FOR_MS};
use crate::analysis::hits::PlacedHit;
use crate::game::board::Cell;
use crate::game::engine::{Action, Game, Tick};

/// A depth-first search that plays the same moves in several futures at once. It serves one hit.
pub(super) struct EscapeSearch {
    /// Where the hit was taken.
    danger: Cell,
    clock: Clock,
    /// The futures before each move of the present plan, and after its last.
    stack: Vec<Vec<Game>>,
    plan: Vec<Action>,
    /// How many plans have gone on from a cell after so many moves.
    visits: FxHashMap<(Cell, usize), u8>,
    moves_left: u32,
    /// Whether a search has failed without trying every plan.
    pub has_left_out: bool,
}

#[derive(Clone, Copy)]
struct Clock {
    /// The time between a plan's moves.
    beat_ms: Tick,
    /// The first tick at which a hit no longer counts.
    horizon: Tick,
}

impl Clock {
    /// Plays a move of a plan, and tells whether the player is still unhurt.
    fn survives(self, game: &mut Game, action: Action) -> bool {
        let hearts = game.hearts();
        game.act_now(action);
        game.put_off(self.beat_ms.min(self.horizon.saturating_sub(game.now())));
        game.hearts() == hearts
    }
}

impl EscapeSearch {
    /// No hand presses keys faster, whatever `player.step_ms` allows.
    const QUICKEST_BEAT_MS: Tick = 50;
    /// Plans that meet differ only in how they have drawn the NPCs, so few of them are worth going on with.
    const PLANS_PER_MEETING: u8 = 8;
    /// For all the searches of one hit.
    const MOST_MOVES: u32 = 100_000;

    pub fn new(hit: &PlacedHit, step_ms: Tick) -> Self {
        let clock = Clock { beat_ms: step_ms.max(Self::QUICKEST_BEAT_MS), horizon: hit.t + SAFE_FOR_MS + 1 };
        let (stack, plan, visits, has_left_out) = Default::default();
        Self { danger: hit.at, clock, stack, plan, visits, moves_left: Self::MOST_MOVES, has_left_out }
    }

    /// Moves that are safe in every future of this game, and that do not begin as the player's did.
    ///
    /// It plans for one future, and adds another only when the plan fails in that.
    pub fn find(&mut self, game: Game, done: Action) -> Option<LastChance> {
        let (t, at, clock) = (game.now(), game.player(), self.clock);
        let mut futures = Futures::of(game);
        self.stack.resize_with(self.stack.len().max(1), Vec::new);
        self.stack[0] = vec![futures.imagine(0).clone()];
        loop {
            self.plan.clear();
            self.visits.clear();
            let mut is_partial = false;
            if !self.extend(Some(done), &mut is_partial) {
                self.has_left_out |= is_partial;
                return None;
            }
            let fails = |&number: &u64| {
                let future = futures.imagine(number);
                !self.plan.iter().all(|&action| clock.survives(future, action))
            };
            match (1..Futures::COUNT).find(fails) {
                Some(number) => self.stack[0].push(futures.imagine(number).clone()),
                None => return Some(LastChance { t, at, escape: self.plan.clone(), risk: None }),
            }
        }
    }

    /// Extends the plan to the horizon, if that can be done.
    fn extend(&mut self, forbidden: Option<Action>, is_partial: &mut bool) -> bool {
        let (depth, clock) = (self.plan.len(), self.clock);
        let game = &self.stack[depth][0];
        if game.is_over() || game.now() >= clock.horizon {
            return true;
        }
        let (at, sides) = (game.player(), game.board().sides(game.player()));
        let visits = self.visits.entry((at, depth)).or_default();
        if *visits == Self::PLANS_PER_MEETING || self.moves_left == 0 {
            *is_partial = true;
            return false;
        }
        *visits += 1;
        // Standing still, and then running away, come first because they make the plainest escapes.
        let mut actions = Action::ALL;
        actions.sort_by_key(|&action| match action {
            Action::Wait => Reverse(u32::MAX),
            Action::Go(way) => Reverse(at.beside(way).manhattan(self.danger)),
        });
        self.stack.resize_with(self.stack.len().max(depth + 2), Vec::new);
        for action in actions {
            if Some(action) == forbidden || matches!(action, Action::Go(way) if !sides.has(way)) {
                continue;
            }
            self.moves_left = self.moves_left.saturating_sub(1);
            let (earlier, later) = self.stack.split_at_mut(depth + 1);
            later[0].clone_from(&earlier[depth]);
            self.plan.push(action);
            if later[0].iter_mut().all(|game| clock.survives(game, action)) && self.extend(None, is_partial) {
                return true;
            }
            self.plan.pop();
        }
        false
    }
}
