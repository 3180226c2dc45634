//! The avatar's moods. They change nothing in the game.

use serde::Serialize;

use super::history::{History, ticks_until};
use crate::game::engine::{Outcome, Tick};

/// What the avatar has to say. A step or a bump counts as a key, whoever plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mood {
    /// No key has been pressed in the first 3 s.
    Hint,
    /// The player has just entered a dead end.
    Ouch,
    /// No key has been pressed for 10 s.
    Hello,
    /// The player has reached a goal.
    Cheer,
}

impl Mood {
    const HINT_AFTER_MS: Tick = 3_000;
    const HELLO_AFTER_MS: Tick = 10_000;
    /// Long enough to read, though the player may be out of the dead end with the next step.
    const OUCH_MS: Tick = 1_000;

    /// The avatar's words.
    pub const fn words(self) -> &'static str {
        match self {
            Self::Hint => "Move with the arrow keys or WASD",
            Self::Ouch => "Ouch!",
            Self::Hello => "Hello?",
            Self::Cheer => "Hooray!",
        }
    }

    pub(super) fn at(history: &History, t: Tick) -> Option<Self> {
        let latest = |ticks| ticks_until(ticks, t).last().copied();
        let last_key = latest(&history.keys);
        if history.result.is_some_and(|result| result.outcome == Outcome::Win && result.time_ms <= t) {
            Some(Self::Cheer)
        } else if latest(&history.dead_ends).is_some_and(|entered| t < entered + Self::OUCH_MS) {
            Some(Self::Ouch)
        } else if t >= last_key.unwrap_or(0) + Self::HELLO_AFTER_MS {
            Some(Self::Hello)
        } else {
            (last_key.is_none() && t >= Self::HINT_AFTER_MS).then_some(Self::Hint)
        }
    }

    /// Each tick up to `end` at which the mood changes, with the new mood.
    pub(super) fn changes(history: &History, end: Tick) -> Vec<(Tick, Option<Self>)> {
        let mut ticks: Vec<Tick> = (history.keys.iter().flat_map(|&key| [key, key + Self::HELLO_AFTER_MS]))
            .chain(history.dead_ends.iter().map(|entered| entered + Self::OUCH_MS))
            .chain([Self::HINT_AFTER_MS, Self::HELLO_AFTER_MS, end])
            .filter(|&t| t <= end)
            .collect();
        ticks.sort_unstable();
        let mut before = None;
        let moods = ticks.into_iter().map(|t| (t, Self::at(history, t)));
        moods.filter(|&(_, mood)| std::mem::replace(&mut before, mood) != mood).collect()
    }
}
