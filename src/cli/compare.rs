//! `mazesim compare`

use std::path::PathBuf;
use std::sync::Arc;

use mazesim::analysis::balance::{Comparison, DEFAULT_BOT, Flip, Verdict, compare};
use mazesim::formats::output::OutputFile;
use mazesim::formats::output::csv::{self, Labels};
use mazesim::stats::{CONFIDENCE, Estimate, PairedMean};
use mazesim::text::{counted, grouped, percent, printable};
use mazesim::{Difficulty, Error, Job, Result, Rules, Scenario, Seed};

use super::Status;
use super::html::{self, HtmlArgs};
use super::outputs::Outputs;
use super::progress::Progress;
use super::selection::{Plan, Selection};
use super::table::Table;

const GAMES: u64 = 10_000;

/// Play two scenarios, or one with and without changes, on the same seeds
///
/// It gives each difference with its 95% interval, the seeds that flipped, and a verdict. Difficulties are
/// matched by name. --set and --table apply to both sides. By default the bot `average` plays 10,000 games.
#[derive(clap::Args)]
#[command(mut_arg("scenario", |arg| arg.value_name("A").index(1)))]
#[command(after_help = "Examples:\n  mazesim compare classic browser\n  \
    mazesim compare classic --change npc.sight=3 --flips flips.csv")]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// The scenario to compare it with [default: A again]
    #[arg(index = 2, value_name = "B", help_heading = None::<&str>)]
    second: Option<PathBuf>,
    /// Change a setting on side B only; may be repeated
    #[arg(long = "change", value_name = "KEY=VALUE", help_heading = "Side B")]
    changes: Vec<String>,
    /// Take the difficulties of side B from a spreadsheet
    #[arg(long, value_name = "FILE.csv", help_heading = "Side B")]
    change_table: Option<PathBuf>,
    /// Write a CSV row for each side of each difficulty and bot
    #[arg(long, value_name = "FILE", help_heading = "Output (- is standard output)")]
    summary: Option<PathBuf>,
    /// Write a CSV row for each seed that only one side won
    #[arg(long, value_name = "FILE", help_heading = "Output (- is standard output)")]
    flips: Option<PathBuf>,
    #[command(flatten)]
    html: HtmlArgs,
}

/// One difficulty and bot on both sides.
pub struct Pair {
    /// The difficulty's name on each side.
    pub names: [String; 2],
    pub first: Job,
    pub second: Arc<Rules>,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let plans = self.plans()?;
        let pairs = pairs(&plans)?;
        let mut outputs = Outputs::sparing(plans.iter().flat_map(Plan::inputs));
        let mut summary = outputs.open("--summary", self.summary.as_deref())?;
        let mut flips = outputs.open("--flips", self.flips.as_deref())?;
        let mut page = self.html.open(&mut outputs)?;
        flips.iter_mut().try_for_each(|file| file.put("difficulty,bot,seed,outcome_a,outcome_b\n"))?;

        let games = (plans[0].seeds.end - plans[0].seeds.start).saturating_mul(2 * pairs.len() as u64);
        let progress = Progress::of_games(Some(games));
        let runner = progress.runner(self.selection.threads)?;
        let mut results = Vec::new();
        for pair in pairs {
            let write = |flip| flips.iter_mut().try_for_each(|file| file.put(pair.flip_row(flip)));
            let comparison = compare(&runner, &pair.first, &pair.second, write)?;
            results.push((pair, comparison));
        }
        drop(progress);

        summary.iter_mut().try_for_each(|file| file.put(summary_file(&plans, &results)))?;
        let threads = self.selection.threads;
        page.iter_mut().try_for_each(|file| html::compare::report(file, &plans, &results, threads))?;
        OutputFile::commit_all(summary.into_iter().chain(flips).chain(page))?;
        outputs.say(report(&plans, &results))?;
        Ok(Status::Success)
    }

    fn plans(&self) -> Result<[Plan; 2]> {
        if self.second.is_none() && self.changes.is_empty() && self.change_table.is_none() {
            return Err(Error::input("there is nothing to compare with")
                .help("name a second scenario, or give --change KEY=VALUE or --change-table FILE.csv"));
        }
        let selection = &self.selection;
        let second = self.second.as_ref().map_or_else(|| selection.load(), Scenario::load)?;
        let second =
            selection.table.iter().chain(&self.change_table).try_fold(second, Scenario::with_table)?;
        let second = second.with_overrides(selection.overrides.iter().chain(&self.changes))?;
        Ok([selection.plan(&[DEFAULT_BOT], GAMES)?, selection.choose_from(second, &[DEFAULT_BOT], GAMES)?])
    }
}

/// Matches difficulties by name. Where no name is shared, a side's only difficulty meets each of the other's.
fn pairs([first, second]: &[Plan; 2]) -> Result<Vec<Pair>> {
    let all = || first.difficulties.iter().flat_map(|a| second.difficulties.iter().map(move |b| (a, b)));
    let mut matched: Vec<_> = all().filter(|(a, b)| a.0.is_named(&b.0.name)).collect();
    if matched.is_empty() && first.difficulties.len().min(second.difficulties.len()) == 1 {
        matched.extend(all());
    }
    if matched.is_empty() {
        let names =
            |plan: &Plan| plan.chosen().into_iter().map(|row| row.name).collect::<Vec<_>>().join(", ");
        let cause =
            format!("no difficulty is on both sides: A has {}, and B has {}", names(first), names(second));
        return Err(Error::input(cause).help("give the difficulties to be compared the same names"));
    }
    let pairs = matched.into_iter().flat_map(|((a, a_rules), (b, b_rules))| {
        first.bots.iter().map(|bot| Pair {
            names: [a.name.clone(), b.name.clone()],
            first: Job::new(a_rules.clone(), bot.clone(), first.seeds.clone()),
            second: b_rules.clone(),
        })
    });
    Ok(pairs.collect())
}

