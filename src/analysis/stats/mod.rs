//! Sums, intervals and tests.

mod interval;
mod mean;
mod paired;
mod quantile;
mod sequential;
mod tally;

pub(crate) use interval::share_won;
pub use interval::{CONFIDENCE, Estimate, normal_quantile, wilson};
pub use mean::PairedMean;
pub use paired::PairedWins;
pub(crate) use quantile::quantile;
pub use sequential::SequentialTest;
pub use tally::Tally;
