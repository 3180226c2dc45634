//! `seeds`: rates layouts by their rerolls, says what sets them apart, and picks some for a pack.

mod features;
mod pick;
mod predictors;
mod proof;
mod rating;
mod showcase;
mod spread;

use std::time::{Duration, Instant};

pub use self::features::{FEATURES, Feature};
pub use self::pick::{Pack, Pick, Picked};
pub use self::predictors::{Predictor, Predictors};
pub use self::proof::Proof;
pub use self::rating::Rated;
pub use self::showcase::Shown;
pub use self::spread::{Sources, Spread};
use crate::analysis::batch::Job;
use crate::analysis::closeup::Closeups;
use crate::analysis::context::{Context, Notice};
use crate::analysis::plan::Plan;
use crate::error::{Error, Result};
use crate::formats::scenario::Difficulty;
use crate::text::grouped;

/// Rerolls from this number on play no part in any choice, so they can judge one.
const FRESH_REROLLS: u64 = 1_000_000_000;

/// What `seeds` is asked for, beside its plan.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SeedsOptions {
    /// The games on each layout. By default 200, or 100 with `pick`, which plays on where that is worth it.
    pub rerolls: Option<u64>,
    /// The boards to pick, if any.
    pub pick: Option<Pick>,
}

impl SeedsOptions {
    /// How many layouts to rate if the user does not say.
    pub fn usual_layouts(&self) -> u64 {
        self.pick.map_or(0, |pick| 30 * pick.boards as u64).max(1000)
    }
}

/// The layouts of some seeds, rated.
#[non_exhaustive]
pub struct Seeds {
    /// What was played. Each of its seeds is a layout.
    pub plan: Plan,
    /// The games on each layout.
    pub rerolls: u64,
    /// One for each difficulty and bot.
    pub surveys: Vec<Survey>,
    /// The boards that were picked, if any were asked for.
    pub pack: Option<Pack>,
    pub(crate) closeups: Option<Closeups>,
    pub(crate) took: Duration,
}

/// One difficulty's layouts, as one bot plays them.
#[non_exhaustive]
pub struct Survey {
    /// The difficulty.
    pub difficulty: Difficulty,
    /// The rules, the bot and the seeds.
    pub job: Job,
    /// In the order of their seeds.
    pub layouts: Vec<Rated>,
    /// How the layouts' true win rates are spread. There is none with few layouts, or if all games end alike.
    pub spread: Option<Spread>,
    /// What the features say of the win rate. There are none unless the layouts clearly differ.
    pub predictors: Option<Predictors>,
    /// The hardest layout, a typical one and the easiest.
    pub shown: Vec<Shown>,
}

impl Seeds {
    /// More layouts than this, over all difficulties and bots, are refused.
    pub const MAX_LAYOUTS: u64 = 1_000_000;
    /// More rerolls than this are refused.
    pub const MAX_REROLLS: u64 = 10_000_000;

    /// Rates the layout of each of the plan's seeds. By default the scenario's usual bot plays.
    pub fn play(plan: Plan, options: &SeedsOptions, context: &mut Context) -> Result<Self> {
        let (began, plan) = (Instant::now(), plan.or_usual_bot()?);
        let rerolls = options.rerolls.unwrap_or(if options.pick.is_some() { 100 } else { 200 });
        check_size(&plan, rerolls)?;
        options.pick.iter().try_for_each(|pick| pick.check(&plan))?;
        let mut surveys = Vec::new();
        for (difficulty, rules) in &plan.difficulties {
            for bot in &plan.bots {
                let job = Job::new(rules.clone(), bot.clone(), plan.seeds.clone());
                surveys.push(Survey::play(difficulty, job, rerolls, &plan, context)?);
            }
        }
        let pack = options.pick.map(|pick| pick.play(&plan, &surveys, context)).transpose()?;
        let mut seeds = Self { plan, rerolls, surveys, pack, closeups: None, took: Duration::ZERO };
        seeds.closeups = context.closeups.then(|| seeds.look_closer(context)).transpose()?;
        Ok(Self { took: began.elapsed(), ..seeds })
    }
}

impl Survey {
    fn play(difficulty: &Difficulty, job: Job, rerolls: u64, plan: &Plan, context: &Context) -> Result<Self> {
        (context.notify)(Notice::Playing(Some(job.games() * rerolls)));
        let layouts = rating::rate(&job, rerolls, context)?;
        let spread = Spread::of(&layouts, difficulty, plan.scenario.difficulties());
        let differ = spread.as_ref().is_some_and(|spread| spread.sources.layout.low > 0.0);
        let predictors = differ.then(|| Predictors::of(&layouts)).flatten();
        let shown = showcase::choose(&job, &layouts, spread.is_some() && !differ, &context.runner)?;
        Ok(Self { difficulty: difficulty.clone(), job, layouts, spread, predictors, shown })
    }
}

fn check_size(plan: &Plan, rerolls: u64) -> Result<()> {
    if !(2..=Seeds::MAX_REROLLS).contains(&rerolls) {
        return Err(Error::input(format!("a layout cannot be rated by {} rerolls", grouped(rerolls)))
            .help(format!("set --rerolls to a number from 2 to {}", grouped(Seeds::MAX_REROLLS))));
    }
    let layouts = plan.games().saturating_mul((plan.difficulties.len() * plan.bots.len()) as u64);
    if layouts > Seeds::MAX_LAYOUTS {
        let (layouts, limit) = (grouped(layouts), grouped(Seeds::MAX_LAYOUTS));
        return Err(Error::input(format!("that is {layouts} layouts to rate, and the limit is {limit}"))
            .help("lower --games, or choose one --difficulty"));
    }
    Ok(())
}
