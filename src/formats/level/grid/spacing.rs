//! Whether the spaces in a grid of characters part its cells, or are floor.

use super::signs;
use crate::error::Result;
use crate::formats::level::source::{Source, dedented};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    /// A cell stands at every so many characters.
    Every(usize),
    /// Each character is a cell, though single walls stand as evenly as if spaces parted the cells.
    Pillars,
}

impl Spacing {
    /// Refuses rows that could be either.
    pub fn of(source: &Source, rows: &[&str], margin: usize, has_dots: bool) -> Result<Self> {
        let step = common_step(rows, margin);
        if step == 1 || rows.iter().all(|row| row.chars().all(|sign| " SGNsgn".contains(sign))) {
            return Ok(Self::Every(1));
        }
        if has_dots && step == 2 {
            return Ok(Self::Every(step));
        }
        let lines = rows.iter().copied().filter(|row| !row.is_empty());
        let cells: Vec<Vec<&str>> =
            lines.clone().map(|row| signs(dedented(row, margin), step).collect()).collect();
        if cells.iter().all(|row| row.len() >= 3 && !row.contains(&" "))
            && (has_dots || cells.len() == rows.len())
        {
            return Ok(Self::Every(step));
        }
        // A few marks and pillars on a floor of spaces may line up by chance, but seldom three in a row.
        let has_run =
            |row: &[&str]| row.windows(3).any(|run| run[0] != " " && run[0] == run[1] && run[1] == run[2]);
        let Some((line, _)) = lines.zip(&cells).find(|(_, row)| has_run(row)) else {
            return Ok(Self::Every(1));
        };
        let is_wall = |sign: &str| !" SGNsgn".contains(sign);
        let touch = |pair: &[Vec<&str>]| pair[0].iter().zip(&pair[1]).any(|(a, b)| is_wall(a) && is_wall(b));
        let is_outer_wall = |row: &[&str]| {
            matches!(row, [first, .., last] if is_wall(first) && is_wall(last))
                && row.iter().filter(|&&sign| sign == " ").count() <= 2
        };
        if !has_dots && !cells.windows(2).any(touch) {
            Ok(Self::Pillars)
        } else if has_dots || (is_outer_wall(&cells[0]) && is_outer_wall(&cells[cells.len() - 1])) {
            Ok(Self::Every(step))
        } else {
            Err(source
                .fault_in(line, "the spaces between these walls may be floor, or only part the cells")
                .help("write every cell of floor as a dot"))
        }
    }

    /// The characters from one cell to the next.
    pub fn step(self) -> usize {
        if let Self::Every(step) = self { step } else { 1 }
    }
}

/// The greatest number that divides the column of every sign.
fn common_step(rows: &[&str], margin: usize) -> usize {
    let mut step = 0;
    for row in rows {
        for (mut column, _) in
            dedented(row, margin).trim_end().chars().enumerate().filter(|&(_, sign)| sign != ' ')
        {
            while column != 0 {
                (step, column) = (column, step % column);
            }
            if step == 1 {
                return 1;
            }
        }
    }
    step.max(1)
}
