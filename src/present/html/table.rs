//! Tables, with bars for rates. They are part of the markup, so they show where scripts do not run.

use askama::Template;

use crate::present::table::{Band, Cell, Table};
use crate::text::{grouped, percent};

/// Nobody reads more, and the page must stay small. A band's name counts as a row.
const MOST_ROWS: usize = 600;

#[derive(Template)]
#[template(path = "present/html/templates/table.html", whitespace = "suppress")]
struct Markup<'a> {
    table: &'a Table,
    /// Each band that is shown, with those of its rows that are.
    bands: Vec<(&'a Band, &'a [Vec<Cell>])>,
    left_out: u64,
}

impl Table {
    pub(super) fn html(&self) -> String {
        let (mut bands, mut room, mut left_out) = (Vec::new(), MOST_ROWS, 0);
        for band in self.bands.iter().filter(|band| !band.rows.is_empty()) {
            room = room.saturating_sub(usize::from(!band.name.is_empty()));
            let (shown, rest) = band.rows.split_at(room.min(band.rows.len()));
            bands.extend((!shown.is_empty()).then_some((band, shown)));
            (room, left_out) = (room - shown.len(), left_out + rest.len() as u64);
        }
        Markup { table: self, bands, left_out }.to_string()
    }

    /// How to read its bars.
    pub(super) fn legend(&self) -> &'static str {
        let has = |wanted: fn(&Cell) -> bool| self.rows().flatten().any(wanted);
        match has(Cell::is_picture) {
            _ if has(|cell| matches!(cell, Cell::Bar(_, Some(_)))) => {
                "A whisker spans the interval, and ▼ marks the target."
            }
            true => "A whisker spans the interval.",
            false => "",
        }
    }
}

fn class(cell: &Cell) -> &'static str {
    match cell {
        _ if cell.is_text() => "text",
        _ if cell.is_picture() => "graphic",
        _ => "figure",
    }
}

/// A share of a bar's length, as CSS.
fn along(share: &f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Where a difference lies along a bar that has zero in its middle.
fn beside_zero(difference: &f64, reach: &f64) -> String {
    along(&(0.5 + difference / reach / 2.0))
}
