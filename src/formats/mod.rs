//! What users keep in files: scenarios, levels, traces, CSV and pictures.

pub mod bot;
pub mod level;
pub mod output;
pub mod played;
pub mod portable;
pub(crate) mod relative_path;
pub mod scenario;
pub mod sheet;
pub mod trace;
