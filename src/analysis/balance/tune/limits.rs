//! What one difficulty may become: its bounds, narrowed by the table's order and by a level's drawn NPCs.

use super::bounds::rises_with_difficulty;
use super::space::{Ladder, Space};
use super::{Cause, Tuned, Tuner};
use crate::analysis::balance::axis::value_in_use;
use crate::error::{Error, Result};
use crate::game::rules::{Key, Rules, Value};

/// Another difficulty's value for a key, whether that is an upper limit, and the difficulty's name.
type Neighbour<'a> = (Value, bool, &'a str);

impl Tuner {
    /// The box of the difficulty at `place`, given those that are `done` and those that stay as they are.
    pub(super) fn space(&self, place: usize, target: f64, done: &[Tuned]) -> Result<Space> {
        let all = self.scenario.difficulties();
        let mut table = all.iter().map(|row| self.rules_of(row)).collect::<Result<Vec<_>>>()?;
        let (name, own, mut ladders) = (&all[place].name, table[place].clone(), Vec::new());
        table.retain(|other| share_a_board(&own, other));
        for (index, bounds) in self.options.vary.iter().enumerate() {
            let (key, present) = (bounds.key, self.present(&all[place], bounds.key)?);
            if bounds.is_usual() && present.as_number().is_none() {
                let cause = format!("`{key}` is {present} in `{name}`, and a tuned value is always a number");
                return Err(Error::input(cause).help(format!("to replace it, give values: {key}=LOW..HIGH")));
            }
            let mut ladder = Ladder::new(key, bounds.values(&table), present.as_number());
            if let Some(level) =
                own.level().filter(|_| key.ordinary() == Key::NpcCount && !self.are_keys_named)
            {
                let of_kind = |kind| own.posts().iter().filter(|post| post.kind == kind).count();
                ladder.keep_drawn_npcs(
                    size(&present).min(key.kind().map_or(level.spawns().len(), of_kind) as u64),
                );
            }
            let neighbours =
                if self.options.unordered { vec![] } else { self.neighbours(place, target, index, done)? };
            for (value, is_upper, other) in neighbours {
                if !ladder.narrow(size(&value), is_upper, Cause::Order(other.to_owned())) {
                    let cause = format!(
                        "no allowed `{key}` keeps `{name}` in order with `{other}`, which has {value}"
                    );
                    return Err(Error::input(cause).help("widen its bounds, or give --unordered"));
                }
            }
            ladders.push(ladder);
        }
        Ok(Space { ladders })
    }

    /// The difficulties on the same board that the key of this `index` may not pass.
    fn neighbours<'a>(
        &'a self,
        place: usize,
        target: f64,
        index: usize,
        done: &'a [Tuned],
    ) -> Result<Vec<Neighbour<'a>>> {
        let (row, key, mut found) = (&self.scenario.difficulties()[place], self.keys[index], Vec::new());
        let (own, present, rises) =
            (self.rules_of(row)?, self.present(row, key)?, rises_with_difficulty(key));
        for easier in done.iter().filter(|other| other.target > target) {
            if share_a_board(&own, &*self.rules_of(self.scenario.difficulty(&easier.name)?)?) {
                found.push((Value::Number(easier.new[index]), !rises, &*easier.name));
            }
        }
        for (at, other) in self.left_alone() {
            let rules = self.rules_of(other)?;
            let Some(value) = value_in_use(&rules, key).filter(|_| share_a_board(&own, &rules)) else {
                continue;
            };
            let is_upper = other.target_win_rate.map_or(at > place, |rate| rate < target) == rises;
            // A difficulty that is left alone holds only an order that the table already has.
            let (lower, upper) = if is_upper { (&present, value) } else { (value, &present) };
            if size(lower) <= size(upper) {
                found.push((value.clone(), is_upper, &other.name));
            }
        }
        Ok(found)
    }
}

/// Whether both are fields, or mazes, or the same level. A value on one map says nothing of another.
fn share_a_board(a: &Rules, b: &Rules) -> bool {
    [Key::BoardKind, Key::File, Key::Grid]
        .into_iter()
        .all(|key| a.settings().get(key) == b.settings().get(key))
}

/// No leash at all is longer than any.
fn size(value: &Value) -> u64 {
    value.as_number().unwrap_or(u64::MAX)
}
