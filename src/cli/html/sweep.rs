//! The report of `sweep`.

use std::num::NonZeroUsize;

use mazesim::analysis::balance::{Knob, Panel, Point, Sweep};
use mazesim::formats::output::OutputFile;
use mazesim::present::html::{Closeups, Entry, Report, Table};
use mazesim::text::{counted, percent};
use mazesim::{Result, Settings};

use super::{against, closeup, failures, leading_bot, listed, middle_group, study_samples, write};
use crate::cli::selection::Plan;

pub fn report(
    file: &mut OutputFile,
    plan: &Plan,
    sweep: &Sweep,
    threads: Option<NonZeroUsize>,
) -> Result<()> {
    let mut table = Table::new("Notable points", ["point", "settings"]).and(Table::RATE_HEADINGS);
    let mut closeups = Closeups { menus: vec!["Difficulty", "Bot", "Point"], ..Closeups::default() };
    let preferred = &sweep.panels[middle_group(plan, leading_bot(&plan.bots))];
    let leading = [preferred].into_iter().chain(&sweep.panels).find(|panel| !notable(panel).is_empty());
    for panel in &sweep.panels {
        table.band(&format!("{}, {}", panel.difficulty, panel.bot.title()), panel.target_win_rate);
        if leading.is_some_and(|leading| std::ptr::eq(leading, panel)) {
            closeups.first = closeups.groups.len();
        }
        for (title, point) in notable(panel) {
            let place = assignments(sweep, point, |_| true).join(" ");
            let rate = Entry::rate(point.tally.win_rate(), panel.target_win_rate);
            table.row([Entry::name(title), Entry::Text(place)].into_iter().chain(rate));
            let names = vec![panel.difficulty.clone(), panel.bot.title(), title.to_owned()];
            let changes =
                Settings::parse(assignments(sweep, point, |knob| matches!(knob, Knob::Setting(_))))?;
            closeups.groups.push(closeup(&plan.scenario, names, point.job.clone(), &changes));
        }
    }
    study_samples(&mut closeups, sweep.points().map(|point| point.tally.games()).sum(), threads)?;

    let games = counted(plan.seeds.end - plan.seeds.start, "game");
    let mut remarks = Vec::from_iter(leading.and_then(|panel| on_target(sweep, panel)));
    remarks.extend(failures(sweep.points().map(|point| &point.tally)));
    let unplayable = sweep.points().filter(|point| point.unplayable.is_some()).count() as u64;
    if unplayable > 0 {
        remarks.push(format!("There is no playable board at {}.", counted(unplayable, "point")));
    }
    let difficulties = sweep.panels.iter().step_by(plan.bots.len());
    let report = Report {
        kind: "sweep",
        subject: plan.heading(),
        answer: leading.map(|panel| answer(sweep, panel)).unwrap_or_default(),
        remarks,
        sweep: Some(sweep),
        tables: vec![table.noting(format!(
            "{games} at each point, on the same seeds. A point that was picked from many may owe a little to luck."
        ))],
        closeups,
        settings: difficulties.map(|panel| (panel.difficulty.clone(), held(panel))).collect(),
        ..Report::default()
    };
    write(file, report)
}

fn rate(point: &Point) -> f64 {
    point.tally.win_rate().value
}

/// The playable point for which `key` is least.
fn least(panel: &Panel, key: impl Fn(f64) -> f64) -> Option<&Point> {
    let playable = panel.points.iter().filter(|point| point.win_rate().is_some());
    playable.min_by(|a, b| key(rate(a)).total_cmp(&key(rate(b))))
}

fn nearest_target(panel: &Panel) -> Option<&Point> {
    panel.target_win_rate.and_then(|target| least(panel, |rate| (rate - target).abs()))
}

fn notable(panel: &Panel) -> Vec<(&'static str, &Point)> {
    let points = [
        ("nearest the target", nearest_target(panel)),
        ("fewest wins", least(panel, |rate| rate)),
        ("most wins", least(panel, |rate| -rate)),
    ];
    points.into_iter().filter_map(|(title, point)| Some((title, point?))).collect()
}

/// A point's values as `KEY=VALUE`.
fn assignments(sweep: &Sweep, point: &Point, is_wanted: impl Fn(&Knob) -> bool) -> Vec<String> {
    let pairs = sweep.axes.iter().map(|axis| axis.knob()).zip(&point.values);
    pairs.filter(|(knob, _)| is_wanted(knob)).map(|(knob, value)| format!("{knob}={value}")).collect()
}

fn answer(sweep: &Sweep, panel: &Panel) -> String {
    let [low, high] = [1.0, -1.0].map(|sign| least(panel, |rate| sign * rate).map_or(0.0, rate));
    let keys = listed(sweep.axes.iter().map(|axis| axis.knob().to_string()));
    let wins = if low == high { percent(low) } else { format!("from {} to {}", percent(low), percent(high)) };
    format!("Across {keys}, the bot “{}” wins {wins} on {}", panel.bot.title(), panel.difficulty)
}

fn on_target(sweep: &Sweep, panel: &Panel) -> Option<String> {
    let (point, target) = (nearest_target(panel)?, panel.target_win_rate?);
    let place = assignments(sweep, point, |_| true).join(" ");
    Some(format!(
        "The nearest point is {place}, with {}: {}.",
        percent(rate(point)),
        against(rate(point), target)
    ))
}

/// A difficulty's settings that are the same at every point. A default may follow a varied key.
fn held(panel: &Panel) -> Settings {
    let mut all = panel
        .points
        .iter()
        .filter(|point| point.unplayable.is_none())
        .map(|point| point.job.rules.settings());
    let first = all.next().cloned().unwrap_or_default();
    let mut held = first.clone();
    for other in all {
        first
            .iter()
            .filter(|&(key, value)| other.get(key) != Some(value))
            .for_each(|(key, _)| held.remove(key));
    }
    held
}
