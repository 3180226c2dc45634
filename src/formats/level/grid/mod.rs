//! Levels that are a sign for each cell: characters, numbers, words or colours.
//!
//! A reader fills a [`Grid`] with signs, whatever they are. The legend and an [`Alphabet`] then give them meanings.

mod alphabet;
pub(super) mod arrays;
mod characters;
mod empty_rows;
mod fields;
mod headings;
pub(super) mod polarity;
mod remedy;
mod spacing;

use rustc_hash::FxHashMap;

pub(super) use self::alphabet::Alphabet;
pub(super) use self::characters::signs;
use self::fields::Split;
use super::draft::Draft;
use super::legend::{GOAL, Legend, Meaning, START, Sign, census, plain};
use super::reading::quoted;
use super::source::Source;
use crate::error::{Error, Place, Result};
use crate::game::board::Cell;

/// Reads rows of text, with or without separators between their cells.
pub(super) fn read<'a>(source: &'a Source, legend: &Legend) -> Result<Draft<'a>> {
    match Split::of(source) {
        Some(split) => fields::read(source, split, legend),
        None => characters::read(source, legend),
    }
}

pub(super) struct Grid {
    width: u16,
    height: u16,
    /// Row by row, each cell's place in `signs`.
    cells: Vec<u16>,
    /// In the order in which they first appear.
    signs: Vec<Sign>,
    /// The places of the signs of one byte, which most cells have.
    by_byte: [Option<u16>; 256],
    by_text: FxHashMap<String, u16>,
}

impl Grid {
    pub fn new(width: u16, height: u16) -> Self {
        let (cells, signs, by_text) = Default::default();
        Self { width, height, cells, signs, by_byte: [None; 256], by_text }
    }

    /// Adds the next cell in reading order.
    #[inline]
    fn push(&mut self, sign: &str) {
        let known = if let [byte] = sign.as_bytes() { self.by_byte[usize::from(*byte)] } else { None };
        let place = known.unwrap_or_else(|| self.place_of(sign));
        self.cells.push(place);
    }

    /// Adds a row, and fills it up with spaces.
    pub fn push_row<'s>(&mut self, signs: impl Iterator<Item = &'s str>) {
        let end = self.cells.len() + usize::from(self.width);
        signs.take(self.width.into()).for_each(|sign| self.push(sign));
        while self.cells.len() < end {
            self.push(" ");
        }
    }

    /// Adds a row that has a cell at every `spacing` characters.
    pub fn push_characters(&mut self, row: &str, spacing: usize) {
        // Most rows of a large level have only signs that were seen before, and are translated a byte at a time.
        let (before, by_byte) = (self.cells.len(), &self.by_byte);
        if spacing == 1 && row.len() == usize::from(self.width) {
            self.cells.extend(row.bytes().map(|byte| by_byte[usize::from(byte)].unwrap_or(u16::MAX)));
            if !self.cells[before..].contains(&u16::MAX) {
                return;
            }
            self.cells.truncate(before);
        }
        self.push_row(signs(row, spacing));
    }

    /// Past the most signs that a grid may have, all share one place, and `into_draft` refuses the grid.
    fn place_of(&mut self, spelling: &str) -> u16 {
        if let Some(&place) = self.by_text.get(spelling) {
            return place;
        }
        let (text, next) = (plain(spelling.trim_matches(' ')), self.signs.len());
        let Ok(next) = u16::try_from(next) else { return 0 };
        let place = *self.by_text.entry(text.clone()).or_insert(next);
        self.signs.extend((place == next).then(|| Sign { text, ..Sign::default() }));
        match spelling.as_bytes() {
            [byte] => self.by_byte[usize::from(*byte)] = Some(place),
            _ => _ = self.by_text.insert(spelling.to_owned(), place),
        }
        place
    }

    fn count_signs(&mut self) {
        let width = usize::from(self.width);
        for (row, cells) in (0..).zip(self.cells.chunks(width)) {
            cells.iter().for_each(|&place| self.signs[usize::from(place)].count += 1);
            let step = if row == 0 || row + 1 == self.height { 1 } else { (width - 1).max(1) };
            cells.iter().step_by(step).for_each(|&place| self.signs[usize::from(place)].on_edge += 1);
        }
    }

    /// Gives each sign its meaning. `choose` picks the format's own alphabet, and `locate` finds a cell in the file.
    pub fn into_draft<'a>(
        mut self,
        legend: &Legend,
        choose: impl FnOnce(&[Sign]) -> Alphabet,
        locate: impl Fn(Cell) -> Place + 'a,
    ) -> Result<Draft<'a>> {
        if self.signs.len() > usize::from(u16::MAX) {
            let error = Error::input("the level has more than 65,535 different signs");
            return Err(error.at(locate(Cell::default())).help("check that it is the right file"));
        }
        self.count_signs();
        let alphabet = choose(&self.signs);
        let meanings = self.meanings(legend, &alphabet, &locate)?;
        let mut draft = Draft::new(self.width, self.height, move |_, cell| locate(cell));
        for (row, cells) in (0..).zip(self.cells.chunks(self.width.into())) {
            for (col, &place) in (0..).zip(cells) {
                draft.give(Cell::new(col, row), meanings[usize::from(place)]);
            }
        }
        draft.reading.format = alphabet.format.to_owned();
        draft.other_floor = alphabet.other_floor.filter(|_| !legend.gives_ground());
        for (sign, &meaning) in self.signs.iter().zip(&meanings) {
            draft.reading.take(meaning, quoted(sign.spelled()));
        }
        // A sign that stands once, in a level that lacks an end, was likely meant to be that end.
        let is_stray =
            |sign: &&Sign| sign.count == 1 && alphabet.is_foreign(&sign.text) && !legend.names(&sign.text);
        let strays: Vec<&Sign> = self.signs.iter().filter(is_stray).collect();
        let lacking = [START, GOAL].into_iter().find(|end| !meanings.contains(end));
        if let (Some(end), Some(rest), false) = (lacking, legend.for_the_rest(), strays.is_empty()) {
            let (signs, rest, end, key) = (census(strays), rest.name(), end.name(), end.key());
            draft
                .reading
                .notices
                .push(format!("took {signs} for {rest}; if the {end} is among them, set {key}"));
        }
        Ok(draft)
    }

    fn meanings(
        &self,
        legend: &Legend,
        alphabet: &Alphabet,
        locate: &dyn Fn(Cell) -> Place,
    ) -> Result<Vec<Meaning>> {
        let at_start = |error: Error| error.at(locate(Cell::default()));
        let meanings = self.signs.iter().map(|sign| alphabet.meaning(&sign.text, legend));
        let meanings: Vec<Option<Meaning>> = meanings.collect::<Result<_>>().map_err(at_start)?;
        if let Some(meanings) = meanings.iter().copied().collect::<Option<Vec<_>>>() {
            legend.check_use(&self.signs, |meaning| meanings.contains(&meaning)).map_err(at_start)?;
            alphabet.check_posts(&self.signs, &meanings, legend).map_err(at_start)?;
            return Ok(meanings);
        }
        let unknown = self.signs.iter().zip(&meanings).filter(|(_, meaning)| meaning.is_none());
        let first = self.cells.iter().position(|&place| meanings[usize::from(place)].is_none()).unwrap_or(0);
        let width = usize::from(self.width);
        Err(Error::input(format!("unknown signs: {}", census(unknown.map(|(sign, _)| sign))))
            .at(locate(Cell::new((first % width) as u16, (first / width) as u16)))
            .help(remedy::help(&self.signs, &meanings, legend)))
    }
}
