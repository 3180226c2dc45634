//! The kinds of NPC on a screen: their letters, colours and patrols, and their part of the legend.

use std::collections::BTreeMap;

use mazesim::present::cast::{Looks, PATROL_SIGN, WAYPOINT_SIGN, patrolled};
use mazesim::{Board, Cell, NpcKind, Rules};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::theme;

/// What is worked out once for a game.
pub struct Cast {
    looks: Looks,
    kinds: Vec<NpcKind>,
    pub has_ordinary_npcs: bool,
    patrolled: BTreeMap<Cell, (char, Option<NpcKind>)>,
}

impl Cast {
    pub fn new(rules: &Rules, board: &Board, looks: Looks) -> Self {
        let has_ordinary_npcs = rules.npcs().any(|npc| npc.kind.is_none());
        Self { looks, kinds: rules.kinds(), has_ordinary_npcs, patrolled: patrolled(rules, board) }
    }

    pub fn letter(&self, kind: Option<NpcKind>) -> char {
        self.looks.letter(kind)
    }

    pub fn style(&self, kind: Option<NpcKind>) -> Style {
        self.looks.of(kind).map_or(theme::NPC, |look| theme::KINDS[look.place % theme::KINDS.len()])
    }

    /// The sign beside a cell, if a patrol leads over it.
    pub fn patrol_at(&self, cell: Cell) -> Option<(char, Style)> {
        self.patrolled.get(&cell).map(|&(sign, kind)| (sign, self.style(kind).not_bold()))
    }

    /// At most `most` lines, which count the entries that have no room. A game without kinds has none.
    pub fn legend(&self, width: u16, most: u16) -> Vec<Line<'static>> {
        const ROOM_TO_COUNT: usize = "  +100 more".len();
        let kinds =
            self.kinds.iter().map(|&kind| (self.letter(Some(kind)), self.style(Some(kind)), kind.name()));
        let patrols = [(PATROL_SIGN, theme::STRONG, "patrol"), (WAYPOINT_SIGN, theme::STRONG, "waypoint")];
        let entries = Vec::from_iter(kinds.chain(patrols.into_iter().filter(|_| !self.patrolled.is_empty())));
        let mut lines: Vec<Line> = Vec::new();
        for (index, &(sign, style, name)) in entries.iter().enumerate() {
            let entry =
                [Span::styled(sign.to_string(), style), Span::styled(format!(" {name}  "), theme::QUIET)];
            let is_last_line = lines.len() >= most.into();
            let kinds_left = self.kinds.len().saturating_sub(index);
            let kept_free = if is_last_line && kinds_left > 1 { ROOM_TO_COUNT } else { 0 };
            let needed = entry.iter().map(Span::width).sum::<usize>() + kept_free;
            match lines.last_mut() {
                Some(line) if line.width() + needed <= usize::from(width) + 2 => line.extend(entry),
                Some(line) if is_last_line => {
                    line.extend(
                        (kinds_left > 0).then(|| Span::styled(format!("+{kinds_left} more"), theme::QUIET)),
                    );
                    break;
                }
                _ => lines.push(Line::from_iter(entry)),
            }
        }
        lines
    }
}
