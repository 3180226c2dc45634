//! The `start` line: a game's settings and layout.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::line::json;
use super::npcs::TracedNpc;
use super::{FORMAT, damaged};
use crate::error::{Error, Result};
use crate::game::board::{Board, Cell, Level, MAX_SIDE, Sides};
use crate::game::replay::{GameStart, Spawn};
use crate::game::rng::Seed;
use crate::game::rules::{Key, NpcKind, Rules, Settings};
use crate::text::{counted, grouped};

#[derive(Deserialize)]
struct Format {
    format: Option<u64>,
}

#[derive(Deserialize)]
struct Start<'a> {
    format: u64,
    seed: Seed,
    reroll: Option<u64>,
    difficulty: Option<String>,
    player: Option<String>,
    /// The values stay text, so that unknown ones take no memory.
    #[serde(borrow)]
    settings: BTreeMap<Cow<'a, str>, &'a RawValue>,
    sides: Vec<u8>,
    blocked: Vec<Cell>,
    start: Cell,
    goals: Vec<Cell>,
    npcs: Vec<TracedNpc>,
}

pub(super) fn parse(line: &str) -> Result<GameStart> {
    // A later format may have other fields, and then its number is the thing to report.
    let start =
        json::<Start>(line).or_else(|error| check_format(json::<Format>(line)?.format).and(Err(error)))?;
    check_format(Some(start.format))?;
    Key::NpcCount.parse(&start.npcs.len().to_string())?;
    let level = Arc::new(start.level()?);
    let (board, rules) = (level.board().clone(), Arc::new(start.rules(level)?));
    let Start { seed, reroll, difficulty, player, npcs, .. } = start;
    let spawns = npcs.into_iter().map(|TracedNpc { at, period_ms, .. }| Spawn { at, period_ms }).collect();
    Ok(GameStart { seed, reroll: reroll.unwrap_or(0), difficulty, player, rules, board, spawns })
}

fn check_format(format: Option<u64>) -> Result<()> {
    match format {
        Some(FORMAT) => Ok(()),
        Some(later) if later > FORMAT => {
            let cause = format!("the trace has format {later}, and this release reads format {FORMAT}");
            Err(Error::input(cause).help("open it with a newer mazesim"))
        }
        _ => Err(damaged(format!("`format` must be {FORMAT}"))),
    }
}

impl Start<'_> {
    /// A setting's value, as a user would type it.
    fn setting(&self, name: &str) -> Option<Cow<'_, str>> {
        let text = self.settings.get(name)?.get();
        let unquoted = || serde_json::from_str(text).map_or(text.into(), Cow::Owned);
        (text != "null").then(|| if text.starts_with('"') { unquoted() } else { text.into() })
    }

    fn side(&self, key: Key) -> Result<u16> {
        let side = self.setting(key.name()).and_then(|text| text.parse::<u64>().ok());
        let side = side.filter(|side| (1..=MAX_SIDE.into()).contains(side)).map(|side| side as u16);
        side.ok_or_else(|| {
            damaged(format!("`settings` needs `{key}`, from 1 to {}", grouped(MAX_SIDE.into())))
        })
    }

    fn board(&self) -> Result<Board> {
        let (width, height) = (self.side(Key::Width)?, self.side(Key::Height)?);
        let cells = usize::from(width) * usize::from(height);
        if self.sides.len() != cells {
            let found = counted(self.sides.len() as u64, "cell");
            return Err(damaged(format!("`sides` has {found}, but the board is {width}×{height}")));
        }
        let index = |cell: Cell| usize::from(cell.row) * usize::from(width) + usize::from(cell.col);
        let on_board = |cell: Cell| cell.col < width && cell.row < height;
        let mut blocked = vec![false; cells];
        for &cell in &self.blocked {
            if !on_board(cell) {
                return Err(damaged(format!("`blocked` has {cell}, which is off the board")));
            }
            blocked[index(cell)] = true;
        }
        let places = self.npcs.iter().map(|npc| ("npcs", npc.at)).chain([("start", self.start)]);
        let mut places = places.chain(self.goals.iter().map(|&goal| ("goals", goal)));
        if let Some((field, cell)) = places.find(|&(_, cell)| !on_board(cell) || blocked[index(cell)]) {
            return Err(damaged(format!("`{field}` has {cell}, which is blocked or off the board")));
        }
        if self.goals.is_empty() || self.goals.contains(&self.start) {
            return Err(damaged("`goals` is empty, or has the start"));
        }
        let sides = |cell| (!blocked[index(cell)]).then(|| Sides::from_bits(self.sides[index(cell)]));
        let board = Board::from_sides(width, height, self.start, &self.goals, sides);
        match board.cells().find(|&cell| board.sides(cell).bits() != self.sides[index(cell)]) {
            Some(cell) => Err(damaged(format!("the `sides` of {cell} do not fit the cells around it"))),
            None => Ok(board),
        }
    }

    fn level(&self) -> Result<Level> {
        let (mut spawns, mut posts) = (Vec::new(), Vec::new());
        for npc in &self.npcs {
            npc.post()?.map_or_else(|| spawns.push(npc.at), |post| posts.push(post));
        }
        Ok(Level::new(self.board()?, spawns).with_posts(posts))
    }

    fn rules(&self, level: Arc<Level>) -> Result<Rules> {
        let mut settings = Settings::default();
        let on_level = self.setting(Key::BoardKind.name()).is_some_and(|kind| kind == "file");
        if !on_level {
            settings.set(Key::Start, &self.start.to_string(), None)?;
            settings.set(Key::Goal, &self.goals[0].to_string(), None)?;
        }
        // A level gives its own size, which may be below what a generated board allows.
        let keys =
            Key::ALL.iter().copied().filter(|key| !(on_level && matches!(key, Key::Width | Key::Height)));
        let of_kinds = self.settings.keys().filter(|name| name.starts_with(NpcKind::PREFIX));
        let of_kinds = of_kinds.filter_map(|name| Some((name.parse().ok()?, &**name)));
        for (key, name) in keys.map(|key| (key, key.name())).chain(of_kinds) {
            self.setting(name).map_or(Ok(()), |text| settings.set(key, &text, None))?;
        }
        let rules = Rules::new(&settings, on_level.then(|| level.clone()))?;
        if level.posts().is_empty() && !rules.has_kinds() {
            return Ok(rules);
        }
        let npcs =
            self.npcs.iter().map(|npc| npc.rules(&rules, level.board())).collect::<Result<Vec<_>>>()?;
        Ok(rules.with_npcs(npcs.into_iter(), &settings))
    }
}
