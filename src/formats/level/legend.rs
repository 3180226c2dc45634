//! `board.signs` and the kinds' signs: what the characters, numbers, tile ids or colours of a level mean.

use std::ops::RangeInclusive;

use super::draft::Role;
use super::reading::{listed, quoted, times};
use super::source::without_selectors;
use crate::error::{Error, Place, Result};
use crate::game::rules::{Key, KindKey, NpcKind, Settings};

/// What a sign makes of its cell. A marked cell is floor too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Wall,
    Floor,
    Mark(Role),
    /// A spawn for an NPC of this kind.
    Post(NpcKind),
}

pub(super) const START: Meaning = Meaning::Mark(Role::Start);
pub(super) const GOAL: Meaning = Meaning::Mark(Role::Goal);
pub(super) const SPAWN: Meaning = Meaning::Mark(Role::Spawn);

impl Meaning {
    /// All but posts, in the order of [`Key::SIGNS`].
    pub const ALL: [Self; 5] = [Self::Wall, Self::Floor, START, GOAL, SPAWN];

    pub fn index(self) -> usize {
        match self {
            Self::Wall => 0,
            Self::Floor => 1,
            Self::Mark(role) => 2 + role as usize,
            Self::Post(_) => SPAWN.index(),
        }
    }

    pub fn name(self) -> &'static str {
        ["wall", "floor", "start", "goal", "spawn"][self.index()]
    }

    pub fn key(self) -> Key {
        if let Self::Post(kind) = self { kind.key(KindKey::Sign) } else { Key::SIGNS[self.index()] }
    }
}

/// One of the different signs that a level has.
#[derive(Clone, Default)]
pub(super) struct Sign {
    /// Empty for a space or an empty cell.
    pub text: String,
    pub count: u64,
    /// How many of them are in the outermost ring of cells.
    pub on_edge: u64,
}

impl Sign {
    /// As it is written in a setting.
    pub fn spelled(&self) -> &str {
        match self.text.as_str() {
            "" => "space",
            "," => "comma",
            text => text,
        }
    }
}

/// Signs with their counts, the commonest first.
pub(super) fn census<'a>(signs: impl IntoIterator<Item = &'a Sign>) -> String {
    let mut signs: Vec<&Sign> = signs.into_iter().collect();
    signs.sort_by_key(|sign| std::cmp::Reverse(sign.count));
    listed(signs.into_iter().map(|sign| times(&quoted(sign.spelled()), sign.count)))
}

/// A number in its plainest form, so that `1.0` and `1e+00` are the sign `1`. Any other text stays.
pub(super) fn plain(text: &str) -> String {
    let number = text.replace(',', ".").parse::<f64>().ok().filter(|number| number.fract() == 0.0);
    number.map_or_else(|| text.to_owned(), |number| (number as i64).to_string())
}

enum Pattern {
    Sign(String),
    Numbers(RangeInclusive<i64>),
    Characters(RangeInclusive<char>),
}

impl Pattern {
    fn parse(item: &str) -> Option<Self> {
        let Some((low, high)) =
            item.split_once("..").filter(|(low, high)| !low.is_empty() && !high.is_empty())
        else {
            return Some(Self::Sign(match item {
                "space" | "empty" => String::new(),
                "comma" => ",".to_owned(),
                _ => plain(item),
            }));
        };
        let (low, high) = (low.trim(), high.trim());
        match (low.parse(), high.parse()) {
            (Ok(low), Ok(high)) => (low <= high).then_some(Self::Numbers(low..=high)),
            _ => Some(Self::Characters(low.parse().ok()?..=high.parse().ok().filter(|_| low <= high)?)),
        }
    }

    fn matches(&self, sign: &str) -> bool {
        match self {
            Self::Sign(text) => text == sign,
            Self::Numbers(range) => sign.parse().is_ok_and(|number| range.contains(&number)),
            Self::Characters(range) => sign.parse::<char>().is_ok_and(|character| range.contains(&character)),
        }
    }
}

/// The meanings that the settings give.
pub(super) struct Legend(Vec<(Meaning, Vec<Pattern>, Option<Place>)>);

