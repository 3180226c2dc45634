//! Sorts a map's objects into walls, marks, and things that the game has no use for.

use std::collections::BTreeSet;

use super::ground::Ground;
use super::model::{Layer, Map, Object, Property};
use super::names::{self, Claim};
use super::outline::Outline;
use crate::error::{Error, Result};
use crate::formats::level::draft::{Draft, Role};
use crate::formats::level::legend::{Legend, Meaning, SPAWN};
use crate::formats::level::reading::{quoted, tallied};

pub(super) struct Sorted<'m> {
    pub layer: &'m Layer,
    pub object: &'m Object,
    /// `None` if it is passed over.
    pub meaning: Option<Meaning>,
    /// Whether the legend names it or its tile.
    pub is_in_legend: bool,
    /// Whether it only draws a patrol.
    pub is_patrol: bool,
    is_doubtful: bool,
}

pub(super) fn sort<'m>(map: &'m Map, ground: &Ground, legend: &Legend) -> Result<Vec<Sorted<'m>>> {
    let mut sorted = Vec::new();
    for (layer, &holds_walls) in map.layers.iter().zip(&ground.holds_walls) {
        for object in &layer.objects {
            let id = object.tile.as_ref().and_then(|tile| tile.id);
            let mut named = id.map_or(Ok(None), |id| legend.meaning(&id.to_string()))?;
            for name in as_signs(object) {
                named = named.or(legend.meaning(name)?.filter(|meaning| matches!(meaning, Meaning::Mark(_))));
            }
            let claim =
                if holds_walls { names::claim_among_walls(object) } else { names::claim(object, layer) };
            let meaning = named
                .or(claim.map(|claim| Meaning::Mark(claim.role)))
                .or(holds_walls.then_some(Meaning::Wall));
            let is_doubtful = named.is_none() && matches!(claim, Some(Claim { is_plain: false, .. }));
            sorted.push(Sorted {
                layer,
                object,
                meaning,
                is_in_legend: named.is_some(),
                is_patrol: false,
                is_doubtful,
            });
        }
    }
    // Beside an `exit`, an `exit rune` is something else. Alone, it is the best that there is.
    for end in [Role::Start, Role::Goal].map(|role| Some(Meaning::Mark(role))) {
        if sorted.iter().any(|it| it.meaning == end && !it.is_doubtful) {
            sorted
                .iter_mut()
                .filter(|it| it.meaning == end && it.is_doubtful)
                .for_each(|it| it.meaning = None);
        }
    }
    Ok(sorted)
}

/// The names by which the legend can make a mark of an object. A number is a tile's id.
pub(super) fn as_signs(object: &Object) -> impl Iterator<Item = &str> {
    object.names().into_iter().map(str::trim).filter(|name| name.contains(char::is_alphabetic))
}

impl Sorted<'_> {
    /// Its name, or else its class or its tile's.
    pub fn name(&self) -> Option<&str> {
        self.object.names().into_iter().find(|name| !name.is_empty())
    }

    /// Its properties, and then those of its tile and its layer.
    pub fn properties(&self) -> impl Iterator<Item = &Property> {
        self.object.all_properties().chain(&self.layer.properties)
    }

    /// What a reading calls it.
    pub fn described(&self) -> String {
        match self.name().filter(|_| self.meaning != Some(Meaning::Wall)) {
            Some(name) => format!("object {}", quoted(name)),
            None => format!("object in layer {}", quoted(self.layer.name())),
        }
    }

    /// Blocks the cells whose centres it covers, and closes the sides that it lies across.
    pub fn build_wall(&self, ground: &Ground, draft: &mut Draft) {
        let outline = Outline::of(self.object, self.layer, &ground.frame);
        outline.cover(&ground.frame, |cell| draft.block(cell));
        outline.cut(&ground.frame, |cell, way| draft.close_if(cell, way, true));
    }
}

/// Says which objects were passed over. Refuses a map whose every NPC may be among them.
pub(super) fn account_for(sorted: &[Sorted], legend: &Legend, draft: &mut Draft) -> Result<()> {
    let unused = || sorted.iter().filter(|it| it.meaning.is_none() && !it.is_patrol);
    draft.has_teleporters = unused().filter_map(Sorted::name).any(names::is_teleporter);
    let names: Vec<String> = unused().filter_map(Sorted::name).map(quoted).collect();
    if !names.is_empty() {
        draft.reading.notices.push(format!(
            "passed over objects that are no start, goal or enemy by name: {}; \
             board.signs.spawn=NAME,NAME makes enemies of them",
            tallied(&names)
        ));
    }
    let tiles = unused().filter(|it| it.object.class.is_empty()).filter_map(|it| it.object.tile.as_ref());
    let lost: Vec<_> = tiles.filter_map(|tile| Some((tile.missing_tileset.as_ref()?, tile.id))).collect();
    let Some((tileset, _)) = lost.first().filter(|_| !legend.gives(SPAWN)) else { return Ok(()) };
    let ids: BTreeSet<u32> = lost.iter().filter_map(|&(_, id)| id).collect();
    let ids = ids.iter().take(40).map(u32::to_string).collect::<Vec<_>>().join(",");
    let cause = format!(
        "the tileset {} is missing, and only it can tell whether some objects are enemies",
        quoted(tileset)
    );
    let remedy = format!(
        "copy it there, or name the enemies' tiles: --set board.signs.spawn={ids} if all are, or =none"
    );
    let has_nameless = unused().any(|it| {
        it.name().is_none() && it.object.tile.as_ref().is_some_and(|tile| tile.missing_tileset.is_some())
    });
    if has_nameless && !draft.has(Role::Spawn) && draft.posts.is_empty() {
        return Err(Error::input(cause).help(remedy));
    }
    draft.reading.notices.push(format!("{cause}; {remedy}"));
    Ok(())
}
