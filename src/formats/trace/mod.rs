//! Traces: games as JSON Lines.

mod reader;
mod writer;

pub use reader::{is_trace, parse, read};
pub use writer::{TraceWriter, write};

/// Goes up only for a change that older readers would misread. New events and fields need none.
const FORMAT: u64 = 1;
