//! A game in plain text: the board with the player's trail, and what happened on the way.

use std::fmt::Write;

use mazesim::formats::output::{Picture, Window};
use mazesim::game::replay::{Recording, Tracker, last_deed};
use mazesim::present::cast::{Looks, PATROL_SIGN, Troop, WAYPOINT_SIGN, draw_patrols};
use mazesim::text::{counted, seconds};
use mazesim::{Board, Cell, Event, EventKind, GameResult, Observer, Rules, Tick, View};

use crate::cli::screen::{Arena, hit_by};

/// The drawing is at most so many characters wide and lines high.
const LARGEST: (u16, u16) = (162, 81);
const HITS_LISTED: usize = 10;

/// An observer whose memory follows the board's size, however long the game.
#[derive(Default)]
pub struct Account {
    spawns: Vec<Cell>,
    now: Tracker,
    /// A bit for each cell that the player has stood on, row by row.
    visited: Vec<Vec<u64>>,
    /// When, where, the hearts left, and who did it.
    hits: Vec<(Tick, Cell, u8, Box<[u16]>)>,
}

impl Account {
    pub fn of(recording: &Recording) -> Self {
        let mut account = Self::new(recording.board(), recording.start().tracker());
        recording.events().iter().for_each(|event| account.event(event));
        account
    }

    fn new(board: &Board, now: Tracker) -> Self {
        let visited = vec![vec![0; usize::from(board.width()).div_ceil(64)]; board.height().into()];
        Self { spawns: now.npcs.clone(), now, visited, hits: Vec::new() }
    }

    /// The drawing, its legend and the story, with empty lines between them.
    pub fn text(&self, rules: &Rules, board: &Board, result: GameResult) -> String {
        format!("{}\n\n{}", self.drawing(rules, board), self.story(rules, board, result))
    }

    fn drawing(&self, rules: &Rules, board: &Board) -> String {
        let style = Arena::style_of(rules, board);
        let width = console::Term::stdout().size_checked().map_or(LARGEST.0, |(_, columns)| columns);
        let (cols, rows) = style.cells_in(width, LARGEST.1);
        let window = Window::around(board, self.now.player, cols, rows);
        let mut picture = Picture::new(board, style, window.clone());
        let trail = window.cells().filter(|&cell| self.has_visited(cell) && cell != board.start());
        trail.for_each(|cell| picture.mark(cell, '•'));
        let looks = Looks::of_game(rules);
        self.spawns.iter().zip(rules.npcs()).for_each(|(&at, npc)| picture.mark(at, looks.letter(npc.kind)));
        self.hits.iter().for_each(|&(_, cell, ..)| picture.mark(cell, '♥'));
        picture.mark(self.now.player, '@');
        let mut lines = picture.lines().to_vec();
        draw_patrols(&mut lines, &picture, rules, board);

        let legend = [
            ('S', "start"),
            ('G', "goal"),
            ('N', "spawn"),
            ('•', "trail"),
            ('♥', "hit"),
            ('@', "the player at the end"),
            (PATROL_SIGN, "patrol"),
            (WAYPOINT_SIGN, "waypoint"),
        ];
        // With kinds, the spawns get a line each.
        let legend = legend.iter().filter(|&&(sign, _)| sign != 'N' || !rules.has_kinds());
        let shown = legend.filter(|(sign, _)| lines.iter().any(|line| line.contains(sign)));
        let legend: Vec<String> = shown.map(|(sign, meaning)| format!("{sign} {meaning}")).collect();
        let mut text =
            Vec::from_iter(lines.iter().map(String::from_iter).chain([legend.join("  ")])).join("\n");
        for troop in Troop::all(rules).iter().filter(|_| rules.has_kinds()) {
            let _ =
                write!(text, "\n{} spawn of {} {}", looks.letter(troop.kind), troop.name(), troop.about());
        }
        if !window.is_whole(board) {
            let [first, last] = window.corners();
            let _ =
                write!(text, "\nThis is {first} to {last} of a {}×{} board.", board.width(), board.height());
        }
        text
    }

    fn story(&self, rules: &Rules, board: &Board, result: GameResult) -> String {
        let hearts = |count: u8| counted(count.into(), "heart");
        let npcs = counted(self.spawns.len() as u64, "NPC");
        let mut lines =
            vec![(0, format!("starts at {} with {} and {npcs}", board.start(), hearts(rules.hearts)))];
        let (listed, others) = self.hits.split_at(self.hits.len().min(HITS_LISTED));
        lines.extend(listed.iter().map(|(t, cell, left, npcs)| {
            (*t, format!("is {} at {cell}: {} left", hit_by(npcs, rules), hearts(*left)))
        }));
        if let Some(&(t, _, left, _)) = others.last() {
            lines.push((
                t,
                format!("has taken {}: {} left", counted(others.len() as u64, "more hit"), hearts(left)),
            ));
        }
        let ending = last_deed(result.outcome);
        let (dead_ends, bumps) = (counted(result.dead_ends, "dead end"), counted(result.bumps, "bump"));
        lines.push((result.time_ms, format!("{ending} at {}, after {dead_ends} and {bumps}", result.end)));
        let width = lines.iter().map(|&(t, _)| seconds(t).len()).max().unwrap_or(0);
        let lines: Vec<String> =
            lines.into_iter().map(|(t, what)| format!("{:>width$}  {what}", seconds(t))).collect();
        lines.join("\n")
    }

    fn has_visited(&self, cell: Cell) -> bool {
        self.visited[usize::from(cell.row)][usize::from(cell.col / 64)] >> (cell.col % 64) & 1 != 0
    }
}

impl Observer for Account {
    fn begin(&mut self, view: &View) {
        self.now.begin(view);
        *self = Self::new(view.board(), self.now.clone());
    }

    fn event(&mut self, event: &Event) {
        self.now.event(event);
        let at = self.now.player;
        self.visited[usize::from(at.row)][usize::from(at.col / 64)] |= 1 << (at.col % 64);
        if let EventKind::Hit { hearts, ref npcs, .. } = event.kind {
            self.hits.push((event.t, at, hearts, npcs.clone()));
        }
    }
}
