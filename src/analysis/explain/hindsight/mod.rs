//! Judges each hit of a game: when it could last have been avoided, and whether it could be known by then.
//!
//! Both answers come from games that are *imagined* from a moment of the real one. Those keep all that a watcher
//! could know, and get new wander draws. So nothing here depends on what the NPCs drew after that moment.

mod escape;
mod futures;
mod past;

use self::escape::EscapeSearch;
use self::futures::Futures;
use self::past::Past;
use crate::analysis::hits::PlacedHit;
use crate::analysis::verify::way_between;
use crate::error::{Error, Result};
use crate::game::board::{Cell, Direction};
use crate::game::engine::{Action, Event, EventKind, Observer, Tick};
use crate::game::replay::GameStart;
use crate::text::grouped;

/// The reaction time that is assumed unless another is given. It is that of the median person of `people`.
pub const REACTION_MS: Tick = 300;
const SLOWEST_REACTION_MS: Tick = 5000;
/// How long before a hit an escape is looked for.
pub(crate) const LOOK_BACK_MS: Tick = 3000;
/// An escape must stay unhurt for this long after the hit's tick, or it has only put the hit off.
pub(crate) const SAFE_FOR_MS: Tick = 600;
/// While the player stands, escapes are tried this far apart. The last one is then narrowed down to the tick.
const PROBE_MS: usize = 50;

/// A hit, and what could have been done about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HitReview {
    /// The hit.
    pub hit: PlacedHit,
    /// Whether it was fair.
    pub verdict: HitVerdict,
    /// The last moment at which another move would have avoided it, if one was found.
    pub last_chance: Option<LastChance>,
    /// What kept the search from being complete, if anything did.
    pub bound: Option<SearchBound>,
}

/// Whether a hit was fair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitVerdict {
    /// One reaction time before the last chance, a hit was already at least as likely as not.
    Foreseeable,
    /// It was less likely than not then, or the game had not begun.
    Unforeseeable,
    /// The search found no moment at which another move was sure to avoid it.
    NoEscape,
    /// The engine cannot follow the trace as far as the hit.
    Unchecked,
}

impl HitVerdict {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Foreseeable, Self::Unforeseeable, Self::NoEscape, Self::Unchecked];

    /// The word that files use.
    pub const fn name(self) -> &'static str {
        ["foreseeable", "unforeseeable", "no_escape", "unchecked"][self as usize]
    }
}

/// The last moment at which another move would have avoided a hit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LastChance {
    /// When.
    pub t: Tick,
    /// The player's cell before that move.
    pub at: Cell,
    /// The move and those after it.
    pub escape: Vec<Action>,
    /// The chance that the player's real moves end in the hit, as it looked one reaction time earlier. There is
    /// none if that is before the game began.
    pub risk: Option<f64>,
}

/// Where the search for an escape was bounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchBound {
    /// It left out some sequences of moves, so there may be a later chance than any that it found.
    Moves,
    /// It tried everything back to the previous hit.
    PreviousHit,
    /// It tried everything as far as it looks back.
    LookBack,
}

impl SearchBound {
    /// The word that files use.
    pub const fn name(self) -> &'static str {
        ["moves", "previous_hit", "look_back"][self as usize]
    }
}

pub(super) fn check_reaction(reaction_ms: Tick) -> Result<()> {
    if reaction_ms <= SLOWEST_REACTION_MS {
        return Ok(());
    }
    Err(Error::input(format!("a reaction time of {} ms is too long", grouped(reaction_ms)))
        .help(format!("give at most {} ms", grouped(SLOWEST_REACTION_MS))))
}

/// Reviews each hit among a game's `events`, which may stop short of its end. Unless the game `can_be_followed`,
/// they are all unchecked. `between_hits` may end the work with an error.
pub(super) fn review_hits(
    start: &GameStart,
    events: &[Event],
    can_be_followed: bool,
    reaction_ms: Tick,
    between_hits: &mut dyn FnMut() -> Result<()>,
) -> Result<Vec<HitReview>> {
    let game = Played::read(start, events);
    let mut past = can_be_followed.then(|| Past::new(start, events, LOOK_BACK_MS + reaction_ms));
    let mut reviews = Vec::new();
    for (index, hit) in game.hits.iter().enumerate() {
        between_hits()?;
        past = past.and_then(|past| past.through(hit.t));
        let unchecked =
            || HitReview { hit: hit.clone(), verdict: HitVerdict::Unchecked, last_chance: None, bound: None };
        reviews.push(past.as_ref().map_or_else(unchecked, |past| game.review(index, past, reaction_ms)));
    }
    Ok(reviews)
}

