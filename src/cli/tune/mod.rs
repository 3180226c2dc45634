//! `mazesim tune`

pub mod report;

use std::path::{Path, PathBuf};
use std::time::Instant;

use mazesim::analysis::balance::{DEFAULT_BOT, Request, Tuned, Tuner, Tuning};
use mazesim::formats::output::OutputFile;
use mazesim::formats::output::csv::{self, Labels};
use mazesim::text::{counted, printable};
use mazesim::{Difficulty, Error, Result, Scenario};

use super::Status;
use super::html::{self, HtmlArgs};
use super::outputs::Outputs;
use super::progress::Progress;
use super::selection::{Plan, Selection};

const OUTPUT: &str = "Output (- is standard output)";

/// Find the difficulty table nearest to yours that meets the target win rates
///
/// A target is met only if, on seeds that the search never saw, the whole interval lies within the tolerance.
/// If one is missed, the exit status is 1 and no table is written. The default bot is `average`.
#[derive(clap::Args)]
#[command(mut_arg("games", |arg| arg.help("Confirm with at least this many games [default: as many as it takes]")))]
#[command(mut_arg("difficulties", |arg| arg.help("Tune only this difficulty; may be repeated")))]
#[command(after_help = "Example:\n  \
    mazesim tune classic --target easy=85% --target hard=0.3 --vary npc.count --vary npc.move_ms=200..900:10 \\\n    \
    --out tuned.toml")]
pub struct Args {
    /// A difficulty's win rate, as 0.65 or 65%; may be repeated [default: its target_win_rate]
    #[arg(long = "target", value_name = "NAME=RATE")]
    targets: Vec<String>,
    /// A setting that may move: KEY=LOW..HIGH[:STEP], KEY=A,B,C, or KEY alone for its usual bounds; may be
    /// repeated [default: npc.count, npc.move_ms, npc.chase_ms and npc.sight]
    #[arg(long, value_name = "KEY[=VALUES]")]
    vary: Vec<String>,
    /// How far from its target a win rate may be, in points
    #[arg(long, value_name = "POINTS", default_value = "1", value_parser = points)]
    tolerance: f64,
    /// Allow a harder difficulty to be gentler than an easier one in a varied key
    #[arg(long)]
    unordered: bool,
    /// Change nothing, and exit with 1 if the present table is off target
    #[arg(long, conflicts_with_all = ["out", "export_browser"])]
    check: bool,
    #[command(flatten)]
    selection: Selection,
    /// Write the scenario with its comments (.toml), the table (.csv), or every setting (.json); may be repeated
    #[arg(short, long, value_name = "FILE", help_heading = OUTPUT)]
    out: Vec<PathBuf>,
    /// Write the table as JSON in the browser game's own fields; only under its rules
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    export_browser: Option<PathBuf>,
    /// Write a CSV row for each difficulty
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    summary: Option<PathBuf>,
    #[command(flatten)]
    html: HtmlArgs,
}

fn points(text: &str) -> Result<f64, String> {
    let percent = format!("{}%", text.trim().trim_end_matches('%'));
    Difficulty::parse_rate(&percent).map_err(|_| "it must be a number of points, such as 1 or 0.5".to_owned())
}

/// Writes a scenario for a file in a folder.
type Format = fn(&Scenario, &Path) -> Result<String>;

