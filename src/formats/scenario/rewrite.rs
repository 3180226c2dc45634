//! Writes a changed scenario into its own TOML, so that its comments and layout stay.

use std::path::Path;

use toml_edit::{Array, DocumentMut, Item, Table, TableLike};

use super::export::seen_from;
use super::tuned_for::TUNED_FOR;
use super::{Difficulty, Scenario, TARGET};
use crate::error::Result;
use crate::game::rules::{KindKey, Settings, Value};

const VALID: &str = "the text was read as a scenario before";

impl Scenario {
    /// The scenario as it now plays, overrides included, for a file in `folder`.
    /// Only the values that have changed are touched.
    ///
    /// ```
    /// let scenario = mazesim::Scenario::from_toml("mine", "[npc]\ncount = 8 # a few\n")?;
    /// let text = scenario.with_overrides(["npc.count=9"])?.to_toml(".".as_ref())?;
    /// assert_eq!(text, "[npc]\ncount = 9 # a few\n");
    /// # Ok::<(), mazesim::Error>(())
    /// ```
    pub fn to_toml(&self, folder: &Path) -> Result<String> {
        // Read with no folder, a level's path stays as it is written.
        let written = Self::from_toml(&self.name, &self.text)?;
        let mut document: DocumentMut = self.text.parse().expect(VALID);
        let base = self.base.with(&self.overrides);
        update(document.as_table_mut(), &written.base, &base, folder);
        if let Some(bot) = self.tuned_for.as_ref().map(|tuned_for| tuned_for.seen_from(folder)) {
            put_at_top(document.as_table_mut(), TUNED_FOR, bot.into());
        }

        if self.difficulties != [Difficulty::new(Difficulty::DEFAULT)] {
            let rows = child(document.as_table_mut(), "difficulty", Table::set_implicit);
            self.arrange(rows);
            for difficulty in &self.difficulties {
                let (row, old) =
                    (child(rows, &difficulty.name, |_, _| {}), written.difficulty(&difficulty.name));
                let old = old.cloned().unwrap_or_else(|_| Difficulty::new(&difficulty.name));
                if let Some(rate) =
                    difficulty.target_win_rate.filter(|&rate| Some(rate) != old.target_win_rate)
                {
                    put(row, TARGET, rate.into());
                }
                update(row, &old.settings, &self.overridden(&difficulty.settings), folder);
            }
        }
        let text = document.to_string();
        Ok(if self.text.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text })
    }

    /// Drops the written difficulties that are gone, and puts the others in their present order.
    fn arrange(&self, rows: &mut dyn TableLike) {
        let written: Vec<String> = rows.iter().map(|(name, _)| name.to_owned()).collect();
        let in_place =
            written.iter().zip(&self.difficulties).take_while(|(name, row)| row.is_named(name)).count();
        let moved = written[in_place..].iter().filter_map(|name| Some((name, rows.remove(name)?)));
        let mut moved: Vec<(&String, Item)> = moved.collect();
        for difficulty in &self.difficulties[in_place..] {
            let place = moved.iter().position(|(name, _)| difficulty.is_named(name));
            let mut row = place.map_or_else(toml_edit::table, |place| moved.swap_remove(place).1);
            // Dotted keys would be written above every heading.
            row.as_table_mut().into_iter().for_each(|table| table.set_dotted(false));
            forget_position(&mut row);
            rows.insert(&difficulty.name, row);
        }
    }

    /// A difficulty's settings with the overrides of those keys that it has. The base takes the others.
    fn overridden(&self, own: &Settings) -> Settings {
        let mut merged = own.with(&self.overrides);
        self.overrides
            .iter()
            .filter(|&(key, _)| own.get(key).is_none())
            .for_each(|(key, _)| merged.remove(key));
        merged
    }
}

/// Lets a table be written after its neighbour, not where it was read.
fn forget_position(item: &mut Item) {
    if let Item::Table(table) = item {
        table.set_position(None);
        table.iter_mut().for_each(|(_, inner)| forget_position(inner));
    }
}

/// Makes a table that says `old` say `new`.
fn update(table: &mut dyn TableLike, old: &Settings, new: &Settings, folder: &Path) {
    for (key, _) in old.iter().filter(|&(key, _)| new.get(key).is_none()) {
        let (holder, name) = holder(table, key.name());
        holder.remove(&spelling(holder, name));
    }
    for (key, value) in new.iter() {
        let value = seen_from(folder, key, value);
        if old.get(key) != Some(&value) {
            let (holder, name) = holder(table, key.name());
            put(holder, name, as_toml(&value));
        }
    }
}

