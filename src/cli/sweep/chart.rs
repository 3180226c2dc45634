//! A sweep in characters: a curve for one key, and shaded grids for more.

use mazesim::analysis::balance::{Axis, Panel, Point, Sweep};
use mazesim::text::{counted, percent, printable};

use crate::cli::table::Table;

const MOST_ROWS: usize = 61;
const MOST_CHARTS: usize = 24;
const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];

pub fn draw(sweep: &Sweep) -> String {
    let width = console::Term::stdout().size_checked().map_or(120, |(_, columns)| columns.into());
    let mut chart = Chart { axes: &sweep.axes, width, thinned: false };
    // Each combination of the keys beyond the second gets a grid of its own.
    let layers: usize = sweep.axes.iter().skip(2).map(|axis| axis.values().len()).product();
    let all = sweep.panels.iter().flat_map(|panel| (0..layers).map(move |layer| (panel, layer)));
    let mut parts = Vec::new();
    for (panel, layer) in all.take(MOST_CHARTS) {
        let points: Vec<&Point> = panel.points.iter().skip(layer).step_by(layers).collect();
        let body = if sweep.axes.len() == 1 { chart.curve(&points) } else { chart.grid(&points) };
        parts.push(format!("{}\n{body}", chart.title(panel, points[0])));
    }
    let mut notes = Vec::new();
    if sweep.axes.len() > 1 {
        notes.push(legend(sweep));
    }
    if chart.thinned || sweep.panels.len() * layers > MOST_CHARTS {
        notes.push("Not every point is shown: --summary FILE has them all.".to_owned());
    }
    notes.extend(chart.unplayable(sweep));
    parts.extend((!notes.is_empty()).then(|| notes.join("\n")));
    parts.join("\n\n")
}

struct Chart<'a> {
    axes: &'a [Axis],
    width: usize,
    /// Whether points were left out for lack of room.
    thinned: bool,
}

impl Chart<'_> {
    fn title(&self, panel: &Panel, point: &Point) -> String {
        let target = panel.target_win_rate.map(|rate| format!(" (target {})", percent(rate)));
        let mut names = vec![panel.difficulty.clone() + &target.unwrap_or_default(), panel.bot.title()];
        names.extend(self.assignments(point).skip(2));
        console::style(printable(&names.join(", "))).bold().to_string()
    }

    fn assignments(&self, point: &Point) -> impl Iterator<Item = String> {
        self.axes.iter().zip(&point.values).map(|(axis, value)| format!("{}={value}", axis.knob()))
    }

    /// Evenly spaced places among `count`, no more than there is `room` for.
    fn thin(&mut self, count: usize, room: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        self.thinned |= count > room;
        (0..count).step_by(count.div_ceil(room.max(1)))
    }

    fn curve(&mut self, points: &[&Point]) -> String {
        let knob = self.axes[0].knob().to_string();
        let length = self.width.saturating_sub(knob.len() + 28).clamp(5, 40);
        let scale = format!("0{:>1$}", "100%", length - 1);
        let mut table = Table::new(0, [&knob, "wins", "95% interval", &scale]);
        for point in self.thin(points.len(), MOST_ROWS).map(|index| points[index]) {
            let cells = match point.win_rate() {
                Some(rate) => [percent(rate.value), rate.interval(), bar(rate.value, length)],
                None if point.unplayable.is_some() => ["×", "unplayable", ""].map(String::from),
                None => ["–", "", ""].map(String::from),
            };
            table.row([point.values[0].to_string()].into_iter().chain(cells));
        }
        table.to_string()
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

    fn unplayable(&self, sweep: &Sweep) -> Option<String> {
        let mut failures = sweep.points().filter_map(|point| Some((point, point.unplayable.as_ref()?)));
        let (first, error) = failures.next()?;
        let (count, place) = (counted(1 + failures.count() as u64, "point"), self.assignments(first));
        let place = place.collect::<Vec<_>>().join(" ");
        let note = format!("× marks {count} with no playable board. At {place}: {}", error.cause());
        Some(printable(&note).into_owned())
    }
}

/// A bar of `length` characters at a rate of 1, in eighths of a character.
fn bar(rate: f64, length: usize) -> String {
    let eighths = (rate * 8.0 * length as f64).round() as usize;
    let end = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    format!("{:length$}", "█".repeat(eighths / 8) + end)
}

fn shaded(point: &Point) -> String {
    let Some(rate) = point.win_rate() else {
        return if point.unplayable.is_some() { "×" } else { "–" }.to_owned();
    };
    let shade = SHADES[((rate.value * SHADES.len() as f64) as usize).min(SHADES.len() - 1)];
    format!("{shade}{shade}{shade}{:3.0}", 100.0 * rate.value)
}

fn legend(sweep: &Sweep) -> String {
    let margins = sweep.points().filter_map(Point::win_rate).map(|rate| (rate.high - rate.low) / 2.0);
    let margin = 100.0 * margins.fold(0.0, f64::max);
    format!("Wins in percent, each ±{margin:.1} or better at 95%. From 20 ░, 40 ▒, 60 ▓, 80 █.")
}
