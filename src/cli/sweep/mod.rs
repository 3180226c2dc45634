//! `mazesim sweep`

mod chart;

use mazesim::analysis::balance::{Axis, DEFAULT_BOT, Sweep};
use mazesim::formats::output::csv::Labels;
use mazesim::stats::Tally;
use mazesim::{ErrorKind, Result};

use super::Status;
use super::games::CsvArgs;
use super::html::{self, HtmlArgs};
use super::outputs::Outputs;
use super::selection::{Group, Selection};

const GAMES: u64 = 2000;

/// Play a grid of settings on shared seeds
///
/// It draws a curve for one key and a shaded grid for two. By default the bot `average` plays 2,000 games at
/// each point. The CSV files get a column for each varied key.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    mazesim sweep classic -d normal --vary npc.count=10..40:5 --vary npc.sight=1,2,3 --summary grid.csv")]
pub struct Args {
    /// A setting or bot.PARAMETER with its values, LOW..HIGH[:STEP] or A,B,C; may be repeated
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    csv: CsvArgs,
    #[command(flatten)]
    html: HtmlArgs,
}

impl Args {
    pub fn execute(self) -> Result<Status> {
        let axes: Vec<Axis> = self.vary.iter().map(|text| text.parse()).collect::<Result<_>>()?;
        let plan = self.selection.plan(&[DEFAULT_BOT], GAMES)?;
        let mut sweep = Sweep::new(&plan.scenario, &plan.chosen(), &plan.bots, axes, plan.seeds.clone())?;
        let levels = sweep.axes.iter().flat_map(Axis::files);
        let mut outputs = Outputs::sparing(plan.inputs().into_iter().chain(levels));
        let impossible = sweep.points().map(|point| point.unplayable.clone());
        let mut files = self.csv.open(&mut outputs)?.with_impossible(impossible);
        let mut page = self.html.open(&mut outputs)?;

        let mut groups = groups(plan.scenario.name(), &sweep);
        let mut failures = vec![None; groups.len()];
        let mut played =
            files.play_with(&groups, self.selection.threads, |group, error| match error.kind() {
                ErrorKind::NoPlayableBoard => {
                    failures[group] = Some(error);
                    Ok(())
                }
                _ => Err(error),
            })?;
        let speed = played.speed();
        let results = played.tallies.iter().zip(failures);
        sweep.record(results.map(|(tally, failure)| failure.map_or_else(|| Ok(tally.clone()), Err)));
        let failures: Vec<_> = sweep.points().filter_map(|point| point.unplayable.as_ref()).collect();
        if failures.len() == groups.len() {
            return Err(failures[0].clone());
        }
        if !failures.is_empty() {
            mark_unplayable(&sweep, &mut groups, &mut played.tallies);
        }
        if let Some(file) = page.as_mut().filter(|_| played.status != Status::Interrupted) {
            html::sweep::report(file, &plan, &sweep, self.selection.threads)?;
        }
        files.finish(&groups, &played, page)?;
        outputs.say(format_args!("{}\n\n{}\n\n{speed}", plan.heading(), chart::draw(&sweep)))?;
        Ok(played.status)
    }
}

fn groups(scenario: &str, sweep: &Sweep) -> Vec<Group> {
    let knobs: Vec<String> = sweep.axes.iter().map(|axis| axis.knob().to_string()).collect();
    let points = sweep.panels.iter().flat_map(|panel| panel.points.iter().map(move |point| (panel, point)));
    let groups = points.map(|(panel, point)| Group {
        labels: Labels {
            scenario: scenario.to_owned(),
            difficulty: panel.difficulty.clone(),
            bot: point.job.bot.label().to_owned(),
            more: knobs.iter().cloned().zip(point.values.iter().map(ToString::to_string)).collect(),
        },
        job: point.job.clone(),
    });
    groups.collect()
}

/// Gives the summary a column that says which points are unplayable, and why.
fn mark_unplayable(sweep: &Sweep, groups: &mut [Group], tallies: &mut [Tally]) {
    for ((point, group), tally) in sweep.points().zip(groups).zip(tallies) {
        let cause = point.unplayable.as_ref().map_or("", |error| error.cause());
        group.labels.more.push(("unplayable".to_owned(), cause.to_owned()));
        // The games before a failure are no fair sample, and the point has dropped them.
        tally.clone_from(&point.tally);
    }
}
