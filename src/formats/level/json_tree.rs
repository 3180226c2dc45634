//! JSON that is taken apart only as far as it is looked at, and whose parts keep their place in the text.
//!
//! Editors' files are mostly art, which this never builds a value for.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::source::Source;
use crate::error::{Error, Result};

/// The text of one valid value. An absent one is `null`.
#[derive(Clone, Copy)]
pub(super) struct Json<'a>(pub &'a str);

/// An object's fields.
pub(super) struct Fields<'a>(pub BTreeMap<String, Json<'a>>);

impl<'a> Json<'a> {
    pub fn parse(source: &Source<'a>) -> Result<Self> {
        let value: &RawValue =
            serde_json::from_str(source.text).map_err(|error| syntax_error(source, &error))?;
        Ok(Self(value.get()))
    }

    /// None, unless it is an object.
    pub fn fields(self) -> Fields<'a> {
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(self.0).unwrap_or_default();
        Fields(fields.into_iter().map(|(key, value)| (key, Self(value.get()))).collect())
    }

    /// None, unless it is an array.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let items: Vec<&RawValue> = serde_json::from_str(self.0).unwrap_or_default();
        items.into_iter().map(|item| Self(item.get()))
    }

    pub fn is_nested(self) -> bool {
        self.0.starts_with(['[', '{'])
    }

    /// A string's content, what stands between an array's brackets, or else the value as written. `null` is empty.
    pub fn text(self) -> String {
        match self.0.as_bytes() {
            [b'"', ..] => serde_json::from_str(self.0).unwrap_or_default(),
            [b'[', ..] => self.0[1..self.0.len() - 1].to_owned(),
            b"null" => String::new(),
            _ => self.0.to_owned(),
        }
    }

    pub fn number(self) -> Option<f64> {
        self.0.parse().ok()
    }
}

impl<'a> Fields<'a> {
    pub fn get(&self, key: &str) -> Json<'a> {
        self.0.get(key).copied().unwrap_or(Json("null"))
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).0 != "null"
    }
}

pub(super) fn syntax_error(source: &Source, error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let above: usize =
        source.text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let place = source.place_at(above + error.column().saturating_sub(1));
    Error::input(cause.chars().take(200).collect::<String>())
        .at(place)
        .help("check that the file is whole JSON")
}
