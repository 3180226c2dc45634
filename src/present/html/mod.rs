//! One-file HTML pages, which work offline: the [replay](replay_page) of a game, and a [`Report`] on many.
//!
//! Words and tables are written here, through `templates/`. Charts and games are drawn by `scripts/` from data in
//! the page. The scripts know no rules: they show what the engine recorded.

mod boards;
mod closeup;
mod document;
mod game;
mod packed;
mod page;
mod replay;
mod study;
mod sweep;
mod table;

pub use closeup::{Closeup, Closeups};
pub use document::{Card, Report};
pub use replay::replay_page;
pub use study::Study;
pub use table::{Entry, Table};
