//! Which row deserves the next games. No games are played here.

use std::collections::BTreeMap;

use super::goal::{Goal, Guess};
use super::model::Model;
use super::space::{Row, Space, with};

/// More than any row that may still be confirmed can cost.
const HOPELESS: f64 = 1e6;
/// How many rows have their neighbours looked at, for one choice.
const EXPANSIONS: usize = 5;

/// Weighs a row's change against its chance of being confirmed. A cost of 1 is a chance e times as small.
pub(super) struct Chooser<'a> {
    pub space: &'a Space,
    pub model: &'a Model<'a>,
    /// With a wider reach than the true one, early in the search.
    pub goal: Goal,
    /// The games that a row's confirmation has had, or `None` if the row is not to be chosen.
    pub progress: &'a dyn Fn(&Row) -> Option<u64>,
}

impl Chooser<'_> {
    pub fn is_hopeless(&self, guess: Guess) -> bool {
        self.goal.miss(guess.angle).abs() - 2.5 * guess.doubt > self.goal.confirmable() * self.goal.reach
    }

    fn cost(&self, row: &Row) -> f64 {
        let Some(played) = (self.progress)(row) else { return f64::INFINITY };
        let guess = self.model.guess(row);
        let [miss, doubt] =
            [self.goal.miss(guess.angle).abs(), guess.doubt].map(|size| size / self.goal.reach);
        if self.is_hopeless(guess) {
            // Such a row may at least be the nearest.
            return HOPELESS + miss - doubt;
        }
        let change = 4.0 * (0.1 + self.space.change(row) + 0.02 * self.space.keys_changed(row) as f64).ln();
        // The surprise that it would be to find the row within about 0.4 tolerances.
        let spread = doubt * doubt + 0.16;
        let surprise = (spread.ln() + miss * miss / spread) / 2.0;
        // A confirmation's games, in least proofs, rise steeply towards the edge of the tolerance.
        let proofs = self.goal.proofs(miss - doubt);
        let paid = (played as f64 / self.goal.least_proof() as f64).min(proofs);
        change + surprise + 0.4 * (proofs - paid)
    }

    fn costs(&self, rows: &mut dyn Iterator<Item = Row>) -> BTreeMap<Row, f64> {
        let mut costs = BTreeMap::new();
        costs.extend(rows.map(|row| (row.clone(), self.cost(&row))));
        costs
    }

    /// The cheapest of these rows, unless none may be chosen.
    pub fn among(&self, mut rows: impl Iterator<Item = Row>) -> Option<Row> {
        cheapest(&self.costs(&mut rows))
    }

    /// The cheapest row that a best-first search from these rows finds.
    pub fn around(&self, mut rows: impl Iterator<Item = Row>) -> Option<Row> {
        let (mut open, mut closed) = (self.costs(&mut rows), BTreeMap::new());
        for _ in 0..EXPANSIONS {
            let Some((row, cost)) = cheapest(&open).and_then(|row| open.remove_entry(&row)) else { break };
            let neighbours = self.neighbours(&row);
            closed.insert(row, cost);
            for next in neighbours.into_iter().filter(|next| !closed.contains_key(next)) {
                open.entry(next).or_insert_with_key(|next| self.cost(next));
            }
        }
        closed.extend(open);
        cheapest(&closed)
    }

    /// The rows that come of moving one key, or none, and then solving for the target with another.
    fn neighbours(&self, row: &Row) -> Vec<Row> {
        let (ladders, mut found) = (&self.space.ladders, Vec::new());
        let slopes = Vec::from_iter(ladders.iter().enumerate().map(|(index, ladder)| {
            let ends = [-0.02, 0.02].map(|share| ladder.stride(row[index], share));
            let [below, above] = ends.map(|value| self.model.guess(&with(row, index, value)).angle);
            (above - below) / (ends[1] - ends[0]).max(1) as f64
        }));
        let moves = ladders.iter().enumerate().flat_map(|(index, ladder)| {
            let strides =
                [-0.15, -0.04, -1e-9, 1e-9, 0.04, 0.15].map(|share| ladder.stride(row[index], share));
            let mut values = Vec::from_iter(strides.into_iter().chain([ladder.nearest(ladder.origin)]));
            values.dedup();
            values
                .into_iter()
                .filter(move |&value| value != row[index])
                .map(move |value| with(row, index, value))
        });
        for moved in moves.chain([row.clone()]) {
            let miss = self.model.guess(&moved).angle - self.goal.centre;
            for (index, &slope) in slopes.iter().enumerate().filter(|&(_, &slope)| slope != 0.0) {
                let root = ladders[index].nearest(moved[index] as f64 - miss / slope);
                found.push(with(&moved, index, root));
            }
            found.push(moved);
        }
        found
    }
}

fn cheapest(costs: &BTreeMap<Row, f64>) -> Option<Row> {
    let allowed = costs.iter().filter(|(_, cost)| cost.is_finite());
    allowed.min_by(|a, b| a.1.total_cmp(b.1)).map(|(row, _)| row.clone())
}
