//! A headless, deterministic simulator and AI benchmark for a maze-and-chase game.
//!
//! A game is a pure function of its [`Rules`], its bot and its seed. Load a [`Scenario`], then step one
//! [`Game`] by hand, let a [`Bot`] play in a [`Seat`], or play millions on all cores with a [`Runner`]:
//!
//! ```
//! use mazesim::{BotSpec, Job, Runner, Scenario};
//!
//! let scenario = Scenario::load("classic")?;
//! let rules = scenario.rules(scenario.difficulty("normal")?)?;
//! let job = Job { rules, bot: BotSpec::parse("astar")?, seeds: 0..1000 };
//! let tallies = Runner::new(None)?.tally(&[job])?;
//! assert_eq!(tallies[0].games(), 1000);
//! println!("astar wins {}", tallies[0].win_rate());
//! # Ok::<(), mazesim::Error>(())
//! ```

mod batch;
mod board;
pub mod bots;
mod engine;
mod error;
pub mod regression;
mod rng;
mod rules;
mod scenario;
mod simd;
pub mod stats;

// These serve the command and the Python package, and may change in any release.
#[doc(hidden)]
pub mod balance;
#[doc(hidden)]
pub mod level;
#[doc(hidden)]
pub mod output;
#[doc(hidden)]
pub mod ranking;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod shards;
#[doc(hidden)]
pub mod text;

pub use batch::{Chunk, Job, Runner};
pub use board::{Board, Cell, Direction, Distances, Level, MAX_SIDE, Sides};
pub use bots::{Bot, BotSpec, Seat};
pub use engine::{
    Action, ChaseView, Detail, EVERYWHERE, Event, EventKind, Game, GameResult, NpcView, Observer, Outcome,
    Tick, View,
};
pub use error::{Error, ErrorKind, Place, Result};
pub use rng::{SEED_LIMIT, Seed, Stream};
pub use rules::{BoardKind, ChaseRule, ContactRule, DamageRule, Domain, Key, Rules, Settings, Value, Values};
pub use scenario::{Difficulty, Scenario};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct ExamplesInTheManual;
