//! The parts of running chases that do not fit in an NPC's lane: the rest of a long route, and overlapping chases.
//! All NPCs share two flat lists for them, so that a game is cloned without allocating for each.

use super::Tick;
use super::squad::LaneTick;
use crate::game::board::Leg;
use crate::game::board::{Board, Cell, Direction, Found};

#[derive(Clone, Copy)]
pub(super) struct Chase {
    pub next_step: LaneTick,
    /// The last cell of the route that was reached. With overlapping chases the NPC may be elsewhere by now.
    pub on_route: Cell,
    pub leg: Leg,
    pub rest: Rest,
}

/// The steps after a chase's leg, as a range of [`Chases::steps`].
#[derive(Clone, Copy, Default)]
pub(super) struct Rest {
    start: u32,
    end: u32,
}

impl Rest {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// An NPC's chases that wait for the one in its lane, in the order of their next steps and oldest first among
/// equals. An NPC's chases step at one pace, so one that has stepped simply goes to the back.
///
/// They are linked in a ring, and this is the index of the last of them.
pub(super) type Queue = Option<u32>;

#[derive(Clone, Copy)]
struct Waiting {
    chase: Chase,
    behind: u32,
}

/// A running chase, as an onlooker sees it.
#[derive(Clone, Copy)]
pub struct ChaseView<'a> {
    next_step: Tick,
    on_route: Cell,
    leg: Leg,
    rest: &'a [Direction],
}

impl<'a> ChaseView<'a> {
    /// The tick of its next step. Further steps follow its NPC's `chase_ms` apart.
    #[inline]
    pub fn next_step(&self) -> Tick {
        self.next_step
    }

    /// The cells of its route that are still to come.
    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<'a> {
        let Self { on_route: mut at, leg, rest, .. } = *self;
        let in_leg = leg.len();
        (0..in_leg + rest.len() as u32).map(move |index| {
            at = at.beside(if index < in_leg { leg.step(index) } else { rest[(index - in_leg) as usize] });
            at
        })
    }
}

#[derive(Default)]
pub(super) struct Chases {
    waiting: Vec<Waiting>,
    steps: Vec<Direction>,
    /// How much was left after finished chases were last dropped.
    size_when_compacted: usize,
}

impl Chases {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.waiting.clear();
        self.steps.clear();
        self.size_when_compacted = 0;
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.waiting.clone_from(&other.waiting);
        self.steps.clone_from(&other.steps);
        self.size_when_compacted = other.size_when_compacted;
    }

    /// A chase along the rules' route. Its leg is empty if there is no route, or it has no step.
    #[inline(always)]
    pub fn plan(&mut self, board: &Board, from: Cell, to: Cell, next_step: LaneTick) -> Chase {
        let mut chase = Chase { next_step, on_route: from, leg: Leg::EMPTY, rest: Rest::default() };
        let start = self.steps.len();
        if let Found::Short(leg) = board.find_route(from, to, &mut self.steps) {
            return Chase { leg, ..chase };
        }
        chase.rest = Rest { start: start as u32, end: self.steps.len() as u32 };
        self.next_leg(&mut chase);
        if chase.rest.is_empty() {
            self.steps.truncate(start);
        }
        chase
    }

    /// A list whose end may be used for a moment.
    pub fn spare_steps(&mut self) -> &mut Vec<Direction> {
        &mut self.steps
    }

    /// Gives a chase as much of its rest as fits in a leg.
    #[inline]
    pub fn next_leg(&self, chase: &mut Chase) {
        let steps = self.rest(chase.rest).iter().take(Leg::MAX_STEPS);
        chase.leg = steps.fold(Leg::EMPTY, |leg, &step| leg.then(step));
        chase.rest.start += chase.leg.len();
    }

    #[inline(always)]
    fn rest(&self, rest: Rest) -> &[Direction] {
        if rest.is_empty() { &[] } else { &self.steps[rest.start as usize..rest.end as usize] }
    }

    pub fn push_back(&mut self, queue: &mut Queue, chase: Chase) {
        let index = self.waiting.len() as u32;
        let behind =
            queue.map_or(index, |last| std::mem::replace(&mut self.waiting[last as usize].behind, index));
        self.waiting.push(Waiting { chase, behind });
        *queue = Some(index);
    }

    /// Takes the first waiting chase out of the queue. `stepped` joins the back, unless it has ended.
    pub fn rotate(&mut self, queue: &mut Queue, stepped: Chase) -> Chase {
        let Some(last) = *queue else { return stepped };
        let first = self.waiting[last as usize].behind;
        let next = std::mem::replace(&mut self.waiting[first as usize].chase, stepped);
        if stepped.leg != Leg::EMPTY {
            *queue = Some(first);
        } else if first == last {
            *queue = None;
        } else {
            self.waiting[last as usize].behind = self.waiting[first as usize].behind;
        }
        next
    }

    #[inline]
    pub fn waiting(&self, queue: Queue) -> impl Iterator<Item = Chase> + use<'_> {
        let behind = |index: u32| self.waiting[index as usize].behind;
        let later = move |&index: &u32| (Some(index) != queue).then(|| behind(index));
        std::iter::successors(queue.map(behind), later).map(|index| self.waiting[index as usize].chase)
    }

    #[inline]
    pub fn view(&self, chase: Chase, epoch: Tick) -> ChaseView<'_> {
        let Chase { next_step, on_route, leg, rest } = chase;
        ChaseView { next_step: epoch + Tick::from(next_step), on_route, leg, rest: self.rest(rest) }
    }

    /// Copies a rest and a queue of `other`'s here, and points them at the copies.
    #[inline]
    pub fn adopt(&mut self, other: &Self, rest: &mut Rest, queue: &mut Queue) {
        *rest = self.adopt_rest(other, *rest);
        for chase in other.waiting(queue.take()) {
            let rest = self.adopt_rest(other, chase.rest);
            self.push_back(queue, Chase { rest, ..chase });
        }
    }

    #[inline]
    fn adopt_rest(&mut self, other: &Self, rest: Rest) -> Rest {
        let start = self.steps.len() as u32;
        self.steps.extend_from_slice(other.rest(rest));
        Rest { start, end: self.steps.len() as u32 }
    }

    pub fn shift_epoch(&mut self, by: LaneTick) {
        self.waiting
            .iter_mut()
            .for_each(|Waiting { chase, .. }| chase.next_step = chase.next_step.wrapping_sub(by));
    }

    #[inline(always)]
    fn size(&self) -> usize {
        self.steps.len() + self.waiting.len()
    }

    /// Whether enough has been added since the last compacting to pay for a pass over `npcs` backlogs.
    #[inline(always)]
    pub fn needs_compacting(&self, npcs: usize) -> bool {
        self.size() > 2 * self.size_when_compacted + 256 + npcs
    }

    /// Drops the finished chases, so that memory follows what is running and not the length of the game.
    #[cold]
    pub fn compact<'a>(&mut self, backlogs: impl Iterator<Item = (&'a mut Rest, &'a mut Queue)>) {
        let old = std::mem::take(self);
        backlogs.for_each(|(rest, queue)| self.adopt(&old, rest, queue));
        self.size_when_compacted = self.size();
    }
}
