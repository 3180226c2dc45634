//! One-file HTML pages, which work offline: the [replay](replay_page) of a game, the report that any document
//! makes, and the [`Playtest`] on which people play.
//!
//! Words and tables go into the markup, through `templates/`. Charts and games are drawn by `scripts/` from data in
//! the page. The scripts know no rules: they show what the engine recorded.

mod boards;
mod cast;
mod closeup;
mod exhibits;
mod game;
mod layouts;
mod packed;
mod page;
mod playtest;
mod replay;
mod report;
mod sweep;
mod table;

pub use playtest::Playtest;
pub use replay::replay_page;