/// What the player did and suffered.
struct Played {
    step_ms: Tick,
    keys: Vec<(Tick, Direction)>,
    hits: Vec<PlacedHit>,
}

impl Played {
    fn read(start: &GameStart, events: &[Event]) -> Self {
        let (mut now, mut keys, mut hits) = (start.tracker(), Vec::new(), Vec::new());
        for event in events {
            match event.kind {
                EventKind::Move { to } => keys.extend(way_between(now.player, to).map(|way| (event.t, way))),
                EventKind::Bump { direction } => keys.push((event.t, direction)),
                _ => hits.extend(PlacedHit::of(event, &now)),
            }
            now.event(event);
        }
        Self { step_ms: start.rules.step_ms, keys, hits }
    }

    fn review(&self, index: usize, past: &Past, reaction_ms: Tick) -> HitReview {
        let hit = &self.hits[index];
        let (earliest, how_far_back) = match self.hits[..index].last() {
            Some(previous) if previous.t + LOOK_BACK_MS >= hit.t => {
                (previous.t + 1, Some(SearchBound::PreviousHit))
            }
            _ if hit.t > LOOK_BACK_MS + self.step_ms => (hit.t - LOOK_BACK_MS, Some(SearchBound::LookBack)),
            _ => (0, None),
        };
        let mut search = EscapeSearch::new(hit, self.step_ms);
        let mut last_chance = self.last_chance(earliest, hit.t, past, &mut search);
        let verdict = match &mut last_chance {
            None => HitVerdict::NoEscape,
            Some(chance) => {
                chance.risk = chance.t.checked_sub(reaction_ms).map(|seen| self.risk(seen, index, past));
                let is_likely = chance.risk.is_some_and(|risk| risk >= 0.5);
                if is_likely { HitVerdict::Foreseeable } else { HitVerdict::Unforeseeable }
            }
        };
        let bound = search.has_left_out.then_some(SearchBound::Moves);
        let bound = bound.or(how_far_back.filter(|_| last_chance.is_none()));
        HitReview { hit: hit.clone(), verdict, last_chance, bound }
    }

    /// Goes back from `latest` through the spans in which the player was free to act. Each ends with a key.
    fn last_chance(
        &self,
        earliest: Tick,
        latest: Tick,
        past: &Past,
        search: &mut EscapeSearch,
    ) -> Option<LastChance> {
        for next_key in (0..=self.keys.partition_point(|&(t, _)| t < latest)).rev() {
            let key = self.keys.get(next_key);
            let free_from = self.keys[..next_key].last().map_or(0, |&(t, _)| t) + self.step_ms;
            let (first, last) = (free_from.max(earliest), key.map_or(latest, |&(t, _)| t.min(latest)));
            if last < earliest {
                break;
            }
            let mut escape_at = |t: Tick| {
                let done = key.filter(|key| key.0 == t).map(|key| key.1);
                search.find(past.at(t), done.into())
            };
            let mut failed_at = last + 1;
            for t in (first..=last).rev().step_by(PROBE_MS).chain([first]) {
                if t >= failed_at {
                    break;
                }
                let Some(mut chance) = escape_at(t) else {
                    failed_at = t;
                    continue;
                };
                while failed_at - chance.t > 1 {
                    let middle = chance.t.midpoint(failed_at);
                    match escape_at(middle) {
                        Some(later) => chance = later,
                        None => failed_at = middle,
                    }
                }
                return Some(chance);
            }
        }
        None
    }

    /// The share of the futures of tick `seen` in which the player's real keys lead to this hit. An earlier hit
    /// may lie between the two, so that is the share with as many hits by then.
    fn risk(&self, seen: Tick, index: usize, past: &Past) -> f64 {
        let end = self.hits[index].t + 1;
        let real_hits = self.hits[..=index].iter().filter(|hit| hit.t >= seen).count();
        let keys = &self.keys[self.keys.partition_point(|&(t, _)| t < seen)..];
        let keys = &keys[..keys.partition_point(|&(t, _)| t < end)];
        Futures::of(past.at(seen)).share_with_hits(keys, end, real_hits)
    }
}
