//! `--html`: what each command puts in its report, and what they share.

pub mod compare;
pub mod games;
pub mod sweep;
pub mod tune;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use mazesim::formats::output::OutputFile;
use mazesim::formats::scenario::ReplayCommand;
use mazesim::present::html::{Closeup, Closeups, Report, Study};
use mazesim::stats::Tally;
use mazesim::text::{counted, shell_word};
use mazesim::{BotSpec, Job, Outcome, Result, Scenario, Settings};

use super::outputs::Outputs;
use super::progress::{Progress, spin};
use super::selection::Plan;

#[derive(clap::Args)]
pub struct HtmlArgs {
    /// Write a report as one offline page, with charts and games to watch
    #[arg(long, value_name = "FILE", help_heading = "Output (- is standard output)")]
    html: Option<PathBuf>,
}

impl HtmlArgs {
    pub fn open(&self, outputs: &mut Outputs) -> Result<Option<OutputFile>> {
        outputs.open("--html", self.html.as_deref())
    }
}

/// Writes a report to its file, which is still to be committed.
fn write(file: &mut OutputFile, report: Report) -> Result<()> {
    let report = Report { command: command_line(), ..report };
    file.put(spin("writing the report", || report.page()))
}

/// The command that is running. It leaves out the number of threads, which changes no result.
pub fn command_line() -> String {
    let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words = vec!["mazesim".to_owned()];
    while let Some(word) = given.next() {
        if word == "-j" || word == "--threads" {
            given.next();
        } else if !word.starts_with("-j") && !word.starts_with("--threads=") {
            words.push(shell_word(&word).into_owned());
        }
    }
    words.join(" ")
}

/// A group to look at closely, before any of its games is studied. Its first name is its difficulty's, and
/// `changes` turn that difficulty's rules into the job's.
fn closeup(scenario: &Scenario, names: Vec<String>, job: Job, changes: &Settings) -> Closeup {
    let replay = ReplayCommand::new(scenario, &names[0], job.bot.label(), changes);
    Closeup { names, job, study: Study::default(), replay, more_games: Vec::new() }
}

/// Studies the first seeds of each group, for a small share of the `games_played` by the command itself.
fn study_samples(closeups: &mut Closeups, games_played: u64, threads: Option<NonZeroUsize>) -> Result<()> {
    let shown = closeups.groups.len().clamp(1, Closeups::MOST);
    let each = (games_played / 8 / shown as u64).clamp(20, 20_000);
    let sample = |Closeup { job, .. }: &Closeup| {
        job.with_seeds(job.seeds.start..job.seeds.end.min(job.seeds.start + each))
    };
    let jobs: Vec<Job> = closeups.groups.iter().take(shown).map(sample).collect();
    let progress = Progress::of_games(Some(jobs.iter().map(|job| job.seeds.end - job.seeds.start).sum()));
    let studies = Study::of_jobs(&progress.runner(threads)?, &jobs)?;
    closeups.groups.iter_mut().zip(studies).for_each(|(group, study)| group.study = study);
    Ok(())
}

/// A remark on the games that ended in error, which pull a win rate down.
fn failures<'a>(tallies: impl IntoIterator<Item = &'a Tally>) -> Option<String> {
    let errors: u64 = tallies.into_iter().map(|tally| tally.count(Outcome::Error)).sum();
    let failed = counted(errors, "game");
    (errors > 0)
        .then(|| format!("An outside bot failed in {failed}. A failure counts as a game that was not won."))
}

/// The index of the bot that a report leads with: the one that tables are balanced for, or the first fair one.
fn leading_bot(bots: &[BotSpec]) -> usize {
    let usual = bots.iter().position(|bot| bot.label() == mazesim::analysis::balance::DEFAULT_BOT);
    usual.or_else(|| bots.iter().position(|bot| is_fair(bot.label()))).unwrap_or(0)
}

/// The index of a bot's group at the middle difficulty, which a report shows first.
fn middle_group(plan: &Plan, bot: usize) -> usize {
    (plan.difficulties.len() - 1) / 2 * plan.bots.len() + bot
}

fn is_fair(label: &str) -> bool {
    BotSpec::title_of(label) == label
}

/// A difference of two rates, in words.
fn points(difference: f64) -> String {
    format!("{:.1} points", 100.0 * difference.abs())
}

/// One rate less another, as they are shown, so that the figures of a sentence add up.
fn gap(rate: f64, other: f64) -> f64 {
    let shown = |rate: f64| format!("{:.1}", 100.0 * rate).parse::<f64>().expect("a number reads back");
    (shown(rate) - shown(other)) / 100.0
}

/// How a rate stands to its target, in words.
fn against(rate: f64, target: f64) -> String {
    let target_words = format!("the target of {}", mazesim::text::percent(target));
    match gap(rate, target) {
        gap if gap.abs() < 0.0005 => format!("on {target_words}"),
        gap => format!("{} {} {target_words}", points(gap), if gap > 0.0 { "over" } else { "under" }),
    }
}

/// `a`, `a and b`, or `a, b and c`.
fn listed(items: impl IntoIterator<Item = String>) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

#[test]
fn a_gap_agrees_with_the_rates_beside_it() {
    assert_eq!(mazesim::text::percent(0.6475), "64.8%");
    assert_eq!(against(0.6475, 0.65), "0.2 points under the target of 65.0%");
    assert_eq!(against(0.6503, 0.65), "on the target of 65.0%");
}
