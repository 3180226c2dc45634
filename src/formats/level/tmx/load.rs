//! Hands a map, and the files that it names, to the `tiled` crate.

use std::io::Cursor;
use std::path::Path;

use tiled::{Loader, Map, ResourceReader};

use super::damaged;
use super::survey::{BLANK_TILESET, Survey};
use crate::error::{Error, Result};
use crate::formats::level::source::Source;
use crate::text::{self, MIB};

/// Templates can name each other in a circle, and the crate would follow them for good.
const MAX_FILES: usize = 200;
const MAX_BYTES: u64 = 64 * MIB;

struct Files {
    /// The map's text, which is asked for first.
    map: Option<String>,
    opened: usize,
}

/// Loads the map from `xml`, its surveyed copy.
pub(super) fn map(source: &Source, xml: String) -> Result<Map> {
    let mut loader = Loader::with_reader(Files { map: Some(xml), opened: 0 });
    loader.load_tmx_map(source.path.unwrap_or(Path::new("board.grid"))).map_err(|error| {
        let error = match error {
            tiled::Error::ResourceLoadingError { err, .. } => {
                err.downcast().map_or_else(damaged, |ours| *ours)
            }
            other => damaged(other),
        };
        error.at(source.whole())
    })
}

impl ResourceReader for Files {
    type Resource = Cursor<String>;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Cursor<String>> {
        self.opened += 1;
        let is_template = path.extension().is_some_and(|ending| ending == "tx" || ending == "tj");
        let is_json =
            path.extension().is_some_and(|ending| ending == "tsj" || ending == "tj" || ending == "json");
        let text = match self.map.take() {
            Some(map) => Ok(map),
            None if self.opened > MAX_FILES => Err(Error::input(format!(
                "the map names more than {MAX_FILES} files, or they name each other"
            ))
            .help("export the map with its templates detached and its tilesets embedded")),
            None if path.is_file() && !is_json => {
                text::read(path, MAX_BYTES).and_then(|text| Ok(Survey::of(&Source::file(path, &text))?.xml))
            }
            None if is_template => {
                Err(Error::input(format!("the template {} is not there as XML", path.display()))
                    .help("copy it there, or export the map with its templates detached"))
            }
            // Walls need no pictures, so a map is still read when its tileset was left behind, or is JSON.
            None => Ok(BLANK_TILESET.to_owned()),
        };
        text.map(Cursor::new)
    }
}
