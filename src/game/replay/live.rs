//! A game that a person plays against the clock.

use std::collections::VecDeque;
use std::sync::Arc;

use super::history::History;
use super::{GameStart, Moment, Spawn};
use crate::error::Result;
use crate::game::board::Direction;
use crate::game::bots::Script;
use crate::game::engine::{Action, Detail, EVERYWHERE, Event, EventKind, Game, Observer, Outcome, Tick};
use crate::game::rng::Seed;
use crate::game::rules::Rules;

/// A game that follows a clock and takes keys at any tick. It has no clock of its own: the caller says the time.
///
/// ```
/// use mazesim::game::replay::LiveGame;
/// use mazesim::{Direction, Scenario};
///
/// let mut game = LiveGame::new(Scenario::load("maze")?.first_rules()?, 7)?;
/// game.press(Direction::Up, 190);
/// game.press(Direction::Left, 200); // Too early, so it takes effect at tick 340.
/// game.advance_to(500);
/// assert_eq!(game.script().to_string(), "+40UL+11");
/// # Ok::<(), mazesim::Error>(())
/// ```
pub struct LiveGame {
    seed: Seed,
    /// After an action the engine is ahead of the clock, at the first tick that allows the next one.
    game: Game,
    history: History,
    script: Script,
    /// The keys that came too early, oldest first.
    waiting: VecDeque<Key>,
    /// The latest tick that has been shown.
    t: Tick,
}

struct Key {
    way: Direction,
    is_repeat: bool,
}

impl LiveGame {
    const MOST_WAITING: usize = 3;

    /// The seed's game at tick 0.
    pub fn new(rules: Arc<Rules>, seed: Seed) -> Result<Self> {
        let mut game = set_up(&rules, seed)?;
        let (board, spawns) = (game.board().clone(), Spawn::all(&game.view(Some(EVERYWHERE))));
        let history = History::new(&GameStart {
            seed,
            reroll: 0,
            difficulty: None,
            player: None,
            rules,
            board,
            spawns,
        });
        game.begin();
        let mut live =
            Self { seed, game, history, script: Script::default(), waiting: VecDeque::new(), t: 0 };
        live.note_events();
        Ok(live)
    }

    /// Lets time pass up to and including tick `t`.
    pub fn advance_to(&mut self, t: Tick) {
        self.t = self.t.max(t);
        while !self.game.is_over() && self.game.now() <= t {
            self.history.forget_npcs_before(self.game.now());
            if let Some(Key { way, .. }) = self.waiting.pop_front() {
                self.script.push(Action::Go(way), 1);
                self.game.step(Action::Go(way));
            } else {
                let ms = (t - self.game.now() + 1).min(Game::LONGEST_PUT_OFF);
                self.script.put_off(ms);
                self.game.put_off(ms);
            }
            self.note_events();
        }
    }

    /// Takes a key pressed at tick `t`, or at the next tick if `t` has been shown already. A key that comes too
    /// early takes effect at the first tick allowed. Up to three wait, and any more are dropped.
    pub fn press(&mut self, way: Direction, t: Tick) {
        self.take(Key { way, is_repeat: false }, t);
    }

    /// Takes the keyboard's repeat of a held key. It waits only if no other key does, and any later key replaces
    /// it, so that the player does not run on after the release.
    pub fn repeat(&mut self, way: Direction, t: Tick) {
        self.take(Key { way, is_repeat: true }, t);
    }

    fn take(&mut self, key: Key, t: Tick) {
        self.advance_to(t.saturating_sub(1));
        self.waiting.retain(|key| !key.is_repeat);
        if self.waiting.len() < if key.is_repeat { 1 } else { Self::MOST_WAITING } {
            self.waiting.push_back(key);
        }
        let may_act_at_once = self.game.now() - 1 == self.t;
        self.advance_to(if may_act_at_once { self.game.now() } else { t });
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

    /// The first tick at which the player may act again.
    pub fn ready_at(&self) -> Tick {
        self.game.now()
    }

    /// The actions so far. As a bot, they play this very game.
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// Tells the whole game so far to an observer, such as a trace's writer. A game that is still running ends
    /// there as [abandoned](Outcome::Abandoned), and can be played on all the same.
    pub fn tell(&self, observer: &mut impl Observer) {
        // Playing the script again spares keeping the NPCs' moves, which a long game has millions of.
        let mut game = set_up(self.game.rules(), self.seed).expect("this game has been set up before");
        observer.begin(&game.view(Some(EVERYWHERE)));
        game.begin();
        let (now, mut next_choice) = (self.now(), self.script.choices());
        loop {
            game.events().iter().filter(|event| event.t <= now.t()).for_each(|event| observer.event(event));
            if game.is_over() || game.now() > now.t() {
                break;
            }
            game.play(next_choice());
        }
        if now.result().is_none() {
            let (outcome, steps, hearts, chases) =
                (Outcome::Abandoned, now.steps(), now.hearts(), now.spots());
            observer.event(&Event { t: now.t(), kind: EventKind::End { outcome, steps, hearts, chases } });
        }
    }
}

fn set_up(rules: &Arc<Rules>, seed: Seed) -> Result<Game> {
    let mut game = Game::unstarted(rules.clone());
    game.observe(Detail::Everything);
    game.set_up(seed).map(|()| game)
}
