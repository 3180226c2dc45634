//! A set of seeds whose size in memory follows its gaps, not its seeds.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::game::rng::Seed;

#[derive(Clone, Debug, Default)]
pub(super) struct SeedSet {
    /// Where each stretch starts and ends, apart from the latest. No two stretches touch.
    stretches: BTreeMap<Seed, Seed>,
    /// The stretch that was last added to, which rows in order only lengthen.
    latest: Range<Seed>,
    /// Where the stretch after the latest starts.
    next_start: Seed,
}

impl SeedSet {
    /// Adds seeds, unless any of them is there already.
    #[inline]
    pub fn insert(&mut self, seeds: Range<Seed>) -> bool {
        if seeds.start == self.latest.end && seeds.end < self.next_start {
            self.latest.end = seeds.end;
            return true;
        }
        self.insert_elsewhere(seeds)
    }

    fn insert_elsewhere(&mut self, mut seeds: Range<Seed>) -> bool {
        if !self.latest.is_empty() {
            self.stretches.insert(self.latest.start, self.latest.end);
        }
        (self.latest, self.next_start) = (0..0, 0);
        match self.stretches.range(..seeds.end).next_back() {
            Some((_, &end)) if end > seeds.start => return false,
            Some((&start, &end)) if end == seeds.start => seeds.start = start,
            _ => {}
        }
        self.stretches.remove(&seeds.start);
        seeds.end = self.stretches.remove(&seeds.end).unwrap_or(seeds.end);
        self.next_start = self.stretches.range(seeds.end..).next().map_or(Seed::MAX, |(&start, _)| start);
        self.latest = seeds;
        true
    }

    fn all_stretches(&self) -> BTreeMap<Seed, Seed> {
        let mut all = self.stretches.clone();
        all.extend((!self.latest.is_empty()).then_some((self.latest.start, self.latest.end)));
        all
    }
}

impl PartialEq for SeedSet {
    fn eq(&self, other: &Self) -> bool {
        self.all_stretches() == other.all_stretches()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rng::Stream;

    #[test]
    fn agrees_with_a_plain_set_and_ends_as_one_stretch() {
        let mut stream = Stream::new(1);
        for _ in 0..200 {
            let (mut set, mut plain) = (SeedSet::default(), [false; 40]);
            while plain.contains(&false) {
                let start = stream.below(40) as usize;
                let end = (start + 1 + stream.below(3) as usize).min(40);
                let is_new = !plain[start..end].contains(&true);
                assert_eq!(set.insert(start as Seed..end as Seed), is_new);
                if is_new {
                    plain[start..end].fill(true);
                }
            }
            assert_eq!(set.all_stretches(), [(0, 40)].into());
        }
    }
}
