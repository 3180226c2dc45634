//! `sweep`

mod plateaus;

use crate::analysis::balance::{Panel, Sweep};
use crate::analysis::run::Group;
use crate::game::rules::Settings;
use crate::present::words::{against, listed};
use crate::present::{Cell, Document, Present, Table};
use crate::text::{counted, percent};

impl Present for Sweep {
    fn document(&self) -> Document<'_> {
        let mut document = Document { sweep: Some(self), ..self.run.outline("sweep") };
        let panels = self.panels();
        if let Some(leading) = self.leading_panel().filter(|_| self.run.is_whole()) {
            document.answer = answer(self, panels[leading]);
            document.remarks.splice(..0, nearest_to_target(panels[leading]));
            document.remarks.extend(plateaus::remarks(self));
            document.tables.push(notable_points(&panels, self.run.plan.games()));
        }
        document.remarks.extend(unplayable(&self.run.groups));
        let difficulties = panels.iter().step_by(self.run.plan.bots.len());
        document.settings =
            difficulties.map(|panel| (panel.difficulty.name.clone(), unvaried(panel))).collect();
        document
    }

    fn summary(&self) -> Table {
        self.run.summary()
    }
}

fn place(point: &Group) -> String {
    point.labels.assignments().join(" ")
}

fn answer(sweep: &Sweep, panel: Panel) -> String {
    let [low, high] =
        [0.0, 1.0].map(|end| panel.nearest(end).map_or(0.0, |point| point.tally.win_rate().value));
    let keys = listed(sweep.axes.iter().map(|axis| axis.knob().to_string()).collect());
    let wins = if low == high { percent(low) } else { format!("from {} to {}", percent(low), percent(high)) };
    format!("Across {keys}, the bot “{}” wins {wins} on {}", panel.bot.title(), panel.difficulty.name)
}

fn nearest_to_target(panel: Panel) -> Option<String> {
    let target = panel.difficulty.target_win_rate?;
    let point = panel.nearest(target)?;
    let rate = point.tally.win_rate().value;
    Some(format!(
        "Nearest to the target is {}, with {}: {}.",
        place(point),
        percent(rate),
        against(rate, target)
    ))
}

fn unplayable(points: &[Group]) -> Option<String> {
    let mut failures = points.iter().filter_map(|point| Some((point, point.unplayable.as_ref()?)));
    let (first, error) = failures.next()?;
    let count = counted(1 + failures.count() as u64, "point");
    Some(format!("There is no playable board at {count}. At {}: {}", place(first), error.cause()))
}

fn notable_points(panels: &[Panel], games: u64) -> Table {
    let mut table = Table::new("Notable points", &["point", "settings"])
        .and(Table::RATE_HEADINGS)
        .banded_by("played")
        .with_note(&format!("{} at each point, on the same seeds.", counted(games, "game")))
        .with_note("A point that was picked from many may owe a little to luck.");
    for panel in panels {
        let target = panel.difficulty.target_win_rate;
        table.band(&format!("{}, {}", panel.difficulty.name, panel.bot.title()), target);
        for (title, point) in panel.notable() {
            table.row(&[
                &[Cell::name(title), Cell::Text(place(point))],
                &Cell::rate(point.tally.win_rate(), target),
            ]);
        }
    }
    table
}

/// The settings that are the same at every point. A key that is not varied may still follow one that is.
fn unvaried(panel: &Panel) -> Settings {
    let playable = panel.points.iter().filter(|point| point.unplayable.is_none());
    let mut all = playable.map(|point| point.job.rules.settings());
    let Some(first) = all.next() else { return Settings::default() };
    let mut same = first.clone();
    for other in all {
        first
            .iter()
            .filter(|&(key, value)| other.get(key) != Some(value))
            .for_each(|(key, _)| same.remove(key));
    }
    same
}
