//! Fields so crowded that most of those drawn have no way to the goal. The ones that are played are then more open
//! than their settings suggest.

use std::ops::Range;
use std::sync::Arc;

use crate::analysis::stats::wilson;
use crate::error::Result;
use crate::game::engine::Game;
use crate::game::rng::{SEED_LIMIT, Seed};
use crate::game::rules::{BoardKind, Rules};

/// Enough games to tell a rejection rate of 60% from one of 50%.
const MOST_SET_UPS: u64 = 128;
/// How many cells a sample may draw, however short the run: about a millisecond's work.
const FREE_CELLS: u64 = 1_000_000;
/// Beyond those, a sample may draw one board for each so many games of the run.
const GAMES_A_BOARD: u64 = 32;

/// The rule sets under which most boards are rejected.
#[derive(Default)]
pub struct Rejections {
    pub(crate) count: u64,
    /// The name and the rules of the worst, and the share of its boards that was rejected.
    pub(crate) worst: Option<(String, Arc<Rules>, f64)>,
}

impl Rejections {
    /// Sets a few games up under each of some named rules, for a run on these seeds.
    pub fn sample(rule_sets: &[(String, Arc<Rules>)], seeds: &Range<Seed>) -> Self {
        let mut found = Self::default();
        for (name, rules) in rule_sets.iter().filter(|(_, rules)| rules.board_kind == BoardKind::Obstacles) {
            let affordable = FREE_CELLS / rule_sets.len() as u64 / rules.cell_count()
                + (seeds.end - seeds.start) / GAMES_A_BOARD;
            let (mut games, mut boards) = (0, 0);
            while games < MOST_SET_UPS && boards < affordable {
                // Where there is no playable board at all, the run itself will say so.
                let Ok(drawn) = boards_drawn(rules, (seeds.start + games) % SEED_LIMIT) else { break };
                (games, boards) = (games + 1, boards + drawn);
            }
            found.add(&|| name.clone(), rules, games, boards);
        }
        found
    }

    /// Counts a rule set whose `games` drew so many `boards`, if more than half were rejected at 99% confidence.
    pub(crate) fn add(&mut self, name: &dyn Fn() -> String, rules: &Arc<Rules>, games: u64, boards: u64) {
        let rejected = (boards > 2 * games).then(|| wilson(boards - games, boards, 0.99));
        let Some(rejected) = rejected.filter(|share| share.low > 0.5) else { return };
        self.count += 1;
        if self.worst.as_ref().is_none_or(|&(.., worst)| rejected.value > worst) {
            self.worst = Some((name(), rules.clone(), rejected.value));
        }
    }
}

/// How many boards a seed draws until one is playable.
pub(crate) fn boards_drawn(rules: &Arc<Rules>, seed: Seed) -> Result<u64> {
    Ok(Game::new(rules.clone(), seed)?.boards_drawn().into())
}
