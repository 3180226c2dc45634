//! Quantiles of values that come with their counts.

/// The least value that, with those below it, has this share of the counts. A value may come more than once.
pub(crate) fn quantile(share: f64, mut counts: Vec<(u64, u64)>) -> Option<u64> {
    counts.sort_unstable();
    let (all, mut so_far) = (counts.iter().map(|(_, count)| count).sum::<u64>(), 0);
    counts.into_iter().find_map(|(value, count)| {
        so_far += count;
        (so_far as f64 >= share * all as f64).then_some(value)
    })
}
