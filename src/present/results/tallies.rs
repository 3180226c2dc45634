//! The two tables of groups of games: one for people, and one for `--summary`.

use crate::analysis::stats::Tally;
use crate::formats::output::csv::Labels;
use crate::game::bots::BotSpec;
use crate::game::engine::Outcome;
use crate::present::figures::{hundredths, millionths, tenths};
use crate::present::{Cell, Table};
use crate::text::{percent, seconds};

/// Gives the target win rate of the difficulty of a name.
pub type TargetOf<'a> = &'a dyn Fn(&str) -> Option<f64>;

/// The headings over the [`means`].
pub const MEAN_HEADINGS: &[&str] = &["hearts", "steps", "chases", "median win"];

pub fn means(tally: &Tally) -> [Cell; 4] {
    [
        Cell::Number(tally.mean_hearts(), hundredths),
        Cell::Number(tally.mean_steps(), tenths),
        Cell::Number(tally.mean_chases(), tenths),
        Cell::maybe(tally.median_win_ms().map(|time| time as f64), |time| seconds(time as u64)),
    ]
}

/// A row for each group that has games. Timeouts and errors get a column only if there are any.
pub fn win_rates(groups: &[(&Labels, &Tally)], target_of: TargetOf) -> Table {
    let rare = [(Outcome::Timeout, "timeouts"), (Outcome::Error, "errors")].into_iter();
    let occurs = |outcome| groups.iter().any(|(_, tally)| tally.count(outcome) > 0);
    let (rare, rare_headings): (Vec<_>, Vec<_>) = rare.filter(|&(outcome, _)| occurs(outcome)).unzip();
    let has_several_scenarios = groups.iter().any(|(labels, _)| labels.scenario != groups[0].0.scenario);
    let mut table = Table::new("Win rates", &["bot"])
        .banded_by("difficulty")
        .and(&Vec::from_iter(groups[0].0.more.iter().map(|(key, _)| &**key)))
        .and(Table::RATE_HEADINGS)
        .and(MEAN_HEADINGS)
        .and(&rare_headings);
    for (labels, tally) in groups.iter().filter(|(_, tally)| tally.games() > 0) {
        let target = target_of(&labels.difficulty);
        let scenario = if has_several_scenarios { format!("{}, ", labels.scenario) } else { String::new() };
        let share = |&outcome| Cell::Number(tally.count(outcome) as f64 / tally.games() as f64, percent);
        table.band(&(scenario + &labels.difficulty), target);
        table.row(&[
            &[Cell::Name(BotSpec::title_of(&labels.bot))],
            &Vec::from_iter(labels.more.iter().map(|(_, value)| Cell::Text(value.clone()))),
            &Cell::rate(tally.win_rate(), target),
            &means(tally),
            &Vec::from_iter(rare.iter().map(share)),
        ]);
    }
    table
}

/// A summary with no rows yet: the fixed columns, the further ones of `labels`, and then a command's `own`.
pub fn summary(labels: &Labels, own: &[&str]) -> Table {
    Table::new("", &["scenario", "difficulty", "bot", "games", "wins", "losses", "timeouts", "errors"])
        .and(&["win_rate", "win_low", "win_high", "mean_time_ms", "mean_steps", "mean_hearts", "mean_chases"])
        .and(&Vec::from_iter(labels.more.iter().map(|(key, _)| &**key)))
        .and(own)
}

/// A group's row of a [`summary`], up to the command's own columns. Without games, it has no rates or means.
pub fn summary_cells(labels: &Labels, tally: &Tally) -> Vec<Cell> {
    let rate = tally.win_rate();
    let means = [tally.mean_time_ms(), tally.mean_steps(), tally.mean_hearts(), tally.mean_chases()];
    let fractions = [rate.value, rate.low, rate.high].into_iter().chain(means);
    let mut cells =
        vec![Cell::name(&labels.scenario), Cell::name(&labels.difficulty), Cell::name(&labels.bot)];
    cells.push(Cell::Count(tally.games()));
    cells.extend(Outcome::ALL.map(|outcome| Cell::Count(tally.count(outcome))));
    cells.extend(fractions.map(|figure| Cell::maybe((tally.games() > 0).then_some(figure), millionths)));
    cells.extend(labels.more.iter().map(|(_, value)| Cell::Value(value.clone())));
    cells
}
