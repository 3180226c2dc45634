//! Gives a map's enemies their kinds, their own values and their patrols.

use std::collections::BTreeSet;

use super::frame::Frame;
use super::kinds::{Kinds, classes, other_names};
use super::model::{Content, Property};
use super::names;
use super::objects::Sorted;
use super::outline::Outline;
use super::patrols::{Patrols, Way};
use super::properties::own_values;
use crate::error::{Error, Place, Result};
use crate::formats::level::legend::{Meaning, SPAWN};
use crate::formats::level::reading::{listed, quoted, tallied};
use crate::formats::level::source::Source;
use crate::game::board::Post;
use crate::game::rules::{KindKey, NpcKind, Value};

/// An object that is an enemy, or would be one if its kind applied.
struct Enemy {
    index: usize,
    way: Option<Way>,
    /// The settings for which it has values of its own.
    own: BTreeSet<KindKey>,
}

/// The enemies of kinds, with their places in the file, and what to tell of them.
#[derive(Default)]
pub(super) struct Posted {
    pub posts: Vec<(Post, Place)>,
    pub notices: Vec<String>,
}

/// Changes the meaning of each object that becomes a post or its patrol.
pub(super) fn post(
    sorted: &mut [Sorted],
    frame: &Frame,
    kinds: &mut Kinds,
    source: &Source,
) -> Result<Posted> {
    let mut enemies = find(sorted, frame, kinds);
    if kinds.wants_all() {
        enemies
            .iter()
            .filter_map(|enemy| enemy.usual_kind(&sorted[enemy.index]))
            .for_each(|name| kinds.offer(&name));
        // Now an object may be an enemy by its class alone.
        enemies = find(sorted, frame, kinds);
    }
    let (mut posted, mut places, mut unread) = (Posted::default(), source.places(), BTreeSet::new());
    // The lines of enemies whose kinds do not apply stay whatever they were.
    let mut awaited = BTreeSet::new();
    for enemy in enemies {
        let it = &sorted[enemy.index];
        let drawn_by = enemy.way.as_ref().map(|way| way.drawn_by.clone()).unwrap_or_default();
        let Some(kind) = declared_kind(it, kinds) else {
            awaited.extend(drawn_by);
            enemy.usual_kind(it).into_iter().for_each(|name| kinds.pass_over(&name, 1, enemy.own.clone()));
            continue;
        };
        let place = Place::new(format!(
            "{}, {}",
            it.object.byte.map_or_else(|| source.whole(), &mut places),
            it.described()
        ));
        let is_unread = |it: &&Property| {
            matches!(it.value, Content::Text(_)) && it.key().is_none() && it.kind().is_none()
        };
        unread.extend(it.object.all_properties().filter(is_unread).map(|property| quoted(&property.name)));
        let post = post_of(it, kind, enemy.way, frame, &place).map_err(|error| error.at(place.clone()))?;
        posted.posts.push((post, place));
        sorted[enemy.index].meaning = Some(Meaning::Post(kind));
        for line in drawn_by {
            // A patrol may also lead to the goal or to another enemy, which stay what they are.
            let line = &mut sorted[line];
            if line.meaning.is_none() || (line.meaning == Some(SPAWN) && is_only_way(line)) {
                (line.meaning, line.is_patrol) = (None, true);
            }
        }
    }
    if !posted.posts.is_empty() {
        posted.drop_stray_ways(sorted, &awaited);
        posted.note_doubts(unread, frame);
    }
    Ok(posted)
}

/// All the enemies, but not the objects that draw another's patrol.
fn find(sorted: &[Sorted], frame: &Frame, kinds: &Kinds) -> Vec<Enemy> {
    let candidates = Vec::from_iter((0..sorted.len()).filter(|&index| may_be_enemy(&sorted[index], kinds)));
    if candidates.is_empty() {
        return Vec::new();
    }
    let patrols = Patrols::new(sorted, frame);
    let enemy = |index: usize| {
        let (way, values) =
            (patrols.of(index), sorted[index].object.all_properties().filter_map(Property::setting));
        let own = values.map(|(key, _)| key).chain(way.as_ref().map(|_| KindKey::Patrol)).collect();
        Enemy { index, way, own }
    };
    let mut enemies = Vec::from_iter(candidates.into_iter().map(enemy));
    let ways = enemies.iter().filter_map(|enemy| enemy.way.as_ref());
    let walked: BTreeSet<usize> = ways.flat_map(|way| &way.drawn_by).copied().collect();
    let has_figures = enemies.iter().any(|enemy| !sorted[enemy.index].object.is_line());
    enemies.retain(|&Enemy { index, .. }| {
        let it = &sorted[index];
        !(walked.contains(&index) && is_only_way(it) || has_figures && is_stray_way(it))
    });
    enemies
}

