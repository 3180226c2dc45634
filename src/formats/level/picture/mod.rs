//! PNG mazes: black walls on white, at one or several pixels a cell, as blocks or as lines between the cells.
//!
//! The pixels become [`Shades`] of wall, and those give [`Edges`]. A [`Lattice`] of cells must account for every edge.
//! A picture is read if exactly one does.

mod blocks;
mod edges;
mod lattice;
mod lines;
mod pixels;
mod shades;

use std::path::Path;

use self::edges::Edges;
use self::lattice::{Lattice, Size};
use self::lines::Lines;
use self::pixels::{Colour, Pixels};
use self::shades::Shades;
use super::draft::Draft;
use super::grid::{Alphabet, Grid, polarity};
use super::legend::{Legend, Meaning};
use super::source::side;
use crate::error::{Error, Place, Result};
use crate::game::board::{Cell, Direction};
use crate::game::rules::{Key, Settings, Value};

pub(super) fn read(path: &Path, settings: &Settings, legend: &Legend) -> Result<Draft<'static>> {
    let place = Place::new(path.display());
    let size = [Key::Width, Key::Height].map(|key| settings.get(key).and_then(Value::as_number));
    let draft = Pixels::read(path).and_then(|pixels| draft(&pixels, size, legend, &place));
    draft.map_err(|error| error.at(place))
}

fn draft(pixels: &Pixels, size: Size, legend: &Legend, place: &Place) -> Result<Draft<'static>> {
    let walls = wall_colours(pixels, legend)?;
    let values = shades::measure(pixels, |colour| walls.contains(&colour));
    let (shades, edges) = (Shades::new(pixels, &values), Edges::of(&values, pixels.width));
    let are_white_lines = |lines: Lines| lines.cell > lines.wall + 1.25 && lines.has_inner_walls();
    if !legend.gives_ground() && Lines::of(shades.negative(), &edges.negative()).is_some_and(are_white_lines)
    {
        return Err(Error::input("black is usually a wall, but here it looks like the floor").help(
            "if the white lines are the walls, use --set board.signs.floor=black; \
             if they are the corridors, --set board.signs.wall=black",
        ));
    }
    let (whole, inside) = (shades.whole(), shades.inside_margin());
    let lattice = Lattice::of(shades, &edges, inside.as_ref().unwrap_or(&whole), size)?;
    let Some(inside) = inside else { return sample(pixels, &lattice, legend, place) };
    // A margin of one cell all round may be the outer wall of a maze in the other colours.
    let is_one_cell = |margin: usize| (margin as f64 - lattice.pitch).abs() <= (lattice.pitch / 6.0).max(1.0);
    if !legend.gives_ground()
        && inside
            .iter()
            .zip(&whole)
            .all(|(part, all)| is_one_cell(part.start) && is_one_cell(all.end - part.end))
        && let Ok(lattice) = Lattice::of(shades, &edges, &whole, [None; 2])
        && let Ok(draft) = sample(pixels, &lattice, legend, place)
        && lattice.sides.is_none()
        && polarity::looks_inverted(&draft)
    {
        return Ok(draft);
    }
    let mut draft = sample(pixels, &lattice, legend, place)?;
    draft.reading.skipped.push("the margin".to_owned());
    Ok(draft)
}

/// The colours whose outlines show where the cells are. A hue without a meaning counts if there is more of it than of
/// black, so that a maze with blue walls is refused for its colour and not for its shape.
fn wall_colours(pixels: &Pixels, legend: &Legend) -> Result<Vec<Colour>> {
    let mut counts = [0_usize; Colour::ALL.len()];
    pixels.tones().for_each(|(colour, _)| counts[colour as usize] += 1);
    let dark = counts[Colour::Black as usize] + counts[Colour::Grey as usize];
    let (alphabet, mut walls) = (Alphabet::of_picture(), Vec::new());
    for colour in Colour::ALL {
        let is_common = colour.is_hue() && counts[colour as usize] > dark;
        let meaning = alphabet.meaning(colour.name(), legend)?;
        walls.extend(meaning.map_or(is_common, |meaning| meaning == Meaning::Wall).then_some(colour));
    }
    Ok(walls)
}

/// Takes each cell's sign from the pixel in its middle.
fn sample(pixels: &Pixels, lattice: &Lattice, legend: &Legend, place: &Place) -> Result<Draft<'static>> {
    let Lattice { middles: [across, down], sides, pitch } = lattice;
    let (width, height) = (side("width", across.len() as u64)?, side("height", down.len() as u64)?);
    let mut grid = Grid::new(width, height);
    down.iter().for_each(|&y| grid.push_row(across.iter().map(|&x| pixels.at(x, y).name())));
    let place = place.clone();
    let mut draft = grid.into_draft(legend, |_| Alphabet::of_picture(), move |_| place.clone())?;
    let unit = if *pitch == 1.0 { "pixel" } else { "pixels" };
    draft.reading.format += &format!(", {} {unit} a cell", (10.0 * pitch).round() / 10.0);
    let Some([upright, level]) = sides else { return Ok(draft) };
    draft.reading.format += ", with thin walls";
    draft.other_floor = None;
    for (row, y) in (0..height).zip(0..) {
        for (col, x) in (0..width).zip(0..) {
            let closed = [level[y][x], upright[x + 1][y], level[y + 1][x], upright[x][y]];
            for (way, is_closed) in Direction::ALL.into_iter().zip(closed) {
                draft.draw_side(Cell::new(col, row), way, is_closed);
            }
        }
    }
    Ok(draft)
}
