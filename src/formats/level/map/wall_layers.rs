//! Which of a map's layers hold the walls. An error is the cause for which none could be chosen.

use super::model::Layer;
use super::names;
use crate::formats::level::reading::quoted;

/// For each layer, whether `board.wall_layer` names it. It may list several, with commas between.
pub(super) fn named(layers: &[Layer], list: &str) -> Result<Vec<bool>, String> {
    let is_known = |name: &str| layers.iter().any(|layer| answers_to(layer, name));
    let names: Vec<&str> = if is_known(list) { vec![list] } else { list.split(',').collect() };
    match names.iter().find(|name| !is_known(name)) {
        Some(unknown) => Err(format!("the map has no layer {}", quoted(unknown.trim()))),
        None => Ok(layers.iter().map(|layer| names.iter().any(|name| answers_to(layer, name))).collect()),
    }
}

/// The one layer whose name says most plainly that it holds the walls, or else any whose properties say so.
pub(super) fn usual(layers: &[Layer]) -> Result<Vec<bool>, String> {
    let likeness: Vec<_> = layers.iter().map(|layer| names::wall_likeness(layer.name())).collect();
    let Some(best) = likeness.iter().copied().max().flatten() else {
        return Ok(layers.iter().map(|layer| layer.is_solid).collect());
    };
    match likeness.iter().filter(|&&likeness| likeness == Some(best)).count() {
        1 => Ok(likeness.iter().map(|&likeness| likeness == Some(best)).collect()),
        count => Err(format!("{count} layers could each be the wall layer")),
    }
}

/// Whether this is the layer's name, a group's, or a path such as `Lower/Walls`, in any letter case.
fn answers_to(layer: &Layer, name: &str) -> bool {
    let path = format!("/{}/", layer.path.join("/")).to_lowercase();
    path.contains(&format!("/{}/", name.trim().to_lowercase()))
}
