//! Small changes to a layout, none of which breaks it.

use std::fmt;
use std::sync::Arc;

use crate::analysis::explain::subject::patrolled_cells;
use crate::game::board::{Board, Cell, Direction, Distances, Occupancy, Sides};
use crate::game::engine::{Layout, LayoutNpc};
use crate::game::rules::{Key, NpcKind};

/// One change to a layout. `npc` is an index in the layout before any edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are explained with their variants")]
pub enum Edit {
    /// Takes away the NPC that spawns `at` a cell.
    Remove { npc: u16, at: Cell },
    /// Lets an NPC spawn elsewhere.
    Move { npc: u16, from: Cell, to: Cell },
    /// Gives one NPC of a kind another value than the rest.
    Adjust { npc: u16, kind: NpcKind, what: Trait, from: u64, to: u64 },
    /// Turns an obstacle into floor.
    Open(Cell),
    /// Takes away the thin wall between two cells, which are in reading order.
    OpenWall(Cell, Cell),
    /// Turns floor into an obstacle.
    Close(Cell),
}

/// What can be [adjusted](Edit::Adjust) in one NPC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Trait {
    /// How far it sees.
    Sight,
    /// The time between the steps of its chases.
    ChaseMs,
    /// The time between its thoughts, and so between the steps of its patrol.
    Period,
    /// What sets its period, where each game draws one.
    MoveMs,
}

impl Trait {
    pub(super) fn of(self, npc: &LayoutNpc) -> u64 {
        match self {
            Self::Sight => npc.rules.sight.into(),
            Self::ChaseMs => npc.rules.chase_ms,
            Self::Period => npc.period_ms,
            Self::MoveMs => npc.rules.move_ms,
        }
    }

    /// Gives it a value, unless the settings allow no such.
    fn set(self, npc: &mut LayoutNpc, value: u64) -> Option<()> {
        let allowed = |key: Key| key.parse(&value.to_string()).ok().map(|_| value);
        match self {
            Self::Sight => npc.rules.sight = allowed(Key::Sight)? as u16,
            Self::ChaseMs => npc.rules.chase_ms = allowed(Key::ChaseMs)?,
            Self::Period => npc.period_ms = allowed(Key::Periods)?,
            Self::MoveMs => npc.rules.move_ms = allowed(Key::MoveMs)?,
        }
        Some(())
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Remove { npc, at } => write!(f, "remove NPC {npc} at {at}"),
            Self::Move { npc, from, to } => write!(f, "move NPC {npc} from {from} to {to}"),
            Self::Adjust { npc, kind, what, from, to } => {
                let pace = if to > from { "slow" } else { "quicken" };
                let (verb, part, unit) = match what {
                    Trait::Sight => (if to > from { "lengthen" } else { "shorten" }, "sight", ""),
                    Trait::ChaseMs => (pace, "chase", " ms a step"),
                    Trait::Period => (pace, "walk", " ms a step"),
                    Trait::MoveMs => (pace, "walk", " (move_ms)"),
                };
                write!(f, "{verb} the {part} of NPC {npc} ({kind}) from {from} to {to}{unit}")
            }
            Self::Open(cell) => write!(f, "open {cell}"),
            Self::OpenWall(cell, other) => write!(f, "open the wall between {cell} and {other}"),
            Self::Close(cell) => write!(f, "close {cell}"),
        }
    }
}

impl Edit {
    fn npc(self) -> Option<u16> {
        match self {
            Self::Remove { npc, .. } | Self::Move { npc, .. } | Self::Adjust { npc, .. } => Some(npc),
            _ => None,
        }
    }

    fn adjusted(self) -> Option<Trait> {
        if let Self::Adjust { what, .. } = self { Some(what) } else { None }
    }

    fn cell(self) -> Option<Cell> {
        if let Self::Open(cell) | Self::OpenWall(cell, _) | Self::Close(cell) = self {
            Some(cell)
        } else {
            None
        }
    }

