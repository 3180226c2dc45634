//! One line of a trace.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::error::Category;

use super::damaged;
use crate::error::{Error, Result};
use crate::game::board::{Cell, Direction};
use crate::game::engine::{Event, EventKind, Outcome, Tick};

const KNOWN_EVENTS: [&str; 7] = ["move", "bump", "wander", "spot", "chase", "hit", "end"];

pub(super) enum Line {
    Start,
    Event(Event),
    /// An event of a later release, or of another program's own.
    Unknown,
}

/// What any line has, whichever release wrote it.
#[derive(Deserialize)]
#[serde(expecting = "an object with an `event`")]
struct Heading<'a> {
    #[serde(borrow)]
    event: Cow<'a, str>,
}

/// The fields of all events side by side. Unlike a tagged enum, these are read in one pass with no allocation.
#[derive(Deserialize)]
struct Fields<'a> {
    #[serde(borrow)]
    event: Cow<'a, str>,
    t: f64,
    npc: Option<u16>,
    to: Option<Cell>,
    direction: Option<Direction>,
    hearts: Option<u8>,
    npcs: Option<Box<[u16]>>,
    outcome: Option<Outcome>,
    steps: Option<u64>,
    chases: Option<u64>,
}

impl Line {
    pub fn parse(text: &str) -> Result<Self> {
        // Our own `start` lines are long, and can be told without reading them to the end.
        if text.starts_with(r#"{"event":"start""#) {
            return Ok(Self::Start);
        }
        json::<Fields>(text).and_then(Fields::into_line).or_else(|error| {
            match &*json::<Heading>(text)?.event {
                "start" => Ok(Self::Start),
                name if known_event(name).is_some() => Err(error),
                _ => Ok(Self::Unknown),
            }
        })
    }
}

impl Fields<'_> {
    fn into_line(self) -> Result<Line> {
        fn need<T>(value: Option<T>, name: &str) -> Result<T> {
            value.ok_or_else(|| damaged(format!("missing field `{name}`")))
        }
        let Self { event, t, npc, to, direction, hearts, npcs, outcome, steps, chases } = self;
        let kind = match &*event {
            "move" => EventKind::Move { to: need(to, "to")? },
            "bump" => EventKind::Bump { direction: need(direction, "direction")? },
            "wander" => EventKind::Wander { npc: need(npc, "npc")?, to: need(to, "to")? },
            "spot" => EventKind::Spot { npc: need(npc, "npc")? },
            "chase" => EventKind::Chase { npc: need(npc, "npc")?, to: need(to, "to")? },
            "hit" => EventKind::Hit { hearts: need(hearts, "hearts")?, npcs: npcs.unwrap_or_default() },
            "end" => EventKind::End {
                outcome: need(outcome, "outcome")?,
                steps: need(steps, "steps")?,
                hearts: need(hearts, "hearts")?,
                chases: need(chases, "chases")?,
            },
            "start" => return Ok(Line::Start),
            // Passing over a misspelt event would make a sound game look broken.
            name if let Some(known) = known_event(name) => {
                return Err(damaged(format!("the event `{name}` must be written `{known}`")));
            }
            _ => return Ok(Line::Unknown),
        };
        if t < 0.0 || t.fract() != 0.0 {
            let help =
                "such times come from real timers; play under fake ones, and count from the game's start";
            return Err(
                Error::input(format!("`t` is {t}, but a tick is a whole millisecond from 0")).help(help)
            );
        }
        Ok(Line::Event(Event { t: t as Tick, kind }))
    }
}

fn known_event(name: &str) -> Option<&'static str> {
    KNOWN_EVENTS.into_iter().find(|known| known.eq_ignore_ascii_case(name.trim()))
}

pub(super) fn json<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T> {
    serde_json::from_str(line).map_err(|error| {
        // Each line is parsed alone, so the parser's own line number would mislead.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause: String = cause.chars().take(200).collect();
        damaged(match error.classify() {
            Category::Eof => "the line is cut short: each event must be whole on one line".to_owned(),
            Category::Data => cause,
            Category::Syntax | Category::Io => {
                format!("the line is not JSON: {cause} at column {}", error.column())
            }
        })
    })
}
