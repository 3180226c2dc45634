//! The places on each axis at which some wall of a picture begins or ends, to a quarter of a pixel.

use super::shades::{NOISE, Shades};

const PARTS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// 1.0 lies between the first pixel and the second.
    pub at: f64,
    /// Whether a wall begins here, going right or down. Otherwise one ends.
    pub begins: bool,
}

pub(super) struct Edges {
    /// Those across and those down, in order. At one place, the beginning comes first.
    pub axes: [Vec<Edge>; 2],
    /// Whether some edge is spread over several pixels, as scaling with a filter leaves it.
    pub is_smoothed: bool,
}

impl Edges {
    /// `values` are rows of `width` shades.
    pub fn of(values: &[u8], width: usize) -> Self {
        let mut found = [width, values.len() / width].map(Found::new);
        let [across, down] = &mut found;
        let mut columns = vec![Slope::default(); width];
        let (mut above, mut was_changing) = (&values[..width], false);
        for (y, row) in values.chunks(width).enumerate() {
            let is_changing = row != above;
            if is_changing || y == 0 {
                let mut slope = Slope::default();
                (1..).zip(row.windows(2)).for_each(|(x, pair)| slope.step(x, pair[0], pair[1], across));
                slope.end(across);
            }
            if is_changing || was_changing {
                for ((slope, &from), &to) in columns.iter_mut().zip(above).zip(row) {
                    slope.step(y, from, to, down);
                }
            }
            (above, was_changing) = (row, is_changing);
        }
        columns.iter_mut().for_each(|slope| slope.end(down));
        Self { is_smoothed: across.is_smoothed || down.is_smoothed, axes: found.each_ref().map(Found::edges) }
    }

    /// Those of the picture in which walls and floor have changed places.
    pub fn negative(&self) -> Self {
        let axes = self.axes.each_ref().map(|edges| {
            let places = edges.chunk_by(|a, b| a.at == b.at).flat_map(|place| place.iter().rev());
            places.map(|edge| Edge { begins: !edge.begins, ..*edge }).collect()
        });
        Self { axes, is_smoothed: self.is_smoothed }
    }

    /// Those of an axis, with an edge at each border of the picture that a wall touches.
    pub fn with_borders(&self, axis: usize, shades: Shades) -> Vec<Edge> {
        let (length, breadth) = (shades.size()[axis], shades.size()[1 - axis]);
        let is_touched = |along| (0..breadth).any(|across| shades.on(axis, along, across) >= NOISE);
        let first = is_touched(0).then_some(Edge { at: 0.0, begins: true });
        let last = is_touched(length - 1).then_some(Edge { at: length as f64, begins: false });
        first.into_iter().chain(self.axes[axis].iter().copied()).chain(last).collect()
    }
}

/// For each part of a pixel, whether a wall begins there, and whether one ends.
struct Found {
    parts: Vec<[bool; 2]>,
    is_smoothed: bool,
}

impl Found {
    fn new(length: usize) -> Self {
        Self { parts: vec![[false; 2]; PARTS * length], is_smoothed: false }
    }

    fn edges(&self) -> Vec<Edge> {
        let edges = self.parts.iter().enumerate().flat_map(|(part, &[begins, ends])| {
            let at = part as f64 / PARTS as f64;
            [begins.then_some(Edge { at, begins: true }), ends.then_some(Edge { at, begins: false })]
        });
        edges.flatten().collect()
    }
}

/// Pixels in a line, each darker than the last or each paler. Their edge lies at the mean place of the change.
#[derive(Clone, Copy, Default)]
struct Slope {
    start: usize,
    steps: i32,
    change: i32,
    /// The sum of each step's change times its distance from the start.
    moment: i32,
}

impl Slope {
    #[inline]
    fn step(&mut self, at: usize, from: u8, to: u8, found: &mut Found) {
        let change = i32::from(to) - i32::from(from);
        let is_level = change.abs() < 3;
        if self.steps > 0 && (is_level || change * self.change < 0) {
            self.end(found);
        }
        if !is_level {
            self.start = at - self.steps as usize;
            self.moment += change * self.steps;
            self.change += change;
            self.steps += 1;
        }
    }

    #[inline]
    fn end(&mut self, found: &mut Found) {
        let Self { start, steps, change, moment } = std::mem::take(self);
        if change.abs() >= NOISE.into() {
            let offset = if steps == 1 { 0 } else { (PARTS as i32 * moment + change / 2) / change };
            found.parts[PARTS * start + offset as usize][usize::from(change < 0)] = true;
            found.is_smoothed |= steps > 1;
        }
    }
}
