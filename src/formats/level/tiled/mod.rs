//! Reads a Tiled map, as XML or as JSON, into a [`Map`].

mod element;
mod json;
mod objects;
mod tiles;
mod tilesets;

use self::element::Element;
use self::objects::Files;
use self::tilesets::Tilesets;
use super::map::model::{Chunk, Layer, Map, Pixels};
use super::source::{Source, side};
use crate::error::{Error, Result};

/// How far from the origin an infinite map may have tiles.
const MAX_REACH: u32 = 1_000_000;

pub(super) fn read(source: &Source) -> Result<Map> {
    let root = Element::read(source, "map")?;
    let at_root = |error: Error| error.at(source.place_at(root.byte));
    let (map, mut files) = (header(&root).map_err(at_root)?, Files::default());
    let tilesets = files.tilesets(&root, source).map_err(at_root)?;
    let outermost = Layer { tiles: tilesets.known.clone(), ..Layer::default() };
    let mut reader = LayerReader { source, files, tilesets, tile_count: 0, map };
    reader.group(&root, &outermost)?;
    Ok(reader.map)
}

/// The map without its layers.
fn header(root: &Element) -> Result<Map> {
    if root.name != "map" {
        return Err(Error::input("this XML is not a Tiled map").help("export the level as Tiled .tmx"));
    }
    if matches!(root.get("orientation"), Some("hexagonal" | "staggered")) {
        return Err(Error::input("a hexagonal or staggered map is not a grid of square cells")
            .help("export the level as an orthogonal or isometric map"));
    }
    let tile_size = pixels(root, ["tilewidth", "tileheight"], [0.0; 2])?;
    if !tile_size.iter().all(|&length| length >= 1.0) {
        return Err(damaged("its tiles have no size"));
    }
    let (is_infinite, is_isometric) =
        (matches!(root.get("infinite"), Some("1" | "true")), root.get("orientation") == Some("isometric"));
    let size = size(root).or_else(|error| if is_infinite { Ok([1, 1]) } else { Err(error) })?;
    Ok(Map { format: "Tiled map".to_owned(), size, tile_size, is_infinite, is_isometric, ..Map::default() })
}

struct LayerReader<'a> {
    source: &'a Source<'a>,
    files: Files,
    tilesets: Tilesets,
    tile_count: usize,
    map: Map,
}

impl LayerReader<'_> {
    /// Adds the layers within an element, which have the path and the offset of `outer` before their own.
    fn group(&mut self, element: &Element, outer: &Layer) -> Result<()> {
        let source = self.source;
        let at = |element: &Element, error: Error| error.at(source.place_at(element.byte));
        for child in element.children.iter().filter(|child| child.name != "tileset") {
            let [x, y] = pixels(child, ["offsetx", "offsety"], [0.0; 2]).map_err(|error| at(child, error))?;
            let path = [&outer.path[..], &[child.get("name").unwrap_or_default().to_owned()]].concat();
            let mut layer = Layer {
                path,
                offset: [outer.offset[0] + x, outer.offset[1] + y],
                tiles: outer.tiles.clone(),
                is_solid: tilesets::solidity(child).unwrap_or(outer.is_solid),
                properties: [child.typed_properties(), outer.properties.clone()].concat(),
                ..Layer::default()
            };
            for data in child.all("data") {
                self.chunks(child, data, &mut layer.chunks).map_err(|error| at(data, error))?;
            }
            for object in child.all("object") {
                let read = self.files.object(object, &self.tilesets, source);
                layer.objects.push(read.map_err(|error| at(object, error))?);
            }
            match child.name.as_str() {
                "group" => self.group(child, &layer)?,
                "layer" | "objectgroup" => self.map.layers.push(layer),
                _ => {}
            }
        }
        Ok(())
    }

    fn chunks(&mut self, layer: &Element, data: &Element, chunks: &mut Vec<Chunk>) -> Result<()> {
        if !self.map.is_infinite {
            chunks.push(self.chunk([0, 0], size(layer)?, data, &data.text)?);
        }
        for chunk in data.all("chunk") {
            let near =
                |key| chunk.number::<i32>(key).ok().flatten().filter(|at| at.unsigned_abs() <= MAX_REACH);
            let origin = near("x")
                .zip(near("y"))
                .ok_or_else(|| damaged("a chunk of tiles has no place near the origin"))?;
            chunks.push(self.chunk(origin.into(), size(chunk)?, data, &chunk.text)?);
        }
        Ok(())
    }

    fn chunk(&mut self, origin: [i32; 2], size: [u16; 2], data: &Element, text: &str) -> Result<Chunk> {
        let [width, height] = size.map(usize::from);
        Chunk::count(&mut self.tile_count, width * height)?;
        Ok(Chunk { origin, width, ids: tiles::decode(data, text, width * height)? })
    }
}

/// An element's width and height in tiles.
fn size(element: &Element) -> Result<[u16; 2]> {
    let length = |key| side(key, element.number(key)?.unwrap_or(0));
    Ok([length("width")?, length("height")?])
}

/// Two attributes in pixels. Single precision drops the noise that Tiled leaves in the last digits.
fn pixels(element: &Element, keys: [&str; 2], default: Pixels) -> Result<Pixels> {
    let length = |axis: usize| Ok(element.number::<f32>(keys[axis])?.map_or(default[axis], f64::from));
    Ok([length(0)?, length(1)?])
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().take(200).collect();
    Error::input(format!("the map is damaged: {cause}")).help("open the map in Tiled and save it again")
}
