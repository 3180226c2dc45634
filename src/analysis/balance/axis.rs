//! Something to vary, and the values that it may take.

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::game::rules::{Domain, Key, Rules, Value};
use crate::text::{grouped, whole_number};

/// Something that can be varied.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Knob {
    /// A setting of the game.
    Setting(Key),
    /// A parameter of the bot, written `bot.NAME`.
    Bot(String),
}

impl Knob {
    /// A bot's own bounds are checked once the bot is known.
    fn domain(&self) -> Domain {
        if let Self::Setting(key) = self { key.domain() } else { Domain::Number(0, u32::MAX.into()) }
    }

    /// Whether its values are numbers, so that they can be given as a range.
    pub(super) fn is_numeric(&self) -> bool {
        matches!(self.domain(), Domain::Number(..) | Domain::NumberOrNone(_))
    }

    fn read(&self, text: &str) -> Result<Value> {
        self.domain().read(&self.to_string(), text)
    }
}

impl FromStr for Knob {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.trim().to_lowercase().strip_prefix("bot.") {
            Some(parameter) => Ok(Self::Bot(parameter.to_owned())),
            None => name.parse().map(Self::Setting),
        }
    }
}

impl fmt::Display for Knob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setting(key) => key.fmt(f),
            Self::Bot(parameter) => write!(f, "bot.{parameter}"),
        }
    }
}

/// A knob and its values, read from `KEY=LOW..HIGH[:STEP]`, `KEY=A,B,C` or a mix of the two.
///
/// ```
/// let axis: mazesim::analyses::Axis = "npc.leash=0..4:2,none".parse()?;
/// assert_eq!(axis.values().iter().map(ToString::to_string).collect::<Vec<_>>(), ["0", "2", "4", "none"]);
/// # Ok::<(), mazesim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    knob: Knob,
    values: Vec<Value>,
}

impl Axis {
    /// An axis has at most this many values.
    pub const MAX_VALUES: usize = 100_000;

    /// What it varies.
    pub fn knob(&self) -> &Knob {
        &self.knob
    }

    /// Its values, in the order given. There is at least one, and no two are equal.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// The level files among its values.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.values
            .iter()
            .filter(|_| self.knob == Knob::Setting(Key::File))
            .map(|path| path.to_string().into())
    }

    fn add(&mut self, item: &str) -> Result<()> {
        let is_numeric = self.knob.is_numeric();
        if is_numeric && item.len() == 3 && item.starts_with('0') {
            return Err(Error::input(format!("`{item}` looks like the end of a number"))
                .help("commas separate the values of a list, so write 1000 for 1,000"));
        }
        match item.split_once("..").filter(|_| is_numeric) {
            Some((low, rest)) => self.add_range(low, rest),
            None => self.knob.read(item).map(|value| self.values.push(value)),
        }
    }

    fn add_range(&mut self, low: &str, rest: &str) -> Result<()> {
        let (knob, (high, step)) = (&self.knob, rest.split_once(':').unwrap_or((rest, "1")));
        let bound = |text: &str| {
            let refusal = || Error::input(format!("a range of `{knob}` cannot end in `{text}`"));
            knob.read(text)?.as_number().ok_or_else(|| refusal().help("list it after the range: 0..4,none"))
        };
        let (low, high) = (bound(low)?, bound(high.trim_start_matches('='))?);
        if low > high {
            return Err(Error::input(format!(
                "the range of `{knob}` is reversed: {low} is more than {high}"
            ))
            .help(format!("write {knob}={high}..{low}")));
        }
        let step = whole_number(step).filter(|&step| step > 0).ok_or_else(|| {
            Error::input(format!("the step of `{knob}` cannot be `{step}`"))
                .help("it must be a whole number from 1")
        })?;
        let count = (high - low) / step + 1;
        if count + self.values.len() as u64 > Self::MAX_VALUES as u64 {
            let limit = grouped(Self::MAX_VALUES as u64);
            return Err(Error::input(format!("`{knob}` has more values than the limit of {limit}"))
                .help("take larger steps, as in LOW..HIGH:STEP"));
        }
        self.values.extend((0..count).map(|steps| Value::Number(low + steps * step)));
        Ok(())
    }
}

impl FromStr for Axis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, list) = text.split_once('=').unwrap_or((text, ""));
        let mut axis = Self { knob: name.parse()?, values: Vec::new() };
        items(list).try_for_each(|item| axis.add(item))?;
        let (knob, mut seen) = (&axis.knob, HashSet::new());
        if axis.values.is_empty() {
            return Err(Error::input(format!("`{knob}` has no values"))
                .help(format!("write {knob}=LOW..HIGH[:STEP] or {knob}=A,B,C")));
        }
        if let Some(value) = axis.values.iter().find(|&value| !seen.insert(value)) {
            return Err(
                Error::input(format!("`{knob}` has the value {value} twice")).help("keep one of them")
            );
        }
        Ok(axis)
    }
}

/// The items of a list. A comma within brackets belongs to its value, as in `[0,0],[5,5]`.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let items = list.split(move |c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        c == ',' && depth <= 0
    });
    items.map(str::trim).filter(|item| !item.is_empty())
}

/// Refuses a knob that is varied twice, or that is also overridden.
pub(super) fn check_free(knobs: &[Knob], scenario: &crate::formats::scenario::Scenario) -> Result<()> {
    for (index, knob) in knobs.iter().enumerate() {
        if knobs[..index].contains(knob) {
            return Err(Error::input(format!("`{knob}` is varied twice")).help("give all its values at once"));
        }
        if matches!(knob, Knob::Setting(key) if scenario.overrides().get(*key).is_some()) {
            return Err(Error::input(format!("`{knob}` is both set and varied")).help("do one or the other"));
        }
    }
    Ok(())
}

/// A numeric key's value, unless it has no effect on this board. A level ignores the width and height.
pub(super) fn value_in_use(rules: &Rules, key: Key) -> Option<&Value> {
    let is_fixed = rules.level().is_some() && matches!(key, Key::Width | Key::Height);
    rules.settings().get(key).filter(|_| !is_fixed)
}
