//! Phrases that several results use.

use crate::analysis::plan::Plan;
use crate::game::rules::Settings;
use crate::text::{in_points, percent, printable};

impl Plan {
    /// The scenario, its overrides and the seeds, in a line.
    pub fn heading(&self) -> String {
        format!("{}, {}", self.title(), self.seeds_in_words())
    }

    /// The scenario, its table and its overrides.
    pub(super) fn title(&self) -> String {
        let table = self.scenario.table_path().map(|path| format!(" with {}", path.display()));
        let overrides = self.scenario.overrides().iter().map(|(key, value)| format!(" {key}={value}"));
        let changes: String = table.into_iter().chain(overrides).collect();
        printable(&format!("{}{changes}", self.scenario.name())).into_owned()
    }

    /// Each difficulty's name and settings, for a page's footer.
    pub(super) fn named_settings(&self) -> Vec<(String, Settings)> {
        self.difficulties.iter().map(|(row, rules)| (row.name.clone(), rules.settings().clone())).collect()
    }

    pub(super) fn seeds_in_words(&self) -> String {
        match self.games() {
            1 => format!("seed {}", self.seeds.start),
            _ => format!("seeds {} to {}", self.seeds.start, self.seeds.end - 1),
        }
    }
}

/// How far apart two rates are as they are shown, so that the figures of a sentence add up.
pub fn gap(rate: f64, other: f64) -> String {
    format!("{:.1} points", (in_points(rate) - in_points(other)).abs())
}

/// A tolerance or a margin: `1 point`, or `2.5 points`.
pub fn points(size: f64) -> String {
    let points = (10_000.0 * size).round() / 100.0;
    format!("{points} {}", if points == 1.0 { "point" } else { "points" })
}

/// How a rate stands to its target.
pub fn against(rate: f64, target: f64) -> String {
    format!("{} the target of {}", side(rate, target).unwrap_or("on".to_owned()), percent(target))
}

/// The same after a verdict that has the word "target" already.
pub fn distance(rate: f64, target: f64) -> String {
    format!("{} {}", side(rate, target).unwrap_or("right at".to_owned()), percent(target))
}

fn side(rate: f64, target: f64) -> Option<String> {
    let way = if rate > target { "over" } else { "under" };
    (in_points(rate) != in_points(target)).then(|| format!("{} {way}", gap(rate, target)))
}

/// `a`, `a and b`, or `a, b and c`.
pub fn listed(items: Vec<String>) -> String {
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

#[test]
fn a_gap_agrees_with_the_rates_beside_it() {
    assert_eq!(percent(0.6475), "64.8%");
    assert_eq!(against(0.6475, 0.65), "0.2 points under the target of 65.0%");
    assert_eq!(against(0.6503, 0.65), "on the target of 65.0%");
    assert_eq!([0.6503, 0.66].map(|rate| distance(rate, 0.65)), ["right at 65.0%", "1.0 points over 65.0%"]);
}
