//! How a game stood at one tick.

use super::history::{History, Track, ticks_until, until};
use super::{Chase, Hit, Mood};
use crate::game::board::{Board, Cell};
use crate::game::engine::{GameResult, Tick};
use crate::game::rules::Rules;

/// A game at the end of one tick. Looking one up takes a binary search, wherever in the game it lies.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    history: &'a History,
    t: Tick,
}

impl<'a> Moment<'a> {
    /// After the end, a game stays as it ended.
    pub(super) fn new(history: &'a History, t: Tick) -> Self {
        Self { history, t: history.result.map_or(t, |result| t.min(result.time_ms)) }
    }

    /// The tick.
    pub fn t(&self) -> Tick {
        self.t
    }

    /// The rules.
    pub fn rules(&self) -> &'a Rules {
        &self.history.rules
    }

    /// The board.
    pub fn board(&self) -> &'a Board {
        &self.history.board
    }

    /// The player's cell.
    pub fn player(&self) -> Cell {
        cell_at(&self.history.player, self.t)
    }

    /// The cells that the player has stood on, from the start to the present one.
    pub fn trail(&self) -> impl DoubleEndedIterator<Item = Cell> + use<'a> {
        until(&self.history.player, self.t).iter().map(|&(_, cell)| cell)
    }

    /// The hearts left.
    pub fn hearts(&self) -> u8 {
        self.latest_hit().map_or(self.rules().hearts, |hit| hit.hearts)
    }

    /// The latest hit, however long ago.
    pub fn latest_hit(&self) -> Option<&'a Hit> {
        self.history.hits.iter().rfind(|hit| hit.t <= self.t)
    }

    /// The latest hit, while the player is still safe from the next.
    pub fn fresh_hit(&self) -> Option<&'a Hit> {
        self.latest_hit().filter(|hit| self.t < hit.safe_until)
    }

    /// The player's steps so far.
    pub fn steps(&self) -> u64 {
        until(&self.history.player, self.t).len() as u64 - 1
    }

    /// How often an NPC has spotted the player: the figure that results call `chases`.
    pub fn spots(&self) -> u64 {
        ticks_until(&self.history.spots, self.t).len() as u64
    }

    /// The NPCs' cells, in index order.
    pub fn npcs(&self) -> impl ExactSizeIterator<Item = Cell> + use<'a> {
        let t = self.t;
        self.history.npcs.iter().map(move |track| cell_at(track, t))
    }

    /// One NPC's cell.
    pub fn npc(&self, index: u16) -> Cell {
        cell_at(&self.history.npcs[usize::from(index)], self.t)
    }

    /// The running chases, oldest first, each with the cells of its route that are still to come.
    pub fn chases(
        &self,
    ) -> impl Iterator<Item = (&'a Chase, impl Iterator<Item = Cell> + use<'a>)> + use<'a> {
        let (t, History { chases, longest_chase, .. }) = (self.t, self.history);
        let begun = &chases[..chases.partition_point(|chase| chase.begins <= t)];
        let recent = &begun[begun.partition_point(|chase| chase.begins + longest_chase <= t)..];
        let ahead =
            move |chase: &'a Chase| chase.steps().filter(move |&(due, _)| due > t).map(|(_, cell)| cell);
        recent.iter().filter(move |chase| t < chase.ends()).map(move |chase| (chase, ahead(chase)))
    }

    /// The avatar's mood, if it has one.
    pub fn mood(&self) -> Option<Mood> {
        Mood::at(self.history, self.t)
    }

    /// The game's figures, if it has ended by now.
    pub fn result(&self) -> Option<GameResult> {
        self.history.result.filter(|result| result.time_ms <= self.t)
    }
}

fn cell_at(track: &Track, t: Tick) -> Cell {
    track[until(track, t).len() - 1].1
}
