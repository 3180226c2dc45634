//! A first pass over a map's XML, which gives the `tiled` crate a copy with only what a board needs.
//!
//! The crate refuses a whole map over art that it cannot read, as in maps from early versions of Tiled. It also trusts
//! its input, recursing as deep as groups nest and reserving what a header promises, and it keeps no line numbers.

use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

use super::damaged;
use super::tiles::Tiles;
use crate::error::{Error, Result};
use crate::formats::level::source::{Source, side};
use crate::text::grouped;

/// The tiles of all layers together. The crate keeps 16 bytes for each.
const MAX_TILES: u64 = 100_000_000;
const MAX_DEPTH: usize = 64;
/// How far from the origin an infinite map may have tiles.
const MAX_REACH: i64 = 1_000_000;

/// The attributes that are copied.
const NEEDED: &str = "class compression encoding firstgid gid height id infinite name objectalignment offsetx \
    offsety orientation points rotation source template tileheight tilewidth type width x y";

/// A tileset that stands in for a missing one. The crate takes a tile without a tileset for no tile.
pub(super) const BLANK_TILESET: &str =
    r#"<tileset firstgid="1" tilewidth="1" tileheight="1" tilecount="0" columns="0"></tileset>"#;

/// A map, a tileset or a template, cut down.
pub(super) struct Survey {
    pub xml: String,
    /// Where each object of its layers stands in the source, in the file's order.
    pub object_offsets: Vec<usize>,
}

#[derive(Default)]
struct Pass {
    copy: Vec<u8>,
    object_offsets: Vec<usize>,
    /// The names of the elements that are open.
    open: Vec<String>,
    is_infinite: bool,
    /// Those of the latest layer or chunk.
    tiles: Tiles,
    all_tiles: u64,
}

impl Survey {
    pub fn of(source: &Source) -> Result<Self> {
        let (mut reader, mut pass) = (Reader::from_str(source.text), Pass::default());
        reader.expand_empty_elements(true);
        loop {
            // After text, the reader has already taken the `<` of the next tag.
            let position = reader.buffer_position();
            let offset = position - usize::from(source.text.as_bytes()[..position].ends_with(b"<"));
            if !pass.advance(&mut reader, offset).map_err(|error| error.at(source.place_at(offset)))? {
                let xml = String::from_utf8(pass.copy).map_err(damaged)?;
                return Ok(Self { xml, object_offsets: pass.object_offsets });
            }
        }
    }
}

impl Pass {
    /// Takes in the next event, and tells whether more follow.
    fn advance(&mut self, reader: &mut Reader<&[u8]>, offset: usize) -> Result<bool> {
        let holds_tiles = self.parent() == if self.is_infinite { "chunk" } else { "data" };
        match reader.read_event().map_err(damaged)? {
            Event::Text(text) if holds_tiles => self.tiles.add_text(&text.unescape().map_err(damaged)?),
            Event::CData(text) if holds_tiles => self.tiles.add_text(&String::from_utf8_lossy(&text)),
            Event::Start(tag) if self.needs(&tag) => self.enter(&tag, offset)?,
            Event::Start(_) if self.open.is_empty() => {
                return Err(
                    Error::input("this XML is not a Tiled map").help("export the level as Tiled .tmx")
                );
            }
            Event::Start(tag) => {
                if holds_tiles && tag.name().as_ref() == b"tile" {
                    self.tiles.add_tile(&attribute(&tag, "gid")?);
                }
                reader.read_to_end(tag.name()).map_err(damaged)?;
            }
            Event::End(_) => {
                if holds_tiles {
                    let text = self.tiles.take_checked()?;
                    self.write(Event::Text(BytesText::new(&text)))?;
                }
                let name = self.open.pop().unwrap_or_default();
                // The crate takes the end tag of a tileset that it fetches for the end of the map.
                if name == "tileset" && self.copy.ends_with(b"\">") {
                    self.copy.insert(self.copy.len() - 1, b'/');
                } else {
                    self.write(Event::End(BytesEnd::new(name)))?;
                }
            }
            Event::Eof if self.open.is_empty() => return Ok(false),
            Event::Eof => return Err(damaged(format!("it ends within <{}>", self.parent()))),
            _ => {}
        }
        Ok(true)
    }

    fn parent(&self) -> &str {
        self.open.last().map_or("", String::as_str)
    }

