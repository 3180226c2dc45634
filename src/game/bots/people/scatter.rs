//! Bell-shaped draws, and scaling by them, in whole numbers.

use crate::game::rng::Stream;

/// A draw from a bell curve with mean 0, in 1024ths of its standard deviation.
pub type Deviation = i32;

/// One standard deviation.
pub const SIGMA: Deviation = 1 << 10;

/// The sum of four uniform draws, which is bell-shaped and ends at 3.5 standard deviations.
#[inline(always)]
pub fn deviation(stream: &mut Stream) -> Deviation {
    /// The standard deviation of that sum: 2¹⁶ / √3.
    const SPREAD: i32 = 37_837;
    let word = stream.word();
    let sum: i32 = (0..4).map(|part| i32::from((word >> (16 * part)) as u16)).sum();
    (sum - 2 * i32::from(u16::MAX)) * SIGMA / SPREAD
}

/// `value` × e^(`spread_percent` / 100 × `deviation`), rounded. A bell-shaped deviation gives a log-normal result.
#[inline(always)]
pub fn scaled(value: u64, spread_percent: u64, deviation: Deviation) -> u64 {
    const ONE: i64 = 1 << 16;
    /// log₂(e) / 100 / `SIGMA`, in units of 2⁻³².
    const DOUBLINGS: i64 = 60_511;
    let exponent =
        (spread_percent as i64 * i64::from(deviation) * DOUBLINGS / ONE).clamp(-12 * ONE, 12 * ONE);
    let (whole, fraction) = (exponent.div_euclid(ONE), exponent.rem_euclid(ONE));
    // A parabola through 2⁰ and 2¹ that is within 0.3% of the powers between them.
    let power = ONE + fraction * (43_024 + fraction * (ONE - 43_024) / ONE) / ONE;
    ((value * power as u64) >> (15 - whole)).div_ceil(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deviations_have_mean_zero_and_unit_spread() {
        let mut stream = Stream::new(1);
        let draws: Vec<f64> =
            (0..40_000).map(|_| f64::from(deviation(&mut stream)) / f64::from(SIGMA)).collect();
        let mean = |power| draws.iter().map(|draw| draw.powi(power)).sum::<f64>() / draws.len() as f64;
        assert!(mean(1).abs() < 0.02 && (mean(2) - 1.0).abs() < 0.03, "{} {}", mean(1), mean(2));
    }

    #[test]
    fn scaling_follows_the_exponential() {
        for deviation in (-3600..3600).step_by(37) {
            for spread in [0, 15, 60, 150] {
                let exact = 1e6 * (spread as f64 / 100.0 * f64::from(deviation) / f64::from(SIGMA)).exp();
                let found = scaled(1_000_000, spread, deviation) as f64;
                assert!((found / exact - 1.0).abs() < 0.004, "{spread} {deviation}: {found}, not {exact}");
            }
        }
    }
}
