//! What designers usually call things. Each list has its words in lower case and without a plural's s.

use super::model::{Layer, Object};
use crate::formats::level::draft::Role;

const WALLS: &str = "wall collision collider collidable obstacle solid block blocked blocking barrier impassable \
    unwalkable";
const FLOORS: &str = "floor path walkable passable empty air ladder stair door bridge";
/// Before a word for a wall, these say the opposite: `No collision`.
const NEGATIONS: &str = "no non not without";
/// After a word for a wall, these name art that goes with the walls: `Wall shadows`.
const ART: &str = "shadow shade shading decor decoration deco decal detail ornament light lighting torche";
/// These say nothing of what a layer or a property is for.
const FILLERS: &str = "layer tile object";

/// The first that matches decides, so that `EnemyStart` is a spawn and `PlayerSpawn` the start.
const ROLES: [(Role, &str); 3] = [
    (Role::Spawn, "npc enemy enemie ghost monster mob animal"),
    (Role::Goal, "goal exit finish end"),
    (Role::Start, "start player hero playerstart playerspawn startpoint"),
];
/// These name a spawn, unless the object or its layer says whose.
const SPAWNS: &str = "spawn spawner spawnpoint";
/// After a role, these leave no doubt that the object is that place: `exit door`.
const PLACES: &str = "point position po location spot place zone area region cell marker mark trigger line flag pad \
    door gate portal stair ladder to north south east west top bottom left right up down one two";
/// These make it a thing that only belongs to the role: `exit key`, `ghost house`.
const THINGS: &str = "key switch lever button sign arrow text label hint message camera sound music light item loot \
    drop chest bullet weapon house wall barrier blocker";
/// Beside [`THINGS`], these spawn and are no enemies: `coin spawn`.
const PICKUPS: &str = "coin gem gold star heart health ammo potion food fruit pellet pill treasure pickup powerup \
    power pack bonu collectible collectable";
/// A start or an end beside these is not the game's: `patrol start`, `dead end`.
const WAYS: &str = "patrol path route waypoint platform dead";
/// These name a line that an enemy walks.
const PATROLS: &str = "patrol path route waypoint";
/// These are enemies only where kinds apply, since a map that has them opened without them before.
const GUARDS: &str = "guard sentry patroller";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// As in `Inner walls`.
    Partly,
    /// As in `Walls` or `collisionLayer`.
    Wholly,
}

/// The role that an object's names suggest.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub role: Role,
    /// False if a word of unknown meaning follows the role, as in `exit rune`.
    pub is_plain: bool,
}

pub(super) fn wall_likeness(name: &str) -> Option<Likeness> {
    let words = telling_words(name);
    let is_denied = words.windows(2).any(|pair| is_among(&pair[0], NEGATIONS) && is_among(&pair[1], WALLS));
    let likeness = if words.len() == 1 { Likeness::Wholly } else { Likeness::Partly };
    let is_art = ends_in(&words, ART) && !has_any(&words, "and with");
    (has_any(&words, WALLS) && !is_denied && !is_art).then_some(likeness)
}

pub(super) fn is_floor(name: &str) -> bool {
    has_any(&words(name), FLOORS) && wall_likeness(name).is_none()
}

pub(super) fn is_teleporter(name: &str) -> bool {
    has_any(&words(name), "teleporter teleport portal warp")
}

/// Whether a property says that its tile or layer is a wall, if it speaks of that at all.
pub(in super::super) fn solidity(property: &str, value: &str) -> Option<bool> {
    let mut words = telling_words(property);
    words.retain(|word| !is_among(word, "i ha can ge movement"));
    let is_true = !is_among(&value.trim().to_lowercase(), "false 0 no none");
    match &words[..] {
        [word] if is_among(word, WALLS) || is_among(word, "collide colliding collideable") => Some(is_true),
        [word] if is_among(word, "walkable passable walk traversable") => Some(!is_true),
        _ => None,
    }
}

/// What an object marks, by its name, its class, its tile's class or its layer's name.
pub(super) fn claim(object: &Object, layer: &Layer) -> Option<Claim> {
    let [name, class, tile_class] = object.names();
    first_claim(&[name, class, tile_class, layer.name()].map(words))
}

/// Whether a name says that something spawns there, and not what: `Spawn Point`.
pub(super) fn is_bare_spawn(name: &str) -> bool {
    let words = words(name);
    has_any(&words, "spawn spawnpoint") && spawned(&words).is_none()
}

/// Whether a name says what its object is, as `slime spawn` does and `spawn 2` does not.
pub(super) fn tells_what(name: &str) -> bool {
    spawned(&words(name)).is_some()
}

/// What an object of the wall layer marks. `player` is the start there, but `fence end` is a wall.
pub(super) fn claim_among_walls(object: &Object) -> Option<Claim> {
    let mut names = Vec::from_iter(object.names()[..2].iter().map(|name| words(name)));
    names.retain(|words| is_all_role(words));
    first_claim(&names)
}

