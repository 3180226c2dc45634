//! What goes into a game and what comes out: actions, events and results.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::board::{Cell, Direction};

/// A moment of a game. One tick is one millisecond.
pub type Tick = u64;

/// What the player does when its turn comes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Action {
    /// Steps through an open side, or bumps into a closed one.
    Go(Direction),
    /// Stays.
    #[default]
    Wait,
}

impl Action {
    /// All five: up, right, down, left, wait.
    pub const ALL: [Self; 5] = [
        Self::Go(Direction::Up),
        Self::Go(Direction::Right),
        Self::Go(Direction::Down),
        Self::Go(Direction::Left),
        Self::Wait,
    ];

    /// Its place in [`ALL`](Self::ALL).
    #[inline]
    pub const fn index(self) -> usize {
        if let Self::Go(direction) = self { direction as usize } else { 4 }
    }
}

/// Goes in the direction, or waits if there is none.
impl From<Option<Direction>> for Action {
    #[inline(always)]
    fn from(direction: Option<Direction>) -> Self {
        direction.map_or(Self::Wait, Self::Go)
    }
}

/// What the player makes of a tick at which it may act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Act(Action),
    /// Lets this many milliseconds pass, and chooses again.
    PutOff(Tick),
    /// Acts, and then puts the next action off until this tick, which saves a pass over the NPCs.
    ActAndRest(Action, Tick),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The player reached a goal.
    Win,
    /// The player lost the last heart.
    Loss,
    /// The time limit came first.
    Timeout,
    /// An outside bot failed.
    Error,
    /// A person left the game. No bot's game ends so.
    Abandoned,
}

impl Outcome {
    /// All four that a bot's game can have, in the order of a summary's columns.
    pub const ALL: [Self; 4] = [Self::Win, Self::Loss, Self::Timeout, Self::Error];

    /// The word that files use.
    pub const fn name(self) -> &'static str {
        ["win", "loss", "timeout", "error", "abandoned"][self as usize]
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Which events a game reports. It plays the same whatever is chosen, but faster with less.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// None.
    #[default]
    Nothing,
    /// The player's moves, bumps and hits, and the end.
    Player,
    /// Those, and all that the NPCs do.
    Everything,
}

/// Something that happened. Its JSON form is a line of a trace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// When.
    pub t: Tick,
    /// What.
    #[serde(flatten)]
    pub kind: EventKind,
}

/// What happened. `npc` is an index, and `to` the cell arrived at.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are explained with their variants")]
pub enum EventKind {
    /// The player stepped.
    Move { to: Cell },
    /// The player walked into a closed side.
    Bump { direction: Direction },
    /// An NPC wandered. One that stays has no event.
    Wander { npc: u16, to: Cell },
    /// An NPC saw the player.
    Spot { npc: u16 },
    /// An NPC took a step of a chase.
    Chase { npc: u16, to: Cell },
    /// The player was hit by the `npcs` in contact, and has `hearts` left. A stored trace may not name the NPCs.
    #[non_exhaustive]
    Hit {
        hearts: u8,
        #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
        npcs: Box<[u16]>,
    },
    /// The game ended, with these figures.
    #[non_exhaustive]
    End { outcome: Outcome, steps: u64, hearts: u8, chases: u64 },
}

impl EventKind {
    /// The NPC that did it, if one did.
    #[inline]
    pub fn npc(&self) -> Option<u16> {
        match *self {
            Self::Wander { npc, .. } | Self::Spot { npc } | Self::Chase { npc, .. } => Some(npc),
            _ => None,
        }
    }
}

/// The figures of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameResult {
    /// How it ended.
    pub outcome: Outcome,
    /// The tick at which it ended.
    pub time_ms: Tick,
    /// The player's moves through open sides.
    pub steps: u64,
    /// The hearts left.
    pub hearts: u8,
    /// How often an NPC spotted the player.
    pub chases: u64,
    /// The player's moves into closed sides.
    pub bumps: u64,
    /// The player's entries into dead ends.
    pub dead_ends: u64,
    /// Where the player stood at the end.
    pub end: Cell,
}
