//! One layout as a scenario that needs no other file.

use std::path::Path;

use toml_edit::{DocumentMut, Item, Table};

use super::rewrite::as_toml;
use super::{Difficulty, Scenario, TARGET};
use crate::error::{Error, Result};
use crate::formats::level::{Marks, as_drawing};
use crate::game::board::{Board, Post};
use crate::game::bots::BotSpec;
use crate::game::rules::{Key, KindKey, NpcKind, Rules, Settings, Value};
use crate::text::{MIB, printable};

/// A layout with all that its scenario says beside it.
pub struct LayoutFile<'a> {
    /// The board.
    pub board: &'a Board,
    /// Its NPCs.
    pub marks: &'a Marks,
    /// Every other setting.
    pub rules: &'a Rules,
    /// A sentence for the opening comment.
    pub about: &'a str,
    /// The name and the target of its one difficulty.
    pub difficulty: &'a Difficulty,
    /// The bot for which that target was confirmed.
    pub tuned_for: Option<&'a BotSpec>,
}

impl LayoutFile<'_> {
    /// The scenario's text. One that would be too large to open is refused.
    pub fn toml(&self) -> Result<String> {
        let mut document = DocumentMut::new();
        // A scenario must not name a program or a script.
        if let Some(bot) = self.tuned_for.filter(|bot| bot.kind().is_some()) {
            document["tuned_for"] = toml_edit::value(bot.label());
        }
        let (mut settings, mut in_level) = (self.rules.stated_settings(), Vec::new());
        if self.marks.are_whole {
            // Without `npc.count` there is an NPC for each mark, so marks can be added and taken away.
            settings.remove(Key::NpcCount);
            settings.put(Key::Periods, Value::Numbers(self.marks.periods.clone()));
        }
        let mut kinds = settings.kinds();
        kinds.extend(self.marks.posts.iter().map(|post| post.kind));
        kinds.into_iter().for_each(|kind| in_level.extend(self.place(kind, &mut settings)));
        let grid = Value::Text(as_drawing(self.board, &self.marks.spawns, &in_level));
        let others = settings.iter().filter(|&(key, _)| !key.name().starts_with("board."));
        for (key, value) in [(Key::Grid, &grid)].into_iter().chain(others) {
            *slot(document.as_item_mut(), key.name().split('.')) = Item::Value(as_toml(value));
        }
        let row = slot(document.as_item_mut(), ["difficulty", &self.difficulty.name].into_iter());
        *row = toml_edit::table();
        if let Some(rate) = self.difficulty.target_win_rate {
            row[TARGET] = toml_edit::value(rate);
        }
        let text = format!("# {}\n\n{document}", printable(self.about));
        if text.len() as u64 > Scenario::MAX_BYTES {
            let cause =
                format!("this board would make a scenario of more than {} MiB", Scenario::MAX_BYTES / MIB);
            return Err(Error::input(cause).help("write it as a .json level"));
        }
        Ok(text)
    }

    /// Such a text as the file at `path` must have it, to find its bot's population from there.
    pub fn moved_to(path: &Path, toml: &str) -> Result<String> {
        Scenario::from_toml("layout", toml)?.to_toml(path.parent().unwrap_or(path))
    }

    /// Puts into a kind's settings all that they can say of its NPCs. Gives the posts that the level must hold.
    fn place(&self, kind: NpcKind, settings: &mut Settings) -> Vec<Post> {
        let mut posts = Vec::from_iter(self.marks.posts.iter().filter(|post| post.kind == kind).cloned());
        let [count, periods, at] = [KindKey::Count, KindKey::Periods, KindKey::At].map(|key| kind.key(key));
        settings.remove(kind.key(KindKey::Sign));
        settings.remove(at);
        let cells = posts.len() as u64;
        if self.marks.are_whole {
            settings.remove(periods);
            settings.put(count, Value::Number(cells));
        }
        let Some(first) = posts.first().map(|post| post.own.clone()) else { return posts };
        let npcs = settings.get(count).and_then(Value::as_number).unwrap_or(cells);
        if npcs == cells {
            settings.remove(count);
        }
        // A value that all share is the kind's, unless that would give it to drawn NPCs too.
        for (key, value) in first.iter().filter(|&(key, _)| key != periods && npcs <= cells) {
            if posts.iter().all(|post| post.own.get(key) == Some(value)) {
                settings.put(key, value.clone());
                posts.iter_mut().for_each(|post| post.own.remove(key));
            } else if posts.iter().all(|post| post.own.get(key).is_some()) {
                settings.remove(key);
            }
        }
        let lone_period = |post: &Post| match Vec::from_iter(post.own.iter())[..] {
            [(_, Value::Numbers(period))] if settings.get(periods).is_none() => period.first().copied(),
            _ => None,
        };
        if let Some(all) = posts.iter().map(lone_period).collect() {
            settings.put(periods, Value::Numbers(all));
            posts.iter_mut().for_each(|post| post.own.remove(periods));
        }
        let is_plain = posts.iter().all(|post| post.own.is_empty());
        if is_plain || !posts.is_sorted_by_key(|post| post.at) {
            settings.put(at, Value::Cells(posts.iter().map(|post| post.at).collect()));
        }
        if is_plain { Vec::new() } else { posts }
    }
}

/// The item at a path, with a table for each name on the way.
fn slot<'a, 'b>(root: &'a mut Item, path: impl Iterator<Item = &'b str>) -> &'a mut Item {
    let mut table = Table::new();
    table.set_implicit(true);
    path.fold(root, |item, name| &mut item.or_insert(Item::Table(table.clone()))[name])
}
