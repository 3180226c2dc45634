//! One run on many machines: each plays a [`Shard`], and a [`Summary`] joins their per-game files.

mod audit;
mod fingerprint;
mod reader;
mod seed_set;
mod settings_check;
mod shard;
mod share;
mod summary;
mod tag;

pub use shard::Shard;
pub(crate) use share::{Groups, Share, Shares};
pub use summary::Summary;
