//! The random streams, as the manual lays them out.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

pub struct Random(Pcg64Mcg);

fn split_mix(state: u64, round: u64) -> u64 {
    let mut z = state.wrapping_add(round.wrapping_mul(0x9e3779b97f4a7c15));
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d049bb133111eb);
    z ^ (z >> 31)
}

/// The seed whose wander draws a reroll has.
pub fn borrowed_seed(seed: u64, reroll: u64) -> u64 {
    if reroll == 0 { seed } else { split_mix(!split_mix(seed, 1), reroll) % 10u64.pow(15) }
}

impl Random {
    pub fn new(seed: u64, stream: u64) -> Self {
        let key = split_mix(seed, 1);
        let high = split_mix(key, stream);
        Self(Pcg64Mcg::new((u128::from(high) << 64) + u128::from(high.rotate_left(32) ^ key)))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let scaled = u128::from(self.word()) * u128::from(bound);
            if scaled % (1 << 64) >= (1 << 64) % u128::from(bound) {
                return (scaled >> 64) as u64;
            }
        }
    }

    /// Endless cell numbers below `cells`: the digits of the largest power of `cells` up to 2^54.
    pub fn cell_numbers(&mut self, cells: u64) -> impl Iterator<Item = u64> {
        let digits = (1u64 << 54).ilog(cells);
        let numbers = std::iter::repeat_with(move || self.below(cells.pow(digits)));
        numbers.flat_map(move |number| (0..digits).rev().map(move |place| number / cells.pow(place) % cells))
    }
}
