//! Grids with a character for each cell, side by side or evenly spaced.

use super::headings::{Headings, gives_an_end};
use super::spacing::Spacing;
use super::{Alphabet, Grid, empty_rows};
use crate::error::Result;
use crate::formats::level::draft::Draft;
use crate::formats::level::legend::Legend;
use crate::formats::level::source::{Source, dedented, indentation, is_blank, usual_length};
use crate::game::board::Cell;

pub(super) fn read<'a>(source: &'a Source, legend: &Legend) -> Result<Draft<'a>> {
    let mut lines = source.rows(source.lines(), 3)?;
    let samples = [lines[lines.len() / 2], lines[lines.len() - 1]];
    let samples: Vec<&str> = samples.into_iter().filter(|line| !is_prose(line, &[], legend)).collect();
    let is_text = |line: &str| is_prose(line, &samples, legend);
    let headings = Headings::take(&mut lines, &is_text, &length);
    headings.check_cells(source)?;
    check_titles(source, &lines, &is_text)?;
    let check = |width, height| headings.check_size(source, width, height);
    let mut draft = read_rows(source, lines.clone(), legend, &check)?;
    if are_digits(&lines) {
        empty_rows::check_between(source, &lines, &is_blank, &draft)?;
    }
    headings.note(&mut draft);
    Ok(draft)
}

/// Refuses a title among the rows. Unlike a row of letters, it lacks the sign with which the grid begins.
fn check_titles(source: &Source, lines: &[&str], is_text: &dyn Fn(&str) -> bool) -> Result<()> {
    let corner = lines[0].trim_start().chars().next().unwrap_or(' ');
    let is_title =
        |line: &str| line.starts_with(char::is_alphabetic) && !line.contains([corner, '#']) && is_text(line);
    let Some(title) = lines.iter().find(|line| is_title(line)) else { return Ok(()) };
    Err(source
        .fault_in(title, "this line of text may part two levels")
        .help("give each level its own file; if they are one, delete the line"))
}

/// Reads lines that are all rows or blank. `check` sees the width and the height first.
pub(super) fn read_rows<'a>(
    source: &'a Source,
    mut rows: Vec<&'a str>,
    legend: &Legend,
    check: &dyn Fn(u16, u16) -> Result<()>,
) -> Result<Draft<'a>> {
    let (has_dots, has_digits) = (rows.iter().any(|row| row.contains('.')), are_digits(&rows));
    let margin = rows.iter().filter(|row| !is_blank(row)).map(|row| indentation(row)).min().unwrap_or(0);
    let layout = Spacing::of(source, &rows, margin, has_dots)?;
    let spacing = layout.step();
    // A drawing is indented to suit its scenario. In a file, spaces on the left are floor.
    let is_dedented = source.path.is_none() || spacing > 1 || has_digits;
    if is_dedented {
        rows.iter_mut().for_each(|row| *row = dedented(row, margin));
    }
    let has_space = |row: &&str| match spacing {
        1 => row.trim_end().contains(' '),
        _ => signs(row, spacing).any(|sign| sign == " "),
    };
    let spaces_are_floor = !(has_dots || has_digits) || rows.iter().any(has_space);
    if has_digits && !spaces_are_floor {
        rows.retain(|row| !is_blank(row));
    }
    let rows = source.rows(without_stray_blanks(source, &rows, spaces_are_floor)?.into_iter(), 1)?;
    let width = width(source, &rows, spacing, spaces_are_floor)?;
    check(width, rows.len() as u16)?;
    let mut grid = Grid::new(width, rows.len() as u16);
    rows.iter().for_each(|row| grid.push_characters(row, spacing));
    let locate = move |cell: Cell| {
        let row = rows[usize::from(cell.row)];
        source.place_of(signs(row, spacing).nth(cell.col.into()).unwrap_or(&row[row.len()..]))
    };
    let alphabet = |signs: &[_]| Alphabet::of_text(signs, legend, source.ending() == "lay");
    let mut draft = grid.into_draft(legend, alphabet, locate)?;
    draft.indentation = if is_dedented { 0 } else { margin as u16 };
    let notice =
        "took the spaces between the walls for floor; if they only part the cells, write the floor as dots";
    draft.reading.notices.extend((layout == Spacing::Pillars).then(|| notice.to_owned()));
    Ok(draft)
}

fn are_digits(rows: &[&str]) -> bool {
    let has = |signs: &[char]| rows.iter().any(|row| row.contains(signs));
    !has(&['#', '%']) && has(&['0'])
}

