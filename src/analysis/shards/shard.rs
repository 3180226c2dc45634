//! Which games are one machine's.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::fingerprint::fingerprint;
use super::tag::{self, Run, Tag};
use crate::analysis::batch::Job;
use crate::error::{Error, Result};
use crate::formats::output::csv::{GameRows, Labels};
use crate::game::rng::Seed;
use crate::text::grouped;

/// One of some equal shares of a run, written `I/N` with I from 1.
///
/// ```
/// assert_eq!("3/8".parse::<mazesim::analysis::shards::Shard>()?.to_string(), "3/8");
/// assert!("0/8".parse::<mazesim::analysis::shards::Shard>().is_err());
/// # Ok::<(), mazesim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(super) number: u64,
    pub(super) count: u64,
}

/// A shard's part of one group of games.
#[derive(Clone, Debug)]
pub struct Share {
    /// The seeds to play, which may be none.
    pub seeds: Range<Seed>,
    /// The labels for its per-game rows, with the column by which a [`Summary`](super::Summary) checks them.
    pub labels: Labels,
}

impl Shard {
    const MOST: u64 = 1_000_000;

    /// Its share of each group of a run. A sweep's impossible point has no seeds, but it too gets a share,
    /// for which the shard writes an [`unplayable_row`](Share::unplayable_row).
    ///
    /// # Panics
    /// If the other groups have different seeds.
    pub fn shares(self, groups: &[(&Labels, &Job)]) -> Result<Vec<Share>> {
        let mut all_seeds = groups.iter().map(|(_, job)| &job.seeds).filter(|seeds| !seeds.is_empty());
        let seeds = all_seeds.next().cloned().unwrap_or_default();
        assert!(all_seeds.all(|other| *other == seeds), "a run's groups have the same seeds");
        let run = Run {
            shards: self.count,
            groups: groups.len() as u64,
            first_seed: seeds.start,
            games: seeds.end - seeds.start,
            fingerprint: fingerprint(groups)?,
        };
        let share = |(group, &(labels, _)): (u64, &(&Labels, _))| {
            let (tag, mut labels) = (Tag { run, shard: self.number, group }, labels.clone());
            labels.more.push((tag::COLUMN.to_owned(), tag.to_string()));
            Share { seeds: tag.seeds(), labels }
        };
        Ok((1..).zip(groups).map(share).collect())
    }
}

impl Share {
    /// The row that ends a shard's group after `played` games, because the next seed gives no playable board.
    pub fn unplayable_row(&self, played: u64, error: &Error) -> String {
        let mut labels = self.labels.clone();
        for (_, cell) in labels.more.iter_mut().filter(|(column, _)| column == tag::COLUMN) {
            *cell = format!("{cell}{}{}", tag::BEFORE_CAUSE, error.cause());
        }
        GameRows::new(&labels).without_game(self.seeds.start + played)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let whole = |part: &str| part.trim().parse().ok();
        let parts = text.split_once('/').and_then(|(number, count)| whole(number).zip(whole(count)));
        match parts {
            Some((number @ 1.., count @ ..=Self::MOST)) if number <= count => Ok(Self { number, count }),
            _ => Err(Error::input(format!(
                "a shard is I/N, as in 3/8, with I from 1 to N and N at most {}",
                grouped(Self::MOST)
            ))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
