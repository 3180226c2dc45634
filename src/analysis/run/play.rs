//! Plays a run's groups, and streams their rows.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use super::gather::{CAUSES_SHOWN, Extras, Gatherer, Part};
use super::{Group, Run};
use crate::analysis::batch::{Chunk, Job};
use crate::analysis::closeup::Study;
use crate::analysis::context::{Context, Notice};
use crate::analysis::hits::{HitRows, hit_columns};
use crate::analysis::plan::Plan;
use crate::analysis::ranking::Score;
use crate::analysis::shards::{Groups, Share, Shares};
use crate::analysis::stats::Tally;
use crate::analysis::stopping::stages;
use crate::error::{Error, ErrorKind, Place, Result};
use crate::formats::output::csv::{GAME_COLUMNS, GameRows};
use crate::game::rng::Seed;

/// What lasts from one block of a run's groups to the next. Only a sweep has more than one block.
pub(crate) struct Ongoing {
    extras: Extras,
    shares: Shares,
    failures: Failures,
    has_header: bool,
}

impl Ongoing {
    pub fn begin(plan: &Plan, all: Groups, extras: Extras, context: &Context) -> Result<Self> {
        let shares = Shares::new(context.shard, &plan.seeds, all)?;
        (context.notify)(Notice::Playing(extras.stop_rule.is_none().then_some(shares.games)));
        Ok(Self { extras, shares, failures: Failures::default(), has_header: false })
    }
}

/// Whether these groups, with these scores, need no more games.
type IsSettled<'a> = &'a dyn Fn(&[Group], &[Score]) -> bool;

impl Run {
    /// Fills in the tallies. Returns each group's score and study, as far as `extras` asks for them. With a stop
    /// rule the groups play in stages, until their scores settle the verdict.
    pub(crate) fn play_groups(
        &mut self,
        is_settled: IsSettled,
        extras: Extras,
        context: &mut Context,
    ) -> Result<(Vec<Score>, Vec<Study>)> {
        let mut all = self.groups.iter().map(|group| Ok((group.labels.clone(), group.job.clone())));
        let mut ongoing = Ongoing::begin(&self.plan, &mut all, extras, context)?;
        self.play_block(is_settled, &mut ongoing, context)
    }

