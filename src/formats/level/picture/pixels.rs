//! A PNG file's pixels, each reduced to the name of a colour and a darkness.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use crate::error::{Error, Result};
use crate::text::grouped;

const MAX_PIXELS: u64 = 128_000_000;
const MAX_SIDE: u32 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Colour {
    Black,
    Grey,
    White,
    Red,
    Yellow,
    Green,
    Cyan,
    Blue,
    Magenta,
}

impl Colour {
    pub const ALL: [Self; 9] = {
        use Colour::*;
        [Black, Grey, White, Red, Yellow, Green, Cyan, Blue, Magenta]
    };

    /// The colour as a sign.
    pub fn name(self) -> &'static str {
        ["black", "grey", "white", "red", "yellow", "green", "cyan", "blue", "magenta"][self as usize]
    }

    pub fn is_hue(self) -> bool {
        !matches!(self, Self::Black | Self::Grey | Self::White)
    }

    /// The colour and the darkness of a pixel that is laid on white paper.
    fn of(rgb: [u8; 3], alpha: u8) -> (Self, u8) {
        let [red, green, blue] = rgb.map(|light| 255 - (255 - u32::from(light)) * u32::from(alpha) / 255);
        let (low, high) = (red.min(green).min(blue), red.max(green).max(blue));
        if high - low < 64 {
            // A pale tint is the smoothed rim of a mark, not of a wall.
            let lightness = if low >= 128 && high - low >= 24 { 255 } else { (low + high) / 2 };
            let colour = [Self::Black, Self::Grey, Self::Grey, Self::White][(low + high) as usize / 128];
            return (colour, 255 - lightness as u8);
        }
        let hue =
            match [red, green, blue].map(|light| 4 * (light - low) > 3 * (high - low) - (high - low) / 2) {
                [true, true, _] => Self::Yellow,
                [true, _, true] => Self::Magenta,
                [_, true, true] if blue >= green => Self::Cyan,
                [true, ..] => Self::Red,
                [_, true, _] => Self::Green,
                _ => Self::Blue,
            };
        (hue, 0)
    }
}

pub(super) struct Pixels {
    pub width: usize,
    pub height: usize,
    tones: Vec<(Colour, u8)>,
}

impl Pixels {
    pub fn read(path: &Path) -> Result<Self> {
        let damaged = |error: png::DecodingError| {
            Error::input(format!("the picture is damaged: {error}")).help("save it again as PNG")
        };
        let file = File::open(path).map_err(|error| Error::io("read", path, &error))?;
        let mut decoder = png::Decoder::new(BufReader::new(file));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (width, height) = reader.info().size();
        if u64::from(width) * u64::from(height) > MAX_PIXELS || width.max(height) > MAX_SIDE {
            let (all, side) = (grouped(MAX_PIXELS), grouped(u64::from(MAX_SIDE)));
            let cause = format!("the picture has more than {all} pixels, or more than {side} on a side");
            return Err(Error::input(cause).help("save it with fewer pixels a cell"));
        }
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
        let pixels = bytes[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        let tones = pixels.map(|pixel| match *pixel {
            [grey, alpha] => Colour::of([grey; 3], alpha),
            [red, green, blue] => Colour::of([red, green, blue], 255),
            [red, green, blue, alpha] => Colour::of([red, green, blue], alpha),
            _ => Colour::of([pixel[0]; 3], 255),
        });
        Ok(Self { width: frame.width as usize, height: frame.height as usize, tones: tones.collect() })
    }

    /// Each pixel's colour and darkness, row by row.
    pub fn tones(&self) -> impl Iterator<Item = (Colour, u8)> {
        self.tones.iter().copied()
    }

    pub fn at(&self, x: usize, y: usize) -> Colour {
        self.tones[y * self.width + x].0
    }
}
