//! Tiled maps: walls from a tile or object layer, and the start, goals and spawns from objects.

mod frame;
mod layers;
mod load;
mod names;
mod outline;
mod survey;
mod tiles;

use std::collections::BTreeMap;

use self::frame::Frame;
use self::layers::{Content, Layer};
use self::outline::Outline;
use self::survey::Survey;
use super::draft::{Draft, Role};
use super::source::Source;
use crate::error::{Error, Result};
use crate::game::board::Cell;
use crate::game::rules::{Key, Settings};

pub(super) fn read<'a>(source: &'a Source, settings: &Settings) -> Result<Draft<'a>> {
    let Survey { xml, object_offsets } = Survey::of(source)?;
    let map = load::map(source, xml)?;
    let layers = layers::flatten(&map);
    let at_map = |error: Error| error.at(source.whole());
    let wall_layer = settings.get(Key::WallLayer).map(ToString::to_string).filter(|name| !name.is_empty());
    let walls = layers::walls(&layers, wall_layer.as_deref()).map_err(at_map)?;
    let frame = Frame::of(&map, &layers).map_err(at_map)?;

    let is_overridden = |role| match role {
        Role::Start => settings.get(Key::Start).is_some(),
        Role::Goal => settings.get(Key::Goal).is_some(),
        Role::Spawn => false,
    };
    let mut marks = Vec::new();
    let objects = layers
        .iter()
        .zip(&walls)
        .flat_map(|(layer, &is_wall)| layer.objects().map(move |object| (layer, is_wall, object)));
    for ((layer, is_wall, object), &offset) in objects.zip(&object_offsets) {
        let role = if is_wall { names::role_among_walls(&object) } else { names::role(&object, layer) };
        let Some(role) = role else { continue };
        let outline = Outline::of(&object, layer, &frame);
        match frame.cell_at(outline.centre(&frame)) {
            Some(centre) => marks.push((role, centre, outline, offset)),
            None if is_overridden(role) => {}
            None => {
                return Err(Error::input(format!("this {} lies outside the map", role.name()))
                    .at(source.place_at(offset))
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
    match layer.content {
        Content::Tiles(_) => layer
            .for_each_tile(|x, y| frame.cell_of_tile(x, y).into_iter().for_each(|cell| draft.block(cell))),
        Content::Objects(_) => {
            layer.objects().filter(|object| names::role_among_walls(object).is_none()).for_each(|object| {
                let outline = Outline::of(&object, layer, frame);
                outline.cover(frame, |cell| draft.block(cell));
                outline.cut(frame, |cell, way| draft.close_if(cell, way, true));
            })
        }
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().take(200).collect();
    Error::input(format!("the map is damaged: {cause}")).help("open the map in Tiled and save it again")
}
