//! Guesses the win rate of a row from the rows around it, and so which row is worth more games.

use std::collections::BTreeMap;

use super::space::{Row, Space, with};
use super::trials::{Reading, Trials};
use crate::error::Result;

/// How the win rate answers to each key, around one row.
pub(super) struct Slopes {
    pub centre: Row,
    /// For each key, the change in the win rate for one unit more.
    slopes: Vec<f64>,
    /// For each key, how wrong that may be. It is large where the two directions disagree.
    doubts: Vec<f64>,
}

impl Slopes {
    /// Probes to both sides of each key: near by, and further off where that shows only noise.
    pub fn measure(trials: &mut Trials, centre: &Row, games: u64) -> Result<Self> {
        let mut found = Self { centre: centre.clone(), slopes: Vec::new(), doubts: Vec::new() };
        let middle = trials.measure(centre, games)?;
        for (index, ladder) in trials.space.ladders.iter().enumerate() {
            let (mut slope, mut doubt) = (0.0, 0.0);
            for share in [1.0 / 16.0, 1.0 / 4.0] {
                let Some(middle) = middle else { break };
                let mut probe = |share| -> Result<(f64, Reading)> {
                    let value = ladder.stride(centre[index], share);
                    let reading = trials.measure(&with(centre, index, value), games)?;
                    Ok(reading
                        .map_or((0.0, middle), |reading| (value.abs_diff(centre[index]) as f64, reading)))
                };
                let ((down, below), (up, above)) = (probe(-share)?, probe(share)?);
                let (rise, run) = (above.miss - below.miss, (down + up).max(1.0));
                let bend = (above.miss - middle.miss) * down - (middle.miss - below.miss) * up;
                let noise = above.noise.max(below.noise);
                slope = rise / run;
                doubt = 0.2 * slope.abs() + 0.5 * bend.abs() / (down * up).max(1.0) + noise / run;
                if rise.abs() > 2.0 * noise {
                    break;
                }
            }
            found.slopes.push(slope);
            found.doubts.push(doubt);
        }
        Ok(found)
    }

    /// For each key, the change in the win rate over its whole span.
    pub fn gradient(&self, space: &Space) -> impl Iterator<Item = f64> {
        self.slopes.iter().zip(&space.ladders).map(|(slope, ladder)| slope * ladder.span)
    }
}

/// The slopes with the rows tried so far, each of which anchors the guesses near it.
pub(super) struct Model<'a> {
    trials: &'a Trials<'a>,
    slopes: &'a Slopes,
    anchors: Vec<(&'a Row, Reading)>,
}

impl<'a> Model<'a> {
    /// How many rows have their neighbours looked at, for one choice.
    const EXPANSIONS: usize = 16;

    pub fn new(trials: &'a Trials<'a>, slopes: &'a Slopes) -> Self {
        Self { trials, slopes, anchors: trials.readings().collect() }
    }

    /// A row's own reading, weighed together with the surest guess from another row.
    pub fn estimate(&self, row: &Row) -> Option<Reading> {
        if self.trials.games(row) >= self.trials.goal.full_sample() || self.trials.is_unplayable(row) {
            return self.trials.reading(row);
        }
        let guesses = self.anchors.iter().filter(|(anchor, _)| *anchor != row);
        let guesses = guesses.map(|(anchor, reading)| self.extrapolate(anchor, *reading, row));
        match (guesses.min_by(|a, b| a.noise.total_cmp(&b.noise)), self.trials.reading(row)) {
            (Some(guess), Some(own)) => {
                let (guessed, seen) = (guess.noise * guess.noise, own.noise * own.noise);
                let gap = own.miss - guess.miss;
                // Where the two plainly disagree, the win rate jumps between them.
                let trust = if gap * gap > 9.0 * (guessed + seen) { 1.0 } else { guessed / (guessed + seen) };
                Some(Reading { miss: guess.miss + trust * gap, noise: (trust * seen).sqrt() })
            }
            (guess, own) => guess.or(own),
        }
    }

    fn extrapolate(&self, anchor: &Row, reading: Reading, row: &Row) -> Reading {
        // Even neighbours differ by a little that no slope explains.
        let (mut miss, mut doubt) = (reading.miss, 0.25 * self.trials.goal.tolerance);
        for (index, (&to, &from)) in row.iter().zip(anchor).enumerate() {
            let run = to as f64 - from as f64;
            miss += self.slopes.slopes[index] * run;
            doubt += self.slopes.doubts[index] * run.abs();
        }
        Reading { miss, noise: (reading.noise * reading.noise + doubt * doubt).sqrt() }
    }

    /// The row of the least `cost`, found by best-first search from the rows tried. No games are played.
    pub fn cheapest(&self, cost: impl Fn(&Row, Reading) -> f64) -> Option<(Row, f64)> {
        let rated = |row: &Row| self.estimate(row).map_or(f64::INFINITY, |estimate| cost(row, estimate));
        let mut open: BTreeMap<Row, f64> =
            self.anchors.iter().map(|&(row, _)| (row.clone(), rated(row))).collect();
        let mut closed = BTreeMap::new();
        let least = |rows: &BTreeMap<Row, f64>| {
            rows.iter().min_by(|a, b| a.1.total_cmp(b.1)).map(|(row, &cost)| (row.clone(), cost))
        };
        for _ in 0..Self::EXPANSIONS {
            let Some((row, cost)) = least(&open) else { break };
            open.remove(&row);
            closed.insert(row.clone(), cost);
            for next in self.neighbours(&row).into_iter().filter(|next| !closed.contains_key(next)) {
                open.entry(next).or_insert_with_key(rated);
            }
        }
        closed.append(&mut open);
        least(&closed)
    }

    /// The rows that come of moving one key, or none, and then solving for the target with another.
    fn neighbours(&self, row: &Row) -> Vec<Row> {
        let (ladders, mut found) = (&self.trials.space.ladders, Vec::new());
        let moves = ladders.iter().enumerate().flat_map(|(index, ladder)| {
            let strides =
                [-0.125, -0.03, -1e-9, 1e-9, 0.03, 0.125].map(|share| ladder.stride(row[index], share));
            let values = strides.into_iter().chain([ladder.nearest(ladder.origin)]);
            values.filter(move |&value| value != row[index]).map(move |value| with(row, index, value))
        });
        for moved in moves.chain([row.clone()]) {
            let Some(Reading { miss, .. }) = self.estimate(&moved) else { continue };
            for (index, &slope) in self.slopes.slopes.iter().enumerate().filter(|&(_, &slope)| slope != 0.0) {
                let roots = ladders[index].around(moved[index] as f64 - miss / slope);
                found.extend(roots.map(|value| with(&moved, index, value)));
            }
            found.push(moved);
        }
        found
    }
}
