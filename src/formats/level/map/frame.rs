//! How a map's tiles and pixels fall on the board's cells.

use super::model::Map;
use crate::error::Result;
use crate::formats::level::source::side;
use crate::game::board::Cell;

/// A place in cells, from the board's top left corner.
pub(super) type Point = [f64; 2];

pub(super) struct Frame {
    pub width: u16,
    pub height: u16,
    pub is_isometric: bool,
    /// A cell's size in the pixels in which objects are placed.
    pub cell_size: [f64; 2],
    /// The tile that is cell `[0, 0]`.
    origin: [i32; 2],
}

impl Frame {
    /// The map's own size, or for an infinite map the box around its tiles.
    pub fn of(map: &Map) -> Result<Self> {
        let (mut low, mut high) = ([i32::MAX; 2], [i32::MIN; 2]);
        for layer in map.layers.iter().filter(|_| map.is_infinite) {
            layer.for_each_tile(|[x, y], _| {
                (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)])
            });
        }
        let (origin, [width, height]) = if low[0] <= high[0] {
            (low, [0, 1].map(|axis| u64::from(high[axis].abs_diff(low[axis])) + 1))
        } else {
            ([0, 0], map.size)
        };
        // An isometric map measures both of its axes in tile heights.
        let is_isometric = map.is_isometric;
        let cell_size = [map.tile_size[usize::from(is_isometric)], map.tile_size[1]];
        let (width, height) = (side("width", width)?, side("height", height)?);
        Ok(Self { width, height, is_isometric, cell_size, origin })
    }

    pub fn point_at(&self, pixels: [f64; 2]) -> Point {
        [0, 1].map(|axis| pixels[axis] / self.cell_size[axis] - f64::from(self.origin[axis]))
    }

    pub fn cell_at(&self, [x, y]: Point) -> Option<Cell> {
        let is_inside = (0.0..self.width.into()).contains(&x) && (0.0..self.height.into()).contains(&y);
        is_inside.then(|| Cell::new(x as u16, y as u16))
    }

    pub fn cell_of_tile(&self, [x, y]: [i32; 2]) -> Option<Cell> {
        self.cell_at([x - self.origin[0], y - self.origin[1]].map(f64::from))
    }
}
