//! Games to look at: a [`Recording`] holds one game's events, and tells how things stood at any tick.
//!
//! ```
//! use mazesim::game::replay::{Mood, Recording};
//! use mazesim::{BotSpec, Scenario};
//!
//! let rules = Scenario::load("maze")?.first_rules()?;
//! let recording = Recording::watch(&rules, &BotSpec::parse("astar")?, 7)?;
//! assert_eq!(recording.at(0).player(), recording.board().start());
//! assert_eq!(recording.at(recording.result().time_ms).mood(), Some(Mood::Cheer));
//! # Ok::<(), mazesim::Error>(())
//! ```

mod chase;
mod ending;
mod history;
mod live;
mod moment;
mod mood;
mod recording;
mod start;
mod tracker;

pub use chase::Chase;
pub use ending::{last_deed, verdict};
pub use history::Hit;
pub use live::LiveGame;
pub use moment::Moment;
pub use mood::Mood;
pub use recording::Recording;
pub use start::{GameStart, Spawn};
pub use tracker::Tracker;
