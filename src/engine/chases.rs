//! The running chases of all NPCs, in two flat lists, so that a game is cloned without allocating for each.

use super::Tick;
use super::npc::NEVER;
use crate::board::{Board, Cell, Direction};

/// One NPC's chases in the order of their next steps, oldest first among equals.
/// All chases step at one pace, so one that has stepped simply goes to the back.
#[derive(Clone, Copy)]
pub(super) struct ChaseQueue {
    /// When the first of them steps, or `NEVER` if there is none.
    pub next_step: Tick,
    first: u32,
    last: u32,
}

impl ChaseQueue {
    pub const EMPTY: Self = Self { next_step: NEVER, first: 0, last: 0 };

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.next_step == NEVER
    }
}

#[derive(Clone, Copy)]
struct Chase {
    due: Tick,
    /// The last cell of the route that was reached. With overlapping chases the NPC may be elsewhere by now.
    at: Cell,
    /// The steps that are left, as a range of [`Chases::steps`].
    next: u32,
    end: u32,
    /// The chase behind this one in its queue.
    behind: u32,
}

/// A running chase, as an onlooker sees it.
#[derive(Clone, Copy)]
pub struct ChaseView<'a> {
    due: Tick,
    at: Cell,
    steps: &'a [Direction],
}

impl<'a> ChaseView<'a> {
    /// The tick of its next step. Further steps follow `npc.chase_ms` apart.
    #[inline]
    pub fn next_step(&self) -> Tick {
        self.due
    }

    /// The cells of its route that are still to come.
    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<'a> {
        let mut at = self.at;
        self.steps.iter().map(move |&step| {
            at = at.beside(step);
            at
        })
    }
}

#[derive(Default)]
pub(super) struct Chases {
    chases: Vec<Chase>,
    steps: Vec<Direction>,
    /// How many steps were left after finished chases were last swept out.
    steps_after_sweep: usize,
}

impl Chases {
    pub fn clear(&mut self) {
        self.chases.clear();
        self.steps.clear();
        self.steps_after_sweep = 0;
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.chases.clone_from(&other.chases);
        self.steps.clone_from(&other.steps);
        self.steps_after_sweep = other.steps_after_sweep;
    }

    /// Starts a chase along the route between two cells, with its first step at `due`.
    /// Returns the route's steps: 0 if no chase starts.
    #[inline(always)]
    pub fn start(&mut self, queue: &mut ChaseQueue, board: &Board, from: Cell, to: Cell, due: Tick) -> u64 {
        let next = self.steps.len() as u32;
        board.append_route(from, to, &mut self.steps);
        let end = self.steps.len() as u32;
        if end > next {
            self.add(queue, Chase { due, at: from, next, end, behind: 0 });
        }
        (end - next).into()
    }

    /// Takes the queue's next step. Returns the cell arrived at, and whether that ends its chase.
    #[inline(always)]
    pub fn step(&mut self, queue: &mut ChaseQueue, chase_ms: Tick) -> (Cell, bool) {
        let index = queue.first;
        let chase = &mut self.chases[index as usize];
        chase.at = chase.at.beside(self.steps[chase.next as usize]);
        chase.next += 1;
        chase.due += chase_ms;
        let (at, ended) = (chase.at, chase.next == chase.end);
        if index == queue.last {
            queue.next_step = if ended { NEVER } else { chase.due };
        } else {
            queue.first = chase.behind;
            queue.next_step = self.chases[queue.first as usize].due;
            if !ended {
                self.put_last(queue, index);
            }
        }
        (at, ended)
    }

    #[inline(always)]
    fn add(&mut self, queue: &mut ChaseQueue, chase: Chase) {
        let index = self.chases.len() as u32;
        self.chases.push(chase);
        if queue.is_empty() {
            *queue = ChaseQueue { next_step: chase.due, first: index, last: index };
        } else {
            self.put_last(queue, index);
        }
    }

    #[inline(always)]
    fn put_last(&mut self, queue: &mut ChaseQueue, index: u32) {
        self.chases[queue.last as usize].behind = index;
        queue.last = index;
    }

    /// The chases of one queue, in the order of their next steps.
    #[inline]
    pub fn iter(&self, queue: ChaseQueue) -> impl Iterator<Item = ChaseView<'_>> {
        let first = (!queue.is_empty()).then_some(queue.first);
        let behind = move |&index: &u32| (index != queue.last).then(|| self.chases[index as usize].behind);
        std::iter::successors(first, behind).map(|index| {
            let Chase { due, at, next, end, .. } = self.chases[index as usize];
            ChaseView { due, at, steps: &self.steps[next as usize..end as usize] }
        })
    }

    /// Copies one of `other`'s queues here.
    pub fn adopt(&mut self, other: &Self, queue: ChaseQueue) -> ChaseQueue {
        let mut adopted = ChaseQueue::EMPTY;
        for ChaseView { due, at, steps } in other.iter(queue) {
            let next = self.steps.len() as u32;
            self.steps.extend_from_slice(steps);
            self.add(&mut adopted, Chase { due, at, next, end: self.steps.len() as u32, behind: 0 });
        }
        adopted
    }

    /// Whether enough has been added since the last sweep to pay for one over `npcs` queues.
    #[inline(always)]
    pub fn needs_sweep(&self, npcs: usize) -> bool {
        self.steps.len() > 2 * self.steps_after_sweep + 1024 + npcs
    }

    /// Drops the finished chases, so that memory follows what is running and not the length of the game.
    #[cold]
    pub fn sweep<'a>(&mut self, queues: impl Iterator<Item = &'a mut ChaseQueue>) {
        let old = std::mem::take(self);
        queues.for_each(|queue| *queue = self.adopt(&old, *queue));
        self.steps_after_sweep = self.steps.len();
    }
}
