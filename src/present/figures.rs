//! The ways to write a number. Tables, cards and sentences all use these, and round nothing themselves.

use crate::analysis::stats::Estimate;

pub fn tenths(number: f64) -> String {
    format!("{number:.1}")
}

pub fn hundredths(number: f64) -> String {
    format!("{number:.2}")
}

/// For a CSV file.
pub fn millionths(number: f64) -> String {
    format!("{number:.6}")
}

/// A change of a rate, in points.
pub fn shift(difference: f64) -> String {
    format!("{:+.2}", 100.0 * difference)
}

/// The size of a [`shift`].
pub fn shift_size(difference: f64) -> String {
    hundredths(100.0 * difference.abs())
}

pub fn shift_interval(difference: Estimate) -> String {
    format!("{} to {}", shift(difference.low), shift(difference.high))
}

/// A change of a rate in points, with its margin.
pub fn shift_with_margin(difference: Estimate) -> String {
    format!("{:+.1} ± {:.1}", 100.0 * difference.value, 50.0 * (difference.high - difference.low))
}

/// A change of a mean, with its margin. One game gives no margin.
pub fn change_with_margin(Estimate { value, high, .. }: Estimate) -> String {
    if high.is_finite() { format!("{value:+.2} ± {:.2}", high - value) } else { format!("{value:+.2}") }
}

/// A rate's interval with enough places to hold it against a tolerance.
pub fn fine_interval(rate: Estimate) -> String {
    format!("{:.2}–{:.2}", 100.0 * rate.low, 100.0 * rate.high)
}

pub fn nanoseconds(nanos: f64) -> String {
    let (figure, unit) = match nanos {
        ..1e3 => return format!("{nanos} ns"),
        ..1e6 => (nanos / 1e3, "µs"),
        ..1e9 => (nanos / 1e6, "ms"),
        _ => (nanos / 1e9, "s"),
    };
    format!("{figure:.*} {unit}", usize::from(figure < 10.0))
}
