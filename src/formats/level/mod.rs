//! Levels: fixed boards, drawn in a scenario or read from a file.
//!
//! Each reader turns its notation into a draft, which becomes a [`Level`] once its start and goals are settled.

mod area;
mod cell_list;
mod draft;
mod facts;
mod format;
mod grid;
mod json;
mod json_posts;
mod json_tree;
mod ldtk;
mod legend;
mod map;
mod marks;
mod moving_ai;
mod picture;
mod reading;
mod source;
mod thin_walls;
mod tiled;
mod write;

use std::path::Path;

pub use facts::Facts;
pub(crate) use format::head;
pub use marks::Marks;
pub use reading::Reading;
pub(crate) use write::as_drawing;
pub use write::{route_signs, write_text};

use self::legend::Legend;
use self::source::{Source, without_selectors};
use crate::error::{Error, Result};
use crate::game::board::Level;
use crate::game::rules::{Key, Settings, Value};
use crate::text::{self, MIB};

/// Enough for the largest board in the wordiest notation that is written.
const MAX_BYTES: u64 = 2048 * MIB;

/// Whether the level is a picture, the one format in which `board.width` and `board.height` choose among readings.
pub(crate) fn names_picture(settings: &Settings) -> bool {
    settings.get(Key::File).is_some_and(|file| format::is_picture(file.to_string().as_ref()))
}

/// The level that `board.file` or `board.grid` gives, with `board.start` and `board.goal` applied.
pub(crate) fn load(settings: &Settings) -> Result<(Level, Reading)> {
    let legend = Legend::of(settings)?;
    let read = |source: Source| {
        let level = format::read(&source, settings, &legend).and_then(|draft| draft.finish(settings));
        level.map_err(|error| error.at(source.whole()))
    };
    match (settings.get(Key::File), settings.get(Key::Grid)) {
        (Some(Value::Text(path)), None) => {
            let path = Path::new(path);
            format::check_ending(path)?;
            if format::is_picture(path) {
                return picture::read(path, settings, &legend)?.finish(settings);
            }
            let text = text::read(path, MAX_BYTES).map_err(|error| error.at(settings.place(Key::File)))?;
            read(Source::file(path, &without_selectors(&text)))
        }
        (None, Some(Value::Text(drawing))) => {
            read(Source::drawing(settings.place(Key::Grid), &without_selectors(drawing)))
        }
        _ => Err(Error::input("a board of kind \"file\" needs one level")
            .at(settings.place(Key::BoardKind))
            .help("give either board.file or board.grid")),
    }
}
