//! Slow eyes, which show the NPCs only as cells, and as they were a reaction time ago.

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use crate::game::board::{Board, Cell};
use crate::game::engine::{Tick, View};

/// Delays what is seen.
///
/// A view exists only when the player may act. For a moment between two looks, an NPC is shown on its earlier cell
/// until its first turn, and on its later cell from then on. That is exact unless it takes several turns between
/// two looks, or has only just come into view.
#[derive(Default)]
pub(super) struct Eyes {
    reaction_ms: Tick,
    /// The tick of each look that may still be needed, oldest first, and how many `sightings` are its own.
    looks: VecDeque<(Tick, usize)>,
    /// Those looks' sightings, after `stale` others that are yet to be cleared away.
    sightings: Vec<Sighting>,
    stale: usize,
    /// For each NPC, the cell where it was last seen, and its first turn after that.
    last_seen: Vec<(Cell, Tick)>,
}

/// An NPC between one look and the next.
#[derive(Clone, Copy)]
struct Sighting {
    earlier: Cell,
    stayed_until: Tick,
    later: Cell,
    index: u16,
}

impl Eyes {
    /// Begins a game. Until the reaction time has passed, no NPC is seen.
    pub fn open(&mut self, view: &View, reaction_ms: Tick) {
        (self.reaction_ms, self.stale) = (reaction_ms, 0);
        self.looks.clear();
        self.sightings.clear();
        self.last_seen.clear();
        self.last_seen.resize(view.rules().npc_total(), Default::default());
    }

    /// Takes in the view, and returns the NPCs' indexes, and their cells as they were a reaction time ago.
    #[inline(always)]
    pub fn look(&mut self, view: &View) -> impl Iterator<Item = (u16, Cell)> + use<'_> {
        self.looks.push_back((view.now(), view.npcs().len()));
        for npc in view.npcs() {
            let seen = &mut self.last_seen[usize::from(npc.index())];
            let (earlier, stayed_until) = std::mem::replace(seen, (npc.at(), npc.next_turn()));
            self.sightings.push(Sighting { earlier, stayed_until, later: npc.at(), index: npc.index() });
        }
        let moment = view.now().saturating_sub(self.reaction_ms);
        while let Some((_, count)) = self.looks.pop_front_if(|&mut (t, _)| t < moment) {
            self.stale += count;
        }
        if self.stale > 256 + self.sightings.len() / 2 {
            self.sightings.drain(..std::mem::take(&mut self.stale));
        }
        let seen = self.sightings[self.stale..][..if moment > 0 { self.looks[0].1 } else { 0 }].iter();
        seen.map(move |npc| {
            (npc.index, select_unpredictable(npc.stayed_until >= moment, npc.earlier, npc.later))
        })
    }
}

/// Where a watcher supposes that a chaser goes next: a step nearer to its `target`, unless walls are in the way.
#[inline(always)]
pub(super) fn guess_chase_step(board: &Board, npc: Cell, target: Cell) -> Cell {
    (board.sides(npc) & npc.toward(target)).first().map_or(npc, |way| npc.beside(way))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Action, Detail, EVERYWHERE, EventKind, Game, Scenario};

    #[test]
    fn npcs_are_shown_where_they_were_a_reaction_time_ago() {
        // Turns are at least 100 ms apart, so with actions as frequent the pictures must be exact.
        let settings = ["player.step_ms=100", "player.hearts=255", "npc.sight=0", "npc.move_ms=150"];
        let rules =
            Scenario::load("classic").unwrap().with_overrides(settings).unwrap().first_rules().unwrap();
        for reaction_ms in [0, 1, 99, 100, 250, 333] {
            let (mut game, mut eyes) = (Game::new(rules.clone(), reaction_ms).unwrap(), Eyes::default());
            game.observe(Detail::Everything);
            let view = game.view(Some(EVERYWHERE));
            eyes.open(&view, reaction_ms);
            let mut cells: Vec<Cell> = view.npcs().map(|npc| npc.at()).collect();
            let mut moves = std::collections::VecDeque::new();
            for _ in 0..100 {
                let moment = game.now().saturating_sub(reaction_ms);
                while let Some((_, npc, to)) = moves.pop_front_if(|&mut (t, _, _)| t < moment) {
                    cells[usize::from(npc)] = to;
                }
                let seen: Vec<Cell> = eyes.look(&game.view(Some(EVERYWHERE))).map(|(_, at)| at).collect();
                assert_eq!(
                    seen,
                    if moment > 0 { &cells[..] } else { &[] },
                    "{reaction_ms} ms before {}",
                    game.now()
                );
                game.step(Action::Wait);
                for event in game.events() {
                    if let EventKind::Wander { npc, to } = event.kind {
                        moves.push_back((event.t, npc, to));
                    }
                }
            }
        }
    }
}
