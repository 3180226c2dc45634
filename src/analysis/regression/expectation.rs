//! What a rule test expects of its game.

use toml_edit::{Item, Value as Toml};

use super::wording::InWords;
use crate::error::{Error, Result};
use crate::formats::scenario::toml::as_text;
use crate::game::engine::{Event, EventKind, GameResult, Tick};
use crate::game::rules::{Domain, Value};

/// A figure of a finished game that a test can expect.
pub(super) struct Figure {
    name: &'static str,
    domain: Domain,
    of: fn(&GameResult, &[Event]) -> Value,
}

const COUNT: Domain = Domain::Number(0, u64::MAX);
const OUTCOME: Domain = Domain::Choice(&["win", "loss", "timeout"]);
const EVENTS: &str = "events";

const FIGURES: &[Figure] = &[
    Figure { name: "outcome", domain: OUTCOME, of: |game, _| Value::Word(game.outcome.name()) },
    Figure { name: "time_ms", domain: COUNT, of: |game, _| Value::Number(game.time_ms) },
    Figure {
        name: "hearts",
        domain: Domain::Number(0, 255),
        of: |game, _| Value::Number(game.hearts.into()),
    },
    Figure { name: "steps", domain: COUNT, of: |game, _| Value::Number(game.steps) },
    Figure { name: "chases", domain: COUNT, of: |game, _| Value::Number(game.chases) },
    Figure { name: "bumps", domain: COUNT, of: |game, _| Value::Number(game.bumps) },
    Figure { name: "dead_ends", domain: COUNT, of: |game, _| Value::Number(game.dead_ends) },
    Figure { name: "end", domain: Domain::Cell, of: |game, _| Value::Cell(game.end) },
    Figure {
        name: "hits",
        domain: Domain::Numbers(1, u64::MAX),
        of: |_, events| Value::Numbers(hits(events)),
    },
];

fn hits(events: &[Event]) -> Vec<Tick> {
    events.iter().filter(|event| matches!(event.kind, EventKind::Hit { .. })).map(|event| event.t).collect()
}

pub(super) enum Expectation {
    Figure(&'static Figure, Value),
    /// Events in the words of a report. They must happen in this order, and others may come between.
    Events(Vec<String>),
}

impl Expectation {
    /// Reads `expect.NAME = ITEM`.
    pub fn read(name: &str, item: &Item) -> Result<Self> {
        if name.eq_ignore_ascii_case(EVENTS) {
            let texts =
                item.as_array().and_then(|list| list.iter().map(Toml::as_str).collect::<Option<Vec<_>>>());
            let texts = texts.filter(|texts| !texts.is_empty()).ok_or_else(|| {
                Error::input("`expect.events` is not a list of events")
                    .help(r#"write it as ["500 ms: NPC 0 spots the player", "700 ms: hit, 2 hearts left"]"#)
            })?;
            return Ok(Self::Events(texts.into_iter().map(String::from).collect()));
        }
        let figure =
            FIGURES.iter().find(|figure| figure.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
                Error::unknown("expectation", name, FIGURES.iter().map(|figure| figure.name).chain([EVENTS]))
            })?;
        let text = item.as_value().map_or("a table".to_owned(), as_text);
        Ok(Self::Figure(figure, figure.domain.read(&format!("expect.{}", figure.name), &text)?))
    }

    /// How a game falls short of this, if it does.
    pub fn unmet(&self, result: &GameResult, events: &[Event]) -> Option<String> {
        match self {
            Self::Figure(Figure { name, of, .. }, expected) => {
                let found = of(result, events);
                (found != *expected).then(|| format!("expected {name} = {expected}, but got {found}"))
            }
            Self::Events(expected) => {
                let mut told = events.iter().map(|event| words(&InWords(event).to_string()));
                let missing = expected.iter().position(|event| {
                    let wanted = words(event);
                    !told.any(|happened| happened == wanted)
                })?;
                let after = if missing > 0 { " after the one before it" } else { "" };
                Some(format!("expected the event `{}`{after}", expected[missing]))
            }
        }
    }
}

/// The numbers and words of a text, so that spacing, punctuation and letter case do not count.
fn words(text: &str) -> Vec<String> {
    let spaced = text.to_lowercase().replace("ms", " ");
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}
