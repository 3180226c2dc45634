//! Boards as JSON: a width and each cell's sides, as `mazesim board` and the maze game have them.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::draft::{Draft, Role};
use super::json_posts;
use super::json_tree::{Json, syntax_error};
use super::source::{Source, side};
use crate::error::{Error, Place, Result};
use crate::game::board::{Cell, Direction, MAX_SIDE, Sides};
use crate::game::rules::Key;
use crate::text::{counted, grouped};

const FORM: &str = r#"a board is {"width": 2, "sides": [6, 12, 1, 1]}, and may have "start", "goals", "blocked", "spawns", "periods" and "posts""#;
const WIDTH: &[&str] = &["width", "w"];
const HEIGHT: &[&str] = &["height", "h"];
const SIDES: &[&str] = &["sides", "cells", "grids"];

#[derive(Deserialize)]
#[serde(expecting = "a board")]
struct Fields<'a> {
    #[serde(alias = "w")]
    width: Option<u64>,
    #[serde(alias = "h")]
    height: Option<u64>,
    #[serde(alias = "cells", alias = "grids")]
    sides: Option<Numbers>,
    blocked: Option<Vec<Cell>>,
    start: Option<Cell>,
    goal: Option<Cell>,
    #[serde(default)]
    goals: Vec<Cell>,
    #[serde(default)]
    spawns: Vec<Cell>,
    #[serde(default)]
    periods: Vec<u64>,
    #[serde(borrow)]
    posts: Option<&'a RawValue>,
}

/// Gives `None` for an object without `sides`.
pub(super) fn read<'a>(source: &'a Source) -> Result<Option<Draft<'a>>> {
    let lacks_sides = |root: Json| !root.fields().0.keys().any(|key| SIDES.contains(&key.as_str()));
    let fields: Fields = match serde_json::from_str(source.text) {
        Ok(fields) => fields,
        // Other JSON may have a `start` of any form.
        Err(_) if Json::parse(source).is_ok_and(lacks_sides) => return Ok(None),
        Err(error) => return Err(syntax_error(source, &error).help(FORM)),
    };
    let Some(numbers) = &fields.sides else { return Ok(None) };
    let (width, height) = shape(source, &fields, numbers)?;
    let sides = &numbers.all;
    let index = move |cell: Cell| usize::from(cell.row) * usize::from(width) + usize::from(cell.col);
    let place_of_sides = move |cell| place_of_number(source, SIDES, index(cell));
    let listed = [
        (Role::Start, "start", Vec::from_iter(fields.start)),
        (Role::Goal, "goal", Vec::from_iter(fields.goal)),
        (Role::Goal, "goals", fields.goals.clone()),
        (Role::Spawn, "spawns", fields.spawns.clone()),
    ];
    let lists = listed.clone();
    let posts = fields.posts.map(|list| json_posts::read(source, Json(list.get()))).transpose()?;
    let (posts, texts): (Vec<_>, Vec<_>) = posts.into_iter().flatten().unzip();
    let post_cells: Vec<Cell> = posts.iter().map(|post| post.at).collect();
    let mut draft = Draft::new(width, height, move |wanted, cell| {
        if let Some(nth) = post_cells.iter().rposition(|&at| at == cell && wanted == Role::Spawn) {
            return source.place_of(texts[nth].0);
        }
        let mut lists = lists.iter().filter(|(role, ..)| *role == wanted);
        let found = lists.find_map(|(_, key, cells)| Some((key, cells.iter().position(|&at| at == cell)?)));
        found.map_or_else(|| place_of_sides(cell), |(key, nth)| place_of_number(source, &[key], 2 * nth))
    });
    let sides_of =
        |cell: Cell| (cell.col < width && cell.row < height).then(|| Sides::from_bits(sides[index(cell)]));
    for cell in (0..height).flat_map(|row| (0..width).map(move |col| Cell::new(col, row))) {
        let open = Sides::from_bits(sides[index(cell)]);
        let open_back =
            Sides::from_fn(|way| sides_of(cell.beside(way)).is_some_and(|back| back.has(way.opposite())));
        if let Some(way) = (open & !open_back).first() {
            return Err(one_way(cell, way, sides_of(cell.beside(way)).is_some()).at(place_of_sides(cell)));
        }
        draft.close_if(cell, Direction::Right, !open.has(Direction::Right));
        draft.close_if(cell, Direction::Down, !open.has(Direction::Down));
        draft.block_if(cell, fields.blocked.is_none() && open == Sides::NONE);
    }
    for (nth, &cell) in fields.blocked.iter().flatten().enumerate() {
        if sides_of(cell) != Some(Sides::NONE) {
            let fault = if sides_of(cell).is_some() { "has an open side" } else { "is outside the board" };
            return Err(Error::input(format!("the blocked cell {cell} {fault}"))
                .at(place_of_number(source, &["blocked"], 2 * nth))
                .help("a blocked cell is [col, row], counted from 0, and its sides are 0"));
        }
        draft.block(cell);
    }
    for (role, _, cells) in listed {
        cells.into_iter().for_each(|cell| draft.mark(role, cell));
    }
    check_periods(source, &fields)?;
    draft.periods = fields.spawns.iter().copied().zip(fields.periods.iter().copied()).collect();
    draft.posts = posts;
    draft.reading.format = "JSON board".to_owned();
    Ok(Some(draft.with_usual_ends(Cell::new(0, 0), vec![Cell::new(width - 1, height - 1)])))
}

