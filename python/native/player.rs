//! A game that is played from Python, and many of them worked through without the GIL.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::dispatch;
use mazesim::game::simd::level;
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
}

/// Appends each player's observation.
pub fn observe<'a>(
    players: impl IntoIterator<Item = &'a mut Player>,
    camera: &Camera,
    out: &mut Observations,
) {
    dispatch!(level(), simd => for Player { game, terrain, .. } in players {
        camera.observe(simd, game, terrain, out);
    });
}

/// Calls `work` with short runs of the indices below `count`, without the GIL. A run's games stay in the cache,
/// and stepping them all before observing any is faster than taking turns.
///
/// Signals are heard every few milliseconds' worth of games, which is one game where they are huge.
pub fn for_each_run(
    py: Python,
    rules: &Rules,
    count: usize,
    mut work: impl FnMut(Range<usize>) -> mazesim::Result<()> + Send,
) -> Result<()> {
    const EFFORT_BETWEEN_SIGNALS: u64 = 1 << 23;
    const LONGEST_RUN: usize = 64;
    let effort = rules.cell_count() + rules.npc_total() as u64 * rules.step_ms;
    for stretch in split(0..count, (EFFORT_BETWEEN_SIGNALS / effort).max(1) as usize) {
        if stretch.start > 0 {
            py.check_signals()?;
        }
        py.detach(|| split(stretch, LONGEST_RUN).try_for_each(&mut work))?;
    }
    Ok(())
}

/// As [`for_each_run`], an index at a time.
pub fn for_each_game(
    py: Python,
    rules: &Rules,
    count: usize,
    mut work: impl FnMut(usize) -> mazesim::Result<()> + Send,
) -> Result<()> {
    for_each_run(py, rules, count, |mut run| run.try_for_each(&mut work))
}

fn split(whole: Range<usize>, longest: usize) -> impl Iterator<Item = Range<usize>> {
    let end = whole.end;
    whole.step_by(longest).map(move |first| first..end.min(first + longest))
}
