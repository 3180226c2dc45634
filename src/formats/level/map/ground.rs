//! What makes a map's walls: the legend, else a layer's name, else its tiles' properties.

use std::collections::{BTreeMap, BTreeSet};

use super::frame::Frame;
use super::model::{Layer, Map};
use super::{names, wall_layers};
use crate::error::{Error, Result};
use crate::formats::level::legend::{Legend, Meaning, Sign, census};
use crate::formats::level::reading::{quoted, tallied};
use crate::game::rules::{Key, Settings};
use crate::text::{printable, shell_word};

/// How many layers a message lists.
const LISTED: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rule {
    /// The legend says which tiles are walls.
    Signs,
    /// Every tile is.
    Layer,
    /// Their tileset says.
    Properties,
}

pub(super) struct Ground {
    pub rule: Rule,
    /// For each layer, whether walls are looked for in it.
    pub holds_walls: Vec<bool>,
    pub frame: Frame,
}

impl Ground {
    pub fn of(map: &Map, settings: &Settings, legend: &Legend) -> Result<Self> {
        let ground = |rule, holds_walls: Vec<bool>| {
            Ok(Self { rule, frame: Frame::of(map, &holds_walls)?, holds_walls })
        };
        let with_signs: Vec<bool> = map.layers.iter().map(|layer| map.has_signs(layer)).collect();
        let ask = |cause: String| Err(question(map, cause));
        let chosen =
            match settings.get(Key::WallLayer).map(ToString::to_string).filter(|name| !name.is_empty()) {
                Some(names) => wall_layers::named(&map.layers, &names).or_else(ask)?,
                None if legend.gives_ground() => {
                    // Shapes have no signs, so a layer of them keeps the meaning of its name.
                    let usual = wall_layers::usual(&map.layers).unwrap_or_else(|_| with_signs.clone());
                    let layers = map.layers.iter().zip(usual).zip(&with_signs);
                    layers
                        .map(|((layer, is_usual), &has_signs)| {
                            has_signs || (is_usual && layer.chunks.is_empty())
                        })
                        .collect()
                }
                None => wall_layers::usual(&map.layers).or_else(ask)?,
            };
        if legend.gives_ground() {
            return ground(Rule::Signs, chosen);
        }
        let is_chosen = chosen.contains(&true);
        let by_layer = ground(Rule::Layer, if is_chosen { chosen } else { with_signs })?;
        let layers = || by_layer.layers(map);
        let is_all_wall = |layer: &Layer| {
            layer.ids().keys().all(|&id| by_layer.meaning(layer, id, legend) == Some(Meaning::Wall))
        };
        let full = layers().find(|layer| fills(layer, &by_layer.frame) && is_all_wall(layer));
        let has_solid_tiles = |layer: &Layer| layer.ids().keys().any(|&id| is_solid(layer, id));
        match full {
            None if is_chosen => Ok(by_layer),
            _ if layers().any(has_solid_tiles) => Ok(Self { rule: Rule::Properties, ..by_layer }),
            Some(layer) if is_chosen => Err(question(
                map,
                format!("the layer {} has a tile on every cell, so it holds floor too", quoted(layer.name())),
            )),
            _ => Err(question(map, "no layer or tile is clearly a wall".to_owned())),
        }
    }

