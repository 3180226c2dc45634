//! One layout as a scenario that needs no other file.

use toml_edit::{DocumentMut, Item, Table};

use super::rewrite::as_toml;
use super::{Difficulty, Scenario, TARGET};
use crate::error::{Error, Result};
use crate::formats::level::write_text;
use crate::game::board::{Board, Cell};
use crate::game::bots::BotSpec;
use crate::game::engine::Tick;
use crate::game::rules::{Key, Rules, Value};
use crate::text::{MIB, printable};

/// A layout with all that its scenario says beside it.
pub struct LayoutFile<'a> {
    /// The board.
    pub board: &'a Board,
    /// The cells to mark, in reading order.
    pub spawns: &'a [Cell],
    /// A period for each of those. With `None`, `rules` say how many NPCs there are, and what periods they have.
    pub periods: Option<&'a [Tick]>,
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
        let mut grid = Vec::new();
        write_text(self.board, self.spawns, &[], &mut grid).expect("memory takes any write");
        let grid = String::from_utf8(grid).expect("a level is written in ASCII");

        let mut document = DocumentMut::new();
        if let Some(bot) = self.tuned_for {
            document["tuned_for"] = toml_edit::value(bot.label());
        }
        let (mut settings, grid) = (self.rules.settings().clone(), Value::Text(grid));
        if let Some(periods) = self.periods {
            // Without `npc.count` there is an NPC for each mark, so marks can be added and taken away.
            settings.remove(Key::NpcCount);
            settings.set(Key::Periods, &format!("{periods:?}"), None)?;
        }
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
}

/// The item at a path, with a table for each name on the way.
fn slot<'a, 'b>(root: &'a mut Item, path: impl Iterator<Item = &'b str>) -> &'a mut Item {
    let mut table = Table::new();
    table.set_implicit(true);
    path.fold(root, |item, name| &mut item.or_insert(Item::Table(table.clone()))[name])
}
