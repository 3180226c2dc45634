//! The edits that are worth trying: those near where players go and get hit.

use super::edit::{Edit, Trait};
use crate::analysis::explain::survey::Survey;
use crate::game::board::{Cell, Direction};
use crate::game::engine::{Layout, LayoutNpc};
use crate::game::rng::Stream;

/// At most so many NPCs are tried for removal, those with the most hits.
const MOST_REMOVALS: usize = 24;

/// The removals, and then random edits without end, of which some repeat and some cannot be made. Given the trait
/// that sets an NPC's `pace`, a third of those adjust an NPC of a kind.
pub(super) fn ideas<'a>(
    layout: &'a Layout,
    survey: &'a Survey,
    wants_easier: bool,
    pace: Option<Trait>,
    stream: Stream,
) -> impl Iterator<Item = Option<Edit>> + 'a {
    let worst = survey.npcs_by_hits(layout.npcs.len()).into_iter().take(MOST_REMOVALS);
    let removals = worst.map(|index| &layout.npcs[usize::from(index)]);
    let mut dice = Dice { layout, survey, wants_easier, stream };
    let removals = removals.map(|npc| Some(Edit::Remove { npc: npc.stream, at: npc.at }));
    removals.chain(std::iter::repeat_with(move || match pace.filter(|_| dice.stream.below(3) == 0) {
        Some(pace) => dice.adjust_npc(pace),
        None => dice.edit(),
    }))
}

struct Dice<'a> {
    layout: &'a Layout,
    survey: &'a Survey,
    wants_easier: bool,
    stream: Stream,
}

impl Dice<'_> {
    fn edit(&mut self) -> Option<Edit> {
        let centre = match self.stream.below(5) {
            0 | 1 => return self.move_npc(),
            2 => self.visited_cell()?,
            3 => weighted(self.survey.hearts_lost.iter(), &mut self.stream)?,
            _ => self.npc()?.at,
        };
        let (board, cell) = (&self.layout.board, self.near(centre, 2)?);
        let way = Direction::from_index(self.stream.below(4));
        let other = cell.beside(way);
        Some(match board.is_blocked(cell) {
            true => Edit::Open(cell),
            false if board.is_blocked(other) || board.sides(cell).has(way) => Edit::Close(cell),
            false => Edit::OpenWall(cell.min(other), cell.max(other)),
        })
    }

    /// For an easier level an NPC is moved aside, and for a harder one mostly into the players' way.
    fn move_npc(&mut self) -> Option<Edit> {
        let npc = self.npc()?;
        let is_aside = self.wants_easier || self.stream.below(4) == 0;
        let (centre, radius) =
            if is_aside { (npc.at, 2 + self.stream.below(5)) } else { (self.visited_cell()?, 1) };
        Some(Edit::Move { npc: npc.stream, from: npc.at, to: self.near(centre, radius)? })
    }

    /// For an easier level an NPC of a kind gets slower or sees less, and for a harder one the reverse.
    fn adjust_npc(&mut self, pace: Trait) -> Option<Edit> {
        let npc = self.npc()?;
        let what = [Trait::Sight, Trait::ChaseMs, pace][self.stream.below(3) as usize];
        // A time grows or shrinks by a factor from 1.25 to 4.
        let (from, quarters) = (what.of(&npc), 5 + u64::from(self.stream.below(12)));
        let span = u64::from(self.layout.board.width().max(self.layout.board.height()));
        let to = match (what, self.wants_easier) {
            (Trait::Sight, true) => self.stream.below(from.clamp(1, span) as u32).into(),
            (Trait::Sight, false) => from + 1 + u64::from(self.stream.below(4)),
            (_, true) => (from * quarters / 4).next_multiple_of(10),
            (_, false) => from * 4 / quarters / 10 * 10,
        };
        (to != from).then_some(Edit::Adjust { npc: npc.stream, kind: npc.rules.kind?, what, from, to })
    }

    /// For an easier level, mostly one that hits.
    fn npc(&mut self) -> Option<LayoutNpc> {
        let index = match self.wants_easier && self.stream.below(5) > 0 {
            true => weighted(self.survey.blame.iter(), &mut self.stream)?.into(),
            false => self.stream.below(self.layout.npcs.len().max(1) as u32) as usize,
        };
        self.layout.npcs.get(index).cloned()
    }

    fn visited_cell(&mut self) -> Option<Cell> {
        let walks = &self.survey.walks;
        let cells = &walks.get(self.stream.below(walks.len().max(1) as u32) as usize)?.visited;
        Some(cells[self.stream.below(cells.len() as u32) as usize])
    }

    fn near(&mut self, centre: Cell, radius: u32) -> Option<Cell> {
        let mut shifted =
            |middle: u16| (middle + self.stream.below(2 * radius + 1) as u16).checked_sub(radius as u16);
        Some(Cell::new(shifted(centre.col)?, shifted(centre.row)?))
            .filter(|&cell| self.layout.board.contains(cell))
    }
}

/// One of the things, by their weights.
fn weighted<'a, T: Copy + 'a>(
    mut things: impl Iterator<Item = (&'a T, &'a u64)> + Clone,
    stream: &mut Stream,
) -> Option<T> {
    let mut left = stream.word().checked_rem(things.clone().map(|(_, weight)| weight).sum())?;
    things
        .find(|&(_, &weight)| left.checked_sub(weight).map(|rest| left = rest).is_none())
        .map(|(&thing, _)| thing)
}
