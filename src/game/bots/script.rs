//! Moves written down: `U R D L`, `.` to wait, each with an optional count.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::{Bot, BotSpec};
use crate::error::{Error, Place, Result};
use crate::game::engine::{Action, View};
use crate::game::rng::Stream;
use crate::text::{self, MIB};

/// The letter of each of [`Action::ALL`].
const LETTERS: [char; 5] = ['U', 'R', 'D', 'L', '.'];

/// A list of actions. It displays in the notation that it is read from.
///
/// ```
/// use mazesim::bots::Script;
///
/// let script = Script::parse("r r r  .2  D  # to the goal", "example")?;
/// assert_eq!(script.to_string(), "R3.2D");
/// assert_eq!(script.actions().count(), 6);
/// # Ok::<(), mazesim::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Each action with its repeats, so that a large count takes no memory.
    runs: Vec<(Action, u64)>,
}

impl Script {
    const MAX_BYTES: u64 = 256 * MIB;

    /// Reads a script file.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&text::read(path, Self::MAX_BYTES)?, path.display())
    }

    /// Reads a script. `source` names it in errors.
    pub fn parse(text: &str, source: impl fmt::Display) -> Result<Self> {
        let mut script = Self::default();
        let mut rest = text;
        while let Some(letter) = rest.chars().next() {
            let offset = text.len() - rest.len();
            let refuse = |cause| {
                let help = "moves are U, R, D, L or . to wait, each with an optional count, as in R12";
                Error::input(cause).at(Place::at_offset(&source, text, offset)).help(help)
            };
            rest = &rest[letter.len_utf8()..];
            if letter == '#' {
                rest = rest.trim_start_matches(|c| c != '\n' && c != '\r');
            } else if let Some(index) = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter)) {
                let digits;
                (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
                let count = if digits.is_empty() { Ok(1) } else { digits.parse() };
                script.push(
                    Action::ALL[index],
                    count.map_err(|_| refuse("the count is too large".to_owned()))?,
                );
            } else if !letter.is_whitespace() && !",;".contains(letter) {
                return Err(refuse(format!("`{letter}` is not a move")));
            }
        }
        Ok(script)
    }

    /// Adds an action `count` times.
    #[inline]
    pub fn push(&mut self, action: Action, count: u64) {
        match self.runs.last_mut() {
            _ if count == 0 => {}
            Some((last, repeats)) if *last == action => *repeats = repeats.saturating_add(count),
            _ => self.runs.push((action, count)),
        }
    }

    /// The actions, one by one.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.runs.iter().flat_map(|&(action, count)| (0..count).map(move |_| action))
    }

    /// The bot that plays these actions and then waits.
    pub fn into_spec(self, label: &str) -> BotSpec {
        let script = Arc::new(self);
        BotSpec::custom(label, move || Performer { script: script.clone(), run: 0, repeats: 0 })
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.runs.iter().try_for_each(|&(action, count)| match (LETTERS[action.index()], count) {
            (letter, 1) => write!(f, "{letter}"),
            (letter, _) => write!(f, "{letter}{count}"),
        })
    }
}

struct Performer {
    script: Arc<Script>,
    run: usize,
    repeats: u64,
}

impl Bot for Performer {
    fn begin(&mut self, _: &View, _: Stream) {
        (self.run, self.repeats) = (0, 0);
    }

    fn view_radius(&self) -> Option<u16> {
        None
    }

    fn act(&mut self, _: &View) -> Action {
        let Some(&(action, count)) = self.script.runs.get(self.run) else { return Action::Wait };
        self.repeats += 1;
        if self.repeats == count {
            (self.run, self.repeats) = (self.run + 1, 0);
        }
        action
    }
}
