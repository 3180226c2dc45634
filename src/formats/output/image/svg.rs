//! SVG, with a cell as the unit and each straight stretch of wall as one stroke.

use std::io::{self, Write};

use super::{Image, Ink, Mark, PALETTE, shapes};
use crate::game::board::{Cell, Direction};

impl Image<'_> {
    /// Writes the image as an SVG file.
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let (cols, rows) = (self.board.width(), self.board.height());
        let (width, height) = self.size();
        let (wall, floor) = (colour(Ink::Wall), colour(Ink::Floor));
        // The margin holds the outer half of the frame.
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-.0625 -.0625 {cols}.125 {rows}.125">"#
        )?;
        writeln!(out, "<title>A board of {cols}×{rows} cells</title>")?;
        writeln!(
            out,
            r#"<rect width="{cols}" height="{rows}" fill="{floor}" stroke="{wall}" stroke-width=".125"/>"#
        )?;
        write!(out, r#"<path fill="{wall}" shape-rendering="crispEdges" d="M0 0"#)?;
        for row in 0..rows {
            let mut blocks = runs(cols, |col| self.board.is_blocked(Cell::new(col, row)));
            blocks.try_for_each(|(col, length)| write!(out, "M{col} {row}h{length}v1H{col}z"))?;
        }
        writeln!(out, r#""/>"#)?;
        if self.has_thin_walls {
            self.write_thin_walls(out)?;
        }
        if !self.route.is_empty() {
            self.write_route(out)?;
        }
        for (mark, cells) in &self.patrols {
            let points =
                Vec::from_iter(cells.iter().map(|Cell { col, row }| format!("{col}.5,{row}.5"))).join(" ");
            let style = r#"fill="none" stroke-width=".1" stroke-linejoin="round""#;
            writeln!(out, r#"<polygon {style} stroke="{}" points="{points}"/>"#, colour(mark.ink()))?;
        }
        for (&Cell { col, row }, &mark) in &self.marks {
            let shape = match mark {
                Mark::Start | Mark::Goal => {
                    format!(r#"rect x="{col}.17" y="{row}.17" width=".66" height=".66""#)
                }
                Mark::Npc => format!(r#"path d="M{col}.5 {row}.1l.4 .4-.4 .4-.4-.4z""#),
                Mark::Kind(place) => {
                    let corners =
                        Vec::from_iter(shapes::corners(place).iter().map(|[x, y]| format!("{x},{y}")));
                    let to_cell = format!("translate({col}.5 {row}.5)scale(.009)");
                    format!(r#"polygon transform="{to_cell}" points="{}""#, corners.join(" "))
                }
                Mark::Player => format!(r#"circle cx="{col}.5" cy="{row}.5" r=".38""#),
            };
            writeln!(out, r#"<{shape} fill="{}"/>"#, colour(mark.ink()))?;
        }
        writeln!(out, "</svg>")
    }

    fn write_thin_walls(&self, out: &mut dyn Write) -> io::Result<()> {
        let (cols, rows) = (self.board.width(), self.board.height());
        let is_closed = |col, row, way| !self.board.sides(Cell::new(col, row)).has(way);
        let wall = colour(Ink::Wall);
        write!(out, r#"<path fill="none" stroke="{wall}" stroke-width=".125" stroke-linecap="square" d=""#)?;
        for row in 1..rows {
            let mut walls = runs(cols, |col| is_closed(col, row, Direction::Up));
            walls.try_for_each(|(col, length)| write!(out, "M{col} {row}h{length}"))?;
        }
        for col in 1..cols {
            let mut walls = runs(rows, |row| is_closed(col, row, Direction::Left));
            walls.try_for_each(|(row, length)| write!(out, "M{col} {row}v{length}"))?;
        }
        writeln!(out, r#""/>"#)
    }

    fn write_route(&self, out: &mut dyn Write) -> io::Result<()> {
        let (Cell { col, row }, ink) = (self.board.start(), colour(Ink::Route));
        write!(
            out,
            r#"<path fill="none" stroke="{ink}" stroke-width=".25" stroke-linejoin="round" d="M{col}.5 {row}.5"#
        )?;
        for stretch in self.route.chunk_by(|a, b| a == b) {
            write!(out, "{}{}", ["v-", "h", "v", "h-"][stretch[0] as usize], stretch.len())?;
        }
        writeln!(out, r#""/>"#)
    }
}

/// The beginning and the length of each stretch of `0..count` that passes a test.
fn runs(count: u16, passes: impl Fn(u16) -> bool) -> impl Iterator<Item = (u16, u16)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let first = (end..count).find(|&at| passes(at))?;
        end = (first..count).find(|&at| !passes(at)).unwrap_or(count);
        Some((first, end - first))
    })
}

fn colour(ink: Ink) -> String {
    let [red, green, blue] = PALETTE[ink as usize];
    format!("#{red:02x}{green:02x}{blue:02x}")
}
