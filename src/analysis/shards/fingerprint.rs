//! Numbers that stand for what decides the games, the same on every machine.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::share::Groups;
use crate::analysis::batch::Job;
use crate::error::{Error, Result};
use crate::formats::output::BoardJson;
use crate::game::board::Level;
use crate::game::rules::{Key, Rules};

/// The last column of a per-game file, unless that is a shard. Files of release 0.1.0 lack it.
pub(super) const SETTINGS_COLUMN: &str = "settings_hash";

/// A shard's hash. It covers the release, the labels, the rules, and what is in scripts.
pub(super) fn fingerprint(groups: Groups) -> Result<u64> {
    let mut hash = Fnv::of(&env!("CARGO_PKG_VERSION"));
    let (mut hasher, mut scripts) = (RulesHasher::default(), FxHashSet::default());
    for group in groups {
        let (labels, Job { rules, bot, .. }) = group?;
        hash.add(&(&labels.scenario, &labels.difficulty, &labels.bot, &labels.more, hasher.hash(&rules)));
        // A pipe has been read already, and opening it again would block.
        if let Some(path) = bot.file().filter(|&path| scripts.insert(path.to_owned()) && path.is_file()) {
            let copied = File::open(path).and_then(|mut file| io::copy(&mut file, &mut hash));
            copied.map_err(|error| Error::io("read", path, &error))?;
        }
    }
    Ok(hash.0)
}

/// Hashes the settings and what is in a level, but not the level's path. A level is gone through only once.
#[derive(Default)]
pub(super) struct RulesHasher(FxHashMap<*const Level, u64>);

impl RulesHasher {
    pub fn hash(&mut self, rules: &Rules) -> u64 {
        let mut settings = rules.settings().clone();
        settings.remove(Key::File);
        let level = rules.level().map(|level| {
            let hash = || {
                let mut hash = Fnv::of(&(BoardJson(level.board()), level.spawns()));
                level.posts().iter().for_each(|post| hash.add(&(post.at, post.kind, &post.own)));
                hash.0
            };
            *self.0.entry(Arc::as_ptr(level)).or_insert_with(hash)
        });
        Fnv::of(&(level, settings)).0
    }
}

/// FNV-1a. The standard library's hashers may differ between compilers and machines.
struct Fnv(u64);

impl Fnv {
    fn of(value: &impl serde::Serialize) -> Self {
        let mut hash = Self(0xcbf2_9ce4_8422_2325);
        hash.add(value);
        hash
    }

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
