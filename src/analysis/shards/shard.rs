//! The argument of `--shard`.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::text::grouped;

/// One of some equal shares of a run, written `I/N` with I from 1.
///
/// ```
/// assert_eq!("3/8".parse::<mazesim::analysis::shards::Shard>()?.to_string(), "3/8");
/// assert!("0/8".parse::<mazesim::analysis::shards::Shard>().is_err());
/// # Ok::<(), mazesim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(super) number: u64,
    pub(super) count: u64,
}

impl Shard {
    const MOST: u64 = 1_000_000;
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let whole = |part: &str| part.trim().parse().ok();
        let parts = text.split_once('/').and_then(|(number, count)| whole(number).zip(whole(count)));
        match parts {
            Some((number @ 1.., count @ ..=Self::MOST)) if number <= count => Ok(Self { number, count }),
            _ => Err(Error::input(format!(
                "a shard is I/N, as in 3/8, with I from 1 to N and N at most {}",
                grouped(Self::MOST)
            ))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
