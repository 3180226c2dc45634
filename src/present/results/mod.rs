//! A file for each kind of result, which says once what people read about it.

mod bench;
mod compare;
pub mod explain;
mod fit;
pub mod list;
mod rejections;
pub(super) mod run;
pub mod seeds;
mod summarize;
mod sweep;
mod tallies;
pub mod tune;
mod verify;
