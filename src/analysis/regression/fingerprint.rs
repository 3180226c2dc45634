//! Boils a game down to digests as it is played.
//!
//! Users keep these digests in their golden files. Any change to how they are made is a new format.

use crate::game::board::{Board, Cell, Direction, Post};
use crate::game::engine::{Event, EventKind, GameResult, Observer, Tick, View};
use crate::game::rules::Rules;

/// A game's time is cut into at most this many spans, each with its own mark.
const SPANS: usize = 64;
/// The shortest span is 2⁷ = 128 ms.
const FINEST: u32 = 7;

/// A running hash. Each step is one-to-one, so a single changed word always shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Digest(pub u64);

impl Digest {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    const START: Self = Self(1);

    #[inline(always)]
    fn with(self, word: u64) -> Self {
        Self((self.0.rotate_left(29) ^ word).wrapping_mul(Self::ODD))
    }

    /// Of a board, and of all that its level says of kinds. Without that, an edit there would be blamed on the engine.
    pub fn of_level(board: &Board, rules: &Rules) -> Self {
        let posts = rules.level().map_or(&[][..], |level| level.posts());
        posts.iter().fold(Self::of_board(board), |digest, Post { at, kind, own }| {
            let text = serde_json::to_vec(&(kind, own)).expect("settings are JSON");
            text.into_iter().map(u64::from).fold(digest.with(cell_word(*at)), Self::with)
        })
    }

    fn of_board(board: &Board) -> Self {
        let size = Cell::new(board.width(), board.height());
        let cells = [size, board.start()].into_iter().chain(board.goals().iter().copied());
        let outline = cells.map(cell_word).fold(Self::START, Self::with);
        (0..board.height()).fold(outline, |digest, row| board.row_words(row).fold(digest, Self::with))
    }
}

#[inline(always)]
fn cell_word(cell: Cell) -> u64 {
    u64::from(cell.row) << 16 | u64::from(cell.col)
}

#[inline(always)]
fn event_word(event: &Event) -> u64 {
    let of_npc = |npc: u16, to: Cell| u64::from(npc) << 32 | cell_word(to);
    let (code, details) = match event.kind {
        EventKind::Move { to } => (1, cell_word(to)),
        EventKind::Bump { direction } => (2, direction as u64),
        // One arm for the two that come in no order that a branch could guess.
        EventKind::Wander { npc, to } | EventKind::Chase { npc, to } => {
            (if matches!(event.kind, EventKind::Wander { .. }) { 3 } else { 5 }, of_npc(npc, to))
        }
        EventKind::Spot { npc } => (4, npc.into()),
        EventKind::Hit { hearts, .. } => (6, hearts.into()),
        EventKind::End { outcome, .. } => (7, outcome as u64),
    };
    (code << 48 | details) ^ event.t.wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// The length of the spans of a game that ends at `time_ms`, as a power of two.
pub(super) fn span_power(time_ms: Tick) -> u32 {
    (time_ms / SPANS as Tick).checked_ilog2().map_or(0, |power| power + 1).max(FINEST)
}

/// An observer that digests a game and notes the player's moves. It is reused from game to game.
pub(super) struct Fingerprint {
    /// The digest of a board that is the same in every game, which so is not worked out each time.
    pub level: Option<Digest>,
    pub board: Digest,
    /// Of the NPCs' spawns and periods.
    pub npcs: Digest,
    events: Digest,
    /// The digest of the events up to each span's end, or the default where a span has none.
    marks: [Digest; SPANS],
    span_power: u32,
    /// In the notation of scripts, without the waits at the end.
    pub moves: Vec<u8>,
    player: Cell,
    step_ms: Tick,
    last_action: Tick,
}

impl Default for Fingerprint {
    fn default() -> Self {
        let (level, board, npcs, events, span_power, moves, player, step_ms, last_action) =
            Default::default();
        let marks = [Digest::default(); SPANS];
        Self { level, board, npcs, events, marks, span_power, moves, player, step_ms, last_action }
    }
}

impl Fingerprint {
    /// The marks of the spans up to the one with `time_ms`.
    pub fn marks(&self, time_ms: Tick) -> &[Digest] {
        &self.marks[..=(time_ms >> self.span_power) as usize]
    }

    /// Makes the spans as long as those of a game that ends at `time_ms`, by joining neighbours.
    #[cold]
    pub fn stretch_to(&mut self, time_ms: Tick) {
        while self.span_power < span_power(time_ms) {
            for span in 0..SPANS / 2 {
                let (early, late) = (self.marks[2 * span], self.marks[2 * span + 1]);
                self.marks[span] = if late == Digest::default() { early } else { late };
            }
            self.marks[SPANS / 2..].fill(Digest::default());
            self.span_power += 1;
        }
    }

    /// The digest of the whole game: its set-up, its events and its figures.
    pub fn whole(&self, result: &GameResult) -> Digest {
        let GameResult { steps, hearts, chases, bumps, dead_ends, end, .. } = *result;
        [self.board.0, self.npcs.0, steps, hearts.into(), chases, bumps, dead_ends, cell_word(end)]
            .into_iter()
            .fold(self.events, Digest::with)
    }

    #[inline(always)]
    fn note_action(&mut self, t: Tick, direction: Direction) {
        if t != self.last_action + self.step_ms {
            self.note_pause((t - self.last_action).saturating_sub(self.step_ms));
        }
        self.moves.push(b"URDL"[direction as usize]);
        self.last_action = t;
    }

    /// Notes the time beyond `step_ms` between two actions: as whole waits if it can, as bots with no pace do.
    fn note_pause(&mut self, ms: Tick) {
        let (sign, count) =
            if ms.is_multiple_of(self.step_ms) { (b'.', ms / self.step_ms) } else { (b'+', ms) };
        self.moves.push(sign);
        if (sign, count) != (b'.', 1) {
            self.moves.extend_from_slice(itoa::Buffer::new().format(count).as_bytes());
        }
    }
}

impl Observer for Fingerprint {
    fn begin(&mut self, view: &View) {
        self.board = self.level.unwrap_or_else(|| Digest::of_level(view.board(), view.rules()));
        let npcs = view.npcs().map(|npc| npc.period_ms() << 32 | cell_word(npc.at()));
        self.npcs = npcs.fold(Digest::START, Digest::with);
        (self.events, self.marks, self.span_power) = (Digest::START, [Digest::default(); SPANS], FINEST);
        (self.player, self.step_ms, self.last_action) = (view.player(), view.rules().step_ms, 0);
        self.moves.clear();
    }

    #[inline(always)]
    fn event(&mut self, event: &Event) {
        match event.kind {
            EventKind::Move { to } => {
                self.note_action(event.t, self.player.toward(to).first().unwrap_or(Direction::Up));
                self.player = to;
            }
            EventKind::Bump { direction } => self.note_action(event.t, direction),
            _ => {}
        }
        self.events = self.events.with(event_word(event));
        if event.t >> self.span_power >= SPANS as Tick {
            self.stretch_to(event.t);
        }
        self.marks[(event.t >> self.span_power) as usize % SPANS] = self.events;
    }
}
