//! The one table of settings, which parsing, `--set`, `--vary`, help and the manual all follow.

use super::NpcKind;
use super::value::{Domain, FromValue, Value};
use crate::game::board::{Cell, MAX_SIDE};

/// Declares a setting's choices as an enum, with the word for each.
macro_rules! choices {
    ($(#[doc = $doc:literal])* $name:ident { $(#[doc = $meaning:literal] $choice:ident = $word:literal,)* }) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $(#[doc = $meaning] $choice,)* }

        impl $name {
            const DOMAIN: Domain = Domain::Choice(&[$($word),*]);
        }

        impl FromValue for $name {
            fn from_value(value: &Value) -> Self {
                match value {
                    $(Value::Word($word) => Self::$choice,)*
                    _ => unreachable!("{value:?} is outside its setting's domain"),
                }
            }
        }
    };
}

/// Declares every setting once, and from that its [`Key`], its row and its typed field in [`Values`].
macro_rules! settings {
    ($(#[doc = $meaning:literal] $key:ident $name:literal, $field:ident: $type:ty, $domain:expr, $default:expr;)*) => {
        /// The name of a setting.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = $meaning] $key,)*
            /// A setting of a kind of NPC: `npc.kind.NAME.KEY`.
            OfKind(NpcKind, KindKey),
        }

        impl Key {
            /// Every setting, in the manual's order, apart from those of [kinds](NpcKind::keys).
            pub const ALL: &[Self] = &[$(Self::$key),*];

            pub(super) fn row(self) -> Row {
                match self {
                    $(Self::$key => Row { name: $name, meaning: $meaning, domain: $domain, default: $default },)*
                    Self::OfKind(kind, key) => Row { name: kind.name_of(key), ..key.row() },
                }
            }
        }

        /// Every setting's value, typed. [`Rules`](super::Rules) dereferences to this.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Values { $(#[doc = $meaning] pub $field: $type,)* }

        impl Values {
            pub(super) fn new(value: impl Fn(Key) -> Value) -> Self {
                Self { $($field: FromValue::from_value(&value(Key::$key)),)* }
            }
        }
    };
}

/// Declares every setting of a kind of NPC.
macro_rules! kind_settings {
    ($(#[doc = $meaning:literal] $key:ident $name:literal, $domain:expr, $default:expr;)*) => {
        /// The last part of the name of a kind's setting.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum KindKey { $(#[doc = $meaning] $key,)* }

        impl KindKey {
            /// Every one, in the manual's order.
            pub const ALL: &[Self] = &[$(Self::$key),*];

            pub(super) fn row(self) -> Row {
                match self {
                    $(Self::$key => Row { name: $name, meaning: $meaning, domain: $domain, default: $default },)*
                }
            }
        }
    };
}

pub(super) struct Row {
    pub name: &'static str,
    pub meaning: &'static str,
    pub domain: Domain,
    pub default: Default,
}

/// What a setting is when nobody gives it.
pub(super) enum Default {
    /// This value, as a user would type it.
    Is(&'static str),
    /// A value that follows from other settings, as described.
    Follows(&'static str),
}
use Default::{Follows, Is};

const SIDE: u64 = MAX_SIDE as u64;
const MINUTE: u64 = 60_000;

settings! {
    /// How the board is made.
    BoardKind "board.kind", board_kind: BoardKind, BoardKind::DOMAIN, Is("obstacles");
    /// The number of columns.
    Width "board.width", width: u16, Domain::Number(2, SIDE), Is("30");
    /// The number of rows.
    Height "board.height", height: u16, Domain::Number(2, SIDE), Is("15");
    /// Obstacle draws, with replacement; at most the number of cells.
    Obstacles "board.obstacles", obstacles: u32, Domain::Number(0, SIDE * SIDE), Is("100");
    /// A level file, relative to the scenario.
    File "board.file", file: String, Domain::Text, Is("");
    /// A level drawn in place, in the notation of text level files.
    Grid "board.grid", grid: String, Domain::Text, Is("");
    /// The layer of a Tiled or LDtk map that holds the walls.
    WallLayer "board.wall_layer", wall_layer: String, Domain::Text, Is("");
    /// The level of an LDtk project, by its name or its number from 1.
    Level "board.level", level_name: String, Domain::Text, Is("");
    /// The signs, numbers or tile ids of a level that are walls, as in X,Y or 5..9.
    WallSigns "board.signs.wall", wall_signs: String, Domain::Text, Is("");
    /// The signs that are floor.
    FloorSigns "board.signs.floor", floor_signs: String, Domain::Text, Is("");
    /// The signs that mark the start.
    StartSigns "board.signs.start", start_signs: String, Domain::Text, Is("");
    /// The signs that mark a goal.
    GoalSigns "board.signs.goal", goal_signs: String, Domain::Text, Is("");
    /// The signs that mark a spawn.
    SpawnSigns "board.signs.spawn", spawn_signs: String, Domain::Text, Is("");
    /// Whether a map's enemies keep their kinds, own values and patrols, even if no kind is declared.
    LevelKinds "board.npc_kinds", level_kinds: bool, Domain::Flag, Is("false");
    /// Where the player begins.
    Start "board.start", start: Cell, Domain::Cell, Follows("the top left, or a level's own");
    /// The cell that wins the game.
    Goal "board.goal", goal: Cell, Domain::Cell, Follows("the bottom right, or a level's own");
    /// The player's hearts at the start.
    Hearts "player.hearts", hearts: u8, Domain::Number(1, 255), Is("3");
    /// The least time between the player's actions.
    StepMs "player.step_ms", step_ms: u64, Domain::Number(1, MINUTE), Is("150");
    /// How long the player is safe after a hit.
    InvincibleMs "player.invincible_ms", invincible_ms: u64, Domain::Number(1, MINUTE), Is("400");
    /// The number of ordinary NPCs. On a level the default is its number of marked spawns.
    NpcCount "npc.count", npc_count: u32, Domain::Number(0, super::enlist::MAX_NPCS as u64), Is("15");
    /// Sets the NPCs' think periods, which average 100 ms more than this.
    MoveMs "npc.move_ms", move_ms: u64, Domain::Number(0, MINUTE), Is("500");
    /// Fixed think periods for the first NPCs, in place of drawn ones.
    Periods "npc.periods", periods: Vec<u64>, Domain::Numbers(100, 100 + 2 * MINUTE), Is("");
    /// The time between the steps of a chase.
    ChaseMs "npc.chase_ms", chase_ms: u64, Domain::Number(1, MINUTE), Is("200");
    /// How far an NPC sees; 2 is a 5×5 square.
    Sight "npc.sight", sight: u16, Domain::Number(0, SIDE), Is("2");
    /// How far from home an NPC wanders.
    Leash "npc.leash", leash: Option<u16>, Domain::NumberOrNone(SIDE), Is("2");
    /// Whether NPCs spawn only away from the goal.
    ClearGoal "npc.clear_goal", clear_goal: bool, Domain::Flag, Is("true");
    /// Whether an NPC finishes a chase before it thinks again.
    Chase "rules.chase", chase: ChaseRule, ChaseRule::DOMAIN, Is("committed");
    /// How near an NPC must be to hit.
    Contact "rules.contact", contact: ContactRule, ContactRule::DOMAIN, Is("cell");
    /// How many hearts a hit takes.
    Damage "rules.damage", damage: DamageRule, DamageRule::DOMAIN, Is("once");
    /// The tick at which a game ends as a timeout.
    TimeLimitMs "rules.time_limit_ms", time_limit_ms: u64, Domain::Number(1, 100_000_000_000_000),
        Follows("the larger of 300,000 and 4 × cells × step_ms");
}

kind_settings! {
    /// The number of NPCs of this kind.
    Count "count", Key::NpcCount.domain(), Follows("the number of its own spawn cells");
    /// Sets their think periods.
    MoveMs "move_ms", Key::MoveMs.domain(), Follows("npc.move_ms");
    /// Fixed think periods for the first of them.
    Periods "periods", Key::Periods.domain(), Is("");
    /// The time between the steps of their chases.
    ChaseMs "chase_ms", Key::ChaseMs.domain(), Follows("npc.chase_ms");
    /// How far they see.
    Sight "sight", Key::Sight.domain(), Follows("npc.sight");
    /// How far from home they wander.
    Leash "leash", Key::Leash.domain(), Follows("npc.leash");
    /// Their own spawn cells on a level.
    At "at", Domain::Cells, Is("");
    /// The sign that marks their spawn cells in a level.
    Sign "sign", Domain::Text, Is("");
    /// The waypoints that they walk in place of wandering, on a level.
    Patrol "patrol", Domain::Cells, Is("");
}

choices! {
    /// How the board is made.
    BoardKind {
        /// An open field with scattered obstacles.
        Obstacles = "obstacles",
        /// A perfect maze with thin walls.
        Maze = "maze",
        /// A level, from `board.file` or `board.grid`.
        File = "file",
    }
}

choices! {
    /// What an NPC does while a chase runs.
    ChaseRule {
        /// It finishes its route before it thinks again.
        Committed = "committed",
        /// It thinks on, and each sighting starts one more chase.
        Overlapping = "overlapping",
    }
}

choices! {
    /// How near an NPC must be to hit.
    ContactRule {
        /// On the player's cell.
        Cell = "cell",
        /// On the player's cell or any of the eight around it.
        Touch = "touch",
    }
}

choices! {
    /// How many hearts a hit takes.
    DamageRule {
        /// One.
        Once = "once",
        /// One for each NPC in contact.
        PerNpc = "per-npc",
    }
}
