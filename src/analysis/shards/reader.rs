//! Reads games back from a per-game file.

use std::path::Path;

use super::fingerprint::SETTINGS_COLUMN;
use super::tag::{self, Tag};
use crate::error::{Error, Place, Result};
use crate::formats::output::csv::{Labels, original_text};
use crate::formats::sheet::{Sheet, without_decimal_zeros};
use crate::game::board::Cell;
use crate::game::bots::BUILT_IN;
use crate::game::engine::{GameResult, Outcome};
use crate::game::rng::{SEED_LIMIT, Seed};
use crate::game::rules::Key;
use crate::text::{grouped, whole_number};

const NEEDED: [&str; 9] =
    ["scenario", "difficulty", "bot", "seed", "outcome", "time_ms", "steps", "hearts", "chases"];

pub(super) struct GameReader<'a> {
    sheet: Sheet<'a>,
    names: Vec<String>,
    /// Where the [`NEEDED`] columns are.
    needed: [usize; NEEDED.len()],
    shortest_steps: Option<usize>,
    /// The columns of a sweep's varied keys.
    varied: Vec<usize>,
    tag: Option<usize>,
    settings_hash: Option<usize>,
    /// The columns that name a group, each with its cell in the previous row.
    naming: Vec<(usize, Option<Vec<u8>>)>,
    /// How many cells a whole row has at least.
    width: usize,
}

pub(super) struct Row {
    pub seed: Seed,
    /// `None` where a shard says that it found no playable board.
    pub game: Option<GameResult>,
    pub shortest_steps: Option<u64>,
}

