//! A game's events in words, and its board at one moment in a small picture.

use std::fmt;

use crate::formats::output::{Picture, Style, Window};
use crate::game::board::{Board, Cell};
use crate::game::engine::{Event, EventKind, Observer, Outcome, Tick, View};
use crate::text::counted;

/// An event as reports tell it, and as rule tests expect it.
pub(super) struct Told<'a>(pub &'a Event);

impl fmt::Display for Told<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ms: ", self.0.t)?;
        match self.0.kind {
            EventKind::Move { to } => write!(f, "player moves to {to}"),
            EventKind::Bump { direction } => write!(f, "player bumps {}", direction.name()),
            EventKind::Wander { npc, to } => write!(f, "NPC {npc} wanders to {to}"),
            EventKind::Spot { npc } => write!(f, "NPC {npc} spots the player"),
            EventKind::Chase { npc, to } => write!(f, "NPC {npc} chases to {to}"),
            EventKind::Hit { hearts, .. } => write!(f, "hit, {} left", counted(hearts.into(), "heart")),
            EventKind::End { outcome, .. } => outcome.fmt(f),
        }
    }
}

/// How a game ended, in a few words.
pub(super) fn ending(outcome: Outcome, time_ms: Tick, hearts: u8) -> String {
    match outcome {
        Outcome::Loss => format!("loss at {time_ms} ms"),
        _ => format!("{outcome} at {time_ms} ms with {}", counted(hearts.into(), "heart")),
    }
}

/// An observer that keeps track of where everybody stands.
#[derive(Default)]
pub(super) struct Scene {
    pub board: Option<Board>,
    /// Each NPC's cell and period.
    pub npcs: Vec<(Cell, Tick)>,
    player: Cell,
    hearts: u8,
}

impl Observer for Scene {
    fn begin(&mut self, view: &View) {
        let npcs = view.npcs().map(|npc| (npc.at(), npc.period_ms())).collect();
        *self =
            Self { board: Some(view.board().clone()), npcs, player: view.player(), hearts: view.hearts() };
    }

    fn event(&mut self, event: &Event) {
        match event.kind {
            EventKind::Move { to } => self.player = to,
            EventKind::Wander { npc, to } | EventKind::Chase { npc, to } => {
                self.npcs[usize::from(npc)].0 = to
            }
            EventKind::Hit { hearts, .. } => self.hearts = hearts,
            EventKind::Bump { .. } | EventKind::Spot { .. } | EventKind::End { .. } => {}
        }
    }
}

impl Scene {
    pub const LEGEND: &str = "@ player, N NPC, X both";

    /// Where an event takes place.
    pub fn place_of(&self, event: &Event) -> Cell {
        match event.kind {
            EventKind::Wander { to, .. } | EventKind::Chase { to, .. } => to,
            EventKind::Spot { npc } => self.npcs[usize::from(npc)].0,
            _ => self.player,
        }
    }

    /// The lines of a picture around `centre`, or else the player, below a caption. Two fit side by side.
    pub fn draw(&self, caption: &str, centre: Option<Cell>) -> Vec<String> {
        let board = self.board.as_ref().expect("a scene is drawn after its game began");
        let style = Style::of(board);
        let (cols, rows) = style.cells_in(32, if style == Style::Blocks { 9 } else { 11 });
        let window = Window::around(board, centre.unwrap_or(self.player), cols, rows);
        let corner = Cell::new(window.cols.start, window.rows.start);
        let mut picture = Picture::new(board, style, window);
        picture.mark(self.player, '@');
        self.npcs.iter().for_each(|&(at, _)| picture.mark(at, if at == self.player { 'X' } else { 'N' }));
        let caption = format!("{caption}: {}, from {corner}", counted(self.hearts.into(), "heart"));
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
