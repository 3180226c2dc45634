//! `explain`, of a level and of a trace.

mod kinds;
mod level;
mod mended_file;
mod mending;
mod trace;

pub use mended_file::MendedFile;
