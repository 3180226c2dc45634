//! Traces: a game as JSON Lines.

use std::io::{self, Write};

use serde::Serialize;

use super::BoardJson;
use crate::board::Cell;
use crate::bots::Observer;
use crate::engine::{Event, Tick, View};
use crate::rng::Seed;
use crate::rules::Settings;

const FORMAT: u32 = 1;

/// An observer that writes a trace as the game goes. Watch with [`Detail::Everything`](crate::Detail).
pub struct TraceWriter<W> {
    out: W,
    seed: Seed,
    written: io::Result<()>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "start")]
struct Start<'a> {
    format: u32,
    seed: Seed,
    settings: &'a Settings,
    #[serde(flatten)]
    board: BoardJson<'a>,
    npcs: Vec<Spawn>,
}

#[derive(Serialize)]
struct Spawn {
    at: Cell,
    period_ms: Tick,
}

impl<W: Write> TraceWriter<W> {
    /// A writer for the game with this seed.
    pub fn new(out: W, seed: Seed) -> Self {
        Self { out, seed, written: Ok(()) }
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
        let npcs = view.npcs().map(|npc| Spawn { at: npc.at(), period_ms: npc.period_ms() }).collect();
        let (settings, board) = (view.rules().settings(), BoardJson(view.board()));
        self.line(&Start { format: FORMAT, seed: self.seed, settings, board, npcs });
    }

    fn event(&mut self, event: &Event) {
        self.line(event);
    }
}
