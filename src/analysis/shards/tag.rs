//! The `shard` column. Every row says all that is needed to check it, so files may be joined or sorted.
//!
//! Stored shards depend on this text and on how seeds are dealt: a change to either needs a new form of tag.

use std::fmt;
use std::ops::Range;

use super::Shard;
use crate::game::rng::{SEED_LIMIT, Seed};

pub(super) const COLUMN: &str = "shard";
/// In the row of an unplayable seed, this and the cause follow the tag.
pub(super) const BEFORE_CAUSE: &str = " unplayable: ";

/// What all shards of one run have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Run {
    pub shards: u64,
    pub groups: u64,
    pub first_seed: Seed,
    /// In each group.
    pub games: u64,
    pub fingerprint: u64,
}

impl Run {
    /// A shard's places in the list of all games, by seed and then by group. So shards are equally large
    /// and equally mixed, even where a group has fewer games than there are shards.
    fn places(&self, shard: u64) -> Range<u128> {
        let all = u128::from(self.games) * u128::from(self.groups);
        let end = |shard: u64| (all * u128::from(shard)).div_ceil(self.shards.into());
        end(shard - 1)..end(shard)
    }

    /// How many games a shard plays.
    pub fn size_of(&self, shard: u64) -> u64 {
        let places = self.places(shard);
        u64::try_from(places.end - places.start).unwrap_or(u64::MAX)
    }
}

/// One shard's rows of one group, written `3/8 g2/6 s0+10000 #9f3a61c07b2e4d15`. Both count from 1.
#[derive(Clone, Copy)]
pub(super) struct Tag {
    pub run: Run,
    pub shard: u64,
    pub group: u64,
}

impl Tag {
    pub fn seeds(&self) -> Range<Seed> {
        let seed_from = |place: u128| {
            let earlier = place.saturating_sub((self.group - 1).into()).div_ceil(self.run.groups.into());
            self.run.first_seed + earlier as u64
        };
        let places = self.run.places(self.shard);
        seed_from(places.start)..seed_from(places.end)
    }

    pub fn parse(text: &str) -> Option<Self> {
        let pair = |text: &str, between| {
            let (first, second) = text.split_once(between)?;
            first.parse::<u64>().ok().zip(second.parse::<u64>().ok())
        };
        let text = text.split(BEFORE_CAUSE).next()?.to_ascii_lowercase();
        let (shard, rest) = text.split_once(" g")?;
        let (group, rest) = rest.split_once(" s")?;
        let (seeds, digits) = rest.split_once(" #")?;
        let Shard { number: shard, count: shards } = shard.parse().ok()?;
        let ((group, groups), (first_seed, games)) = (pair(group, '/')?, pair(seeds, '+')?);
        let fingerprint = u64::from_str_radix(digits, 16).ok()?;
        let is_possible = (1..=groups).contains(&group)
            && groups <= u32::MAX.into()
            && first_seed.saturating_add(games) <= SEED_LIMIT;
        let run = Run { shards, groups, first_seed, games, fingerprint };
        (is_possible && digits.len() == 16).then_some(Self { run, shard, group })
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { run: Run { shards, groups, first_seed, games, fingerprint }, shard, group } = self;
        write!(f, "{shard}/{shards} g{group}/{groups} s{first_seed}+{games} #{fingerprint:016x}")
    }
}
