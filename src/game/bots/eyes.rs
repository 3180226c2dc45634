//! Slow eyes, which show the NPCs only as cells, and as they were a reaction time ago.

use crate::game::board::Cell;
use crate::game::engine::{Tick, View};

/// Delays what is seen by some whole actions, and part of one more.
///
/// A view exists only at an action. For a moment between two, an NPC is shown on its earlier cell until its first
/// turn, and on its later cell from then on. That is exact unless it takes several turns between two actions, or
/// has only just come into view.
#[derive(Default)]
pub(super) struct Eyes {
    /// A ring, with a picture for each whole action of the delay and one for now.
    pictures: Vec<Vec<Cell>>,
    /// The place of the next picture.
    next: usize,
    /// The rest of the delay.
    part_ms: Tick,
    /// For each NPC, the cell where it was last seen, and its first turn after that.
    last_seen: Vec<(Cell, Tick)>,
}

impl Eyes {
    /// Begins a game. Until the reaction time has passed, no NPC is seen.
    pub fn open(&mut self, view: &View, reaction_ms: Tick) {
        let step_ms = view.rules().step_ms;
        self.pictures.resize_with((reaction_ms / step_ms) as usize + 1, Vec::new);
        self.pictures.iter_mut().for_each(Vec::clear);
        (self.next, self.part_ms) = (0, reaction_ms % step_ms);
        self.last_seen.clear();
        self.last_seen.resize(view.rules().npc_count as usize, Default::default());
    }

    /// Takes a picture, and returns the one that has just sunk in. Call it once an action.
    #[inline(always)]
    pub fn look(&mut self, view: &View) -> &[Cell] {
        let (moment, picture) = (view.now() - self.part_ms, &mut self.pictures[self.next]);
        picture.clear();
        for npc in view.npcs() {
            let seen = &mut self.last_seen[usize::from(npc.index())];
            let (earlier_cell, stayed_until) = std::mem::replace(seen, (npc.at(), npc.next_turn()));
            picture.push(std::hint::select_unpredictable(stayed_until >= moment, earlier_cell, npc.at()));
        }
        self.next = if self.next + 1 == self.pictures.len() { 0 } else { self.next + 1 };
        &self.pictures[self.next]
    }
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
                let seen = eyes.look(&game.view(Some(EVERYWHERE)));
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
