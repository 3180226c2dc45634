//! The values that settings take, and how they are read from text.

use std::fmt;

use serde::Serialize;

use crate::error::{Error, Result};
use crate::game::board::{Cell, MAX_SIDE};
use crate::text::{grouped, whole_number};

/// The value of one setting. Its `Display` form reads back through [`Key::parse`](super::Key::parse).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Number(u64),
    /// `true` or `false`.
    Flag(bool),
    /// One of a setting's fixed words.
    Word(&'static str),
    /// `[col, row]`.
    Cell(Cell),
    /// A list of whole numbers.
    Numbers(Vec<u64>),
    /// A list of cells.
    Cells(Vec<Cell>),
    /// A path, a name or a drawing.
    Text(String),
}

impl Value {
    /// The number, if this is one.
    pub fn as_number(&self) -> Option<u64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Cell(cell) => cell.fmt(f),
            Self::Numbers(numbers) => write!(f, "{numbers:?}"),
            Self::Cells(cells) => {
                write!(f, "[{}]", Vec::from_iter(cells.iter().map(Cell::to_string)).join(", "))
            }
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// The values that a setting allows. Bounds are inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Domain {
    /// A whole number between two bounds.
    Number(u64, u64),
    /// A whole number up to a bound, or `none`.
    NumberOrNone(u64),
    /// A list of whole numbers, each between two bounds.
    Numbers(u64, u64),
    /// `true` or `false`.
    Flag,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// `[col, row]`.
    Cell,
    /// A list of cells.
    Cells,
    /// Any text.
    Text,
}

impl Domain {
    /// Reads a value for the setting or parameter `name`, in any letter case and with or without quotes.
    pub fn read(self, name: &str, text: &str) -> Result<Value> {
        self.parse(text).ok_or_else(|| {
            let shown: String = text.trim().chars().take(80).collect();
            let cause =
                if shown.is_empty() { "has no value".to_owned() } else { format!("cannot be `{shown}`") };
            Error::input(format!("`{name}` {cause}")).help(format!("it must be {self}"))
        })
    }

    pub(super) fn parse(self, text: &str) -> Option<Value> {
        let word = text.trim().trim_matches(['"', '\'']).to_lowercase();
        let number =
            |text: &str, low, high| whole_number(text).filter(|number| (low..=high).contains(number));
        let numbers = |low, high| {
            let items = word.trim_matches(['[', ']']).split([',', ';', ' ']).filter(|item| !item.is_empty());
            items.map(|item| number(item, low, high)).collect::<Option<Vec<u64>>>()
        };
        match self {
            Self::Number(low, high) => number(&word, low, high).map(Value::Number),
            Self::NumberOrNone(_) if word == "none" => Some(Value::Word("none")),
            Self::NumberOrNone(high) => number(&word, 0, high).map(Value::Number),
            Self::Numbers(low, high) => numbers(low, high).map(Value::Numbers),
            Self::Flag => word.parse().ok().map(Value::Flag),
            Self::Choice(words) => {
                words.iter().find(|&&choice| choice == word.replace('_', "-")).copied().map(Value::Word)
            }
            Self::Cell => match numbers(0, u64::from(MAX_SIDE) - 1)?[..] {
                [col, row] => Some(Value::Cell(Cell::new(col as u16, row as u16))),
                _ => None,
            },
            Self::Cells if word == "none" => Some(Value::Cells(Vec::new())),
            Self::Cells => {
                let ends: &[char] = if word.contains(['[', '(']) { &['[', ']', '(', ')'] } else { &[';'] };
                let items = word.split(ends).filter(|item| !item.trim_matches([',', ';', ' ']).is_empty());
                let cells = items.map(|item| Self::Cell.parse(item).map(|cell| Cell::from_value(&cell)));
                cells.collect::<Option<_>>().map(Value::Cells)
            }
            Self::Text => Some(Value::Text(text.to_owned())),
        }
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Number(low, high) => write!(f, "a whole number from {} to {}", grouped(low), grouped(high)),
            Self::NumberOrNone(high) => write!(f, "{}, or \"none\"", Self::Number(0, high)),
            Self::Numbers(low, high) => write!(f, "a list, each {}", Self::Number(low, high)),
            Self::Flag => f.write_str("true or false"),
            Self::Choice(words) => write!(f, "\"{}\"", words.join("\" or \"")),
            Self::Cell => f.write_str("[col, row], counted from 0"),
            Self::Cells => f.write_str("a list of cells, as in [[1, 2], [5, 2]]"),
            Self::Text => f.write_str("text"),
        }
    }
}

/// The typed form of a value that its domain has admitted.
pub(super) trait FromValue {
    fn from_value(value: &Value) -> Self;
}

macro_rules! from_value {
    ($($type:ty: $pattern:pat => $typed:expr;)*) => {$(
        impl FromValue for $type {
            fn from_value(value: &Value) -> Self {
                let $pattern = value else { unreachable!("{value:?} is outside its setting's domain") };
                $typed
            }
        }
    )*};
}

from_value! {
    u8: Value::Number(number) => *number as u8;
    u16: Value::Number(number) => *number as u16;
    u32: Value::Number(number) => *number as u32;
    u64: Value::Number(number) => *number;
    Option<u16>: limit @ (Value::Number(_) | Value::Word(_)) => limit.as_number().map(|number| number as u16);
    bool: Value::Flag(flag) => *flag;
    Cell: Value::Cell(cell) => *cell;
    Vec<u64>: Value::Numbers(numbers) => numbers.clone();
    Vec<Cell>: Value::Cells(cells) => cells.clone();
    String: Value::Text(text) => text.clone();
}
