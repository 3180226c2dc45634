//! Traces: a game as JSON Lines.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::BoardJson;
use crate::game::board::{Board, Cell};
use crate::game::engine::{Event, Observer, Tick, View};
use crate::game::rng::Seed;
use crate::game::rules::{Rules, Settings};

/// Goes up only for a change that older readers would misread. New events and fields need none.
pub(crate) const TRACE_FORMAT: u64 = 1;

/// An observer that writes a trace as the game goes. Watch with [`Detail::Everything`](crate::Detail).
pub struct TraceWriter<W> {
    out: W,
    seed: Seed,
    difficulty: Option<String>,
    written: io::Result<()>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "start")]
struct Start<'a> {
    format: u64,
    seed: Seed,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<String>,
    settings: &'a Settings,
    #[serde(flatten)]
    board: BoardJson<'a>,
    npcs: &'a [Spawn],
}

/// An NPC before the first tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spawn {
    /// Its cell.
    pub at: Cell,
    /// The time between its thoughts.
    pub period_ms: Tick,
}

impl Spawn {
    pub(crate) fn all(view: &View) -> Vec<Self> {
        view.npcs().map(|npc| Self { at: npc.at(), period_ms: npc.period_ms() }).collect()
    }
}

impl<W: Write> TraceWriter<W> {
    /// A writer for the game with this seed.
    pub fn new(out: W, seed: Seed) -> Self {
        Self { out, seed, difficulty: None, written: Ok(()) }
    }

    /// Names the game's difficulty in the first line.
    #[must_use]
    pub fn at_difficulty(self, name: Option<&str>) -> Self {
        Self { difficulty: name.map(str::to_owned), ..self }
    }

    pub(crate) fn start(&mut self, rules: &Rules, board: &Board, npcs: &[Spawn]) {
        let (seed, difficulty, settings) = (self.seed, self.difficulty.take(), rules.settings());
        self.line(&Start { format: TRACE_FORMAT, seed, difficulty, settings, board: BoardJson(board), npcs });
    }

    /// Tells whether every line was written.
    pub fn finish(self) -> io::Result<()> {
        self.written
    }

    fn line(&mut self, line: &impl Serialize) {
        if self.written.is_ok() {
            let json = serde_json::to_writer(&mut self.out, line).map_err(io::Error::from);
            self.written = json.and_then(|()| self.out.write_all(b"\n"));
        }
    }
}

impl<W: Write> Observer for TraceWriter<W> {
    fn begin(&mut self, view: &View) {
        self.start(view.rules(), view.board(), &Spawn::all(view));
    }

    fn event(&mut self, event: &Event) {
        self.line(event);
    }
}
