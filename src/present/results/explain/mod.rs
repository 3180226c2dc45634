//! `explain`, of a level and of a trace.

mod kinds;
mod level;
mod mending;
mod trace;

pub use mending::MendedFile;
