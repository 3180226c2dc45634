//! Micromouse text mazes: lines of posts and `---`, and between them lines of cells and `|`.
//!
//! A dot in a wall's place is a wall that nobody has seen. As a mouse does, we take it for open.

use super::draft::{Draft, Role};
use super::grid::{Alphabet, Grid};
use super::legend::{Legend, Meaning};
use super::reading::quoted;
use super::source::{Source, dedented, from_byte, indentation, usual_length};
use super::write::ARROWS;
use crate::error::Result;
use crate::game::board::{Cell, Direction};

const POSTS: [char; 4] = ['+', 'o', 'O', '.'];
const SIGNS: &str = "a maze has + or o for posts, --- and | for walls, and S, G, N or ### inside cells";

/// Whether a line is a row of posts with some wall on it.
pub(super) fn is_edge(line: &str) -> bool {
    let text = line.trim();
    // Dots are posts in some collections, but also a text grid's floor, where one dash is a slip of the hand.
    let wall = if text.starts_with('.') { "--." } else { "-" };
    let drawn = || text.chars().filter(|sign| POSTS.contains(sign) || matches!(sign, '-' | ' ')).count();
    text.starts_with(POSTS) && text.contains(wall) && 4 * drawn() >= 3 * text.len()
}

pub(super) fn read<'a>(source: &'a Source, legend: &Legend) -> Result<Draft<'a>> {
    let lines = drawing(source)?;
    let (pitch, width) = measure(source, &lines)?;
    let height = (lines.len() / 2) as u16;
    let rows = || lines.iter().skip(1).step_by(2);
    let insides = |row: &'a str| (0..usize::from(width)).map(move |col| inside(row, col, pitch));
    let mut grid = Grid::new(width, height);
    rows().for_each(|row| grid.push_row(insides(row).map(|signs| signs.get(..1).unwrap_or(" "))));
    let places = lines.clone();
    let mut draft = grid.into_draft(
        legend,
        |signs| Alphabet::of_maze(signs, legend),
        move |cell| {
            let (line, col) = (places[2 * usize::from(cell.row) + 1], usize::from(cell.col));
            let signs = inside(line, col, pitch);
            source.place_of(if signs.is_empty() { from_byte(line, col * pitch + pitch / 2) } else { signs })
        },
    )?;
    for (around, row) in lines.windows(3).step_by(2).zip(0..) {
        let has = |line: usize, at: usize, wall: u8| around[line].as_bytes().get(at) == Some(&wall);
        for (signs, col) in insides(around[1]).zip(0..) {
            let (cell, left) = (Cell::new(col, row), usize::from(col) * pitch);
            draft.draw_side(cell, Direction::Up, has(0, left + 1, b'-'));
            draft.draw_side(cell, Direction::Left, has(1, left, b'|'));
            if col + 1 == width || row + 1 == height {
                draft.draw_side(cell, Direction::Right, has(1, left + pitch, b'|'));
                draft.draw_side(cell, Direction::Down, has(2, left + 1, b'-'));
            }
            // A wide cell has room for a second sign, as for a spawn on the start.
            for sign in signs.bytes().filter(|&sign| sign != signs.as_bytes()[0]) {
                let usual =
                    Role::of_letter(sign).map(Meaning::Mark).or((sign == b'#').then_some(Meaning::Wall));
                draft.give(
                    cell,
                    legend.meaning(&char::from(sign).to_string())?.or(usual).unwrap_or(Meaning::Floor),
                );
            }
        }
    }
    // A contest's start is the bottom left, and its goal is the centre.
    let middle = |size: u16| (size - 1) / 2..=size / 2;
    let centre = middle(height).flat_map(|row| middle(width).map(move |col| Cell::new(col, row)));
    Ok(draft.with_usual_ends(Cell::new(0, height - 1), centre.collect()))
}

