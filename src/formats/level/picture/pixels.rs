//! A PNG file's pixels, each reduced to the name of a colour.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use crate::error::{Error, Result};
use crate::text::grouped;

const MAX_PIXELS: u64 = 128_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Colour {
    Black,
    DarkGrey,
    LightGrey,
    White,
    Red,
    Yellow,
    Green,
    Cyan,
    Blue,
    Magenta,
}

impl Colour {
    /// The colour as a sign.
    pub fn name(self) -> &'static str {
        ["black", "grey", "grey", "white", "red", "yellow", "green", "cyan", "blue", "magenta"][self as usize]
    }

    /// Whether it is nearer to `ink`, which is black or white, than to the other. Greys are smoothed edges.
    pub fn is_like(self, ink: Self) -> bool {
        self == ink || self == if ink == Self::Black { Self::DarkGrey } else { Self::LightGrey }
    }

    /// The colour of a pixel that is laid on white paper.
    fn of(rgb: [u8; 3], alpha: u8) -> Self {
        let [red, green, blue] = rgb.map(|light| 255 - (255 - u32::from(light)) * u32::from(alpha) / 255);
        let (low, high) = (red.min(green).min(blue), red.max(green).max(blue));
        if high - low < 64 {
            return [Self::Black, Self::DarkGrey, Self::LightGrey, Self::White][(low + high) as usize / 128];
        }
        match [red, green, blue].map(|light| 4 * (light - low) > 3 * (high - low) - (high - low) / 2) {
            [true, true, _] => Self::Yellow,
            [true, _, true] => Self::Magenta,
            [_, true, true] if blue >= green => Self::Cyan,
            [true, ..] => Self::Red,
            [_, true, _] => Self::Green,
            _ => Self::Blue,
        }
    }
}

pub(super) struct Pixels {
    pub width: usize,
    pub height: usize,
    colours: Vec<Colour>,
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
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            let cause = format!("the picture has more than {} pixels", grouped(MAX_PIXELS));
            return Err(Error::input(cause).help("save it with fewer pixels a cell"));
        }
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
        let pixels = bytes[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        let colours = pixels.map(|pixel| match *pixel {
            [grey, alpha] => Colour::of([grey; 3], alpha),
            [red, green, blue] => Colour::of([red, green, blue], 255),
            [red, green, blue, alpha] => Colour::of([red, green, blue], alpha),
            _ => Colour::of([pixel[0]; 3], 255),
        });
        Ok(Self { width: frame.width as usize, height: frame.height as usize, colours: colours.collect() })
    }

    pub fn row(&self, y: usize) -> &[Colour] {
        &self.colours[y * self.width..][..self.width]
    }

    pub fn at(&self, x: usize, y: usize) -> Colour {
        self.row(y)[x]
    }
}
