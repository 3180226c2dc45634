//! What the table says about each setting.

use std::fmt;
use std::str::FromStr;

use super::NpcKind;
use super::table::{Default, Key, KindKey};
use super::value::{Domain, Value};
use crate::error::{Error, Result};

impl Key {
    /// The legend of a level: its signs for walls, floor, the start, goals and spawns.
    pub const SIGNS: [Self; 5] =
        [Self::WallSigns, Self::FloorSigns, Self::StartSigns, Self::GoalSigns, Self::SpawnSigns];

    /// Whether it names a level, or says how to read one.
    pub fn describes_level(self) -> bool {
        matches!(self, Self::File | Self::Grid | Self::WallLayer | Self::Level | Self::LevelKinds)
            || matches!(self, Self::OfKind(_, KindKey::Sign))
            || Self::SIGNS.contains(&self)
    }

    /// Every setting as the manual lists it, with `NAME` for a kind of NPC.
    pub fn listed() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().chain(NpcKind::any().keys())
    }

    /// The kind of NPC whose setting this is.
    pub fn kind(self) -> Option<NpcKind> {
        if let Self::OfKind(kind, _) = self { Some(kind) } else { None }
    }

    /// The ordinary NPCs' setting that does for them what this one does for its kind. Any other key is itself.
    #[must_use]
    pub fn ordinary(self) -> Self {
        match self {
            Self::OfKind(_, KindKey::Count) => Self::NpcCount,
            Self::OfKind(_, KindKey::MoveMs) => Self::MoveMs,
            Self::OfKind(_, KindKey::Periods) => Self::Periods,
            Self::OfKind(_, KindKey::ChaseMs) => Self::ChaseMs,
            Self::OfKind(_, KindKey::Sight) => Self::Sight,
            Self::OfKind(_, KindKey::Leash) => Self::Leash,
            _ => self,
        }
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

impl KindKey {
    /// The settings for which one NPC of a level may have a value of its own.
    pub const OWN: [Self; 6] =
        [Self::MoveMs, Self::Periods, Self::ChaseMs, Self::Sight, Self::Leash, Self::Patrol];

    /// What one NPC's own value is called: it has a `period`, where its kind has `periods`.
    pub fn own_name(self) -> &'static str {
        if self == Self::Periods { "period" } else { self.name() }
    }

    /// Reads one NPC's own value.
    pub(crate) fn read_own(self, text: &str) -> Result<Value> {
        match self.row().domain {
            Domain::Numbers(low, high) => {
                let period = Domain::Number(low, high).read(self.own_name(), text)?;
                Ok(Value::Numbers(Vec::from_iter(period.as_number())))
            }
            domain => domain.read(self.own_name(), text),
        }
    }

    /// Its name, such as `sight`.
    pub fn name(self) -> &'static str {
        self.row().name
    }
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let name = name.trim();
        let lower_case = name.to_lowercase();
        let of_kind = lower_case.strip_prefix(NpcKind::PREFIX).and_then(|rest| rest.rsplit_once('.'));
        let keys: Vec<Self> = match of_kind {
            Some((kind, _)) => NpcKind::named(kind)?.keys().collect(),
            None if lower_case.starts_with("npc.kind") => {
                return Err(Error::input(format!("unknown setting `{name}`"))
                    .help("a kind's settings are npc.kind.NAME.KEY, as in npc.kind.guard.count"));
            }
            None => {
                let of_kind =
                    lower_case.strip_prefix("npc.").map(|rest| format!("{}{rest}", NpcKind::PREFIX));
                if let Some(key) =
                    of_kind.filter(|name| name.matches('.').count() == 3 && name.parse::<Self>().is_ok())
                {
                    return Err(Error::input(format!("unknown setting `{name}`"))
                        .help(format!("did you mean `{key}`?")));
                }
                Self::ALL.to_vec()
            }
        };
        let known = keys.iter().copied().find(|key| key.name() == lower_case);
        known.ok_or_else(|| Error::unknown("setting", name, keys.iter().map(|key| key.name())))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
