//! Checks the cells that a draft marks for kinds.

use std::collections::{BTreeMap, BTreeSet};

use super::{Draft, Role};
use crate::error::Result;
use crate::formats::level::reading::quoted;
use crate::game::board::{Cell, Post};
use crate::game::rules::{KindKey, Settings};

impl Draft<'_> {
    /// The posts, each on a floor cell of its own. Equal ones on one cell count once, as spawns do.
    pub(super) fn checked_posts(&self) -> Result<Vec<Post>> {
        let spawns = self.marks[Role::Spawn as usize].iter().filter(|_| !self.posts.is_empty());
        let mut taken: BTreeMap<Cell, Option<&Post>> = spawns.map(|&cell| (cell, None)).collect();
        for post @ &Post { at, kind, .. } in &self.posts {
            let name = format!("an NPC of the kind `{kind}`");
            self.check_floor(Role::Spawn, &name, at)?;
            if let Some(other) = taken.insert(at, Some(post)).filter(|&other| other != Some(post)) {
                let other = other.map_or("an ordinary NPC".to_owned(), |it| format!("one of `{}`", it.kind));
                let cause = format!("{name} and {other} both spawn at {at}");
                return Err(self.fault(Role::Spawn, at, cause).help("move one of them to another cell"));
            }
        }
        Ok(taken.into_values().flatten().cloned().collect())
    }

    pub(super) fn note_unused_signs(&mut self, settings: &Settings) {
        let marked: BTreeSet<_> = self.posts.iter().map(|post| post.kind).collect();
        for key in settings.kinds().difference(&marked).map(|kind| kind.key(KindKey::Sign)) {
            let sign = settings.get(key).map(ToString::to_string).unwrap_or_default();
            if !["", "none"].contains(&sign.trim()) {
                let sign = quoted(&sign);
                self.reading
                    .notices
                    .push(format!("{key} is {sign}, which marks no cell; letter case counts"));
            }
        }
    }
}
