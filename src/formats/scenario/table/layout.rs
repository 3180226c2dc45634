//! Finds a table's headings, and turns a table that has its difficulties across the top.

use std::path::Path;
use std::rc::Rc;

use super::Column;
use crate::error::{Error, Place, Result};
use crate::formats::scenario::{NAME_COLUMN, Scenario};
use crate::formats::sheet::Sheet;

/// Comments count too, so this leaves room beside the most difficulties that a scenario has.
const MAX_RECORDS: usize = 10 * Scenario::MAX_DIFFICULTIES;
const MAX_CELLS: usize = 2 * Scenario::MAX_DIFFICULTIES;

/// The headings, or one difficulty: a row of the file or, in a turned table, a column. It has at least one cell.
pub(super) struct Record {
    pub cells: Vec<String>,
    /// Its line or, in a turned table, the line of each cell.
    lines: Rc<[Place]>,
    /// Which column of a turned table it is, from 1.
    column: Option<usize>,
}

pub(super) struct Layout {
    pub separator: u8,
    pub header: Record,
    pub records: Vec<Record>,
}

impl Record {
    fn row(mut cells: Vec<String>, line: Place) -> Self {
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(1, |last| last + 1));
        cells.shrink_to_fit();
        Self { cells, lines: [line].into(), column: None }
    }

    pub fn place(&self) -> Place {
        if self.column.is_some() { self.place_of(0) } else { self.lines[0].clone() }
    }

    pub fn place_of(&self, cell: usize) -> Place {
        match self.column {
            Some(column) => self.lines[cell].clone().column(column),
            None => self.lines[0].clone().column(cell + 1),
        }
    }

    fn is_empty(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }

    /// Whether it is headed `notes` or the like. One that begins with `#` may be a difficulty, such as `#1`.
    fn is_notes(&self) -> bool {
        !self.cells[0].starts_with('#') && Column::titled(&self.cells[0]) == Some(Column::Notes)
    }
}

impl Layout {
    pub fn read(text: &str, path: &Path) -> Result<Self> {
        let mut sheet = open(text, path).ok_or_else(|| {
            Error::input("no row of headings was found")
                .at(Place::new(path.display()))
                .help("save the table as CSV, with a row such as difficulty,target_win_rate,npc.count")
        })?;
        let (header, mut records) = (Record::row(sheet.cells(), sheet.place()), Vec::new());
        while sheet.advance()? {
            let row = Record::row(sheet.cells(), sheet.place());
            if records.len() == MAX_RECORDS {
                let cause = format!("there are more than {} difficulties", Scenario::MAX_DIFFICULTIES);
                return Err(Error::input(cause)
                    .at(row.place())
                    .help("use `mazesim sweep` for a grid of settings"));
            }
            records.extend((!row.is_empty() && row.cells != header.cells).then_some(row));
        }
        // In a turned table, the first row that names a setting has values beside it, and the names above it.
        let margin = header.cells.iter().take_while(|cell| cell.is_empty()).count();
        let is_value = |cell: &String| Column::titled(cell).is_none_or(|column| column == Column::Untitled);
        let is_turned = header.cells.iter().skip(margin + 1).all(is_value)
            && header
                .cells
                .get(margin)
                .and_then(|first| Column::titled(first))
                .is_some_and(Column::holds_values);
        let separator = sheet.separator();
        match sheet.above().filter(|(names, _)| is_turned && names.len() > margin + 1) {
            None => Ok(Self { separator, header, records }),
            Some((mut names, line)) => {
                NAME_COLUMN.clone_into(&mut names[margin]);
                let rows: Vec<Record> =
                    [Record::row(names, line), header].into_iter().chain(records).collect();
                let mut columns = turned(&rows, margin);
                let header = columns.next().expect("the corner has a heading");
                let records = columns.filter(|column| !column.is_empty() && !column.is_notes()).collect();
                Ok(Self { separator, header, records })
            }
        }
    }
}

/// Opens the table at the first row that names a setting or, failing that, the difficulties.
fn open<'a>(text: &str, path: &'a Path) -> Option<Sheet<'a>> {
    let first_with = |wanted: fn(Column) -> bool| {
        Sheet::from_text(path, text, |cells| {
            // A lone `#` heads a column of row numbers.
            (!cells[0].starts_with('#') || cells[0] == "#")
                && cells.len() > 1
                && cells.iter().filter_map(|cell| Column::titled(cell)).any(wanted)
        })
    };
    first_with(Column::holds_values).or_else(|| first_with(|column| column == Column::Name))
}

/// The columns of some rows, from the one at `margin` on.
fn turned(rows: &[Record], margin: usize) -> impl Iterator<Item = Record> {
    let lines: Rc<[Place]> = rows.iter().map(Record::place).collect();
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    (margin..width).take(MAX_CELLS).map(move |index| Record {
        cells: rows.iter().map(|row| row.cells.get(index).cloned().unwrap_or_default()).collect(),
        lines: lines.clone(),
        column: Some(index + 1),
    })
}
