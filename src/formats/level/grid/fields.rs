//! Grids whose cells are parted by separators, as spreadsheets, NumPy and pandas save them.

use super::headings::Headings;
use super::{Alphabet, Grid, empty_rows};
use crate::error::Result;
use crate::formats::level::draft::Draft;
use crate::formats::level::legend::{Legend, plain};
use crate::formats::level::source::{Source, usual_length};
use crate::game::board::Cell;

const SEPARATORS: [char; 4] = [';', '\t', ',', '|'];

/// How a line falls into cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    At(char),
    AtBlanks,
}

impl Split {
    /// What most of the first lines have, or `None` if that is a character for each cell.
    pub fn of(source: &Source) -> Option<Self> {
        let is_sheet = matches!(source.ending().as_str(), "csv" | "tsv");
        let votes: Vec<_> =
            source.filled_lines().take(64).map(|line| Self::of_line(line.trim(), is_sheet)).collect();
        votes.iter().copied().max_by_key(|vote| votes.iter().filter(|&other| other == vote).count())?
    }

    fn of_line(line: &str, is_sheet: bool) -> Option<Self> {
        let is_number = |field: &str| {
            field.contains(|sign: char| sign.is_ascii_digit()) && plain(field).parse::<f64>().is_ok()
        };
        let is_cell = |field: &str| field.chars().nth(1).is_none() || is_number(field);
        let Some(separator) = SEPARATORS.into_iter().find(|&separator| line.contains(separator)) else {
            let mut fields = Self::AtBlanks.fields(line);
            let is_row = fields.clone().any(is_number)
                && fields.all(|field| is_cell(field) && field != "#" && field != "%");
            return (is_row && line.contains(' ')).then_some(Self::AtBlanks);
        };
        // Outside a spreadsheet, a bar or a comma may be a sign itself.
        let mut fields = Self::At(separator).fields(line);
        let is_row = (separator != '|' || fields.clone().any(is_number))
            && fields.all(|field| is_cell(field) || field.chars().all(char::is_alphabetic));
        (is_sheet || is_row).then_some(Self::At(separator))
    }

    /// Each cell, without the blanks and quotes around it.
    pub fn fields(self, line: &str) -> impl Iterator<Item = &str> + Clone {
        let parts = line.split(move |sign: char| match self {
            Self::At(separator) => sign == separator,
            Self::AtBlanks => sign.is_whitespace(),
        });
        parts.filter(move |part| self != Self::AtBlanks || !part.is_empty()).map(|part| {
            match part.as_bytes() {
                [sign] if sign.is_ascii_alphanumeric() => part,
                _ => part.trim_matches(|sign: char| sign.is_whitespace() || sign == '"' || sign == '\''),
            }
        })
    }

    /// The cells up to the last that is not empty. Those after it are a spreadsheet's padding.
    fn length(self, line: &str) -> usize {
        self.fields(line).zip(1..).filter(|(field, _)| !field.is_empty()).last().map_or(0, |(_, count)| count)
    }
}

pub(super) fn read<'a>(source: &'a Source, split: Split, legend: &Legend) -> Result<Draft<'a>> {
    let mut rows = source.rows(source.filled_lines(), 3)?;
    let sample = rows[rows.len() / 2..]
        .iter()
        .copied()
        .take(3)
        .max_by_key(|row| split.length(row))
        .unwrap_or_default();
    let is_text = |line: &str| is_heading(line, sample, split, legend);
    let headings = Headings::take(&mut rows, &is_text, &|line| split.length(line));
    headings.check_cells(source)?;
    let has_numbered_columns = rows.len() > 1 && numbers_columns(source, &rows, split, legend)?;
    // Row numbers stand under a corner that is empty, or has a name among numbers.
    let header = if has_numbered_columns { Some(rows[0]) } else { headings.last_above };
    let corner = header.and_then(|header| split.fields(header).next());
    let has_corner =
        corner.is_some_and(|corner| corner.is_empty() || (has_numbered_columns && is_word(corner)));
    rows.drain(..usize::from(has_numbered_columns));
    let filled = || rows.iter().filter(|row| split.fields(row).any(|field| !field.is_empty()));
    let margin =
        filled().map(|row| split.fields(row).take_while(|field| field.is_empty()).count()).min().unwrap_or(0);
    let firsts: Vec<&str> = filled().map(|row| split.fields(row).nth(margin).unwrap_or_default()).collect();
    let has_numbered_rows = is_numbering(&firsts, has_corner && margin == 0);
    let check = |width, height| headings.check_size(source, width, height);
    let skip = margin + usize::from(has_numbered_rows);
    let mut draft = read_rows(source, rows.clone(), split, skip, legend, &check)?;
    let is_empty = |line: &str| split.fields(line).all(str::is_empty);
    empty_rows::check_between(source, &rows, &is_empty, &draft)?;
    let has_empty_cell =
        |row: &&str| split.fields(row).skip(skip).take(draft.size().0.into()).any(str::is_empty);
    // The search for an empty cell reads the whole grid, so it comes second.
    if let Err(error) = empty_rows::check_around(source, &rows, &is_empty, &draft)
        && filled().any(has_empty_cell)
    {
        return Err(error);
    }
    headings.note(&mut draft);
    draft.reading.skipped.extend(has_numbered_columns.then(|| "the columns' numbers".to_owned()));
    draft.reading.skipped.extend(has_numbered_rows.then(|| "the rows' numbers".to_owned()));
    Ok(draft)
}

