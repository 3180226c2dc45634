//! Settles a draft's start and goals, and checks that it is playable.

use super::{Draft, Role};
use crate::error::{Error, Result};
use crate::formats::level::area::{Area, Areas};
use crate::formats::level::grid::polarity;
use crate::formats::level::legend::GOAL;
use crate::formats::level::reading::{Reading, listed};
use crate::game::board::{Board, Cell, Direction, Level};
use crate::game::rules::{Key, Settings, Value};

/// An outer wall with more gaps than this is no wall with doors.
const MAX_DOORS: usize = 4;

impl Draft<'_> {
    /// Settles the start and the goals, and checks that the level can be won.
    pub fn finish(mut self, settings: &Settings) -> Result<(Level, Reading)> {
        self.check_polarity(settings)?;
        let start = self.chosen(Role::Start, Key::Start, settings)?;
        let goals = self.chosen(Role::Goal, Key::Goal, settings)?;
        if let Some(&second) = start.iter().find(|&&other| other != start[0]) {
            let cause = format!("two starts: this one at {second}, and the first at {}", start[0]);
            return Err(self.fault(Role::Start, second, cause).help("keep one, or set board.start"));
        }
        let spawns = &self.marks[Role::Spawn as usize];
        spawns.iter().try_for_each(|&spawn| self.check_floor(Role::Spawn, "a spawn", spawn))?;
        let posts = self.checked_posts()?;
        let given: Vec<Cell> = start.iter().chain(&goals).copied().collect();
        let (start_is_assumed, goal_is_assumed) = (start.is_empty(), goals.is_empty());
        let (start, goals) = self.complete_ends(start.first().copied(), goals)?;
        if start_is_assumed {
            self.check_indentation(Role::Start, start)?;
        }
        if goal_is_assumed {
            self.check_indentation(Role::Goal, goals[0])?;
        }
        if goals.contains(&start) {
            let cause = format!("the start and a goal are both {start}");
            return Err(self.fault(Role::Goal, start, cause).help("change board.start or board.goal"));
        }
        let board = Board::from_sides(self.width, self.height, start, &goals, |cell| self.sides(cell));
        if board.solution().is_none() {
            if self.has_teleporters && !goal_is_assumed && settings.get(Key::Goal).is_none() {
                let notice =
                    "since only a teleporter could lead there; board.goal chooses the goal in its place";
                self.reading.notices.push(format!("passed over the goal at {}, {notice}", goals[0]));
                self.reading.forget(GOAL);
                self.marks[Role::Goal as usize].clear();
                return self.finish(settings);
            }
            let cause =
                format!("the goal {} is unreachable: no way leads there from the start {start}", goals[0]);
            let help = if goal_is_assumed {
                "the level marks no goal, so its format's usual one was taken; choose another with board.goal"
            } else {
                "open a way, or choose other cells with board.start and board.goal"
            };
            let or_invert =
                self.other_floor.map(|sign| format!("; if {sign} is floor, set board.signs.floor={sign}"));
            return Err(self
                .fault(Role::Goal, goals[0], cause)
                .help(help.to_owned() + &or_invert.unwrap_or_default()));
        }
        let level = Level::new(board, spawns.clone()).with_periods(self.periods.values().copied().collect());
        self.note_unused_signs(settings);
        let doors = self.doors();
        if (start_is_assumed || goal_is_assumed) && doors.iter().any(|door| !given.contains(door)) {
            let lacking = if given.is_empty() {
                "start or goal"
            } else if goal_is_assumed {
                "goal"
            } else {
                "start"
            };
            self.reading.notices.push(format!(
                "the outer wall has a gap at {}, but no {lacking} is marked, so the game runs from {start} to {}; \
                 board.start and board.goal choose other cells",
                listed(doors.iter().map(Cell::to_string)),
                goals[0]
            ));
        }
        Ok((level.with_posts(posts), self.reading))
    }

    /// Asks which sign is the floor, if the level looks as if its author meant the other.
    fn check_polarity(&self, settings: &Settings) -> Result<()> {
        // An end that a setting puts on the floor shows which sign that is.
        let is_settled = settings.get(Key::Start).or(settings.get(Key::Goal)).is_some();
        let Some(sign) = self.other_floor.filter(|_| !is_settled && polarity::looks_inverted(self)) else {
            return Ok(());
        };
        let cause = format!("{sign} is usually a wall, but here it looks like the floor");
        let help = format!(
            "say which it is, with --set board.signs.floor={sign} or with --set board.signs.wall={sign}"
        );
        Err(self.fault(Role::Start, Cell::default(), cause).help(help))
    }

    /// Refuses to assume an end in the spaces to the left of an outer wall.
    fn check_indentation(&self, role: Role, end: Cell) -> Result<()> {
        let walls = (0..self.height).filter(|&row| !self.is_floor(Cell::new(self.indentation, row))).count();
        if end.col >= self.indentation || walls < 3 || 3 * walls < 2 * usize::from(self.height) {
            return Ok(());
        }
        let cause = format!("no {} is marked, and it would fall in the indentation, at {end}", role.name());
        Err(self.fault(role, end, cause).help("remove the indentation; if it is floor, write it as dots"))
    }

    /// The first cell of each gap in the outer wall, if the level has such a wall.
    fn doors(&self) -> Vec<Cell> {
        let gaps: Vec<Cell> = if self.doors.is_empty() {
            self.edge().filter(|&cell| self.is_floor(cell)).collect()
        } else {
            self.doors.clone()
        };
        let is_walled = if self.doors.is_empty() {
            4 * gaps.len() <= self.edge().count()
        } else {
            gaps.len() <= MAX_DOORS
        };
        if !is_walled {
            return Vec::new();
        }
        let mut doors = gaps.clone();
        doors.retain(|&cell| {
            [Direction::Up, Direction::Left].iter().all(|&way| gaps.binary_search(&cell.beside(way)).is_err())
        });
        doors.dedup();
        if doors.len() <= MAX_DOORS { doors } else { Vec::new() }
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

    pub(super) fn check_floor(&self, role: Role, name: &str, cell: Cell) -> Result<()> {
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
        let mut marked = self.marked_ends();
        let has_room = |area: &Area| area.cells > 1;
        marked
            .find_map(|cell| areas.around(cell).filter(has_room))
            .or_else(|| areas.largest().filter(has_room))
    }

    pub(super) fn fault(&self, role: Role, cell: Cell, cause: String) -> Error {
        Error::input(cause).at((self.locate)(role, cell))
    }
}
