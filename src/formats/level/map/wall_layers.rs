//! Which of a map's layers hold the walls.

use super::model::Layer;
use super::names;
use crate::error::{Error, Result};

/// How many layers a message lists.
const LISTED: usize = 40;

impl Layer {
    /// Whether this is the layer's name, a group's, or a path such as `Lower/Walls`, in any letter case.
    fn answers_to(&self, name: &str) -> bool {
        format!("/{}/", self.path.join("/"))
            .to_lowercase()
            .contains(&format!("/{}/", name.trim().to_lowercase()))
    }
}

/// For each layer, whether it holds walls. `named` may list several, with commas between.
pub(super) fn choose(layers: &[Layer], named: Option<&str>) -> Result<Vec<bool>> {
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
        let kind = if layer.chunks.is_empty() { "objects" } else { "tiles" };
        format!("\n    {} ({kind})", layer.path.join("/"))
    });
    let list: String =
        described.chain((layers.len() > LISTED).then(|| "\n    and more".to_owned())).collect();
    Error::input(cause)
        .help(format!("name one or more of its layers with --set board.wall_layer=NAME,NAME:{list}"))
}
