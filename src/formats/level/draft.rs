//! A level as its reader found it, and the checks that make it playable.

use super::area::{Area, Areas};
use crate::error::{Error, Place, Result};
use crate::game::board::{Board, Cell, Direction, Level, Sides};
use crate::game::rules::{Key, Settings, Value};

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
}

impl<'a> Draft<'a> {
    const BLOCKED: u8 = 0x10;

    /// An open field without marks.
    pub fn new(width: u16, height: u16, locate: impl Fn(Role, Cell) -> Place + 'a) -> Self {
        let walls = vec![0; usize::from(width) * usize::from(height)];
        let (marks, usual_ends) = Default::default();
        Self { width, height, walls, marks, usual_ends, locate: Box::new(locate) }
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

    pub fn mark(&mut self, role: Role, cell: Cell) {
        self.marks[role as usize].push(cell);
    }

    /// Gives the format's own start and goals. Those that are blocked are passed over.
    pub fn with_usual_ends(mut self, start: Cell, mut goals: Vec<Cell>) -> Self {
        goals.retain(|&goal| self.is_floor(goal));
        self.usual_ends = (self.is_floor(start).then_some(start), goals);
        self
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

    /// Settles the start and the goals, and checks that the level can be won.
    pub fn finish(self, settings: &Settings) -> Result<Level> {
        let start = self.chosen(Role::Start, Key::Start, settings)?;
        let goals = self.chosen(Role::Goal, Key::Goal, settings)?;
        if let Some(&second) = start.iter().find(|&&other| other != start[0]) {
            let cause = format!("two starts: this one at {second}, and the first at {}", start[0]);
            return Err(self.fault(Role::Start, second, cause).help("keep one, or set board.start"));
        }
        let spawns = &self.marks[Role::Spawn as usize];
        spawns.iter().try_for_each(|&spawn| self.check_floor(Role::Spawn, "a spawn", spawn))?;
        let goal_is_assumed = goals.is_empty();
        let (start, goals) = self.complete_ends(start.first().copied(), goals)?;
        if goals.contains(&start) {
            let cause = format!("the start and a goal are both {start}");
            return Err(self.fault(Role::Goal, start, cause).help("change board.start or board.goal"));
        }
        let board = Board::from_sides(self.width, self.height, start, &goals, |cell| self.sides(cell));
        if board.solution().is_none() {
            let cause =
                format!("the goal {} is unreachable: no way leads there from the start {start}", goals[0]);
            let help = if goal_is_assumed {
                "the level marks no goal, so its format's usual one was taken; choose another with board.goal"
            } else {
                "open a way, or choose other cells with board.start and board.goal"
            };
            return Err(self.fault(Role::Goal, goals[0], cause).help(help));
        }
        Ok(Level::new(board, spawns.clone()))
    }

    /// The cell that a setting gives, or else those that the file marks.
    fn chosen(&self, role: Role, key: Key, settings: &Settings) -> Result<Vec<Cell>> {
        let Some(&Value::Cell(cell)) = settings.get(key) else {
            let (marked, name) = (&self.marks[role as usize], format!("the {}", role.name()));
            marked.iter().try_for_each(|&cell| self.check_floor(role, &name, cell))?;
            return Ok(marked.clone());
        };
        if self.index(cell).is_none() {
            return Err(self.outside(&format!("`{key}`"), cell).at(settings.place(key)));
        }
        self.check_floor(role, &format!("`{key}`"), cell).map(|()| vec![cell])
    }

    fn check_floor(&self, role: Role, name: &str, cell: Cell) -> Result<()> {
        match self.index(cell) {
            Some(_) if self.is_floor(cell) => Ok(()),
            Some(_) => Err(self
                .fault(role, cell, format!("{name} is in a wall, at {cell}"))
                .help("move it to an open cell; cells are [col, row], counted from 0")),
            None => Err(self.outside(name, cell).at((self.locate)(role, cell))),
        }
    }

    fn outside(&self, name: &str, cell: Cell) -> Error {
        let last = Cell::new(self.width - 1, self.height - 1);
        Error::input(format!("{name} is {cell}, outside the {}×{} board", self.width, self.height))
            .help(format!("cells are [col, row], from [0, 0] to {last}"))
    }

    /// Fills in a missing end: the format's own, or else the first or last cell of the main area.
    fn complete_ends(&self, start: Option<Cell>, mut goals: Vec<Cell>) -> Result<(Cell, Vec<Cell>)> {
        let start = start.or(self.usual_ends.0);
        if goals.is_empty() {
            goals.extend(self.usual_ends.1.iter().filter(|&&goal| Some(goal) != start));
        }
        if let (Some(start), false) = (start, goals.is_empty()) {
            return Ok((start, goals));
        }
        let Area { first, last, .. } = self.main_area().ok_or_else(|| {
            self.fault(
                Role::Start,
                Cell::default(),
                "the level has no two open cells side by side".to_owned(),
            )
            .help("leave a way open from a start to a goal")
        })?;
        let start = start.unwrap_or(if goals.contains(&first) { last } else { first });
        if goals.is_empty() {
            goals.push(if start == last { first } else { last });
        }
        Ok((start, goals))
    }

    /// The area of the file's own start or goal, or else the largest. Settings have no say in it, so that giving
    /// `board.start` does not move the default goal.
    fn main_area(&self) -> Option<Area> {
        let mut areas = Areas::new(self.width, self.height, |cell| self.sides(cell));
        let mut marked = self.marks[..Role::Spawn as usize].iter().flatten();
        let has_room = |area: &Area| area.cells > 1;
        marked
            .find_map(|&cell| areas.around(cell).filter(has_room))
            .or_else(|| areas.largest().filter(has_room))
    }

    fn fault(&self, role: Role, cell: Cell, cause: String) -> Error {
        Error::input(cause).at((self.locate)(role, cell))
    }
}
