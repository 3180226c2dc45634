//! A board, or a part of one, drawn in characters.

use std::fmt;
use std::ops::Range;

use crate::game::board::{Board, Cell, Direction, Sides};

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    /// Its columns.
    pub cols: Range<u16>,
    /// Its rows.
    pub rows: Range<u16>,
}

impl Window {
    /// At most `cols` by `rows` cells of a board, with `centre` as near the middle as the edges allow.
    pub fn around(board: &Board, centre: Cell, cols: u16, rows: u16) -> Self {
        let span = |middle: u16, wanted: u16, size: u16| {
            let length = wanted.clamp(1, size);
            let first = middle.saturating_sub(length / 2).min(size - length);
            first..first + length
        };
        Self { cols: span(centre.col, cols, board.width()), rows: span(centre.row, rows, board.height()) }
    }

    /// Whether it is all of the board.
    pub fn is_whole(&self, board: &Board) -> bool {
        (self.cols.len(), self.rows.len()) == (board.width().into(), board.height().into())
    }

    /// Its top left cell, and its bottom right one.
    pub fn corners(&self) -> [Cell; 2] {
        [Cell::new(self.cols.start, self.rows.start), Cell::new(self.cols.end - 1, self.rows.end - 1)]
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| Cell::new(col, row)))
    }

    /// Whether the cell lies inside.
    pub fn contains(&self, cell: Cell) -> bool {
        self.cols.contains(&cell.col) && self.rows.contains(&cell.row)
    }
}

/// How cells are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Two characters a cell, with obstacles as blocks.
    Blocks,
    /// Four by two characters a cell, with a line for each closed side.
    Lines,
}

impl Style {
    /// The style that shows all of a board's walls. Finding it may look at every cell.
    pub fn of(board: &Board) -> Self {
        if board.has_thin_walls() { Self::Lines } else { Self::Blocks }
    }

    /// How many columns and rows of cells fit in so many characters and lines.
    pub fn cells_in(self, characters: u16, lines: u16) -> (u16, u16) {
        match self {
            Self::Blocks => (characters.saturating_sub(2) / 2, lines.saturating_sub(2)),
            Self::Lines => (characters.saturating_sub(1) / 4, lines.saturating_sub(1) / 2),
        }
    }
}

/// A drawing with `S` at the start and `G` at each goal, which takes further marks.
///
/// ```
/// use mazesim::formats::output::{Picture, Style, Window};
/// use mazesim::{Board, Cell};
///
/// let board = Board::from_floor(3, 2, Cell::new(0, 0), &[Cell::new(2, 0)], |cell| cell != Cell::new(1, 0));
/// let mut picture = Picture::new(&board, Style::Blocks, Window::around(&board, board.start(), 9, 9));
/// picture.mark(Cell::new(1, 1), '@');
/// assert_eq!(picture.to_string(), "┌──────┐\n│S ██G │\n│· @ · │\n└──────┘");
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    style: Style,
    window: Window,
    lines: Vec<Vec<char>>,
}

impl Picture {
    /// Draws the part of a board that lies in `window`.
    pub fn new(board: &Board, style: Style, window: Window) -> Self {
        let lines = match style {
            Style::Blocks => blocks(board, &window),
            Style::Lines => thin_walls(board, &window),
        };
        let mut picture = Self { style, window, lines };
        picture.mark(board.start(), 'S');
        board.goals().iter().for_each(|&goal| picture.mark(goal, 'G'));
        picture
    }

    /// The character and the line at which a cell's mark stands, if the cell is in the picture.
    pub fn position(&self, cell: Cell) -> Option<(usize, usize)> {
        self.window.contains(cell).then(|| {
            let (col, row) = (cell.col - self.window.cols.start, cell.row - self.window.rows.start);
            let (col, row) = (usize::from(col), usize::from(row));
            match self.style {
                Style::Blocks => (2 * col + 1, row + 1),
                Style::Lines => (4 * col + 2, 2 * row + 1),
            }
        })
    }

    /// Puts a sign, one character wide, on a cell.
    pub fn mark(&mut self, cell: Cell, sign: char) {
        if let Some((character, line)) = self.position(cell) {
            self.lines[line][character] = sign;
        }
    }

    /// The drawing, line by line.
    pub fn lines(&self) -> &[Vec<char>] {
        &self.lines
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.lines.iter().map(|line| line.iter().collect()).collect();
        f.write_str(&lines.join("\n"))
    }
}

/// The frame is dotted where the board goes on.
fn blocks(board: &Board, Window { cols, rows }: &Window) -> Vec<Vec<char>> {
    let edge = |left, is_end: bool, right| {
        let middle = std::iter::repeat_n(if is_end { '─' } else { '┄' }, 2 * cols.len());
        [left].into_iter().chain(middle).chain([right]).collect()
    };
    let side = |is_end: bool| [if is_end { '│' } else { '┆' }];
    let inside = rows.clone().map(|row| {
        let cells = cols
            .clone()
            .flat_map(|col| if board.is_blocked(Cell::new(col, row)) { ['█', '█'] } else { ['·', ' '] });
        side(cols.start == 0).into_iter().chain(cells).chain(side(cols.end == board.width())).collect()
    });
    let (top, bottom) = (edge('┌', rows.start == 0, '┐'), edge('└', rows.end == board.height(), '┘'));
    [top].into_iter().chain(inside).chain([bottom]).collect()
}

fn thin_walls(board: &Board, Window { cols, rows }: &Window) -> Vec<Vec<char>> {
    /// The post for each set of walls that meet at it.
    const POSTS: [char; 16] =
        [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
    let is_wall = |cell: Cell, way: Direction| {
        !board.sides(cell).has(way) && (board.contains(cell) || board.contains(cell.beside(way)))
    };
    let mut lines = Vec::new();
    for row in rows.start..=rows.end {
        let (mut above, mut beside) = (Vec::new(), Vec::new());
        for cell in (cols.start..=cols.end).map(|col| Cell::new(col, row)) {
            let walls = Sides::from_fn(|way| match way {
                Direction::Up => row > 0 && is_wall(cell.beside(Direction::Up), Direction::Left),
                Direction::Right => is_wall(cell, Direction::Up),
                Direction::Down => is_wall(cell, Direction::Left),
                Direction::Left => cell.col > 0 && is_wall(cell.beside(Direction::Left), Direction::Up),
            });
            above.push(POSTS[usize::from(walls.bits())]);
            beside.push(if walls.has(Direction::Down) { '│' } else { ' ' });
            if cell.col < cols.end {
                above.extend([if walls.has(Direction::Right) { '─' } else { ' ' }; 3]);
                beside.extend([if board.is_blocked(cell) { '█' } else { ' ' }; 3]);
            }
        }
        lines.push(above);
        lines.extend((row < rows.end).then_some(beside));
    }
    lines
}