impl<'a> GameReader<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let refuse = |cause: String| {
            let help = "give the files that --csv writes, not those of --summary, saved as CSV";
            Error::input(cause).at(Place::new(path.display())).help(help)
        };
        let sheet = Sheet::open(path, "outcome")?;
        let sheet = sheet.ok_or_else(|| refuse("there is no header with the column `outcome`".to_owned()))?;
        let names = sheet.columns();
        let find = |name: &str| names.iter().position(|known| known == name);
        let mut needed = [0; NEEDED.len()];
        for (column, name) in needed.iter_mut().zip(NEEDED) {
            *column = find(name).ok_or_else(|| refuse(format!("there is no column `{name}`")))?;
            if names[*column + 1..].iter().any(|later| later == name) {
                return Err(refuse(format!("there are two columns `{name}`")));
            }
        }
        let varied: Vec<usize> = (0..names.len()).filter(|&column| can_be_varied(&names[column])).collect();
        let (shortest_steps, tag) = (find("shortest_steps"), find(tag::COLUMN));
        let settings_hash = find(SETTINGS_COLUMN);
        let naming = needed[..3].iter().chain(&varied).chain(&tag).chain(&settings_hash);
        let naming = naming.map(|&column| (column, None)).collect();
        let last = needed.iter().chain(&varied).chain(&tag).chain(&find("end_row")).max().copied();
        let width = last.unwrap_or(0) + 1;
        Ok(Self { sheet, names, needed, shortest_steps, varied, tag, settings_hash, naming, width })
    }

    /// The next row, and whether its [`group`](Self::group) may differ from the previous row's.
    #[inline]
    pub fn next(&mut self) -> Result<Option<(Row, bool)>> {
        if !self.sheet.advance()? {
            return Ok(None);
        }
        if self.sheet.width() < self.width {
            let cause = format!("the row ends before its `{}`", self.names[self.sheet.width()]);
            return Err(self.refuse(cause).help("the file may be cut short: copy or make it again"));
        }
        if (self.names.len()..self.sheet.width()).any(|column| !self.sheet.cell(column).is_empty()) {
            return Err(self
                .refuse("the row has more cells than the header")
                .help("quote cells that hold a separator"));
        }
        let mut is_new_group = false;
        for (column, previous) in &mut self.naming {
            let cell = self.sheet.cell(*column);
            if previous.as_deref() != Some(cell) {
                (*previous, is_new_group) = (Some(cell.to_vec()), true);
            }
        }
        Ok(Some((self.row()?, is_new_group)))
    }

    #[inline]
    fn row(&self) -> Result<Row> {
        let [_, _, _, seed, outcome, time_ms, steps, hearts, chases] = self.needed;
        let seed = self.number(seed, SEED_LIMIT - 1)?;
        let word = self.sheet.cell(outcome).trim_ascii();
        if word.is_empty() && self.tag.is_some() && self.sheet.cell(time_ms).is_empty() {
            return Ok(Row { seed, game: None, shortest_steps: None });
        }
        let known = Outcome::ALL.into_iter().find(|known| word.eq_ignore_ascii_case(known.name().as_bytes()));
        let game = GameResult {
            outcome: known.ok_or_else(|| {
                let names = Outcome::ALL.map(Outcome::name);
                Error::unknown("outcome", &String::from_utf8_lossy(word), names).at(self.place())
            })?,
            time_ms: self.number(time_ms, u64::MAX)?,
            steps: self.number(steps, u64::MAX)?,
            hearts: self.number(hearts, u8::MAX.into())? as u8,
            chases: self.number(chases, u64::MAX)?,
            // No summary shows these.
            bumps: 0,
            dead_ends: 0,
            end: Cell::default(),
        };
        let shortest = self.shortest_steps.filter(|&column| !self.sheet.cell(column).is_empty());
        let shortest_steps = shortest.map(|column| self.number(column, u64::MAX)).transpose()?;
        Ok(Row { seed, game: Some(game), shortest_steps })
    }

    #[inline]
    fn number(&self, column: usize, most: u64) -> Result<u64> {
        let cell = self.sheet.cell(column);
        if (1..19).contains(&cell.len()) && cell.iter().all(u8::is_ascii_digit) {
            let number = cell.iter().fold(0, |number, digit| 10 * number + u64::from(digit - b'0'));
            if number <= most {
                return Ok(number);
            }
        }
        self.formatted_number(column, most)
    }

    /// A whole number as a spreadsheet shows it. `6.000` may be six or six thousand, and `1E+14` is rounded.
    #[cold]
    fn formatted_number(&self, column: usize, most: u64) -> Result<u64> {
        let text = String::from_utf8_lossy(self.sheet.cell(column));
        let digits =
            without_decimal_zeros(text.trim()).trim().replace([' ', '\u{a0}', '\u{202f}', '\'', '’'], ",");
        whole_number(&digits).filter(|&number| number <= most && !text.contains(['e', 'E'])).ok_or_else(
            || {
                let limit = if most < u64::MAX { format!(" up to {}", grouped(most)) } else { String::new() };
                let cause =
                    format!("`{}` is `{text:.40}`, not a plain whole number{limit}", self.names[column]);
                self.refuse(cause)
                    .help("in a spreadsheet, format the column as a number with no decimals or separators")
            },
        )
    }

    /// The present row's group, and its shard if the file is one.
    pub fn group(&self) -> Result<(Labels, Option<Tag>)> {
        let text = |column: usize| {
            str::from_utf8(self.sheet.cell(column))
                .map(original_text)
                .map_err(|_| self.refuse("this is not UTF-8 text").help("save the file as CSV UTF-8"))
        };
        let varied = |&column: &usize| {
            let value = text(column)?;
            // Spreadsheets and pandas spell these their own way.
            let flag = ["true", "false"].into_iter().find(|flag| value.eq_ignore_ascii_case(flag));
            Ok((self.names[column].clone(), flag.map_or(value, str::to_owned)))
        };
        let [scenario, difficulty, bot, ..] = self.needed;
        let more = self.varied.iter().map(varied).collect::<Result<_>>()?;
        let labels =
            Labels { scenario: text(scenario)?, difficulty: text(difficulty)?, bot: text(bot)?, more };
        let tag = self.tag.map(|column| {
            let tag = text(column)?;
            Tag::parse(tag.trim()).ok_or_else(|| {
                self.refuse(format!("`shard` is `{tag:.80}`, which is not what --shard writes"))
                    .help("the file may be cut short or edited: copy or make it again")
            })
        });
        Ok((labels, tag.transpose()?))
    }

    /// The hash of the present row's settings, if it has one.
    pub fn settings_hash(&self) -> Option<Vec<u8>> {
        let cell = self.sheet.cell(self.settings_hash?).trim_ascii();
        (!cell.is_empty()).then(|| cell.to_ascii_lowercase())
    }

    /// Why the present row has no game.
    pub fn cause(&self) -> Result<String> {
        let cell = String::from_utf8_lossy(self.tag.map_or(&[], |column| self.sheet.cell(column)));
        let cause = cell.split_once(tag::BEFORE_CAUSE).map(|(_, cause)| cause.to_owned());
        cause.ok_or_else(|| self.refuse("the row has no outcome").help("copy or make the file again"))
    }

    pub fn place(&self) -> Place {
        self.sheet.place()
    }

    pub fn refuse(&self, cause: impl Into<String>) -> Error {
        Error::input(cause).at(self.place())
    }
}

/// Whether a column is one that `sweep` adds. Any others are the user's own, and split no group.
fn can_be_varied(name: &str) -> bool {
    let mut parameters = BUILT_IN.iter().flat_map(|kind| kind.parameters);
    name.parse::<Key>().is_ok() || parameters.any(|known| name.strip_prefix("bot.") == Some(known.name))
}
