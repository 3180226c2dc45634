//! Balancing a difficulty table: a [`Sweep`] over a grid of settings, a [`Comparison`] of two rule sets, and a
//! [`Tune`] that finds the table that meets the targets. All three play their alternatives on shared seeds.

mod axis;
mod compare;
mod grid;
mod sweep;
mod tune;

pub use axis::{Axis, Knob};
pub use compare::{Comparison, Pair, SIDES, Verdict};
pub use sweep::{Panel, Point, Sweep};
pub use tune::{Bounds, Cause, Limit, Miss, Tune, TuneOptions, Tuned, Tuner, Tuning, Untuned, Worth};