/// What stands in a cell, without the blanks around it.
fn inside(row: &str, col: usize, pitch: usize) -> &str {
    let end = row.len().min((col + 1) * pitch);
    row.get(col * pitch + 1..end).unwrap_or_default().trim_matches([' ', '\t'])
}

/// The lines of the maze itself, without a title above it or notes below.
fn drawing<'a>(source: &'a Source) -> Result<Vec<&'a str>> {
    let lines = source.filled_lines().skip_while(|line| !is_edge(line));
    let indent = lines.clone().next().map_or(0, indentation);
    let is_drawn = |&(_, line): &(usize, &str)| line.trim_start().starts_with('|') || is_edge(line);
    let count = lines.clone().enumerate().filter(is_drawn).last().map_or(0, |(index, _)| index + 1);
    source.rows(lines.take(count).map(|line| dedented(line, indent).trim_end()), 2)
}

/// Checks the drawing. Returns the characters from post to post, which are 4 by custom, and the cells in a row.
fn measure(source: &Source, lines: &[&str]) -> Result<(usize, u16)> {
    let (top, bottom) = (lines[0], lines[lines.len() - 1]);
    let fault = |offset, cause| Err(source.fault_in(from_byte(top, offset), cause).help(SIGNS));
    let pitch = top.bytes().skip(1).position(|sign| POSTS.contains(&sign.into())).map_or(0, |gap| gap + 1);
    if pitch < 2 {
        return fault(1, "the top wall has no posts with walls between them");
    }
    let length = usual_length(&lines.iter().step_by(2).map(|line| line.len()).collect::<Vec<_>>());
    lines
        .iter()
        .enumerate()
        .try_for_each(|(index, line)| check(source, line, index % 2 == 0, pitch, length))?;
    if !(length - 1).is_multiple_of(pitch) {
        return fault(length - 1, "the maze ends in the middle of a cell");
    }
    if lines.len().is_multiple_of(2) || lines.len() == 1 {
        return Err(source
            .fault_in(bottom, "the maze has no bottom wall")
            .help("check that the file is whole"));
    }
    Ok((pitch, source.width(top, length / pitch)?))
}

/// Checks a line's length, and that each of its characters suits its position.
fn check(source: &Source, line: &str, has_posts: bool, pitch: usize, length: usize) -> Result<()> {
    let is_usual =
        |sign: u8| b" #.".contains(&sign) || Role::of_letter(sign).is_some() || ARROWS.contains(&sign);
    let fits = |piece: &[u8], index: usize| match (has_posts, index, piece[index]) {
        (true, 0, sign) => matches!(sign, b'+' | b'o' | b'O' | b'.' | b' ' | b'-' | b'|'),
        (true, _, sign) => matches!(sign, b'-' | b' ' | b'.') & ((sign == b'-') == (piece[1] == b'-')),
        (false, 0, sign) => matches!(sign, b'|' | b' ' | b'.'),
        // The legend may give a meaning to any sign that stands first in its cell.
        (false, _, sign) => {
            let is_first = || piece[1..index].iter().all(|&before| before == b' ' || before == sign);
            is_usual(sign) || (sign.is_ascii_graphic() && !b"|-+".contains(&sign) && is_first())
        }
    };
    let misfit = line.as_bytes().chunks(pitch).enumerate().find_map(|(col, piece)| {
        (0..piece.len()).position(|index| !fits(piece, index)).map(|index| col * pitch + index)
    });
    // A line of cells is short if it has a door on the right, and an editor trimmed the spaces.
    if line.is_ascii() && (line.len() > length || (line.len() < length && has_posts)) {
        let offset = misfit.unwrap_or(line.len()).min(length);
        return Err(source.ragged(from_byte(line, offset), "character", line.len(), length));
    }
    let Some(rest) = misfit.map(|offset| from_byte(line, offset)) else { return Ok(()) };
    let sign = quoted(&rest.chars().take(1).collect::<String>());
    let cause = format!("{sign} is out of place: a wall is whole or absent, and runs from post to post");
    Err(source.fault_in(rest, cause).help(SIGNS))
}
