//! A small picture of a game at one moment.

use crate::formats::output::{Picture, Style, Window};
use crate::game::board::{Board, Cell};
use crate::game::engine::{Event, Observer, View};
use crate::game::replay::{Spawn, Tracker};
use crate::text::counted;

/// An observer that can draw how things stand.
#[derive(Default)]
pub(crate) struct Minimap {
    pub board: Option<Board>,
    pub spawns: Vec<Spawn>,
    pub now: Tracker,
    /// An NPC to draw as `!`, unless it shares the player's cell.
    pub singled_out: Option<u16>,
}

impl Observer for Minimap {
    fn begin(&mut self, view: &View) {
        (self.board, self.spawns) = (Some(view.board().clone()), Spawn::all(view));
        self.now.begin(view);
    }

    fn event(&mut self, event: &Event) {
        self.now.event(event);
    }
}

impl Minimap {
    pub const LEGEND: &str = "@ player, N NPC, X both";

    /// The lines of a picture around `centre`, or else the player, below a caption. Two fit side by side.
    pub fn draw(&self, caption: &str, centre: Option<Cell>) -> Vec<String> {
        let board = self.board.as_ref().expect("a game is drawn after it began");
        let Tracker { player, hearts, ref npcs } = self.now;
        let style = Style::of(board);
        let (cols, rows) = style.cells_in(32, if style == Style::Blocks { 9 } else { 11 });
        let window = Window::around(board, centre.unwrap_or(player), cols, rows);
        let [corner, _] = window.corners();
        let mut picture = Picture::new(board, style, window);
        picture.mark(player, '@');
        npcs.iter().for_each(|&at| picture.mark(at, if at == player { 'X' } else { 'N' }));
        let singled_out = self.singled_out.map(|npc| npcs[usize::from(npc)]).filter(|&at| at != player);
        singled_out.into_iter().for_each(|at| picture.mark(at, '!'));
        let caption = format!("{caption}: {}, from {corner}", counted(hearts.into(), "heart"));
        [caption].into_iter().chain(picture.lines().iter().map(String::from_iter)).collect()
    }
}

/// Two pictures, side by side.
pub(super) fn side_by_side(left: &[String], right: &[String]) -> Vec<String> {
    let width = left.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let part = |lines: &[String], row: usize| lines.get(row).cloned().unwrap_or_default();
    (0..left.len().max(right.len()))
        .map(|row| format!("{:width$}  {}", part(left, row), part(right, row)))
        .collect()
}
