//! Which games are one machine's, and how their rows are marked.

use std::ops::Range;

use super::Shard;
use super::fingerprint::{RulesHasher, SETTINGS_COLUMN, fingerprint};
use super::tag::{self, Run, Tag};
use crate::analysis::batch::Job;
use crate::error::{Error, Result};
use crate::formats::output::csv::{GameRows, Labels};
use crate::game::rng::Seed;

/// All the groups of a run, in order. They are made one at a time, since a sweep has too many to keep.
pub(crate) type Groups<'a> = &'a mut dyn ExactSizeIterator<Item = Result<(Labels, Job)>>;

/// This machine's part of one group of games.
pub(crate) struct Share {
    /// The seeds to play, which may be none.
    pub seeds: Range<Seed>,
    /// The labels for its per-game rows, with the column by which a [`Summary`](super::Summary) checks them.
    pub labels: Labels,
}

/// Hands out the share of each group of a run, in order.
pub(crate) struct Shares {
    /// The tag of the last group that got its share, if the run is split.
    tag: Option<Tag>,
    hasher: RulesHasher,
    /// How many games this machine plays, if every group is playable.
    pub games: u64,
}

impl Shares {
    pub fn new(shard: Option<Shard>, seeds: &Range<Seed>, groups: Groups) -> Result<Self> {
        let (count, games, hasher) = (groups.len() as u64, seeds.end - seeds.start, RulesHasher::default());
        let Some(Shard { number: shard, count: shards }) = shard else {
            return Ok(Self { tag: None, hasher, games: games.saturating_mul(count) });
        };
        let fingerprint = fingerprint(groups)?;
        let run = Run { shards, groups: count, first_seed: seeds.start, games, fingerprint };
        Ok(Self { tag: Some(Tag { run, shard, group: 0 }), hasher, games: run.size_of(shard) })
    }

    /// The next group's share. A sweep's impossible point has no seeds, but in a shard it too gets some, for which
    /// the shard writes an [`unplayable_row`](Share::unplayable_row).
    pub fn next(&mut self, labels: &Labels, job: &Job, has_rows: bool) -> Share {
        let mut share = Share { seeds: job.seeds.clone(), labels: labels.clone() };
        if let Some(tag) = &mut self.tag {
            tag.group += 1;
            share.seeds = tag.seeds();
            share.labels.more.push((tag::COLUMN.to_owned(), tag.to_string()));
        } else if has_rows {
            // The `#` keeps a spreadsheet from reading a number.
            let hash = format!("#{:08x}", self.hasher.hash(&job.rules) >> 32);
            share.labels.more.push((SETTINGS_COLUMN.to_owned(), hash));
        }
        share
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
