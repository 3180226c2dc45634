//! Two sets of rules on the same seeds.

use std::sync::Arc;

use crate::analysis::batch::{Job, Runner};
use crate::analysis::stats::{CONFIDENCE, PairedMean, PairedWins, Tally};
use crate::error::Result;
use crate::game::engine::{GameResult, Outcome};
use crate::game::rng::Seed;
use crate::game::rules::Rules;

/// Seeds are paired this many at a time, which bounds the memory.
const BLOCK: u64 = 1 << 16;

/// A seed that only one side won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flip {
    /// The seed.
    pub seed: Seed,
    /// How it ended on each side.
    pub outcomes: [Outcome; 2],
}

/// What the second side is, beside the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every game had the same result in every figure.
    Identical,
    /// The games do not show that either is won more often.
    Unclear,
    /// It is won more often.
    Easier,
    /// It is won less often.
    Harder,
}

/// The results of two sides, seed by seed. Each difference is the second side less the first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    /// Each side's sums.
    pub tallies: [Tally; 2],
    /// The difference in wins.
    pub wins: PairedWins,
    /// The difference in a game's length.
    pub time_ms: PairedMean,
    /// The difference in steps.
    pub steps: PairedMean,
    /// The difference in hearts left.
    pub hearts: PairedMean,
    /// The difference in chases.
    pub chases: PairedMean,
    /// The number of seeds whose results differ in anything.
    pub changed: u64,
    /// The first few seeds that only the second side won.
    pub first_gained: Vec<Seed>,
    /// The first few seeds that only the first side won.
    pub first_lost: Vec<Seed>,
}

impl Comparison {
    const EXAMPLES: usize = 5;

    fn add(&mut self, seed: Seed, first: &GameResult, second: &GameResult) -> Option<Flip> {
        let outcomes = [first.outcome, second.outcome];
        let [first_won, second_won] = outcomes.map(|outcome| outcome == Outcome::Win);
        self.tallies[0].add(first);
        self.tallies[1].add(second);
        self.wins.add(first_won, second_won);
        self.time_ms.add(first.time_ms, second.time_ms);
        self.steps.add(first.steps, second.steps);
        self.hearts.add(first.hearts.into(), second.hearts.into());
        self.chases.add(first.chases, second.chases);
        self.changed += u64::from(first != second);
        if first_won == second_won {
            return None;
        }
        let examples = if second_won { &mut self.first_gained } else { &mut self.first_lost };
        if examples.len() < Self::EXAMPLES {
            examples.push(seed);
        }
        Some(Flip { seed, outcomes })
    }

    /// Easier or harder only if both the 95% interval and the exact test say so.
    pub fn verdict(&self) -> Verdict {
        let difference = self.wins.difference(CONFIDENCE);
        match self.wins.p_value() < 1.0 - CONFIDENCE {
            _ if self.changed == 0 => Verdict::Identical,
            true if difference.low > 0.0 => Verdict::Easier,
            true if difference.high < 0.0 => Verdict::Harder,
            _ => Verdict::Unclear,
        }
    }
}

/// Plays a job as it is and under the `second` rules. `on_flip` hears of each flipped seed, in order.
///
/// ```
/// use mazesim::analysis::balance::{Verdict, compare};
/// use mazesim::{BotSpec, Job, Runner, Scenario};
///
/// let scenario = Scenario::from_toml("plain", "")?;
/// let job = Job::new(scenario.first_rules()?, BotSpec::parse("astar")?, 0..1000);
/// let frail = scenario.with_overrides(["player.hearts=1"])?.first_rules()?;
/// let comparison = compare(&Runner::new(None)?, &job, &frail, |_| Ok(()))?;
/// assert_eq!((comparison.verdict(), comparison.wins.gained), (Verdict::Harder, 0));
/// # Ok::<(), mazesim::Error>(())
/// ```
pub fn compare(
    runner: &Runner,
    first: &Job,
    second: &Arc<Rules>,
    mut on_flip: impl FnMut(Flip) -> Result<()>,
) -> Result<Comparison> {
    let mut comparison = Comparison::default();
    for start in first.seeds.clone().step_by(BLOCK as usize) {
        let seeds = start..first.seeds.end.min(start + BLOCK);
        let job = |rules: &Arc<Rules>| Job::new(rules.clone(), first.bot.clone(), seeds.clone());
        let results = runner.results(&[job(&first.rules), job(second)])?;
        for (seed, (first, second)) in seeds.zip(results[0].iter().zip(&results[1])) {
            comparison.add(seed, first, second).map_or(Ok(()), &mut on_flip)?;
        }
    }
    Ok(comparison)
}
