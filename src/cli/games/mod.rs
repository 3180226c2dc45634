//! Plays groups of games for a command: with progress, per-game and summary files, and a clean stop on Ctrl-C.

mod failures;
mod gather;
pub mod tables;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use mazesim::analysis::ranking::Score;
use mazesim::analysis::shards::{Shard, Share};
use mazesim::formats::output::OutputFile;
use mazesim::formats::output::csv::{self, GAME_COLUMNS, GameRows};
use mazesim::present::html::Study;
use mazesim::stats::Tally;
use mazesim::text::{counted, grouped, printable};
use mazesim::{Error, ErrorKind, Job, Outcome, Result};

use self::failures::Failures;
use self::gather::{Extras, Gatherer};
use super::interrupt::Listener;
use super::outputs::Outputs;
use super::progress::Progress;
use super::selection::Group;
use super::{Status, remark};

/// The CSV files that a command can write.
#[derive(clap::Args)]
#[command(next_help_heading = "Output (- is standard output)")]
pub struct CsvArgs {
    /// Write a CSV row for each game
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a CSV row for each difficulty and bot
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// Play only share I of N, from 1; `summarize` joins the shares' --csv files
    #[arg(long, value_name = "I/N", help_heading = "Which games", conflicts_with = "html")]
    shard: Option<Shard>,
}

impl CsvArgs {
    pub fn open(&self, outputs: &mut Outputs) -> Result<CsvFiles> {
        let games = outputs.open("--csv", self.csv.as_deref())?;
        let summary = outputs.open("--summary", self.summary.as_deref())?;
        if self.shard.is_some() && games.is_none() {
            remark("note: `summarize` joins shards by their --csv files, and this one writes none");
        }
        Ok(CsvFiles { games, summary, shard: self.shard, ..CsvFiles::default() })
    }
}

#[derive(Default)]
pub struct CsvFiles {
    games: Option<OutputFile>,
    summary: Option<OutputFile>,
    shard: Option<Shard>,
    extras: Extras,
    /// For each group, why it has no seeds, if it has none.
    impossible: Vec<Option<Error>>,
}

/// What came of playing some groups.
pub struct Played {
    /// One for each group. After an interrupt, they count the games that were finished.
    pub tallies: Vec<Tally>,
    /// One for each group, if the files are [`keeping_scores`](CsvFiles::keeping_scores). Otherwise none.
    pub scores: Vec<Score>,
    /// Likewise, if they are [`keeping_studies`](CsvFiles::keeping_studies).
    pub studies: Vec<Study>,
    pub status: Status,
    /// Whether an outside bot failed in all of its games, as it does when its command is mistyped.
    has_dud: bool,
    shard: Option<Shard>,
    took: Duration,
    threads: usize,
}

impl CsvFiles {
    /// Also gathers what a ranking needs, unless only a shard is played.
    pub fn keeping_scores(self) -> Self {
        Self { extras: Extras { scores: self.shard.is_none(), ..self.extras }, ..self }
    }

    /// Also gathers what a report needs, if one is wanted.
    pub fn keeping_studies(self, studies: bool) -> Self {
        Self { extras: Extras { studies, ..self.extras }, ..self }
    }

    /// Tells, for each group, why it has no seeds. A shard must record that in place of the games.
    pub fn with_impossible(self, causes: impl Iterator<Item = Option<Error>>) -> Self {
        Self { impossible: causes.collect(), ..self }
    }

    /// Plays the groups, streaming their rows to the per-game file.
    pub fn play(&mut self, groups: &[Group], threads: Option<NonZeroUsize>) -> Result<Played> {
        self.play_with(groups, threads, |_, error| Err(error))
    }

