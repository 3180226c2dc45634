//! Sums, intervals and tests.

mod interval;
mod paired;
mod tally;

pub use interval::{CONFIDENCE, Estimate, normal_quantile, wilson};
pub use paired::PairedWins;
pub use tally::Tally;
