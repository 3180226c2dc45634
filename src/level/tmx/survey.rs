//! A first pass over a map's XML.
//!
//! The `tiled` crate trusts its input: it inflates without limit, recurses as deep as groups nest, and panics on a
//! layer with too few tiles. It also keeps no line numbers. This pass refuses such files, and notes the places.

use std::io::{self, Read};

use base64::Engine;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, Result};
use crate::level::source::{Source, side};
use crate::text::grouped;

/// The tiles of all layers together. The crate keeps 16 bytes for each.
const MAX_TILES: u64 = 100_000_000;
const MAX_DEPTH: usize = 64;
/// How far from the origin an infinite map may have tiles.
const MAX_REACH: i64 = 1_000_000;
const SAVE_AGAIN: &str = "open the map in Tiled and save it again";

/// An element that is open.
#[derive(Clone, Default)]
struct Element {
    name: String,
    is_in_tileset: bool,
    margin: u32,
    /// Those of the layer or chunk around it.
    tiles: u64,
    encoding: String,
    compression: String,
    /// Whether its text must be the tiles, and has not come yet.
    awaits_tiles: bool,
}

#[derive(Default)]
struct Survey {
    open: Vec<Element>,
    is_infinite: bool,
    tiles: u64,
    object_offsets: Vec<usize>,
}

/// Checks a map, a tileset or a template, and returns the offset of each object of its layers, in the file's order.
pub(super) fn check(source: &Source) -> Result<Vec<usize>> {
    let (mut reader, mut survey) = (Reader::from_str(source.text), Survey::default());
    reader.expand_empty_elements(true);
    loop {
        // After text, the reader has already taken the `<` of the next tag.
        let position = reader.buffer_position();
        let offset = position - usize::from(source.text.as_bytes()[..position].ends_with(b"<"));
        let taken = reader.read_event().map_err(damaged).and_then(|event| survey.take(event, offset));
        if !taken.map_err(|error| error.at(source.place_at(offset)))? {
            return Ok(survey.object_offsets);
        }
    }
}

impl Survey {
    /// Takes in an event, and tells whether more follow.
    fn take(&mut self, event: Event, offset: usize) -> Result<bool> {
        match (event, self.open.last_mut()) {
            (Event::Text(text), Some(element)) if element.awaits_tiles => {
                element.check_tiles(&text)?;
                element.awaits_tiles = false;
            }
            (_, Some(element)) if element.awaits_tiles => return Err(damaged("a layer has no tiles")),
            (Event::Start(tag), _) => self.enter(&tag, offset)?,
            (Event::End(_), _) => drop(self.open.pop()),
            (Event::Eof, Some(element)) => return Err(damaged(format!("it ends within <{}>", element.name))),
            (Event::Eof, None) => return Ok(false),
            (_, Some(element))
                if element.name == "chunk"
                    || (element.name == "data" && !self.is_infinite && !element.is_in_tileset) =>
            {
                return Err(damaged("something interrupts a layer's tiles"));
            }
            _ => {}
        }
        Ok(true)
    }

    fn enter(&mut self, tag: &BytesStart, offset: usize) -> Result<()> {
        let parent = self.open.last().cloned().unwrap_or_default();
        let name = String::from_utf8_lossy(tag.local_name().as_ref()).into_owned();
        let mut element = Element { name, ..parent.clone() };
        match (parent.name.as_str(), element.name.as_str()) {
            _ if self.open.len() == MAX_DEPTH => {
                return Err(Error::input(format!("the map nests more than {MAX_DEPTH} deep"))
                    .help("ungroup some layers"));
            }
            ("", "map") => self.check_header(tag)?,
            ("", root) if root != "tileset" && root != "template" => {
                return Err(
                    Error::input("this XML is not a Tiled map").help("export the level as Tiled .tmx")
                );
            }
            (_, "tileset") => {
                // The crate divides by a sum of these, and takes the margin off the image's width.
                pixels(tag, "tilewidth").and(pixels(tag, "spacing"))?;
                (element.margin, element.is_in_tileset) = (pixels(tag, "margin")?, true);
            }
            ("tileset", "image") if pixels(tag, "width")? < element.margin => {
                return Err(damaged("a tileset's margin is wider than its image"));
            }
            (_, "layer") if !self.is_infinite => element.tiles = self.count_tiles(tag)?,
            ("layer", "data") => {
                (element.encoding, element.compression) =
                    (attribute(tag, "encoding")?, attribute(tag, "compression")?);
                if element.encoding.is_empty() {
                    return Err(Error::input("tiles stored as XML elements are not read").help(
                        "in Tiled's map properties, set the tile layer format to CSV, and save again",
                    ));
                }
                element.awaits_tiles = !self.is_infinite;
            }
            ("data", "chunk") => {
                if !["x", "y"]
                    .iter()
                    .all(|key| number(tag, key).is_ok_and(|at: i64| (-MAX_REACH..MAX_REACH).contains(&at)))
                {
                    return Err(damaged("a chunk of tiles has no place near the origin"));
                }
                (element.tiles, element.awaits_tiles) = (self.count_tiles(tag)?, true);
            }
            ("objectgroup", "object") if !element.is_in_tileset => self.object_offsets.push(offset),
            _ => {}
        }
        self.open.push(element);
        Ok(())
    }

