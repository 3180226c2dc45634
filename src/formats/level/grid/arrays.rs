//! Grids as programs write them: an array of rows in brackets or braces, or an array of strings.

use super::fields::Split;
use super::{characters, fields, headings};
use crate::error::Result;
use crate::formats::level::draft::Draft;
use crate::formats::level::legend::Legend;
use crate::formats::level::source::Source;
use crate::game::board::MAX_SIDE;

const FORM: &str = "give one array with an array or a string for each row, as in [[0, 1], [0, 0]]";

/// How many comments and statements may stand above an array.
const MOST_ABOVE: usize = 64;

/// The array with which a text begins, perhaps after comments, constants and a declaration such as `int maze[3][3] =`.
pub(in super::super) fn find<'a>(source: &Source<'a>) -> Option<&'a str> {
    let mut text = source.text;
    for _ in 0..MOST_ABOVE {
        text = text.trim_start();
        let line = first_line(text);
        let assigned = line.find('=').filter(|_| line.starts_with(char::is_alphabetic));
        let value = assigned.map_or(text, |at| {
            let is_call = |sign: char| sign.is_alphabetic() || sign.is_whitespace() || ".(".contains(sign);
            text[at + 1..].trim_start_matches(is_call)
        });
        if value.starts_with(['[', '{']) {
            return Some(value);
        }
        // A bare `#` or `--` may as well begin a row of walls.
        let openings = ["# ", "-- ", "#!", "#include", "#define", "import ", "from ", "using "];
        let is_code = assigned.is_some() || openings.iter().any(|opening| line.starts_with(opening));
        text = &text[comment(text, false).or(is_code.then_some(line.len()))?..];
    }
    None
}

pub(in super::super) fn read<'a>(source: &'a Source, array: &'a str, legend: &Legend) -> Result<Draft<'a>> {
    let Parts { rows, strings } = Parts::of(source, array)?;
    let any_size = |_, _| Ok(());
    let last = rows.last().map_or(0, |row| source.offset_of(row) + row.len());
    let mut draft = match rows[..] {
        [] => return Err(source.fault_in(array, "the array has no rows").help(FORM)),
        [_] if !strings.is_empty() => {
            characters::read_rows(source, source.rows(strings.into_iter(), 1)?, legend, &any_size)?
        }
        [flat] => return Err(source.fault_in(flat, "the array is flat, so its width is unknown").help(FORM)),
        [first, ..] => {
            let split = if first.contains(',') { Split::At(',') } else { Split::AtBlanks };
            fields::read_rows(source, rows, split, 0, legend, &any_size)?
        }
    };
    let around = [&source.text[..source.offset_of(array)], &source.text[last..]];
    headings::note_ends(around.iter().flat_map(|text| text.split(['\n', '\r'])), &mut draft);
    draft.reading.format += ", as an array";
    Ok(draft)
}

/// An array without its comments.
#[derive(Default)]
struct Parts<'a> {
    /// What stands in each pair of brackets that has no other inside it.
    rows: Vec<&'a str>,
    /// The strings of the first, if it begins with one.
    strings: Vec<&'a str>,
}

impl<'a> Parts<'a> {
    fn of(source: &Source<'a>, array: &'a str) -> Result<Self> {
        let (mut parts, mut depth, mut is_closed, mut at) = (Self::default(), 0, false, 0);
        // Where the open row begins, and whether it has cells without quotes, among which `#` is a wall.
        let (mut opened, mut is_bare) = (None, false);
        while let Some(sign) = array[at..].chars().next() {
            let (rest, mut length) = (&array[at..], sign.len_utf8());
            let refuse = |cause: &str| Err(source.fault_in(rest, cause).help(FORM));
            let is_cell = || {
                let begins_row = opened == Some(at) && !rest.starts_with("# ") && !rest.starts_with("-- ");
                opened.is_some() && (is_bare || begins_row || rest.starts_with("#,"))
            };
            let skipped = matches!(sign, '/' | '#' | '-').then(|| comment(rest, !is_cell())).flatten();
            match sign {
                _ if skipped.is_some() => length = skipped.unwrap_or(length),
                '"' | '\'' => {
                    let string = rest[1..].split(sign).next().unwrap_or_default();
                    let is_row = parts.rows.is_empty() && !is_bare && parts.strings.len() <= MAX_SIDE.into();
                    parts.strings.extend(is_row.then_some(string));
                    length = rest.len().min(string.len() + 2);
                }
                '[' | '{' if is_closed => return refuse("a second array begins here"),
                '[' | '{' if depth == 2 => return refuse("the array has more than two dimensions"),
                '[' | '{' => (depth, opened, is_bare) = (depth + 1, Some(at + 1), false),
                ']' | '}' if depth > 0 => {
                    let row = opened.take().map(|from| &array[from..at]);
                    // Rows of cells may follow each other without brackets around them all.
                    is_closed = row.is_none();
                    parts.rows.extend(row.filter(|row| !row.trim().is_empty()));
                    depth -= 1;
                    if parts.rows.len() > MAX_SIDE.into() {
                        parts.rows = source.rows(parts.rows.into_iter(), 1)?;
                    }
                }
                _ => is_bare |= !sign.is_whitespace() && sign != ',' && parts.strings.is_empty(),
            }
            at += length;
        }
        if depth > 0 {
            return Err(source
                .fault_in(&array[array.len()..], "the array is never closed")
                .help("check that the file is whole"));
        }
        Ok(parts)
    }
}

/// The length of the comment with which a text begins. `#` and `--` begin one only where they `are_no_cells`.
fn comment(text: &str, are_no_cells: bool) -> Option<usize> {
    let block = [("/*", "*/"), ("--[[", "]]")].into_iter().find(|(opening, _)| text.starts_with(opening));
    if let Some((_, closing)) = block {
        return Some(text[2..].find(closing).map_or(text.len(), |at| at + 4));
    }
    let is_line = text.starts_with("//") || are_no_cells && (text.starts_with('#') || text.starts_with("--"));
    is_line.then(|| first_line(text).len())
}

fn first_line(text: &str) -> &str {
    text.split(['\n', '\r']).next().unwrap_or(text)
}
