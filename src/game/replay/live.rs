//! A game that a person plays against the clock.

use std::sync::Arc;

use super::history::History;
use super::{Moment, Spawn};
use crate::error::Result;
use crate::game::bots::Script;
use crate::game::engine::{Action, Detail, EVERYWHERE, Game, Tick};
use crate::game::rng::Seed;
use crate::game::rules::Rules;

/// A game that follows a clock. The engine plays up to the player's next action at once; this shows those ticks
/// as their time comes, and writes down the actions.
///
/// ```
/// use mazesim::game::replay::LiveGame;
/// use mazesim::{Action, Scenario};
///
/// let mut game = LiveGame::new(Scenario::load("maze")?.first_rules()?, 7)?;
/// game.advance_to(500, || Action::Wait);
/// assert_eq!((game.now().t(), game.script().to_string().as_str()), (500, ".3"));
/// # Ok::<(), mazesim::Error>(())
/// ```
pub struct LiveGame {
    game: Game,
    history: History,
    script: Script,
    t: Tick,
}

impl LiveGame {
    /// The seed's game at tick 0.
    pub fn new(rules: Arc<Rules>, seed: Seed) -> Result<Self> {
        let mut game = Game::unstarted(rules.clone());
        game.observe(Detail::Everything);
        game.set_up(seed)?;
        let spawns = Spawn::all(&game.view(Some(EVERYWHERE)));
        let history = History::new(rules, game.board().clone(), &spawns);
        game.begin();
        let mut live = Self { game, history, script: Script::default(), t: 0 };
        live.note_events();
        Ok(live)
    }

    /// Lets time pass up to tick `t`, asking `act` for each action that falls due.
    pub fn advance_to(&mut self, t: Tick, mut act: impl FnMut() -> Action) {
        self.t = self.t.max(t);
        while !self.game.is_over() && self.game.now() <= t {
            self.history.forget_npcs_before(self.game.now());
            let action = act();
            self.script.push(action, 1);
            self.game.step(action);
            self.note_events();
        }
    }

    fn note_events(&mut self) {
        for event in self.game.events() {
            self.history.push(event);
        }
    }

    /// How things stand.
    pub fn now(&self) -> Moment<'_> {
        Moment::new(&self.history, self.t)
    }

    /// The actions so far. As a bot, they play this very game.
    pub fn script(&self) -> &Script {
        &self.script
    }
}
