//! A `spawn` that does not say whose it is. If it is the only one in a map without a start, it is the player's.

use super::frame::Frame;
use super::model::Map;
use super::names;
use super::objects::Sorted;
use super::outline::Outline;
use crate::formats::level::draft::Role;
use crate::formats::level::legend::{Legend, SPAWN, START};
use crate::game::board::Cell;
use crate::game::rules::{Key, Settings, Value};

/// Gives its cell if it is the start, and changes its meaning if it is an object.
pub(super) fn take_for_start(
    map: &Map,
    sorted: &mut [Sorted],
    frame: &Frame,
    legend: &Legend,
    settings: &Settings,
) -> Option<Cell> {
    if legend.gives(START) || sorted.iter().any(|it| it.meaning == Some(START)) {
        return None;
    }
    let foot = |it: &Sorted| frame.cell_at(Outline::of(it.object, it.layer, frame).foot(frame));
    let mut cells = Vec::from_iter(sorted.iter().filter(|it| is_bare(it)).map(foot));
    for layer in &map.layers {
        for id in layer.ids().into_keys() {
            let name = names::of_tile(layer, id);
            if names::plain_role(name) == Some(Role::Start) {
                return None;
            }
            if names::is_bare_spawn(name) && !legend.names(&id.to_string()) && cells.len() < 2 {
                layer.for_each_tile(|tile, its| {
                    cells.extend((its == id && cells.len() < 2).then(|| frame.cell_of_tile(layer, tile)));
                });
            }
        }
    }
    let [Some(cell)] = cells[..] else { return None };
    // A start that is set elsewhere leaves it to an enemy.
    if settings.get(Key::Start).is_some_and(|start| *start != Value::Cell(cell)) {
        return None;
    }
    sorted.iter_mut().filter(|it| is_bare(it)).for_each(|it| it.meaning = Some(START));
    Some(cell)
}

fn is_bare(it: &Sorted) -> bool {
    let (own, layer) = (it.object.names(), it.layer.name());
    let is_named_so = own.into_iter().any(names::is_bare_spawn) || names::is_bare_spawn(layer);
    let is_enemy = own.into_iter().any(names::tells_what)
        || names::enemy_word(layer).is_some()
        || it.properties().any(|property| property.key().is_some());
    it.meaning == Some(SPAWN) && !it.is_in_legend && is_named_so && !is_enemy
}
