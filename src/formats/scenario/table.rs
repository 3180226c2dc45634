//! Reads a difficulty table as spreadsheets save it: a row a difficulty, and a column a setting.

use std::path::Path;

use super::{Difficulty, NAME_COLUMN, Scenario, TARGET};
use crate::error::{Error, Place, Result};
use crate::formats::sheet::Sheet;
use crate::game::rules::{Domain, Key};
use crate::text::whole_number;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    /// `in_percent` if its heading says so, and the cells need not.
    Target {
        in_percent: bool,
    },
    Setting(Key),
    /// For people only.
    Notes,
    Untitled,
}

impl Column {
    /// Headings count by their letters alone, so that `NPC count` is `npc.count`.
    fn titled(heading: &str) -> Option<Self> {
        let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        match letters(heading).as_str() {
            _ if heading.is_empty() => Some(Self::Untitled),
            _ if heading.starts_with('#') => Some(Self::Notes),
            "note" | "notes" | "comment" | "comments" => Some(Self::Notes),
            "difficulty" | "name" | "level" => Some(Self::Name),
            "target" | "targetwinrate" => Some(Self::Target { in_percent: heading.contains('%') }),
            name => Key::ALL.iter().find(|key| letters(key.name()) == name).copied().map(Self::Setting),
        }
    }

    fn holds_values(self) -> bool {
        matches!(self, Self::Target { .. } | Self::Setting(_))
    }
}

/// Opens the table at its headings: the first row that names a setting or, failing that, the difficulties.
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

/// The table's difficulties. One that `scenario` has already keeps what the table leaves out.
pub(super) fn read(text: &str, path: &Path, scenario: &Scenario) -> Result<Vec<Difficulty>> {
    let file = Place::new(path.display());
    let mut sheet = open(text, path).ok_or_else(|| {
        Error::input("no row of headings was found")
            .at(file.clone())
            .help("save the table as CSV, with a row such as difficulty,target_win_rate,npc.count")
    })?;
    let header = sheet.cells();
    let table = Table { path, separator: sheet.separator(), columns: columns(&header, sheet.place())? };
    let mut difficulties: Vec<Difficulty> = Vec::new();
    while sheet.advance()? {
        let (row, place) = (sheet.cells(), sheet.place());
        if row[0].starts_with('#') || row == header || row.iter().all(String::is_empty) {
            continue;
        }
        let difficulty = table.difficulty(&row, place.clone(), scenario)?;
        if difficulties.iter().any(|earlier| earlier.is_named(&difficulty.name)) {
            let cause = format!("two difficulties are named `{}`", difficulty.name);
            return Err(Error::input(cause).at(place).help("keep one row for each"));
        }
        if difficulties.len() == Scenario::MAX_DIFFICULTIES {
            let cause = format!("there are more than {} difficulties", Scenario::MAX_DIFFICULTIES);
            return Err(Error::input(cause).at(place).help("use `mazesim sweep` for a grid of settings"));
        }
        difficulties.push(difficulty);
    }
    if difficulties.is_empty() {
        let help = "add a row for each difficulty below the headings";
        return Err(Error::input("the table has no difficulties").at(file).help(help));
    }
    Ok(difficulties)
}

fn columns(header: &[String], place: Place) -> Result<Vec<Column>> {
    let mut columns = Vec::new();
    for (index, heading) in header.iter().enumerate() {
        let place = place.clone().column(index + 1);
        let known = || Key::ALL.iter().map(|key| key.name()).chain([NAME_COLUMN, TARGET, "notes"]);
        let column = Column::titled(heading)
            .ok_or_else(|| Error::unknown("column", heading, known()).at(place.clone()))?;
        let repeats = |&earlier: &Column| match (earlier, column) {
            (Column::Target { .. }, Column::Target { .. }) => true,
            (_, Column::Notes | Column::Untitled) => false,
            _ => earlier == column,
        };
        if columns.iter().any(repeats) {
            return Err(Error::input(format!("`{heading}` is given twice"))
                .at(place)
                .help("keep one of them"));
        }
        columns.push(column);
    }
    if !columns.contains(&Column::Name) {
        // People often leave the corner above the names empty.
        let corner = columns.iter().take_while(|&&column| column == Column::Untitled).count().checked_sub(1);
        let help = format!("add a column headed `{NAME_COLUMN}`, with a row for each");
        let missing = || Error::input("no column names the difficulties").at(place).help(help);
        columns[corner.ok_or_else(missing)?] = Column::Name;
    }
    Ok(columns)
}

