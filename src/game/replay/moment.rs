//! How a game stood at one tick.

use super::history::History;
use super::{Chase, Mood};
use crate::game::board::{Board, Cell};
use crate::game::engine::{GameResult, Tick};
use crate::game::rules::Rules;

/// A game at the end of one tick. Each answer costs a binary search, so any tick is as near as the next.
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
        self.history.player.at(self.t)
    }

    /// The cells that the player has stood on, from the start to the present one.
    pub fn trail(&self) -> impl DoubleEndedIterator<Item = Cell> + use<'a> {
        self.history.player.until(self.t).iter().map(|&(_, cell)| cell)
    }

    /// The hearts left.
    pub fn hearts(&self) -> u8 {
        self.history.hits.until(self.t).last().map_or(self.rules().hearts, |&(_, hearts)| hearts)
    }

    /// The tick of the latest hit, while the player is still safe from the next.
    pub fn invincible_since(&self) -> Option<Tick> {
        let &(hit, _) = self.history.hits.until(self.t).last()?;
        (self.t < hit + self.rules().invincible_ms).then_some(hit)
    }

    /// The player's steps so far.
    pub fn steps(&self) -> u64 {
        self.history.steps.at(self.t)
    }

    /// How often an NPC has spotted the player: the figure that results call `chases`.
    pub fn spots(&self) -> u64 {
        self.history.spots.at(self.t)
    }

    /// The NPCs' cells, in index order.
    pub fn npcs(&self) -> impl ExactSizeIterator<Item = Cell> + use<'a> {
        let t = self.t;
        self.history.npcs.iter().map(move |track| track.at(t))
    }

    /// The running chases, oldest first, each with the cells of its route that are still to come.
    pub fn chases(
        &self,
    ) -> impl Iterator<Item = (&'a Chase, impl Iterator<Item = Cell> + use<'a>)> + use<'a> {
        let (t, chase_ms, all) = (self.t, self.rules().chase_ms, &self.history.chases);
        let begun = &all[..all.partition_point(|chase| chase.begins <= t)];
        let recent = &begun[begun.partition_point(|chase| chase.all_over <= t)..];
        let running = recent.iter().filter(move |chase| t < chase.ends);
        running.map(move |chase| (chase, chase.route().skip(((t - chase.begins) / chase_ms) as usize)))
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
