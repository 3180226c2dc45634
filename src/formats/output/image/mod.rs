//! Boards as images: RGB pixels, PNG and SVG.

mod raster;
mod shapes;
mod svg;

use std::collections::BTreeMap;

use crate::game::board::{Board, Cell, Direction, Patrol};

/// Something that stands on a cell. Of two on one cell, the later in this list is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// The start: a blue square.
    Start,
    /// A goal: a green square.
    Goal,
    /// An NPC or its spawn: a red diamond.
    Npc,
    /// An NPC of the kind that has this place among the kinds, by which it gets a shape and a colour.
    Kind(u8),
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
    Purple,
    Teal,
    Pink,
    Olive,
    Brown,
    Slate,
}

/// Colours that stay apart for the colour-blind, and then those of kinds, which differ in shape too.
const PALETTE: [[u8; 3]; 13] = [
    [0x26, 0x2b, 0x36],
    [0xfa, 0xf8, 0xf2],
    [0xe6, 0x9f, 0x00],
    [0x56, 0xb4, 0xe9],
    [0x00, 0x9e, 0x73],
    [0xd5, 0x3e, 0x00],
    [0x00, 0x52, 0xb2],
    [0x7c, 0x44, 0xc9],
    [0x08, 0x81, 0x8f],
    [0xc0, 0x3a, 0x9b],
    [0x66, 0x7d, 0x08],
    [0x8a, 0x5a, 0x34],
    [0x39, 0x42, 0x4f],
];

impl Mark {
    fn ink(self) -> Ink {
        match self {
            Self::Start => Ink::Start,
            Self::Goal => Ink::Goal,
            Self::Npc => Ink::Npc,
            Self::Player => Ink::Player,
            // When the shapes come round again, each takes the next colour, as on a page.
            Self::Kind(place) => {
                let inks = [Ink::Purple, Ink::Teal, Ink::Pink, Ink::Olive, Ink::Brown, Ink::Slate];
                inks[(usize::from(place) + usize::from(place) / shapes::KINDS.len()) % inks.len()]
            }
        }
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
    /// Every cell of each patrol, with the mark of those who walk it.
    patrols: Vec<(Mark, Vec<Cell>)>,
}

impl<'a> Image<'a> {
    /// A picture whose cells are 24 pixels wide, or fewer on a large board.
    pub fn new(board: &'a Board) -> Self {
        let fitting = (4000 / board.width().max(board.height())).min(24) as u8;
        let has_thin_walls = board.has_thin_walls();
        Self {
            board,
            has_thin_walls,
            cell_pixels: 0,
            marks: BTreeMap::new(),
            route: &[],
            patrols: Vec::new(),
        }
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

    /// Draws a patrol as a thin line, in the colour of a mark.
    #[must_use]
    pub fn with_patrol(mut self, mark: Mark, patrol: &Patrol) -> Self {
        self.patrols.push((mark, patrol.cells(self.board)));
        self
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
