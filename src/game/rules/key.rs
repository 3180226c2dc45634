//! What the table says about each setting.

use std::fmt;
use std::str::FromStr;

use super::table::{Default, Key, Row, TABLE};
use super::value::{Domain, Value};
use crate::error::{Error, Result};

impl Key {
    /// The legend of a level: its signs for walls, floor, the start, goals and spawns.
    pub const SIGNS: [Self; 5] =
        [Self::WallSigns, Self::FloorSigns, Self::StartSigns, Self::GoalSigns, Self::SpawnSigns];

    /// Whether it names a level, or says how to read one.
    pub fn describes_level(self) -> bool {
        matches!(self, Self::File | Self::Grid | Self::WallLayer | Self::Level) || Self::SIGNS.contains(&self)
    }

    fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    /// The dotted name, such as `npc.count`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// One sentence on what the setting does.
    pub fn meaning(self) -> &'static str {
        self.row().meaning.trim()
    }

    /// The values that it allows.
    pub fn domain(self) -> Domain {
        self.row().domain
    }

    /// The default in words. It is empty for a setting that is simply left out.
    pub fn default_text(self) -> &'static str {
        let (Default::Is(text) | Default::Follows(text)) = self.row().default;
        text
    }

    /// The default, unless it follows from other settings.
    pub(super) fn fixed_default(self) -> Option<Value> {
        if let Default::Is(text) = self.row().default { self.domain().parse(text) } else { None }
    }

    /// Reads a value for this setting.
    pub fn parse(self, text: &str) -> Result<Value> {
        if self == Self::File && text.is_empty() {
            return Err(Error::input(format!("`{self}` has no value")).help("it must name a level file"));
        }
        self.domain().read(self.name(), text)
    }
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let name = name.trim();
        let known = Self::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| Error::unknown("setting", name, Self::ALL.iter().map(|key| key.name())))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
