//! Which reader a level needs.

use std::path::Path;

use super::draft::Draft;
use super::source::Source;
use super::{grid, json, map, moving_ai, numbers, thin_walls, tiled};
use crate::error::{Error, Place, Result};
use crate::game::rules::Settings;

/// How far down a maze or a header may begin, below a title.
const TITLE_LINES: usize = 8;

const MAZE_AS_TEXT: &str = "export the maze as text, with posts, --- and |";

/// Formats that people bring but that are not read: their endings, what they are, and what to bring instead.
const UNREAD: [(&[&str], &str, &str); 8] = [
    (&["tmj"], "Tiled's JSON", "in Tiled, save the map as .tmx"),
    (&["tsx", "tsj", "tx", "world"], "this kind of Tiled file", "give the .tmx map itself"),
    (&["ldtk", "ldtkl"], "an LDtk project", "export the level as Tiled .tmx, or its IntGrid layer as CSV"),
    (
        &["xlsx", "xls", "ods", "numbers"],
        "a spreadsheet",
        "export the sheet as CSV, with 0 for floor and 1 for a wall",
    ),
    (
        &["png", "jpg", "jpeg", "gif", "bmp", "pgm", "svg", "pdf"],
        "a picture",
        "export the level as a text grid, or as CSV with 0 for floor and 1 for a wall",
    ),
    (
        &["npy", "npz"],
        "a NumPy array",
        "export it as CSV with numpy.savetxt, with 0 for floor and 1 for a wall",
    ),
    (
        &["scen"],
        "a Moving AI problem list",
        "give its .map, and a problem's cells as board.start and board.goal",
    ),
    (&["num"], "a micromouse list of walls", MAZE_AS_TEXT),
];

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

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
    let unread = UNREAD.iter().find(|(endings, ..)| endings.contains(&ending.as_str()));
    unread.map_or(Ok(()), |(_, what, help)| refuse(what, help))
}

/// Reads a level by its looks, since `.txt` and `.map` each stand for several formats.
pub(super) fn read<'a>(source: &'a Source, settings: &Settings) -> Result<Draft<'a>> {
    let Some(first) = source.filled_lines().next() else {
        return Err(source.fault("the level is empty").help("draw its cells, as in S..#G"));
    };
    let (ending, opening) = (source.path.map(ending).unwrap_or_default(), first.text.trim_start());
    let top = || source.filled_lines().take(TITLE_LINES);
    if ending == "tmx" || ["<?xml", "<!", "<map"].iter().any(|tag| opening.starts_with(tag)) {
        map::draft(&tiled::read(source)?, source, settings)
    } else if ending == "json" || opening.starts_with('{') {
        json::read(source)
    } else if top().any(moving_ai::is_header) {
        moving_ai::read(source)
    } else if top().any(thin_walls::is_edge) {
        thin_walls::read(source)
    } else if ending == "csv" || ending == "tsv" || numbers::is_row(first) {
        numbers::read(source)
    } else {
        grid::read(source)
    }
}
