//! Whether the rows of ordinary per-game files mean the same settings by the same names.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::fingerprint::SETTINGS_COLUMN;
use crate::error::{Error, Result};
use crate::formats::output::csv::Labels;

#[derive(Default)]
pub(super) struct SettingsCheck<'a> {
    /// The first hash under each name, and its file. Bots are no part of a name, since they are compared.
    first: FxHashMap<Labels, (Vec<u8>, &'a Path)>,
    /// Whether some rows had no hash.
    pub has_gaps: bool,
}

impl<'a> SettingsCheck<'a> {
    pub fn add(&mut self, labels: &Labels, hash: Option<Vec<u8>>, file: &'a Path) -> Result<()> {
        self.has_gaps |= hash.is_none();
        let Some(hash) = hash else { return Ok(()) };
        let name = Labels { bot: String::new(), ..labels.clone() };
        let (first, earlier) = self.first.entry(name).or_insert_with(|| (hash.clone(), file));
        if *first == hash {
            return Ok(());
        }
        let (difficulty, earlier) = (&labels.difficulty, earlier.display());
        Err(Error::input(format!(
            "`{difficulty}` was played with other settings or another level than in {earlier}"
        ))
        .help(format!(
            "summarize them apart or, to pool them all the same, delete the column `{SETTINGS_COLUMN}`"
        )))
    }
}
