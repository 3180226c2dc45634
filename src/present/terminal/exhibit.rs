//! An exhibit in characters.

use crate::formats::output::{Picture, Style, Window};
use crate::game::board::Cell;
use crate::present::cast::{Looks, PATROL_SIGN, Troop, WAYPOINT_SIGN, draw_patrols};
use crate::present::exhibit::{Exhibit, Mark, MarkKind};

/// The sentences, the picture and its legend.
pub(super) fn lines(exhibit: &Exhibit, looks: &Looks, width: Option<usize>) -> Vec<String> {
    let (board, style) = (exhibit.board, Style::of(exhibit.board));
    let (characters, lines) = match exhibit.is_close {
        true => (33, 11),
        false => (width.unwrap_or(100).clamp(22, 200) as u16 - 2, 35),
    };
    let (cols, rows) = style.cells_in(characters, lines);
    let window = Window::around(board, exhibit.focus, cols, rows);
    let [corner, _] = window.corners();
    let picture = Picture::new(board, style, window);
    let mut rows = picture.lines().to_vec();
    // A cell has room for two characters.
    let mut put = |cell: Cell, text: &str| {
        if let Some((character, line)) = picture.position(cell) {
            rows[line][character..character + 2]
                .iter_mut()
                .zip(format!("{text:2}").chars())
                .for_each(|(a, b)| *a = b);
        }
    };
    let mut legend = Vec::new();
    if let Some((hearts_lost, &most)) =
        exhibit.hearts_lost.and_then(|lost| Some((lost, lost.values().max()?)))
    {
        for (&cell, &lost) in hearts_lost.iter().filter(|&(_, &lost)| 10 * lost >= most) {
            put(cell, if 2 * lost >= most { "X" } else { "x" });
        }
        legend.push("X at least half the worst cell's losses, x a tenth".to_owned());
    }
    for line in exhibit.lines.iter().rev() {
        let between_ends = line.cells.iter().filter(|&&cell| cell != board.start() && !board.is_goal(cell));
        between_ends.for_each(|&cell| put(cell, &line.sign.to_string()));
    }
    exhibit.marks.iter().for_each(|mark| put(mark.at, &text_of(mark, looks)));
    legend.extend(exhibit.lines.iter().map(|line| match rows.iter().any(|row| row.contains(&line.sign)) {
        true => format!("{} {}", line.sign, line.name),
        false => format!("{} lies under the others", line.name),
    }));
    let has_numbers = exhibit.marks.iter().any(|mark| mark.kind == MarkKind::Npc && mark.npc.is_some());
    legend.extend(exhibit.mark_kinds().into_iter().map(|kind| match kind {
        MarkKind::Npc if has_numbers => "numbers are NPCs".to_owned(),
        _ => format!("{} {}", sign(kind), kind.meaning()),
    }));
    for troop in Troop::all(exhibit.rules).iter().filter(|troop| troop.kind.is_some()) {
        let is_shown = |mark: &&Mark| mark.npc_kind == troop.kind && picture.position(mark.at).is_some();
        let marks = Vec::from_iter(exhibit.marks.iter().filter(is_shown));
        let numbers = Vec::from_iter(marks.iter().filter_map(|mark| mark.npc.map(|npc| npc.to_string())));
        let numbers = match numbers.len() {
            0 => String::new(),
            1 => format!(" (NPC {})", numbers[0]),
            _ => format!(" (NPCs {})", numbers.join(", ")),
        };
        let entry = format!("{} {}{numbers}", looks.letter(troop.kind), troop.name());
        legend.extend((!marks.is_empty()).then_some(entry));
    }
    draw_patrols(&mut rows, &picture, exhibit.rules, board);
    for (sign, meaning) in [(PATROL_SIGN, "patrol"), (WAYPOINT_SIGN, "waypoint")] {
        legend.extend(rows.iter().any(|row| row.contains(&sign)).then(|| format!("{sign} {meaning}")));
    }
    legend.extend((corner != Cell::new(0, 0)).then(|| format!("the top left is {corner}")));
    let rows = rows.iter().map(String::from_iter);
    exhibit.sentences.iter().cloned().chain(rows).chain([legend.join("; ")]).collect()
}

/// At most two characters. Where a number leaves no room for the letter of its kind, the legend tells that.
fn text_of(mark: &Mark, looks: &Looks) -> String {
    let letter = looks.of(mark.npc_kind).map(|look| look.letter);
    match (mark.kind, letter, mark.npc) {
        (MarkKind::Npc, Some(letter), Some(npc @ ..10)) => format!("{letter}{npc}"),
        (MarkKind::Npc, _, Some(npc @ ..100)) => npc.to_string(),
        (MarkKind::Npc, Some(letter), _) => letter.to_string(),
        (kind, ..) => sign(kind).chars().chain(letter).collect(),
    }
}

const fn sign(kind: MarkKind) -> &'static str {
    match kind {
        MarkKind::Npc => "N",
        MarkKind::Culprit => "C",
        MarkKind::Player => "@",
        MarkKind::Hit => "X",
        MarkKind::Removed => "-",
        MarkKind::Moved => "+",
        MarkKind::Opened => "[]",
        MarkKind::Closed => "##",
    }
}
