//! A level's text, and the places in it.

use std::path::{Path, PathBuf};

use crate::error::{Error, Place, Result};
use crate::game::board::MAX_SIDE;
use crate::text::{grouped, printable};

pub(super) struct Source<'a> {
    pub text: &'a str,
    /// `None` for a drawing in a scenario.
    pub path: Option<&'a Path>,
    whole: Place,
    /// How many lines of its file stand above the text.
    lines_above: usize,
}

/// One line, without its line end.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    number: usize,
    /// How many characters were cut from its left.
    indent: usize,
}

impl<'a> Source<'a> {
    pub fn file(path: &'a Path, text: &'a str) -> Self {
        Self { text, path: Some(path), whole: Place::new(path.display()), lines_above: 0 }
    }

    /// A drawing that begins on the line below its key.
    pub fn drawing(key: Option<Place>, text: &'a str) -> Self {
        let whole = key.unwrap_or_else(|| Place::new("board.grid"));
        Self { text, path: None, lines_above: whole.line_number().unwrap_or(0), whole }
    }

    /// The path of a file that this one names.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.path.and_then(Path::parent).unwrap_or(Path::new("")).join(name)
    }

    /// Every line from the first that is not blank to the last.
    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        let (last_sign, lines_above) = (self.text.trim_end().len(), self.lines_above);
        let end =
            self.text[last_sign..].find(['\r', '\n']).map_or(self.text.len(), |blanks| last_sign + blanks);
        let line_end = if self.text[..end].contains('\n') { '\n' } else { '\r' };
        let lines = self.text[..end].split(line_end).zip(lines_above + 1..);
        lines
            .map(|(text, number)| Line { text: text.trim_end_matches('\r'), number, indent: 0 })
            .skip_while(|line| line.is_blank())
    }

    /// The lines that are not blank.
    pub fn filled_lines(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        self.lines().filter(|line| !line.is_blank())
    }

    /// The place of the level as a whole.
    pub fn whole(&self) -> Place {
        self.whole.clone()
    }

    /// The place of a line's byte, or of its end if it is shorter.
    pub fn place(&self, line: Line, offset: usize) -> Place {
        let before = &line.text[..line.text.floor_char_boundary(offset)];
        self.whole().line(line.number).column(line.indent + before.chars().count() + 1)
    }

    /// The place of a byte of the whole text.
    pub fn place_at(&self, offset: usize) -> Place {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let text = before.rsplit('\n').next().unwrap_or(before);
        let number = self.lines_above + before.matches('\n').count() + 1;
        self.place(Line { text, number, indent: 0 }, text.len())
    }

    /// A fault of the level as a whole.
    pub fn fault(&self, cause: impl Into<String>) -> Error {
        Error::input(cause).at(self.whole())
    }

    /// A fault at a line's byte.
    pub fn fault_at(&self, line: Line, offset: usize, cause: impl Into<String>) -> Error {
        Error::input(cause).at(self.place(line, offset))
    }

    /// The character at a line's byte is none of the `known` ones.
    pub fn unknown_character(&self, line: Line, offset: usize, known: &str) -> Error {
        let character = line.text[line.text.floor_char_boundary(offset)..].chars().next().unwrap_or(' ');
        let code =
            if character.is_ascii() { String::new() } else { format!(" (U+{:04X})", character as u32) };
        let cause = format!("unknown character `{}`{code}", printable(&character.to_string()));
        self.fault_at(line, offset, cause).help(known)
    }

    /// A row has `found` of some `unit`, where it should have `expected`.
    pub fn ragged(&self, line: Line, offset: usize, unit: &str, found: usize, expected: usize) -> Error {
        let found = crate::text::counted(found as u64, unit);
        let cause = format!("ragged rows: this one has {found}, not {}", grouped(expected as u64));
        self.fault_at(line, offset, cause).help("make every row the same length")
    }

    /// Collects a board's lines, `lines_per_row` to a row of cells. Refuses more than the tallest board has.
    pub fn rows(&self, lines: impl Iterator<Item = Line<'a>>, lines_per_row: usize) -> Result<Vec<Line<'a>>> {
        let limit = lines_per_row * (usize::from(MAX_SIDE) + 1) - 1;
        let rows: Vec<Line> = lines.take(limit + 1).collect();
        match rows.get(limit) {
            Some(&excess) => Err(too_large("the level has too many rows").at(self.place(excess, 0))),
            None if rows.is_empty() => Err(self.fault("the level has no rows").help("draw its cells")),
            None => Ok(rows),
        }
    }
}

impl<'a> Line<'a> {
    pub fn is_blank(self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// Its text without trailing blanks.
    pub fn trimmed(self) -> &'a str {
        self.text.trim_end()
    }

    /// How many spaces and tabs it begins with.
    pub fn indentation(self) -> usize {
        self.text.len() - self.text.trim_start_matches([' ', '\t']).len()
    }

    /// The line with at most `indent` blanks cut from its left.
    pub fn dedented(self, indent: usize) -> Self {
        let indent = indent.min(self.indentation());
        Self { text: &self.text[indent..], indent: self.indent + indent, ..self }
    }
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
