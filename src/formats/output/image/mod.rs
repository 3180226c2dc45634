//! Boards as images: RGB pixels, PNG and SVG.

mod raster;
mod svg;

use std::collections::BTreeMap;

use crate::game::board::{Board, Cell, Direction};

/// Something that stands on a cell. Of two on one cell, the later in this list is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// The start: a blue square.
    Start,
    /// A goal: a green square.
    Goal,
    /// An NPC or its spawn: a red diamond.
    Npc,
    /// The player: a dark blue disc.
    Player,
}

/// A colour, by its place in [`PALETTE`].
#[derive(Clone, Copy)]
enum Ink {
    Wall,
    Floor,
    Route,
    Start,
    Goal,
    Npc,
    Player,
}

/// Colours that stay apart for the colour-blind.
const PALETTE: [[u8; 3]; 7] = [
    [0x26, 0x2b, 0x36],
    [0xfa, 0xf8, 0xf2],
    [0xe6, 0x9f, 0x00],
    [0x56, 0xb4, 0xe9],
    [0x00, 0x9e, 0x73],
    [0xd5, 0x3e, 0x00],
    [0x00, 0x52, 0xb2],
];

impl Mark {
    fn ink(self) -> Ink {
        [Ink::Start, Ink::Goal, Ink::Npc, Ink::Player][self as usize]
    }
}

/// A picture of a board with its start and goals, which takes further marks and a route.
///
/// ```
/// use mazesim::formats::output::image::{Image, Mark};
/// use mazesim::{Board, Cell};
///
/// let board = Board::from_floor(3, 2, Cell::new(0, 0), &[Cell::new(2, 0)], |cell| cell != Cell::new(1, 0));
/// let image = Image::new(&board).cell_pixels(8).marked(Mark::Player, [Cell::new(1, 1)]);
/// assert_eq!(image.size(), (24, 16));
/// assert_eq!(image.rgb().len(), 24 * 16 * 3);
/// ```
#[derive(Clone, Debug)]
pub struct Image<'a> {
    board: &'a Board,
    has_thin_walls: bool,
    cell_pixels: usize,
    marks: BTreeMap<Cell, Mark>,
    route: &'a [Direction],
}

impl<'a> Image<'a> {
    /// A picture whose cells are 24 pixels wide, or fewer on a large board.
    pub fn new(board: &'a Board) -> Self {
        let fitting = (4000 / board.width().max(board.height())).min(24) as u8;
        let has_thin_walls = board.has_thin_walls();
        Self { board, has_thin_walls, cell_pixels: 0, marks: BTreeMap::new(), route: &[] }
            .cell_pixels(fitting)
            .marked(Mark::Start, [board.start()])
            .marked(Mark::Goal, board.goals().iter().copied())
    }

    /// Sets a cell's width and height: at least 1 pixel, and at least 2 where there are thin walls.
    #[must_use]
    pub fn cell_pixels(self, pixels: u8) -> Self {
        Self { cell_pixels: usize::from(pixels).max(1 + usize::from(self.has_thin_walls)), ..self }
    }

    /// Puts a mark on each of the cells that is on the board.
    #[must_use]
    pub fn marked(mut self, mark: Mark, cells: impl IntoIterator<Item = Cell>) -> Self {
        for cell in cells.into_iter().filter(|&cell| self.board.contains(cell)) {
            self.marks.entry(cell).and_modify(|shown| *shown = mark.max(*shown)).or_insert(mark);
        }
        self
    }

    /// Draws these steps from the start.
    #[must_use]
    pub fn with_route(self, route: &'a [Direction]) -> Self {
        Self { route, ..self }
    }

    /// The width and the height in pixels. Thin walls add one wall's thickness to each.
    pub fn size(&self) -> (usize, usize) {
        let pixels = |cells: u16| usize::from(cells) * self.cell_pixels + self.wall_pixels();
        (pixels(self.board.width()), pixels(self.board.height()))
    }

    fn wall_pixels(&self) -> usize {
        if self.has_thin_walls { (self.cell_pixels / 8).max(1) } else { 0 }
    }
}
