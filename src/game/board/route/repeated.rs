//! Searches that keep coming: to a cell that many NPCs chase, or from NPCs that are walled off.
//!
//! Each has a remedy that costs about a pass over the board. It is taken once the searches have cost as much, so it
//! cannot add much to them.

use std::cell::RefCell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::funnel::Funnel;
use crate::game::board::{Board, Cell, Direction, Distances};

/// What searches have learnt about one board.
#[derive(Clone, Debug, Default)]
pub(in crate::game::board) struct Notes {
    /// Tells this board from others in a thread's [`Ledger`].
    identity: OnceLock<u64>,
    from_start: OnceLock<Distances>,
}

impl Notes {
    #[inline(always)]
    pub fn forget(&mut self) {
        self.identity.take();
        self.from_start.take();
    }

    /// Whether it is known that the start leads to just one of the two cells.
    #[inline(always)]
    pub fn are_walled_apart(&self, a: Cell, b: Cell) -> bool {
        self.from_start.get().is_some_and(|steps| steps.get(a).is_some() != steps.get(b).is_some())
    }
}

/// The cells that a thread's searches have visited on its latest board.
#[derive(Default)]
struct Ledger {
    board: Option<u64>,
    in_vain: usize,
    /// What a search has lately cost, on average.
    usual: usize,
    /// The latest target, and what the routes there have cost, or would have without the funnel.
    target: Option<Cell>,
    toward_target: usize,
    /// Whether the funnel paid for the target before, so that it likely will again.
    has_paid: bool,
    funnel: Funnel,
}

impl Board {
    /// What a search in a window costs, in cells of the general one.
    const WINDOW_WORK: usize = 32;

    fn with_ledger<T>(&self, work: impl FnOnce(&mut Ledger) -> T) -> T {
        static BOARDS: AtomicU64 = AtomicU64::new(0);
        thread_local!(static LEDGER: RefCell<Ledger> = RefCell::default());
        let board = Some(*self.notes.identity.get_or_init(|| BOARDS.fetch_add(1, Ordering::Relaxed)));
        LEDGER.with_borrow_mut(|ledger| {
            if ledger.board != board {
                (ledger.board, ledger.in_vain, ledger.target, ledger.toward_target) = (board, 0, None, 0);
            }
            work(ledger)
        })
    }

    /// Notes that a search found no route among so many cells, or else in a window. Returns `false`, its answer.
    #[inline(never)]
    pub(super) fn note_failure(&self, visited: Option<usize>) -> bool {
        let in_vain = self.with_ledger(|ledger| {
            ledger.in_vain = ledger.in_vain.saturating_add(visited.unwrap_or(Self::WINDOW_WORK));
            ledger.in_vain
        });
        if in_vain > self.tiles.len() / 2 {
            self.notes.from_start.get_or_init(|| Distances::new(self, &[self.start]));
        }
        false
    }

    /// Appends the rules' route, and tells whether there is one.
    #[inline(never)]
    pub(super) fn append_searched_or_shared_route(
        &self,
        from: Cell,
        to: Cell,
        steps: &mut Vec<Direction>,
    ) -> bool {
        let (found, visited) =
            self.with_ledger(|Ledger { usual, target, toward_target, has_paid, funnel, .. }| {
                if target.replace(to) != Some(to) {
                    *has_paid = (1..std::mem::take(toward_target)).contains(&funnel.size());
                    funnel.close();
                }
                // The funnel must grow to hold about a diamond of cells.
                let (distance, size) = (from.manhattan(to) as usize, funnel.size());
                if *has_paid || *toward_target + size > (2 * distance * distance).min(self.tiles.len() / 2) {
                    *toward_target += *usual;
                    return (funnel.append_route(self, from, to, steps), funnel.size() - size);
                }
                let (found, visited) = self.append_searched_route(from, to, steps);
                (*toward_target, *usual) = (*toward_target + visited, (3 * *usual + visited) / 4);
                (found, visited)
            });
        found || self.note_failure(Some(visited))
    }
}
