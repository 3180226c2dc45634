//! Levels: fixed boards, drawn in a scenario or read from a file.

mod grid;

use std::path::Path;

use crate::board::Level;
use crate::error::{Error, Place, Result};
use crate::rules::{Key, Settings, Value};
use crate::text::{self, MIB};

/// The settings that decide which level [`load`] gives.
pub(crate) const KEYS: [Key; 5] = [Key::File, Key::Grid, Key::WallLayer, Key::Start, Key::Goal];

/// The level that `board.file` or `board.grid` gives.
pub(crate) fn load(settings: &Settings) -> Result<Level> {
    match (settings.get(Key::File), settings.get(Key::Grid)) {
        (Some(Value::Text(path)), None) => {
            grid::read(&text::read(Path::new(path), 512 * MIB)?, &Place::new(path))
        }
        (None, Some(Value::Text(drawing))) => grid::read(drawing, &Place::new("board.grid")),
        _ => Err(Error::input("a board of kind \"file\" needs one level")
            .at(settings.place(Key::BoardKind))
            .help("give either board.file or board.grid")),
    }
}
