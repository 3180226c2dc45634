//! The link between a game and whatever plays it.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Bot;
use crate::engine::{Action, Game};
use crate::error::{Error, Result};
use crate::rng::Stream;

/// A player that may fail, as an outside program can. Unlike a [`Bot`] it holds the game itself, which is why
/// this trait stays inside the crate.
pub(crate) trait Driver: Send {
    fn begin(&mut self, game: &mut Game, stream: Stream) -> Result<()>;

    fn act(&mut self, game: &mut Game) -> Result<Action>;

    /// Hears that the game has ended by the rules.
    fn end(&mut self, _game: &Game) {}

    /// Plays up to `actions` actions. It is compiled for each player, so that no action costs a virtual call.
    fn play(&mut self, game: &mut Game, actions: u32, stop: &AtomicBool) -> Result<()> {
        let (mut left, mut acted) = (actions, Ok(()));
        game.play_turns(
            #[inline(always)]
            |game| {
                left = left.checked_sub(1)?;
                self.act(game).map_err(|failure| acted = Err(failure)).ok()
            },
        );
        acted?;
        if stop.load(Ordering::Relaxed) { Err(Error::interrupted()) } else { Ok(()) }
    }
}

impl<B: Bot> Driver for B {
    fn begin(&mut self, game: &mut Game, stream: Stream) -> Result<()> {
        Bot::begin(self, &game.view(self.view_radius()), stream);
        Ok(())
    }

    #[inline(always)]
    fn act(&mut self, game: &mut Game) -> Result<Action> {
        Ok(Bot::act(self, &game.view(self.view_radius())))
    }
}
