//! What a reader made of a level, for people to check.

use super::legend::Meaning;
use crate::text::{grouped, printable};

/// How many items a line names before it counts the rest.
const LISTED: usize = 12;

/// How a level was read.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub(super) format: String,
    /// For each [`Meaning`], the signs, layers and objects that were given it.
    taken: [Vec<String>; 5],
    /// Titles, sizes and margins, which are no part of the board.
    pub(super) skipped: Vec<String>,
    pub(super) notices: Vec<String>,
}

impl Reading {
    pub(super) fn take(&mut self, meaning: Meaning, thing: String) {
        let thing = if let Meaning::Post(kind) = meaning { format!("{thing} as {kind}") } else { thing };
        self.taken[meaning.index()].push(thing);
    }

    pub(super) fn forget(&mut self, meaning: Meaning) {
        self.taken[meaning.index()].clear();
    }

    /// Labelled lines that say which signs, layers and objects were taken for what.
    pub fn understood(&self) -> Vec<(String, String)> {
        let taken = Meaning::ALL.iter().map(|meaning| format!("read as {}", meaning.name())).zip(&self.taken);
        let lists =
            taken.chain([("skipped".to_owned(), &self.skipped)]).filter(|(_, things)| !things.is_empty());
        let format = ("format".to_owned(), printable(&self.format).into_owned());
        [format].into_iter().chain(lists.map(|(label, things)| (label, tallied(things)))).collect()
    }

    /// What its author may not expect, a line each.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }
}

/// A name or a sign from a file, fit for a message.
pub(super) fn quoted(name: &str) -> String {
    let more = if name.chars().nth(40).is_some() { "…" } else { "" };
    format!("`{}{more}`", printable(&name.chars().take(40).collect::<String>()))
}

/// Things with commas between. Of many, only the first few are named.
pub(super) fn listed(things: impl ExactSizeIterator<Item = String>) -> String {
    let rest = things.len().saturating_sub(LISTED);
    let list = things.take(LISTED).collect::<Vec<_>>().join(", ");
    if rest == 0 { list } else { format!("{list} and {} more", grouped(rest as u64)) }
}

/// Like [`listed`], with each thing named once and counted if it recurs.
pub(super) fn tallied(things: &[String]) -> String {
    let mut sorted: Vec<&String> = things.iter().collect();
    sorted.sort_unstable();
    let runs: Vec<_> = sorted.chunk_by(|a, b| a == b).collect();
    listed(
        runs.into_iter()
            .map(|run| if run.len() == 1 { run[0].clone() } else { times(run[0], run.len() as u64) }),
    )
}

/// A thing with its count.
pub(super) fn times(thing: &str, count: u64) -> String {
    format!("{thing} ×{}", grouped(count))
}
