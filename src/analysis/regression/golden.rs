//! Reads golden files. A line is a keyword with its value, a game, a comment or blank.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::line::{FIELDS, Line};
use crate::error::{Error, Place, Result};
use crate::game::rng::{SEED_LIMIT, Seed};
use crate::game::rules::{Key, Settings};
use crate::text::{self, MIB, counted, printable};

/// How every golden file begins. The number of its format follows.
pub(super) const SIGNATURE: &str = "mazesim golden file, format ";
pub(super) const FORMAT: u64 = 1;
pub(super) const MAX_BYTES: u64 = 1024 * MIB;
const RESTORE: &str = "restore it from version control, or delete it and use `mazesim record`";

/// Whether a file begins as a golden file does, below any comments and the mark of a merge conflict.
pub(super) fn has_signature(path: &Path) -> bool {
    let mut head = Vec::new();
    if !path.is_file() || File::open(path).and_then(|file| file.take(8192).read_to_end(&mut head)).is_err() {
        return false;
    }
    let head = encoding_rs::UTF_8.decode(&head).0;
    let first = head.lines().map(str::trim_ascii).find(|line| !is_ignored(line) && !is_conflict_mark(line));
    first.is_some_and(|line| line.starts_with(SIGNATURE))
}

fn is_ignored(line: &str) -> bool {
    line.is_empty() || line.starts_with('#')
}

fn is_conflict_mark(line: &str) -> bool {
    ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|mark| line.starts_with(mark))
}

/// A value as it stands after its keyword: as it is, or as a JSON string where that would not read back.
pub(super) fn quote(value: &str) -> String {
    let plain = !value.is_empty() && value == printable(value.trim()) && !value.starts_with('"');
    if plain { value.to_owned() } else { serde_json::Value::from(value).to_string() }
}

fn unquote(text: &str) -> Result<String> {
    match text.trim() {
        text if text.starts_with('"') => {
            serde_json::from_str(text).map_err(|_| damaged("a quote is not closed"))
        }
        text => Ok(text.to_owned()),
    }
}

fn damaged(cause: impl Into<String>) -> Error {
    Error::input(cause).help(RESTORE)
}

/// Where a golden file's scenario is.
pub(super) enum Source {
    Bundled(String),
    File(String),
}

/// Who played a section's games.
#[derive(Clone)]
pub(super) enum Player {
    /// A built-in bot's spec.
    BuiltIn(String),
    /// A script's path.
    Script(String),
    /// The label of an outside program or a library user's bot. A file cannot start these, so their moves are played.
    MovesOf(String),
}

/// The games of one difficulty and bot. Paths are as the file has them.
pub(super) struct Section {
    pub difficulty: String,
    pub settings: Settings,
    pub player: Player,
    /// Of the line that names the player.
    pub place: Place,
    first_seed: Seed,
    text: Arc<String>,
    lines: Vec<Range<usize>>,
}

impl Section {
    pub fn seeds(&self) -> Range<Seed> {
        self.first_seed..self.first_seed + self.lines.len() as u64
    }

    fn bytes_of(&self, seed: Seed) -> Range<usize> {
        self.lines[(seed - self.first_seed) as usize].clone()
    }

    pub fn text_of(&self, seed: Seed) -> &str {
        &self.text[self.bytes_of(seed)]
    }

    pub fn line_of(&self, seed: Seed) -> Result<Line<'_>> {
        Line::parse(self.text_of(seed)).ok_or_else(|| {
            let number = self.text[..self.bytes_of(seed).start].matches('\n').count() + 1;
            damaged(format!("this game is damaged: it should read `{FIELDS}`"))
                .at(self.place.clone().line(number))
        })
    }

    fn add_game(&mut self, seed: &str, bytes: Range<usize>) -> Result<()> {
        let number = seed.parse().ok().filter(|&seed| seed < SEED_LIMIT);
        let seed = number.ok_or_else(|| damaged("a game's line does not begin with a seed"))?;
        if self.lines.is_empty() {
            self.first_seed = seed;
        }
        if seed != self.seeds().end {
            let due = self.seeds().end;
            return Err(damaged(format!(
                "a game is missing or repeated: seed {seed} stands in place of {due}"
            )));
        }
        self.lines.push(bytes);
        Ok(())
    }
}

/// A golden file with valid headings and seeds. A game's line is parsed only if the game turns out to differ.
pub(super) struct Golden {
    pub path: PathBuf,
    pub source: Source,
    /// The spreadsheet that the difficulties come from.
    pub table: Option<String>,
    pub overrides: Settings,
    pub sections: Vec<Section>,
}

