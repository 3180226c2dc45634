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
        self.digits(bound.into()).take(bound)
    }

    /// One word that yields several exactly uniform draws, whose bounds multiply to `product`.
    #[inline(always)]
    pub(crate) fn digits(&mut self, product: u64) -> Digits {
        loop {
            // Lemire's method: drop the few words that would make some outcomes likelier than others.
            let word = self.word();
            let remainder = word.wrapping_mul(product);
            if remainder >= product || remainder >= product.wrapping_neg() % product {
                return Digits(word);
            }
        }
    }
}

impl Default for Stream {
    fn default() -> Self {
        Self::new(0)
    }
}

/// A random fraction, read one digit at a time in any bases.
pub(crate) struct Digits(u64);

impl Digits {
    #[inline(always)]
    pub(crate) fn take(&mut self, base: u32) -> u32 {
        let scaled = u128::from(self.0) * u128::from(base);
        self.0 = scaled as u64;
        (scaled >> 64) as u32
    }
}
