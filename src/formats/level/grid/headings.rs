//! The lines around a grid that are not its rows: titles, notes and its size.

use crate::error::Result;
use crate::formats::level::draft::{Draft, Role};
use crate::formats::level::reading::{listed, quoted};
use crate::formats::level::source::Source;

/// How many lines of text may stand above a grid, and how many below.
const MOST_LINES: usize = 32;

#[derive(Default)]
pub(super) struct Headings<'a> {
    texts: Vec<&'a str>,
    /// The text that stands right above the grid, which may name its columns.
    pub last_above: Option<&'a str>,
    /// The numbers of the size lines, each with its line.
    size: Vec<(u64, &'a str)>,
    /// A line of numbers after the size that is no row, as puzzle inputs give the start and the goal.
    cells: Option<&'a str>,
}

impl<'a> Headings<'a> {
    /// Takes them off both ends of `lines`, with the blank lines between. `length` counts a line's cells.
    pub fn take(
        lines: &mut Vec<&'a str>,
        is_text: &dyn Fn(&str) -> bool,
        length: &dyn Fn(&str) -> usize,
    ) -> Self {
        let (mut headings, mut rest) = (Self::default(), &lines[..]);
        while let [above @ .., line] = rest
            && !above.is_empty()
            && headings.texts.len() < MOST_LINES
            && (length(line) == 0 || is_text(line))
        {
            headings.texts.extend((length(line) > 0).then_some(line));
            rest = above;
        }
        while let [line, below @ ..] = rest
            && let Some(&last) = below.last()
            && headings.texts.len() < 2 * MOST_LINES
        {
            // In a grid of numbers, a size must differ from a row in its length, or else give the height.
            let is_no_row = |numbers: &Vec<u64>| {
                length(line) != length(last)
                    || !last.contains(|sign: char| sign.is_ascii_digit())
                    || (numbers.contains(&2) && numbers.len() == 2 && numbers.contains(&(below.len() as u64)))
            };
            match size_in(line).filter(|numbers| headings.size.len() < 2 && is_no_row(numbers)) {
                Some(numbers) => headings.size.extend(numbers.into_iter().map(|number| (number, *line))),
                None if length(line) == 0 => {}
                None if is_text(line) => headings.texts.push(headings.last_above.insert(line)),
                None => break,
            }
            rest = below;
        }
        if let [line, below @ ..] = rest
            && !headings.size.is_empty()
            && is_coordinates(line)
            && 2 * below.iter().filter(|row| length(row) == length(line)).count() < below.len()
        {
            headings.cells = Some(line);
        }
        *lines = rest.to_vec();
        headings
    }

    /// Refuses bare coordinates, since nothing says whether the row comes first, or whether they count from 0.
    pub fn check_cells(&self, source: &Source) -> Result<()> {
        let Some(line) = self.cells else { return Ok(()) };
        Err(source.fault_in(line, "this line is not as long as the rows, and may give a start or a goal").help(
            "delete such lines, and use --set board.start=COL,ROW and --set board.goal=COL,ROW, counted from 0; \
             if it is a row, make it as long as the others",
        ))
    }

    /// Refuses a size that is not the grid's, in either order.
    pub fn check_size(&self, source: &Source, width: u16, height: u16) -> Result<()> {
        let (numbers, sides) = (self.size.iter().map(|&(number, _)| number), [width, height].map(u64::from));
        match self.size[..] {
            [] => Ok(()),
            [(side, _)] if sides.contains(&side) => Ok(()),
            _ if numbers.clone().eq(sides) || numbers.rev().eq(sides) => Ok(()),
            [(_, line), ..] => Err(source
                .fault_in(
                    line,
                    format!("this line is neither a row nor the size of the {width}×{height} grid below"),
                )
                .help("check that the file is whole; then correct the line, or delete it")),
        }
    }

    /// Records them as skipped, with a notice if one gives the cell of an end that the grid lacks.
    pub fn note(mut self, draft: &mut Draft) {
        note_ends(self.texts.iter().copied(), draft);
        self.size.dedup_by_key(|(_, line)| line.as_ptr());
        let sizes = self.size.iter().map(|(_, line)| format!("the size {}", quoted(line.trim())));
        draft.reading.skipped.extend(self.texts.iter().map(|line| quoted(line.trim())).chain(sizes));
    }
}

/// Names those of the lines around a grid that give the cell of an end, if the grid lacks one.
pub(super) fn note_ends<'a>(lines: impl Iterator<Item = &'a str>, draft: &mut Draft) {
    let ends = Vec::from_iter(lines.filter(|line| gives_an_end(line)).map(|line| quoted(line.trim())));
    if !(ends.is_empty() || draft.has(Role::Start) && draft.has(Role::Goal)) {
        let ends = listed(ends.into_iter());
        draft.reading.notices.push(format!("passed over {ends}; only board.start and board.goal give cells"));
    }
}

/// Whether a line is like `start: 3,1`.
pub(super) fn gives_an_end(line: &str) -> bool {
    let numbers = line.split(|sign: char| !sign.is_ascii_digit()).filter(|number| !number.is_empty());
    let is_end =
        |word: &str| ["start", "goal", "end", "exit", "finish"].contains(&word.to_lowercase().as_str());
    numbers.count() >= 2 && line.split(|sign: char| !sign.is_alphabetic()).any(is_end)
}

/// Whether a line is like `3 1`, or `3 1 0 4`.
fn is_coordinates(line: &str) -> bool {
    let mut words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    matches!(words.clone().count(), 2 | 4)
        && words.all(|word| word.parse::<u16>().is_ok())
        && !line.trim_end().ends_with([',', ';'])
}

/// The numbers of a line such as `12`, `7 8` or `7x8`.
fn size_in(line: &str) -> Option<Vec<u64>> {
    let words = line.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|word| !word.is_empty());
    let number = |word: &str| word.parse().ok().filter(|_| word.len() <= 5 && !word.starts_with(['0', '+']));
    words.take(3).map(number).collect::<Option<Vec<u64>>>().filter(|numbers| matches!(numbers.len(), 1 | 2))
}
