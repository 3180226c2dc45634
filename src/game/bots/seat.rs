//! A bot at a game, playing seed after seed.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::BotSpec;
use super::driver::Driver;
use crate::error::{Error, ErrorKind, Place, Result};
use crate::game::engine::{Detail, EVERYWHERE, Game, GameResult, Observer};
use crate::game::rng::{Seed, Streams, reroll_seed};
use crate::game::rules::Rules;

/// A bot and a game's memory, reused for many seeds.
pub struct Seat {
    game: Game,
    /// The present bot, then those that sat here before, so that an outside program is started only once.
    bots: Vec<(BotSpec, Box<dyn Driver>)>,
    /// The seed whose rerolls are played in place of seeds.
    layout: Option<Seed>,
    failure: Option<Error>,
    stop: Arc<AtomicBool>,
}

impl Seat {
    /// Even an endless game hears of a stop after this many actions and put-offs.
    const CHOICES_BETWEEN_STOPS: u32 = 1024;
    const BOTS_KEPT: usize = 32;

    /// Seats a bot at a game with these rules.
    pub fn new(rules: Arc<Rules>, bot: &BotSpec) -> Self {
        let bots = vec![(bot.clone(), bot.driver())];
        Self { game: Game::unstarted(rules), bots, layout: None, failure: None, stop: Arc::default() }
    }

    /// Changes the rules and the bot, keeping what can be kept.
    pub(crate) fn change(&mut self, rules: &Arc<Rules>, bot: &BotSpec, stop: &Arc<AtomicBool>) {
        if !Arc::ptr_eq(self.game.rules(), rules) {
            self.game = Game::unstarted(rules.clone());
        }
        let known = self.bots.iter().position(|(spec, _)| spec.is_same(bot));
        let seated = known.map_or_else(|| (bot.clone(), bot.driver()), |place| self.bots.remove(place));
        self.bots.insert(0, seated);
        self.bots.truncate(Self::BOTS_KEPT);
        self.stop.clone_from(stop);
    }

    /// From now on [`play`](Self::play) and [`watch`](Self::watch) take the number of a reroll of this seed's
    /// layout. With `None` they take seeds again.
    pub fn hold_layout(&mut self, seed: Option<Seed>) {
        self.layout = seed;
    }

    /// What was found in the latest game, unless the bot failed in it.
    pub(crate) fn unless_failed<T>(&self, found: T) -> Result<T> {
        self.failure().cloned().map_or(Ok(found), Err)
    }

    /// The seed and the reroll that a game's number stands for.
    #[inline(always)]
    fn seed_and_reroll(&self, number: u64) -> (Seed, u64) {
        self.layout.map_or((number, 0), |seed| (seed, number))
    }

    /// Plays the seed's game.
    #[inline]
    pub fn play(&mut self, seed: Seed) -> Result<GameResult> {
        self.game.observe(Detail::Nothing);
        let (seed, reroll) = self.seed_and_reroll(seed);
        self.game.reroll(seed, reroll)?;
        self.play_out(seed, reroll, Self::CHOICES_BETWEEN_STOPS, |_| {})
    }

    /// Plays one game with the person of another, if the bot is a population. All other draws are the game's own.
    pub(crate) fn play_as(&mut self, number: u64, person_of: u64) -> Result<GameResult> {
        let (seed, reroll) = self.seed_and_reroll(person_of);
        self.bots[0].1.hold_person(Some(Streams::of(reroll_seed(seed, reroll)).bot()));
        let played = self.play(number);
        self.bots[0].1.hold_person(None);
        played
    }

    /// Plays the seed's game, and tells `observer` its events in as much `detail` as asked.
    pub fn watch(&mut self, seed: Seed, detail: Detail, observer: &mut impl Observer) -> Result<GameResult> {
        self.game.observe(detail);
        let (seed, reroll) = self.seed_and_reroll(seed);
        self.game.set_up_reroll(seed, reroll)?;
        observer.begin(&self.game.view(Some(EVERYWHERE)));
        self.game.begin();
        let mut report = |game: &Game| game.events().iter().for_each(|event| observer.event(event));
        report(&self.game);
        self.play_out(seed, reroll, 1, report)
    }

    /// Lets the bot play to the end, calling `pause` each time that it has made so many `choices`.
    #[inline(always)]
    fn play_out(
        &mut self,
        seed: Seed,
        reroll: u64,
        choices: u32,
        mut pause: impl FnMut(&Game),
    ) -> Result<GameResult> {
        let (game, (bot, driver)) = (&mut self.game, &mut self.bots[0]);
        self.failure = None;
        let stream = Streams::of(reroll_seed(seed, reroll)).bot();
        let mut played = if game.is_over() { Ok(()) } else { driver.begin(game, stream) };
        while played.is_ok() && !game.is_over() {
            played = driver.play(game, choices, &self.stop).map(|()| pause(game));
        }
        match played {
            Ok(()) => driver.end(game),
            Err(failure) if failure.kind() == ErrorKind::Bot => {
                let reroll = if reroll > 0 { format!(", reroll {reroll}") } else { String::new() };
                self.failure = Some(failure.at(Place::new(format_args!("bot `{bot}`, seed {seed}{reroll}"))));
                game.abandon();
                pause(game);
            }
            Err(error) => return Err(error),
        }
        Ok(game.result().expect("the game has ended or was abandoned"))
    }

    /// The latest game, as it ended.
    #[inline]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Why the latest game's outcome is [`Error`](crate::Outcome::Error), if it is.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }
}
