//! Known moves played again, one event at a time, so that two games can be compared as they go.

use std::sync::Arc;

use super::fingerprint::Fingerprint;
use super::line::Line;
use crate::error::Result;
use crate::game::bots::Script;
use crate::game::engine::{Detail, EVERYWHERE, Event, Game, GameResult, Observer, Tick};
use crate::game::rng::Seed;
use crate::game::rules::Rules;

/// Plays recorded moves under one set of rules, in a game's memory that is used again.
pub(super) struct Playback(Game);

impl Playback {
    pub fn new(rules: &Arc<Rules>) -> Self {
        let mut game = Game::unstarted(rules.clone());
        game.observe(Detail::Everything);
        Self(game)
    }

    /// Shows `observer` the set-up, and returns the events up to tick `until`. After its moves the player waits.
    pub fn events<'a, O: Observer>(
        &'a mut self,
        seed: Seed,
        moves: &'a Script,
        until: Tick,
        observer: &mut O,
    ) -> Result<impl Iterator<Item = Event> + use<'a, O>> {
        let game = &mut self.0;
        game.set_up(seed)?;
        observer.begin(&game.view(Some(EVERYWHERE)));
        game.begin();
        let (mut next_choice, mut told) = (moves.choices(), 0);
        let events = std::iter::from_fn(move || {
            while told == game.events().len() {
                if game.is_over() || game.now() > until {
                    return None;
                }
                game.play(next_choice());
                told = 0;
            }
            told += 1;
            Some(game.events()[told - 1].clone())
        });
        Ok(events.take_while(move |event| event.t <= until))
    }

    /// Tells `observer` all up to tick `until`. Returns the result, if the game has ended by then.
    pub fn watch(
        &mut self,
        seed: Seed,
        moves: &Script,
        until: Tick,
        observer: &mut impl Observer,
    ) -> Result<Option<GameResult>> {
        self.events(seed, moves, until, observer)?.for_each(|event| observer.event(&event));
        Ok(self.0.result().filter(|result| result.time_ms <= until))
    }

    /// Whether a line's moves give that very line under these rules.
    pub fn reproduces(&mut self, line: &Line, fingerprint: &mut Fingerprint) -> bool {
        let Ok(Some(result)) = self.watch(line.seed, &line.moves, line.time_ms, fingerprint) else {
            return false;
        };
        let mut again = Vec::new();
        super::line::write(&mut again, line.seed, &result, fingerprint);
        Line::written(&again) == *line
    }
}