fn check_periods(source: &Source, Fields { spawns, periods, .. }: &Fields) -> Result<()> {
    let place = || place_of_number(source, &["periods"], 0);
    if !periods.is_empty() && periods.len() != spawns.len() {
        let (periods, spawns) =
            (counted(periods.len() as u64, "period"), counted(spawns.len() as u64, "spawn"));
        return Err(Error::input(format!("the level has {periods} for {spawns}"))
            .at(place())
            .help("give one for each spawn, in the same order, or leave `periods` out"));
    }
    Key::Periods
        .domain()
        .read("periods", &format!("{periods:?}"))
        .map(drop)
        .map_err(|error| error.at(place()))
}

/// The width and the height, which must have exactly as many cells as there are numbers.
fn shape(source: &Source, fields: &Fields, Numbers { all, row_length }: &Numbers) -> Result<(u16, u16)> {
    let checked = |keys: &[&str], cells| {
        side(keys[0], cells).map_err(|error| error.at(place_of_number(source, keys, 0)))
    };
    let width = fields.width.or(row_length.map(|length| length as u64));
    let width = checked(WIDTH, width.ok_or_else(|| source.fault("the board has no `width`").help(FORM))?)?;
    let height = checked(HEIGHT, fields.height.unwrap_or(all.len().div_ceil(width.into()) as u64))?;
    let expected = usize::from(width) * usize::from(height);
    let cause = match *row_length {
        Some(length) if length != usize::from(width) => {
            format!("the rows of `sides` have {}, but the width is {width}", counted(length as u64, "number"))
        }
        _ if all.len() != expected => format!(
            "ragged rows: `sides` has {}, but {width}×{height} cells need {}",
            counted(all.len() as u64, "number"),
            grouped(expected as u64)
        ),
        _ => return Ok((width, height)),
    };
    let place = place_of_number(source, SIDES, expected.min(all.len().saturating_sub(1)));
    Err(Error::input(cause).at(place).help("give one number for each cell, row by row"))
}

fn one_way(cell: Cell, way: Direction, has_neighbour: bool) -> Error {
    let beyond = if has_neighbour {
        format!("but {} is closed on that side", cell.beside(way))
    } else {
        "off the board".to_owned()
    };
    Error::input(format!("a side is open from one cell only: {cell} opens {}, {beyond}", way.name()))
        .help("a cell's number is the sum of its open sides: up 1, right 2, down 4, left 8")
}

/// Where the `nth` number after one of the `keys` stands. serde keeps no places, so this looks at the text again.
fn place_of_number(source: &Source, keys: &[&str], nth: usize) -> Place {
    let (text, bytes) = (source.text, source.text.as_bytes());
    let value = keys.iter().find_map(|key| {
        let quoted = format!("\"{key}\"");
        let mut ends = text.match_indices(&quoted).map(|(offset, _)| offset + quoted.len());
        ends.find(|&end| text[end..].trim_start().starts_with(':'))
    });
    let begins_number = |&at: &usize| bytes[at].is_ascii_digit() && !bytes[at - 1].is_ascii_digit();
    source.place_at(value.and_then(|from| (from..bytes.len()).filter(begins_number).nth(nth)).unwrap_or(0))
}

/// The cells' numbers, from one list or from a list for each row.
#[derive(Default)]
struct Numbers {
    all: Vec<u8>,
    row_length: Option<usize>,
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut numbers = Self::default();
        deserializer.deserialize_seq(Item { numbers: &mut numbers, depth: 0 })?;
        Ok(numbers)
    }
}

/// A number or a list, within `depth` lists.
struct Item<'a> {
    numbers: &'a mut Numbers,
    depth: u8,
}

impl<'de> DeserializeSeed<'de> for Item<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.depth < 2 { deserializer.deserialize_any(self) } else { deserializer.deserialize_u64(self) }
    }
}

impl<'de> Visitor<'de> for Item<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.depth == 0 { "a list of the cells' numbers" } else { "a number from 0 to 15" })
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        if number > 15 {
            return Err(E::invalid_value(de::Unexpected::Unsigned(number), &self));
        }
        if self.numbers.all.len() == usize::from(MAX_SIDE).pow(2) {
            return Err(E::custom("there are more cells than the largest board has"));
        }
        self.numbers.all.push(number as u8);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Self { numbers, depth } = self;
        let before = numbers.all.len();
        while items.next_element_seed(Item { numbers, depth: depth + 1 })?.is_some() {}
        let length = numbers.all.len() - before;
        match (depth == 1).then(|| *numbers.row_length.get_or_insert(length)) {
            Some(expected) if expected != length => {
                let found = counted(length as u64, "number");
                Err(de::Error::custom(format!("ragged rows: this one has {found}, not {expected}")))
            }
            _ => Ok(()),
        }
    }
}
