//! A board as JSON.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::formats::level::Marks;
use crate::game::board::{Board, Cell, Direction, Post};
use crate::game::rules::{KindKey, Value};

/// Serializes a board as `width`, `height`, `sides`, `blocked`, `start` and `goals`, without copying it.
pub struct BoardJson<'a>(pub &'a Board);

impl<'a> BoardJson<'a> {
    /// The board as a level file. `spawns`, `periods`, `posts` and `solution` are left out where they are empty.
    pub fn with_npcs(self, marks: &'a Marks, solution: &'a [Direction]) -> impl Serialize + 'a {
        let Marks { spawns, periods, posts, .. } = marks;
        LevelJson { board: self, spawns, periods, posts: posts.iter().map(PostJson).collect(), solution }
    }
}

#[derive(serde::Serialize)]
struct LevelJson<'a> {
    #[serde(flatten)]
    board: BoardJson<'a>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    spawns: &'a [Cell],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    periods: &'a [u64],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    posts: Vec<PostJson<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    solution: &'a [Direction],
}

struct PostJson<'a>(&'a Post);

impl Serialize for PostJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Post { at, kind, own } = self.0;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("at", at)?;
        map.serialize_entry("kind", kind)?;
        for key in KindKey::OWN {
            match own.get(kind.key(key)) {
                Some(Value::Numbers(periods)) => map.serialize_entry(key.own_name(), &periods.first())?,
                Some(value) => map.serialize_entry(key.own_name(), value)?,
                None => {}
            }
        }
        map.end()
    }
}

impl Serialize for BoardJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.0;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("width", &board.width())?;
        map.serialize_entry("height", &board.height())?;
        map.serialize_entry("sides", &Streamed(|| board.cells().map(|cell| board.sides(cell).bits())))?;
        map.serialize_entry("blocked", &Streamed(|| board.cells().filter(|&cell| board.is_blocked(cell))))?;
        map.serialize_entry("start", &board.start())?;
        map.serialize_entry("goals", board.goals())?;
        map.end()
    }
}

/// A list whose items are made as they are written.
struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
