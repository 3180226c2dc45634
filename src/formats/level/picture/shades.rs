//! How much wall each pixel shows, from 0 to 255.

use std::ops::Range;

use super::pixels::{Colour, Pixels};

/// Columns and rows of pixels.
pub(super) type Window = [Range<usize>; 2];

/// Shades that differ by less than this may be the noise of a lossy format or of a filter.
pub(super) const NOISE: u8 = 48;
pub(super) const HALF: u8 = 128;

#[derive(Clone, Copy)]
pub(super) struct Shades<'a> {
    pub pixels: &'a Pixels,
    values: &'a [u8],
    /// All ones if walls and floor have changed places.
    flip: u8,
}

/// The shade of each pixel. The palest is made 0 and the darkest 255, since scaling down leaves lines faint.
pub(super) fn measure(pixels: &Pixels, is_wall: impl Fn(Colour) -> bool) -> Vec<u8> {
    let (palest, darkest) =
        pixels.tones().fold((255, 0), |(low, high), (_, dark)| (dark.min(low), dark.max(high)));
    let (palest, range) =
        if darkest.saturating_sub(palest) < 8 { (0, 255) } else { (palest, darkest - palest) };
    let flip = if is_wall(Colour::White) { 255 } else { 0 };
    let greys: [u8; 256] = std::array::from_fn(|dark| {
        (dark.saturating_sub(palest.into()) * 255 / usize::from(range)).min(255) as u8 ^ flip
    });
    let hues = Colour::ALL.map(|colour| colour.is_hue().then(|| 255 * u8::from(is_wall(colour))));
    pixels.tones().map(|(colour, dark)| hues[colour as usize].unwrap_or(greys[usize::from(dark)])).collect()
}

impl<'a> Shades<'a> {
    pub fn new(pixels: &'a Pixels, values: &'a [u8]) -> Self {
        Self { pixels, values, flip: 0 }
    }

    pub fn negative(self) -> Self {
        Self { flip: !self.flip, ..self }
    }

    pub fn size(self) -> [usize; 2] {
        [self.pixels.width, self.pixels.height]
    }

    pub fn whole(self) -> Window {
        self.size().map(|length| 0..length)
    }

    pub fn at(self, x: usize, y: usize) -> u8 {
        self.values[y * self.pixels.width + x] ^ self.flip
    }

    /// The shade at `along` on an axis, and at `across` on the other.
    pub fn on(self, axis: usize, along: usize, across: usize) -> u8 {
        if axis == 0 { self.at(along, across) } else { self.at(across, along) }
    }

    /// The part within a blank margin, if there is one and it surrounds a wall that has few doors.
    pub fn inside_margin(self) -> Option<Window> {
        let [width, height] = self.size();
        let is_drawn = |x, y| self.at(x, y) >= HALF || self.pixels.at(x, y).is_hue();
        let has_drawing = |&y: &usize| (0..width).any(|x| is_drawn(x, y));
        let (top, bottom) = ((0..height).find(has_drawing)?, (0..height).rfind(has_drawing)?);
        let has_drawing = |&x: &usize| (top..=bottom).any(|y| is_drawn(x, y));
        let (left, right) = ((0..width).find(has_drawing)?, (0..width).rfind(has_drawing)?);
        let across = (left..=right).flat_map(|x| [(x, top), (x, bottom)]);
        let ring = across.chain((top..=bottom).flat_map(|y| [(left, y), (right, y)]));
        let is_walled = 4 * ring.clone().filter(|&(x, y)| self.at(x, y) >= HALF).count() >= 3 * ring.count();
        let has_room = (top..=bottom).any(|y| (left..=right).any(|x| !is_drawn(x, y)));
        let inside = [left..right + 1, top..bottom + 1];
        (inside != self.whole() && is_walled && has_room).then_some(inside)
    }
}
