//! Boards with things marked on them, which pages draw and terminals spell in characters.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::analysis::sorting::distinct;
use crate::game::board::{Board, Cell};
use crate::game::engine::Tick;
use crate::game::replay::Recording;
use crate::game::rules::{NpcKind, Rules};

/// Some exhibits under one title.
pub(crate) struct Gallery<'a> {
    pub title: &'static str,
    pub note: String,
    pub exhibits: Vec<Exhibit<'a>>,
}

/// A board, and what is said about it.
pub(crate) struct Exhibit<'a> {
    pub title: String,
    pub sentences: Vec<String>,
    pub rules: &'a Rules,
    pub board: &'a Board,
    /// What must be in view where the whole board does not fit.
    pub focus: Cell,
    /// Whether only the cells around the focus matter.
    pub is_close: bool,
    pub hearts_lost: Option<&'a BTreeMap<Cell, u64>>,
    pub lines: Vec<Line>,
    /// Later ones cover earlier ones.
    pub marks: Vec<Mark>,
    pub games: Vec<Showing<'a>>,
}

/// A way across a board.
#[derive(Clone)]
pub(crate) struct Line {
    /// What a terminal puts on its cells. A page chooses a colour and dashes by it.
    pub sign: char,
    pub name: String,
    pub cells: Vec<Cell>,
}

/// Something on a cell.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub kind: MarkKind,
    pub at: Cell,
    /// The number that it shows.
    pub npc: Option<u16>,
    /// The kind of the NPC that it stands for, if that has one.
    pub npc_kind: Option<NpcKind>,
}

/// In the order of a legend.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum MarkKind {
    Npc,
    Culprit,
    Hit,
    Player,
    Removed,
    Moved,
    Opened,
    Closed,
}

/// A game to watch, from some tick on.
pub(crate) struct Showing<'a> {
    pub title: &'static str,
    pub recording: &'a Recording,
    pub from: Tick,
    /// What shows it in a terminal, or nothing.
    pub command: String,
}

impl<'a> Exhibit<'a> {
    /// A whole board with nothing on it.
    pub fn new(title: String, rules: &'a Rules, board: &'a Board) -> Self {
        let (sentences, hearts_lost, lines, marks, games) = Default::default();
        let focus = board.start();
        Self { title, sentences, rules, board, focus, is_close: false, hearts_lost, lines, marks, games }
    }

    /// The kinds of its marks, each once. A kind of NPC has its own entry in a legend, so it does not count here.
    pub fn mark_kinds(&self) -> Vec<MarkKind> {
        let plain = self.marks.iter().filter(|mark| mark.kind != MarkKind::Npc || mark.npc_kind.is_none());
        distinct(plain.map(|mark| mark.kind))
    }
}

impl Mark {
    /// One for each NPC whose spawn is the same in every game, in index order.
    pub fn spawns(rules: &Rules) -> Vec<Self> {
        let mark = |npc| Some(MarkKind::Npc.on(rules.fixed_spawn(npc)?, None).of(rules.npc(npc).kind));
        (0..rules.npc_total()).filter_map(mark).collect()
    }

    /// This mark for an NPC of a kind.
    pub const fn of(self, npc_kind: Option<NpcKind>) -> Self {
        Self { npc_kind, ..self }
    }
}

impl MarkKind {
    /// What a legend says.
    pub const fn meaning(self) -> &'static str {
        match self {
            Self::Npc => "NPC",
            Self::Culprit => "the NPC that hits",
            Self::Player => "the player",
            Self::Hit => "the hit",
            Self::Removed => "NPC taken from here",
            Self::Moved => "NPC moved here",
            Self::Opened => "opened",
            Self::Closed => "closed",
        }
    }

    pub const fn on(self, at: Cell, npc: Option<u16>) -> Mark {
        Mark { kind: self, at, npc, npc_kind: None }
    }
}
