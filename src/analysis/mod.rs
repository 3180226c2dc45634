//! Questions that take many games to answer. Each returns a typed result, and words none of it.

pub mod balance;
pub mod batch;
mod outside_bots;
pub mod ranking;
pub mod regression;
pub mod shards;
pub mod stats;
