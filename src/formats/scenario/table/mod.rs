//! Reads a difficulty table as spreadsheets save it: a row a difficulty and a column a setting, or the other way round.

mod layout;

use std::path::Path;

use self::layout::{Layout, Record};
use super::{Difficulty, NAME_COLUMN, Scenario, TARGET};
use crate::error::{Error, Place, Result};
use crate::formats::output::csv::original_text;
use crate::game::rules::{Domain, Key, NpcKind};
use crate::text::{printable, whole_number};

const MAX_NOTICES: usize = 10;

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
            // In `# of NPCs`, the sign is short for "number".
            _ if ["# of ", "#of "].iter().any(|start| heading.to_lowercase().starts_with(start)) => None,
            _ if heading.starts_with('#') => Some(Self::Notes),
            "note" | "notes" | "comment" | "comments" => Some(Self::Notes),
            "difficulty" | "name" | "level" => Some(Self::Name),
            "target" | "targetwinrate" => Some(Self::Target { in_percent: heading.contains('%') }),
            name => {
                let mut keys =
                    Key::ALL.iter().copied().chain(kind_in(heading).into_iter().flat_map(NpcKind::keys));
                keys.find(|key| letters(key.name()) == name).map(Self::Setting)
            }
        }
    }

    fn holds_values(self) -> bool {
        matches!(self, Self::Target { .. } | Self::Setting(_))
    }
}

/// The kind in a heading such as `npc.kind.guard.sight` or `NPC kind guard sight`.
fn kind_in(heading: &str) -> Option<NpcKind> {
    let heading = heading.to_lowercase();
    let mut words = heading.split(['.', ' ']).filter(|word| !word.is_empty());
    words.by_ref().take(2).eq(["npc", "kind"]).then(|| NpcKind::named(words.next()?).ok())?
}

/// The table's difficulties, and notices of what it has commented out. A difficulty that `scenario` has already
/// keeps what the table leaves out.
pub(super) fn read(text: &str, path: &Path, scenario: &Scenario) -> Result<(Vec<Difficulty>, Vec<String>)> {
    let file = Place::new(path.display());
    let Layout { separator, header, records } = Layout::read(text, path)?;
    let table = Table { path, separator, columns: columns(&header)? };
    // `#1` is a name, unless others are bare numbers, so that it looks like one of them commented out.
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit());
    let has_numbered_names =
        table.columns[0] == Column::Name && !records.iter().any(|row| is_number(&row.cells[0]));
    let is_comment = |row: &&Record| {
        row.cells[0].strip_prefix('#').is_some_and(|rest| !(has_numbered_names && is_number(rest)))
    };
    let (comments, rows): (Vec<&Record>, Vec<&Record>) = records.iter().partition(is_comment);
    let mut difficulties: Vec<Difficulty> = Vec::new();
    for row in &rows {
        let (difficulty, place) = (table.difficulty(row, scenario)?, row.place());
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
    let has_values =
        |row: &&&Record| table.given(row).is_ok_and(|given| given != Difficulty::new(&given.name));
    let left_out = comments.iter().filter(has_values).map(|row| (row.place(), &row.cells[0], "has settings"));
    let holds_numbers = |&index: &usize| {
        let mut cells =
            rows.iter().filter_map(|row| row.cells.get(index)).filter(|cell| !cell.is_empty()).peekable();
        cells.peek().is_some()
            && cells.all(|cell| cell.trim_end_matches('%').replace(',', ".").parse::<f64>().is_ok())
    };
    let hashed =
        (0..header.cells.len()).filter(|&index| header.cells[index].starts_with('#')).take(MAX_NOTICES);
    let unread = hashed
        .filter(holds_numbers)
        .map(|index| (header.place_of(index), &header.cells[index], "has numbers"));
    let notices = unread.chain(left_out).take(MAX_NOTICES).map(|(place, name, content)| {
        printable(&format!("{place}: `{name}` {content}, but is passed over because it begins with #"))
            .into_owned()
    });
    Ok((difficulties, notices.collect()))
}

fn columns(header: &Record) -> Result<Vec<Column>> {
    let mut columns = Vec::new();
    for (index, heading) in header.cells.iter().enumerate() {
        let place = header.place_of(index);
        let keys = || Key::ALL.iter().copied().chain(kind_in(heading).into_iter().flat_map(NpcKind::keys));
        let known = || keys().map(Key::name).chain([NAME_COLUMN, TARGET, "notes"]);
        let column = Column::titled(heading).ok_or_else(|| {
            let error = Error::unknown("column", heading, known()).at(place.clone());
            let help = "head it with a setting's name, such as npc.count, or with `notes` to pass it over";
            if heading.starts_with('#') { error.help(help) } else { error }
        })?;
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
        let missing = || Error::input("no column names the difficulties").at(header.place()).help(help);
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
    /// What a row says by itself.
    fn given(&self, row: &Record) -> Result<Difficulty> {
        let mut given = Difficulty::new("");
        for (index, cell) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let place = row.place_of(index);
            let column = self.columns.get(index).copied().unwrap_or(Column::Untitled);
            // A comment's first cell is no value, whatever its column.
            if index > 0 || column == Column::Name || !cell.starts_with('#') {
                self.take(column, cell, &place, &mut given).map_err(|error| error.at(place))?;
            }
        }
        Ok(given)
    }

    fn difficulty(&self, row: &Record, scenario: &Scenario) -> Result<Difficulty> {
        let (given, line) = (self.given(row)?, row.place());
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
            Column::Name => difficulty.name = original_text(cell.strip_prefix('\'').unwrap_or(cell)),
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