    fn needs(&self, tag: &BytesStart) -> bool {
        let children = match self.parent() {
            "" => "map tileset template",
            "map" | "group" => "tileset group layer objectgroup",
            "template" => "tileset object",
            "tileset" => "tile",
            "layer" => "data",
            "data" if self.is_infinite => "chunk",
            "objectgroup" => "object",
            "object" => "capsule ellipse point polygon polyline",
            _ => return false,
        };
        is_among(children, tag.name().as_ref())
    }

    fn enter(&mut self, tag: &BytesStart, offset: usize) -> Result<()> {
        if self.open.len() == MAX_DEPTH {
            return Err(
                Error::input(format!("the map nests more than {MAX_DEPTH} deep")).help("ungroup some layers")
            );
        }
        let name = String::from_utf8_lossy(tag.name().as_ref()).into_owned();
        let mut copy = BytesStart::new(name.clone());
        for found in tag.attributes() {
            let found = found.map_err(damaged)?;
            if is_among(NEEDED, found.key.as_ref()) && !found.value.is_empty() {
                let key = String::from_utf8_lossy(found.key.as_ref());
                copy.push_attribute((&*key, &*found.unescape_value().map_err(damaged)?));
            }
        }
        match name.as_str() {
            "map" => {
                self.check_header(tag)?;
                copy.push_attribute(("version", "1.0"));
            }
            "tileset" if attribute(tag, "source")?.is_empty() => {
                copy.extend_attributes([("tilecount", "0"), ("columns", "0")]);
            }
            "layer" if !self.is_infinite => self.expect_tiles(tag)?,
            "data" => {
                self.tiles.encoding = attribute(tag, "encoding")?;
                self.tiles.compression = attribute(tag, "compression")?;
                copy.extend_attributes(self.tiles.encoding.is_empty().then_some(("encoding", "csv")));
            }
            "chunk" => {
                let is_near =
                    |key| number(tag, key).is_ok_and(|at: i64| (-MAX_REACH..MAX_REACH).contains(&at));
                if !is_near("x") || !is_near("y") {
                    return Err(damaged("a chunk of tiles has no place near the origin"));
                }
                self.expect_tiles(tag)?;
            }
            "object" => self.object_offsets.push(offset),
            _ => {}
        }
        self.write(Event::Start(copy))?;
        if name == "map" {
            self.copy.extend(BLANK_TILESET.bytes());
        }
        self.open.push(name);
        Ok(())
    }

    fn write(&mut self, event: Event) -> Result<()> {
        Writer::new(&mut self.copy).write_event(event).map_err(damaged)
    }

    fn check_header(&mut self, map: &BytesStart) -> Result<()> {
        if matches!(attribute(map, "orientation")?.as_str(), "hexagonal" | "staggered") {
            return Err(Error::input("a hexagonal or staggered map is not a grid of square cells")
                .help("export the level as an orthogonal or isometric map"));
        }
        self.is_infinite = attribute(map, "infinite")? == "1";
        if self.is_infinite { Ok(()) } else { area(map).map(drop) }
    }

    fn expect_tiles(&mut self, tag: &BytesStart) -> Result<()> {
        self.tiles.expected = area(tag)?;
        self.all_tiles += self.tiles.expected;
        if self.all_tiles > MAX_TILES {
            let cause = format!("the map's layers have more than {} tiles", grouped(MAX_TILES));
            return Err(Error::input(cause).help("export the wall layer alone"));
        }
        Ok(())
    }
}

fn is_among(names: &str, name: &[u8]) -> bool {
    names.split(' ').any(|known| known.as_bytes() == name)
}

/// An attribute's value, or nothing if it is absent.
fn attribute(tag: &BytesStart, key: &str) -> Result<String> {
    let found = tag.try_get_attribute(key).map_err(damaged)?;
    found.map_or(Ok(String::new()), |found| found.unescape_value().map(Into::into).map_err(damaged))
}

fn number<T: std::str::FromStr>(tag: &BytesStart, key: &str) -> Result<T> {
    attribute(tag, key)?.parse().map_err(|_| damaged(format!("`{key}` is not a whole number of tiles")))
}

fn area(tag: &BytesStart) -> Result<u64> {
    Ok(u64::from(side("width", number(tag, "width")?)?) * u64::from(side("height", number(tag, "height")?)?))
}
