//! Balancing a difficulty table: [`Sweep`] a grid of settings, `compare` two rule sets, and let a [`Tuner`]
//! find the table that meets the targets. All three play their alternatives on shared seeds.

mod axis;
mod compare;
mod sweep;
mod tune;

pub use axis::{Axis, Knob};
pub use compare::{Comparison, Flip, Verdict, compare};
pub use sweep::{Panel, Point, Sweep};
pub use tune::{Bounds, Limit, Miss, Request, Tuned, Tuner, Tuning, Worth};

/// The bot that tables are balanced for, where no other is named.
pub const DEFAULT_BOT: &str = "average";
