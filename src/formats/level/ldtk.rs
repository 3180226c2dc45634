//! Reads one level of an LDtk project into a [`Map`].

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::json_tree::{Fields, Json};
use super::map::model::{Chunk, Content, Layer, Map, Object, Pixels, Property, Tile};
use super::reading::{listed, quoted};
use super::source::{Source, side};
use crate::error::{Error, Result};
use crate::game::rules::{Key, Settings};
use crate::text::{self, counted};

/// A project, or one level in a file of its own.
pub(super) fn is_ldtk(root: &Fields) -> bool {
    root.has("layerInstances") || (root.has("defs") && (root.has("levels") || root.has("worlds")))
}

pub(super) fn read(source: &Source, root: &Fields, settings: &Settings) -> Result<Map> {
    if root.has("layerInstances") {
        // The levels of `caves.ldtk` are in the folder `caves`, and only the project has the names of their values.
        let folder = std::path::absolute(source.beside(".")).unwrap_or_default();
        let project = Some(folder.with_added_extension("ldtk")).filter(|path| path.is_file());
        let text = project.and_then(|path| text::read(&path, super::MAX_BYTES).ok()).unwrap_or_default();
        return map(root, Json(&text).fields().get("defs"), Some(source));
    }
    let worlds = root.get("worlds").items().flat_map(|world| world.fields().get("levels").items());
    let levels: Vec<Fields> = root.get("levels").items().chain(worlds).map(Json::fields).collect();
    let names: Vec<String> = levels.iter().map(|level| level.get("identifier").text()).collect();
    let choices = || listed(names.iter().map(|name| quoted(name)));
    let wanted = settings.get(Key::Level).map(ToString::to_string).filter(|name| !name.is_empty());
    let level = match &wanted {
        None => levels.first().ok_or_else(|| damaged("it has no levels"))?,
        Some(wanted) => {
            let by_name = names.iter().position(|name| name.eq_ignore_ascii_case(wanted.trim()));
            let place = by_name.or_else(|| wanted.trim().parse::<usize>().ok()?.checked_sub(1));
            place.and_then(|place| levels.get(place)).ok_or_else(|| {
                Error::input(format!("the project has no level {}", quoted(wanted))).help(format!(
                    "set board.level to a number from 1 to {}, or to one of {}",
                    names.len(),
                    choices()
                ))
            })?
        }
    };
    let definitions = root.get("defs");
    let mut map = if level.has("layerInstances") {
        map(level, definitions, Some(source))?
    } else {
        let path = source.beside(&level.get("externalRelPath").text());
        if !path.is_file() {
            let cause = format!("the level's own file {} is not there", quoted(&path.to_string_lossy()));
            return Err(Error::input(cause).help("copy the project together with its folder of levels"));
        }
        let text = text::read(&path, super::MAX_BYTES)?;
        map(&Json::parse(&Source::file(&path, &text))?.fields(), definitions, None)?
    };
    if wanted.is_none() && levels.len() > 1 {
        let count = counted(levels.len() as u64, "level");
        map.notices.push(format!("took the first of {count}; board.level chooses among {}", choices()));
    }
    Ok(map)
}

/// `source` is the level's text, unless the level is in another file than the one that messages name.
fn map(level: &Fields, definitions: Json, source: Option<&Source>) -> Result<Map> {
    let definitions = definitions.fields();
    let fields =
        definitions.get("entities").items().flat_map(|entity| entity.fields().get("fieldDefs").items());
    let loops =
        fields.map(Json::fields).filter(|field| field.get("editorDisplayMode").text() == "PointPathLoop");
    let loops: BTreeSet<&str> = loops.map(|field| field.get("uid").0).collect();
    let definitions = definitions.get("layers").items().map(Json::fields);
    let values: BTreeMap<&str, _> =
        definitions.map(|layer| (layer.get("uid").0, named_values(&layer))).collect();
    let (mut layers, mut cells) = (Vec::new(), 0);
    let instances: Vec<Fields> = level.get("layerInstances").items().map(Json::fields).collect();
    // Auto-layers are art that rules paint from an IntGrid.
    for instance in instances.iter().filter(|instance| instance.get("__type").text() != "AutoLayer") {
        let length = |key, name| side(name, number(instance, key)? as u64);
        let (size, grid) = (
            [length("__cWid", "width")?, length("__cHei", "height")?],
            number(instance, "__gridSize")?.max(1.0),
        );
        let kind = instance.get("__type").text();
        let mut layer = Layer {
            path: vec![instance.get("__identifier").text()],
            offset: ["__pxTotalOffsetX", "__pxTotalOffsetY"]
                .map(|key| instance.get(key).number().unwrap_or(0.0)),
            own_grid: Some((size, [grid; 2])),
            is_int_grid: kind == "IntGrid",
            tiles: values.get(instance.get("layerDefUid").0).cloned().unwrap_or_default(),
            ..Layer::default()
        };
        for entity in instance.get("entityInstances").items() {
            layer.objects.push(object(
                &entity.fields(),
                grid,
                &loops,
                source.map(|source| source.offset_of(entity.0)),
            )?);
        }
        if kind != "Entities" {
            let [width, height] = size.map(usize::from);
            Chunk::count(&mut cells, width * height)?;
            layer.chunks.push(Chunk { origin: [0, 0], width, ids: ids(instance, width, height, grid)? });
        }
        layers.push(layer);
    }
    let (size, tile_size) =
        layers.iter().find_map(|layer| layer.own_grid).ok_or_else(|| damaged("the level has no layers"))?;
    let format = format!("LDtk level {}", quoted(&level.get("identifier").text()));
    let has_int_grid = layers.iter().any(|layer| layer.is_int_grid);
    Ok(Map { format, size, tile_size, has_int_grid, layers, ..Map::default() })
}

