//! Questions that take many games to answer. Each returns a typed result, which `present` puts into words.

pub mod balance;
pub mod batch;
pub mod closeup;
pub mod context;
pub mod explain;
pub mod fit;
pub mod hits;
pub mod instruction_set;
pub(crate) mod kinds;
mod outside_bots;
pub mod plan;
pub mod population;
pub mod ranking;
pub mod regression;
pub mod rejections;
pub mod run;
pub mod seeds;
pub mod shards;
pub mod sorting;
pub mod stats;
pub mod stopping;
pub mod verify;
