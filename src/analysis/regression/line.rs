//! One game as a line of a golden file.

use std::ops::RangeInclusive;

use super::fingerprint::{Digest, Fingerprint, span_power};
use crate::game::bots::Script;
use crate::game::engine::{GameResult, Outcome, Tick};
use crate::game::rng::Seed;

/// The names of a line's fields.
pub(super) const FIELDS: &str = "seed outcome time_ms hearts steps chases moves board npcs spans digest";

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const NO_MOVES: &[u8] = b".";
const QUIET_SPAN: [u8; 2] = *b"..";

/// The top of a digest in `N` digits of six bits.
#[inline(always)]
fn spell<const N: usize>(digest: Digest) -> [u8; N] {
    std::array::from_fn(|digit| DIGITS[(digest.0 << (6 * digit) >> 58) as usize])
}

#[inline(always)]
fn spell_mark(mark: Digest) -> [u8; 2] {
    if mark == Digest::default() { QUIET_SPAN } else { spell(mark) }
}

/// Appends a game's line, without its line break.
pub(super) fn write(out: &mut Vec<u8>, seed: Seed, result: &GameResult, game: &Fingerprint) {
    let mut field = |text: &[u8]| {
        out.extend_from_slice(text);
        out.push(b' ');
    };
    let mut digits = itoa::Buffer::new();
    field(digits.format(seed).as_bytes());
    field(result.outcome.name().as_bytes());
    for figure in [result.time_ms, result.hearts.into(), result.steps, result.chases] {
        field(digits.format(figure).as_bytes());
    }
    field(if game.moves.is_empty() { NO_MOVES } else { &game.moves });
    field(&spell::<4>(game.board));
    field(&spell::<4>(game.npcs));
    out.extend(game.marks(result.time_ms).iter().flat_map(|&mark| spell_mark(mark)));
    out.push(b' ');
    out.extend(spell::<11>(game.whole(result)));
}

/// A line taken apart. Only a game that differs from its line needs that.
#[derive(PartialEq, Eq)]
pub(super) struct Line<'a> {
    pub seed: Seed,
    pub outcome: Outcome,
    pub time_ms: Tick,
    pub hearts: u8,
    steps: u64,
    chases: u64,
    pub moves: Script,
    pub board: &'a str,
    pub npcs: &'a str,
    spans: &'a str,
    pub digest: &'a str,
}

impl<'a> Line<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let fields: Vec<&str> = text.split_ascii_whitespace().collect();
        let [seed, outcome, time_ms, hearts, steps, chases, moves, board, npcs, spans, digest] = fields[..]
        else {
            return None;
        };
        let line = Self {
            seed: seed.parse().ok()?,
            outcome: Outcome::ALL.into_iter().find(|known| known.name() == outcome)?,
            time_ms: time_ms.parse().ok()?,
            hearts: hearts.parse().ok()?,
            steps: steps.parse().ok()?,
            chases: chases.parse().ok()?,
            moves: Script::parse(moves, "").ok()?,
            board,
            npcs,
            spans,
            digest,
        };
        let marks = (line.time_ms >> span_power(line.time_ms)) as usize + 1;
        ([board, npcs, spans, digest].map(str::len) == [4, 4, 2 * marks, 11]).then_some(line)
    }

    /// Takes apart what [`write`] wrote.
    pub fn written(bytes: &'a [u8]) -> Self {
        str::from_utf8(bytes).ok().and_then(Self::parse).expect("a line reads back as it was written")
    }

    /// The last tick of this game's last span.
    pub fn horizon(&self) -> Tick {
        self.time_ms | ((1 << span_power(self.time_ms)) - 1)
    }

    /// The first span whose events differ from those of `other`, which was followed up to the [horizon](Self::horizon).
    pub fn first_span_unlike(&self, other: &mut Fingerprint) -> Option<RangeInclusive<Tick>> {
        other.stretch_to(self.time_ms);
        let mut marks = self.spans.as_bytes().chunks(2).zip(other.marks(self.time_ms));
        let span = marks.position(|(recorded, &mark)| recorded != spell_mark(mark))? as Tick;
        let first = span << span_power(self.time_ms);
        Some(first.max(1)..=(first | ((1 << span_power(self.time_ms)) - 1)).min(self.time_ms))
    }
}
