//! Win rates as people type them.

use super::Difficulty;
use crate::error::{Error, Result};

impl Difficulty {
    /// Reads a win rate: `0.65` or `65%`, with a decimal point or comma.
    ///
    /// ```
    /// # use mazesim::Difficulty;
    /// assert_eq!(Difficulty::parse_rate("62,5 %")?, 0.625);
    /// assert!(Difficulty::parse_rate("65").is_err());
    /// # Ok::<(), mazesim::Error>(())
    /// ```
    pub fn parse_rate(text: &str) -> Result<f64> {
        let text = text.trim();
        // An exponent moves the point exactly, where dividing by 100 would round.
        let number =
            text.strip_suffix('%').map_or(text.to_owned(), |percent| format!("{}e-2", percent.trim()));
        number.replace(',', ".").parse().ok().filter(|rate| (0.0..=1.0).contains(rate)).ok_or_else(|| {
            Error::input(format!("`{text}` is not a win rate")).help("write a fraction such as 0.65, or 65%")
        })
    }
}
