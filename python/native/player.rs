//! A game that is played from Python, and many of them worked through without the GIL.

use std::sync::Arc;

use mazesim::{Game, Rules, Seed};
use pyo3::prelude::*;

use crate::camera::{Camera, Terrain};
use crate::error::Result;
use crate::observations::Observations;

/// A game with what its observations are made from.
#[derive(Clone)]
pub struct Player {
    pub game: Game,
    pub seed: Seed,
    terrain: Terrain,
}

impl Player {
    pub fn new(rules: &Arc<Rules>, camera: &Camera, seed: Seed) -> mazesim::Result<Self> {
        let (game, mut terrain) = (Game::new(rules.clone(), seed)?, camera.blank_terrain());
        camera.survey(game.board(), &mut terrain);
        Ok(Self { game, seed, terrain })
    }

    pub fn restart(&mut self, camera: &Camera, seed: Seed) -> mazesim::Result<()> {
        self.game.restart(seed)?;
        self.seed = seed;
        camera.survey(self.game.board(), &mut self.terrain);
        Ok(())
    }

    #[inline]
    pub fn observe(&mut self, camera: &Camera, out: &mut Observations) {
        camera.observe(&mut self.game, &self.terrain, out);
    }
}

/// Calls `work` with each index below `count`, without the GIL. Signals are heard every few milliseconds' worth
/// of games, which is one game where they are huge.
pub fn for_each_game(
    py: Python,
    rules: &Rules,
    count: usize,
    mut work: impl FnMut(usize) -> mazesim::Result<()> + Send,
) -> Result<()> {
    const EFFORT_BETWEEN_SIGNALS: u64 = 1 << 23;
    let effort = rules.cell_count() + u64::from(rules.npc_count) * rules.step_ms;
    let stretch = (EFFORT_BETWEEN_SIGNALS / effort).max(1) as usize;
    for first in (0..count).step_by(stretch) {
        if first > 0 {
            py.check_signals()?;
        }
        py.detach(|| (first..count.min(first + stretch)).try_for_each(&mut work))?;
    }
    Ok(())
}
