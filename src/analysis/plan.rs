//! Which games to play. The command, Python and Rust users all say it with a [`Plan`].

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use crate::analysis::population::PeopleSurvey;
use crate::analysis::stopping::StopRule;
use crate::error::{Error, Result};
use crate::formats::scenario::{Difficulty, Scenario};
use crate::game::bots::{BotSpec, people};
use crate::game::rng::{SEED_LIMIT, Seed};
use crate::game::rules::Rules;
use crate::text::grouped;

/// Some difficulties of a scenario, the bots that play them, and the seeds that they all share.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The scenario, with its table and overrides.
    pub scenario: Scenario,
    /// The chosen difficulties with their rules, in the scenario's order.
    pub difficulties: Vec<(Difficulty, Arc<Rules>)>,
    /// Who plays. If there is none, each analysis takes the default of its command.
    pub bots: Vec<BotSpec>,
    /// A game for each.
    pub seeds: Range<Seed>,
    /// With one, a comparison or a ranking plays only as many of the seeds as its verdict needs.
    pub stop_rule: Option<StopRule>,
    /// The names by which the difficulties were chosen. None means all.
    pub(crate) named: Vec<String>,
}

impl Plan {
    /// Chooses difficulties by name, or all of them if no name is given, and checks their settings.
    pub fn new(scenario: Scenario, difficulties: &[String], seeds: Range<Seed>) -> Result<Self> {
        let named = difficulties.iter().map(|name| scenario.difficulty(name)).collect::<Result<Vec<_>>>()?;
        let mut chosen = Vec::new();
        for row in scenario.difficulties().iter().filter(|row| named.is_empty() || named.contains(row)) {
            chosen.push((row.clone(), scenario.rules(row)?));
        }
        let (seeds, named) = (checked_seeds(seeds)?, difficulties.to_vec());
        Ok(Self { scenario, difficulties: chosen, bots: Vec::new(), seeds, stop_rule: None, named })
    }

    /// Adds a bot, unless one of the same name plays already.
    #[must_use]
    pub fn with_bot(mut self, bot: BotSpec) -> Self {
        if self.bots.iter().all(|earlier| earlier.label() != bot.label()) {
            self.bots.push(bot);
        }
        self
    }

    /// Lets these built-in bots play, if no bot was chosen.
    pub fn or_bots(mut self, defaults: &[&str]) -> Result<Self> {
        if self.bots.is_empty() {
            self.bots = defaults.iter().map(|name| BotSpec::parse(name)).collect::<Result<_>>()?;
        }
        Ok(self)
    }

    /// Lets the bot play that the scenario was tuned for, or else `people`, if no bot was chosen.
    pub fn or_usual_bot(self) -> Result<Self> {
        match self.scenario.tuned_for_bot().filter(|_| self.bots.is_empty()) {
            Some(bot) => Ok(self.with_bot(bot?)),
            None => self.or_bots(&[people::NAME]),
        }
    }

    /// The number of games for each difficulty and bot.
    pub fn games(&self) -> u64 {
        self.seeds.end - self.seeds.start
    }

    /// The chosen difficulties without their rules.
    pub fn chosen(&self) -> Vec<Difficulty> {
        self.difficulties.iter().map(|(difficulty, _)| difficulty.clone()).collect()
    }

    /// The rules of each chosen difficulty, by its name.
    #[doc(hidden)]
    pub fn rule_sets(&self) -> Vec<(String, Arc<Rules>)> {
        self.difficulties.iter().map(|(row, rules)| (row.name.clone(), rules.clone())).collect()
    }

    /// The files that were read, which no output may overwrite.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let bots = self.bots.iter().filter_map(|bot| bot.file().map(PathBuf::from));
        bots.chain(self.scenario.files()).collect()
    }

    /// The target win rate of a chosen difficulty.
    pub(crate) fn target(&self, difficulty: &str) -> Option<f64> {
        self.difficulties.iter().find(|(row, _)| row.name == difficulty)?.0.target_win_rate
    }

    /// The index of the bot that a report leads with: the one that the table was tuned for, else `people`, else the
    /// first fair one.
    pub(crate) fn leading_bot(&self) -> usize {
        let first = |is_it: &dyn Fn(&BotSpec) -> bool| self.bots.iter().position(is_it);
        first(&|bot| self.scenario.is_tuned_for(bot))
            .or_else(|| first(&PeopleSurvey::suits))
            .or_else(|| first(&|bot| is_fair(bot.label())))
            .unwrap_or(0)
    }

    /// The [middle group](Self::middle_group) of the leading bot, which a report is about.
    pub(crate) fn leading_group(&self) -> usize {
        self.middle_group(self.leading_bot())
    }

    /// Where a bot at the middle difficulty comes among all pairs of a difficulty and a bot.
    pub(crate) fn middle_group(&self, bot: usize) -> usize {
        (self.difficulties.len() - 1) / 2 * self.bots.len() + bot
    }
}

/// Whether the bot of this name plays without knowing the future.
pub(crate) fn is_fair(label: &str) -> bool {
    BotSpec::title_of(label) == label
}

/// Refuses a range of seeds that is empty or goes past the last seed.
pub fn checked_seeds(seeds: Range<Seed>) -> Result<Range<Seed>> {
    if seeds.is_empty() {
        return Err(Error::input("there are no seeds to play").help("ask for at least one game"));
    }
    if seeds.end > SEED_LIMIT {
        let cause = format!("the last seed would be {}", grouped(seeds.end - 1));
        let help = format!("lower the first seed or the games: seeds stay below {}", grouped(SEED_LIMIT));
        return Err(Error::input(cause).help(help));
    }
    Ok(seeds)
}
