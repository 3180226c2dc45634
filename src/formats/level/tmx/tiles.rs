//! The tiles of a layer or a chunk, counted before the `tiled` crate sees them.
//!
//! The crate inflates without limit, and panics on a layer with too few tiles.

use std::io::{self, Read};

use base64::Engine;

use super::damaged;
use crate::error::Result;
use crate::text::grouped;

#[derive(Default)]
pub(super) struct Tiles {
    pub expected: u64,
    /// Empty where each tile is an XML element. The crate reads none of those, so they become CSV.
    pub encoding: String,
    pub compression: String,
    text: String,
}

impl Tiles {
    pub fn add_text(&mut self, text: &str) {
        match self.encoding.as_str() {
            "base64" => self.text.extend(text.split_ascii_whitespace()),
            _ => self.text += text.trim(),
        }
    }

    /// Adds a `<tile>` element, which has no `gid` if it is empty.
    pub fn add_tile(&mut self, gid: &str) {
        self.text.extend([if gid.is_empty() { "0" } else { gid }, ","]);
    }

    /// Gives up their text, if it has as many tiles as expected.
    pub fn take_checked(&mut self) -> Result<String> {
        let mut text = std::mem::take(&mut self.text);
        text.truncate(text.trim_end_matches(',').len());
        let found = if self.encoding == "base64" {
            let bytes = base64::engine::general_purpose::STANDARD.decode(&text).map_err(damaged)?;
            self.inflated_length(&bytes).map_err(damaged)? / 4
        } else {
            text.split_terminator(',').count() as u64
        };
        if found != self.expected {
            let count = if found > self.expected { "more".to_owned() } else { grouped(found) };
            return Err(damaged(format!("a layer of {} tiles has {count}", grouped(self.expected))));
        }
        Ok(text)
    }

    /// Counts the bytes without keeping them, and stops one tile past those that are expected.
    fn inflated_length(&self, bytes: &[u8]) -> io::Result<u64> {
        let stream: Box<dyn Read> = match self.compression.as_str() {
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(bytes)),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(bytes)),
            "zstd" => Box::new(zstd::Decoder::with_buffer(bytes)?),
            _ => Box::new(bytes),
        };
        io::copy(&mut stream.take(4 * (self.expected + 1)), &mut io::sink())
    }
}
