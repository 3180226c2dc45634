//! A sitting at `play`: one round after another, with the pause, the menu and the result between them.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use mazesim::present::cast::Looks;
use mazesim::text::printable;
use mazesim::{Difficulty, Error, Result, SEED_LIMIT, Scenario, Seed};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::text::Line;

use super::keyboard;
use super::menu::Menu;
use super::round::Round;
use crate::cli::screen::{Arena, Card, Keys, Screen, Stage, theme};

const PLAYING_KEYS: &Keys =
    &[("←↑↓→ WASD", "move"), ("space", "pause"), ("m", "menu"), ("r", "restart"), ("q", "quit")];
const PAUSED_KEYS: &Keys = &[("space", "go on"), ("m", "menu"), ("r", "restart"), ("q", "quit")];
const RESULT_KEYS: &Keys =
    &[("enter", "play again"), ("n", "next seed"), ("m", "menu"), ("f", "save moves"), ("q", "quit")];

pub struct Session<'a> {
    scenario: &'a Scenario,
    round: Round<'a>,
    /// The rounds before this one that the player moved in.
    earlier: Vec<Round<'a>>,
    arena: Arena,
    menu: Option<Menu<'a>>,
    is_paused: bool,
    /// The answer to the latest key.
    notice: Line<'static>,
    /// Where moves are saved, and a note on each file.
    folder: PathBuf,
    saved: Vec<String>,
}

impl<'a> Session<'a> {
    pub fn new(
        scenario: &'a Scenario,
        difficulty: &'a Difficulty,
        seed: Seed,
        folder: PathBuf,
    ) -> Result<Self> {
        let round = Round::new(scenario, difficulty, seed)?;
        let arena = arena_of(&round, scenario);
        let (earlier, menu, is_paused, notice, saved) = Default::default();
        Ok(Self { scenario, round, earlier, arena, menu, is_paused, notice, folder, saved })
    }

    /// The rounds that the player moved in, or else the present one, and the notes on the files that were saved.
    pub fn finish(mut self) -> (Vec<Round<'a>>, Vec<String>) {
        if self.round.was_played || self.earlier.is_empty() {
            self.earlier.push(self.round);
        }
        (self.earlier, self.saved)
    }

    fn start(&mut self, difficulty: &'a Difficulty, seed: Seed) -> Result<()> {
        let round = Round::new(self.scenario, difficulty, seed)?;
        self.arena = arena_of(&round, self.scenario);
        let old = std::mem::replace(&mut self.round, round);
        if old.was_played {
            self.earlier.push(old);
        }
        (self.menu, self.is_paused) = (None, false);
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        let path = self.round.save_in(&self.folder)?;
        self.saved.push(self.round.saved_note(&path));
        self.notice =
            Line::styled(format!("Saved as {}", path.file_name().unwrap_or_default().display()), theme::GOAL);
        Ok(())
    }

    fn obey(&mut self, key: KeyCode) -> Result<()> {
        let (difficulty, seed, is_over) = (self.round.difficulty, self.round.seed, self.round.is_over());
        match (&mut self.menu, key) {
            (Some(menu), KeyCode::Enter) => {
                let (difficulty, seed) = (menu.difficulty(), menu.seed);
                self.start(difficulty, seed)?;
            }
            (Some(_), KeyCode::Esc | KeyCode::Char('m')) => self.menu = None,
            (Some(menu), _) => menu.press(key),
            (None, KeyCode::Char('m')) => {
                (self.menu, self.is_paused) = (Some(Menu::new(self.scenario, difficulty, seed)), true);
            }
            (None, KeyCode::Char('r')) => self.start(difficulty, seed)?,
            (None, KeyCode::Enter) if is_over => self.start(difficulty, seed)?,
            (None, KeyCode::Char('n')) if is_over => self.start(difficulty, (seed + 1) % SEED_LIMIT)?,
            (None, KeyCode::Char('f')) if is_over => self.save()?,
            (None, KeyCode::Char(' ' | 'p') | KeyCode::Esc) => self.is_paused = !self.is_paused,
            (None, _) => {
                if let Some(way) = keyboard::direction(key).filter(|_| !is_over) {
                    self.is_paused = false;
                    self.round.press(way);
                }
            }
        }
        Ok(())
    }
}

/// A kind keeps its look from one difficulty to the next.
fn arena_of(round: &Round, scenario: &Scenario) -> Arena {
    let all = Vec::from_iter(scenario.difficulties().iter().map(|difficulty| scenario.settings(difficulty)));
    let now = round.now();
    Arena::new(now.rules(), now.board(), Looks::new(&Vec::from_iter(&all), &[now.rules()]))
}

impl Screen for Session<'_> {
    fn pass(&mut self, elapsed: Duration) -> bool {
        let is_running = !self.is_paused && !self.round.is_over();
        if is_running {
            self.round.pass(elapsed);
        }
        is_running
    }

    fn press(&mut self, key: KeyCode) -> ControlFlow<()> {
        if key == KeyCode::Char('q') {
            return ControlFlow::Break(());
        }
        self.notice = Line::default();
        let shown = |error: Error| Line::styled(printable(error.cause()).into_owned(), theme::DANGER);
        if let Err(error) = self.obey(key) {
            self.notice = shown(error);
        }
        ControlFlow::Continue(())
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        let (moment, mut status) = (self.round.now(), self.notice.clone());
        let (keys, card) = match (&self.menu, moment.result()) {
            (Some(menu), _) => (Menu::KEYS, Some(menu.card(buffer.area))),
            (None, Some(result)) => {
                (RESULT_KEYS, Some(Card::of_result(result, Some(&self.round.difficulty.name))))
            }
            (None, None) if self.is_paused => {
                if status.spans.is_empty() {
                    status = Line::styled("‖ Paused", theme::SPEECH);
                }
                (PAUSED_KEYS, None)
            }
            (None, None) => (PLAYING_KEYS, None),
        };
        Stage { moment, title: &self.round.title(), status: &|_| status.clone(), keys, card }
            .draw(&mut self.arena, buffer);
    }
}
