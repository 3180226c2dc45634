//! A `spawn` that does not say whose it is. It is an enemy's, but in a map without a start it may be meant for the player.

use super::model::Map;
use super::names;
use super::objects::Sorted;
use crate::formats::level::legend::SPAWN;

/// What to say of them in a map that marks no start, if it has any.
pub(super) fn notice(map: &Map, sorted: &[Sorted]) -> Option<String> {
    let has_tiles = map
        .layers
        .iter()
        .any(|layer| layer.ids().into_keys().any(|id| names::is_bare_spawn(names::of_tile(layer, id))));
    let notice =
        "took `spawn` for an enemy's, and the map marks no start; if it is the player's, name it `start`";
    (has_tiles || sorted.iter().any(is_bare)).then(|| notice.to_owned())
}

fn is_bare(it: &Sorted) -> bool {
    let (own, layer) = (it.object.names(), it.layer.name());
    let is_named_so = own.into_iter().any(names::is_bare_spawn) || names::is_bare_spawn(layer);
    let is_enemy = own.into_iter().any(names::tells_what)
        || names::enemy_word(layer).is_some()
        || it.properties().any(|property| property.key().is_some());
    it.meaning == Some(SPAWN) && !it.is_in_legend && is_named_so && !is_enemy
}