    /// Whether one would undo or repeat the other.
    pub(super) fn overlaps(self, other: Self) -> bool {
        let removes = |edit| matches!(edit, Self::Remove { .. });
        (self.npc(), self.cell()) == (other.npc(), other.cell())
            && (self.adjusted() == other.adjusted() || removes(self) || removes(other))
    }

    /// Whether a designer would call the two the same idea.
    pub(super) fn is_like(self, other: Self) -> bool {
        let is_near = self.cell().zip(other.cell()).is_none_or(|(a, b)| a.apart(b) <= 2);
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
            && (self.npc(), self.adjusted()) == (other.npc(), other.adjusted())
            && is_near
    }
}

/// Makes edits to one layout.
pub(super) struct Editor<'a> {
    layout: &'a Layout,
    from_start: Distances,
    /// Where the rules let an NPC be drawn.
    room: Occupancy,
    /// Sorted.
    patrolled: Vec<Cell>,
}

impl<'a> Editor<'a> {
    pub fn new(layout: &'a Layout, clear_goal: bool) -> Self {
        let board = &layout.board;
        Self {
            layout,
            from_start: Distances::new(board, &[board.start()]),
            room: Occupancy::new(board, clear_goal),
            patrolled: patrolled_cells(layout),
        }
    }

    /// The layout after an edit, unless that would break it: cut off any cell that the start reaches, bury the
    /// start, a goal or an NPC, put an NPC where the rules would draw none or out of its patrol's reach, or close a
    /// cell of a patrol.
    pub fn apply(&self, edit: Edit) -> Option<Layout> {
        let (Layout { board, npcs }, mut edited) = (self.layout, self.layout.clone());
        let is_reached = |cell| self.from_start.get(cell).is_some();
        let is_free = |cell| is_reached(cell) && npcs.iter().all(|npc| npc.at != cell);
        match edit {
            Edit::Remove { npc, .. } => edited.npcs.retain(|other| other.stream != npc),
            Edit::Move { npc, to, .. } => {
                (is_free(to) && self.room.is_vacant(to)).then_some(())?;
                let moved = edited.npcs.iter_mut().find(|other| other.stream == npc)?;
                moved.rules.check_way_to_patrol(board, Some(to)).ok()?;
                moved.at = to;
            }
            Edit::Adjust { npc, what, to, .. } => {
                what.set(edited.npcs.iter_mut().find(|other| other.stream == npc)?, to)?;
            }
            Edit::Open(cell) => {
                // With floor on fewer than two sides, it would be a niche or a hole in the level's outer wall.
                let floor_around = Sides::from_fn(|way| !board.is_blocked(cell.beside(way)));
                (floor_around.count() >= 2).then_some(())?;
                edited.board =
                    rebuilt(board, |at| at == cell || !board.is_blocked(at), |a, b| a == cell || b == cell);
            }
            Edit::OpenWall(first, second) => {
                let is_the_wall = |a: Cell, b: Cell| (a.min(b), a.max(b)) == (first, second);
                edited.board = rebuilt(board, |at| !board.is_blocked(at), is_the_wall);
            }
            Edit::Close(cell) => {
                (is_free(cell) && cell != board.start() && !board.is_goal(cell)).then_some(())?;
                self.patrolled.binary_search(&cell).is_err().then_some(())?;
                edited.board = rebuilt(board, |at| at != cell && !board.is_blocked(at), |_, _| false);
                let after = Distances::new(&edited.board, &[board.start()]);
                let is_still_reached = |way: Direction| after.get(cell.beside(way)).is_some();
                board.sides(cell).iter().all(is_still_reached).then_some(())?;
            }
        }
        Some(edited)
    }
}

/// A board with other floor cells, and with the sides between some pairs of cells opened.
fn rebuilt(board: &Board, is_floor: impl Fn(Cell) -> bool, opens: impl Fn(Cell, Cell) -> bool) -> Arc<Board> {
    let sides =
        |at: Cell| is_floor(at).then(|| board.sides(at) | Sides::from_fn(|way| opens(at, at.beside(way))));
    Arc::new(Board::from_sides(board.width(), board.height(), board.start(), board.goals(), sides))
}