    /// As [`play`](Self::play), but `on_error` hears which group an error has ended, and may let the rest go on.
    pub fn play_with(
        &mut self,
        groups: &[Group],
        threads: Option<NonZeroUsize>,
        mut on_error: impl FnMut(usize, Error) -> Result<()>,
    ) -> Result<Played> {
        let shares = self.shares(groups)?;
        let job = |(Group { job, .. }, share): (&Group, &Share)| {
            if job.seeds.is_empty() { job.clone() } else { job.with_seeds(share.seeds.clone()) }
        };
        let jobs: Vec<Job> = groups.iter().zip(&shares).map(job).collect();
        let gatherer = Gatherer::new(&jobs, self.extras, self.begin_rows(&shares)?);
        let play = move |job, seat: &mut _, seed, part: &mut _| gatherer.play(job, seat, seed, part);

        let total =
            jobs.iter().fold(0u64, |games, job| games.saturating_add(job.seeds.end - job.seeds.start));
        let (_listener, progress, began) = (Listener::new(), Progress::of_games(Some(total)), Instant::now());
        let runner = progress.runner(threads)?;
        let mut tallies = vec![Tally::default(); groups.len()];
        let mut scores = vec![Score::default(); if self.extras.scores { groups.len() } else { 0 }];
        let mut studies = vec![Study::default(); if self.extras.studies { groups.len() } else { 0 }];
        let mut failures = Failures::default();
        let ended = runner.run(&jobs, play, |chunk| {
            let (job, part) = (chunk.job, chunk.part);
            tallies[job].merge(&part.tally);
            scores.get_mut(job).into_iter().for_each(|score| score.merge(&part.score));
            studies.get_mut(job).into_iter().for_each(|study| study.merge(&part.study));
            part.failures.iter().for_each(|failure| failures.show(&groups[job], failure));
            self.games.iter_mut().try_for_each(|file| file.put(&part.rows))?;
            let Some(error) = chunk.error else { return Ok(()) };
            on_error(job, error.clone())?;
            let mut shard_file = self.games.iter_mut().filter(|_| self.shard.is_some());
            shard_file.try_for_each(|file| file.put(shares[job].unplayable_row(tallies[job].games(), &error)))
        });
        let took = began.elapsed();
        drop(progress);
        let status = match ended {
            Ok(()) if tallies.iter().any(|tally| tally.count(Outcome::Error) > 0) => Status::Failed,
            Ok(()) => Status::Success,
            Err(error) if error.kind() == ErrorKind::Interrupted => Status::Interrupted,
            Err(error) => return Err(error),
        };
        let has_dud = failures.sum_up(groups, &tallies);
        Ok(Played {
            tallies,
            scores,
            studies,
            status,
            has_dud,
            shard: self.shard,
            took,
            threads: runner.threads(),
        })
    }

    /// What this machine plays of each group.
    /// Starts the per-game file, if there is one, and gives a writer of rows for each share.
    fn begin_rows(&mut self, shares: &[Share]) -> Result<Vec<GameRows>> {
        let Some(file) = &mut self.games else { return Ok(Vec::new()) };
        file.put(shares[0].labels.header(GAME_COLUMNS))?;
        for (share, cause) in shares.iter().zip(&self.impossible) {
            if let Some(cause) = cause.as_ref().filter(|_| !share.seeds.is_empty()) {
                file.put(share.unplayable_row(0, cause))?;
            }
        }
        Ok(shares.iter().map(|share| GameRows::new(&share.labels)).collect())
    }

    fn shares(&self, groups: &[Group]) -> Result<Vec<Share>> {
        let whole = |group: &Group| Share { seeds: group.job.seeds.clone(), labels: group.labels.clone() };
        match self.shard {
            Some(shard) => {
                shard.shares(&groups.iter().map(|group| (&group.labels, &group.job)).collect::<Vec<_>>())
            }
            None => Ok(groups.iter().map(whole).collect()),
        }
    }

    /// Puts the files in their places, with any `others` of the command. After an interrupt, or a bot that never
    /// worked, existing files stay, and the new rows are kept beside them.
    pub fn finish(mut self, groups: &[Group], played: &Played, others: Option<OutputFile>) -> Result<()> {
        if let Some(file) = &mut self.summary {
            file.put(csv::summary(groups.iter().map(|group| &group.labels).zip(&played.tallies)))?;
        }
        let interrupted = played.status == Status::Interrupted;
        if interrupted {
            remark(format_args!("Interrupted after {}.", counted(played.games(), "game")));
        }
        let files = self.games.into_iter().chain(self.summary).chain(others.filter(|_| !interrupted));
        let (set_aside, whole): (Vec<_>, Vec<_>) =
            files.partition(|file| interrupted || (played.has_dud && file.path().is_file()));
        OutputFile::commit_all(whole)?;
        for file in set_aside {
            if let Some(partial) = file.keep_partial()? {
                remark(format_args!("What was finished is in {}.", printable(&partial.to_string_lossy())));
            }
        }
        Ok(())
    }
}

impl Played {
    pub fn games(&self) -> u64 {
        self.tallies.iter().map(Tally::games).sum()
    }

    /// How fast it went, in a line.
    pub fn speed(&self) -> String {
        let seconds = self.took.as_secs_f64();
        let rate = self.games() as f64 / seconds;
        let rate = if rate < 10.0 { format!("{rate:.2}") } else { grouped(rate as u64) };
        let (games, threads) = (counted(self.games(), "game"), counted(self.threads as u64, "thread"));
        let shard = self.shard.map(|shard| format!("Only shard {shard}: ")).unwrap_or_default();
        format!("{shard}{games} in {seconds:.2} s on {threads}: {rate} games/s")
    }
}
