//! An object's shape on the board: the cells whose centres it covers, and the ways between centres that it cuts.

use std::f64::consts::TAU;
use std::ops::Range;

use super::frame::{Frame, Point};
use super::model::{Layer, Object, Pixels, Shape};
use crate::game::board::{Cell, Direction};

pub(super) struct Outline {
    corners: Vec<Point>,
    is_closed: bool,
    foot: Option<Point>,
}

impl Outline {
    pub fn of(object: &Object, layer: &Layer, frame: &Frame) -> Self {
        let corners: Vec<Pixels> = match &object.shape {
            Shape::Rectangle => rectangle(object, frame),
            Shape::Ellipse => rounded(object.size, object.size),
            Shape::Capsule => rounded(object.size, [object.size[0].min(object.size[1]); 2]),
            Shape::Polygon(points) | Shape::Polyline(points) => points.to_vec(),
            Shape::Point => vec![[0.0; 2]],
        };
        let [left, top] = frame.offset(layer);
        let foot = object.foot.map(|[x, y]| frame.point_at([left + x, top + y]));
        let (left, top) = (left + object.position[0], top + object.position[1]);
        let (sin, cos) = object.rotation.to_radians().sin_cos();
        // Rounding to a fraction of a pixel keeps the last bit of a sine from deciding a cell.
        let snapped = |pixels: f64| (pixels * 1024.0).round() / 1024.0;
        let place = |[x, y]: [f64; 2]| {
            frame.point_at([left + x * cos - y * sin, top + x * sin + y * cos].map(snapped))
        };
        let is_closed = !matches!(object.shape, Shape::Polyline(_));
        Self { corners: corners.into_iter().map(place).collect(), is_closed, foot }
    }

    /// Its corners, and whether the last leads back to the first.
    pub fn line(&self) -> (&[Point], bool) {
        (&self.corners, self.is_closed)
    }

    /// The place on which the object stands.
    pub fn foot(&self, frame: &Frame) -> Point {
        self.foot.filter(|&foot| frame.cell_at(foot).is_some()).unwrap_or_else(|| self.centre(frame))
    }

    /// The middle of the box around it, or of the part that is on the map.
    fn centre(&self, frame: &Frame) -> Point {
        [0, 1].map(|axis| {
            let values = || self.corners.iter().map(|corner| corner[axis]);
            let low = values().fold(f64::INFINITY, f64::min).max(0.0);
            let high =
                values().fold(f64::NEG_INFINITY, f64::max).min([frame.width, frame.height][axis].into());
            if low <= high { low.midpoint(high) } else { f64::INFINITY }
        })
    }

    /// Visits each cell whose centre is inside.
    pub fn cover(&self, frame: &Frame, mut visit: impl FnMut(Cell)) {
        let mut crossings: Vec<(u16, f64)> =
            self.crossings(1, frame.height).filter(|_| self.is_closed).collect();
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(row, enters), (_, leaves)] in crossings.as_chunks().0 {
            centres_between(enters, leaves, frame.width).for_each(|col| visit(Cell::new(col, row)));
        }
    }

    /// Visits each side that it lies across. That makes thin walls of lines and narrow shapes.
    pub fn cut(&self, frame: &Frame, mut visit: impl FnMut(Cell, Direction)) {
        let next_centre = |at: f64, count: u16| centres_between(at, f64::INFINITY, count).next();
        for (row, x) in self.crossings(1, frame.height) {
            next_centre(x, frame.width)
                .into_iter()
                .for_each(|col| visit(Cell::new(col, row), Direction::Left));
        }
        for (col, y) in self.crossings(0, frame.width) {
            next_centre(y, frame.height)
                .into_iter()
                .for_each(|row| visit(Cell::new(col, row), Direction::Up));
        }
    }

    /// Where its edges cross the middle lines of the `count` columns (axis 0) or rows (axis 1).
    fn crossings(&self, axis: usize, count: u16) -> impl Iterator<Item = (u16, f64)> {
        let ends = self.corners.iter().skip(1).chain(self.corners.first().filter(|_| self.is_closed));
        self.corners.iter().zip(ends).flat_map(move |(a, b)| {
            let slope = (b[1 - axis] - a[1 - axis]) / (b[axis] - a[axis]);
            let lines = centres_between(a[axis].min(b[axis]), a[axis].max(b[axis]), count);
            lines.map(move |line| (line, a[1 - axis] + (f64::from(line) + 0.5 - a[axis]) * slope))
        })
    }
}

/// Those of `count` cells in a line whose centres are in `low..high`.
fn centres_between(low: f64, high: f64, count: u16) -> Range<u16> {
    let next = |at: f64| ((at - 0.5).ceil() as u16).min(count);
    next(low)..next(high)
}

/// A rectangle hangs from its top left corner, but a tile from the point that its tileset chooses.
fn rectangle(object: &Object, frame: &Frame) -> Vec<Pixels> {
    let ([across, down], [width, height]) = match &object.tile {
        None => ([0.0, 0.0], object.size),
        // The picture stands upright, on the one cell above its foot.
        Some(_) if frame.is_isometric => ([1.0, 1.0], frame.cell_size),
        // Older maps give a tile no size.
        Some(tile) if object.size == [0.0; 2] => (tile.anchor, frame.cell_size),
        Some(tile) => (tile.anchor, object.size),
    };
    [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
        .map(|[x, y]| [(x - across) * width, (y - down) * height])
        .into()
}

/// A box whose corners are the quarters of an ellipse with these diameters.
fn rounded(size: [f64; 2], diameters: [f64; 2]) -> Vec<[f64; 2]> {
    const CORNERS: u32 = 64;
    let corner = |index: u32| {
        let (sin, cos) = (TAU * (f64::from(index) + 0.5) / f64::from(CORNERS)).sin_cos();
        [(0, cos), (1, sin)].map(|(axis, out)| {
            (size[axis] + out.signum() * (size[axis] - diameters[axis]) + out * diameters[axis]) / 2.0
        })
    };
    (0..CORNERS).map(corner).collect()
}