    /// The same, where the present groups are the next few of many.
    pub(crate) fn play_block(
        &mut self,
        is_settled: IsSettled,
        Ongoing { extras, shares, failures, has_header }: &mut Ongoing,
        context: &mut Context,
    ) -> Result<(Vec<Score>, Vec<Study>)> {
        (self.shard, self.threads) = (context.shard, context.runner.threads());
        let share = |group: &Group| shares.next(&group.labels, &group.job, context.rows.is_some());
        let (shares, extras) = (Vec::from_iter(self.groups.iter().map(share)), *extras);
        if !std::mem::replace(has_header, true) {
            context.rows.iter_mut().try_for_each(|file| file.put(shares[0].labels.header(GAME_COLUMNS)))?;
            context
                .hit_rows
                .iter_mut()
                .try_for_each(|file| file.put(hit_columns(self.has_kinds()) + "\n"))?;
        }
        let job = |(Group { job, .. }, share): (&Group, &Share)| {
            if job.seeds.is_empty() { job.clone() } else { job.with_seeds(share.seeds.clone()) }
        };
        let jobs: Vec<Job> = self.groups.iter().zip(&shares).map(job).collect();
        let (writers, hit_writers) = (self.row_writers(&shares, context)?, self.hit_writers(context));
        let gatherer = Arc::new(Gatherer::new(&jobs, extras, writers, hit_writers));

        let Context { runner, rows, hit_rows, notify, .. } = context;
        let mut scores = vec![Score::default(); if extras.scores { jobs.len() } else { 0 }];
        let mut studies = vec![Study::default(); if extras.studies { jobs.len() } else { 0 }];
        let (mut untold, began) = (Vec::new(), Instant::now());
        let mut take = |groups: &mut [Group], scores: &mut [Score], Chunk::<Part> { job, part, error }| {
            let group = &mut groups[job];
            group.tally.merge(&part.tally);
            group.boards_drawn += part.boards_drawn;
            group.hits.merge(&part.study.watched);
            scores.get_mut(job).into_iter().for_each(|score| score.merge(&part.score));
            studies.get_mut(job).into_iter().for_each(|study| study.merge(&part.study));
            let new_failures = part.failures.iter().filter_map(|failure| failures.if_new(group, failure));
            untold.extend(new_failures.map(Notice::BotFailed));
            if !extras.has_secret_seeds {
                untold.drain(..).for_each(*notify);
            }
            rows.iter_mut().try_for_each(|file| file.put(&part.rows))?;
            hit_rows.iter_mut().try_for_each(|file| file.put(&part.hit_rows))?;
            let Some(error) = error else { return Ok(()) };
            if !extras.skips_unplayable || error.kind() != ErrorKind::NoPlayableBoard {
                return Err(error);
            }
            if let Some(file) = rows.as_mut().filter(|_| self.shard.is_some()) {
                file.put(shares[job].unplayable_row(group.tally.games(), &error))?;
            }
            // The games before the failure are no fair sample.
            (group.tally, group.unplayable) = (Tally::default(), Some(error));
            Ok(())
        };
        let mut ended = Ok(());
        for stage in stages(extras.stop_rule, self.plan.seeds.clone()) {
            let gatherer = gatherer.clone();
            let play = move |job, seat: &mut _, seed, part: &mut _| gatherer.play(job, seat, seed, part);
            let jobs = Vec::from_iter(jobs.iter().map(|job| job.with_seeds(overlap(&job.seeds, &stage))));
            ended = runner.run(&jobs, play, |chunk| take(&mut self.groups, &mut scores, chunk));
            if ended.is_err() {
                break;
            }
            if is_settled(&self.groups, &scores) {
                self.plan.seeds.end = stage.end;
                self.groups.iter_mut().for_each(|group| group.job.seeds.end = stage.end);
                break;
            }
        }
        self.took += began.elapsed();
        untold.into_iter().for_each(*notify);
        match ended {
            Err(error) if error.kind() == ErrorKind::Interrupted => self.is_interrupted = true,
            ended => ended?,
        }
        Ok((scores, studies))
    }

    /// A writer for each group, if there is a file of hits.
    fn hit_writers(&self, context: &Context) -> Vec<HitRows> {
        let with_kinds = self.has_kinds();
        let groups = self.groups.iter().filter(|_| context.hit_rows.is_some());
        groups.map(|group| HitRows::new(&group.labels, with_kinds)).collect()
    }

    fn has_kinds(&self) -> bool {
        self.groups.iter().any(|group| group.job.rules.has_kinds())
    }

    /// A writer for each share, if there is a per-game file.
    fn row_writers(&self, shares: &[Share], context: &mut Context) -> Result<Vec<GameRows>> {
        let Some(file) = &mut context.rows else { return Ok(Vec::new()) };
        // A shard must account for its seeds even in a group that cannot be played.
        for (share, group) in shares.iter().zip(&self.groups) {
            if let Some(cause) = group.unplayable.as_ref().filter(|_| !share.seeds.is_empty()) {
                file.put(share.unplayable_row(0, cause))?;
            }
        }
        Ok(shares.iter().map(|share| GameRows::new(&share.labels)).collect())
    }
}

fn overlap(a: &Range<Seed>, b: &Range<Seed>) -> Range<Seed> {
    let start = a.start.max(b.start);
    start..a.end.min(b.end).max(start)
}

/// The bots and causes that have been reported.
#[derive(Default)]
struct Failures(Vec<(String, String)>);

impl Failures {
    /// The failure with its place, unless it repeats an earlier one or the bot has had its share of reports.
    fn if_new(&mut self, Group { labels, .. }: &Group, failure: &Error) -> Option<Error> {
        let cause = failure.cause().lines().next().unwrap_or("");
        let reported = || self.0.iter().filter(|(bot, _)| *bot == labels.bot);
        if reported().count() >= CAUSES_SHOWN || reported().any(|(_, known)| known == cause) {
            return None;
        }
        self.0.push((labels.bot.clone(), cause.to_owned()));
        let varied: String = labels.more.iter().map(|(key, value)| format!(" {key}={value}")).collect();
        let place = Place::new(format_args!("difficulty `{}`{varied}", labels.difficulty));
        Some(Error::new(failure.kind(), failure.to_string()).at(place))
    }
}
