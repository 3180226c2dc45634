//! Moves written down: `U R D L`, `.` to wait, each with an optional count, and `+40` to act 40 ms later.

use std::fmt;
use std::sync::Arc;

use super::{Bot, BotSpec};
use crate::error::{Error, Place, Result};
use crate::game::engine::{Action, Choice, Game, Tick, View};
use crate::game::rng::Stream;

/// The letter of each of [`Action::ALL`], and last the sign that puts the next action off.
const LETTERS: [char; 6] = ['U', 'R', 'D', 'L', '.', '+'];

/// A list of actions. It displays in the notation that it is read from.
///
/// ```
/// use mazesim::bots::Script;
///
/// let script = Script::parse("r r r  .2  +40 D  # to the goal", "example")?;
/// assert_eq!(script.to_string(), "R3.2+40D");
/// assert_eq!(script.actions().count(), 6);
/// # Ok::<(), mazesim::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Each action with its repeats, so that a large count takes no memory. `None` is a millisecond of no action.
    runs: Vec<(Option<Action>, u64)>,
}

impl Script {
    /// Reads a script. `source` names it in errors.
    pub fn parse(text: &str, source: impl fmt::Display) -> Result<Self> {
        let mut script = Self::default();
        let mut rest = text;
        while let Some(letter) = rest.chars().next() {
            let offset = text.len() - rest.len();
            let refuse = |cause| {
                let help = "moves are U, R, D, L or . to wait, each with an optional count, as in R12; +40 puts the next one off by 40 ms";
                Error::input(cause).at(Place::at_offset(&source, text, offset)).help(help)
            };
            rest = &rest[letter.len_utf8()..];
            if letter == '#' {
                rest = rest.trim_start_matches(|c| c != '\n' && c != '\r');
            } else if let Some(index) = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter)) {
                let digits;
                (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
                let action = Action::ALL.get(index).copied();
                if digits.is_empty() && action.is_none() {
                    return Err(refuse("`+` needs a number of milliseconds".to_owned()));
                }
                let count = if digits.is_empty() { Ok(1) } else { digits.parse() };
                script.push_run(action, count.map_err(|_| refuse("the count is too large".to_owned()))?);
            } else if !letter.is_whitespace() && !",;".contains(letter) {
                return Err(refuse(format!("`{letter}` is not a move")));
            }
        }
        Ok(script)
    }

    /// Adds an action `count` times.
    #[inline]
    pub fn push(&mut self, action: Action, count: u64) {
        self.push_run(Some(action), count);
    }

    /// Puts the next action off by `ms` beyond the first tick that the rules allow.
    pub fn put_off(&mut self, ms: Tick) {
        self.push_run(None, ms);
    }

    #[inline]
    fn push_run(&mut self, action: Option<Action>, count: u64) {
        match self.runs.last_mut() {
            _ if count == 0 => {}
            Some((last, repeats)) if *last == action => *repeats = repeats.saturating_add(count),
            _ => self.runs.push((action, count)),
        }
    }

    /// The actions, one by one, without the time by which they are put off.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.runs.iter().flat_map(|&(action, count)| action.into_iter().cycle().take(count as usize))
    }

    /// What its bot chooses, without end: after the script it waits.
    pub(crate) fn choices(&self) -> impl FnMut() -> Choice {
        let mut cursor = Cursor::default();
        move || match cursor.put_off(self) {
            0 => Choice::Act(cursor.act(self)),
            ms => Choice::PutOff(ms),
        }
    }

    /// The bot that plays these actions and then waits.
    pub fn into_spec(self, label: &str) -> BotSpec {
        let script = Arc::new(self);
        BotSpec::custom(label, move || Performer { script: script.clone(), cursor: Cursor::default() })
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.runs.iter().try_for_each(|&(action, count)| {
            match (LETTERS[action.map_or(5, Action::index)], count) {
                (letter, 1) if action.is_some() => write!(f, "{letter}"),
                (letter, _) => write!(f, "{letter}{count}"),
            }
        })
    }
}

/// A place in a script.
#[derive(Default)]
struct Cursor {
    run: usize,
    /// How much of that run is done.
    done: u64,
}

impl Cursor {
    fn put_off(&mut self, script: &Script) -> Tick {
        let Some(&(None, ms)) = script.runs.get(self.run) else { return 0 };
        let part = (ms - self.done).min(Game::LONGEST_PUT_OFF);
        self.advance(part, ms);
        part
    }

    fn act(&mut self, script: &Script) -> Action {
        let Some(&(Some(action), count)) = script.runs.get(self.run) else { return Action::Wait };
        self.advance(1, count);
        action
    }

    fn advance(&mut self, by: u64, run_length: u64) {
        self.done += by;
        if self.done == run_length {
            (self.run, self.done) = (self.run + 1, 0);
        }
    }
}

struct Performer {
    script: Arc<Script>,
    cursor: Cursor,
}

impl Bot for Performer {
    fn begin(&mut self, _: &View, _: Stream) {
        self.cursor = Cursor::default();
    }

    fn view_radius(&self) -> Option<u16> {
        None
    }

    fn put_off(&mut self, _: &View) -> Tick {
        self.cursor.put_off(&self.script)
    }

    fn act(&mut self, _: &View) -> Action {
        self.cursor.act(&self.script)
    }
}
