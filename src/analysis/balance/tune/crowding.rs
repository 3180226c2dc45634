//! Keeps the search off boards that are unplayable, or so crowded that each game draws many before one is passable.

use super::space::Row;
use super::trials::Trials;
use crate::analysis::rejections::boards_drawn;
use crate::error::Result;
use crate::game::rules::Key;

/// A row may need this many boards a game, or four times as many as the first playable row, if that is more.
const MOST_BOARDS: u64 = 40;
const SET_UPS: u64 = 8;

#[derive(Default)]
pub(super) struct Crowding {
    /// The first playable row, and the boards that a row may draw in all its trial set-ups.
    anchor: Option<(Row, u64)>,
    left_out: Vec<Row>,
}

impl Crowding {
    pub fn has_left_out_rows(&self) -> bool {
        !self.left_out.is_empty()
    }
}

/// Whether a key's greater values fill a board up.
pub(super) fn crowds(key: Key) -> bool {
    matches!(key.ordinary(), Key::Obstacles | Key::NpcCount)
}

impl Trials<'_> {
    /// Whether a row may be played. It may not if it is at least as crowded as one that was left out.
    pub fn may_play(&self, row: &[u64]) -> bool {
        !self.ledger.crowding.left_out.iter().any(|other| {
            self.keys.iter().zip(row.iter().zip(other)).all(|(&key, (own, other))| match key {
                Key::Width | Key::Height => own == other,
                _ => !crowds(key) || own >= other,
            })
        })
    }

    pub fn leave_out(&mut self, row: &Row) {
        self.ledger.crowding.left_out.push(row.clone());
    }

    /// Whether a row is worth any games. If not, finds where the crowding begins on the way to it.
    pub fn admit(&mut self, row: &Row) -> Result<bool> {
        if !self.may_play(row) {
            return Ok(false);
        }
        if self.sample(row).is_some() || self.has_room(row)? {
            return Ok(true);
        }
        let mut crowded = row.clone();
        if let Some((mut roomy, _)) = self.ledger.crowding.anchor.clone() {
            loop {
                let halves = self.keys.iter().zip(roomy.iter().zip(&crowded));
                let halves =
                    halves.map(|(&key, (&a, &b))| if crowds(key) { a.min(b).midpoint(b) } else { b });
                let middle: Row = halves.collect();
                if middle == roomy || middle == crowded {
                    break;
                }
                if self.has_room(&middle)? { roomy = middle } else { crowded = middle }
            }
        }
        self.leave_out(&crowded);
        Ok(false)
    }

    /// Sets a few games up, without playing them.
    fn has_room(&mut self, row: &Row) -> Result<bool> {
        let most = self.ledger.crowding.anchor.as_ref().map_or(u64::MAX, |&(_, most)| most);
        let (rules, mut boards) = (self.scenario.resolve(&self.settings(row)?), 0);
        for seed in self.first_seed..self.first_seed + SET_UPS {
            self.runner.check_interrupt()?;
            match rules.clone().and_then(|rules| boards_drawn(&rules, seed)) {
                Ok(drawn) => boards += drawn,
                Err(failure) => {
                    self.note_failure(failure);
                    return Ok(false);
                }
            }
            if boards > most {
                return Ok(false);
            }
        }
        self.ledger.crowding.anchor.get_or_insert((row.clone(), (4 * boards).max(MOST_BOARDS * SET_UPS)));
        Ok(true)
    }
}
