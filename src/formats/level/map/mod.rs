//! Editors' maps as levels: walls from a tile or object layer, and the start, goals and spawns from objects.

mod frame;
pub(super) mod model;
mod names;
mod outline;
mod wall_layers;

use std::collections::BTreeMap;

use self::frame::Frame;
use self::model::{Layer, Map};
use self::outline::Outline;
use super::draft::{Draft, Role};
use super::source::Source;
use crate::error::{Error, Result};
use crate::game::board::Cell;
use crate::game::rules::{Key, Settings};

pub(super) fn draft<'a>(map: &Map, source: &'a Source, settings: &Settings) -> Result<Draft<'a>> {
    let layers = &map.layers;
    let at_map = |error: Error| error.at(source.whole());
    let wall_layer = settings.get(Key::WallLayer).map(ToString::to_string).filter(|name| !name.is_empty());
    let walls = wall_layers::choose(layers, wall_layer.as_deref()).map_err(at_map)?;
    let frame = Frame::of(map).map_err(at_map)?;

    let is_overridden = |role| match role {
        Role::Start => settings.get(Key::Start).is_some(),
        Role::Goal => settings.get(Key::Goal).is_some(),
        Role::Spawn => false,
    };
    let mut marks = Vec::new();
    let objects = layers
        .iter()
        .zip(&walls)
        .flat_map(|(layer, &is_wall)| layer.objects.iter().map(move |object| (layer, is_wall, object)));
    for (layer, is_wall, object) in objects {
        let role = if is_wall { names::role_among_walls(object) } else { names::role(object, layer) };
        let Some(role) = role else { continue };
        let outline = Outline::of(object, layer, &frame);
        match frame.cell_at(outline.centre(&frame)) {
            Some(centre) => marks.push((role, centre, outline, object.byte)),
            None if is_overridden(role) => {}
            None => {
                return Err(Error::input(format!("this {} lies outside the map", role.name()))
                    .at(source.place_at(object.byte))
                    .help("move the object onto an open cell"));
            }
        }
    }

    let offsets: BTreeMap<(Role, Cell), usize> =
        marks.iter().map(|&(role, cell, _, offset)| ((role, cell), offset)).collect();
    let mut draft = Draft::new(frame.width, frame.height, move |role, cell| {
        offsets.get(&(role, cell)).map_or_else(|| source.whole(), |&offset| source.place_at(offset))
    });
    layers
        .iter()
        .zip(walls)
        .filter(|&(_, is_wall)| is_wall)
        .for_each(|(layer, _)| build_walls(layer, &frame, &mut draft));
    for (role, centre, outline, _) in marks {
        // A goal may be a region. Anything else is one cell.
        let mut cells: Vec<Cell> = Vec::new();
        if role == Role::Goal {
            outline.cover(&frame, |cell| cells.extend(draft.is_floor(cell).then_some(cell)));
        }
        cells.extend(cells.is_empty().then_some(centre));
        cells.into_iter().for_each(|cell| draft.mark(role, cell));
    }
    Ok(draft)
}

fn build_walls(layer: &Layer, frame: &Frame, draft: &mut Draft) {
    layer.for_each_tile(|tile, _| frame.cell_of_tile(tile).into_iter().for_each(|cell| draft.block(cell)));
    for object in layer.objects.iter().filter(|object| names::role_among_walls(object).is_none()) {
        let outline = Outline::of(object, layer, frame);
        outline.cover(frame, |cell| draft.block(cell));
        outline.cut(frame, |cell, way| draft.close_if(cell, way, true));
    }
}
