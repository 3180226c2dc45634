//! What an enemy's properties say of it, under the names that people give them.

use super::model::{Content, Property};
use super::names::letters;
use crate::error::{Place, Result};
use crate::formats::level::legend::plain;
use crate::game::rules::{KindKey, NpcKind, Settings};

/// Each setting's spellings, by their letters alone. Words such as `speed` or `range` could mean several things.
const SPELLINGS: [(KindKey, &str); 6] = [
    (
        KindKey::Sight,
        "sight sightrange sightradius sightdistance vision visionrange visionradius viewrange viewradius viewdistance",
    ),
    (KindKey::ChaseMs, "chasems chasestepms"),
    (KindKey::MoveMs, "movems"),
    (KindKey::Periods, "period periods periodms thinkms"),
    (KindKey::Leash, "leash leashrange leashradius leashlength wanderrange wanderradius"),
    (
        KindKey::Patrol,
        "patrol patrolpath patrolroute patrolline patrolpoints patrolid patrolname waypoints path pathid pathname route routeid routename",
    ),
];
const KINDS: &str = "kind type class enemykind enemytype";

impl Property {
    /// The setting that it is named for.
    pub(super) fn key(&self) -> Option<KindKey> {
        SPELLINGS.iter().find(|(_, spellings)| self.is_among(spellings)).map(|&(key, _)| key)
    }

    /// The kind that it names, if that is what it is for.
    pub(super) fn kind(&self) -> Option<&str> {
        self.text().filter(|text| self.is_among(KINDS) && text.contains(char::is_alphabetic))
    }

    /// Its value, if that is text and not left empty.
    pub(super) fn text(&self) -> Option<&str> {
        if let Content::Text(text) = &self.value {
            Some(text.trim()).filter(|text| !text.is_empty())
        } else {
            None
        }
    }

    /// The setting and the value that it gives, apart from a patrol.
    pub(super) fn setting(&self) -> Option<(KindKey, &str)> {
        self.key().filter(|&key| key != KindKey::Patrol).zip(self.text())
    }

    fn is_among(&self, spellings: &str) -> bool {
        let name = letters(&self.name);
        spellings.split(' ').any(|known| known == name.strip_prefix("npc").unwrap_or(&name))
    }
}

/// An enemy's own values, apart from its patrol. Of two for one setting, the first counts.
pub(super) fn own_values<'p>(
    properties: impl Iterator<Item = &'p Property>,
    kind: NpcKind,
    place: &Place,
) -> Result<Settings> {
    let mut own = Settings::default();
    for (key, text) in properties.filter_map(Property::setting) {
        if own.get(kind.key(key)).is_none() {
            // A float property writes 3 as 3.0.
            let text = if text.contains(',') { text.to_owned() } else { plain(text) };
            let value = key.read_own(&text).map_err(|error| error.at(place.clone()))?;
            own.put_at(kind.key(key), value, place.clone());
        }
    }
    Ok(own)
}