/// Reads lines that are all rows, without their first `skip` cells. `check` sees the width and the height first.
pub(super) fn read_rows<'a>(
    source: &'a Source,
    rows: Vec<&'a str>,
    split: Split,
    skip: usize,
    legend: &Legend,
    check: &dyn Fn(u16, u16) -> Result<()>,
) -> Result<Draft<'a>> {
    let cells = move |row: &'a str| split.fields(row).skip(skip);
    let mut rows: Vec<(&str, usize)> =
        rows.into_iter().map(|row| (row, split.length(row).saturating_sub(skip))).collect();
    let lengths: Vec<usize> = rows.iter().map(|&(_, length)| length).filter(|&length| length > 0).collect();
    let (longest, usual) = (lengths.iter().copied().max().unwrap_or(0), usual_length(&lengths));
    // Where cells are left empty, a row may end early or be all empty. Elsewhere an empty row is no row.
    let has_gap = |&(row, length): &(&'a str, usize)| cells(row).take(length).any(str::is_empty);
    let is_padded = |&(row, _): &(&'a str, usize)| cells(row).nth(longest - 1).is_some();
    let has_empty_ends = lengths.iter().any(|&length| length < longest) && rows.iter().all(is_padded);
    if !has_empty_ends && !rows.iter().any(has_gap) {
        rows.retain(|&(_, length)| length > 0);
        if let Some(&(row, found)) = rows.iter().find(|&&(_, length)| length != usual) {
            let place = cells(row).nth(usual).unwrap_or(&row[row.trim_end().len()..]);
            return Err(source.ragged(place, "cell", found, usual));
        }
    }
    let rows = source.rows(rows.into_iter().map(|(row, _)| row), 1)?;
    let width = source.width(rows[0], longest)?;
    check(width, rows.len() as u16)?;
    let mut grid = Grid::new(width, rows.len() as u16);
    rows.iter().for_each(|row| grid.push_row(cells(row)));
    let locate = move |cell: Cell| {
        let row = rows[usize::from(cell.row)];
        source.place_of(cells(row).nth(cell.col.into()).unwrap_or(&row[row.len()..]))
    };
    grid.into_draft(legend, |signs| Alphabet::of_text(signs, legend, false), locate)
}

/// Whether a line is a title, a note or the columns' names, in a grid of which `row` is a row.
fn is_heading(line: &str, row: &str, split: Split, legend: &Legend) -> bool {
    let mut names: Vec<&str> = split.fields(line).filter(|field| !field.is_empty()).collect();
    let is_letter = |(name, letter): (&&str, char)| name.eq_ignore_ascii_case(&letter.to_string());
    let is_alphabet = names.iter().zip('A'..='Z').all(is_letter);
    if is_alphabet && names.len() > 2 {
        return true;
    }
    if split != Split::AtBlanks && names.iter().any(|name| legend.names(name)) {
        return false;
    }
    let (count, words) = (names.len(), names.iter().filter(|name| is_word(name)).count());
    if split.length(line) != split.length(row) || split == Split::AtBlanks {
        return words > 0 && 3 * words >= count;
    }
    // The columns' names are words that differ, unless the cells are no words at all, and none is a sign.
    let has_sign = names.iter().any(|name| ["S", "G", "N", "0", "1"].contains(name));
    names.sort_unstable();
    names.dedup();
    let is_apart = names.len() == count || !split.fields(row).any(is_word);
    !has_sign && is_apart && (2 * words >= count || (is_alphabet && count == 2))
}

fn is_word(field: &str) -> bool {
    field.chars().nth(1).is_some()
        && field.contains(char::is_alphabetic)
        && plain(field).parse::<f64>().is_err()
}

/// Whether the first row numbers the columns, after an empty or named corner or without one.
fn numbers_columns(source: &Source, rows: &[&str], split: Split, legend: &Legend) -> Result<bool> {
    let mut fields: Vec<&str> = split.fields(rows[0]).take(split.length(rows[0])).collect();
    let has_corner = fields.first().is_some_and(|first| first.is_empty() || is_word(first));
    fields.drain(..usize::from(has_corner));
    let firsts =
        rows[1..].iter().filter_map(|row| split.fields(row).next()).filter(|first| !first.is_empty());
    let has_index = has_corner && is_numbering(&firsts.collect::<Vec<_>>(), true);
    if is_numbering(&fields, has_index) {
        return Ok(true);
    }
    // Above nothing but 0s and 1s, a short `0,1,2` is what pandas writes, but also a row with a mark.
    let is_binary = |row: &&str| split.fields(row).all(|field| ["0", "1", ""].contains(&&*plain(field)));
    if let ["0", "1", last @ "2"] | ["0", "1", "2", last @ "3"] = fields[..]
        && !legend.names(last)
        && rows[1..].iter().all(is_binary)
    {
        return Err(source.fault_in(rows[0], "this line may number the columns, or be a row").help(format!(
            "delete it; or, if it is a row, say what {last} means, as with --set board.signs.goal={last}"
        )));
    }
    Ok(false)
}

/// Whether cells count up from 0 or 1. Unless that `is_expected`, they must count past what could be signs.
fn is_numbering(cells: &[&str], is_expected: bool) -> bool {
    let counts_from =
        |first: usize| cells.iter().zip(first..).all(|(cell, number)| plain(cell) == number.to_string());
    (cells.len() > 4 || (is_expected && !cells.is_empty())) && (counts_from(0) || counts_from(1))
}
