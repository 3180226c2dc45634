//! The layouts that a report shows.

use std::sync::Arc;

use super::rating::count_wins;
use super::{FRESH_REROLLS, Rated, Seeds};
use crate::analysis::batch::{Job, Runner};
use crate::analysis::closeup::{Closeup, Closeups};
use crate::analysis::context::Context;
use crate::analysis::sorting::sort_by_key;
use crate::analysis::stats::{CONFIDENCE, Estimate, wilson};
use crate::error::Result;
use crate::game::engine::Layout;
use crate::game::rng::Seed;
use crate::game::rules::{Rules, Settings};

/// A layout worth looking at.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shown {
    /// What it is called.
    pub title: String,
    /// Its seed.
    pub seed: Seed,
    /// The rules with this layout as their level.
    pub rules: Arc<Rules>,
    /// The games behind `win_rate`. They had no part in choosing it, since extremes are partly luck.
    pub rerolls: u64,
    /// The share of them that was won.
    pub win_rate: Estimate,
}

/// The hardest, the median and the easiest of the layouts, or all if there are fewer. Of layouts that
/// `seem_alike`, the extremes would only be the luckiest.
pub(super) fn choose(job: &Job, layouts: &[Rated], seem_alike: bool, runner: &Runner) -> Result<Vec<Shown>> {
    let mut sorted: Vec<&Rated> = layouts.iter().collect();
    sort_by_key(&mut sorted, |layout| layout.wins);
    let (first, last) = (sorted[0], sorted[sorted.len() - 1]);
    let chosen = match sorted.len() {
        1 => vec![("the only one", first)],
        count if seem_alike || first.wins == last.wins => vec![("typical", sorted[count / 2])],
        2 => vec![("harder", first), ("easier", last)],
        count => vec![("hardest", first), ("typical", sorted[count / 2]), ("easiest", last)],
    };
    let rerolls = (5 * first.rerolls).min(first.rerolls.max(1000));
    let fresh =
        |(_, layout): &(_, &Rated)| job.with_rerolls(layout.seed, FRESH_REROLLS..FRESH_REROLLS + rerolls);
    let wins = count_wins(&Vec::from_iter(chosen.iter().map(fresh)), false, runner)?;
    let shown = chosen.into_iter().zip(wins).map(|((title, &Rated { seed, .. }), wins)| {
        let rules = Layout::of(&job.rules, seed)?.rules(&job.rules)?;
        let win_rate = wilson(wins.count, rerolls, CONFIDENCE);
        Ok(Shown { title: title.to_owned(), seed, rules, rerolls, win_rate })
    });
    shown.collect()
}

impl Seeds {
    /// The boards of a report, each with the place of its survey: those of the pack, or else each survey's own.
    pub(crate) fn showcase(&self) -> Vec<(usize, &Shown)> {
        match self.pack.as_ref().filter(|pack| !pack.boards.is_empty()) {
            Some(pack) => pack.boards.iter().map(|board| (board.survey, &board.shown)).collect(),
            None => (0..)
                .zip(&self.surveys)
                .flat_map(|(place, survey)| survey.shown.iter().map(move |shown| (place, shown)))
                .collect(),
        }
    }

    pub(super) fn look_closer(&self, context: &Context) -> Result<Closeups> {
        let (showcase, games) = (self.showcase(), self.rerolls.saturating_mul(5).min(1000));
        let closeup = |&(survey, shown): &(usize, &Shown)| {
            let survey = &self.surveys[survey];
            let names = vec![survey.difficulty.name.clone(), survey.job.bot.title(), shown.title.clone()];
            let job = survey.job.with_rules(&shown.rules).with_rerolls(shown.seed, 0..games);
            Closeup::new(&self.plan.scenario, names, job, &Settings::default())
        };
        let middle = self.plan.leading_group();
        let first = showcase.iter().position(|&(survey, _)| survey == middle).unwrap_or(0);
        let groups = showcase.iter().map(closeup).collect();
        Closeups::new(&["difficulty", "bot", "board"], groups, first).sampled(u64::MAX, context)
    }
}
