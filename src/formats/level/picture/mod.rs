//! PNG mazes: black walls on white, at one or several pixels a cell, as blocks or as thin lines.

mod lattice;
mod pixels;

use std::path::Path;

use self::lattice::{Lattice, Window};
use self::pixels::{Colour, Pixels};
use super::draft::Draft;
use super::grid::{Alphabet, Grid, polarity};
use super::legend::{Legend, Meaning};
use super::source::side;
use crate::error::{Error, Place, Result};
use crate::game::board::{Cell, Direction};

pub(super) fn read(path: &Path, legend: &Legend) -> Result<Draft<'static>> {
    let place = Place::new(path.display());
    let draft = Pixels::read(path).and_then(|pixels| draft(&pixels, legend, &place));
    draft.map_err(|error| error.at(place))
}

fn draft(pixels: &Pixels, legend: &Legend, place: &Place) -> Result<Draft<'static>> {
    let is_inverted = Alphabet::of_picture().meaning("white", legend)? == Some(Meaning::Wall);
    let [ink, paper] =
        if is_inverted { [Colour::White, Colour::Black] } else { [Colour::Black, Colour::White] };
    let whole = [0..pixels.width, 0..pixels.height];
    if !legend.gives_ground() {
        let window = lattice::inside_margin(pixels, paper, ink).unwrap_or_else(|| whole.clone());
        if Lattice::of(pixels, &window, paper).has_lines_on(pixels, ink) {
            return Err(Error::input("black is usually a wall, but here it looks like the floor")
                .help("if the white lines are the walls, use --set board.signs.floor=black"));
        }
    }
    let Some(inside) = lattice::inside_margin(pixels, ink, paper) else {
        return sample(pixels, &whole, ink, legend, place);
    };
    // A margin of one cell all round may be the outer wall of a maze in the other colours.
    let cell = Lattice::of(pixels, &inside, ink).pitch.round() as usize;
    if !legend.gives_ground()
        && inside == whole.clone().map(|all| cell..all.end.saturating_sub(cell))
        && let Ok(draft) = sample(pixels, &whole, ink, legend, place)
        && polarity::looks_inverted(&draft)
    {
        return Ok(draft);
    }
    let mut draft = sample(pixels, &inside, ink, legend, place)?;
    draft.reading.skipped.push("the margin".to_owned());
    Ok(draft)
}

/// Takes each cell's sign from the pixel in its middle.
fn sample(
    pixels: &Pixels,
    window: &Window,
    ink: Colour,
    legend: &Legend,
    place: &Place,
) -> Result<Draft<'static>> {
    let Lattice { middles: [across, down], lines, pitch, is_too_fine } = Lattice::of(pixels, window, ink);
    // Only a legend of walls alone insists. One that names the floor was given to settle colours, not the cells' size.
    if is_too_fine && legend.for_the_rest() != Some(Meaning::Floor) {
        let (columns, rows, ink) = (across.len(), down.len(), ink.name());
        return Err(Error::input("no grid of cells fits the picture's walls").help(format!(
            "crop it to the maze, and save it without axes, frame, grid lines or text; or, if it really has \
             {columns}×{rows} cells, set board.signs.wall={ink} and no board.signs.floor"
        )));
    }
    let (width, height) = (side("width", across.len() as u64)?, side("height", down.len() as u64)?);
    let mut grid = Grid::new(width, height);
    down.iter().for_each(|&y| grid.push_row(across.iter().map(|&x| pixels.at(x, y).name())));
    let place = place.clone();
    let mut draft = grid.into_draft(legend, |_| Alphabet::of_picture(), move |_| place.clone())?;
    let unit = if pitch == 1.0 { "pixel" } else { "pixels" };
    draft.reading.format += &format!(", {} {unit} a cell", (10.0 * pitch).round() / 10.0);
    let Some([upright, level]) = lines else { return Ok(draft) };
    draft.reading.format += ", with thin walls";
    draft.other_floor = None;
    for (row, (&y, sides)) in (0..).zip(down.iter().zip(level.windows(2))) {
        for (col, (&x, ends)) in (0..).zip(across.iter().zip(upright.windows(2))) {
            // A smoothed line may be dark in only one of the pixels across it.
            let [up, down] = [0, 1].map(|side| sides[side].clone().any(|y| pixels.at(x, y).is_like(ink)));
            let [left, right] = [0, 1].map(|end| ends[end].clone().any(|x| pixels.at(x, y).is_like(ink)));
            for (way, is_closed) in Direction::ALL.into_iter().zip([up, right, down, left]) {
                draft.draw_side(Cell::new(col, row), way, is_closed);
            }
        }
    }
    Ok(draft)
}
