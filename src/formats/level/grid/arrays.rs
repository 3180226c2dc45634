//! Grids as programs write them: an array of rows in brackets or braces, or an array of strings.

use super::fields::Split;
use super::{characters, fields};
use crate::error::Result;
use crate::formats::level::draft::Draft;
use crate::formats::level::legend::Legend;
use crate::formats::level::source::Source;

const FORM: &str = "give one array with an array or a string for each row, as in [[0, 1], [0, 0]]";

/// The array with which a text begins, perhaps after comments and a declaration such as `int maze[3][3] =`.
pub(in super::super) fn find<'a>(source: &Source<'a>) -> Option<&'a str> {
    let is_comment = |line: &&str| {
        ["//", "# ", "/*", "*", "import "].iter().any(|sign| line.trim_start().starts_with(sign))
    };
    let first = source.filled_lines().take(32).find(|line| !is_comment(line))?.trim_start();
    let text = &source.text[source.offset_of(first)..];
    let Some((name, _)) = first.split_once('=').filter(|_| first.starts_with(char::is_alphabetic)) else {
        return text.starts_with(['[', '{']).then_some(text);
    };
    let value = text[name.len() + 1..]
        .trim_start_matches(|sign: char| sign.is_alphabetic() || sign.is_whitespace() || ".(".contains(sign));
    value.starts_with(['[', '{']).then_some(value)
}

pub(in super::super) fn read<'a>(source: &'a Source, array: &'a str, legend: &Legend) -> Result<Draft<'a>> {
    let rows = innermost(source, array)?;
    let any_size = |_, _| Ok(());
    let mut draft = match rows[..] {
        [] => return Err(source.fault_in(array, "the array has no rows").help(FORM)),
        [strings] if strings.trim_start().starts_with(['"', '\'']) => {
            let quote = if strings.trim_start().starts_with('"') { '"' } else { '\'' };
            let rows = source.rows(strings.split(quote).skip(1).step_by(2), 1)?;
            characters::read_rows(source, rows, legend, &any_size)?
        }
        [flat] => return Err(source.fault_in(flat, "the array is flat, so its width is unknown").help(FORM)),
        [first, ..] => {
            let split = if first.contains(',') { Split::At(',') } else { Split::AtBlanks };
            fields::read_rows(source, rows, split, 0, legend, &any_size)?
        }
    };
    draft.reading.format += ", as an array";
    Ok(draft)
}

/// What stands in each pair of brackets that has no other inside it.
fn innermost<'a>(source: &Source<'a>, array: &'a str) -> Result<Vec<&'a str>> {
    let (mut rows, mut depth, mut opened, mut is_closed) = (Vec::new(), 0, None, false);
    // While in a string or a comment, the byte that ends it.
    let mut until = None;
    let bytes = array.as_bytes();
    for (at, &byte) in bytes.iter().enumerate() {
        let refuse = |cause: &str| Err(source.fault_in(&array[at..], cause).help(FORM));
        match byte {
            _ if until.is_some() => until = until.filter(|&end| end != byte),
            b'"' | b'\'' => until = Some(byte),
            b'/' if bytes.get(at + 1) == Some(&b'/') => until = Some(b'\n'),
            b'#' if opened.is_none()
                || array[at..].starts_with("# ") && array[..at].trim_end().ends_with(['[', '{']) =>
            {
                until = Some(b'\n')
            }
            b'[' | b'{' if is_closed => return refuse("a second array begins here"),
            b'[' | b'{' if depth == 2 => return refuse("the array has more than two dimensions"),
            b'[' | b'{' => (depth, opened) = (depth + 1, Some(at + 1)),
            b']' | b'}' if depth > 0 => {
                let row = opened.take().map(|from| &array[from..at]);
                is_closed = row.is_none();
                rows.extend(row.filter(|row| !row.trim().is_empty()));
                depth -= 1;
                if rows.len() > usize::from(crate::game::board::MAX_SIDE) {
                    return source.rows(rows.into_iter(), 1);
                }
            }
            _ => {}
        }
    }
    if depth > 0 {
        return Err(source
            .fault_in(&array[array.len()..], "the array is never closed")
            .help("check that the file is whole"));
    }
    Ok(rows)
}
