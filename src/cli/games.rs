//! Plays groups of games for a command: with progress, per-game and summary files, and a clean stop on Ctrl-C.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use mazesim::output::OutputFile;
use mazesim::output::csv::{self, GAME_COLUMNS, GameRows};
use mazesim::stats::Tally;
use mazesim::text::{counted, grouped, printable};
use mazesim::{Error, ErrorKind, Job, Result, Seat};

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
}

impl CsvArgs {
    pub fn open(&self, outputs: &mut Outputs) -> Result<CsvFiles> {
        let games = outputs.open("--csv", self.csv.as_deref())?;
        Ok(CsvFiles { games, summary: outputs.open("--summary", self.summary.as_deref())? })
    }
}

pub struct CsvFiles {
    games: Option<OutputFile>,
    summary: Option<OutputFile>,
}

/// What came of playing some groups.
pub struct Played {
    /// One for each group. After an interrupt, they count the games that were finished.
    pub tallies: Vec<Tally>,
    pub status: Status,
    took: Duration,
    threads: usize,
}

/// What a worker gathers from a stretch of seeds.
#[derive(Default)]
struct Part {
    tally: Tally,
    rows: Vec<u8>,
}

impl CsvFiles {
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
        let jobs: Vec<Job> = groups.iter().map(|group| group.job.clone()).collect();
        let mut writers = Vec::new();
        if let Some(file) = &mut self.games {
            file.put(groups[0].labels.header(GAME_COLUMNS))?;
            writers.extend(groups.iter().map(|group| GameRows::new(&group.labels)));
        }
        let play = move |job: usize, seat: &mut Seat, seed, part: &mut Part| {
            let result = seat.play(seed)?;
            part.tally.add(&result);
            if let Some(writer) = writers.get(job) {
                writer.append(&mut part.rows, seed, &result, seat.game().board().solution().map(<[_]>::len));
            }
            Ok(())
        };

        let total =
            jobs.iter().fold(0u64, |games, job| games.saturating_add(job.seeds.end - job.seeds.start));
        let (_listener, progress, began) = (Listener::new(), Progress::of_games(Some(total)), Instant::now());
        let runner = progress.runner(threads)?;
        let mut tallies = vec![Tally::default(); groups.len()];
        let ended = runner.run(&jobs, play, |chunk| {
            tallies[chunk.job].merge(&chunk.part.tally);
            self.games.iter_mut().try_for_each(|file| file.put(&chunk.part.rows))?;
            chunk.error.map_or(Ok(()), |error| on_error(chunk.job, error))
        });
        let status = match ended {
            Ok(()) => Status::Success,
            Err(error) if error.kind() == ErrorKind::Interrupted => Status::Interrupted,
            Err(error) => return Err(error),
        };
        Ok(Played { tallies, status, took: began.elapsed(), threads: runner.threads() })
    }

    /// Puts the files in their places, with any `others` of the command. After an interrupt, existing files
    /// stay, and the finished rows are kept beside them.
    pub fn finish(mut self, groups: &[Group], played: &Played, others: Option<OutputFile>) -> Result<()> {
        if let Some(file) = &mut self.summary {
            file.put(csv::summary(groups.iter().map(|group| &group.labels).zip(&played.tallies)))?;
        }
        let files = self.games.into_iter().chain(self.summary);
        if played.status != Status::Interrupted {
            return OutputFile::commit_all(files.chain(others));
        }
        remark(format_args!("Interrupted after {}.", counted(played.games(), "game")));
        for file in files {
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
        format!("{games} in {seconds:.2} s on {threads}: {rate} games/s")
    }
}
