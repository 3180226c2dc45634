//! One game of a session, and its moves as a script file.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use mazesim::formats::scenario::ReplayCommand;
use mazesim::formats::trace::TraceWriter;
use mazesim::game::replay::{LiveGame, Moment};
use mazesim::text::{printable, seconds};
use mazesim::{Difficulty, Direction, Error, Key, Result, Scenario, Seed, Settings, Tick};

use super::keyboard::Keyboard;
use crate::cli::replay::{summary, title};

pub struct Round<'a> {
    scenario: &'a Scenario,
    pub difficulty: &'a Difficulty,
    pub seed: Seed,
    game: LiveGame,
    keyboard: Keyboard,
    clock: Duration,
    /// Whether the player has pressed a direction.
    pub was_played: bool,
}

impl<'a> Round<'a> {
    const LINE_LENGTH: usize = 72;

    pub fn new(scenario: &'a Scenario, difficulty: &'a Difficulty, seed: Seed) -> Result<Self> {
        let game = LiveGame::new(scenario.rules(difficulty)?, seed)?;
        let (keyboard, clock) = Default::default();
        Ok(Self { scenario, difficulty, seed, game, keyboard, clock, was_played: false })
    }

    pub fn now(&self) -> Moment<'_> {
        self.game.now()
    }

    pub fn is_over(&self) -> bool {
        self.now().result().is_some()
    }

    pub fn pass(&mut self, elapsed: Duration) {
        self.clock += elapsed;
        self.game.advance_to(self.clock.as_millis() as Tick);
    }

    pub fn press(&mut self, way: Direction) {
        let t = self.clock.as_millis() as Tick;
        if self.keyboard.is_repeat(way, t) {
            self.game.repeat(way, t)
        } else {
            self.game.press(way, t)
        }
        self.was_played = true;
    }

    pub fn title(&self) -> Vec<String> {
        title(self.scenario, self.difficulty, self.seed, None)
    }

    pub fn summary(&self) -> String {
        let result =
            self.now().result().map_or_else(|| format!("left at {}", seconds(self.now().t())), summary);
        format!("{}: {result}", printable(&self.title().join(", ")))
    }

    /// Writes the game so far. One that is still running is marked as abandoned.
    pub fn write_trace(&self, out: &mut dyn Write, player: Option<&str>) -> io::Result<()> {
        let mut trace =
            TraceWriter::new(out, self.seed).at_difficulty(Some(&self.difficulty.name)).played_by(player);
        self.game.tell(&mut trace);
        trace.finish()
    }

    /// The command that plays this very game from the script at `path`.
    fn replay_command(&self, path: &Path) -> String {
        let mut changes = Settings::default();
        if !self.is_over() {
            // The script would stand there and wait, where the player left.
            let left_at = self.now().t().max(1).to_string();
            changes.set(Key::TimeLimitMs, &left_at, None).expect("a game is left within its time limit");
        }
        let path = if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
        let bot = format!("script:{}", path.display());
        ReplayCommand::new(self.scenario, &self.difficulty.name, &bot, &changes).for_seed(self.seed)
    }

    pub fn saved_note(&self, path: &Path) -> String {
        let command: Vec<_> =
            self.replay_command(path).split('\n').map(|line| printable(line).into_owned()).collect();
        format!("Saved the moves. Watch them with:\n  {}", command.join("\n"))
    }

    /// The moves, under comments that say which game they belong to.
    pub fn script_file(&self, path: &Path) -> String {
        let mut text = format!("# {}\n# {}\n", self.summary(), printable(&self.replay_command(path)));
        let mut line_start = text.len();
        for sign in self.game.script().to_string().chars() {
            if text.len() - line_start >= Self::LINE_LENGTH && !sign.is_ascii_digit() {
                text.push('\n');
                line_start = text.len();
            }
            text.push(sign);
        }
        text + "\n"
    }

    /// Writes the script into `folder`, under a name that no file has yet.
    pub fn save_in(&self, folder: &Path) -> Result<PathBuf> {
        let mut number = 1;
        loop {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            let path = folder.join(format!("moves-seed-{}{suffix}.txt", self.seed));
            match File::create_new(&path)
                .and_then(|mut file| file.write_all(self.script_file(&path).as_bytes()))
            {
                Ok(()) => return Ok(path),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(Error::io("write", &path, &error)),
            }
        }
    }
}
