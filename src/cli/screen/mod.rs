//! The full-screen display that `replay` and `play` share.

mod arena;
mod card;
mod cast;
mod stage;
mod terminal;
#[cfg(test)]
pub mod testing;
pub mod theme;

use std::ops::ControlFlow;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;

pub use arena::Arena;
pub use card::{Card, Keys, key_line};
pub use stage::{Stage, hit_by};
pub use terminal::{is_available, show};

/// Something to show. It knows neither the clock nor the terminal, so tests can stand in for both.
pub trait Screen {
    /// Lets time pass. Tells whether the picture may have changed.
    fn pass(&mut self, elapsed: Duration) -> bool;

    /// Hears of a key, with letters in lower case. Breaks to leave.
    fn press(&mut self, key: KeyCode) -> ControlFlow<()>;

    fn draw(&mut self, buffer: &mut Buffer);
}
