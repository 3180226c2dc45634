//! A map as an editor holds it: layers of tiles and of objects, measured in pixels.

use std::rc::Rc;

/// A place or a size in pixels, across and down.
pub type Pixels = [f64; 2];

pub struct Map {
    /// In tiles. An infinite map has tiles outside this.
    pub size: [u64; 2],
    pub tile_size: Pixels,
    pub is_infinite: bool,
    pub is_isometric: bool,
    /// In the file's order, taken out of their groups.
    pub layers: Vec<Layer>,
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
    pub name: String,
    pub class: String,
    pub position: Pixels,
    pub size: Pixels,
    /// Clockwise about its position, in degrees.
    pub rotation: f64,
    pub shape: Shape,
    /// The tile that it shows, if any.
    pub tile: Option<Tile>,
    /// Where it stands in the map's text.
    pub byte: usize,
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
#[derive(Clone)]
pub struct Tile {
    pub class: String,
    /// The point of the picture that stands on an object's position, as shares of its width and height.
    pub anchor: [f64; 2],
}

impl Layer {
    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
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
