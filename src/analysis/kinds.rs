//! Things grouped by the kind of NPC that they belong to.

use std::collections::BTreeMap;

use crate::game::rules::NpcKind;

/// The places at which each kind comes in a list. The ordinary NPCs, which have no kind, come first.
pub(crate) fn places_by_kind(
    kinds: impl Iterator<Item = Option<NpcKind>>,
) -> BTreeMap<Option<NpcKind>, Vec<usize>> {
    let mut places: BTreeMap<_, Vec<_>> = BTreeMap::new();
    kinds.enumerate().for_each(|(place, kind)| places.entry(kind).or_default().push(place));
    places
}
