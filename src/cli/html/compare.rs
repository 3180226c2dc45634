//! The report of `compare`.

use std::num::NonZeroUsize;

use mazesim::analysis::balance::{Comparison, Verdict};
use mazesim::formats::output::OutputFile;
use mazesim::present::html::{Card, Closeup, Closeups, Entry, Report, Table};
use mazesim::stats::{CONFIDENCE, PairedMean};
use mazesim::text::{grouped, percent};
use mazesim::{Result, Settings};

use super::{closeup, listed, points, study_samples, write};
use crate::cli::compare::{Pair, left_out};
use crate::cli::selection::Plan;

const SIDES: [&str; 2] = ["A", "B"];

pub fn report(
    file: &mut OutputFile,
    plans: &[Plan; 2],
    results: &[(Pair, Comparison)],
    threads: Option<NonZeroUsize>,
) -> Result<()> {
    let mut closeups = Closeups { menus: vec!["Difficulty", "Bot", "Side"], first: 1, ..Closeups::default() };
    let mut settings = Vec::new();
    for (index, (pair, comparison)) in results.iter().enumerate() {
        let flips = [("Won only in A", &comparison.first_lost), ("Won only in B", &comparison.first_gained)];
        for (side, rules) in [&pair.first.rules, &pair.second].into_iter().enumerate() {
            let names = vec![pair.names[side].clone(), pair.first.bot.title(), SIDES[side].to_owned()];
            let job = pair.first.with_rules(rules);
            let more_games =
                flips.iter().filter_map(|(title, seeds)| Some((*title, *seeds.first()?))).collect();
            let changes = beyond_last_table(plans, side, &pair.names[side])?;
            let mut group = Closeup { more_games, ..closeup(&plans[side].scenario, names, job, &changes) };
            group.names[0] = pair.name();
            closeups.groups.push(group);
            if index % plans[0].bots.len() == 0 {
                settings.push((format!("{}, {}", pair.names[side], SIDES[side]), rules.settings().clone()));
            }
        }
    }
    study_samples(&mut closeups, results.iter().map(|(_, result)| 2 * result.wins.games).sum(), threads)?;

    let who = listed(plans[0].bots.iter().map(|bot| format!("the bot “{}”", bot.title())));
    let sides = format!("A is {}. B is {}. Both are played by {who}.", plans[0].title(), plans[1].title());
    let report = Report {
        kind: "compare",
        subject: format!("{} against {}, {}", plans[0].title(), plans[1].title(), plans[0].seeds_in_words()),
        answer: answer(results),
        remarks: [sides].into_iter().chain(left_out(plans, results)).collect(),
        cards: results.iter().map(|(pair, comparison)| card(pair, comparison)).collect(),
        tables: vec![differences(results), win_rates(plans, results), means(results)],
        closeups,
        settings,
        ..Report::default()
    };
    write(file, report)
}

/// B may lay its table over A's. `replay` takes only the last, so then the row's settings are spelt out.
fn beyond_last_table(plans: &[Plan; 2], side: usize, difficulty: &str) -> Result<Settings> {
    let scenario = &plans[side].scenario;
    Ok(match plans[0].scenario.table_path() {
        Some(first) if scenario.table_path() != Some(first) => {
            scenario.difficulty(difficulty)?.settings.with(scenario.overrides())
        }
        _ => Settings::default(),
    })
}

fn label(pair: &Pair) -> String {
    format!("{}, {}", pair.name(), pair.first.bot.title())
}

fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Identical => "identical",
        Verdict::Unclear => "not clearly different",
        Verdict::Easier => "easier",
        Verdict::Harder => "harder",
    }
}

