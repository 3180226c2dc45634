//! How a map's tiles and pixels fall on the board's cells.

use super::model::{Layer, Map, Pixels};
use crate::error::{Error, Result};
use crate::formats::level::source::side;
use crate::game::board::Cell;

/// A place in cells, from the board's top left corner.
pub(super) type Point = [f64; 2];

pub(super) struct Frame {
    pub width: u16,
    pub height: u16,
    pub is_isometric: bool,
    /// A cell's size in the pixels in which objects are placed.
    pub cell_size: Pixels,
    /// The top left corner of cell `[0, 0]`.
    origin: Pixels,
}

impl Frame {
    /// The map's own size, or for an infinite map the box around its tiles, in line with the tiles of the walls.
    pub fn of(map: &Map, holds_walls: &[bool]) -> Result<Self> {
        let walls =
            map.layers.iter().zip(holds_walls).filter(|(layer, holds)| **holds && !layer.chunks.is_empty());
        let walls: Vec<&Layer> = walls.map(|(layer, _)| layer).collect();
        if walls.windows(2).any(|pair| pair[0].own_grid != pair[1].own_grid) {
            return Err(Error::input("the layers that may hold walls have grids of different sizes")
                .help("name one with --set board.wall_layer=NAME"));
        }
        let ([width, height], tile) =
            walls.first().and_then(|layer| layer.own_grid).unwrap_or((map.size, map.tile_size));
        // An isometric map measures both of its axes in tile heights.
        let cell_size = if map.is_isometric { [tile[1]; 2] } else { tile };
        let mut frame = Self { width, height, is_isometric: map.is_isometric, cell_size, origin: [0.0; 2] };
        // Walls that are shifted by part of a tile take the cells with them.
        let shift = walls.first().map_or([0.0; 2], |layer| frame.offset(layer));
        let whole_tiles = |tiles: f64| (tiles.abs() - 0.5).ceil().copysign(tiles);
        frame.origin =
            [0, 1].map(|axis| shift[axis] - whole_tiles(shift[axis] / cell_size[axis]) * cell_size[axis]);
        let (mut low, mut high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
        for layer in map.layers.iter().filter(|_| map.is_infinite) {
            layer.for_each_tile(|tile, _| {
                let [x, y] = frame.middle_of_tile(layer, tile).map(f64::floor);
                (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
            });
        }
        if low[0] <= high[0] {
            let [width, height] = [0, 1].map(|axis| (high[axis] - low[axis] + 1.0) as u64);
            (frame.width, frame.height) = (side("width", width)?, side("height", height)?);
            frame.origin = [0, 1].map(|axis| frame.origin[axis] + low[axis] * cell_size[axis]);
        }
        Ok(frame)
    }

    /// How far a layer is shifted along the ground. An isometric layer is shifted on the screen, to lift it.
    pub fn offset(&self, layer: &Layer) -> Pixels {
        if self.is_isometric { [0.0; 2] } else { layer.offset }
    }

    pub fn point_at(&self, pixels: Pixels) -> Point {
        [0, 1].map(|axis| (pixels[axis] - self.origin[axis]) / self.cell_size[axis])
    }

    pub fn cell_at(&self, [x, y]: Point) -> Option<Cell> {
        let is_inside = (0.0..self.width.into()).contains(&x) && (0.0..self.height.into()).contains(&y);
        is_inside.then(|| Cell::new(x as u16, y as u16))
    }

    pub fn cell_of_tile(&self, layer: &Layer, tile: [i32; 2]) -> Option<Cell> {
        self.cell_at(self.middle_of_tile(layer, tile))
    }

    fn middle_of_tile(&self, layer: &Layer, [x, y]: [i32; 2]) -> Point {
        let ([left, top], [width, height]) =
            (self.offset(layer), layer.own_grid.map_or(self.cell_size, |(_, size)| size));
        self.point_at([left + (f64::from(x) + 0.5) * width, top + (f64::from(y) + 0.5) * height])
    }
}
