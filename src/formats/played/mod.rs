//! People's games as spreadsheets hold them: a key log with a row for each key, or bare results.

mod key_log;
mod results;

use std::io::{self, BufRead};
use std::path::Path;

pub use key_log::Trial;
pub use results::Score;

use super::sheet::{Sheet, column_name};
use crate::error::{Error, Place, Result};

const HEADERS: &str = "a key log has the columns player,trial,board,t_ms,key, and results have difficulty,games,wins \
    or player,difficulty,outcome; a trace ends in .jsonl";

/// A file of people's games, open at its header.
pub enum Played<'a> {
    /// One that a [`TraceReader`](super::trace::TraceReader) must read.
    Traces,
    /// Every key of some trials.
    KeyLog(Columns<'a>),
    /// Only who won.
    Results(Columns<'a>),
}

impl<'a> Played<'a> {
    /// Opens a file, or standard input for `-`, and tells its kind.
    pub fn open(path: &'a Path) -> Result<Self> {
        let begins_a_trace = |head: &[u8]| head.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{');
        let is_trace = match path == "-" {
            true => io::stdin().lock().fill_buf().is_ok_and(begins_a_trace),
            false => super::trace::is_trace(path),
        };
        if is_trace {
            return Ok(Self::Traces);
        }
        let known = ["player", "trial", "board", "t_ms", "key", "difficulty", "games", "wins", "outcome"];
        let is_header =
            |cells: &[String]| cells.iter().filter(|cell| known.contains(&&*column_name(cell))).count() >= 2;
        let Some(sheet) = Sheet::open_where(path, is_header)? else {
            return Err(Error::input("no row is a header that `fit` knows")
                .at(Place::new(path.display()))
                .help(HEADERS));
        };
        let columns = Columns { names: sheet.columns(), sheet, path };
        let has_keys = ["t_ms", "key"].iter().any(|name| columns.find(name).is_some());
        Ok(if has_keys { Self::KeyLog(columns) } else { Self::Results(columns) })
    }
}

/// A sheet whose columns are found by name.
pub struct Columns<'a> {
    path: &'a Path,
    sheet: Sheet<'a>,
    names: Vec<String>,
}

impl Columns<'_> {
    fn find(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    fn need(&self, name: &str) -> Result<usize> {
        let count = self.names.iter().filter(|known| *known == name).count();
        self.find(name).filter(|_| count == 1).ok_or_else(|| {
            self.refuse(
                format!("the header has {} column `{name}`", if count == 0 { "no" } else { "more than one" }),
                HEADERS,
            )
        })
    }

    /// Moves to the next row. One with more cells than the header has a separator inside a cell.
    fn advance(&mut self) -> Result<bool> {
        let has_row = self.sheet.advance()?;
        if has_row
            && (self.names.len()..self.sheet.width())
                .any(|column| !self.sheet.cell(column).trim_ascii().is_empty())
        {
            return Err(self.refuse(
                "the row has more cells than the header".to_owned(),
                "put quotes around a cell that holds the separator",
            ));
        }
        Ok(has_row)
    }

    /// A cell of the present row, which must not be empty.
    fn text(&self, column: usize) -> Result<&str> {
        match str::from_utf8(self.sheet.cell(column)).map(|text| text.trim().trim_matches('"')) {
            Ok("") => Err(self.refuse(
                format!("`{}` is empty", self.names[column]),
                "fill it in on every row, or delete the row",
            )),
            Ok(text) => Ok(text),
            Err(_) => Err(self.refuse("this is not UTF-8 text".to_owned(), "save the file as CSV UTF-8")),
        }
    }

    fn refuse_cell(&self, column: usize, help: &str) -> Error {
        let shown: String =
            String::from_utf8_lossy(self.sheet.cell(column)).trim().chars().take(80).collect();
        self.refuse(format!("`{}` cannot be `{shown}`", self.names[column]), help)
    }

    fn refuse(&self, cause: String, help: &str) -> Error {
        Error::input(cause).at(self.sheet.place()).help(help)
    }
}