impl Golden {
    pub fn read(path: &Path) -> Result<Self> {
        let text = Arc::new(text::read(path, MAX_BYTES)?);
        let file = Place::new(path.display());
        let truncated =
            || damaged("the golden file is truncated: its `end` line is missing").at(file.clone());
        let (mut reader, mut offset) = (Reader { text: text.clone(), ..Reader::default() }, 0);
        for (index, whole) in text.split_inclusive('\n').enumerate() {
            let line = whole.trim_ascii();
            let start = offset + whole.len() - whole.trim_ascii_start().len();
            offset += whole.len();
            let place = || file.clone().line(index + 1);
            if is_conflict_mark(line) {
                let help = "take either side whole, then run `mazesim check --update`";
                return Err(Error::input("the golden file has merge-conflict marks").at(place()).help(help));
            }
            reader.take(line, start, place).map_err(|error| {
                let cut_short = !whole.ends_with('\n') && !reader.ended;
                let is_golden = reader.begun || SIGNATURE.starts_with(line);
                if cut_short && is_golden { truncated() } else { error.at(place()) }
            })?;
        }
        match reader {
            Reader { begun: false, .. } => Err(damaged("the golden file is empty").at(file)),
            Reader { ended: false, .. } => Err(truncated()),
            Reader { source: None, .. } => Err(damaged("the golden file names no scenario").at(file)),
            Reader { source: Some(source), table, overrides, sections, .. } => {
                Ok(Self { path: path.to_owned(), source, table, overrides, sections })
            }
        }
    }
}

#[derive(Default)]
struct Reader {
    text: Arc<String>,
    begun: bool,
    ended: bool,
    source: Option<Source>,
    table: Option<String>,
    overrides: Settings,
    difficulty: Option<(String, Settings)>,
    sections: Vec<Section>,
}

impl Reader {
    /// Takes in the line that begins at byte `start`.
    fn take(&mut self, line: &str, start: usize, place: impl Fn() -> Place) -> Result<()> {
        if is_ignored(line) {
            return Ok(());
        }
        if !self.begun {
            return check_format(line).map(|()| self.begun = true);
        }
        if self.ended {
            return Err(damaged("something follows the `end` line"));
        }
        let (keyword, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        if line.as_bytes()[0].is_ascii_digit() {
            let section = self.sections.last_mut().ok_or_else(|| damaged("a game stands before its bot"))?;
            return section.add_game(keyword, start..start + line.len());
        }
        match keyword {
            "scenario" => self.source = Some(Source::Bundled(unquote(rest)?)),
            "scenario-file" => self.source = Some(Source::File(unquote(rest)?)),
            "table" => self.table = Some(unquote(rest)?),
            "set" => assign(&mut self.overrides, rest, place())?,
            "difficulty" => self.difficulty = Some((unquote(rest)?, Settings::default())),
            "setting" => assign(&mut self.difficulty()?.1, rest, place())?,
            "bot" => self.open_section(Player::BuiltIn(unquote(rest)?), place())?,
            "script" => self.open_section(Player::Script(unquote(rest)?), place())?,
            "moves-of" => self.open_section(Player::MovesOf(unquote(rest)?), place())?,
            "end" => self.end(rest)?,
            _ => return Err(damaged("this is no line of a golden file")),
        }
        Ok(())
    }

    fn difficulty(&mut self) -> Result<&mut (String, Settings)> {
        self.difficulty.as_mut().ok_or_else(|| damaged("a `difficulty` line is missing above this one"))
    }

    fn open_section(&mut self, player: Player, place: Place) -> Result<()> {
        let ((difficulty, settings), text) = (self.difficulty()?.clone(), self.text.clone());
        self.sections.push(Section {
            difficulty,
            settings,
            player,
            place,
            first_seed: 0,
            text,
            lines: Vec::new(),
        });
        Ok(())
    }

    fn end(&mut self, count: &str) -> Result<()> {
        let games: u64 = self.sections.iter().map(|section| section.lines.len() as u64).sum();
        if games == 0 || self.sections.iter().any(|section| section.lines.is_empty()) {
            return Err(damaged("games are missing: a bot or the whole file has none"));
        }
        if count.trim() != end_count(games) {
            let cause =
                format!("the file has {}, which is not what its `end` line says", counted(games, "game"));
            return Err(damaged(cause));
        }
        self.ended = true;
        Ok(())
    }
}

/// What follows `end`. The number does not come last, so that cutting off a digit leaves no valid line.
pub(super) fn end_count(games: u64) -> String {
    format!("{games} pinned")
}

fn check_format(line: &str) -> Result<()> {
    match line.strip_prefix(SIGNATURE).and_then(|format| format.parse::<u64>().ok()) {
        Some(FORMAT) => Ok(()),
        Some(format) if format > FORMAT => {
            let cause =
                format!("a later version of mazesim wrote this: it has format {format}, not {FORMAT}");
            Err(Error::input(cause).help("upgrade mazesim"))
        }
        _ => Err(Error::input(format!(
            "this is not a golden file: it does not begin with `{SIGNATURE}{FORMAT}`"
        ))
        .help("`check` takes what `mazesim record` wrote, .toml scenarios with rule tests, and folders")),
    }
}

fn assign(settings: &mut Settings, assignment: &str, place: Place) -> Result<()> {
    let (key, value) = assignment.split_once('=').ok_or_else(|| damaged("a setting has no value"))?;
    let maybe_later = |error: Error| error.help("if a later version of mazesim recorded this file, upgrade");
    let key: Key = key.parse().map_err(maybe_later)?;
    settings.set(key, &unquote(value)?, Some(place)).map_err(maybe_later)
}
