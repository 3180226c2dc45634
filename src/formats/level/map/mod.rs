//! Maps from Tiled and LDtk as levels: walls, the start, goals and spawns, from tiles and from objects.

mod bare_spawns;
mod enemies;
mod frame;
mod ground;
mod kinds;
pub(super) mod model;
pub(super) mod names;
mod objects;
mod outline;
mod patrols;
mod properties;
mod strays;
mod tiles;
mod wall_layers;

use std::collections::BTreeMap;

use self::ground::{Ground, Rule};
use self::kinds::Kinds;
use self::model::Map;
use self::outline::Outline;
use super::draft::{Draft, Role};
use super::legend::{Legend, Meaning, SPAWN, Sign};
use super::source::Source;
use crate::error::{Error, Place, Result};
use crate::game::board::Cell;
use crate::game::rules::{Key, Settings};

pub(super) fn draft<'a>(
    map: &Map,
    source: &'a Source,
    settings: &Settings,
    legend: &Legend,
) -> Result<Draft<'a>> {
    let ground = Ground::of(map, settings, legend)?;
    let (frame, mut sorted) = (&ground.frame, objects::sort(map, &ground, legend)?);
    let mut kinds = Kinds::of(settings);
    let posted = enemies::post(&mut sorted, frame, &mut kinds, source)?;
    let is_overridden = |role| match role {
        Role::Start => settings.get(Key::Start).is_some(),
        Role::Goal => settings.get(Key::Goal).is_some(),
        Role::Spawn => false,
    };
    let mut marks = Vec::new();
    for it in &sorted {
        let Some(Meaning::Mark(role)) = it.meaning else { continue };
        let outline = Outline::of(it.object, it.layer, frame);
        match frame.cell_at(outline.foot(frame)) {
            Some(foot) => marks.push((role, foot, outline, it.object)),
            None if is_overridden(role) => {}
            None => {
                return Err(Error::input(format!("this {} lies outside the map", role.name()))
                    .at(it.object.byte.map(|byte| source.place_at(byte)))
                    .help("move the object onto an open cell"));
            }
        }
    }

    let bytes: BTreeMap<(Role, Cell), usize> =
        marks.iter().filter_map(|&(role, cell, _, object)| Some(((role, cell), object.byte?))).collect();
    let places: BTreeMap<Cell, Place> =
        posted.posts.iter().map(|(post, place)| (post.at, place.clone())).collect();
    let mut draft = Draft::new(frame.width, frame.height, move |role, cell| {
        if let Some(place) = places.get(&cell).filter(|_| role == Role::Spawn) {
            return place.clone();
        }
        bytes.get(&(role, cell)).map_or_else(|| source.whole(), |&byte| source.place_at(byte))
    });
    let by_properties =
        if ground.rule == Rule::Properties { ", with walls by their tiles' properties" } else { "" };
    draft.reading.format = format!("{}{by_properties}", map.format);
    draft.reading.notices.clone_from(&map.notices);
    if ground.rule != Rule::Signs && settings.get(Key::WallLayer).is_none() {
        draft.reading.notices.extend(ground.notice(map));
    }
    draft.reading.notices.extend(ground.notice_of_open_tiles(map));
    sorted
        .iter()
        .filter(|it| it.meaning == Some(Meaning::Wall))
        .for_each(|it| it.build_wall(&ground, &mut draft));
    let mut signs = tiles::lay(map, &ground, legend, &mut kinds, source, &mut draft)?;
    draft.posts.extend(posted.posts.into_iter().map(|(post, _)| post));
    for (role, foot, outline, object) in marks {
        if role == Role::Spawn && object.is_line() && !draft.is_floor(foot) {
            return Err(Error::input(format!("a spawn is in a wall, at {foot}, the middle of this line"))
                .at(object.byte.map(|byte| source.place_at(byte)))
                .help("if the line is a patrol, declare its enemy's kind or set board.npc_kinds=true"));
        }
        // A goal may be a region. Anything else is one cell.
        let mut cells: Vec<Cell> = Vec::new();
        if role == Role::Goal {
            outline.cover(frame, |cell| cells.extend(draft.is_floor(cell).then_some(cell)));
        }
        cells.extend(cells.is_empty().then_some(foot));
        cells.into_iter().for_each(|cell| draft.mark(role, cell));
    }
    for it in &sorted {
        it.meaning.into_iter().for_each(|meaning| draft.reading.take(meaning, it.described()));
        let id = it.object.tile.as_ref().and_then(|tile| tile.id);
        signs.extend(id.filter(|id| legend.names(&id.to_string())).map(|id| ground::sign(id, 1)));
        let named = objects::as_signs(it.object).filter(|name| it.is_in_legend && legend.names(name));
        signs.extend(named.map(|name| Sign { text: name.to_owned(), count: 1, on_edge: 0 }));
    }
    if !draft.has(Role::Start) && !is_overridden(Role::Start) {
        draft.reading.notices.extend(bare_spawns::notice(map, &sorted));
    }
    if legend.misses(SPAWN, &signs) {
        let notice = "board.signs.spawn names no tile or object of this map; letter case counts";
        draft.reading.notices.push(notice.to_owned());
    }
    legend.check_use(&signs, |meaning| matches!(meaning, Meaning::Mark(role) if draft.has(role)))?;
    objects::account_for(&sorted, legend, &mut draft)?;
    draft.reading.notices.extend(posted.notices.into_iter().chain(kinds.notice()));
    Ok(draft)
}
