//! The settings of a game: their names, ranges and defaults, and their validated form, [`Rules`].

mod enlist;
mod key;
mod kind;
mod overruled;
mod roster;
mod settings;
mod table;
mod value;

use std::ops::Deref;
use std::sync::Arc;

pub use kind::NpcKind;
pub use roster::NpcRules;
pub use settings::Settings;
pub use table::{BoardKind, ChaseRule, ContactRule, DamageRule, Key, KindKey, Values};
pub use value::{Domain, Value};

use self::roster::Roster;
use crate::error::{Error, Result};
use crate::game::board::{Cell, Level};
use crate::text::grouped;

/// Everything that decides a game, apart from its seed and its bot. Read the settings as fields: `rules.sight`.
/// Those of `npc` are the ordinary NPCs'; [`npc`](Self::npc) has any one's.
#[derive(Clone, Debug)]
pub struct Rules {
    values: Values,
    settings: Settings,
    level: Option<Arc<Level>>,
    roster: Roster,
}

impl Rules {
    /// Fills in the defaults and checks the settings against each other.
    /// `level` is the one that they name, with `board.start` and `board.goal` applied.
    pub(crate) fn new(given: &Settings, level: Option<Arc<Level>>) -> Result<Self> {
        let mut settings = given.clone();
        if let Some(level) = &level {
            settings.put(Key::Width, Value::Number(level.board().width().into()));
            settings.put(Key::Height, Value::Number(level.board().height().into()));
        }
        for &key in Key::ALL {
            if settings.get(key).is_none() {
                settings.put(key, default_value(key, &settings, level.as_deref()));
            }
        }
        let values = Values::new(|key| settings[key].clone());
        for &key in Key::ALL.iter().filter(|&&key| !values.uses(key, given)) {
            settings.remove(key);
        }
        let mut rules = Self { roster: Roster::without_kinds(&values), values, settings, level };
        rules.check()?;
        enlist::enlist(&mut rules.roster, &mut rules.settings, rules.level.as_deref())?;
        Ok(rules)
    }

    /// Every setting that applies, with defaults filled in.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The fixed level, if the board is not generated.
    pub fn level(&self) -> Option<&Arc<Level>> {
        self.level.as_ref()
    }

    fn check(&self) -> Result<()> {
        let refuse = |key, cause: String, help: String| {
            Err(Error::input(cause).at(self.settings.place(key)).help(help))
        };
        let (size, cells) = (format!("{}×{}", self.width, self.height), self.cell_count());
        if self.npc_count as usize > enlist::MAX_NPCS {
            let cause = format!("the level marks {} spawns", grouped(self.npc_count.into()));
            return refuse(Key::File, cause, format!("set npc.count to {}", Key::NpcCount.domain()));
        }
        if self.board_kind == BoardKind::Obstacles && u64::from(self.obstacles) > cells {
            let cause =
                format!("`board.obstacles` is {}, more than the cells of a {size} board", self.obstacles);
            return refuse(
                Key::Obstacles,
                cause,
                format!("set board.obstacles to {}", Domain::Number(0, cells)),
            );
        }
        for (key, cell) in [(Key::Start, self.start), (Key::Goal, self.goal)] {
            if cell.col >= self.width || cell.row >= self.height {
                let last = Cell::new(self.width - 1, self.height - 1);
                let cause = format!("`{key}` is {cell}, outside the {size} board");
                return refuse(key, cause, format!("cells are [col, row], from [0, 0] to {last}"));
            }
        }
        if self.start == self.goal {
            let key = if self.settings.place(Key::Goal).is_some() { Key::Goal } else { Key::Start };
            let cause = format!("the start and the goal are both {}", self.start);
            return refuse(key, cause, "change board.start or board.goal".to_owned());
        }
        Ok(())
    }
}

impl Deref for Rules {
    type Target = Values;

    #[inline(always)]
    fn deref(&self) -> &Values {
        &self.values
    }
}

impl Values {
    /// The board's width times its height.
    pub fn cell_count(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// How far apart an NPC and the player may be, and still be in contact.
    #[inline(always)]
    pub fn reach(&self) -> u16 {
        u16::from(self.contact == ContactRule::Touch)
    }

    /// Whether a setting has any bearing on these rules.
    fn uses(&self, key: Key, given: &Settings) -> bool {
        let on_level = self.board_kind == BoardKind::File;
        match key {
            Key::Obstacles => self.board_kind == BoardKind::Obstacles,
            _ if key.describes_level() => on_level && given.get(key).is_some(),
            // A level may have several goals, which this one cell would replace.
            Key::Start | Key::Goal => !on_level || given.get(key).is_some(),
            Key::Periods => !self.periods.is_empty(),
            _ => true,
        }
    }
}

/// A key's default. `earlier` has a value for every key above it in the table.
fn default_value(key: Key, earlier: &Settings, level: Option<&Level>) -> Value {
    let number =
        |key| earlier.get(key).and_then(Value::as_number).expect("a default follows from earlier keys");
    match (key, level) {
        (Key::Start, Some(level)) => Value::Cell(level.board().start()),
        (Key::Start, None) => Value::Cell(Cell::new(0, 0)),
        (Key::Goal, Some(level)) => Value::Cell(level.board().goals()[0]),
        (Key::Goal, None) => {
            Value::Cell(Cell::new(number(Key::Width) as u16 - 1, number(Key::Height) as u16 - 1))
        }
        (Key::NpcCount, Some(level)) => Value::Number(level.spawns().len() as u64),
        (Key::Periods, Some(level)) => Value::Numbers(level.periods().to_vec()),
        (Key::TimeLimitMs, _) => {
            Value::Number((4 * number(Key::Width) * number(Key::Height) * number(Key::StepMs)).max(300_000))
        }
        _ => key.fixed_default().expect("every other default stands in the table"),
    }
}
