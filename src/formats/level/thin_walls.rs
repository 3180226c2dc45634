//! Micromouse text mazes: lines of posts and `---`, and between them lines of cells and `|`.
//!
//! A dot in a wall's place is a wall that nobody has seen. As a mouse does, we take it for open.

use super::draft::{Draft, Role};
use super::source::{Line, Source, side, usual_length};
use super::write::ARROWS;
use crate::error::Result;
use crate::game::board::{Cell, Direction};

const POSTS: [char; 4] = ['+', 'o', 'O', '.'];
const SIGNS: &str = "a maze has + or o for posts, --- and | for walls, and S, G, N or ### inside cells";

/// Whether a line is a row of posts with some wall on it.
pub(super) fn is_edge(line: Line) -> bool {
    let text = line.text.trim();
    // Dots are posts in some collections, but also a text grid's floor, where one dash is a slip of the hand.
    let wall = if text.starts_with('.') { "--." } else { "-" };
    let drawn = || text.chars().filter(|sign| POSTS.contains(sign) || matches!(sign, '-' | ' ')).count();
    text.starts_with(POSTS) && text.contains(wall) && 4 * drawn() >= 3 * text.len()
}

pub(super) fn read<'a>(source: &'a Source) -> Result<Draft<'a>> {
    let lines = drawing(source)?;
    let top = lines[0];
    // The distance from post to post: 4 by custom, but 2 and 3 are common too.
    let pitch =
        top.trimmed().bytes().skip(1).position(|sign| POSTS.contains(&sign.into())).map_or(0, |gap| gap + 1);
    if pitch < 2 {
        return Err(source.fault_at(top, 1, "the top wall has no posts with walls between them").help(SIGNS));
    }
    let length = usual_length(&lines.iter().map(|line| line.trimmed().len()).collect::<Vec<_>>());
    lines
        .iter()
        .enumerate()
        .try_for_each(|(index, &line)| check(source, line, index % 2 == 0, pitch, length))?;
    if !(length - 1).is_multiple_of(pitch) {
        return Err(source.fault_at(top, length - 1, "the maze ends in the middle of a cell").help(SIGNS));
    }
    if lines.len() % 2 == 0 || lines.len() == 1 {
        let last = lines[lines.len() - 1];
        return Err(source
            .fault_at(last, 0, "the maze has no bottom wall")
            .help("check that the file is whole"));
    }
    let width = side("width", (length / pitch) as u64).map_err(|error| error.at(source.place(top, 0)))?;
    let height = (lines.len() / 2) as u16;
    let places = lines.clone();
    let mut draft = Draft::new(width, height, move |_, cell| {
        source.place(places[2 * usize::from(cell.row) + 1], usize::from(cell.col) * pitch + pitch / 2)
    });
    for (pair, row) in lines.chunks_exact(2).zip(0..) {
        let [above, beside] = [0, 1].map(|line| pair[line].text.as_bytes().chunks_exact(pitch));
        for ((above, beside), col) in above.zip(beside).zip(0..width) {
            let cell = Cell::new(col, row);
            draft.close_if(cell, Direction::Up, above[1] == b'-');
            draft.close_if(cell, Direction::Left, beside[0] == b'|');
            for &sign in beside[1..].iter().filter(|&&sign| sign != b' ') {
                match Role::of_letter(sign) {
                    Some(role) => draft.mark(role, cell),
                    None => draft.block_if(cell, sign == b'#'),
                }
            }
        }
    }
    // A contest's start is the bottom left, and its goal is the centre.
    let middle = |size: u16| (size - 1) / 2..=size / 2;
    let centre = middle(height).flat_map(|row| middle(width).map(move |col| Cell::new(col, row)));
    Ok(draft.with_usual_ends(Cell::new(0, height - 1), centre.collect()))
}

/// The lines of the maze itself, without a title above it or notes below.
fn drawing<'a>(source: &'a Source) -> Result<Vec<Line<'a>>> {
    let lines = source.filled_lines().skip_while(|&line| !is_edge(line));
    let indent = lines.clone().next().map_or(0, Line::indentation);
    let is_drawn = |&(_, line): &(usize, Line)| line.text.trim_start().starts_with('|') || is_edge(line);
    let count = lines.clone().enumerate().filter(is_drawn).last().map_or(0, |(index, _)| index + 1);
    source.rows(lines.take(count).map(|line| line.dedented(indent)), 2)
}

/// Checks a line's length, and that each of its characters suits its position.
fn check(source: &Source, line: Line, has_posts: bool, pitch: usize, length: usize) -> Result<()> {
    let text = line.trimmed();
    let is_known =
        |sign: u8| b" -|#+oO.".contains(&sign) || Role::of_letter(sign).is_some() || ARROWS.contains(&sign);
    let fits = |piece: &[u8], index: usize| match (has_posts, index, piece[index]) {
        (true, 0, sign) => matches!(sign, b'+' | b'o' | b'O' | b'.' | b' ' | b'-' | b'|'),
        (true, _, sign) => matches!(sign, b'-' | b' ' | b'.') & ((sign == b'-') == (piece[1] == b'-')),
        (false, 0, sign) => matches!(sign, b'|' | b' ' | b'.'),
        (false, _, sign) => {
            matches!(sign, b' ' | b'#' | b'.') || Role::of_letter(sign).is_some() || ARROWS.contains(&sign)
        }
    };
    let misfit = text.as_bytes().chunks(pitch).enumerate().find_map(|(col, piece)| {
        (0..piece.len()).position(|index| !fits(piece, index)).map(|index| col * pitch + index)
    });
    // A gap in the right wall looks like a short line, unless spaces fill it up.
    let has_gap = !has_posts && line.text.len() >= length && line.text.as_bytes()[..length].is_ascii();
    match misfit.map(|offset| (offset, text.as_bytes()[offset])) {
        Some((offset, sign)) if !is_known(sign) => Err(source.unknown_character(line, offset, SIGNS)),
        _ if text.len() > length || (text.len() < length && !has_gap) => {
            let offset = misfit.unwrap_or(text.len()).min(length);
            Err(source.ragged(line, offset, "character", text.len(), length))
        }
        Some((offset, sign)) => {
            let cause = format!(
                "`{}` is out of place: a wall is whole or absent, and runs from post to post",
                sign as char
            );
            Err(source.fault_at(line, offset, cause).help(SIGNS))
        }
        None => Ok(()),
    }
}
