//! A Tiled file as a tree of elements, cut down to those that a board needs.

use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesRef, BytesStart, Event};

use super::{damaged, json};
use crate::error::{Error, Result};
use crate::formats::level::json_tree::Json;
use crate::formats::level::map::model::{Content, Property};
use crate::formats::level::source::Source;

pub(super) const MAX_DEPTH: usize = 64;
const NEEDED: &str = "capsule chunk data ellipse group layer map object objectgroup point polygon polyline \
    properties property template tile tileset";

#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    /// The tiles of a layer or a chunk.
    pub text: String,
    /// Where it begins in its file.
    pub byte: usize,
}

impl Element {
    /// An attribute's value. An empty one counts as absent.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(name, value)| name == key && !value.is_empty())
            .map(|(_, value)| &**value)
    }

    pub fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        let parse = |text: &str| text.parse().map_err(|_| damaged(format!("`{key}` cannot be `{text}`")));
        self.get(key).map(parse).transpose()
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// Its custom properties, with their values.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        let properties = self.all("properties").flat_map(|list| list.all("property"));
        properties
            .filter_map(|property| Some((property.get("name")?, property.get("value").unwrap_or_default())))
    }

    /// The same, with the members of a property that has a class in its place.
    pub fn typed_properties(&self) -> Vec<Property> {
        let typed = |property: &Self| {
            let text = property.get("value").unwrap_or_default().to_owned();
            let value = match property.get("type") {
                Some("class") => return property.typed_properties(),
                // Tiled writes 0 for no object.
                Some("object") => Content::References(Vec::from_iter((text != "0").then_some(text))),
                _ => Content::Text(text),
            };
            vec![Property { name: property.get("name").unwrap_or_default().to_owned(), value }]
        };
        self.all("properties").flat_map(|list| list.all("property")).flat_map(typed).collect()
    }

    /// The root of a file in either encoding. JSON does not name its root, so that is called `name`.
    pub fn read(source: &Source, name: &str) -> Result<Self> {
        let is_json = source.text.trim_start().starts_with('{');
        if is_json { json::element(name, Json::parse(source)?, source, 0) } else { Self::from_xml(source) }
    }

    fn from_xml(source: &Source) -> Result<Self> {
        let (mut reader, mut open) = (Reader::from_str(source.text), Vec::new());
        reader.config_mut().expand_empty_elements = true;
        loop {
            let byte = reader.buffer_position() as usize;
            let root = advance(&mut reader, &mut open, byte).map_err(|error| error.at(source.place_at(byte)));
            if let Some(root) = root? {
                return Ok(root);
            }
        }
    }

    fn opened_by(tag: &BytesStart, byte: usize) -> Result<Self> {
        let mut element = Self { name: tag.name().0.to_owned(), byte, ..Self::default() };
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(damaged)?;
            let value = unescape(&attribute.value).map_or_else(|_| attribute.value.to_string(), Into::into);
            element.attributes.push((attribute.key.0.to_owned(), value));
        }
        Ok(element)
    }

    fn holds_tiles(&self) -> bool {
        self.name == "data" || self.name == "chunk"
    }
}

pub(super) fn too_deep() -> Error {
    Error::input(format!("the map nests more than {MAX_DEPTH} deep")).help("ungroup some layers")
}

/// Takes in one event, with the elements that are `open` around it. Gives the root when that ends.
fn advance(reader: &mut Reader<&[u8]>, open: &mut Vec<Element>, byte: usize) -> Result<Option<Element>> {
    let is_needed = |tag: &BytesStart| NEEDED.split(' ').any(|name| name == tag.name().0);
    let character = |reference: BytesRef| reference.resolve_char_ref().map_err(damaged);
    let depth = open.len();
    match (reader.read_event().map_err(damaged)?, open.last_mut()) {
        (Event::Text(text), Some(parent)) if parent.holds_tiles() => parent.text += &text,
        (Event::CData(text), Some(parent)) if parent.holds_tiles() => parent.text += &text,
        (Event::GeneralRef(reference), Some(parent)) => parent.text.extend(character(reference)?),
        // An element for each tile would take forty times the memory of CSV.
        (Event::Start(tag), Some(parent)) if parent.holds_tiles() && tag.name().0 == "tile" => {
            parent.text.extend([Element::opened_by(&tag, byte)?.get("gid").unwrap_or("0"), ","]);
            reader.read_to_end(tag.name()).map_err(damaged)?;
        }
        (Event::Start(_), _) if depth == MAX_DEPTH => return Err(too_deep()),
        (Event::Start(tag), Some(_)) if !is_needed(&tag) => {
            reader.read_to_end(tag.name()).map_err(damaged)?;
        }
        (Event::Start(tag), _) => open.push(Element::opened_by(&tag, byte)?),
        (Event::End(_), _) => match (open.pop(), open.last_mut()) {
            (child, Some(parent)) => parent.children.extend(child),
            (root, None) => return Ok(root),
        },
        (Event::Eof, Some(parent)) => return Err(damaged(format!("it ends within <{}>", parent.name))),
        (Event::Eof, None) => return Err(damaged("it has no elements")),
        _ => {}
    }
    Ok(None)
}
