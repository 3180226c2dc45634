//! The layout around a game: title and score above the board, status and keys below it.

use mazesim::analysis::sorting::distinct;
use mazesim::game::replay::{Moment, Mood};
use mazesim::present::cast::npc_name;
use mazesim::text::{counted, printable, seconds};
use mazesim::{Cell, NpcKind, Rules};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::{Arena, Card, Keys, key_line, theme};

const SMALLEST: Size = Size::new(20, 10);
/// The lines around a small board are still this wide.
const TEXT_WIDTH: u16 = 62;
/// Title, score, status and keys.
const TEXT_LINES: u16 = 4;
/// Kept free below the page for a card, where the screen is high enough.
const CARD_LINES: u16 = 8;

/// One frame of a game.
pub struct Stage<'a> {
    pub moment: Moment<'a>,
    /// The parts of the title, the most telling first.
    pub title: &'a [String],
    /// Makes the line under the board, for a width.
    pub status: &'a dyn Fn(u16) -> Line<'static>,
    pub keys: &'a Keys,
    pub card: Option<Card>,
}

impl Stage<'_> {
    pub fn draw(self, arena: &mut Arena, buffer: &mut Buffer) {
        let screen = buffer.area;
        if screen.width < SMALLEST.width || screen.height < SMALLEST.height {
            let plea =
                format!("Enlarge the window to {}×{}, or quit with q", SMALLEST.width, SMALLEST.height);
            return Paragraph::new(plea).wrap(Wrap { trim: true }).render(screen, buffer);
        }
        // Nobody can guess what a kind's letter stands for, so the board makes room for these lines.
        let kinds = arena.cast.legend(TEXT_WIDTH.min(screen.width), screen.height / 6);
        let room = screen.height - TEXT_LINES - kinds.len() as u16;
        let shot = arena.frame(self.moment, Size::new(screen.width, room));
        let size = shot.size();
        let spare = room - size.height;
        let (legend, gap) = (u16::from(spare >= 1), u16::from(spare >= 3));
        let heights = [1, gap, 1, size.height, legend, kinds.len() as u16, gap, 1, 1];
        let width = size.width.max(TEXT_WIDTH);
        let height: u16 = heights.iter().sum();
        let page = Rect { y: (screen.height - height).saturating_sub(CARD_LINES) / 2, height, ..screen };
        let page = page.centered_horizontally(Constraint::Length(width));
        let [title, _, score, middle, legend, cast, _, status, keys] =
            page.layout(&Layout::vertical(heights));

        let board = middle.centered_horizontally(Constraint::Length(size.width));
        shot.draw(board, buffer);
        let whereabouts = (!shot.is_whole()).then(|| self.whereabouts());
        both_ends(self.title_line(), whereabouts.unwrap_or_default(), title, buffer);
        both_ends(self.hearts(), self.score(), score, buffer);
        self.legend(legend.width, arena.cast.has_ordinary_npcs).render(legend, buffer);
        Paragraph::new(kinds).render(cast, buffer);
        (self.status)(status.width).render(status, buffer);
        key_line(self.keys, keys.width).render(keys, buffer);

        let player = shot.position(self.moment.player(), board).unwrap_or_default();
        if let Some(mood) = self.moment.mood() {
            speak(mood, player, middle, buffer);
        }
        if let Some(card) = self.card {
            let place = place_of_card(card.size(), screen, page, middle.union(legend), player);
            card.draw(place, buffer);
        }
    }

    fn title_line(&self) -> Line<'static> {
        let parts = self.title.iter().enumerate().flat_map(|(index, part)| {
            let style = if index == 0 { theme::STRONG } else { theme::QUIET };
            [Span::styled(" · ", theme::FAINT), Span::styled(printable(part).into_owned(), style)]
        });
        Line::from_iter(parts.skip(1))
    }

    /// Where the player is on a board that scrolls, and which way the nearest goal lies.
    fn whereabouts(&self) -> Line<'static> {
        const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '✓', '→'], ['↙', '↓', '↘']];
        let (board, player) = (self.moment.board(), self.moment.player());
        let goal: Cell = *board.goals().iter().min_by_key(|goal| goal.manhattan(player)).unwrap_or(&player);
        let side = |goal: u16, player: u16| (goal.cmp(&player) as i8 + 1) as usize;
        let arrow = ARROWS[side(goal.row, player.row)][side(goal.col, player.col)];
        Line::from_iter([
            Span::styled(format!("{player} of {}×{}  ", board.width(), board.height()), theme::QUIET),
            Span::styled(format!("goal {arrow}"), theme::GOAL),
        ])
    }

    fn hearts(&self) -> Line<'static> {
        let (left, all) = (usize::from(self.moment.hearts()), usize::from(self.moment.rules().hearts));
        let (full, empty) = match all {
            ..=6 => ("♥ ".repeat(left), "♡ ".repeat(all - left)),
            _ => (format!("♥ {left}"), format!("/{all}")),
        };
        let mut line =
            Line::from_iter([Span::styled(full, theme::DANGER), Span::styled(empty, theme::QUIET)]);
        if let Some(hit) = self.moment.fresh_hit() {
            line.extend([
                Span::raw(" "),
                Span::styled(hit_by(&hit.culprits, self.moment.rules()), theme::CULPRIT),
            ]);
        }
        line
    }

    fn score(&self) -> Line<'static> {
        let (steps, chases) = (counted(self.moment.steps(), "step"), counted(self.moment.spots(), "chase"));
        Line::from_iter([
            Span::styled(format!("{steps}   "), theme::QUIET),
            Span::styled(format!("{chases}   "), theme::QUIET),
            Span::styled(seconds(self.moment.t()), theme::STRONG),
        ])
    }

    fn legend(&self, width: u16, has_ordinary_npcs: bool) -> Line<'static> {
        let signs = [
            ("@", theme::PLAYER, "player"),
            ("G", theme::GOAL, "goal"),
            ("•", theme::TRAIL, "trail"),
            ("N", theme::NPC, "NPC"),
            (":", theme::QUIET.bg(theme::SIGHT), "sight"),
            (if self.moment.rules().has_kinds() { "!" } else { "N!" }, theme::DANGER, "chase"),
            ("×", theme::ROUTE, "route"),
        ];
        let count = if self.moment.npcs().len() == 0 { 3 } else { signs.len() };
        let mut line = Line::default();
        for &(sign, style, meaning) in
            signs[..count].iter().filter(|(sign, ..)| has_ordinary_npcs || *sign != "N")
        {
            if line.width() + sign.chars().count() + meaning.len() < usize::from(width) {
                line.extend([Span::styled(sign, style), Span::styled(format!(" {meaning}  "), theme::QUIET)]);
            }
        }
        line
    }
}