impl Legend {
    pub fn of(settings: &Settings) -> Result<Self> {
        let mut entries = Vec::new();
        for meaning in Meaning::ALL.into_iter().chain(settings.kinds().into_iter().map(Meaning::Post)) {
            let (key, place) = (meaning.key(), settings.place(meaning.key()));
            let Some(value) = settings.get(key).map(ToString::to_string).filter(|value| !value.is_empty())
            else {
                continue;
            };
            let items: Vec<&str> = match value.trim() {
                "," => vec!["comma"],
                "none" => Vec::new(),
                _ => value.split(',').filter(|item| !item.is_empty()).map(str::trim).collect(),
            };
            let pattern = |item: &str| {
                let refusal = || Error::input(format!("{} in `{key}` is not a range", quoted(item)));
                Pattern::parse(&without_selectors(item))
                    .ok_or_else(|| refusal().at(place.clone()).help("write it as in 5..9 or a..f"))
            };
            entries.push((meaning, items.into_iter().map(pattern).collect::<Result<_>>()?, place));
        }
        Ok(Self(entries))
    }

    /// Whether none of `board.signs` is given.
    pub fn is_empty(&self) -> bool {
        !Meaning::ALL.into_iter().any(|meaning| self.gives(meaning))
    }

    /// Whether the setting for this meaning is given.
    pub fn gives(&self, meaning: Meaning) -> bool {
        self.0.iter().any(|(given, ..)| *given == meaning)
    }

    /// Whether it says what is wall or what is floor, and so replaces the format's own signs for both.
    pub fn gives_ground(&self) -> bool {
        self.gives(Meaning::Wall) || self.gives(Meaning::Floor)
    }

    /// The meaning under which a sign is named.
    pub fn meaning(&self, sign: &str) -> Result<Option<Meaning>> {
        let mut naming = self.0.iter().filter(|(_, patterns, _)| patterns.iter().any(|it| it.matches(sign)));
        match (naming.next(), naming.next()) {
            (Some((first, ..)), Some((second, _, place))) => {
                let cause =
                    format!("{} has two meanings: {} and {}", quoted(sign), first.key(), second.key());
                Err(Error::input(cause).at(place.clone()).help("name it under one of them"))
            }
            (first, _) => Ok(first.map(|&(meaning, ..)| meaning)),
        }
    }

    pub fn names(&self, sign: &str) -> bool {
        !matches!(self.meaning(sign), Ok(None))
    }

    /// What a sign that it does not name means: floor if only walls are named, and the other way round.
    pub fn for_the_rest(&self) -> Option<Meaning> {
        match (self.gives(Meaning::Wall), self.gives(Meaning::Floor)) {
            (true, false) => Some(Meaning::Floor),
            (false, true) => Some(Meaning::Wall),
            _ => None,
        }
    }

    /// Whether the setting for this meaning names signs, but none of these.
    pub fn misses(&self, meaning: Meaning, signs: &[Sign]) -> bool {
        let is_used = |pattern: &Pattern| signs.iter().any(|sign| pattern.matches(&sign.text));
        self.0.iter().any(|(given, patterns, _)| {
            *given == meaning && !patterns.is_empty() && !patterns.iter().any(is_used)
        })
    }

    /// Refuses a setting that names none of a level's `signs` where that would change the board, as a slip of
    /// letter case would. `marked` tells whether the level has some cell of a meaning all the same.
    pub fn check_use(&self, signs: &[Sign], marked: impl Fn(Meaning) -> bool) -> Result<()> {
        let unnamed =
            signs.iter().filter(|sign| !self.names(&sign.text) && !"SGN".contains(sign.spelled())).count();
        for (meaning, ..) in &self.0 {
            let is_needed = match meaning {
                // A level of a single sign may well have no walls.
                Meaning::Wall => self.for_the_rest().is_some() && unnamed > 1,
                Meaning::Floor => self.for_the_rest().is_some(),
                Meaning::Mark(role) => *role != Role::Spawn && !marked(*meaning),
                Meaning::Post(_) => false,
            };
            if is_needed && self.misses(*meaning, signs) {
                return Err(Error::input(format!("`{}` names no sign of this level", meaning.key())).help(
                    format!("letter case counts, and commas part the signs; the level has {}", census(signs)),
                ));
            }
        }
        Ok(())
    }
}
