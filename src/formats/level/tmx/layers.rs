//! A map's layers out of their groups, and which of them hold the walls.

use tiled::{ChunkData, LayerType, Map, Object, ObjectLayer, TileLayer};

use super::names;
use crate::error::{Error, Result};

/// How many layers a message lists.
const LISTED: usize = 40;

pub(super) struct Layer<'a> {
    /// The names of the groups around it, then its own.
    pub path: Vec<String>,
    /// How far it is shifted, in pixels.
    pub offset: [f64; 2],
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    Tiles(TileLayer<'a>),
    Objects(ObjectLayer<'a>),
}

/// The tile and object layers, in the file's order.
pub(super) fn flatten(map: &Map) -> Vec<Layer<'_>> {
    let mut pending: Vec<_> = map.layers().map(|layer| (layer, Vec::new(), [0.0; 2])).collect();
    let mut layers = Vec::new();
    while let Some((layer, mut path, [x, y])) = pending.pop() {
        path.push(layer.name.clone());
        let offset = [x + f64::from(layer.offset_x), y + f64::from(layer.offset_y)];
        match layer.layer_type() {
            LayerType::Tiles(tiles) => layers.push(Layer { path, offset, content: Content::Tiles(tiles) }),
            LayerType::Objects(objects) => {
                layers.push(Layer { path, offset, content: Content::Objects(objects) })
            }
            LayerType::Group(group) => {
                pending.extend(group.layers().map(|inner| (inner, path.clone(), offset)))
            }
            LayerType::Image(_) => {}
        }
    }
    layers.reverse();
    layers
}

impl<'a> Layer<'a> {
    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    pub fn objects(&self) -> impl Iterator<Item = Object<'a>> {
        let layer = if let Content::Objects(layer) = &self.content { Some(layer) } else { None };
        layer.into_iter().flat_map(ObjectLayer::objects)
    }

    /// Visits each place that has a tile, in no fixed order.
    pub fn for_each_tile(&self, mut visit: impl FnMut(i32, i32)) {
        let places = |width: u32, height: u32| {
            (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| (x, y)))
        };
        match &self.content {
            Content::Tiles(TileLayer::Finite(layer)) => places(layer.width(), layer.height())
                .filter(|&(x, y)| layer.get_tile_data(x, y).is_some())
                .for_each(|(x, y)| visit(x, y)),
            Content::Tiles(TileLayer::Infinite(layer)) => {
                for ((across, down), chunk) in layer.chunk_data() {
                    let (left, top) = (across * ChunkData::WIDTH as i32, down * ChunkData::HEIGHT as i32);
                    places(ChunkData::WIDTH, ChunkData::HEIGHT)
                        .filter(|&(x, y)| chunk.get_tile_data(x, y).is_some())
                        .for_each(|(x, y)| visit(left + x, top + y));
                }
            }
            Content::Objects(_) => {}
        }
    }

    /// Whether this is the layer's name, a group's, or a path such as `Lower/Walls`, in any letter case.
    fn answers_to(&self, name: &str) -> bool {
        format!("/{}/", self.path.join("/"))
            .to_lowercase()
            .contains(&format!("/{}/", name.trim().to_lowercase()))
    }
}

/// For each layer, whether it holds walls. `named` may list several, with commas between.
pub(super) fn walls(layers: &[Layer], named: Option<&str>) -> Result<Vec<bool>> {
    let is_known = |name: &str| layers.iter().any(|layer| layer.answers_to(name));
    let names: Vec<&str> = match named {
        Some(name) if is_known(name) => vec![name],
        Some(list) => list.split(',').collect(),
        None => return usual_walls(layers),
    };
    if let Some(unknown) = names.iter().find(|name| !is_known(name)) {
        return Err(choose_from(layers, format!("the map has no layer `{}`", unknown.trim())));
    }
    Ok(layers.iter().map(|layer| names.iter().any(|name| layer.answers_to(name))).collect())
}

/// The one layer whose name says most plainly that it holds the walls.
fn usual_walls(layers: &[Layer]) -> Result<Vec<bool>> {
    let likeness: Vec<_> = layers.iter().map(|layer| names::wall_likeness(layer.name())).collect();
    let best = likeness.iter().copied().max().flatten();
    let walls: Vec<bool> = likeness.iter().map(|&likeness| best.is_some() && likeness == best).collect();
    match walls.iter().filter(|&&is_wall| is_wall).count() {
        1 => Ok(walls),
        0 => Err(choose_from(layers, "no layer is clearly the wall layer".to_owned())),
        count => Err(choose_from(layers, format!("{count} layers could each be the wall layer"))),
    }
}

fn choose_from(layers: &[Layer], cause: String) -> Error {
    if layers.is_empty() {
        return Error::input("the map has no tile or object layer")
            .help("draw the walls in a layer named Walls");
    }
    let described = layers.iter().take(LISTED).map(|layer| {
        let kind = if matches!(layer.content, Content::Tiles(_)) { "tiles" } else { "objects" };
        format!("\n    {} ({kind})", layer.path.join("/"))
    });
    let list: String =
        described.chain((layers.len() > LISTED).then(|| "\n    and more".to_owned())).collect();
    Error::input(cause)
        .help(format!("name one or more of its layers with --set board.wall_layer=NAME,NAME:{list}"))
}
