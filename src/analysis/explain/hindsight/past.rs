//! A played game as the engine had it at any tick shortly before a hit.

use std::collections::VecDeque;

use crate::analysis::verify::Following;
use crate::game::engine::{Event, Game, Tick};
use crate::game::replay::GameStart;

pub(super) struct Past<'a> {
    following: Following<'a>,
    /// Copies of it, each with its tick, oldest first.
    checkpoints: VecDeque<(Tick, Following<'a>)>,
    memory_ms: Tick,
}

impl<'a> Past<'a> {
    const CHECKPOINT_MS: Tick = 400;

    /// Keeps the latest `memory_ms` of the game within reach.
    pub fn new(start: &'a GameStart, events: &'a [Event], memory_ms: Tick) -> Self {
        let memory_ms = memory_ms + start.rules.step_ms;
        Self { following: Following::new(start, events), checkpoints: VecDeque::new(), memory_ms }
    }

    /// Goes on to the end of tick `t`, unless the events leave the rules before that.
    pub fn through(mut self, t: Tick) -> Option<Self> {
        let oldest = t.saturating_sub(self.memory_ms);
        let mut tick = self.following.game().now().max(oldest);
        while tick <= t {
            self.following.reaches(tick).then_some(())?;
            self.checkpoints.push_back((tick, self.following.clone()));
            tick += Self::CHECKPOINT_MS;
        }
        while self.checkpoints.get(1).is_some_and(|&(tick, _)| tick <= oldest) {
            self.checkpoints.pop_front();
        }
        // A game that was lost earlier in this tick, or before, has had no such hit.
        (!self.checkpoints.is_empty() && self.following.reaches(t + 1)).then_some(self)
    }

    /// The game just before tick `t`.
    pub fn at(&self, t: Tick) -> Game {
        let later = self.checkpoints.partition_point(|&(tick, _)| tick <= t);
        let mut following = self.checkpoints[later.max(1) - 1].1.clone();
        following.reaches(t);
        following.game().clone()
    }
}
