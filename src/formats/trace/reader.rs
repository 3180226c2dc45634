//! Reads traces.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::FORMAT;
use crate::error::{Error, Place, Result};
use crate::game::board::{Board, Cell, Level, MAX_SIDE, Sides};
use crate::game::engine::{Event, EventKind};
use crate::game::replay::{Recording, Spawn};
use crate::game::rng::Seed;
use crate::game::rules::{Key, Rules, Settings};
use crate::text::{self, MIB, counted, grouped};

const MAX_BYTES: u64 = 1024 * MIB;
const REMEDY: &str = "write the trace again with `mazesim replay --trace FILE`";
const KNOWN_EVENTS: [&str; 7] = ["move", "bump", "wander", "spot", "chase", "hit", "end"];

/// What any line has, whichever release wrote it.
#[derive(Deserialize)]
#[serde(expecting = "an object with an `event`")]
struct Heading {
    event: String,
    format: Option<Json>,
}

#[derive(Deserialize)]
struct Start {
    seed: Seed,
    difficulty: Option<String>,
    settings: Map<String, Json>,
    sides: Vec<u8>,
    blocked: Vec<Cell>,
    start: Cell,
    goals: Vec<Cell>,
    npcs: Vec<Spawn>,
}

/// Whether a path names a trace: by the ending `.jsonl` or `.ndjson`, or by beginning as one does.
pub fn is_trace(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    let mut head = Vec::new();
    // A pipe would lose what is read from it here.
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut head));
    }
    head.retain(u8::is_ascii_graphic);
    ["jsonl", "ndjson"].iter().any(|known| ending.eq_ignore_ascii_case(known))
        || head.starts_with(br#"{"event":"#)
}

/// Reads a trace file. It needs no other file, not even the level that the game was played on.
pub fn read(path: &Path) -> Result<Recording> {
    parse(&text::read(path, MAX_BYTES)?, path.display())
}

/// Reads a trace, passing over events and fields that it does not know. `source` names it in errors.
pub fn parse(text: &str, source: impl fmt::Display) -> Result<Recording> {
    let place = |number| Place::new(&source).line(number);
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let (mut number, first) = lines.next().ok_or_else(|| damaged("the trace is empty").at(place(1)))?;
    let mut recording = begin(first).map_err(|error| error.at(place(number)))?;
    for line in lines {
        number = line.0;
        read_line(&mut recording, line.1).map_err(|error| error.at(place(number)))?;
    }
    if !has_ended(&recording) {
        return Err(damaged("the trace stops here, before its `end` event").at(place(number)));
    }
    Ok(recording)
}

fn read_line(game: &mut Recording, line: &str) -> Result<()> {
    match json::<Event>(line) {
        Ok(event) => check(game, &event).and_then(|()| {
            game.push(&event).map_err(|error| error.help("trace it with a lower rules.time_limit_ms"))
        }),
        Err(error) => match json::<Heading>(line)?.event.as_str() {
            "start" => Err(Error::input("a second game starts here").help("keep one game in a trace")),
            name if KNOWN_EVENTS.contains(&name) => Err(error),
            _ => Ok(()),
        },
    }
}

