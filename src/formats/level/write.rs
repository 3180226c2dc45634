//! Levels as text that reads back to the same level.

use std::io::{self, Write};

use super::Marks;
use crate::formats::output::BoardJson;
use crate::game::board::{Board, Cell, Direction, Post};

/// The sign of a step in each direction. Readers take them for floor.
pub(super) const ARROWS: [u8; 4] = *b"^>v<";

/// Each cell on the way from the start to the goal, but not these two, with the arrow of the step that leaves it.
pub fn route_signs<'a>(
    board: &Board,
    route: &'a [Direction],
) -> impl Iterator<Item = (Cell, char)> + use<'a> {
    let steps = route.iter().scan(board.start(), |at, &way| {
        Some((std::mem::replace(at, at.beside(way)), ARROWS[way as usize].into()))
    });
    steps.skip(1)
}

/// A level as the value of `board.grid`. It is JSON if it has posts, for which no signs would do.
pub(crate) fn as_drawing(board: &Board, spawns: &[Cell], posts: &[Post]) -> String {
    if posts.is_empty() {
        let mut text = Vec::new();
        write_text(board, spawns, &[], &mut text).expect("memory takes any write");
        return String::from_utf8(text).expect("a level is written in ASCII");
    }
    let marks = Marks { spawns: spawns.to_vec(), posts: posts.to_vec(), ..Marks::default() };
    let json = serde_json::to_string(&BoardJson(board).with_npcs(&marks, &[])).expect("a level is JSON");
    // A line for each post, since those are what people edit.
    json.replace("{\"at\"", "\n{\"at\"") + "\n"
}

/// Writes a board with its spawns and a route from its start, as a text grid or else as a micromouse maze.
///
/// ```
/// use mazesim::{Board, Cell, formats::level::write_text};
///
/// let board = Board::from_floor(3, 2, Cell::new(0, 0), &[Cell::new(2, 0)], |cell| cell != Cell::new(1, 0));
/// let mut text = Vec::new();
/// write_text(&board, &[], board.solution().unwrap(), &mut text)?;
/// assert_eq!(text, b"S#G\n>>^\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn write_text(
    board: &Board,
    spawns: &[Cell],
    route: &[Direction],
    out: &mut dyn Write,
) -> io::Result<()> {
    let width = usize::from(board.width());
    let index = |cell: Cell| usize::from(cell.row) * width + usize::from(cell.col);
    let mut signs: Vec<u8> =
        board.cells().map(|cell| if board.is_blocked(cell) { b'#' } else { b'.' }).collect();
    route_signs(board, route).for_each(|(cell, arrow)| signs[index(cell)] = arrow as u8);
    spawns.iter().for_each(|&cell| signs[index(cell)] = b'N');
    signs[index(board.start())] = b'S';
    board.goals().iter().for_each(|&cell| signs[index(cell)] = b'G');
    // A spawn on the start or a goal needs two signs in one cell, for which only a micromouse maze has room.
    let mut covered: Vec<Cell> = spawns.iter().copied().filter(|&cell| signs[index(cell)] != b'N').collect();
    if covered.is_empty() && !board.has_thin_walls() {
        return signs
            .chunks(width)
            .try_for_each(|row| out.write_all(row).and_then(|()| out.write_all(b"\n")));
    }
    covered.sort_unstable();
    let (mut above, mut beside) = (Vec::new(), Vec::new());
    for (signs, row) in signs.chunks(width).zip(0..) {
        above.clear();
        beside.clear();
        for (&sign, col) in signs.iter().zip(0..) {
            let cell = Cell::new(col, row);
            let is_open = |way| usize::from(board.sides(cell).has(way));
            above.extend([b"+---", b"+   "][is_open(Direction::Up)]);
            beside.push(b"| "[is_open(Direction::Left)]);
            beside.extend(match sign {
                b'#' => *b"###",
                b'.' => *b"   ",
                _ => [b' ', sign, if covered.binary_search(&cell).is_ok() { b'N' } else { b' ' }],
            });
        }
        [&above[..], b"+\n", &beside, b"|\n"].into_iter().try_for_each(|part| out.write_all(part))?;
    }
    writeln!(out, "{}+", "+---".repeat(width))
}
