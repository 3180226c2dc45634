//! The link between a game and whatever plays it.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Bot;
use crate::error::{Error, Result};
use crate::game::engine::{Action, Game};
use crate::game::rng::Stream;

/// A player that may fail, as an outside program can. Unlike a [`Bot`] it holds the game itself, which is why
/// this trait stays inside the crate.
pub(crate) trait Driver: Send {
    fn begin(&mut self, game: &mut Game, stream: Stream) -> Result<()>;

    fn act(&mut self, game: &mut Game) -> Result<Action>;

    /// Hears that the game has ended by the rules.
    fn end(&mut self, _game: &Game) {}

    /// Plays up to `actions` actions.
    fn play(&mut self, game: &mut Game, actions: u32, stop: &AtomicBool) -> Result<()> {
        for _ in 0..actions {
            if game.is_over() {
                break;
            }
            let action = self.act(game)?;
            game.step(action);
        }
        unless_stopped(stop)
    }
}

fn unless_stopped(stop: &AtomicBool) -> Result<()> {
    if stop.load(Ordering::Relaxed) { Err(Error::interrupted()) } else { Ok(()) }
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

/// A bot that thinks so little that calling the engine for each action would show. The engine's loop is compiled
/// around it instead, which costs build time.
pub(super) struct Inlined<B>(pub B);

impl<B: Bot> Driver for Inlined<B> {
    fn begin(&mut self, game: &mut Game, stream: Stream) -> Result<()> {
        Driver::begin(&mut self.0, game, stream)
    }

    fn act(&mut self, game: &mut Game) -> Result<Action> {
        Driver::act(&mut self.0, game)
    }

    fn play(&mut self, game: &mut Game, mut actions: u32, stop: &AtomicBool) -> Result<()> {
        game.play_turns(
            #[inline(always)]
            |game| {
                actions = actions.checked_sub(1)?;
                let view = game.view(self.0.view_radius());
                Some(Bot::act(&mut self.0, &view))
            },
        );
        unless_stopped(stop)
    }
}
