//! A sweep in characters: a curve for one key, and shaded grids for more.

use super::bold;
use crate::analysis::balance::{Axis, Panel, Point, Sweep};
use crate::analysis::stats::Estimate;
use crate::present::{Cell, Table};
use crate::text::{percent, printable};

const MOST_ROWS: usize = 61;
const MOST_CHARTS: usize = 24;
const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];

pub fn draw(sweep: &Sweep, width: Option<usize>) -> String {
    let mut chart = Chart { axes: &sweep.axes, width: width.unwrap_or(120), thinned: false };
    let panels = sweep.panels();
    // Each combination of the keys beyond the second gets a grid of its own.
    let layers: usize = sweep.axes.iter().skip(2).map(|axis| axis.values().len()).product();
    let all = panels.iter().flat_map(|panel| (0..layers).map(move |layer| (panel, layer)));
    let mut parts = Vec::new();
    for (panel, layer) in all.take(MOST_CHARTS) {
        let points: Vec<&Point> = panel.points.iter().skip(layer).step_by(layers).collect();
        let body = if sweep.axes.len() == 1 { chart.curve(&points) } else { chart.grid(&points) };
        parts.push(format!("{}\n{body}", title(sweep, panel, points[0])));
    }
    let mut notes = Vec::new();
    if sweep.axes.len() > 1 {
        notes.push(legend(sweep));
    }
    if chart.thinned || panels.len() * layers > MOST_CHARTS {
        notes.push("Not every point is shown: --summary FILE has them all.".to_owned());
    }
    if sweep.points.iter().any(|point| point.unplayable.is_some()) {
        notes.push("× marks a point with no playable board.".to_owned());
    }
    parts.extend((!notes.is_empty()).then(|| notes.join("\n")));
    parts.join("\n\n")
}

struct Chart<'a> {
    axes: &'a [Axis],
    width: usize,
    /// Whether points were left out for lack of room.
    thinned: bool,
}

fn title(sweep: &Sweep, panel: &Panel, point: &Point) -> String {
    let target = panel.difficulty.target_win_rate.map(|rate| format!(" (target {})", percent(rate)));
    let mut names = vec![panel.difficulty.name.clone() + &target.unwrap_or_default(), panel.bot.title()];
    names.extend(sweep.grid().assignments(point.number).into_iter().skip(2));
    bold(&names.join(", "))
}

impl Chart<'_> {
    /// Evenly spaced places among `count`, no more than there is `room` for.
    fn thin(&mut self, count: usize, room: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        self.thinned |= count > room;
        (0..count).step_by(count.div_ceil(room.max(1)))
    }

    fn curve(&mut self, points: &[&Point]) -> String {
        let knob = self.axes[0].knob().to_string();
        let length = self.width.saturating_sub(knob.len() + 28).clamp(5, 40);
        let scale = format!("0{:>1$}", "100%", length - 1);
        let mut table = Table::new("", &[&knob, "wins", "95% interval", &scale]);
        for index in self.thin(points.len(), MOST_ROWS) {
            let (point, value) = (points[index], &self.axes[0].values()[index]);
            let figures = match point.win_rate() {
                Some(rate) => [Cell::Number(rate.value, percent), Cell::Interval(rate, Estimate::interval)],
                None => [Cell::Value(no_rate(point).to_owned()), Cell::Missing],
            };
            let bar = bar(point.tally.win_rate().value, length);
            table.row(&[&[Cell::Value(value.to_string())], &figures, &[Cell::Value(bar)]]);
        }
        table.text(Some(self.width))
    }

    fn grid(&mut self, points: &[&Point]) -> String {
        let [rows, columns] = [0, 1].map(|axis| {
            let values = self.axes[axis].values().iter();
            values.map(|value| printable(&value.to_string()).into_owned()).collect::<Vec<_>>()
        });
        let widest = |texts: &[String]| texts.iter().map(|text| text.chars().count()).max().unwrap_or(0);
        let (down, across) = (self.axes[0].knob().to_string(), self.axes[1].knob());
        let (margin, cell) = (widest(&rows).max(down.len()), widest(&columns).max(6));
        let shown = self.thin(columns.len(), self.width.saturating_sub(margin) / (cell + 1));
        let heading: String = shown.clone().map(|column| format!(" {:>cell$}", columns[column])).collect();
        let mut lines = vec![format!("{:margin$} {across} →", ""), format!("{down:>margin$}{heading}")];
        for row in self.thin(rows.len(), MOST_ROWS) {
            let cells = shown.clone().map(|column| shaded(points[row * columns.len() + column]));
            let cells: String = cells.map(|text| format!(" {text:>cell$}")).collect();
            lines.push(format!("{:>margin$}{cells}", rows[row]));
        }
        lines.join("\n")
    }
}

/// A bar of `length` characters at a rate of 1, in eighths of a character.
fn bar(rate: f64, length: usize) -> String {
    let eighths = (rate * 8.0 * length as f64).round() as usize;
    let end = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    format!("{:length$}", "█".repeat(eighths / 8) + end)
}

fn no_rate(point: &Point) -> &'static str {
    if point.unplayable.is_some() { "×" } else { "–" }
}

/// A shade and a whole percent, which is rounded as in the page's heat map.
fn shaded(point: &Point) -> String {
    let Some(Estimate { value: rate, .. }) = point.win_rate() else { return no_rate(point).to_owned() };
    let shade = SHADES[((rate * SHADES.len() as f64) as usize).min(SHADES.len() - 1)];
    let figure = match (100.0 * rate).round() {
        0.0 if rate > 0.0 => "<1".to_owned(),
        100.0 if rate < 1.0 => ">99".to_owned(),
        whole => whole.to_string(),
    };
    format!("{shade}{shade}{shade}{figure:>3}")
}

fn legend(sweep: &Sweep) -> String {
    let margins = sweep.points.iter().filter_map(Point::win_rate).map(|rate| (rate.high - rate.low) / 2.0);
    let margin = 100.0 * margins.fold(0.0, f64::max);
    format!("Wins in percent, each ±{margin:.1} or better at 95%. From 20 ░, 40 ▒, 60 ▓, 80 █.")
}
