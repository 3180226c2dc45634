//! Levels: fixed boards, drawn in a scenario or read from a file.
//!
//! Each reader turns its notation into a draft, which becomes a [`Level`] once its start and goals are settled.

mod area;
mod draft;
mod facts;
mod format;
mod grid;
mod json;
mod map;
mod moving_ai;
mod numbers;
mod source;
mod thin_walls;
mod tiled;
mod write;

use std::path::Path;

pub use facts::Facts;
pub use write::{route_signs, write_text};

use self::source::Source;
use crate::error::{Error, Result};
use crate::game::board::Level;
use crate::game::rules::{Key, Settings, Value};
use crate::text::{self, MIB};

/// The settings that decide which level [`load`] gives.
pub(crate) const KEYS: [Key; 5] = [Key::File, Key::Grid, Key::WallLayer, Key::Start, Key::Goal];

/// Enough for the largest board in the wordiest notation that is written.
const MAX_BYTES: u64 = 2048 * MIB;

/// The level that `board.file` or `board.grid` gives, with `board.start` and `board.goal` applied.
pub(crate) fn load(settings: &Settings) -> Result<Level> {
    match (settings.get(Key::File), settings.get(Key::Grid)) {
        (Some(Value::Text(path)), None) => {
            let path = Path::new(path);
            format::check_ending(path)?;
            let text = text::read(path, MAX_BYTES).map_err(|error| error.at(settings.place(Key::File)))?;
            format::read(&Source::file(path, &text), settings)?.finish(settings)
        }
        (None, Some(Value::Text(drawing))) => {
            format::read(&Source::drawing(settings.place(Key::Grid), drawing), settings)?.finish(settings)
        }
        _ => Err(Error::input("a board of kind \"file\" needs one level")
            .at(settings.place(Key::BoardKind))
            .help("give either board.file or board.grid")),
    }
}