/// The role of a name that says nothing else, as `Exits` or `player start` do.
pub(super) fn plain_role(name: &str) -> Option<Role> {
    let words = telling_words(name);
    is_all_role(&words).then(|| first_claim(&[words])).flatten().map(|claim| claim.role)
}

/// The name that may give a tile its role: its layer's if that has one, or else its class.
pub(super) fn of_tile(layer: &Layer, id: u32) -> &str {
    if plain_role(layer.name()).is_some() { layer.name() } else { layer.class_of(id) }
}

/// Whether a name is that of a way to walk, as `east patrol` is.
pub(super) fn is_way(name: &str) -> bool {
    has_any(&words(name), PATROLS)
}

/// Whether a name is that of a way and not of its walker, as `enemy path` is and `patrol guard` is not.
pub(super) fn is_only_way(name: &str) -> bool {
    ends_in(&words(name), PATROLS) || (is_way(name) && enemy_word(name).is_none())
}

pub(super) fn is_waypoint(name: &str) -> bool {
    ends_in(&words(name), "waypoint")
}

/// A line's name without such words, in [`letters`]: `Guard 2 patrol` gives `guard2`.
pub(super) fn owner_of_way(name: &str) -> String {
    PATROLS
        .split(' ')
        .fold(letters(name), |rest, word| rest.replace(&format!("{word}s"), "").replace(word, ""))
}

/// The word by which a name is an enemy's.
pub(super) fn enemy_word(name: &str) -> Option<String> {
    let word = words(name).into_iter().find(|word| is_among(word, ROLES[0].1) || is_among(word, GUARDS));
    word.map(|word| word.replace("enemie", "enemy"))
}

/// Whether a name is a guard's, and not that of a thing such as a `guard house`.
pub(super) fn is_guard(name: &str) -> bool {
    ends_in(&words(name), GUARDS)
}

/// Whether a class says no more than that its object is an enemy.
pub(super) fn is_any_enemy(class: &str) -> bool {
    words(class)
        .iter()
        .all(|word| is_among(word, SPAWNS) || is_among(word, "npc enemy enemie monster mob point start"))
}

/// A name by its letters and digits alone, so that `Chase ms` and `chaseMs` are the same.
pub(super) fn letters(name: &str) -> String {
    name.chars().take(200).filter(|sign| sign.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_all_role(words: &[String]) -> bool {
    words.iter().all(|word| is_role(word) || word == "point")
}

fn is_role(word: &str) -> bool {
    is_among(word, SPAWNS) || ROLES.iter().any(|(_, usual)| is_among(word, usual))
}

fn first_claim(names: &[Vec<String>]) -> Option<Claim> {
    let claim = |words: &Vec<String>| {
        let role = ROLES.iter().find(|(_, usual)| has_any(words, usual))?.0;
        let is_other = ends_in(words, THINGS)
            || (role != Role::Spawn && (has_any(words, WAYS) || has_any(words, "key")));
        let after = words.iter().skip_while(|word| !is_role(word)).find(|word| !is_role(word));
        let is_plain =
            after.is_none_or(|word| word.len() <= 1 || is_among(word, PLACES) || is_among(word, FILLERS));
        (!is_other).then_some(Claim { role, is_plain })
    };
    // The first name that says what spawns decides. The last may be a layer's that holds all sorts, as `Items` does.
    let mut telling =
        names.iter().enumerate().filter(|&(nth, words)| nth + 1 < names.len() || has_any(words, SPAWNS));
    let what = telling.find_map(|(_, words)| spawned(words));
    let is_spawn = names.iter().any(|words| has_any(words, SPAWNS) && !ends_in(words, THINGS))
        && !what.is_some_and(|what| is_among(what, THINGS) || is_among(what, PICKUPS));
    names.iter().find_map(claim).or(is_spawn.then_some(Claim { role: Role::Spawn, is_plain: true }))
}

/// The last word that says more than that this is a place to spawn.
fn spawned(words: &[String]) -> Option<&String> {
    let is_idle =
        |word: &str| word.len() <= 1 || [SPAWNS, PLACES, FILLERS].iter().any(|list| is_among(word, list));
    words.iter().rfind(|word| !is_idle(word))
}

fn ends_in(words: &[String], list: &str) -> bool {
    words.last().is_some_and(|word| is_among(word, list))
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn has_any(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_among(word, list))
}

fn telling_words(name: &str) -> Vec<String> {
    words(name).into_iter().filter(|word| !is_among(word, FILLERS)).collect()
}

/// The words of `enemySpawns_2`: `enemy`, `spawn`.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for letter in name.chars().take(200) {
        spaced.extend((previous.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        previous = letter;
    }
    let words = spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| word.strip_suffix('s').unwrap_or(word).to_owned()).collect()
}
