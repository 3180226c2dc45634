//! Whether some shards make one whole run, and if not, which to run again.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use super::tag::Run;
use crate::analysis::sorting::sort_by_key;
use crate::error::{Error, Result};
use crate::text::grouped;

const FINDINGS_SHOWN: usize = 20;

/// What has been read of each shard, by its number.
pub(super) type Shards<'a> = BTreeMap<u64, Received<'a>>;

#[derive(Default)]
pub(super) struct Received<'a> {
    /// The files that hold it, each with its place among those given.
    pub files: Vec<(usize, &'a Path)>,
    pub games: u64,
    pub is_doubled: bool,
    pub has_errors: bool,
}

impl Received<'_> {
    fn file_names(&self) -> String {
        let names: Vec<_> = self.files.iter().take(3).map(|(_, path)| path.to_string_lossy()).collect();
        names.join(" and ") + if self.files.len() > 3 { " and more" } else { "" }
    }
}

/// Gives the one whole run that was read, or `None` for ordinary files. `damage` is what stopped files' reading.
pub(super) fn check(mut runs: Vec<(Option<Run>, &Shards)>, damage: Vec<Error>) -> Result<Option<Run>> {
    // The run that was meant is taken to be the one with the most shards, or else the one given first.
    let first_file =
        |shards: &Shards| shards.values().flat_map(|shard| &shard.files).map(|file| file.0).min();
    sort_by_key(&mut runs, |(run, shards)| (run.is_none(), Reverse(shards.len()), first_file(shards)));
    let Some(&(Some(run), shards)) = runs.first() else {
        return damage.into_iter().next().map_or(Ok(None), Err);
    };

    let (mut findings, mut again, mut missing) = (Vec::new(), Vec::new(), Vec::new());
    let mut has_surplus = false;
    for (other, strangers) in &runs[1..] {
        for (number, received) in *strangers {
            let files = received.file_names();
            findings.push(match other {
                Some(other) => {
                    format!("shard {number}/{} ({files}) {}", other.shards, difference(other, &run))
                }
                None => format!("{files} was made without --shard"),
            });
            has_surplus |= other.is_none() || shards.contains_key(number) || *number > run.shards;
        }
    }
    let is_misrun = |number| runs[1..].iter().any(|(_, strangers)| strangers.contains_key(&number));
    for number in (1..=run.shards).filter(|&number| run.size_of(number) > 0) {
        let Some(received) = shards.get(&number) else {
            missing.extend((!is_misrun(number)).then_some(number));
            again.push(number);
            continue;
        };
        let name = || format!("shard {number}/{} ({})", run.shards, received.file_names());
        if received.is_doubled {
            findings.push(format!("{} is doubled: some of its games come twice", name()));
            has_surplus |= received.files.len() > 1;
        }
        let is_short = received.games < run.size_of(number);
        if is_short {
            let (has, all) = (grouped(received.games), grouped(run.size_of(number)));
            findings.push(format!("{} is cut short: it has {has} of its {all} games", name()));
        }
        if is_short || (received.is_doubled && received.files.len() == 1) {
            again.push(number);
        }
    }
    match missing[..] {
        [] => {}
        [only] => findings.insert(0, format!("shard {only}/{} is missing", run.shards)),
        _ => findings.insert(0, format!("shards {} of {} are missing", ranges(&missing), run.shards)),
    }
    findings.extend(damage.iter().map(|error| error.to_string().replace("\n  help:", ";")));
    if findings.is_empty() {
        return Ok(Some(run));
    }
    Err(refusal(findings).help(remedy(&again, run.shards, has_surplus)))
}

fn difference(run: &Run, meant: &Run) -> String {
    let seeds = |run: &Run| format!("--seed {} --games {}", run.first_seed, run.games);
    if run.shards != meant.shards {
        format!("is one of {} shards, but the others are of {}", run.shards, meant.shards)
    } else if seeds(run) != seeds(meant) {
        format!("was made with other settings: {}, not {}", seeds(run), seeds(meant))
    } else {
        "was made with other settings, bots or level, or by another release".to_owned()
    }
}

fn refusal(mut findings: Vec<String>) -> Error {
    if findings.len() > FINDINGS_SHOWN {
        let more = findings.drain(FINDINGS_SHOWN..).count();
        findings.push(format!("and {more} more"));
    }
    Error::input(format!("these shards do not make one whole run\n  {}", findings.join("\n  ")))
}

fn remedy(again: &[u64], shards: u64, has_surplus: bool) -> String {
    let only_once = has_surplus.then(|| "give each shard once, and no other file".to_owned());
    let steps: Vec<String> = run_again(again, shards).into_iter().chain(only_once).collect();
    if steps.is_empty() {
        "mend or leave out the files named above".to_owned()
    } else {
        steps.join("; then ")
    }
}

/// The advice to run these shards again, if there are any.
pub(super) fn run_again(numbers: &[u64], shards: u64) -> Option<String> {
    match numbers {
        [] => None,
        [only] => Some(format!("run again with --shard {only}/{shards}")),
        _ => Some(format!("run again with --shard I/{shards} for I in {}", ranges(numbers))),
    }
}

/// Rising numbers as `sbatch --array` takes them: `1,4-6`.
fn ranges(numbers: &[u64]) -> String {
    let range = |stretch: &[u64]| match stretch {
        [first, .., last] => format!("{first}-{last}"),
        _ => stretch[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}