    fn check_header(&mut self, map: &BytesStart) -> Result<()> {
        if matches!(attribute(map, "orientation")?.as_str(), "hexagonal" | "staggered") {
            return Err(Error::input("a hexagonal or staggered map is not a grid of square cells")
                .help("export the level as an orthogonal or isometric map"));
        }
        self.is_infinite = attribute(map, "infinite")? == "1";
        if self.is_infinite { Ok(()) } else { area(map).map(drop) }
    }

    fn count_tiles(&mut self, tag: &BytesStart) -> Result<u64> {
        let tiles = area(tag)?;
        self.tiles += tiles;
        if self.tiles > MAX_TILES {
            return Err(Error::input(format!(
                "the map's layers have more than {} tiles",
                grouped(MAX_TILES)
            ))
            .help("export the wall layer alone"));
        }
        Ok(tiles)
    }
}

impl Element {
    fn check_tiles(&self, text: &[u8]) -> Result<()> {
        let found = match self.encoding.as_str() {
            "csv" => text.split(|&byte| byte == b',').count() as u64,
            _ => {
                let bytes =
                    base64::engine::general_purpose::STANDARD.decode(text.trim_ascii()).map_err(damaged)?;
                self.inflated_length(&bytes).map_err(damaged)? / 4
            }
        };
        if found != self.tiles {
            let count = if found > self.tiles { "more".to_owned() } else { grouped(found) };
            return Err(damaged(format!("a layer of {} tiles has {count}", grouped(self.tiles))));
        }
        Ok(())
    }

    /// Counts the bytes without keeping them, and stops one tile past those that are promised.
    fn inflated_length(&self, bytes: &[u8]) -> io::Result<u64> {
        let stream: Box<dyn Read> = match self.compression.as_str() {
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(bytes)),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(bytes)),
            "zstd" => Box::new(zstd::Decoder::with_buffer(bytes)?),
            _ => Box::new(bytes),
        };
        io::copy(&mut stream.take(4 * (self.tiles + 1)), &mut io::sink())
    }
}

/// An attribute's value, or nothing if it is absent.
fn attribute(tag: &BytesStart, key: &str) -> Result<String> {
    let mut value = String::new();
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(damaged)?;
        if attribute.key.local_name().as_ref() == key.as_bytes() {
            value = attribute.unescape_value().map_err(damaged)?.into_owned();
        }
    }
    Ok(value)
}

fn number<T: std::str::FromStr>(tag: &BytesStart, key: &str) -> Result<T> {
    attribute(tag, key)?.parse().map_err(|_| damaged(format!("`{key}` is not a whole number of tiles")))
}

/// A length in a tileset, or 0 if it is absent.
fn pixels(tag: &BytesStart, key: &str) -> Result<u32> {
    let text = attribute(tag, key)?;
    let length = if text.is_empty() { Some(0) } else { text.parse().ok().filter(|&length| length < 1 << 24) };
    length.ok_or_else(|| damaged(format!("a tileset's `{key}` is not a number of pixels")))
}

fn area(tag: &BytesStart) -> Result<u64> {
    Ok(u64::from(side("width", number(tag, "width")?)?) * u64::from(side("height", number(tag, "height")?)?))
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().take(200).collect();
    Error::input(format!("the map is damaged: {cause}")).help(SAVE_AGAIN)
}
