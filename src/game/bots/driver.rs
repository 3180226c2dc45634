//! The link between a game and whatever plays it.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Bot;
use crate::error::{Error, Result};
use crate::game::engine::{Choice, Game};
use crate::game::rng::Stream;

/// A player that may fail, as an outside program can. Unlike a [`Bot`] it holds the game itself, which is why
/// this trait stays inside the crate.
pub(crate) trait Driver: Send {
    fn begin(&mut self, game: &mut Game, stream: Stream) -> Result<()>;

    fn choose(&mut self, game: &mut Game) -> Result<Choice>;

    /// See [`Bot::hold_person`].
    fn hold_person(&mut self, _stream: Option<Stream>) {}

    /// Hears that the game has ended by the rules.
    fn end(&mut self, _game: &Game) {}

    /// Plays until the game ends or this many `choices` are made.
    fn play(&mut self, game: &mut Game, choices: u32, stop: &AtomicBool) -> Result<()> {
        for _ in 0..choices {
            if game.is_over() {
                break;
            }
            let choice = self.choose(game)?;
            game.play(choice);
        }
        unless_stopped(stop)
    }
}

fn unless_stopped(stop: &AtomicBool) -> Result<()> {
    if stop.load(Ordering::Relaxed) { Err(Error::interrupted()) } else { Ok(()) }
}

#[inline(always)]
fn ask(bot: &mut impl Bot, game: &mut Game) -> Choice {
    let view = game.view(bot.view_radius());
    match bot.put_off(&view) {
        0 => {
            let action = bot.act(&view);
            bot.rests_until().map_or(Choice::Act(action), |until| Choice::ActAndRest(action, until))
        }
        ms => Choice::PutOff(ms),
    }
}

impl<B: Bot> Driver for B {
    fn begin(&mut self, game: &mut Game, stream: Stream) -> Result<()> {
        Bot::begin(self, &game.view(self.view_radius()), stream);
        Ok(())
    }

    fn hold_person(&mut self, stream: Option<Stream>) {
        Bot::hold_person(self, stream);
    }

    #[inline(always)]
    fn choose(&mut self, game: &mut Game) -> Result<Choice> {
        Ok(ask(self, game))
    }
}

/// A bot that thinks so little that calling the engine for each action would show. The engine's loop is compiled
/// around it instead, which costs build time.
pub(super) struct Inlined<B>(pub B);

impl<B: Bot> Driver for Inlined<B> {
    fn begin(&mut self, game: &mut Game, stream: Stream) -> Result<()> {
        Driver::begin(&mut self.0, game, stream)
    }

    fn choose(&mut self, game: &mut Game) -> Result<Choice> {
        self.0.choose(game)
    }

    fn hold_person(&mut self, stream: Option<Stream>) {
        Bot::hold_person(&mut self.0, stream);
    }

    fn play(&mut self, game: &mut Game, mut choices: u32, stop: &AtomicBool) -> Result<()> {
        let bot = &mut self.0;
        game.play_turns(
            #[inline(always)]
            move |game| {
                choices = choices.checked_sub(1)?;
                Some(ask(bot, game))
            },
        );
        unless_stopped(stop)
    }
}
