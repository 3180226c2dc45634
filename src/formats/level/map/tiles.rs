//! Lays a map's tiles on the board, as walls, floor and marks.

use std::collections::{BTreeMap, BTreeSet};

use super::ground::{Ground, Rule, sign};
use super::kinds::Kinds;
use super::model::{Layer, Map, Property};
use super::names;
use super::properties::own_values;
use crate::error::{Error, Place, Result};
use crate::formats::level::draft::{Draft, Role};
use crate::formats::level::legend::{Legend, Meaning, SPAWN, Sign, census};
use crate::formats::level::reading::{listed, quoted};
use crate::formats::level::source::Source;
use crate::game::board::{Cell, Post};
use crate::game::rules::NpcKind;

/// Returns the different tile ids that the legend could name.
pub(super) fn lay(
    map: &Map,
    ground: &Ground,
    legend: &Legend,
    kinds: &mut Kinds,
    source: &Source,
    draft: &mut Draft,
) -> Result<Vec<Sign>> {
    let (frame, width) = (&ground.frame, usize::from(ground.frame.width));
    let (mut counts, mut unknown, mut goals) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    // Only a legend can give a meaning to the cells that have no tile in any layer.
    let mut is_bare =
        vec![true; if ground.rule == Rule::Signs { width * usize::from(frame.height) } else { 0 }];
    for (layer, &holds_walls) in map.layers.iter().zip(&ground.holds_walls) {
        let (mut meanings, has_signs) = (BTreeMap::new(), holds_walls || map.has_signs(layer));
        let layer_role =
            names::plain_role(layer.name()).filter(|_| !holds_walls || ground.rule != Rule::Layer);
        let mut own = BTreeMap::new();
        for (id, count) in layer.ids() {
            let named = if has_signs { legend.meaning(&id.to_string())? } else { None };
            let named =
                named.filter(|meaning| holds_walls || matches!(meaning, Meaning::Mark(_) | Meaning::Post(_)));
            let is_all_wall = holds_walls && ground.rule == Rule::Layer && !layer.is_int_grid;
            let role = layer_role.or_else(|| names::plain_role(layer.class_of(id)).filter(|_| !is_all_wall));
            let rest = || holds_walls.then(|| ground.meaning(layer, id, legend)).flatten();
            let mut meaning = named.or(role.map(Meaning::Mark));
            if meaning == Some(SPAWN) || (meaning.is_none() && !is_all_wall) {
                meaning = kind_of(layer, id, count, meaning.is_some(), kinds).map(Meaning::Post).or(meaning);
            }
            if let Some(Meaning::Post(kind)) = meaning {
                let place = Place::new(format!("{}, tile {id}", source.whole()));
                own.insert(id, own_values(layer.properties_of(id), kind, &place)?);
            }
            match meaning.or_else(rest) {
                Some(meaning) => _ = meanings.insert(id, meaning),
                None if holds_walls => *unknown.entry(id).or_insert(0) += count,
                None => {}
            }
            *counts.entry(id).or_insert(0) += count * u64::from(has_signs);
        }
        note(layer, &meanings, draft);
        layer.for_each_tile(|tile, id| {
            let Some((&meaning, cell)) =
                meanings.get(&id).and_then(|meaning| Some((meaning, frame.cell_of_tile(layer, tile)?)))
            else {
                return;
            };
            if let Some(is_bare) = is_bare.get_mut(usize::from(cell.row) * width + usize::from(cell.col)) {
                *is_bare = false;
            }
            match meaning {
                Meaning::Mark(Role::Goal) => goals.push(cell),
                Meaning::Post(kind) => {
                    draft.posts.push(Post { at: cell, kind, own: own.get(&id).cloned().unwrap_or_default() });
                }
                _ => draft.give(cell, meaning),
            }
        });
    }
    if !unknown.is_empty() {
        let signs: Vec<Sign> = unknown.into_iter().map(|(id, count)| sign(id, count)).collect();
        return Err(Error::input(format!("unknown tile ids: {}", census(&signs)))
            .help("add them to board.signs.wall or board.signs.floor, or give only one of these two"));
    }
    let bare = (0..).zip(&is_bare).filter(|&(_, &is_bare)| is_bare);
    if let Some(meaning) = legend.meaning("0")?.or(legend.for_the_rest()).filter(|_| is_bare.contains(&true))
    {
        counts.insert(0, bare.clone().count() as u64);
        draft.reading.take(meaning, "cells without a tile".to_owned());
        bare.for_each(|(index, _)| {
            draft.give(Cell::new((index % width) as u16, (index / width) as u16), meaning)
        });
    }
    // An exit's picture may reach over the wall around it.
    if goals.iter().any(|&cell| draft.is_floor(cell)) {
        goals.retain(|&cell| draft.is_floor(cell));
    }
    goals.into_iter().for_each(|cell| draft.mark(Role::Goal, cell));
    Ok(counts.into_iter().filter(|&(_, count)| count > 0).map(|(id, count)| sign(id, count)).collect())
}

/// The kind of the `count` tiles with this id in a layer, if one applies.
fn kind_of(layer: &Layer, id: u32, count: u64, is_enemy: bool, kinds: &mut Kinds) -> Option<NpcKind> {
    let own = BTreeSet::from_iter(layer.properties_of(id).filter_map(Property::setting).map(|(key, _)| key));
    let class = Some(layer.class_of(id).to_owned()).filter(|class| !names::letters(class).is_empty());
    let word = || names::enemy_word(layer.name()).unwrap_or_else(|| "enemy".to_owned());
    let name = class.or_else(|| (is_enemy && !own.is_empty()).then(word))?;
    if is_enemy {
        kinds.offer(&name);
    }
    let kind = kinds.declared(&name);
    if is_enemy && kind.is_none() {
        kinds.pass_over(&name, count, own);
    }
    kind
}

fn note(layer: &Layer, meanings: &BTreeMap<u32, Meaning>, draft: &mut Draft) {
    let mut different: Vec<Meaning> = Vec::new();
    for &meaning in meanings.values() {
        different.extend((!different.contains(&meaning)).then_some(meaning));
    }
    for meaning in different {
        let ids: Vec<String> =
            meanings.iter().filter(|&(_, &its)| its == meaning).map(|(id, _)| id.to_string()).collect();
        let tiles = if ids.len() == 1 { "tile" } else { "tiles" };
        let (ids, layer) = (listed(ids.into_iter()), quoted(layer.name()));
        draft.reading.take(meaning, format!("{tiles} {ids} in layer {layer}"));
    }
}
