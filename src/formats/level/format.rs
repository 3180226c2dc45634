//! Which reader a level needs.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::draft::Draft;
use super::grid::{self, arrays};
use super::json_tree::Json;
use super::legend::Legend;
use super::source::{Source, ending};
use super::{cell_list, json, ldtk, map, moving_ai, thin_walls, tiled};
use crate::error::{Error, Place, Result};
use crate::game::rules::Settings;

/// How far down a maze or a header may begin, below a title.
const TITLE_LINES: usize = 8;
const PNG_SIGNATURE: &[u8] = b"\x89PNG";

const MAZE_AS_TEXT: &str = "export the maze as text, with posts, --- and |";
const GIVE_THE_MAP: &str = "give the map itself, a .tmx or .tmj";
const PROBLEM_AS_SETTINGS: &str = "give its .map, and a problem's cells as board.start and board.goal";

/// Formats that people bring but that are not read: their endings, what they are, and what to bring instead.
const UNREAD: [(&str, &str, &str); 6] = [
    ("tsx tsj tx tj world", "this kind of Tiled file", GIVE_THE_MAP),
    ("xlsx xls ods numbers", "a spreadsheet", "export the sheet as CSV"),
    (
        "jpg jpeg gif bmp pgm svg pdf webp",
        "this kind of picture",
        "save it as PNG, with black walls on white",
    ),
    ("npy npz", "a NumPy array", "export it as CSV with numpy.savetxt"),
    ("scen", "a Moving AI problem list", PROBLEM_AS_SETTINGS),
    ("num", "a micromouse list of walls", MAZE_AS_TEXT),
];

/// Refuses a file whose name tells that it is not read.
pub(super) fn check_ending(path: &Path) -> Result<()> {
    let ending = ending(path);
    let refuse = |what: &str, help: &str| {
        Err(Error::input(format!("{what} is not read as a level")).at(Place::new(path.display())).help(help))
    };
    // Text mazes are called .maz too, but the binary ones are a byte for each of 16×16 or 32×32 cells.
    if ending == "maz" && path.metadata().is_ok_and(|file| matches!(file.len(), 256 | 1024)) {
        return refuse("a binary micromouse maze", MAZE_AS_TEXT);
    }
    let unread = UNREAD.iter().find(|(endings, ..)| endings.split(' ').any(|known| known == ending));
    unread.map_or(Ok(()), |(_, what, help)| refuse(what, help))
}

/// The first bytes of a file. A pipe gives none, since it can be read only once.
pub(crate) fn head(path: &Path, length: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    // A file that cannot be read is reported when it is read whole.
    _ = path.is_file().then(|| File::open(path)?.take(length).read_to_end(&mut bytes));
    bytes
}

pub(super) fn is_picture(path: &Path) -> bool {
    ending(path) == "png" || head(path, PNG_SIGNATURE.len() as u64) == PNG_SIGNATURE
}

/// Reads a level by its looks, since `.txt`, `.map` and `.json` each stand for several formats.
pub(super) fn read<'a>(source: &'a Source, settings: &Settings, legend: &Legend) -> Result<Draft<'a>> {
    let opening = source.text.trim_start();
    let top = || source.filled_lines().take(TITLE_LINES);
    let is_object = opening.strip_prefix('{').is_some_and(|inside| {
        let key = inside.trim_start().strip_prefix('"').and_then(|key| key.split_once('"'));
        key.is_some_and(|(_, after)| after.trim_start().starts_with(':'))
    });
    if opening.is_empty() {
        Err(source.fault("the level is empty").help("draw its cells, as in S..#G"))
    } else if opening.starts_with(r#"{"event":"#) {
        // A pipe cannot be looked into beforehand, so a trace in one gets this far.
        Err(source
            .fault("this is a trace, not a level")
            .help("to replay a trace from a pipe, use mazesim replay - < PIPE"))
    } else if source.ending() == "tmx" && !is_object
        || ["<?xml", "<!", "<map"].iter().any(|tag| opening.starts_with(tag))
    {
        map::draft(&tiled::read(source)?, source, settings, legend)
    } else if is_object {
        read_object(source, settings, legend)
    } else if let Some(array) = arrays::find(source).filter(|_| !legend.names("[") && !legend.names("{")) {
        arrays::read(source, array, legend)
    } else if top().any(moving_ai::is_header) {
        moving_ai::read(source, legend)
    } else if top().any(cell_list::is_header) {
        cell_list::read(source).map(|draft| draft.without_signs(legend))
    } else if top().any(thin_walls::is_edge) && !legend.names("-") {
        thin_walls::read(source, legend)
    } else {
        grid::read(source, legend)
    }
}

fn read_object<'a>(source: &'a Source, settings: &Settings, legend: &Legend) -> Result<Draft<'a>> {
    if let Some(draft) = json::read(source)? {
        return Ok(draft.without_signs(legend));
    }
    let root = Json::parse(source)?.fields();
    // An array is the whole level only if no other list or object, such as a start, would be lost beside it.
    let nested: Vec<Json> = root.0.values().copied().filter(|value| value.is_nested()).collect();
    match nested[..] {
        _ if ldtk::is_ldtk(&root) => {
            map::draft(&ldtk::read(source, &root, settings)?, source, settings, legend)
        }
        _ if root.has("layers") && root.has("tilewidth") => {
            map::draft(&tiled::read(source)?, source, settings, legend)
        }
        [Json(array)] if array.starts_with('[') && !array.contains('{') && !root.has("layers") => {
            arrays::read(source, array, legend)
        }
        _ if root.has("tilewidth") => {
            Err(source.fault("a Tiled tileset is not read as a level").help(GIVE_THE_MAP))
        }
        _ => Err(source
            .fault("this JSON is no board with `sides`, no Tiled map and no LDtk project")
            .help("give its array of rows alone, and its other cells as board.start and board.goal")),
    }
}
