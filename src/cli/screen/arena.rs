//! The board with everybody on it, scrolling with the player.

use std::rc::Rc;

use mazesim::formats::output::{Picture, Style as BoardStyle, Window};
use mazesim::game::replay::Moment;
use mazesim::present::cast::Looks;
use mazesim::{Board, BoardKind, Cell, Outcome, Rules, Tick};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use super::cast::Cast;
use super::theme;

const BLINK_MS: Tick = 100;
/// Older steps fade away, which keeps a frame's cost apart from the length of the game.
const TRAIL_STEPS: usize = 20_000;

/// How a game's board is drawn, and which part of it is in view.
#[derive(Clone)]
pub struct Arena {
    style: BoardStyle,
    centre: Cell,
    pub(super) cast: Rc<Cast>,
}

impl Arena {
    pub fn new(rules: &Rules, board: &Board, looks: Looks) -> Self {
        let cast = Rc::new(Cast::new(rules, board, looks));
        Self { style: Self::style_of(rules, board), centre: board.start(), cast }
    }

    /// A generated field has no thin walls, which spares looking at every cell of a huge one.
    pub fn style_of(rules: &Rules, board: &Board) -> BoardStyle {
        if rules.board_kind == BoardKind::Obstacles { BoardStyle::Blocks } else { BoardStyle::of(board) }
    }

    /// Draws as much as fits in `room`. The view stays still while the player is in its middle third.
    pub fn frame<'a>(&mut self, moment: Moment<'a>, room: Size) -> Shot<'a> {
        let (cols, rows) = self.style.cells_in(room.width, room.height);
        let follow = |centre: u16, player: u16, span: u16| {
            centre.clamp(player.saturating_sub(span / 6), player + span / 6)
        };
        let player = moment.player();
        self.centre =
            Cell::new(follow(self.centre.col, player.col, cols), follow(self.centre.row, player.row, rows));
        let window = Window::around(moment.board(), self.centre, cols, rows);
        let picture = Picture::new(moment.board(), self.style, window.clone());
        Shot { moment, style: self.style, window, picture, cast: self.cast.clone() }
    }
}

/// The part of a board that is in view at one moment.
pub struct Shot<'a> {
    moment: Moment<'a>,
    style: BoardStyle,
    window: Window,
    picture: Picture,
    cast: Rc<Cast>,
}

