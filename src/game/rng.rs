//! Random streams, each derived from a game's seed by hashing.
//!
//! Everything here decides which game a seed gives, so the tests pin it with fixed vectors. That is also why
//! the step from bits to a range is our own: `rand` changes its samplers between versions.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

/// The number that decides a game's every random draw.
pub type Seed = u64;

/// Seeds stay below this, so that a spreadsheet keeps them whole.
pub const SEED_LIMIT: Seed = 1_000_000_000_000_000;

/// SplitMix64's finaliser: every bit of the input stirs every bit of the output.
#[inline(always)]
pub(crate) fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// The seed whose wander draws and bot stream a reroll of `seed` borrows. Reroll 0 is the seed's own game.
#[inline(always)]
pub fn reroll_seed(seed: Seed, reroll: u64) -> Seed {
    if reroll == 0 {
        return seed;
    }
    mix((!Streams::of(seed).0).wrapping_add(reroll.wrapping_mul(Streams::GOLDEN_RATIO))) % SEED_LIMIT
}

/// A seed's family of independent streams.
#[derive(Clone, Copy)]
pub(crate) struct Streams(u64);

impl Streams {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

    pub(crate) fn of(seed: Seed) -> Self {
        Self(mix(seed.wrapping_add(Self::GOLDEN_RATIO)))
    }

    /// The board and the spawn cells.
    pub(crate) fn board(self) -> Stream {
        self.numbered(1)
    }

    pub(crate) fn bot(self) -> Stream {
        self.numbered(2)
    }

    /// One NPC's period, then its wander draws.
    #[inline(always)]
    pub(crate) fn npc(self, index: usize) -> Stream {
        self.numbered(3 + index as u64)
    }

    #[inline(always)]
    fn numbered(self, number: u64) -> Stream {
        let high = mix(self.0.wrapping_add(number.wrapping_mul(Self::GOLDEN_RATIO)));
        Stream(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(high.rotate_left(32) ^ self.0)))
    }
}

/// A stream of random numbers that is the same on every platform.
#[derive(Clone)]
pub struct Stream(Pcg64Mcg);

impl Stream {
    /// The stream that a bot gets in the game with this seed.
    pub fn new(seed: Seed) -> Self {
        Streams::of(seed).bot()
    }

    /// 64 random bits.
    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform draw from `0..bound`, or 0 if `bound` is 0.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        next_digit(&mut self.fraction(bound.into()), bound)
    }

    /// A word that, read as a fraction, falls into each of `parts` equal parts equally often.
    #[inline(always)]
    fn fraction(&mut self, parts: u64) -> u64 {
        loop {
            // Lemire's method: drop the few words that would make some outcomes likelier than others.
            let word = self.word();
            let remainder = word.wrapping_mul(parts);
            if remainder >= parts || remainder >= parts.wrapping_neg() % parts {
                return word;
            }
        }
    }
}

impl Default for Stream {
    fn default() -> Self {
        Self::new(0)
    }
}

/// A place in a stream. Unlike the generator it is `Copy`, so the planners copy a game's many NPCs in one move.
#[derive(Clone, Copy)]
pub(crate) struct Bookmark(u128);

impl From<Stream> for Bookmark {
    #[inline(always)]
    fn from(stream: Stream) -> Self {
        Self(stream.0.state())
    }
}

impl Bookmark {
    /// The stream's next word.
    #[inline(always)]
    pub(crate) fn word(&mut self) -> u64 {
        let mut stream = Stream(Pcg64Mcg::new(self.0));
        let word = stream.word();
        *self = stream.into();
        word
    }
}

/// Shifts the leading digit, in some base, out of a fraction.
#[inline(always)]
fn next_digit(fraction: &mut u64, base: u32) -> u32 {
    let scaled = u128::from(*fraction) * u128::from(base);
    *fraction = scaled as u64;
    (scaled >> 64) as u32
}

/// Uniform draws below one bound, several from each random word.
#[derive(Clone, Copy)]
pub(crate) struct Die {
    faces: u32,
    draws_per_word: u32,
    /// The outcomes that one word's draws have together.
    outcomes: u64,
}

impl Die {
    /// A die with at least two faces.
    pub(crate) fn new(faces: u32) -> Self {
        // Leaving 10 bits unused keeps the share of words that must be drawn again below one in a thousand.
        let draws_per_word = (1u64 << 54).ilog(faces.into());
        Self { faces, draws_per_word, outcomes: u64::from(faces).pow(draws_per_word) }
    }

    /// The draws of one word.
    #[inline(always)]
    pub(crate) fn roll(self, stream: &mut Stream) -> impl Iterator<Item = u32> + use<> {
        self.roll_some(self.draws_per_word, stream)
    }

    #[inline(always)]
    fn roll_some(self, draws: u32, stream: &mut Stream) -> impl Iterator<Item = u32> + use<> {
        let mut fraction = stream.fraction(self.outcomes);
        (0..draws).map(move |_| next_digit(&mut fraction, self.faces))
    }

    /// Hands `count` draws to `take`.
    #[inline(always)]
    pub(crate) fn roll_times(self, mut count: u32, stream: &mut Stream, mut take: impl FnMut(u32)) {
        while count > 0 {
            let draws = count.min(self.draws_per_word);
            for draw in self.roll_some(draws, stream) {
                take(draw);
            }
            count -= draws;
        }
    }
}
