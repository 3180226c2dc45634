//! A map as an editor holds it: layers of tiles and of objects, measured in pixels.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::error::{Error, Result};
use crate::text::grouped;

/// The tiles of all layers together.
const MAX_TILES: usize = 100_000_000;

/// A place or a size in pixels, across and down.
pub type Pixels = [f64; 2];

#[derive(Default)]
pub struct Map {
    pub format: String,
    /// In tiles. An infinite map has tiles outside this.
    pub size: [u16; 2],
    pub tile_size: Pixels,
    pub is_infinite: bool,
    pub is_isometric: bool,
    pub has_int_grid: bool,
    /// In the file's order, taken out of their groups.
    pub layers: Vec<Layer>,
    pub notices: Vec<String>,
}

#[derive(Default)]
pub struct Layer {
    /// The names of the groups around it, then its own.
    pub path: Vec<String>,
    /// How far it and its groups are shifted.
    pub offset: Pixels,
    /// Empty in an object layer.
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    /// What is known of its tiles, by their ids.
    pub tiles: Rc<BTreeMap<u32, Tile>>,
    /// Whether a property of its own says that it collides.
    pub is_solid: bool,
    /// Its own, and then its groups'.
    pub properties: Vec<Property>,
    /// In LDtk each layer has its own columns and rows, and its own size of a tile.
    pub own_grid: Option<([u16; 2], Pixels)>,
    /// Whether its ids are LDtk's values, which stand for meanings and not for pictures.
    pub is_int_grid: bool,
}

/// A rectangle of tiles. A finite map has one to a layer.
pub struct Chunk {
    pub origin: [i32; 2],
    pub width: usize,
    /// Row by row, with 0 where there is no tile.
    pub ids: Vec<u32>,
}

#[derive(Clone, Default)]
pub struct Object {
    /// What other objects refer to it by.
    pub id: String,
    pub name: String,
    pub class: String,
    pub position: Pixels,
    pub size: Pixels,
    /// Clockwise about its position, in degrees.
    pub rotation: f64,
    pub shape: Shape,
    /// The tile that it shows, if any.
    pub tile: Option<Tile>,
    /// The place on which it stands, if the editor says so. Otherwise that is its middle.
    pub foot: Option<Pixels>,
    /// Where it is in the map's text.
    pub byte: Option<usize>,
    /// Its own, and then its template's.
    pub properties: Vec<Property>,
}

/// A custom property in Tiled, or a field in LDtk.
#[derive(Clone)]
pub struct Property {
    pub name: String,
    pub value: Content,
}

#[derive(Clone)]
pub enum Content {
    Text(String),
    /// The ids of some objects.
    References(Vec<String>),
    /// Places in the layer, and whether the last leads back to the object.
    Points(Vec<Pixels>, bool),
}

#[derive(Clone, Default)]
pub enum Shape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    /// Its corners, from the object's position.
    Polygon(Rc<[Pixels]>),
    Polyline(Rc<[Pixels]>),
}

/// What a tileset says of a tile.
#[derive(Clone, Default)]
pub struct Tile {
    /// Its id in the map. A template counts its tiles by itself, so those have none.
    pub id: Option<u32>,
    pub class: String,
    /// The point of the picture that stands on an object's position, as shares of its width and height.
    pub anchor: [f64; 2],
    /// What its properties or its collision shape say, if it has any.
    pub is_solid: Option<bool>,
    /// The file that would say more of it, if that is not there.
    pub missing_tileset: Option<Rc<str>>,
    pub properties: Rc<[Property]>,
}

impl Object {
    /// Its properties, and then its tile's. Of two that say the same thing, the first counts.
    pub fn all_properties(&self) -> impl Iterator<Item = &Property> + Clone {
        self.properties.iter().chain(self.tile.iter().flat_map(|tile| tile.properties.iter()))
    }

    /// Its name, its class and its tile's class. A property such as `type` stands in for a class.
    pub fn names(&self) -> [&str; 3] {
        let typed = self.properties.iter().find_map(Property::kind).filter(|_| self.class.is_empty());
        [&self.name, typed.unwrap_or(&self.class), self.tile.as_ref().map_or("", |tile| &tile.class)]
    }

    pub fn is_line(&self) -> bool {
        matches!(self.shape, Shape::Polyline(_) | Shape::Polygon(_))
    }
}

impl Map {
    /// Whether a layer's ids are signs for the legend. Beside an IntGrid, tile layers are only art.
    pub fn has_signs(&self, layer: &Layer) -> bool {
        !layer.chunks.is_empty() && (layer.is_int_grid || !self.has_int_grid)
    }
}

impl Chunk {
    /// Adds a chunk's tiles to the map's `total`, before any memory is taken for them.
    pub fn count(total: &mut usize, tiles: usize) -> Result<()> {
        *total += tiles;
        if *total > MAX_TILES {
            let cause = format!("the map's layers have more than {} tiles", grouped(MAX_TILES as u64));
            return Err(Error::input(cause).help("export the wall layer alone"));
        }
        Ok(())
    }
}

impl Layer {
    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    pub fn class_of(&self, id: u32) -> &str {
        self.tiles.get(&id).map_or("", |tile| &tile.class)
    }

    /// A tile's properties, and then its own.
    pub fn properties_of(&self, id: u32) -> impl Iterator<Item = &Property> {
        self.tiles.get(&id).into_iter().flat_map(|tile| tile.properties.iter()).chain(&self.properties)
    }

    /// How often it has each tile.
    pub fn ids(&self) -> BTreeMap<u32, u64> {
        let mut counts = BTreeMap::new();
        let runs = self.chunks.iter().flat_map(|chunk| chunk.ids.chunk_by(|a, b| a == b));
        runs.filter(|run| run[0] != 0).for_each(|run| *counts.entry(run[0]).or_insert(0) += run.len() as u64);
        counts
    }

    /// Visits the column, the row and the id of each tile.
    pub fn for_each_tile(&self, mut visit: impl FnMut([i32; 2], u32)) {
        for Chunk { origin: [left, top], width, ids } in &self.chunks {
            for (row, y) in ids.chunks(*width).zip(*top..) {
                row.iter().zip(*left..).filter(|&(&id, _)| id != 0).for_each(|(&id, x)| visit([x, y], id));
            }
        }
    }
}