impl Shot<'_> {
    pub fn size(&self) -> Size {
        let lines = self.picture.lines();
        Size::new(lines[0].len() as u16, lines.len() as u16)
    }

    pub fn is_whole(&self) -> bool {
        self.window.is_whole(self.moment.board())
    }

    /// Where a cell's sign stands when the board is drawn in `area`.
    pub fn position(&self, cell: Cell, area: Rect) -> Option<Position> {
        self.picture.position(cell).map(|(x, y)| Position::new(area.x + x as u16, area.y + y as u16))
    }

    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        for (y, line) in (area.y..).zip(self.picture.lines()) {
            for (x, &sign) in (area.x..).zip(line) {
                let style = match sign {
                    'G' => theme::GOAL,
                    'S' => theme::QUIET,
                    '·' => theme::FAINT,
                    '█' => theme::OBSTACLE,
                    _ => theme::WALL,
                };
                buffer[(x, y)].set_char(sign).set_style(style);
            }
        }
        self.shade_sight(area, buffer);
        self.draw_patrols(area, buffer);
        for &goal in self.moment.board().goals() {
            self.fill(goal, 'G', theme::GOAL, area, buffer);
        }
        self.draw_figures(area, buffer);
        let (sign, style) = self.avatar();
        self.fill(self.moment.player(), sign, style, area, buffer);
        self.draw_culprits(area, buffer);
    }

    /// Draws a whole cell as a bright tile with a sign.
    fn fill(&self, cell: Cell, sign: char, style: Style, area: Rect, buffer: &mut Buffer) {
        let Some(at) = self.position(cell, area) else { return };
        let (x, tile) = match self.style {
            BoardStyle::Blocks => (at.x, format!("{sign} ")),
            BoardStyle::Lines => (at.x - 1, format!(" {sign} ")),
        };
        buffer.set_string(x, at.y, tile, style.reversed());
    }

    fn shade_sight(&self, area: Rect, buffer: &mut Buffer) {
        let (Window { cols, rows }, rules) = (&self.window, self.moment.rules());
        // For each cell, the end of the longest stretch of sight that begins there.
        let mut seen_until = vec![0; cols.len() * rows.len()];
        for (npc, sight) in self.moment.npcs().zip(rules.npcs().map(|own| own.sight)) {
            let first = npc.col.saturating_sub(sight).max(cols.start);
            let seen_rows = npc.row.saturating_sub(sight).max(rows.start)..rows.end.min(npc.row + sight + 1);
            for row in seen_rows.filter(|_| first < cols.end) {
                let index = usize::from(row - rows.start) * cols.len() + usize::from(first - cols.start);
                seen_until[index] = seen_until[index].max(npc.col + sight + 1);
            }
        }
        for (row, stretches) in rows.clone().zip(seen_until.chunks(cols.len())) {
            let mut until = 0;
            for (col, &end) in cols.clone().zip(stretches) {
                until = end.max(until);
                let Some(at) = self.position(Cell::new(col, row), area).filter(|_| col < until) else {
                    continue;
                };
                let ground = match self.style {
                    BoardStyle::Blocks => Rect::new(at.x, at.y, 2, 1),
                    BoardStyle::Lines => Rect::new(at.x - 2, at.y - 1, 5, 3),
                };
                if matches!(buffer[at].symbol(), "·" | " ") {
                    buffer[at].set_char(':').set_style(theme::FAINT);
                }
                buffer.set_style(ground, Style::new().bg(theme::SIGHT));
            }
        }
    }

    /// A patrol takes a cell's second character, so that sight and the trail still show in the first.
    fn draw_patrols(&self, area: Rect, buffer: &mut Buffer) {
        for cell in self.window.cells() {
            if let Some(((sign, style), at)) = self.cast.patrol_at(cell).zip(self.position(cell, area)) {
                buffer[(at.x + 1, at.y)].set_char(sign).set_style(style);
            }
        }
    }

    /// Later signs cover earlier ones.
    fn draw_figures(&self, area: Rect, buffer: &mut Buffer) {
        let (moment, board) = (&self.moment, self.moment.board());
        let mut mark = |cell, sign: &str, style: Style| {
            if let Some(at) = self.position(cell, area) {
                buffer.set_string(at.x, at.y, sign, style);
            }
        };
        let is_plain = |cell: &Cell| *cell != board.start() && !board.is_goal(*cell);
        moment
            .trail()
            .rev()
            .take(TRAIL_STEPS)
            .filter(is_plain)
            .for_each(|cell| mark(cell, "•", theme::TRAIL));
        let mut is_chasing = vec![false; moment.npcs().len()];
        for (chase, ahead) in moment.chases() {
            is_chasing[usize::from(chase.npc)] = true;
            ahead.filter(is_plain).for_each(|cell| mark(cell, "×", theme::ROUTE));
        }
        for ((npc, own), is_chasing) in moment.npcs().zip(moment.rules().npcs()).zip(is_chasing) {
            let (alarm, style) =
                if is_chasing { ("!", theme::DANGER) } else { ("", self.cast.style(own.kind)) };
            mark(npc, &format!("{}{alarm}", self.cast.letter(own.kind)), style);
        }
    }

    /// Singles out the NPCs of the latest hit. One on the player's cell stands beside the player's sign.
    fn draw_culprits(&self, area: Rect, buffer: &mut Buffer) {
        for &npc in self.moment.fresh_hit().iter().flat_map(|hit| &hit.culprits) {
            let cell = self.moment.npc(npc);
            let Some(at) = self.position(cell, area) else { continue };
            let letter = self.cast.letter(self.moment.rules().npc(npc).kind);
            let (x, star) = if cell == self.moment.player() { (at.x + 1, "") } else { (at.x, "*") };
            buffer.set_string(x, at.y, format!("{letter}{star}"), theme::CULPRIT);
        }
    }

    fn avatar(&self) -> (char, Style) {
        let moment = &self.moment;
        let blinks = moment.fresh_hit().is_some_and(|hit| (moment.t() - hit.t) % (2 * BLINK_MS) < BLINK_MS);
        let has_won = moment.result().is_some_and(|result| result.outcome == Outcome::Win);
        if moment.hearts() == 0 {
            ('X', theme::DANGER)
        } else if has_won {
            ('@', theme::GOAL)
        } else if blinks {
            ('*', theme::DANGER)
        } else {
            ('@', theme::PLAYER)
        }
    }
}
