//! What designers usually call things.

use super::model::{Layer, Object};
use crate::formats::level::draft::Role;

const WALLS: &[&str] = &[
    "wall",
    "collision",
    "collider",
    "collidable",
    "obstacle",
    "solid",
    "block",
    "blocked",
    "blocking",
    "barrier",
    "impassable",
    "unwalkable",
];

/// The first that matches decides, so that `EnemyStart` is a spawn and `PlayerSpawn` the start.
const ROLES: [(Role, &[&str]); 3] = [
    (Role::Spawn, &["npc", "enemy", "enemie", "ghost", "monster", "mob", "animal"]),
    (Role::Goal, &["goal", "exit", "finish", "end"]),
    (Role::Start, &["start", "player", "hero", "playerstart", "playerspawn", "startpoint"]),
];

/// These name a spawn, unless the object or its layer says whose.
const SPAWNS: &[&str] = &["spawn", "spawner", "spawnpoint"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// As in `Wall decor`.
    Partly,
    /// As in `Walls` or `collisionLayer`.
    Wholly,
}

pub(super) fn wall_likeness(name: &str) -> Option<Likeness> {
    let mut words = words(name);
    words.retain(|word| !matches!(word.as_str(), "layer" | "tile" | "object"));
    has_any(&words, WALLS).then_some(if words.len() == 1 { Likeness::Wholly } else { Likeness::Partly })
}

/// What an object marks, by its name, its class, its tile's class or its layer's name.
pub(super) fn role(object: &Object, layer: &Layer) -> Option<Role> {
    let tile_class = object.tile.as_ref().map_or("", |tile| &tile.class);
    first_role(&[&object.name, &object.class, tile_class, layer.name()].map(words))
}

/// What an object of the wall layer marks. `player` is the start there, but `fence end` is a wall.
pub(super) fn role_among_walls(object: &Object) -> Option<Role> {
    let is_role = |word: &String| first_role(&[vec![word.clone()]]).is_some() || word == "point";
    let mut names = [&object.name, &object.class].map(|name| words(name)).to_vec();
    names.retain(|words| words.iter().all(is_role));
    first_role(&names)
}

fn first_role(names: &[Vec<String>]) -> Option<Role> {
    let named =
        |words: &Vec<String>| ROLES.iter().find(|(_, usual)| has_any(words, usual)).map(|&(role, _)| role);
    names.iter().find_map(named).or(names.iter().any(|words| has_any(words, SPAWNS)).then_some(Role::Spawn))
}

fn has_any(words: &[String], usual: &[&str]) -> bool {
    words.iter().any(|word| usual.contains(&word.as_str()))
}

/// The words of `enemySpawns_2`, in lower case and without a plural's s: `enemy`, `spawn`.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for letter in name.chars() {
        spaced.extend((previous.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        previous = letter;
    }
    let words = spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| word.strip_suffix('s').unwrap_or(word).to_owned()).collect()
}
