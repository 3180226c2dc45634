//! A sweep's grid, as `sweep.js` reads it.

use serde::Serialize;

use super::packed::Packed;
use crate::analysis::balance::{Panel, Point, Sweep};
use crate::game::engine::Outcome;
use crate::text::printable;

#[derive(Serialize)]
pub(super) struct SweepData {
    axes: Vec<AxisData>,
    series: Vec<Series>,
    /// The series that the headline is about.
    first: usize,
    games: u64,
}

#[derive(Serialize)]
struct AxisData {
    name: String,
    values: Vec<String>,
}

#[derive(Serialize)]
struct Series {
    name: String,
    target: Option<f64>,
    rates: Packed<3>,
}

impl SweepData {
    pub fn new(sweep: &Sweep) -> Self {
        let axes = sweep.axes.iter().map(|axis| AxisData {
            name: axis.knob().to_string(),
            values: axis.values().iter().map(|value| printable(&value.to_string()).into_owned()).collect(),
        });
        let series = sweep.panels().into_iter().map(|Panel { difficulty, bot, points }| Series {
            name: printable(&format!("{}, {}", difficulty.name, bot.title())).into_owned(),
            target: difficulty.target_win_rate,
            rates: points.iter().map(rate).collect(),
        });
        let games = sweep.points.iter().map(|point| point.tally.games()).max().unwrap_or(0);
        Self {
            axes: axes.collect(),
            series: series.collect(),
            first: sweep.leading_panel().unwrap_or(0),
            games,
        }
    }
}

/// One more than the wins, and the interval in thousandths. An unplayable point is all zeros.
fn rate(point: &Point) -> [u64; 3] {
    let thousandths = |rate: f64| (1000.0 * rate).round() as u64;
    let wins = point.tally.count(Outcome::Win);
    point.win_rate().map_or([0; 3], |rate| [wins + 1, thousandths(rate.low), thousandths(rate.high)])
}