struct Table<'a> {
    path: &'a Path,
    separator: u8,
    columns: Vec<Column>,
}

impl Table<'_> {
    fn difficulty(&self, row: &[String], line: Place, scenario: &Scenario) -> Result<Difficulty> {
        let mut given = Difficulty::new("");
        for (index, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let place = line.clone().column(index + 1);
            let column = self.columns.get(index).copied().unwrap_or(Column::Untitled);
            self.take(column, cell, &place, &mut given).map_err(|error| error.at(place))?;
        }
        if given.name.is_empty() {
            return Err(Error::input("this row has no name").at(line).help("name its difficulty"));
        }
        match scenario.difficulty(&given.name) {
            Ok(known) => Ok(Difficulty {
                name: known.name.clone(),
                target_win_rate: given.target_win_rate.or(known.target_win_rate),
                settings: known.settings.with(&given.settings),
            }),
            Err(_) if given == Difficulty::new(&given.name) => {
                let cause = format!("the row `{}` has no values", given.name);
                Err(Error::input(cause).at(line).help("fill it in or, if it is a note, begin it with #"))
            }
            Err(_) => Ok(given),
        }
    }

    fn take(&self, column: Column, cell: &str, place: &Place, difficulty: &mut Difficulty) -> Result<()> {
        match column {
            // An apostrophe keeps a spreadsheet from taking a name for a formula.
            Column::Name => cell.strip_prefix('\'').unwrap_or(cell).clone_into(&mut difficulty.name),
            Column::Target { in_percent } => {
                let unit = if in_percent && !cell.ends_with('%') { "%" } else { "" };
                if !unit.is_empty() && Difficulty::parse_rate(cell).is_ok_and(|fraction| fraction > 0.0) {
                    return Err(Error::input(format!("`{cell}` may be a fraction or a percentage"))
                        .help("write its % sign, or take the % out of the heading"));
                }
                difficulty.target_win_rate = Some(Difficulty::parse_rate(&format!("{cell}{unit}"))?);
            }
            Column::Setting(key) => {
                let text = match key.domain() {
                    Domain::Number(..) | Domain::NumberOrNone(_) => self.plain_number(cell)?,
                    _ if key == Key::File => self.path.with_file_name(cell).display().to_string(),
                    _ => cell.to_owned(),
                };
                difficulty.settings.set(key, &text, Some(place.clone()))?;
            }
            Column::Notes => {}
            Column::Untitled => {
                return Err(Error::input(format!("`{cell}` stands under no heading"))
                    .help("give its column a heading, and quote any value that has the separator in it"));
            }
        }
        Ok(())
    }

    /// A whole number without the separators and decimals that a spreadsheet adds, as in `1 200,00`.
    fn plain_number(&self, cell: &str) -> Result<String> {
        let text = cell.replace(|c: char| c.is_whitespace() || matches!(c, '\'' | '’'), "");
        let Some((whole, decimals)) = text.rsplit_once(['.', ',']) else { return Ok(text) };
        let groups_thousands = self.separator == b',' && !text.contains('.');
        if decimals.len() == 3 && !groups_thousands && whole_number(whole).is_some() {
            return Err(Error::input(format!("`{cell}` may be thousands or a fraction"))
                .help("write it in digits alone, without a point or a comma"));
        }
        let is_whole = decimals.len() != 3 && decimals.bytes().all(|digit| digit == b'0');
        Ok(if is_whole { whole.to_owned() } else { text })
    }
}