/// A hit with its culprits, as in "hit by NPCs 3 and 8 (owl)".
pub fn hit_by(npcs: &[u16], rules: &Rules) -> String {
    let named = |npc: u16| npc_name(npc, rules.npc(npc).kind);
    match *npcs {
        [] => "hit".to_owned(),
        [npc] => format!("hit by NPC {}", named(npc)),
        [first, second] => format!("hit by NPCs {} and {}", named(first), named(second)),
        _ => {
            let kinds = distinct(npcs.iter().map(|&npc| rules.npc(npc).kind));
            let names = Vec::from_iter(kinds.iter().map(|kind| kind.map_or("ordinary", NpcKind::name)));
            let which = if kinds.iter().any(Option::is_some) {
                format!(" ({})", names.join(", "))
            } else {
                String::new()
            };
            format!("hit by {}{which}", counted(npcs.len() as u64, "NPC"))
        }
    }
}

/// Below or beside the page, where it hides nothing. Failing that over the board, clear of the player.
fn place_of_card(size: Size, screen: Rect, page: Rect, board: Rect, player: Position) -> Rect {
    let middle = board.centered(Constraint::Length(size.width), Constraint::Length(size.height));
    let at = |x, y| Rect::new(x, y, size.width, size.height);
    let outside = [at(middle.x, page.bottom() + 1), at(page.right() + 2, board.y)];
    let clear_of = |spared: Rect| {
        let inside = [middle.y, spared.bottom(), spared.y.saturating_sub(size.height)];
        inside.into_iter().map(|y| at(middle.x, y).clamp(board)).find(|place| !place.intersects(spared))
    };
    // The cells around the player show who hit it. If they cannot be spared, the line above is kept for its words.
    let neighbours = Rect::new(player.x.saturating_sub(4), player.y.saturating_sub(2), 10, 5);
    let player = Rect::new(player.x, player.y.saturating_sub(1), 2, 2);
    let free = outside.into_iter().find(|&place| screen.intersection(place) == place);
    free.or_else(|| clear_of(neighbours)).or_else(|| clear_of(player)).unwrap_or(middle)
}

/// Two lines in one row. Where they would meet, the right one gives up its first parts, and then the left is cut.
fn both_ends(left: Line, mut right: Line, row: Rect, buffer: &mut Buffer) {
    while right.spans.len() > 1 && left.width() + right.width() >= usize::from(row.width) {
        right.spans.remove(0);
    }
    let room = row.width.saturating_sub(right.width() as u16 + u16::from(right.width() > 0));
    let (end, _) = buffer.set_line(row.x, row.y, &left, room);
    if left.width() > usize::from(room) && end > row.x {
        buffer.set_string(end.min(row.x + room - 1), row.y, "…", theme::QUIET);
    }
    right.right_aligned().render(row, buffer);
}

/// A speech bubble over the player. The board's frame always leaves a line for it.
fn speak(mood: Mood, player: Position, area: Rect, buffer: &mut Buffer) {
    let words = match mood.words() {
        long if long.len() + 2 > usize::from(area.width) => " Arrows or WASD ".to_owned(),
        words => format!(" {words} "),
    };
    let bubble = Rect::new(player.x + 2, player.y.saturating_sub(1), words.len() as u16, 1).clamp(area);
    let style = if mood == Mood::Cheer { theme::GOAL } else { theme::SPEECH };
    buffer.set_stringn(bubble.x, bubble.y, words, bubble.width.into(), style.reversed());
}
