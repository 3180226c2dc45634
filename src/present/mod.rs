//! Results as people read them. A file in `results/` turns each kind of result into a [`Document`], and the
//! renderers `terminal`, `html` and `csv` each write any document. Cells hold numbers, and `figures` rounds them.

pub mod cast;
mod csv;
mod document;
mod exhibit;
mod figures;
pub mod html;
pub mod outputs;
pub mod results;
mod table;
#[cfg(feature = "cli")]
pub mod terminal;
mod words;

pub use document::{Document, Present};
pub use table::{Cell, Table};
