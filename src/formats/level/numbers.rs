//! Grids of 0 for floor and 1 for a wall, as spreadsheets and NumPy save them.

use super::draft::{Draft, Role};
use super::source::{Line, Source, side, usual_length};
use crate::error::Result;
use crate::game::board::Cell;

const SEPARATORS: [char; 4] = [';', '\t', ',', '|'];

pub(super) fn read<'a>(source: &'a Source) -> Result<Draft<'a>> {
    let lines = source.filled_lines().filter(|&line| Fields::of(line).iter(line).next().is_some());
    let rows = source.rows(lines.skip_while(|&line| is_heading(line)), 1)?;
    let fields = Fields::of(rows[0]);
    let lengths: Vec<usize> = rows.iter().map(|&row| fields.iter(row).count()).collect();
    let width = usual_length(&lengths);
    let offset_of =
        move |row: Line, col: usize| fields.iter(row).nth(col).map_or(row.trimmed().len(), |(at, _)| at);
    if let Some((&row, &found)) = rows.iter().zip(&lengths).find(|&(_, &length)| length != width) {
        return Err(source.ragged(row, offset_of(row, width), "cell", found, width));
    }
    let width = side("width", width as u64).map_err(|error| error.at(source.place(rows[0], 0)))?;
    let places = rows.clone();
    let mut draft = Draft::new(width, rows.len() as u16, move |_, cell| {
        let row = places[usize::from(cell.row)];
        source.place(row, offset_of(row, cell.col.into()))
    });
    for (&line, row) in rows.iter().zip(0..) {
        for ((offset, field), col) in fields.iter(line).zip(0..) {
            match Entry::of(field) {
                Some(Entry::Ground { is_wall }) => draft.block_if(Cell::new(col, row), is_wall),
                Some(Entry::Mark(role)) => draft.mark(role, Cell::new(col, row)),
                None => {
                    let shown: String = field.chars().take(20).collect();
                    let cause = format!("unknown cell `{shown}`");
                    let help = "each cell is 0 for floor, 1 for a wall, or S, G or N; leave out row and column numbers";
                    return Err(source.fault_at(line, offset, cause).help(help));
                }
            }
        }
    }
    Ok(draft)
}

/// Whether a line is a row of such a grid, in a file whose name does not tell.
pub(super) fn is_row(line: Line) -> bool {
    let mut entries = Fields::of(line).iter(line).map(|(_, field)| Entry::of(field));
    line.text.contains(['0', '1']) && entries.all(|entry| entry.is_some())
}

/// Whether a line is a title or the columns' names: words, where a row has mostly cells.
fn is_heading(line: Line) -> bool {
    let fields = Fields::of(line);
    let is_ground = |(_, field): (usize, &str)| matches!(Entry::of(field), Some(Entry::Ground { .. }));
    let is_word =
        |(_, field): (usize, &str)| field.contains(char::is_alphabetic) && Entry::of(field).is_none();
    let is_table_row = matches!(fields, Fields::Separated(_)) && fields.iter(line).any(is_ground);
    let words = fields.iter(line).filter(|&field| is_word(field)).count();
    2 * words >= fields.iter(line).count() && !is_table_row
}

enum Entry {
    Ground { is_wall: bool },
    Mark(Role),
}

impl Entry {
    fn of(field: &str) -> Option<Self> {
        match *field.as_bytes() {
            [digit @ (b'0' | b'1')] => Some(Self::Ground { is_wall: digit == b'1' }),
            [letter] => Role::of_letter(letter).map(Self::Mark),
            _ => {
                let number: f64 = field.replace(',', ".").parse().ok()?;
                (number == 0.0 || number == 1.0).then_some(Self::Ground { is_wall: number == 1.0 })
            }
        }
    }
}

/// How a line falls into cells.
#[derive(Clone, Copy)]
enum Fields {
    Separated(char),
    Spaced,
    /// A character each.
    Packed,
}

impl Fields {
    fn of(line: Line) -> Self {
        let text = line.text.trim();
        match SEPARATORS.into_iter().find(|&separator| text.contains(separator)) {
            Some(separator) => Self::Separated(separator),
            None if text.contains(' ') => Self::Spaced,
            None => Self::Packed,
        }
    }

    /// Each field's offset and its text without quotes. Empty fields at the end are a spreadsheet's padding.
    fn iter<'a>(self, line: Line<'a>) -> impl Iterator<Item = (usize, &'a str)> {
        let is_padding = |c: char| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c);
        let text = line.text.trim_end_matches(is_padding);
        let mut rest = text;
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches(' ');
            let (offset, first) = (text.len() - rest.len(), rest.chars().next()?);
            let field;
            (field, rest) = match self {
                Self::Separated(separator) => rest.split_once(separator).unwrap_or((rest, "")),
                Self::Spaced => rest.split_once(' ').unwrap_or((rest, "")),
                Self::Packed => rest.split_at(first.len_utf8()),
            };
            Some((offset, field.trim_matches(|c: char| c.is_whitespace() || c == '"')))
        })
    }
}
