//! Results on their way out: files that appear whole or not at all, and the formats that go into them.

mod board_json;
pub mod csv;
mod file;
pub mod image;
pub mod junit;
mod picture;
mod sink;

pub use board_json::BoardJson;
pub use file::{OutputFile, has_ending};
pub use picture::{Picture, Style, Window};
pub use sink::Awaited;
