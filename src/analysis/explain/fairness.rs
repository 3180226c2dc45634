//! The share of a bot's hits that nobody could have seen coming.

use std::sync::Arc;

use super::hindsight::{HitVerdict, review_hits};
use crate::analysis::batch::{Job, Runner};
use crate::analysis::stats::{CONFIDENCE, Estimate, wilson};
use crate::error::Result;
use crate::game::bots::Seat;
use crate::game::engine::{Detail, Event, EventKind, Observer, Tick, View};
use crate::game::replay::{GameStart, Spawn};
use crate::game::rules::Rules;

/// The verdicts on the hits of some games.
#[derive(Clone, Debug, Default)]
pub struct Fairness {
    /// Each game's number of hits with each verdict.
    games: Vec<[u8; HitVerdict::ALL.len()]>,
    /// The first game that has a hit which nobody could have seen coming, and that hit's tick.
    pub(crate) example: Option<(u64, Tick)>,
}

impl Fairness {
    pub(super) fn of(job: Job, reaction_ms: Tick, runner: &Runner) -> Result<Self> {
        let review = move |_, seat: &mut Seat, number, part: &mut Self| {
            let mut log =
                Log { rules: seat.game().rules().clone(), start: None, events: Vec::new(), hits: 0 };
            seat.watch(number, Detail::Everything, &mut log)?;
            seat.unless_failed(())?;
            let start = log.start.expect("a game that was played has begun");
            let counts = part.games.push_mut(Default::default());
            for review in review_hits(&start, &log.events, log.hits > 0, reaction_ms, &mut || Ok(()))? {
                counts[review.verdict as usize] += 1;
                let is_telling = review.verdict == HitVerdict::Unforeseeable;
                part.example = part.example.or(is_telling.then_some((number, review.hit.t)));
            }
            Ok(())
        };
        let mut whole = Self::default();
        runner.run(&[job], review, |chunk| {
            whole.games.extend(chunk.part.games);
            whole.example = whole.example.or(chunk.part.example);
            chunk.error.map_or(Ok(()), Err)
        })?;
        Ok(whole)
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.games.len() as u64
    }

    /// The number of hits.
    pub fn hits(&self) -> u64 {
        self.games.iter().flatten().map(|&count| u64::from(count)).sum()
    }

    /// The share of the hits with this verdict. A game's hits are alike, and the interval allows for that.
    pub fn share(&self, verdict: HitVerdict) -> Estimate {
        let own = |game: &[u8; 4]| f64::from(game[verdict as usize]);
        let all = |game: &[u8; 4]| game.iter().copied().map(f64::from).sum::<f64>();
        let hits = self.hits().max(1) as f64;
        let value = self.games.iter().map(own).sum::<f64>() / hits;
        let scatter: f64 = self.games.iter().map(|game| (own(game) - value * all(game)).powi(2)).sum();
        // So many independent hits would give the same variance. Without any scatter, each game counts once.
        let independent = match scatter > 1e-9 {
            true => hits.min(value * (1.0 - value) * hits * hits / scatter),
            false => self.games.iter().filter(|game| all(game) > 0.0).count() as f64,
        };
        let like = wilson((value * independent).round() as u64, independent.round() as u64, CONFIDENCE);
        Estimate { value, low: like.low.min(value), high: like.high.max(value) }
    }
}

/// A game's events, up to the end of the tick of its last hit that is to be reviewed.
struct Log {
    rules: Arc<Rules>,
    start: Option<GameStart>,
    events: Vec<Event>,
    hits: u8,
}

impl Log {
    const MOST_HITS: u8 = 16;
    const MOST_EVENTS: usize = 1_000_000;
}

impl Observer for Log {
    fn begin(&mut self, view: &View) {
        let board = self.rules.level().map(|level| level.board().clone());
        let board = board.unwrap_or_else(|| Arc::new(view.board().clone()));
        let (rules, spawns) = (self.rules.clone(), Spawn::all(view));
        self.start =
            Some(GameStart { seed: 0, reroll: 0, difficulty: None, player: None, rules, board, spawns });
    }

    fn event(&mut self, event: &Event) {
        let is_full = self.hits >= Self::MOST_HITS || self.events.len() >= Self::MOST_EVENTS;
        if !is_full || self.events.last().is_some_and(|last| last.t == event.t) {
            self.hits += u8::from(matches!(event.kind, EventKind::Hit { .. }));
            self.events.push(event.clone());
        }
    }
}
