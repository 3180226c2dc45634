//! Playing a game whose layout and wanders were decided elsewhere, as in a trace that another program wrote.

use std::sync::Arc;

use super::game::Player;
use super::lanes::LANES;
use super::squad::{LaneTick, Surroundings};
use super::{Action, Game, Outcome, Tick};
use crate::game::board::{Board, Cell, Direction};
use crate::game::rng::Streams;
use crate::game::rules::Rules;
use crate::game::simd::vectorized;

#[doc(hidden)]
impl Game {
    /// A game on this board, with NPCs on these floor cells and with these periods, each from 1 ms to a day.
    /// Its [`now`](Self::now) is tick 1, so that [`put_off`](Self::put_off) can play it from the very beginning.
    pub fn from_layout(rules: Arc<Rules>, board: Arc<Board>, npcs: &[(Cell, Tick)]) -> Self {
        let mut game = Self::empty(rules, board);
        let cells: Vec<Cell> = npcs.iter().map(|&(at, _)| at).collect();
        let around = Surroundings { rules: &game.rules, board: &game.board, player: game.board.start() };
        vectorized!(simd => game.npcs.spawn(simd, &cells, Streams::of(0), None, around));
        for (index, &(_, period)) in npcs.iter().enumerate() {
            let (squad, lane) = (&mut game.npcs.squads[index / LANES], index % LANES);
            (squad.period[lane], squad.next_think[lane]) = (period as LaneTick, period as LaneTick);
        }
        game.npcs.begin_patrols(around);
        game.player = Player { now: 1, ..Player::at_start(&game.rules, &game.board) };
        game
    }

    /// Replaces the draw for an NPC's next wander. A patrol has no draws, and stays as it is.
    pub fn dictate_wander(&mut self, npc: u16, direction: Direction) {
        // In a game that was imagined from a view, an NPC's place is not its index in the rules.
        if self.rules.npc(self.npcs.outside_lanes.backlogs[usize::from(npc)].number).patrol.is_some() {
            return;
        }
        let draws = &mut self.npcs.squads[usize::from(npc) / LANES].draws[0][usize::from(npc) % LANES];
        *draws = *draws & !3 | direction as u32;
    }

    /// Plays an action and lets no time pass. The caller must hold actions `player.step_ms` apart.
    pub fn act_now(&mut self, action: Action) {
        self.journal.clear();
        if !self.is_over() && self.move_player(action) {
            self.end(Outcome::Win, self.player.now);
        }
    }
}
