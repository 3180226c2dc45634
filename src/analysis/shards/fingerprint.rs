//! One number for all that decides a run's games, the same on every machine.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::analysis::batch::Job;
use crate::error::{Error, Result};
use crate::formats::output::BoardJson;
use crate::formats::output::csv::Labels;
use crate::game::rules::Key;

/// Covers the release, the labels, the settings, and what is in levels and scripts, but not a level's path.
pub(super) fn fingerprint(groups: &[(&Labels, &Job)]) -> Result<u64> {
    let mut hash = Fnv(0xcbf2_9ce4_8422_2325);
    hash.add(&env!("CARGO_PKG_VERSION"));
    let (mut levels, mut scripts) = (FxHashSet::default(), FxHashSet::<&Path>::default());
    for (labels, Job { rules, bot, .. }) in groups {
        let mut settings = rules.settings().clone();
        settings.remove(Key::File);
        hash.add(&(&labels.scenario, &labels.difficulty, &labels.bot, &labels.more, settings));
        if let Some(level) = rules.level().filter(|level| levels.insert(Arc::as_ptr(level))) {
            hash.add(&(BoardJson(level.board()), level.spawns()));
        }
        // A pipe has been read already, and opening it again would block.
        if let Some(path) = bot.script_path().filter(|path| scripts.insert(path) && path.is_file()) {
            let copied = File::open(path).and_then(|mut file| io::copy(&mut file, &mut hash));
            copied.map_err(|error| Error::io("read", path, &error))?;
        }
    }
    Ok(hash.0)
}

/// FNV-1a. The standard library's hashers may differ between compilers and machines.
struct Fnv(u64);

impl Fnv {
    fn add(&mut self, value: &impl serde::Serialize) {
        serde_json::to_writer(self, value).expect("hashing cannot fail");
    }
}

impl Write for Fnv {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 =
            bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
