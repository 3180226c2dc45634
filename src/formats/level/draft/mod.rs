//! A level as its reader found it.

mod finish;
mod posts;

use std::collections::BTreeMap;

use super::legend::{Legend, Meaning};
use super::reading::Reading;
use crate::error::Place;
use crate::game::board::{Cell, Direction, Post, Sides};
use crate::game::rules::Settings;

/// What a cell may be marked as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Start,
    Goal,
    Spawn,
}

impl Role {
    /// The role of `S`, `G` or `N`, in either letter case.
    pub fn of_letter(letter: u8) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            b'S' => Some(Self::Start),
            b'G' => Some(Self::Goal),
            b'N' => Some(Self::Spawn),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        ["start", "goal", "spawn"][self as usize]
    }
}

/// Tells where in its source a cell was given its role.
type Locator<'a> = Box<dyn Fn(Role, Cell) -> Place + 'a>;

pub(super) struct Draft<'a> {
    width: u16,
    height: u16,
    /// Row by row, each cell's closed sides, or [`Self::BLOCKED`].
    walls: Vec<u8>,
    /// The cells of each [`Role`].
    marks: [Vec<Cell>; 3],
    /// The start and the goals that the format implies where the file marks none.
    usual_ends: (Option<Cell>, Vec<Cell>),
    locate: Locator<'a>,
    /// The cells beside a gap in a thin outer wall.
    doors: Vec<Cell>,
    /// The sign that was taken for a wall, if other programs use it for floor and no legend has settled that.
    pub other_floor: Option<&'static str>,
    /// How many columns on the left are floor only because every line begins with spaces.
    pub indentation: u16,
    /// Whether the map has objects that carry the player elsewhere, which this game has not.
    pub has_teleporters: bool,
    /// The period of each spawn, if the file gives them.
    pub periods: BTreeMap<Cell, u64>,
    /// The spawns of kinds, which are located as spawns are.
    pub posts: Vec<Post>,
    pub reading: Reading,
}

impl<'a> Draft<'a> {
    const BLOCKED: u8 = 0x10;

    /// An open field without marks.
    pub fn new(width: u16, height: u16, locate: impl Fn(Role, Cell) -> Place + 'a) -> Self {
        Self {
            width,
            height,
            walls: vec![0; usize::from(width) * usize::from(height)],
            marks: Default::default(),
            usual_ends: Default::default(),
            locate: Box::new(locate),
            doors: Vec::new(),
            other_floor: None,
            indentation: 0,
            has_teleporters: false,
            periods: BTreeMap::new(),
            posts: Vec::new(),
            reading: Reading::default(),
        }
    }

    pub fn block(&mut self, cell: Cell) {
        self.block_if(cell, true);
    }

    /// Blocks a cell or leaves it, without a branch that a maze would make unpredictable.
    pub fn block_if(&mut self, cell: Cell, blocked: bool) {
        self.add_walls(cell, Self::BLOCKED * u8::from(blocked));
    }

    /// Puts a thin wall on one side of a cell if `closed`, and on the same side of its neighbour.
    pub fn close_if(&mut self, cell: Cell, way: Direction, closed: bool) {
        self.add_walls(cell, u8::from(closed) << way as u8);
        self.add_walls(cell.beside(way), u8::from(closed) << way.opposite() as u8);
    }

    /// Draws one side of a cell as a picture of the whole maze has it, outer wall included.
    pub fn draw_side(&mut self, cell: Cell, way: Direction, closed: bool) {
        self.close_if(cell, way, closed);
        if !self.contains(cell.beside(way)) && !closed {
            self.doors.push(cell);
        }
    }

    /// Makes of a cell what its sign means. Floor leaves a wall that is already there.
    #[inline]
    pub fn give(&mut self, cell: Cell, meaning: Meaning) {
        self.block_if(cell, matches!(meaning, Meaning::Wall));
        match meaning {
            Meaning::Wall | Meaning::Floor => {}
            Meaning::Mark(role) => self.mark(role, cell),
            Meaning::Post(kind) => self.posts.push(Post { at: cell, kind, own: Settings::default() }),
        }
    }

    pub fn mark(&mut self, role: Role, cell: Cell) {
        self.marks[role as usize].push(cell);
    }

    /// Gives the format's own start and goals. Those that are blocked are passed over.
    pub fn with_usual_ends(mut self, start: Cell, mut goals: Vec<Cell>) -> Self {
        goals.retain(|&goal| self.is_floor(goal));
        self.usual_ends = (self.is_floor(start).then_some(start), goals);
        self
    }

    /// For a format that has no signs, says so if a legend is given.
    pub fn without_signs(mut self, legend: &Legend) -> Self {
        let notice = format!("a {} has no signs, so board.signs changes nothing", self.reading.format);
        self.reading.notices.extend((!legend.is_empty()).then_some(notice));
        self
    }

    pub fn size(&self) -> (u16, u16) {
        (self.width, self.height)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    /// The outermost ring of cells, in reading order.
    pub fn edge(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = self.size();
        (0..height).flat_map(move |row| {
            let step = if row == 0 || row + 1 == height { 1 } else { (width - 1).max(1) };
            (0..width).step_by(step.into()).map(move |col| Cell::new(col, row))
        })
    }

    pub fn wall_count(&self) -> u64 {
        self.walls.iter().filter(|&&walls| walls & Self::BLOCKED != 0).count() as u64
    }

    pub fn has(&self, role: Role) -> bool {
        !self.marks[role as usize].is_empty()
    }

    /// The starts and the goals that the file marks.
    pub fn marked_ends(&self) -> impl Iterator<Item = Cell> {
        self.marks[..Role::Spawn as usize].iter().flatten().copied()
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        self.sides(cell).is_some()
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let index = usize::from(cell.row) * usize::from(self.width) + usize::from(cell.col);
        (cell.col < self.width && cell.row < self.height).then_some(index)
    }

    fn add_walls(&mut self, cell: Cell, walls: u8) {
        if let Some(index) = self.index(cell) {
            self.walls[index] |= walls;
        }
    }

    /// The sides without a thin wall, or `None` for a cell that is blocked or off the board.
    fn sides(&self, cell: Cell) -> Option<Sides> {
        let walls = self.walls[self.index(cell)?];
        (walls & Self::BLOCKED == 0).then_some(!Sides::from_bits(walls))
    }
}
