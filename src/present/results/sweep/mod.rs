//! `sweep`

mod plateaus;

use super::tallies;
use crate::analysis::balance::{Panel, Point, Sweep};
use crate::present::words::{against, listed};
use crate::present::{Cell, Document, Present, Table};
use crate::text::{counted, percent};

impl Present for Sweep {
    fn document(&self) -> Document<'_> {
        let mut document = Document { sweep: Some(self), ..self.run.outline("sweep") };
        let panels = self.panels();
        if let Some(leading) = self.leading_panel().filter(|_| self.run.is_whole()) {
            document.answer = answer(self, panels[leading]);
            document.remarks.splice(..0, nearest_to_target(self, panels[leading]));
            document.remarks.extend(plateaus::remarks(self));
            document.tables.push(notable_points(self, &panels));
        }
        document.remarks.extend(unplayable(self));
        let difficulties = panels.iter().zip(&self.unvaried).step_by(self.run.plan.bots.len());
        document.settings = difficulties
            .map(|(panel, same)| (panel.difficulty.name.clone(), same.clone().unwrap_or_default()))
            .collect();
        document
    }

    fn summary(&self) -> Table {
        summary(self, &self.points, has_unplayable(self))
    }

    /// A table of all the points would take several times the memory of its text.
    fn csv(&self) -> String {
        let has_cause = has_unplayable(self);
        let blocks = self.points.chunks(1024).map(|points| summary(self, points, has_cause).csv_rows());
        blocks.fold(summary(self, &[], has_cause).csv(), |file, rows| file + &rows)
    }
}

fn has_unplayable(sweep: &Sweep) -> bool {
    sweep.points.iter().any(|point| point.unplayable.is_some())
}

/// With `has_cause`, a last column says why a point has no playable board.
fn summary(sweep: &Sweep, points: &[Point], has_cause: bool) -> Table {
    let mut table = tallies::summary(&sweep.grid().labels(0), has_cause.then_some("unplayable").as_slice());
    for Point { tally, unplayable, number } in points {
        let cause = unplayable.as_ref().map_or(Cell::Missing, |error| Cell::Text(error.cause().to_owned()));
        let cells = tallies::summary_cells(&sweep.grid().labels(*number), tally);
        table.row(&[&cells, has_cause.then_some(cause).as_slice()]);
    }
    table
}

fn place(sweep: &Sweep, point: &Point) -> String {
    sweep.grid().assignments(point.number).join(" ")
}

fn answer(sweep: &Sweep, panel: Panel) -> String {
    let [low, high] =
        [0.0, 1.0].map(|end| panel.nearest(end).map_or(0.0, |point| point.tally.win_rate().value));
    let keys = listed(sweep.axes.iter().map(|axis| axis.knob().to_string()).collect());
    let wins = if low == high { percent(low) } else { format!("from {} to {}", percent(low), percent(high)) };
    format!("Across {keys}, the bot “{}” wins {wins} on {}", panel.bot.title(), panel.difficulty.name)
}

fn nearest_to_target(sweep: &Sweep, panel: Panel) -> Option<String> {
    let target = panel.difficulty.target_win_rate?;
    let point = panel.nearest(target)?;
    let rate = point.tally.win_rate().value;
    Some(format!(
        "Nearest to the target is {}, with {}: {}.",
        place(sweep, point),
        percent(rate),
        against(rate, target)
    ))
}

fn unplayable(sweep: &Sweep) -> Option<String> {
    let mut failures = sweep.points.iter().filter_map(|point| Some((point, point.unplayable.as_ref()?)));
    let (first, error) = failures.next()?;
    let count = counted(1 + failures.count() as u64, "point");
    Some(format!("There is no playable board at {count}. At {}: {}", place(sweep, first), error.cause()))
}

fn notable_points(sweep: &Sweep, panels: &[Panel]) -> Table {
    let mut table = Table::new("Notable points", &["point", "settings"])
        .and(Table::RATE_HEADINGS)
        .banded_by("played")
        .with_note(&format!("{} at each point, on the same seeds.", counted(sweep.run.plan.games(), "game")))
        .with_note("A point that was picked from many may owe a little to luck.");
    for panel in panels {
        let target = panel.difficulty.target_win_rate;
        table.band(&format!("{}, {}", panel.difficulty.name, panel.bot.title()), target);
        for (title, point) in panel.notable() {
            table.row(&[
                &[Cell::name(title), Cell::Text(place(sweep, point))],
                &Cell::rate(point.tally.win_rate(), target),
            ]);
        }
    }
    table
}
