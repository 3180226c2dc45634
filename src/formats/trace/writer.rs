//! Writes traces.

use std::io::{self, Write};

use serde::Serialize;

use super::FORMAT;
use super::npcs::TracedNpc;
use crate::formats::output::BoardJson;
use crate::game::board::Board;
use crate::game::engine::{Event, Observer, View};
use crate::game::replay::{Recording, Spawn};
use crate::game::rng::Seed;
use crate::game::rules::{Rules, Settings};

/// Writes a recorded game as a trace.
pub fn write(recording: &Recording, out: impl Write) -> io::Result<()> {
    let mut trace = TraceWriter::new(out, recording.seed())
        .rerolled(recording.start().reroll)
        .at_difficulty(recording.difficulty())
        .played_by(recording.start().player.as_deref());
    trace.start(recording.rules(), recording.board(), recording.spawns());
    recording.events().iter().for_each(|event| trace.event(event));
    trace.finish()
}

/// An observer that writes a trace as the game goes. Watch with [`Detail::Everything`](crate::Detail).
pub struct TraceWriter<W> {
    out: W,
    seed: Seed,
    reroll: Option<u64>,
    difficulty: Option<String>,
    player: Option<String>,
    written: io::Result<()>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "start")]
struct Start<'a> {
    format: u64,
    seed: Seed,
    #[serde(skip_serializing_if = "Option::is_none")]
    reroll: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<String>,
    settings: &'a Settings,
    #[serde(flatten)]
    board: BoardJson<'a>,
    npcs: Vec<TracedNpc>,
}

impl<W: Write> TraceWriter<W> {
    /// A writer for the game with this seed.
    pub fn new(out: W, seed: Seed) -> Self {
        Self { out, seed, reroll: None, difficulty: None, player: None, written: Ok(()) }
    }

    /// Names the game's reroll in the first line, unless it is 0.
    #[must_use]
    pub fn rerolled(self, reroll: u64) -> Self {
        Self { reroll: (reroll > 0).then_some(reroll), ..self }
    }

    /// Names the game's difficulty in the first line.
    #[must_use]
    pub fn at_difficulty(self, name: Option<&str>) -> Self {
        Self { difficulty: name.map(str::to_owned), ..self }
    }

    /// Names the person who played in the first line.
    #[must_use]
    pub fn played_by(self, name: Option<&str>) -> Self {
        Self { player: name.map(str::to_owned), ..self }
    }

    fn start(&mut self, rules: &Rules, board: &Board, npcs: &[Spawn]) {
        let (seed, difficulty, player) = (self.seed, self.difficulty.take(), self.player.take());
        let (settings, board) = (rules.settings(), BoardJson(board));
        self.line(&Start {
            format: FORMAT,
            seed,
            reroll: self.reroll,
            difficulty,
            player,
            settings,
            board,
            npcs: TracedNpc::all(npcs, rules),
        });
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
