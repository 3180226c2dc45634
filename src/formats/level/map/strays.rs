//! Lines and points that may be meant for a patrol, but that no enemy walks.

use super::frame::Frame;
use super::kinds::classes;
use super::names;
use super::objects::Sorted;
use super::outline::Outline;
use crate::formats::level::legend::SPAWN;
use crate::formats::level::reading::{listed, quoted};

/// Whether an object looks like a patrol or a part of one, and has no class or values that make it more.
pub(super) fn may_be_way(it: &Sorted, frame: &Frame) -> bool {
    let (object, own) = (it.object, it.object.names());
    let is_more = it.is_in_legend
        || !classes(object).is_empty()
        || object.all_properties().any(|property| property.key().is_some());
    // A shape within one cell only draws an enemy.
    let is_line = object.is_line() && {
        let outline = Outline::of(object, it.layer, frame);
        outline.line().0.windows(2).any(|ends| frame.cell_at(ends[0]) != frame.cell_at(ends[1]))
    };
    let is_named_so =
        own.into_iter().any(if object.tile.is_none() { names::is_only_way } else { names::is_waypoint });
    let is_placed_so =
        names::is_only_way(it.layer.name()) && object.tile.is_none() && (is_line || it.meaning.is_none());
    matches!(it.meaning, None | Some(SPAWN))
        && !is_more
        && (is_named_so || is_placed_so || (is_line && it.name().is_none()))
}

/// Each by its name, its layer and its first cell, since many have no name.
pub(super) fn described(strays: &[usize], sorted: &[Sorted], frame: &Frame) -> String {
    listed(strays.iter().map(|&index| {
        let it = &sorted[index];
        let shape = if it.object.is_line() { "a line" } else { "an object" };
        let outline = Outline::of(it.object, it.layer, frame);
        let first = outline.line().0.first().and_then(|&corner| frame.cell_at(corner));
        let (name, at) =
            (it.name().map_or(shape.to_owned(), quoted), first.map(|cell| format!(" at {cell}")));
        format!("{name}{} in layer {}", at.unwrap_or_default(), quoted(it.layer.name()))
    }))
}