/// Each cell's character, up to the last that is not a space.
pub(in super::super) fn signs(row: &str, spacing: usize) -> impl Iterator<Item = &str> {
    row.trim_end().char_indices().step_by(spacing).map(|(at, sign)| &row[at..at + sign.len_utf8()])
}

fn length(line: &str) -> usize {
    line.trim_end().chars().count()
}

/// Whether a line has a word, with three letters that are not signs of the level, or gives an end.
fn is_prose(line: &str, rows: &[&str], legend: &Legend) -> bool {
    let is_new =
        |letter: &char| !rows.iter().any(|row| row.contains(*letter)) && !legend.names(&letter.to_string());
    let has_word = line.split(|sign: char| !sign.is_alphabetic()).any(|word| word.chars().nth(2).is_some());
    let mut letters: Vec<char> =
        line.chars().filter(|sign| sign.is_alphabetic() && !"SGNsgnv".contains(*sign)).collect();
    letters.sort_unstable();
    letters.dedup();
    // A grid of letters has few different ones for its length, and no spaces between them.
    let is_varied = line.trim().contains(' ') || 2 * letters.len() > length(line.trim());
    has_word && is_varied && (letters.into_iter().filter(is_new).nth(2).is_some() || gives_an_end(line))
}

/// Keeps each blank line that is a row of floor, drops each that is not, and refuses one that could be either.
fn without_stray_blanks<'a>(
    source: &Source,
    lines: &[&'a str],
    spaces_are_floor: bool,
) -> Result<Vec<&'a str>> {
    let longest = lines.iter().map(|line| length(line)).max().unwrap_or(0);
    let is_gap = |line: &str| is_blank(line) && line.matches(' ').count() < longest;
    let is_double_spaced = lines.windows(2).all(|pair| is_gap(pair[0]) || is_gap(pair[1]));
    let is_wall = |sign: char| !" .SGNsgn".contains(sign);
    // Trimming empties every other line of an open field, if those have no walls.
    let is_cut_short =
        |line: &&str| !is_gap(line) && !line.starts_with(is_wall) && line.chars().count() < longest;
    let may_be_trimmed = is_double_spaced && spaces_are_floor && lines.iter().any(is_cut_short);
    let mut rows: Vec<&str> = Vec::new();
    for (index, &line) in lines.iter().enumerate() {
        if !is_gap(line) {
            rows.push(line);
        } else if !is_double_spaced || may_be_trimmed || (spaces_are_floor && lines.len() == 3) {
            let below = lines[index..].iter().find(|line| !is_gap(line));
            let beside = [rows.last(), below].map(|row| row.map_or("", |row| row.trim()));
            let is_walled = beside.iter().all(|row| row.starts_with(is_wall) && row.ends_with(is_wall));
            let parts_two_levels = beside.iter().all(|row| row.chars().all(is_wall));
            let is_either = may_be_trimmed && lines.len() > 3;
            if is_either || spaces_are_floor == is_walled || (is_walled && parts_two_levels) {
                return Err(source.fault_in(line, "this empty line may be a row of floor, or no row").help(
                    "fill it with floor or delete it; if it parts two levels, give each its own file",
                ));
            }
            rows.extend(spaces_are_floor.then_some(line));
        }
    }
    Ok(rows)
}

/// The cells in each row. Where spaces are floor, a row may be short, since editors trim them.
fn width(source: &Source, rows: &[&str], spacing: usize, spaces_are_floor: bool) -> Result<u16> {
    let lengths: Vec<usize> = rows.iter().map(|row| length(row).div_ceil(spacing)).collect();
    let (longest, usual) = (lengths.iter().copied().max().unwrap_or(0), usual_length(&lengths));
    let rows_of = |wanted| lengths.iter().filter(|&&length| length == wanted).count();
    // One row that sticks out of an even edge is a slip, and must not open that whole edge.
    let is_trimmed = rows.iter().any(|row| row.chars().count().div_ceil(spacing) < longest);
    let sticks_out =
        is_trimmed && rows_of(longest) == 1 && usual < longest && 2 * rows_of(usual) > rows.len();
    let is_misfit = |length: usize| {
        if spaces_are_floor { sticks_out && length > usual } else { length != usual && length > 0 }
    };
    match rows.iter().zip(&lengths).find(|&(_, &length)| is_misfit(length)) {
        None => source.width(rows[0], longest),
        Some((row, &found)) => {
            let place = signs(row, spacing).nth(usual).unwrap_or(&row[row.trim_end().len()..]);
            let help = "make every row the same length; write floor at the end of a row as dots";
            Err(source.ragged(place, "cell", found, usual).help(help))
        }
    }
}
