//! Sums, intervals and tests.

mod interval;
mod mean;
mod paired;
mod sequential;
mod tally;

pub use interval::{CONFIDENCE, Estimate, normal_quantile, wilson};
pub use mean::PairedMean;
pub use paired::PairedWins;
pub use sequential::SequentialTest;
pub use tally::Tally;
