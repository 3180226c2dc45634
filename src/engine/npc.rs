//! One NPC's state, and its wandering.

use std::hint::select_unpredictable;

use super::Tick;
use super::chases::ChaseQueue;
use crate::board::{Board, Cell, Direction, Radius};
use crate::rng::Stream;

/// The tick of something that is not going to happen.
pub(super) const NEVER: Tick = Tick::MAX;

#[derive(Clone)]
pub(super) struct Npc {
    pub at: Cell,
    pub home: Cell,
    pub period: u32,
    /// Its next thought. Those that a committed chase skips are already left out.
    pub next_think: Tick,
    pub chases: ChaseQueue,
    pub dice: Dice,
}

impl Npc {
    /// No period is shorter.
    const BASE_PERIOD: u64 = 100;

    /// An NPC at its spawn. The period is drawn even when it is `fixed`, which so changes no wander draw.
    #[inline(always)]
    pub fn new(spawn: Cell, move_ms: u64, fixed_period: Option<u64>, mut stream: Stream) -> Self {
        // The two halves of a word are the rules' u1 and u2, in units of 2^-32.
        let word = stream.word();
        let drawn = ((((word >> 32) + (word & 0xffff_ffff)) * move_ms) >> 32) + Self::BASE_PERIOD;
        let period = fixed_period.unwrap_or(drawn);
        let (chases, dice) = (ChaseQueue::EMPTY, Dice::new(stream));
        Self { at: spawn, home: spawn, period: period as u32, next_think: period, chases, dice }
    }

    /// The tick of its next thought or chase step.
    #[inline(always)]
    pub fn next_turn(&self) -> Tick {
        self.next_think.min(self.chases.next_step)
    }

    /// Spends its next thought on a wander.
    #[inline(always)]
    pub fn wander(&mut self, board: &Board, leash: Radius) {
        let way = self.dice.roll();
        let next = self.at.beside(way);
        let allowed = board.tile(self.at).sides().has(way) & leash.covers(self.home, next);
        self.at = select_unpredictable(allowed, next, self.at);
        self.next_think += Tick::from(self.period);
    }

    /// Makes up the thoughts before `now` that were put off because the player was out of its reach.
    #[inline(always)]
    pub fn catch_up(&mut self, now: Tick, board: &Board, leash: Radius) {
        while self.next_think < now {
            self.wander(board, leash);
        }
    }
}

/// An NPC's wander draws, 31 to a random word.
#[derive(Clone)]
pub(super) struct Dice {
    /// Two bits a draw, below a set bit that marks their end.
    draws: u64,
    stream: Stream,
}

impl Dice {
    #[inline(always)]
    pub fn new(mut stream: Stream) -> Self {
        Self { draws: Self::fresh_draws(&mut stream), stream }
    }

    #[inline(always)]
    fn fresh_draws(stream: &mut Stream) -> u64 {
        stream.word() >> 2 | 1 << 62
    }

    #[inline(always)]
    fn roll(&mut self) -> Direction {
        if self.draws == 1 {
            std::hint::cold_path();
            self.draws = Self::fresh_draws(&mut self.stream);
        }
        let way = Direction::from_index(self.draws as u32);
        self.draws >>= 2;
        way
    }
}