fn may_be_enemy(it: &Sorted, kinds: &Kinds) -> bool {
    let is_npcs = |property: &Property| {
        property.setting().is_some_and(|(key, _)| key != KindKey::Periods)
            || names::letters(&property.name) == "patrol"
    };
    let looks_so = || {
        it.object.all_properties().any(is_npcs)
            || classes(it.object).into_iter().chain([&*it.object.name]).any(names::is_guard)
    };
    it.meaning == Some(SPAWN) || declared_kind(it, kinds).is_some() || (it.meaning.is_none() && looks_so())
}

/// The kind of an object, if that applies. A declared kind makes an enemy of one that was none.
fn declared_kind(it: &Sorted, kinds: &Kinds) -> Option<NpcKind> {
    let (classes, is_enemy) = (classes(it.object), it.meaning == Some(SPAWN));
    let by_class = || classes.iter().find_map(|class| kinds.declared(class));
    let by_name = || kinds.declared(&it.object.name);
    let by_others = || other_names(it.object, it.layer).iter().find_map(|name| kinds.declared(name));
    let by_layer = || kinds.declared(it.layer.name());
    match it.meaning {
        Some(Meaning::Post(kind)) => Some(kind),
        _ if it.is_in_legend && !is_enemy => None,
        Some(SPAWN) if classes.is_empty() => by_name().or_else(by_layer).or_else(by_others),
        Some(SPAWN) => by_class().or_else(by_name),
        None if classes.is_empty() => by_name().or_else(by_layer),
        _ => by_class(),
    }
}

/// Whether an object through which a patrol leads is nothing else.
fn is_only_way(it: &Sorted) -> bool {
    it.object.is_line() || [&it.object.name, &it.object.class].into_iter().any(|name| names::is_way(name))
}

/// Whether it is a line that is called a patrol, and that only its layer makes an enemy.
fn is_stray_way(it: &Sorted) -> bool {
    let own = [&it.object.name, &it.object.class];
    it.object.is_line()
        && classes(it.object).is_empty()
        && own.iter().any(|name| names::is_way(name))
        && own.iter().all(|name| names::enemy_word(name).is_none())
}

impl Enemy {
    /// The name of its kind where none is declared. One of which the map says nothing more is ordinary.
    fn usual_kind(&self, it: &Sorted) -> Option<String> {
        let other = || other_names(it.object, it.layer).swap_remove(0);
        let needs_kind = !self.own.is_empty() || it.meaning.is_none();
        classes(it.object).first().map(|&class| class.to_owned()).or_else(|| needs_kind.then(other))
    }
}

fn post_of(it: &Sorted, kind: NpcKind, way: Option<Way>, frame: &Frame, place: &Place) -> Result<Post> {
    let mut own = own_values(it.object.all_properties(), kind, place)?;
    let mut at = frame.cell_at(Outline::of(it.object, it.layer, frame).foot(frame));
    if let Some(waypoints) = way.map(|way| way.waypoints).transpose()? {
        at = waypoints.first().copied().filter(|_| it.object.is_line()).or(at);
        own.put_at(kind.key(KindKey::Patrol), Value::Cells(waypoints), place.clone());
    }
    let outside =
        || Error::input("this enemy lies outside the map").help("move the object onto an open cell");
    Ok(Post { at: at.ok_or_else(outside)?, kind, own })
}

impl Posted {
    /// Keeps a patrol that nobody walks from being one more enemy.
    fn drop_stray_ways(&mut self, sorted: &mut [Sorted], awaited: &BTreeSet<usize>) {
        let mut strays = Vec::new();
        for (index, it) in sorted.iter_mut().enumerate() {
            let is_free =
                !it.is_patrol && !awaited.contains(&index) && matches!(it.meaning, None | Some(SPAWN));
            if is_free && is_stray_way(it) {
                (it.meaning, it.is_patrol) = (None, true);
                strays.extend(it.name().map(quoted));
            }
        }
        if !strays.is_empty() {
            let help = "put an enemy on each, or name it in an enemy's property `patrol`";
            self.notices.push(format!("passed over lines that no enemy walks: {}; {help}", tallied(&strays)));
        }
    }

    /// Says what may have been meant for the enemies, and is not played so.
    fn note_doubts(&mut self, unread: BTreeSet<String>, frame: &Frame) {
        if !unread.is_empty() {
            let read = KindKey::OWN.map(KindKey::own_name).join(", ");
            let unread = listed(unread.into_iter());
            self.notices
                .push(format!("passed over enemies' properties {unread}; those that count are {read}"));
        }
        let sight = |(post, _): &(Post, Place)| post.own.get(post.kind.key(KindKey::Sight))?.as_number();
        let side = frame.width.max(frame.height);
        if let Some(sight) = self.posts.iter().filter_map(sight).max().filter(|&sight| sight > side.into()) {
            self.notices.push(format!(
                "an enemy's sight of {sight} takes in the whole board; it counts cells, not pixels"
            ));
        }
    }
}
