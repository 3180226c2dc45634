//! Tiled's JSON, rearranged into the elements that its XML has.

use super::element::{Element, MAX_DEPTH, too_deep};
use crate::error::Result;
use crate::formats::level::json_tree::Json;
use crate::formats::level::source::Source;

/// The element for a JSON object that lies `depth` deep.
pub(super) fn element(name: &str, json: Json, source: &Source, depth: usize) -> Result<Element> {
    if depth == MAX_DEPTH {
        return Err(too_deep().at(source.place_of(json.0)));
    }
    let mut this = Element { name: name.to_owned(), byte: source.offset_of(json.0), ..Element::default() };
    let child = |name: &str, json| element(name, json, source, depth + 1);
    for (key, value) in json.fields().0 {
        match key.as_str() {
            "layers" | "tilesets" | "objects" | "chunks" | "tiles" | "tileproperties" => {
                let name = key.strip_suffix("properties").unwrap_or(key.trim_end_matches('s'));
                for item in value.items() {
                    this.children.push(child(name, item)?);
                }
                // Before Tiled 1.2, tiles and their properties were two objects with the ids as keys.
                for (id, item) in value.fields().0 {
                    let mut tile = if key == "tiles" {
                        child(name, item)?
                    } else {
                        node(name, [], vec![properties(item)])
                    };
                    tile.attributes.push(("id".to_owned(), id));
                    this.children.push(tile);
                }
            }
            "object" | "objectgroup" | "tileset" if value.is_nested() => {
                this.children.push(child(&key, value)?)
            }
            "properties" => this.children.push(properties(value)),
            "polygon" | "polyline" if value.is_nested() => {
                let pair = |point: Json| ["x", "y"].map(|axis| point.fields().get(axis).0).join(",");
                let points: Vec<String> = value.items().map(pair).collect();
                this.children.push(node(&key, [("points", points.join(" "))], Vec::new()));
            }
            "ellipse" | "capsule" | "point" if value.0 == "true" => {
                this.children.push(node(&key, [], Vec::new()))
            }
            "data" => this.text = value.text(),
            _ if !value.is_nested() => this.attributes.push((key, value.text())),
            _ => {}
        }
    }
    Ok(if name == "layer" { layer(this) } else { this })
}

/// XML names a layer's element for its type, and has its tiles one element further in.
fn layer(mut layer: Element) -> Element {
    if let Some(kind) = layer.get("type").filter(|&kind| kind != "tilelayer") {
        return Element { name: kind.to_owned(), ..layer };
    }
    let format = ["encoding", "compression"].map(|key| (key, layer.get(key).unwrap_or_default().to_owned()));
    let chunks = layer.children.extract_if(.., |child| child.name == "chunk").collect();
    let data =
        Element { text: std::mem::take(&mut layer.text), byte: layer.byte, ..node("data", format, chunks) };
    layer.children.push(data);
    layer
}

/// Properties from a list of names and values or, before Tiled 1.2, from an object.
fn properties(json: Json) -> Element {
    let listed = json.items().map(Json::fields).map(|fields| {
        let (value, kind) = (fields.get("value"), fields.get("type").text());
        let members = Vec::from_iter((kind == "class").then(|| members(value)));
        node(
            "property",
            [("name", fields.get("name").text()), ("value", value.text()), ("type", kind)],
            members,
        )
    });
    node("properties", [], listed.chain(members(json).children).collect())
}

/// An object's fields as properties.
fn members(json: Json) -> Element {
    let property = |(name, value): (String, Json)| {
        node("property", [("name", name), ("value", value.text())], Vec::new())
    };
    node("properties", [], json.fields().0.into_iter().map(property).collect())
}

fn node<const N: usize>(name: &str, attributes: [(&str, String); N], children: Vec<Element>) -> Element {
    let attributes = attributes.map(|(key, value)| (key.to_owned(), value)).into();
    Element { name: name.to_owned(), attributes, children, ..Element::default() }
}