/// The names of an IntGrid's values, which say what a tile's class says in Tiled.
fn named_values(definition: &Fields) -> Rc<BTreeMap<u32, Tile>> {
    let values = definition.get("intGridValues").items().map(Json::fields).zip(1..).map(|(value, place)| {
        let tile = Tile { class: value.get("identifier").text(), ..Tile::default() };
        (value.get("value").0.parse().unwrap_or(place), tile)
    });
    Rc::new(values.collect())
}

/// An IntGrid's values, or the ids of a tile layer counted from 1.
fn ids(layer: &Fields, width: usize, height: usize, grid: f64) -> Result<Vec<u32>> {
    let csv = layer.get("intGridCsv").text();
    if !csv.trim().is_empty() {
        let values: Vec<u32> =
            csv.split(',').map(|value| value.trim().parse().map_err(damaged)).collect::<Result<_>>()?;
        let is_whole = values.len() == width * height;
        return if is_whole { Ok(values) } else { Err(damaged("a layer has not a value for each cell")) };
    }
    let mut ids = vec![0; width * height];
    let mut put = |index: f64, id: f64| ids.get_mut(index as usize).map(|cell| *cell = (id + 1.0) as u32);
    // Before LDtk 0.8, an IntGrid listed the cells that have a value.
    for cell in layer.get("intGrid").items().map(Json::fields) {
        put(number(&cell, "coordId")?, number(&cell, "v")?);
    }
    for tile in layer.get("gridTiles").items().map(Json::fields) {
        let [col, row] = pair(&tile, "px")?.map(|pixels| (pixels / grid).floor());
        put(row * width as f64 + col, tile.get("t").number().unwrap_or(0.0));
    }
    Ok(ids)
}

/// `loops` are the fields whose points the editor draws as a closed line.
fn object(entity: &Fields, grid: f64, loops: &BTreeSet<&str>, byte: Option<usize>) -> Result<Object> {
    let size = ["width", "height"].map(|key| entity.get(key).number().unwrap_or(grid));
    let (at, pivot) = (pair(entity, "px")?, pair(entity, "__pivot").unwrap_or_default());
    Ok(Object {
        class: entity.get("__identifier").text(),
        position: [0, 1].map(|axis| at[axis] - pivot[axis] * size[axis]),
        size,
        foot: pair(entity, "__grid").ok().map(|cell| cell.map(|index| (index + 0.5) * grid)),
        byte,
        id: entity.get("iid").text(),
        properties: entity
            .get("fieldInstances")
            .items()
            .map(|field| property(&field.fields(), grid, loops))
            .collect(),
        ..Object::default()
    })
}

fn property(field: &Fields, grid: f64, loops: &BTreeSet<&str>) -> Property {
    let (kind, value) = (field.get("__type").text(), field.get("__value"));
    let items = || value.items().chain([value]).map(Json::fields);
    let point =
        |it: Fields| Some([it.get("cx").number()?, it.get("cy").number()?].map(|at| (at + 0.5) * grid));
    let value = match kind.as_str() {
        "Point" | "Array<Point>" => {
            Content::Points(items().filter_map(point).collect(), loops.contains(field.get("defUid").0))
        }
        "EntityRef" | "Array<EntityRef>" => Content::References(
            items().map(|it| it.get("entityIid").text()).filter(|id| !id.is_empty()).collect(),
        ),
        _ => Content::Text(value.text()),
    };
    Property { name: field.get("__identifier").text(), value }
}

fn number(fields: &Fields, key: &str) -> Result<f64> {
    fields.get(key).number().ok_or_else(|| damaged(format!("`{key}` is not a number")))
}

fn pair(fields: &Fields, key: &str) -> Result<Pixels> {
    let numbers: Option<Vec<f64>> = fields.get(key).items().map(Json::number).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| damaged(format!("`{key}` is not two numbers")))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::input(format!("the project is damaged: {cause}")).help("open it in LDtk and save it again")
}
