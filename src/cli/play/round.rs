//! One game of a session, and its moves as a script file.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use mazesim::replay::{LiveGame, Moment};
use mazesim::text::{printable, seconds, shell_word};
use mazesim::{Difficulty, Direction, Error, Result, Scenario, Seed, Tick};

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
        self.game.advance_to(self.clock.as_millis() as Tick, || self.keyboard.next_action());
    }

    pub fn press(&mut self, way: Direction) {
        self.keyboard.press(way, self.now().t());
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

    /// The command that plays this very game from the script at `path`.
    fn replay_command(&self, path: &Path) -> String {
        let scenario = self.scenario.path().map_or(self.scenario.name().into(), Path::to_string_lossy);
        let mut words = vec![scenario.into_owned()];
        let mut add = |flag: &str, value: String| match value.starts_with('-') {
            true => words.push(format!("{flag}={value}")),
            false => words.extend([flag.to_owned(), value]),
        };
        self.scenario.table_path().iter().for_each(|table| add("--table", table.display().to_string()));
        add("--difficulty", self.difficulty.name.clone());
        add("--seed", self.seed.to_string());
        self.scenario.overrides().iter().for_each(|(key, value)| add("--set", format!("{key}={value}")));
        if !self.is_over() {
            // The script would stand there and wait, where the player left.
            add("--set", format!("rules.time_limit_ms={}", self.now().t().max(1)));
        }
        add("--bot", format!("script:{}", path.display()));
        let words: Vec<_> = words.iter().map(|word| shell_word(word)).collect();
        format!("mazesim replay {}", words.join(" "))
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
