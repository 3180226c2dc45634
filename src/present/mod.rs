//! Results as people read them: in the terminal, as CSV and as pages.

pub mod html;
