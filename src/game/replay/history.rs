//! A game's events, sorted by whom they concern, so that any tick is a binary search away.

use std::sync::Arc;

use crate::formats::output::Spawn;
use crate::game::board::{Board, Cell, Direction};
use crate::game::engine::{Event, EventKind, GameResult, Tick};
use crate::game::rules::Rules;

/// Changes of some value, each with its tick, in order.
#[derive(Clone, Debug)]
pub(super) struct Track<T>(pub Vec<(Tick, T)>);

impl<T: Copy> Track<T> {
    fn starting(value: T) -> Self {
        Self(vec![(0, value)])
    }

    /// The changes up to and including tick `t`.
    pub fn until(&self, t: Tick) -> &[(Tick, T)] {
        &self.0[..self.0.partition_point(|&(since, _)| since <= t)]
    }

    /// The value at the end of tick `t`, on a track that has a first value.
    pub fn at(&self, t: Tick) -> T {
        self.until(t).last().unwrap_or(&self.0[0]).1
    }

    fn latest(&self) -> T {
        self.0[self.0.len() - 1].1
    }

    fn forget_before(&mut self, t: Tick) {
        self.0.drain(..self.until(t).len().saturating_sub(1));
    }
}

/// One NPC's run along a route.
#[derive(Clone, Debug)]
pub struct Chase {
    /// The NPC's index.
    pub npc: u16,
    /// When it spotted the player.
    pub begins: Tick,
    /// When it reaches the route's last cell, which may be after the end of the game.
    pub ends: Tick,
    /// Where it stood.
    pub from: Cell,
    steps: Box<[Direction]>,
    /// By this tick, this chase and all earlier ones are over.
    pub(super) all_over: Tick,
}

impl Chase {
    /// The route's cells after [`from`](Self::from). They are reached `npc.chase_ms` apart.
    pub fn route(&self) -> impl ExactSizeIterator<Item = Cell> {
        let mut at = self.from;
        self.steps.iter().map(move |&step| {
            at = at.beside(step);
            at
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct History {
    pub rules: Arc<Rules>,
    pub board: Arc<Board>,
    pub player: Track<Cell>,
    pub npcs: Vec<Track<Cell>>,
    /// The hearts left after each hit.
    pub hits: Track<u8>,
    /// The running counts of these four.
    pub steps: Track<u64>,
    pub bumps: Track<u64>,
    pub dead_ends: Track<u64>,
    pub spots: Track<u64>,
    pub chases: Vec<Chase>,
    pub result: Option<GameResult>,
}

impl History {
    pub fn new(rules: Arc<Rules>, board: Arc<Board>, spawns: &[Spawn]) -> Self {
        let count = || Track::starting(0);
        Self {
            player: Track::starting(board.start()),
            npcs: spawns.iter().map(|spawn| Track::starting(spawn.at)).collect(),
            hits: Track(Vec::new()),
            steps: count(),
            bumps: count(),
            dead_ends: count(),
            spots: count(),
            chases: Vec::new(),
            result: None,
            rules,
            board,
        }
    }

    /// Files the next event. Returns the steps of the route that it adds.
    pub fn push(&mut self, &Event { t, ref kind }: &Event) -> usize {
        let count = |track: &mut Track<u64>| track.0.push((t, track.latest() + 1));
        match *kind {
            EventKind::Move { to } => {
                self.player.0.push((t, to));
                count(&mut self.steps);
                if self.board.is_dead_end(to) {
                    count(&mut self.dead_ends);
                }
            }
            EventKind::Bump { .. } => count(&mut self.bumps),
            EventKind::Wander { npc, to } | EventKind::Chase { npc, to } => {
                self.npcs[usize::from(npc)].0.push((t, to));
            }
            EventKind::Spot { npc } => {
                count(&mut self.spots);
                return self.start_chase(t, npc);
            }
            EventKind::Hit { hearts, .. } => self.hits.0.push((t, hearts)),
            EventKind::End { outcome, steps, hearts, chases } => {
                let (bumps, dead_ends) = (self.bumps.latest(), self.dead_ends.latest());
                let end = self.player.latest();
                self.result =
                    Some(GameResult { outcome, time_ms: t, steps, hearts, chases, bumps, dead_ends, end });
            }
        }
        0
    }

    /// Events name no routes, so the board is asked for the one that it gave the engine.
    fn start_chase(&mut self, begins: Tick, npc: u16) -> usize {
        let from = self.npcs[usize::from(npc)].latest();
        let steps = self.board.route(from, self.player.latest()).unwrap_or_default();
        let length = steps.len();
        if length > 0 {
            let ends = begins + length as u64 * self.rules.chase_ms;
            let all_over = self.chases.last().map_or(ends, |earlier| earlier.all_over.max(ends));
            self.chases.push(Chase { npc, begins, ends, from, steps: steps[..].into(), all_over });
        }
        length
    }

    /// Drops what the NPCs did before tick `t`, which is nearly all of a long game's memory.
    pub fn forget_npcs_before(&mut self, t: Tick) {
        self.npcs.iter_mut().for_each(|track| track.forget_before(t));
        self.spots.forget_before(t);
        self.chases.retain(|chase| chase.ends > t);
    }
}
