//! One-file HTML pages, which work offline: the replay of a game, and reports on many.
//!
//! Words and tables are written here, through `templates/`. Charts and games are drawn by `scripts/` from data in
//! the page. The scripts know no rules: they show what the engine recorded.
#![allow(dead_code, reason = "the reports that use the rest of the tables are next")]

mod boards;
mod game;
mod packed;
mod page;
mod replay;
mod table;

pub use replay::replay_page;