    /// The layers in which walls are looked for.
    pub fn layers<'m>(&self, map: &'m Map) -> impl Iterator<Item = &'m Layer> {
        map.layers.iter().zip(&self.holds_walls).filter(|&(_, &holds)| holds).map(|(layer, _)| layer)
    }

    /// Names the other layers that seem to hold walls, by their names, their properties or their tiles.
    pub fn notice(&self, map: &Map) -> Option<String> {
        let seems_solid = |layer: &&Layer| {
            layer.is_solid
                || names::wall_likeness(layer.name()).is_some()
                || layer.ids().keys().any(|&id| is_solid(layer, id))
        };
        let others = map.layers.iter().zip(&self.holds_walls).filter(|&(_, &holds)| !holds);
        let left_out: Vec<String> =
            others.map(|(layer, _)| layer).filter(seems_solid).map(|layer| quoted(layer.name())).collect();
        (!left_out.is_empty()).then(|| {
            format!(
                "passed over layers that may hold walls too: {}; board.wall_layer or board.signs.wall settles it",
                tallied(&left_out)
            )
        })
    }

    /// Names the tiles that are walls by their layer, though their own properties say that they are none.
    pub fn notice_of_open_tiles(&self, map: &Map) -> Option<String> {
        let layers = || self.layers(map).filter(|_| self.rule == Rule::Layer);
        let open = layers().flat_map(|layer| {
            let is_open = |id: &u32| layer.tiles.get(id).is_some_and(|tile| tile.is_solid == Some(false));
            layer.ids().into_keys().filter(is_open)
        });
        let ids = Vec::from_iter(BTreeSet::from_iter(open).iter().map(u32::to_string)).join(",");
        let names = Vec::from_iter(layers().map(|layer| layer.path.join("/"))).join(",");
        (!ids.is_empty()).then(|| {
            format!(
                "took tiles for walls by their layer, though they are marked as open: {ids}; \
                 --set {} --set board.signs.floor=0,{ids} makes them floor",
                shell_word(&format!("board.wall_layer={names}"))
            )
        })
    }

    /// What a tile of a wall layer is, if neither the legend nor a name makes it something else.
    pub fn meaning(&self, layer: &Layer, id: u32, legend: &Legend) -> Option<Meaning> {
        let is_wall = match self.rule {
            Rule::Signs => return legend.for_the_rest(),
            Rule::Layer => !(layer.is_int_grid && names::is_floor(layer.class_of(id))),
            Rule::Properties => is_solid(layer, id),
        };
        Some(if is_wall { Meaning::Wall } else { Meaning::Floor })
    }
}

fn is_solid(layer: &Layer, id: u32) -> bool {
    layer
        .tiles
        .get(&id)
        .is_some_and(|tile| tile.is_solid.unwrap_or_else(|| names::wall_likeness(&tile.class).is_some()))
}

fn fills(layer: &Layer, frame: &Frame) -> bool {
    let tiles: usize = layer.chunks.iter().map(|chunk| chunk.ids.iter().filter(|&&id| id != 0).count()).sum();
    tiles >= usize::from(frame.width) * usize::from(frame.height)
}

/// Asks which layers or tiles are walls, and shows what there is to choose from.
fn question(map: &Map, cause: String) -> Error {
    if map.layers.is_empty() {
        return Error::input("the map has no tile or object layer")
            .help("draw the walls in a layer named Walls");
    }
    let described = map.layers.iter().take(LISTED).map(|layer| {
        let named = |(id, count)| Sign {
            text: format!("{id} {}", layer.class_of(id)).trim_end().to_owned(),
            count,
            on_edge: 0,
        };
        let signs: Vec<Sign> = layer.ids().into_iter().map(named).collect();
        let content = match (layer.chunks.is_empty(), signs.is_empty()) {
            (true, _) => "(objects)".to_owned(),
            (_, true) => "(tiles): none".to_owned(),
            _ => format!("(tiles): {}", census(&signs)),
        };
        format!("\n    {} {content}", printable(&layer.path.join("/")))
    });
    let list: String =
        described.chain((map.layers.len() > LISTED).then(|| "\n    and more".to_owned())).collect();
    let ids = likely_walls(map).unwrap_or_else(|| "ID,ID".to_owned());
    Error::input(cause).help(format!(
        "say which tiles are walls, as in --set board.signs.wall={ids}, or name layers that hold nothing but walls \
         with --set board.wall_layer=NAME,NAME. The layers, with their tile ids and counts:{list}"
    ))
}

/// In a map of one full layer, the tiles of what looks like its outer wall.
fn likely_walls(map: &Map) -> Option<String> {
    let mut layers = map.layers.iter().filter(|layer| map.has_signs(layer));
    let (Some(layer), None) = (layers.next(), layers.next()) else { return None };
    let chunk = layer.chunks.first().filter(|chunk| !map.is_infinite && !chunk.ids.contains(&0))?;
    let ends = chunk.ids[..chunk.width].iter().chain(&chunk.ids[chunk.ids.len() - chunk.width..]);
    let mut counts = BTreeMap::new();
    ends.for_each(|&id| *counts.entry(id).or_insert(0) += 1);
    // A tile that stands there once or twice is a door.
    counts.retain(|_, &mut count| count > 2);
    let is_likely = (1..=12).contains(&counts.len()) && chunk.ids.iter().any(|id| !counts.contains_key(id));
    let is_walled = chunk.ids.chunks(chunk.width).filter(|row| !counts.contains_key(&row[0])).count() <= 2;
    (is_likely && is_walled && chunk.ids.len() > 4 * chunk.width)
        .then(|| counts.keys().map(u32::to_string).collect::<Vec<_>>().join(","))
}

pub(super) fn sign(id: u32, count: u64) -> Sign {
    Sign { text: id.to_string(), count, on_edge: 0 }
}
