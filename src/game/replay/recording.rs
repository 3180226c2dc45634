//! One whole game, kept in memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::history::{History, Track};
use super::{Chase, GameStart, Hit, Moment, Mood, Spawn};
use crate::error::{Error, Result};
use crate::game::board::Board;
use crate::game::bots::{BotSpec, Seat};
use crate::game::engine::{Detail, Event, EventKind, GameResult, Observer, Tick, View};
use crate::game::rng::Seed;
use crate::game::rules::Rules;
use crate::text::grouped;

/// A finished game with all its events, from [watching](Self::watch) a bot or reading a trace.
#[derive(Clone, Debug)]
pub struct Recording {
    start: GameStart,
    events: Vec<Event>,
    route_steps: usize,
    history: History,
    failure: Option<Error>,
}

impl Recording {
    /// A recording holds at most this many events, far more than anybody watches.
    pub const MAX_EVENTS: usize = 5_000_000;
    /// Slow chases across a large board have long routes and few events, so routes have their own limit.
    const MAX_ROUTE_STEPS: usize = 200_000_000;

    /// Lets the bot play the seed's game. One that outgrows [`MAX_EVENTS`](Self::MAX_EVENTS) is refused.
    pub fn watch(rules: &Arc<Rules>, bot: &BotSpec, seed: Seed) -> Result<Self> {
        Self::watch_reroll(rules, bot, seed, 0)
    }

    /// As [`watch`](Self::watch), for a reroll of the seed's layout.
    pub fn watch_reroll(rules: &Arc<Rules>, bot: &BotSpec, seed: Seed, reroll: u64) -> Result<Self> {
        let mut recorder = Recorder { rules, seed, reroll, recording: None, stop: Arc::default() };
        let mut seat = Seat::new(rules.clone(), bot);
        seat.change(rules, bot, &recorder.stop);
        seat.hold_layout(Some(seed));
        let played = seat.watch(reroll, Detail::Everything, &mut recorder);
        let recording = recorder.recording.transpose()?;
        played?;
        Ok(Self { failure: seat.failure().cloned(), ..recording.expect("a game that was played has begun") })
    }

    /// A game before its first tick.
    pub(crate) fn new(start: GameStart) -> Self {
        Self { history: History::new(&start), start, events: Vec::new(), route_steps: 0, failure: None }
    }

    /// Adds the next event. A hit that names no NPCs gets those in contact.
    pub(crate) fn push(&mut self, mut event: Event) -> Result<()> {
        if let EventKind::Hit { npcs, .. } = &mut event.kind
            && npcs.is_empty()
        {
            *npcs = self.history.latest.npcs_within(self.start.rules.reach());
        }
        self.route_steps += self.history.push(&event);
        let t = event.t;
        self.events.push(event);
        let (limit, things) = match (self.events.len(), self.route_steps) {
            (events, _) if events > Self::MAX_EVENTS => (Self::MAX_EVENTS, "events"),
            (_, steps) if steps > Self::MAX_ROUTE_STEPS => (Self::MAX_ROUTE_STEPS, "steps of chase routes"),
            _ => return Ok(()),
        };
        let cause =
            format!("the game is too long to show: it has more than {} {things}", grouped(limit as u64));
        Err(Error::input(cause).help(format!(
            "see its beginning with --set rules.time_limit_ms={}; --trace writes a game of any length",
            (t / 2).max(1)
        )))
    }

    /// Names the difficulty that the game was played at.
    #[must_use]
    pub fn at_difficulty(mut self, name: &str) -> Self {
        self.start.difficulty = Some(name.to_owned());
        self
    }

    /// Which game it is, who played it, and its layout.
    pub fn start(&self) -> &GameStart {
        &self.start
    }

    /// The difficulty's name, if it is known.
    pub fn difficulty(&self) -> Option<&str> {
        self.start.difficulty.as_deref()
    }

    /// The seed.
    pub fn seed(&self) -> Seed {
        self.start.seed
    }

    /// The rules, with every [setting](Rules::settings) resolved.
    pub fn rules(&self) -> &Rules {
        &self.history.rules
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.history.board
    }

    /// Each NPC's first cell and its period, in index order.
    pub fn spawns(&self) -> &[Spawn] {
        &self.start.spawns
    }

    /// Everything that happened, in order. The last event is the end.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Every chase with its route, oldest first. A sighting that finds no route starts none.
    pub fn chases(&self) -> &[Chase] {
        &self.history.chases
    }

    /// Every hit, oldest first.
    pub fn hits(&self) -> &[Hit] {
        &self.history.hits
    }

    /// The player's track, and then each NPC's in index order.
    pub fn tracks(&self) -> (&Track, impl Iterator<Item = &Track>) {
        (&self.history.player, self.history.npcs.iter().map(Vec::as_slice))
    }

    /// The ticks of the player's steps and bumps.
    pub fn keys(&self) -> &[Tick] {
        &self.history.keys
    }

    /// The ticks at which NPCs spotted the player.
    pub fn spots(&self) -> &[Tick] {
        &self.history.spots
    }

    /// Each tick at which the avatar's mood changes, with the new mood. It begins with none.
    pub fn moods(&self) -> Vec<(Tick, Option<Mood>)> {
        Mood::changes(&self.history, self.result().time_ms)
    }

    /// The game's figures.
    pub fn result(&self) -> GameResult {
        self.history.result.expect("only finished games are handed out")
    }

    /// Why the outcome is [`Error`](crate::Outcome::Error), if it is and the game was watched.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// How things stood at the end of tick `t`.
    pub fn at(&self, t: Tick) -> Moment<'_> {
        Moment::new(&self.history, t)
    }
}

struct Recorder<'a> {
    rules: &'a Arc<Rules>,
    seed: Seed,
    reroll: u64,
    recording: Option<Result<Recording>>,
    /// Ends a game that has grown too long.
    stop: Arc<AtomicBool>,
}

impl Observer for Recorder<'_> {
    fn begin(&mut self, view: &View) {
        let board = match self.rules.level() {
            Some(level) => level.board().clone(),
            None => Arc::new(view.board().clone()),
        };
        let (seed, rules, spawns) = (self.seed, self.rules.clone(), Spawn::all(view));
        let start =
            GameStart { seed, reroll: self.reroll, difficulty: None, player: None, rules, board, spawns };
        self.recording = Some(Ok(Recording::new(start)));
    }

    fn event(&mut self, event: &Event) {
        if let Some(Ok(recording)) = &mut self.recording
            && let Err(too_long) = recording.push(event.clone())
        {
            self.recording = Some(Err(too_long));
            self.stop.store(true, Ordering::Relaxed);
        }
    }
}
