//! From keys, which come when they like, to actions, which fall due at a fixed pace.

use std::collections::VecDeque;

use mazesim::{Action, Direction, Tick};
use ratatui::crossterm::event::KeyCode;

/// The way that a key points.
pub fn direction(key: KeyCode) -> Option<Direction> {
    match key {
        KeyCode::Up | KeyCode::Char('w') => Some(Direction::Up),
        KeyCode::Right | KeyCode::Char('d') => Some(Direction::Right),
        KeyCode::Down | KeyCode::Char('s') => Some(Direction::Down),
        KeyCode::Left | KeyCode::Char('a') => Some(Direction::Left),
        _ => None,
    }
}

/// The moves that wait for their turn. Every tap counts, but a held key does not run on after its release.
#[derive(Default)]
pub struct Keyboard {
    /// Each with whether it is a held key's repeat.
    waiting: VecDeque<(Direction, bool)>,
    latest: Option<(Direction, Tick)>,
}

impl Keyboard {
    /// Terminals report no releases. A held key is told by its repeats, which come sooner than fingers tap.
    const REPEAT_MS: Tick = 95;
    const MOST_WAITING: usize = 3;

    pub fn press(&mut self, way: Direction, t: Tick) {
        let is_repeat = self.latest.is_some_and(|(last, then)| last == way && t - then < Self::REPEAT_MS);
        self.latest = Some((way, t));
        self.waiting.retain(|&(_, was_repeat)| !was_repeat);
        let room = if is_repeat { 1 } else { Self::MOST_WAITING };
        if self.waiting.len() < room {
            self.waiting.push_back((way, is_repeat));
        }
    }

    pub fn next_action(&mut self) -> Action {
        self.waiting.pop_front().map(|(way, _)| way).into()
    }
}