/// The table that holds a key, and its name there: `count` under `npc`, unless the file has `"npc.count"`.
fn holder<'t>(table: &'t mut dyn TableLike, name: &'static str) -> (&'t mut dyn TableLike, &'static str) {
    // A quoted key may span several parts of the name, as `"board.signs"` does.
    let mut splits = name.match_indices('.').map(|(dot, _)| (&name[..dot], &name[dot + 1..]));
    let written = splits.rfind(|(group, _)| table.contains_key(&spelling(table, group)));
    match written.or(name.split_once('.')) {
        Some((group, rest)) if !table.contains_key(&spelling(table, name)) => {
            // A new kind gets a heading if the others have theirs.
            let has_heading = |(_, item): (&str, &Item)| item.as_table().is_some_and(|it| !it.is_dotted());
            let is_kind = KindKey::ALL.iter().any(|key| key.name() == rest) && group != "npc";
            let is_headed = is_kind && table.iter().any(has_heading);
            holder(child(table, group, if is_headed { |_, _| {} } else { Table::set_dotted }), rest)
        }
        _ => (table, name),
    }
}

/// A table within another. If it must be made, `style` is switched on for it.
fn child<'t>(table: &'t mut dyn TableLike, name: &str, style: fn(&mut Table, bool)) -> &'t mut dyn TableLike {
    let name = spelling(table, name);
    if !table.contains_key(&name) {
        let mut made = Table::new();
        style(&mut made, true);
        table.insert(&name, Item::Table(made));
    }
    table.get_mut(&name).and_then(Item::as_table_like_mut).expect(VALID)
}

/// A name in the letter case that the table has it in.
fn spelling(table: &dyn TableLike, name: &str) -> String {
    let mut names = table.iter().map(|(written, _)| written);
    names.find(|written| written.trim().to_lowercase() == name.to_lowercase()).unwrap_or(name).to_owned()
}

/// Sets a key of the whole file. If it is the first, it goes below the comment that describes the file.
fn put_at_top(root: &mut Table, name: &str, value: toml_edit::Value) {
    let is_first = root.get_values().is_empty();
    put(root, name, value);
    let Some(heading) = first_heading(root).filter(|_| is_first) else { return };
    let above =
        heading.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or("").replace("\r\n", "\n");
    let (opening, own) = above.split_at(above.rfind("\n\n").map_or(above.len(), |blank_line| blank_line + 2));
    heading.decor_mut().set_prefix(format!("\n{own}"));
    root.key_mut(name).expect("it was just put there").leaf_decor_mut().set_prefix(opening);
}

/// The table whose heading comes first.
fn first_heading(table: &mut Table) -> Option<&mut Table> {
    let first = table.iter_mut().find_map(|(_, item)| item.as_table_mut())?;
    if first.is_implicit() { first_heading(first) } else { Some(first) }
}

/// Sets a value, and leaves a comment after it in its column.
fn put(table: &mut dyn TableLike, name: &str, mut new: toml_edit::Value) {
    let name = spelling(table, name);
    let Some(old) = table.get_mut(&name).and_then(Item::as_value_mut) else {
        table.insert(&name, Item::Value(new));
        return;
    };
    let mut decor = std::mem::take(old.decor_mut());
    let after = decor.suffix().and_then(|suffix| suffix.as_str()).unwrap_or("");
    let comment = after.trim_start_matches(' ');
    if comment.starts_with('#') {
        let column = old.to_string().len() + after.len() - comment.len();
        let gap = column.saturating_sub(new.to_string().len()).max(1);
        decor.set_suffix(format!("{:gap$}{comment}", ""));
    }
    *new.decor_mut() = decor;
    *old = new;
}

pub(super) fn as_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Number(number) => (*number as i64).into(),
        Value::Flag(flag) => (*flag).into(),
        Value::Word(_) | Value::Text(_) => value.to_string().into(),
        Value::Cell(cell) => Array::from_iter([cell.col, cell.row].map(i64::from)).into(),
        Value::Cells(cells) => {
            cells.iter().map(|&cell| as_toml(&Value::Cell(cell))).collect::<Array>().into()
        }
        Value::Numbers(numbers) => numbers.iter().map(|&number| number as i64).collect::<Array>().into(),
    }
}