/// Refuses an event that cannot be shown. Whether the game kept to the rules is not the question here.
fn check(game: &Recording, &Event { t, ref kind }: &Event) -> Result<()> {
    let before = game.events().last().map_or(0, |event| event.t);
    let (named, to, hearts): (&[u16], _, _) = match kind {
        EventKind::Move { to } => (&[], Some(*to), None),
        EventKind::Wander { npc, to } | EventKind::Chase { npc, to } => (&[*npc], Some(*to), None),
        EventKind::Spot { npc } => (&[*npc], None, None),
        EventKind::Hit { hearts, npcs } => (npcs, None, Some(*hearts)),
        EventKind::End { hearts, .. } => (&[], None, Some(*hearts)),
        EventKind::Bump { .. } => (&[], None, None),
    };
    let (rules, npcs) = (game.rules(), game.spawns().len());
    let cause = if has_ended(game) {
        "an event follows the `end`".to_owned()
    } else if t < before {
        format!("time runs backward, from tick {before} to {t}")
    } else if t > rules.time_limit_ms {
        format!("tick {t} is past the time limit of {}", rules.time_limit_ms)
    } else if let Some(npc) = named.iter().find(|&&npc| usize::from(npc) >= npcs) {
        format!("there is no NPC {npc}: the game has {}", counted(npcs as u64, "NPC"))
    } else if let Some(to) = to.filter(|&to| game.board().is_blocked(to)) {
        format!("{to} is blocked or off the board")
    } else if let Some(hearts) = hearts.filter(|&hearts| hearts > rules.hearts) {
        format!("{hearts} hearts are left of {}", rules.hearts)
    } else if let EventKind::End { steps, chases, .. } = *kind
        && let counts = (game.at(t).steps(), game.at(t).spots(), game.at(t).hearts())
        && counts != (steps, chases, hearts.unwrap_or(0))
    {
        "lines are missing or repeated: the end's steps, chases and hearts do not match the events".to_owned()
    } else {
        return Ok(());
    };
    Err(damaged(cause))
}

fn has_ended(game: &Recording) -> bool {
    game.at(u64::MAX).result().is_some()
}

fn damaged(cause: impl Into<String>) -> Error {
    Error::input(cause).help(REMEDY)
}

fn json<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T> {
    serde_json::from_str(line).map_err(|error| {
        // Each line is parsed alone, so the parser's own line number would mislead.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause: String = cause.chars().take(200).collect();
        damaged(match error.classify() {
            serde_json::error::Category::Eof => "the line is cut short".to_owned(),
            serde_json::error::Category::Data => cause,
            _ => format!("the line is not JSON: {cause} at column {}", error.column()),
        })
    })
}

fn begin(line: &str) -> Result<Recording> {
    let heading = json::<Heading>(line)?;
    match heading.format.as_ref().and_then(Json::as_u64) {
        _ if heading.event != "start" => return Err(damaged("a trace begins with a `start` event")),
        Some(FORMAT) => {}
        Some(later) if later > FORMAT => {
            let cause = format!("the trace has format {later}, and this release reads format {FORMAT}");
            return Err(Error::input(cause).help("open it with a newer mazesim"));
        }
        _ => return Err(damaged(format!("`format` must be {FORMAT}"))),
    }
    let start = json::<Start>(line)?;
    let level = Arc::new(Level::new(start.board()?, start.npcs.iter().map(|npc| npc.at).collect()));
    let board = level.board().clone();
    let recording = Recording::new(start.seed, Arc::new(start.rules(level)?), board, start.npcs);
    Ok(match start.difficulty {
        Some(name) => recording.at_difficulty(&name),
        None => recording,
    })
}

impl Start {
    fn side(&self, key: Key) -> Result<u16> {
        let side = self.settings.get(key.name()).and_then(Json::as_u64);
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
        if self.goals.is_empty() {
            return Err(damaged("`goals` is empty"));
        }
        let sides = |cell| (!blocked[index(cell)]).then(|| Sides::from_bits(self.sides[index(cell)]));
        let board = Board::from_sides(width, height, self.start, &self.goals, sides);
        match board.cells().find(|&cell| board.sides(cell).bits() != self.sides[index(cell)]) {
            Some(cell) => Err(damaged(format!("the `sides` of {cell} do not fit the cells around it"))),
            None => Ok(board),
        }
    }

    fn rules(&self, level: Arc<Level>) -> Result<Rules> {
        let mut settings = Settings::default();
        let known = self.settings.iter().filter_map(|(name, value)| Some((name.parse::<Key>().ok()?, value)));
        let on_level = self.settings.get(Key::BoardKind.name()).is_some_and(|kind| kind == "file");
        // A level gives its own size, which may be below what a generated board allows.
        for (key, value) in known.filter(|(key, _)| !(on_level && matches!(key, Key::Width | Key::Height))) {
            match value {
                Json::Null => {}
                Json::String(text) => settings.set(key, text, None)?,
                other => settings.set(key, &other.to_string(), None)?,
            }
        }
        Rules::new(&settings, on_level.then_some(level))
    }
}
