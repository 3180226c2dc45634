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
use super::strays::{self, may_be_way};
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
    let mut posted = Posted::default();
    if kinds.wants_all() {
        posted.note_guesses(&enemies, sorted, kinds);
        enemies
            .iter()
            .filter_map(|enemy| enemy.usual_kind(&sorted[enemy.index]))
            .for_each(|name| kinds.offer(&name));
        // Now an object may be an enemy by its class alone.
        enemies = find(sorted, frame, kinds);
    }
    let (mut places, mut unread) = (source.places(), BTreeSet::new());
    // Enemies whose kinds do not apply stay whatever they were, and so do their lines.
    let mut awaited = BTreeSet::new();
    for enemy in enemies {
        let it = &sorted[enemy.index];
        let drawn_by = enemy.way.as_ref().map(|way| way.drawn_by.clone()).unwrap_or_default();
        let Some(kind) = declared_kind(it, kinds) else {
            awaited.extend(drawn_by.into_iter().chain([enemy.index]));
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
        unread.extend(it.properties().filter(is_unread).map(|property| quoted(&property.name)));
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
    let is_stray = |&index: &usize| {
        !sorted[index].is_patrol && !awaited.contains(&index) && may_be_way(&sorted[index], frame)
    };
    let strays = Vec::from_iter((0..sorted.len()).filter(is_stray));
    if !posted.posts.is_empty() || (kinds.wants_all() && !awaited.is_empty()) {
        posted.drop_strays(&strays, sorted, frame);
    } else if kinds.is_undecided() && !awaited.is_empty() {
        posted.note_strays(strays, sorted, frame);
    }
    posted.note_doubts(unread, frame);
    Ok(posted)
}

/// All the enemies, but not the objects that draw another's patrol.
fn find(sorted: &[Sorted], frame: &Frame, kinds: &Kinds) -> Vec<Enemy> {
    let candidates = Vec::from_iter((0..sorted.len()).filter(|&index| may_be_enemy(&sorted[index], kinds)));
    if candidates.is_empty() {
        return Vec::new();
    }
    let patrols = Patrols::new(sorted, &candidates, frame);
    let enemy = |index: usize| {
        let (way, values) = (patrols.of(index), sorted[index].properties().filter_map(Property::setting));
        let own = values.map(|(key, _)| key).chain(way.as_ref().map(|_| KindKey::Patrol)).collect();
        Enemy { index, way, own }
    };
    let mut enemies = Vec::from_iter(candidates.into_iter().map(enemy));
    let ways = enemies.iter().filter_map(|enemy| enemy.way.as_ref());
    let walked: BTreeSet<usize> = ways.flat_map(|way| &way.drawn_by).copied().collect();
    let has_figures = enemies
        .iter()
        .map(|enemy| &sorted[enemy.index])
        .any(|it| !it.object.is_line() && !may_be_way(it, frame));
    enemies.retain(|&Enemy { index, .. }| {
        // Where nothing else stands for the enemies, the lines do.
        let (it, is_walked) = (&sorted[index], walked.contains(&index));
        !(is_walked && is_only_way(it) || (has_figures || !it.object.is_line()) && may_be_way(it, frame))
    });
    enemies
}

fn may_be_enemy(it: &Sorted, kinds: &Kinds) -> bool {
    let looks_so = || is_guard(it) || telling_property(it).is_some();
    it.meaning == Some(SPAWN) || declared_kind(it, kinds).is_some() || (it.meaning.is_none() && looks_so())
}

fn is_guard(it: &Sorted) -> bool {
    classes(it.object).into_iter().chain([&it.object.name, it.layer.name()]).any(names::is_guard)
}

/// The first of its properties that only an NPC is likely to have.
fn telling_property<'m>(it: &Sorted<'m>) -> Option<&'m Property> {
    it.object.all_properties().find(|property| {
        property.setting().is_some_and(|(key, _)| key != KindKey::Periods)
            || names::letters(&property.name) == "patrol"
    })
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
        None if classes.is_empty() => by_name().or_else(by_layer).or_else(|| is_guard(it).then(by_others)?),
        _ => by_class(),
    }
}

/// Whether an object through which a patrol leads is nothing else.
fn is_only_way(it: &Sorted) -> bool {
    let is_blank = it.name().is_none() && it.object.tile.is_none() && telling_property(it).is_none();
    it.object.is_line() || is_blank || it.object.names().into_iter().any(names::is_way)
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
    let mut own = own_values(it.properties(), kind, place)?;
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
    fn drop_strays(&mut self, strays: &[usize], sorted: &mut [Sorted], frame: &Frame) {
        if !strays.is_empty() {
            self.notices.push(format!(
                "passed over patrols that no enemy walks: {}; put an enemy on a line, or refer to a line or a \
                 waypoint in its property `patrol`",
                strays::described(strays, sorted, frame)
            ));
        }
        strays.iter().for_each(|&index| (sorted[index].meaning, sorted[index].is_patrol) = (None, true));
    }

    /// Names the patrols that play as enemies, as they do until kinds apply.
    fn note_strays(&mut self, mut strays: Vec<usize>, sorted: &[Sorted], frame: &Frame) {
        strays.retain(|&index| sorted[index].meaning == Some(SPAWN));
        if !strays.is_empty() {
            let strays = strays::described(&strays, sorted, frame);
            self.notices.push(format!(
                "took for enemies what may be patrols: {strays}; with board.npc_kinds=true they are none"
            ));
        }
    }

    /// Names the objects that nothing but a property makes enemies.
    fn note_guesses(&mut self, enemies: &[Enemy], sorted: &[Sorted], kinds: &Kinds) {
        let guessed = enemies.iter().map(|enemy| &sorted[enemy.index]);
        let guessed =
            guessed.filter(|it| it.meaning.is_none() && !is_guard(it) && declared_kind(it, kinds).is_none());
        let reason =
            |it: &Sorted| Some(format!("{} by {}", it.described(), quoted(&telling_property(it)?.name)));
        let reasons = Vec::from_iter(guessed.filter_map(reason));
        if !reasons.is_empty() {
            self.notices.push(format!(
                "took for enemies by their properties: {}; to leave some out, declare the other kinds in place of \
                 board.npc_kinds=true",
                tallied(&reasons)
            ));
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
