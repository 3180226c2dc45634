//! A game's events, sorted by whom they concern, so that any tick is a binary search away.

use std::sync::Arc;

use super::{Chase, GameStart, Tracker};
use crate::game::board::{Board, Cell};
use crate::game::engine::{Event, EventKind, GameResult, Observer, Tick};
use crate::game::rules::Rules;

/// The cells that somebody stood on, each with the tick at which they came there.
pub type Track = [(Tick, Cell)];

/// The part of a track up to and including tick `t`. It is never empty.
pub(super) fn until(track: &Track, t: Tick) -> &Track {
    &track[..track.partition_point(|&(since, _)| since <= t).max(1)]
}

/// The ticks up to and including `t`.
pub(super) fn ticks_until(ticks: &[Tick], t: Tick) -> &[Tick] {
    &ticks[..ticks.partition_point(|&tick| tick <= t)]
}

/// A hit that the player took.
#[derive(Clone, Debug)]
pub struct Hit {
    /// When.
    pub t: Tick,
    /// The hearts that it left.
    pub hearts: u8,
    /// The NPCs in contact.
    pub culprits: Box<[u16]>,
    /// The first tick at which the player can be hit again.
    pub safe_until: Tick,
}

#[derive(Clone, Debug)]
pub(super) struct History {
    pub rules: Arc<Rules>,
    pub board: Arc<Board>,
    pub player: Vec<(Tick, Cell)>,
    pub npcs: Vec<Vec<(Tick, Cell)>>,
    pub hits: Vec<Hit>,
    /// The ticks of the player's steps and bumps.
    pub keys: Vec<Tick>,
    pub dead_ends: Vec<Tick>,
    pub spots: Vec<Tick>,
    pub chases: Vec<Chase>,
    /// How long the longest chase lasts. No chase that began earlier than this ago is still running.
    pub longest_chase: Tick,
    pub result: Option<GameResult>,
    pub latest: Tracker,
}

impl History {
    pub fn new(start: &GameStart) -> Self {
        let (rules, board, latest) = (start.rules.clone(), start.board.clone(), start.tracker());
        let (player, npcs) =
            (vec![(0, latest.player)], latest.npcs.iter().map(|&at| vec![(0, at)]).collect());
        let (hits, keys, dead_ends, spots, chases, longest_chase, result) = Default::default();
        Self {
            rules,
            board,
            player,
            npcs,
            hits,
            keys,
            dead_ends,
            spots,
            chases,
            longest_chase,
            result,
            latest,
        }
    }

    /// Adds the next event. Returns the length of the chase route that it adds, if any.
    pub fn push(&mut self, event: &Event) -> usize {
        self.latest.event(event);
        let (t, now, rules) = (event.t, &self.latest, &self.rules);
        match event.kind {
            EventKind::Move { .. } => {
                self.player.push((t, now.player));
                self.keys.push(t);
                self.dead_ends.extend(self.board.is_dead_end(now.player).then_some(t));
            }
            EventKind::Bump { .. } => self.keys.push(t),
            EventKind::Wander { npc, .. } | EventKind::Chase { npc, .. } => {
                self.npcs[usize::from(npc)].push((t, now.cell_of(Some(npc))));
            }
            EventKind::Spot { npc } => {
                self.spots.push(t);
                let Some(chase) = Chase::begin(npc, t, rules.npc(npc).chase_ms, &self.board, now) else {
                    return 0;
                };
                self.longest_chase = self.longest_chase.max(chase.ends() - t);
                return self.chases.push_mut(chase).steps().len();
            }
            EventKind::Hit { hearts, ref npcs } => {
                self.hits.push(Hit {
                    t,
                    hearts,
                    culprits: npcs.clone(),
                    safe_until: t + rules.invincible_ms,
                });
            }
            EventKind::End { outcome, steps, hearts, chases } => {
                let bumps = (self.keys.len() + 1 - self.player.len()) as u64;
                let (dead_ends, end) = (self.dead_ends.len() as u64, now.player);
                self.result =
                    Some(GameResult { outcome, time_ms: t, steps, hearts, chases, bumps, dead_ends, end });
            }
        }
        0
    }

    /// Drops the NPCs' moves before tick `t`, which are nearly all of a long game's memory.
    pub fn forget_npcs_before(&mut self, t: Tick) {
        self.npcs.iter_mut().for_each(|track| drop(track.drain(..until(track, t).len() - 1)));
        self.chases.retain(|chase| chase.ends() > t);
    }
}
