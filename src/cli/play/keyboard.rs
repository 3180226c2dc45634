//! What a terminal's keys mean.

use mazesim::{Direction, Tick};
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

/// Tells a held key from taps.
#[derive(Default)]
pub struct Keyboard {
    latest: Option<(Direction, Tick)>,
}

impl Keyboard {
    /// Terminals report no releases. A held key is told by its repeats, which come sooner than fingers tap.
    const REPEAT_MS: Tick = 95;

    /// Notes a key, and tells whether it is a held key's repeat.
    pub fn is_repeat(&mut self, way: Direction, t: Tick) -> bool {
        self.latest.replace((way, t)).is_some_and(|(last, then)| last == way && t - then < Self::REPEAT_MS)
    }
}
