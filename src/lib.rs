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
//! let job = Job::new(rules, BotSpec::parse("astar")?, 0..1000);
//! let tallies = Runner::new(None)?.tally(&[job])?;
//! assert_eq!(tallies[0].games(), 1000);
//! println!("astar wins {}", tallies[0].win_rate());
//! # Ok::<(), mazesim::Error>(())
//! ```

mod error;

// The layers, each of which uses only those before it. Their insides serve the command and the Python package,
// and may change in any release. What users can rely on is named below.
#[doc(hidden)]
pub mod text;

#[doc(hidden)]
pub mod game;

#[doc(hidden)]
pub mod formats;

#[doc(hidden)]
pub mod analysis;

#[doc(hidden)]
pub mod present;

#[doc(inline)]
pub use self::{
    analysis::batch::{Chunk, Job, Runner},
    analysis::{regression, stats},
    error::{Error, ErrorKind, Place, Result},
    formats::scenario::{Difficulty, Scenario},
    game::board::{Board, Cell, Direction, Distances, Level, MAX_SIDE, Patrol, Post, Sides},
    game::bots::{self, Bot, BotSpec, Seat},
    game::engine::{
        Action, ChaseView, Detail, EVERYWHERE, Event, EventKind, Game, GameResult, Layout, LayoutNpc,
        NpcView, Observer, Outcome, Tick, View,
    },
    game::rng::{SEED_LIMIT, Seed, Stream},
    game::rules::{
        BoardKind, ChaseRule, ContactRule, DamageRule, Domain, Key, KindKey, NpcKind, NpcRules, Rules,
        Settings, Value, Values,
    },
};

/// What the commands do, mostly as functions of a [`Plan`](analyses::Plan).
///
/// Each result has a `play` that makes it, public fields to read, and [`Present`](analyses::Present) for its files.
pub mod analyses {
    #[doc(inline)]
    pub use crate::{
        analysis::balance::{Axis, Bounds, Knob, Panel, Point, Sweep},
        analysis::balance::{Cause, Limit, Miss, Tune, TuneOptions, Tuned, Tuning, Untuned, Worth},
        analysis::balance::{Comparison, Pair, Verdict},
        analysis::context::Context,
        analysis::explain::{
            BlindWalk, Edit, ExplainOptions, Explanation, Fairness, Mending, NpcEffect, Remedy, Route, Trait,
        },
        analysis::explain::{HitReview, HitVerdict, LastChance, ReviewedGame, SearchBound, TraceReview},
        analysis::fit::{Evidence, Fit},
        analysis::hits::PlacedHit,
        analysis::plan::Plan,
        analysis::ranking::{Bench, Lead, League, Ranking, Standing},
        analysis::run::{Group, Run},
        analysis::seeds::{FEATURES, Feature, Predictor, Predictors, Proof, Rated, Sources, Spread},
        analysis::seeds::{Pack, Pick, Picked, Seeds, SeedsOptions, Shown, Survey},
        analysis::stopping::StopRule,
        analysis::verify::{Breach, Finding, Rule, Suspect, Traces, Verification, VerifiedGame},
        formats::output::csv::Labels,
        present::Present,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../docs/reference/library.md")]
struct ExamplesInTheManual;
