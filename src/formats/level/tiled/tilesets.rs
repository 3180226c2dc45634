//! What tilesets say of their tiles: a class, an anchor, and whether they collide.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::element::Element;
use crate::error::Result;
use crate::formats::level::map::model::Tile;
use crate::formats::level::map::names;

const BOTTOM_LEFT: [f64; 2] = [0.0, 1.0];

/// The tilesets of one map or template.
#[derive(Default)]
pub(super) struct Tilesets {
    /// What all tiles of a tileset share, by the id of its first.
    shared: BTreeMap<u32, Tile>,
    /// The tiles of which more is said, by their ids.
    pub known: Rc<BTreeMap<u32, Tile>>,
}

impl Tilesets {
    /// Adds a tileset whose ids begin at `first`. `missing` is its file, if that is not there.
    pub fn add(&mut self, first: u32, tileset: &Element, missing: Option<&str>) -> Result<()> {
        let anchor = tileset.get("objectalignment").map_or(BOTTOM_LEFT, anchor);
        let shared = Tile { anchor, missing_tileset: missing.map(Rc::from), ..Tile::default() };
        let known = Rc::make_mut(&mut self.known);
        for element in tileset.all("tile") {
            let Some(id) = element.number::<u32>("id")?.and_then(|id| id.checked_add(first)) else {
                continue;
            };
            let tile = known.entry(id).or_insert_with(|| shared.clone());
            // Before tiles had classes, people gave them a property for it.
            let property = element.properties().find(|(name, _)| name.eq_ignore_ascii_case("type"));
            if let Some(class) =
                element.get("type").or(element.get("class")).or(property.map(|(_, value)| value))
            {
                class.clone_into(&mut tile.class);
            }
            tile.properties = [&tile.properties[..], &element.typed_properties()].concat().into();
            let has_shape = element.all("objectgroup").any(|shapes| shapes.all("object").next().is_some());
            tile.is_solid = solidity(element).or(tile.is_solid).or(has_shape.then_some(true));
        }
        self.shared.insert(first, shared);
        Ok(())
    }

    pub fn tile(&self, id: u32) -> Tile {
        let found = self.known.get(&id).or(self.shared.range(..=id).next_back().map(|(_, tile)| tile));
        Tile { id: Some(id), ..found.cloned().unwrap_or(Tile { anchor: BOTTOM_LEFT, ..Tile::default() }) }
    }
}

/// Whether the properties of a tile or a layer say that it collides, if they speak of that.
pub(super) fn solidity(element: &Element) -> Option<bool> {
    element.properties().filter_map(|(name, value)| names::solidity(name, value)).max()
}

fn anchor(alignment: &str) -> [f64; 2] {
    let share = |low, high| match (alignment.contains(low), alignment.contains(high)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    if alignment == "unspecified" { BOTTOM_LEFT } else { [share("left", "right"), share("top", "bottom")] }
}
