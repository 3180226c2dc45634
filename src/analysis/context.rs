//! How an analysis is carried out. Nothing here changes a game.

use crate::analysis::batch::Runner;
use crate::analysis::shards::Shard;
use crate::error::Error;
use crate::formats::output::OutputFile;

/// The threads that play an analysis, and what it keeps beside its result.
#[non_exhaustive]
pub struct Context {
    /// Plays the games. Its monitor can stop them.
    pub runner: Runner,
    /// Whether to gather the charts and example games of the HTML report's closer look, which takes more games.
    pub closeups: bool,
    /// The share of a run, a sweep or a ranking that this machine plays.
    #[doc(hidden)]
    pub shard: Option<Shard>,
    /// Takes CSV rows while the games are played: one for each game or, in a comparison, each flipped seed.
    #[doc(hidden)]
    pub rows: Option<OutputFile>,
    /// Takes a CSV row for each hit of a run.
    #[doc(hidden)]
    pub hit_rows: Option<OutputFile>,
    /// Hears what cannot wait for the result.
    #[doc(hidden)]
    pub notify: fn(Notice),
}

/// News from an analysis that is under way.
pub enum Notice {
    /// A stage begins, with this many games if that is known.
    Playing(Option<u64>),
    /// An outside bot has failed in a new way. The other games go on.
    BotFailed(Error),
}

/// How an analysis ended, which decides the exit status and whether its files replace older ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Completion {
    /// All is well.
    #[default]
    Done,
    /// A target was missed.
    Missed,
    /// An outside bot failed in some of its games.
    BotFailed,
    /// An outside bot failed in all of its games, as it does when its command is mistyped.
    BotNeverWorked,
    /// It was stopped, and the result counts the games that were finished.
    Interrupted,
}

impl Context {
    /// Plays all the games, and keeps only the result.
    pub fn new(runner: Runner) -> Self {
        Self { runner, closeups: false, shard: None, rows: None, hit_rows: None, notify: drop }
    }
}