impl Pair {
    pub fn name(&self) -> String {
        let [a, b] = &self.names;
        if a == b { a.clone() } else { format!("{a} / {b}") }
    }

    fn flip_row(&self, Flip { seed, outcomes: [a, b] }: Flip) -> String {
        csv::line([&self.name(), self.first.bot.label(), &seed.to_string(), a.name(), b.name()])
    }
}

/// Two rows for each pair. The second also has the difference in wins.
fn summary_file(plans: &[Plan; 2], results: &[(Pair, Comparison)]) -> String {
    let mut rows = Vec::new();
    for (pair, Comparison { wins, tallies, .. }) in results {
        let difference = wins.difference(CONFIDENCE);
        let paired = [
            ("win_diff", format!("{:.6}", difference.value)),
            ("win_diff_low", format!("{:.6}", difference.low)),
            ("win_diff_high", format!("{:.6}", difference.high)),
            ("gained", wins.gained.to_string()),
            ("lost", wins.lost.to_string()),
            ("p_value", format!("{:.3e}", wins.p_value())),
        ];
        for (side, letter) in ["A", "B"].into_iter().enumerate() {
            let paired = paired.iter().map(|(name, value)| (*name, if side == 1 { &**value } else { "" }));
            let more = [("side", letter)].into_iter().chain(paired);
            let labels = Labels {
                scenario: plans[side].scenario.name().to_owned(),
                difficulty: pair.names[side].clone(),
                bot: pair.first.bot.label().to_owned(),
                more: more.map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            };
            rows.push((labels, &tallies[side]));
        }
    }
    csv::summary(rows.iter().map(|(labels, tally)| (labels, *tally)))
}

fn report(plans: &[Plan; 2], results: &[(Pair, Comparison)]) -> String {
    let [first, second] = plans;
    let mut parts =
        vec![format!("A: {}\nB: {}\nOn {}", first.title(), second.title(), first.seeds_in_words())];
    for (pair, comparison) in results {
        let title = format!("{}, {}: {}", pair.name(), pair.first.bot.title(), verdict(comparison));
        let mut lines = vec![console::style(printable(&title)).bold().to_string()];
        if comparison.verdict() != Verdict::Identical {
            lines.push(differences(comparison).to_string());
            lines.extend(flipped("A", comparison.wins.lost, &comparison.first_lost));
            lines.extend(flipped("B", comparison.wins.gained, &comparison.first_gained));
        }
        parts.push(lines.join("\n"));
    }
    parts.extend(left_out(plans, results));
    parts.join("\n\n")
}

/// A sentence for each difficulty that only one side has.
pub fn left_out(plans: &[Plan; 2], results: &[(Pair, Comparison)]) -> Vec<String> {
    let mut parts = Vec::new();
    for (side, letter) in ["A", "B"].into_iter().enumerate() {
        let is_alone = |row: &Difficulty| results.iter().all(|(pair, _)| pair.names[side] != row.name);
        let alone = plans[side].chosen().into_iter().filter(is_alone);
        parts.extend(
            alone.map(|row| format!("Only {letter} has {}, so it was not played.", printable(&row.name))),
        );
    }
    parts
}

fn verdict(comparison: &Comparison) -> String {
    let difference = comparison.wins.difference(CONFIDENCE);
    let points = 100.0 * difference.value.abs();
    let reach = 100.0 * difference.high.max(-difference.low);
    match comparison.verdict() {
        Verdict::Identical => {
            format!(
                "no difference. Every game ended alike, with {} won.",
                percent(comparison.tallies[0].win_rate().value)
            )
        }
        Verdict::Unclear => format!("no clear difference in wins; any is within {reach:.2} points."),
        Verdict::Easier => format!("B is easier, by {points:.2} points."),
        Verdict::Harder => format!("B is harder, by {points:.2} points."),
    }
}

fn differences(comparison: &Comparison) -> Table {
    let mut table = Table::new(1, ["", "A", "B", "B − A", "95% interval"]);
    let mut row = |name: &str, sides: [f64; 2], Estimate { value, low, high }, unit: f64| {
        let [a, b, value, low, high] = [sides[0], sides[1], value, low, high].map(|figure| figure * unit);
        let range = if low.is_finite() { format!("{low:+.2} to {high:+.2}") } else { "–".to_owned() };
        table.row([name.to_owned(), format!("{a:.2}"), format!("{b:.2}"), format!("{value:+.2}"), range]);
    };
    let (sides, mean) = (comparison.tallies.each_ref(), |paired: PairedMean| paired.difference(CONFIDENCE));
    row("wins, %", sides.map(|side| side.win_rate().value), comparison.wins.difference(CONFIDENCE), 100.0);
    row("hearts", sides.map(|side| side.mean_hearts()), mean(comparison.hearts), 1.0);
    row("steps", sides.map(|side| side.mean_steps()), mean(comparison.steps), 1.0);
    row("chases", sides.map(|side| side.mean_chases()), mean(comparison.chases), 1.0);
    row("seconds", sides.map(|side| side.mean_time_ms()), mean(comparison.time_ms), 0.001);
    table
}

fn flipped(side: &str, count: u64, examples: &[Seed]) -> Option<String> {
    let seeds = examples.iter().map(Seed::to_string).collect::<Vec<_>>().join(", ");
    let others = count - examples.len() as u64;
    let more = if others > 0 { format!(" and {} more", grouped(others)) } else { String::new() };
    (count > 0).then(|| format!("Won only in {side}, {}: {seeds}{more}", counted(count, "seed")))
}
