//! Plays bots in order to rank them.

use std::hash::{BuildHasher, RandomState};

use super::{Ranking, Score, suitable_bots};
use crate::analysis::context::Context;
use crate::analysis::plan::Plan;
use crate::analysis::run::{Extras, Group, Run};
use crate::error::{Error, Result};
use crate::game::rng::SEED_LIMIT;
use crate::text::grouped;

/// The result of `mazesim bench`: bots in order, with tests of whether each really beats the next.
#[non_exhaustive]
pub struct Bench {
    /// The games.
    pub run: Run,
    /// There is none if the run was cut short, which leaves the bots with different seeds.
    pub ranking: Option<Ranking>,
    pub(crate) has_secret_seeds: bool,
}

impl Bench {
    /// The command's default number of games.
    pub const GAMES: u64 = 500;
    /// The current benchmark suite, as a scenario's name. Its settings never change under that name.
    pub const SUITE: &str = "suite-1";
    /// The paired tests keep a few bits for each game.
    const MOST_GAMES: u64 = 1_000_000_000;

    /// Plays and ranks the plan's bots; by default, the built-in ones that suit its boards.
    pub fn play(plan: Plan, context: &mut Context) -> Result<Self> {
        Self::rank(plan, false, context)
    }

    /// As [`play`](Self::play), on as many seeds from a first one that the system draws, so that no bot can look
    /// its game up. The result's plan has them.
    pub fn play_secret_seeds(plan: Plan, context: &mut Context) -> Result<Self> {
        // The keys of this hasher are the operating system's random bytes.
        let first = RandomState::new().hash_one(0) % (SEED_LIMIT - plan.games() + 1);
        Self::rank(Plan { seeds: first..first + plan.games(), ..plan }, true, context)
    }

    fn rank(plan: Plan, has_secret_seeds: bool, context: &mut Context) -> Result<Self> {
        let suitable = suitable_bots(&Vec::from_iter(plan.difficulties.iter().map(|(_, rules)| &**rules)));
        let mut run = Run::new(plan.or_bots(&suitable)?);
        if run.plan.games().saturating_mul(run.groups.len() as u64) > Self::MOST_GAMES {
            let cause = format!("a ranking takes at most {} games in all", grouped(Self::MOST_GAMES));
            return Err(Error::input(cause).help("lower --games, or use `mazesim run`"));
        }
        let rule = run.plan.stop_rule;
        let extras = Extras {
            stop_rule: rule,
            scores: context.shard.is_none(),
            studies: context.closeups,
            has_secret_seeds,
            ..Extras::default()
        };
        if rule.is_some() && (context.shard.is_some() || run.plan.bots.len() < 2) {
            return Err(Error::input(
                "stopping when sure takes two or more bots, and all their games in one run",
            )
            .help("name another bot and give no --shard, or leave out --stop-when-sure"));
        }
        let rank = |groups: &[Group], scores: &[Score]| {
            let named = groups.iter().zip(scores);
            Ranking::under(
                rule,
                named.map(|(group, score)| (&*group.labels.difficulty, &*group.labels.bot, score)),
            )
        };
        let is_settled =
            |groups: &[Group], scores: &[Score]| rule.is_some() && rank(groups, scores).is_settled();
        let (scores, studies) = run.play_groups(&is_settled, extras, context)?;
        let ranking = run.is_whole().then(|| rank(&run.groups, &scores));
        let winner = ranking.as_ref().and_then(|ranking| ranking.ranked().find(|row| row.is_fair()));
        let winner = run.plan.bots.iter().position(|bot| winner.is_some_and(|row| row.bot == bot.label()));
        run.add_closeups(studies, winner.unwrap_or(0), context)?;
        Ok(Self { run, ranking, has_secret_seeds })
    }
}
