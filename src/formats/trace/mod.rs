//! Traces: games as JSON Lines. A file holds any number of games, one after another.

mod checks;
mod line;
mod npcs;
mod reader;
mod start;
mod writer;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use reader::TraceReader;
pub use writer::{TraceWriter, write};

use crate::error::{Error, Result};
use crate::formats::output::has_ending;
use crate::game::replay::Recording;

/// Goes up only for a change that older readers would misread. New events and fields need none.
const FORMAT: u64 = 1;

/// Whether a path names a trace: by being `-`, by the ending `.jsonl` or `.ndjson`, or by beginning as one does.
pub fn is_trace(path: &Path) -> bool {
    let mut head = Vec::new();
    // A pipe would lose what is read from it here.
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut head));
    }
    head.retain(u8::is_ascii_graphic);
    path == "-"
        || ["jsonl", "ndjson"].iter().any(|known| has_ending(path, known))
        || head.starts_with(br#"{"event":"#)
}

/// The first game of a text. `source` names it in errors.
pub fn parse(text: &str, source: &str) -> Result<Recording> {
    TraceReader::new(text.as_bytes(), source).next().expect("a trace without a game is an error")
}

fn damaged(cause: impl Into<String>) -> Error {
    Error::input(cause).help("write the trace again; the manual's page on replays gives the format")
}
