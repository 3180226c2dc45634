//! One run on many machines: each plays a [`Shard`], and a [`Summary`] joins their per-game files.

mod audit;
mod fingerprint;
mod reader;
mod seed_set;
mod settings_check;
mod shard;
mod summary;
mod tag;

pub(crate) use fingerprint::with_settings_hashes;
pub use shard::{Shard, Share};
pub use summary::{GroupSummary, Summary};
