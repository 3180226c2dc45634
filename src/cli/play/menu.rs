//! Choosing the difficulty and the seed of the next game.

use std::hash::{BuildHasher, RandomState};

use mazesim::text::{counted, printable};
use mazesim::{BoardKind, Difficulty, Direction, SEED_LIMIT, Scenario, Seed};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::keyboard;
use crate::cli::screen::{Card, Keys, theme};

pub struct Menu<'a> {
    scenario: &'a Scenario,
    chosen: usize,
    pub seed: Seed,
    /// Whether the next digit adds to the seed, or begins a new one.
    is_typing: bool,
}

impl<'a> Menu<'a> {
    pub const KEYS: &'static Keys =
        &[("enter", "start"), ("↑↓", "difficulty"), ("←→ 0-9", "seed"), ("r", "random"), ("esc", "back")];
    /// Seeds this short are easy to pass on.
    const RANDOM_SEEDS: Seed = 1_000_000;
    const MOST_ROWS: usize = 9;
    /// What the box and a difficulty's outline need beside its name.
    const OUTLINE_WIDTH: usize = 34;

    pub fn new(scenario: &'a Scenario, difficulty: &Difficulty, seed: Seed) -> Self {
        let chosen = scenario.difficulties().iter().position(|known| known == difficulty).unwrap_or(0);
        Self { scenario, chosen, seed, is_typing: false }
    }

    pub fn difficulty(&self) -> &'a Difficulty {
        &self.scenario.difficulties()[self.chosen]
    }

    pub fn press(&mut self, key: KeyCode) {
        let count = self.scenario.difficulties().len();
        match (keyboard::direction(key), key) {
            (Some(Direction::Up), _) => self.chosen = (self.chosen + count - 1) % count,
            (Some(Direction::Down), _) => self.chosen = (self.chosen + 1) % count,
            (Some(Direction::Left), _) => self.seed = self.seed.saturating_sub(1),
            (Some(Direction::Right), _) => self.seed = (self.seed + 1) % SEED_LIMIT,
            (_, KeyCode::Char('r')) => self.seed = RandomState::new().hash_one(()) % Self::RANDOM_SEEDS,
            (_, KeyCode::Backspace) => self.seed /= 10,
            (_, KeyCode::Char(digit @ '0'..='9')) => {
                let longer = if self.is_typing { self.seed * 10 } else { 0 } + (digit as Seed - '0' as Seed);
                self.seed = if longer < SEED_LIMIT { longer } else { self.seed };
            }
            _ => {}
        }
        self.is_typing = matches!(key, KeyCode::Backspace | KeyCode::Char('0'..='9'));
    }

    /// The menu, with as many difficulties around the chosen one as suit the screen.
    pub fn card(&self, screen: Rect) -> Card {
        let all = self.scenario.difficulties();
        let rows = usize::from(screen.height.saturating_sub(8)).clamp(1, all.len().min(Self::MOST_ROWS));
        let first = self.chosen.saturating_sub(rows / 2).min(all.len() - rows);
        let name = |difficulty: &Difficulty| Span::raw(printable(&difficulty.name).into_owned());
        let width = all[first..first + rows].iter().map(|row| name(row).width()).max().unwrap_or(0).max(4);
        let is_wide = usize::from(screen.width) >= width + Self::OUTLINE_WIDTH;
        let row = |index: usize| {
            let (mark, style) =
                if index == self.chosen { ("▶ ", theme::PLAYER) } else { ("  ", Style::new()) };
            let name = name(&all[index]).style(style);
            let gap = " ".repeat(width + 3 - name.width());
            let outline = Span::styled(gap + &self.outline(&all[index]), theme::QUIET);
            Line::from_iter([Span::styled(mark, style), name].into_iter().chain(is_wide.then_some(outline)))
        };
        let seed = Line::from_iter([
            Span::raw(format!("  {:<width$}   ", "seed")),
            Span::styled(self.seed.to_string(), theme::PLAYER.underlined()),
        ]);
        let lines = (first..first + rows).map(row).chain([Line::default(), seed]).collect();
        Card { title: "New game".to_owned(), style: theme::PLAYER, lines }
    }

    fn outline(&self, difficulty: &Difficulty) -> String {
        let Ok(rules) = self.scenario.rules(difficulty) else { return "has an error".to_owned() };
        let kind = match rules.board_kind {
            BoardKind::Obstacles => "field",
            BoardKind::Maze => "maze",
            BoardKind::File => "level",
        };
        format!("{}×{} {kind}, {}", rules.width, rules.height, counted(rules.npc_total() as u64, "NPC"))
    }
}
