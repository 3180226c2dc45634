//! The layout that is explained, and the games that can be played on it or on an edited copy.

use std::ops::Range;
use std::sync::Arc;

use crate::analysis::batch::{Job, Runner};
use crate::analysis::sorting::{distinct, sort_by};
use crate::analysis::stats::PairedWins;
use crate::error::{Error, Result};
use crate::game::board::Cell;
use crate::game::bots::BotSpec;
use crate::game::engine::Layout;
use crate::game::rng::Seed;
use crate::game::rules::Rules;
use crate::text::grouped;

pub(super) struct Subject {
    pub rules: Arc<Rules>,
    pub bot: BotSpec,
    pub layout: Layout,
    /// The seed whose rerolls are played. With none, seeds are played, and each draws its own periods.
    pub seed: Option<Seed>,
    /// Whether the board is a level that marks every spawn.
    pub is_drawn: bool,
    /// How many times as much work a game is as one of `classic`, and at least 1.
    weight: f64,
    /// The first game that nothing has been played on.
    unplayed: u64,
}

impl Subject {
    const MOST_CELLS: u64 = 2_000_000;

    /// A level that marks all its spawns is taken as `run` plays it, unless a seed is given. Anything else is the
    /// layout of that seed, or of seed 0.
    pub fn new(rules: &Arc<Rules>, bot: &BotSpec, seed: Option<Seed>, runner: &Runner) -> Result<Self> {
        if rules.cell_count() > Self::MOST_CELLS {
            let cause =
                format!("the board is too large to explain: it has {} cells", grouped(rules.cell_count()));
            return Err(Error::input(cause).help(format!("the limit is {}", grouped(Self::MOST_CELLS))));
        }
        let npcs = || 0..rules.npc_total();
        let is_drawn = rules.level().is_some() && npcs().all(|npc| rules.fixed_spawn(npc).is_some());
        let seed = seed.or((!is_drawn || npcs().any(|npc| rules.fixed_period(npc).is_some())).then_some(0));
        let layout = Layout::of(rules, seed.unwrap_or(0))?;
        let mut subject =
            Self { rules: rules.clone(), bot: bot.clone(), layout, seed, is_drawn, weight: 1.0, unplayed: 0 };
        let time_ms = runner.tally(&[subject.job(&subject.layout, 0..16)?])?[0].mean_time_ms();
        // A game of `classic` has one squad of NPCs, and lasts about ten seconds.
        let squads = rules.npc_total().div_ceil(16) as f64;
        subject.weight = (time_ms / 15_000.0 * (3.0 + squads) / 4.0).max(1.0);
        Ok(subject)
    }

    /// The `usual` amount of something, or as much less as games here are more work, but at least `least`.
    pub fn affordable(&self, usual: u64, least: u64) -> u64 {
        ((usual as f64 / self.weight) as u64).max(least)
    }

    /// The numbers of games that nothing has been played on.
    pub fn fresh(&mut self, games: u64) -> Range<u64> {
        self.unplayed += games;
        self.unplayed - games..self.unplayed
    }

    /// The bot's games on a layout. An NPC has the same draws in a game of the same number, whatever was edited.
    pub fn job(&self, layout: &Layout, games: Range<u64>) -> Result<Job> {
        let Some(seed) = self.seed else {
            return Ok(Job::new(layout.rules_with_drawn_periods(&self.rules)?, self.bot.clone(), games));
        };
        Ok(Job::new(layout.rules(&self.rules)?, self.bot.clone(), 0..0).with_rerolls(seed, games))
    }
}

/// The cells that the layout's patrols cross on their rounds, sorted.
pub(super) fn patrolled_cells(layout: &Layout) -> Vec<Cell> {
    let mut patrols = Vec::from_iter(layout.npcs.iter().filter_map(|npc| npc.rules.patrol.as_ref()));
    sort_by(&mut patrols, |a, b| a.waypoints().cmp(b.waypoints()));
    patrols.dedup_by(|a, b| a.waypoints() == b.waypoints());
    distinct(patrols.iter().flat_map(|patrol| patrol.cells(&layout.board)))
}

/// Each later job held against the first, game by game.
pub(super) fn against_first(jobs: &[Job], runner: &Runner) -> Result<Vec<(u64, PairedWins)>> {
    let wins = runner.wins(jobs)?;
    let pair =
        |own: &Vec<bool>| (own.iter().filter(|&&won| won).count() as u64, PairedWins::of(&wins[0], own));
    Ok(wins[1..].iter().map(pair).collect())
}