fn answer(results: &[(Pair, Comparison)]) -> String {
    let count = |verdict| results.iter().filter(|(_, result)| result.verdict() == verdict).count();
    let sizes = || results.iter().map(|(_, result)| result.wins.difference(CONFIDENCE).value.abs());
    let (least, most) = (sizes().fold(1.0, f64::min), sizes().fold(0.0, f64::max));
    let by = if points(least) == points(most) {
        points(most)
    } else {
        format!("{:.1} to {}", 100.0 * least, points(most))
    };
    match results[0].1.verdict() {
        verdict if count(verdict) < results.len() => {
            let verdicts = [Verdict::Harder, Verdict::Easier, Verdict::Unclear, Verdict::Identical];
            let found = verdicts.into_iter().filter(|&verdict| count(verdict) > 0);
            let parts = found.map(|verdict| format!("{} in {}", word(verdict), count(verdict)));
            format!("Of {} comparisons, B is {}", results.len(), listed(parts))
        }
        Verdict::Identical => "A and B play alike: every game ended the same".to_owned(),
        Verdict::Unclear => "B is not clearly easier or harder than A".to_owned(),
        verdict => format!("B is {} than A, by {by}", word(verdict)),
    }
}

fn card(pair: &Pair, comparison: &Comparison) -> Card {
    let [a, b] = comparison.tallies.each_ref().map(|tally| percent(tally.win_rate().value));
    Card {
        label: label(pair),
        figure: format!("{:+.1} pts", 100.0 * comparison.wins.difference(CONFIDENCE).value),
        detail: format!("{a} → {b}, {}", word(comparison.verdict())),
        is_good: None,
    }
}

fn differences(results: &[(Pair, Comparison)]) -> Table {
    let all = results.iter().map(|(_, result)| result.wins.difference(CONFIDENCE));
    let reach = 1.05 * all.fold(0.01_f64, |reach, shift| reach.max(shift.high).max(-shift.low));
    let headings =
        ["games", "B − A", "← harder · easier →", "95% interval", "won only in A", "won only in B", "B is"];
    let mut table = Table::new("The difference in wins", headings).noting(
        "In points. Both sides meet the same seeds, so only the seeds that flipped count as evidence.",
    );
    for (pair, comparison) in results {
        let shift = comparison.wins.difference(CONFIDENCE);
        table.row([
            Entry::Name(label(pair)),
            Entry::Strong(format!("{:+.2}", 100.0 * shift.value)),
            Entry::Shift(shift, reach),
            Entry::Figure(format!("{:+.2} to {:+.2}", 100.0 * shift.low, 100.0 * shift.high)),
            Entry::Figure(grouped(comparison.wins.lost)),
            Entry::Figure(grouped(comparison.wins.gained)),
            Entry::Text(word(comparison.verdict()).to_owned()),
        ]);
    }
    table
}

fn win_rates(plans: &[Plan; 2], results: &[(Pair, Comparison)]) -> Table {
    let mut table = Table::new("Win rates", ["side"]).and(Table::RATE_HEADINGS);
    for (pair, comparison) in results {
        table.band(&label(pair), None);
        for (side, tally) in comparison.tallies.iter().enumerate() {
            let target =
                plans[side].scenario.difficulty(&pair.names[side]).ok().and_then(|row| row.target_win_rate);
            let aim = target.map(|target| format!(", target {}", percent(target))).unwrap_or_default();
            table.row(
                [Entry::Name(SIDES[side].to_owned() + &aim)]
                    .into_iter()
                    .chain(Entry::rate(tally.win_rate(), target)),
            );
        }
    }
    table
}

fn means(results: &[(Pair, Comparison)]) -> Table {
    let mut table = Table::new("What else changes", ["games", "hearts", "steps", "chases", "seconds"])
        .noting("The change in the mean of a game from A to B, with its 95% margin.");
    let change = |paired: PairedMean, unit: f64| {
        let change = paired.difference(CONFIDENCE);
        let margin = unit * (change.high - change.value);
        Entry::maybe(margin.is_finite().then(|| format!("{:+.2} ± {margin:.2}", unit * change.value)))
    };
    for (pair, Comparison { hearts, steps, chases, time_ms, .. }) in results {
        let changes = [(hearts, 1.0), (steps, 1.0), (chases, 1.0), (time_ms, 0.001)];
        table.row(
            [Entry::Name(label(pair))].into_iter().chain(changes.map(|(paired, unit)| change(*paired, unit))),
        );
    }
    table
}
