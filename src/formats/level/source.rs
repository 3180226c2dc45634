//! A level's text, and the places in it. Readers pass parts of the text around, and a part tells its own place.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::error::{Error, Place, Result};
use crate::game::board::MAX_SIDE;
use crate::text::{counted, grouped};

pub(super) struct Source<'a> {
    pub text: &'a str,
    /// `None` for a drawing in a scenario.
    pub path: Option<&'a Path>,
    whole: Place,
    /// How many lines of its file stand above the text.
    lines_above: usize,
    line_end: char,
}

impl<'a> Source<'a> {
    pub fn file(path: &'a Path, text: &'a str) -> Self {
        Self { path: Some(path), ..Self::drawing(Some(Place::new(path.display())), text) }
    }

    /// A drawing that begins on the line below its key.
    pub fn drawing(key: Option<Place>, text: &'a str) -> Self {
        let whole = key.unwrap_or_else(|| Place::new("board.grid"));
        let line_end = if text.trim_end().contains('\n') { '\n' } else { '\r' };
        // A level that was pasted from a chat or a README may still be in its Markdown fence.
        let fenced = text
            .strip_prefix("```")
            .and_then(|rest| rest.split_once(line_end)?.1.trim_end().strip_suffix("```"));
        let lines_above = whole.line_number().unwrap_or(0) + usize::from(fenced.is_some());
        Self { text: fenced.unwrap_or(text), path: None, lines_above, whole, line_end }
    }

    /// Its file's [`ending`].
    pub fn ending(&self) -> String {
        self.path.map(ending).unwrap_or_default()
    }

    /// The path of a file that this one names.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.path.and_then(Path::parent).unwrap_or(Path::new("")).join(name)
    }

    /// Every line from the first that is not blank to the last, without its line end.
    pub fn lines(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let last_sign = self.text.trim_end().len();
        let end =
            self.text[last_sign..].find(['\r', '\n']).map_or(self.text.len(), |blanks| last_sign + blanks);
        self.text[..end]
            .split(self.line_end)
            .map(|line| line.trim_end_matches('\r'))
            .skip_while(|line| is_blank(line))
    }

    /// The lines that are not blank.
    pub fn filled_lines(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.lines().filter(|line| !is_blank(line))
    }

    /// The place of the level as a whole.
    pub fn whole(&self) -> Place {
        self.whole.clone()
    }

    /// The byte at which a part of the text begins.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr())
    }

    /// The place at which a part of the text begins.
    pub fn place_of(&self, part: &str) -> Place {
        self.place_at(self.offset_of(part))
    }

    /// The place of a byte of the text.
    pub fn place_at(&self, offset: usize) -> Place {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let column = before.rsplit(self.line_end).next().unwrap_or(before).chars().count() + 1;
        self.whole().line(self.lines_above + before.matches(self.line_end).count() + 1).column(column)
    }

    /// As [`place_at`](Self::place_at), for many bytes. If they come in order, the text is read only once.
    pub fn places(&self) -> impl FnMut(usize) -> Place {
        let (mut passed, mut line, mut column) = (0, 1, 1);
        move |offset| {
            let offset = self.text.floor_char_boundary(offset);
            if offset < passed {
                (passed, line, column) = (0, 1, 1);
            }
            for sign in self.text[std::mem::replace(&mut passed, offset)..offset].chars() {
                (line, column) = if sign == self.line_end { (line + 1, 1) } else { (line, column + 1) };
            }
            self.whole().line(self.lines_above + line).column(column)
        }
    }

    /// A fault of the level as a whole.
    pub fn fault(&self, cause: impl Into<String>) -> Error {
        Error::input(cause).at(self.whole())
    }

    /// A fault where a part of the text begins.
    pub fn fault_in(&self, part: &str, cause: impl Into<String>) -> Error {
        Error::input(cause).at(self.place_of(part))
    }

    /// A row has `found` of some `unit`, where it should have `expected`.
    pub fn ragged(&self, part: &str, unit: &str, found: usize, expected: usize) -> Error {
        let (found, expected) = (counted(found as u64, unit), grouped(expected as u64));
        self.fault_in(part, format!("ragged rows: this one has {found}, not {expected}"))
            .help("make every row the same length")
    }

    /// Checks the width that a row gives.
    pub fn width(&self, row: &str, cells: usize) -> Result<u16> {
        side("width", cells as u64).map_err(|error| error.at(self.place_of(row)))
    }

    /// Collects a board's lines, `lines_per_row` to a row of cells. Refuses more than the tallest board has.
    pub fn rows(&self, lines: impl Iterator<Item = &'a str>, lines_per_row: usize) -> Result<Vec<&'a str>> {
        let limit = lines_per_row * (usize::from(MAX_SIDE) + 1) - 1;
        let rows: Vec<&str> = lines.take(limit + 1).collect();
        match rows.get(limit) {
            Some(excess) => Err(too_large("the level has too many rows").at(self.place_of(excess))),
            None if rows.is_empty() => Err(self.fault("the level has no rows").help("draw its cells")),
            None => Ok(rows),
        }
    }
}

/// A file's ending in lower case, or nothing.
pub(super) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A text without the unseen character that follows some emoji, and would count as a cell of its own.
pub(super) fn without_selectors(text: &str) -> Cow<'_, str> {
    const SELECTOR: char = '\u{FE0F}';
    if text.contains(SELECTOR) { text.replace(SELECTOR, "").into() } else { text.into() }
}

pub(super) fn is_blank(line: &str) -> bool {
    line.trim_start().is_empty()
}

/// How many spaces and tabs a line begins with.
pub(super) fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// A line with at most `indent` blanks cut from its left.
pub(super) fn dedented(line: &str, indent: usize) -> &str {
    &line[indent.min(indentation(line))..]
}

/// A line from a byte on, or its end if it is shorter.
pub(super) fn from_byte(line: &str, offset: usize) -> &str {
    &line[line.floor_char_boundary(offset)..]
}

/// The length that most rows have, so that the odd one is blamed. The earliest wins among equals.
pub(super) fn usual_length(lengths: &[usize]) -> usize {
    let mut sorted = lengths.to_vec();
    sorted.sort_unstable();
    let rows_of = |length| sorted.partition_point(|&l| l <= length) - sorted.partition_point(|&l| l < length);
    lengths.iter().rev().copied().max_by_key(|&length| rows_of(length)).unwrap_or(0)
}

/// Checks a `width` or `height` before any memory is taken for it.
pub(super) fn side(name: &str, cells: u64) -> Result<u16> {
    match u16::try_from(cells) {
        Ok(side @ 1..=MAX_SIDE) => Ok(side),
        Ok(0) => Err(Error::input(format!("the level's {name} is 0")).help("give it at least one cell")),
        _ => Err(too_large(&format!("the level's {name} is {} cells", grouped(cells)))),
    }
}

fn too_large(cause: &str) -> Error {
    Error::input(cause).help(format!("a board is at most {} cells a side", grouped(MAX_SIDE.into())))
}