fn format_of(path: &Path) -> Result<Format> {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "toml" => Ok(Scenario::to_toml),
        "csv" => Ok(|scenario, folder| Ok(scenario.to_csv(folder))),
        "json" => Ok(|scenario, _| scenario.to_json()),
        _ if OutputFile::is_stdout(path) => Ok(Scenario::to_toml),
        _ => Err(Error::input(format!("the ending of {} names no format", path.display()))
            .help("give --out a file that ends in .toml, .csv or .json")),
    }
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let plan = self.selection.plan(&[DEFAULT_BOT], 1)?;
        let tuner = Tuner::new(self.with_targets(&plan)?, self.request(&plan)?)?;
        let mut outputs = Outputs::sparing(plan.inputs());
        let mut tables: Vec<(OutputFile, Format)> = Vec::new();
        for path in &self.out {
            let format = format_of(path)?;
            tables.extend(outputs.open("--out", Some(path))?.map(|file| (file, format)));
        }
        if let Some(file) = outputs.open("--export-browser", self.export_browser.as_deref())? {
            plan.scenario.check_fits_browser(&tuner.keys())?;
            tables.push((file, |scenario, _| scenario.to_browser_json()));
        }
        let mut summary = outputs.open("--summary", self.summary.as_deref())?;
        let mut page = self.html.open(&mut outputs)?;

        let (progress, began) = (Progress::of_games(None), Instant::now());
        let runner = progress.runner(self.selection.threads)?;
        let tuning = if self.check { tuner.check(&runner)? } else { tuner.tune(&runner)? };
        drop(progress);
        let games = tuning.difficulties.iter().map(|tuned| tuned.games_spent).sum();
        let mut closing = format!("{} in {:.1} s.", counted(games, "game"), began.elapsed().as_secs_f64());

        summary.iter_mut().try_for_each(|file| file.put(summary_file(&tuning)))?;
        page.iter_mut()
            .try_for_each(|file| html::tune::report(file, &plan, &tuning, self.selection.threads))?;
        let mut files = Vec::from_iter(summary.into_iter().chain(page));
        for (mut file, format) in tables {
            let name = printable(&file.path().to_string_lossy()).into_owned();
            if tuning.is_met() {
                file.put(format(&tuning.scenario, file.path().parent().unwrap_or(Path::new("")))?)?;
                files.push(file);
            }
            closing += &format!(" {} {name}.", if tuning.is_met() { "Wrote" } else { "Did not write" });
        }
        OutputFile::commit_all(files)?;
        outputs.say(format_args!("{}\n\n{closing}", report::report(&plan.title(), &tuning)))?;
        Ok(if tuning.is_met() { Status::Success } else { Status::Missed })
    }

    fn with_targets(&self, plan: &Plan) -> Result<Scenario> {
        let (mut scenario, chosen) = (plan.scenario.clone(), plan.chosen());
        for target in &self.targets {
            let (name, rate) = match (target.rsplit_once('='), &chosen[..]) {
                (Some((name, rate)), _) => (name.trim(), rate),
                (None, [only]) => (&*only.name, &**target),
                (None, _) => {
                    return Err(Error::input(format!("the target `{target}` is not NAME=RATE"))
                        .help(format!("write, say, --target {}=65%", chosen[0].name)));
                }
            };
            let target_win_rate = Some(Difficulty::parse_rate(rate)?);
            let difficulty = Difficulty { target_win_rate, ..scenario.difficulty(name)?.clone() };
            if !chosen.iter().any(|row| row.is_named(name)) {
                return Err(Error::input(format!(
                    "`{name}` is given a target, but --difficulty leaves it out"
                ))
                .help("name it with --difficulty too, or drop its target"));
            }
            scenario = scenario.with_difficulty(difficulty);
        }
        Ok(scenario)
    }

    fn request(&self, plan: &Plan) -> Result<Request> {
        let [bot] = &plan.bots[..] else {
            return Err(Error::input(format!(
                "a table is tuned for one bot, but --bot names {}",
                plan.bots.len()
            ))
            .help("choose one; the report shows how the skill presets fare as well"));
        };
        Ok(Request {
            bot: bot.clone(),
            difficulties: self.selection.difficulties.clone(),
            vary: self.vary.iter().map(|text| text.parse()).collect::<Result<_>>()?,
            tolerance: self.tolerance,
            ordered: !self.unordered,
            first_seed: self.selection.seed,
            least_games: self.selection.games.unwrap_or(0),
        })
    }
}

/// The confirming games of each difficulty, with the verdict and the new values.
fn summary_file(tuning: &Tuning) -> String {
    let labels = |tuned: &Tuned| {
        let verdict = [
            ("target", tuned.target.to_string()),
            ("met", tuned.is_met().to_string()),
            ("games_spent", tuned.games_spent.to_string()),
            ("attempts", tuned.attempts.to_string()),
            ("first_seed", tuned.seeds.start.to_string()),
            ("confirm_low", format!("{:.6}", tuned.rate.low)),
            ("confirm_high", format!("{:.6}", tuned.rate.high)),
        ];
        let values = tuning.keys.iter().zip(&tuned.new).map(|(key, value)| (key.name(), value.to_string()));
        Labels {
            scenario: tuning.scenario.name().to_owned(),
            difficulty: tuned.name.clone(),
            bot: tuning.bot.label().to_owned(),
            more: verdict.into_iter().chain(values).map(|(name, value)| (name.to_owned(), value)).collect(),
        }
    };
    let labels: Vec<Labels> = tuning.difficulties.iter().map(labels).collect();
    csv::summary(labels.iter().zip(tuning.difficulties.iter().map(|tuned| &tuned.tally)))
}
