//! Users' text on its way in and out.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Place, Result};

/// One mebibyte, the unit of the limits on file sizes.
pub const MIB: u64 = 1 << 20;

/// Reads a text file of at most `limit` bytes: UTF-8, or UTF-16 with a byte order mark.
pub fn read(path: &Path, limit: u64) -> Result<String> {
    let unreadable = |error| Error::io("read", path, &error);
    let file = File::open(path).map_err(unreadable)?;
    // A pipe tells no length, so the read itself is bounded as well.
    let length = file.metadata().map_err(unreadable)?.len();
    let mut bytes = Vec::new();
    if length <= limit {
        bytes.try_reserve_exact(length as usize).map_err(|error| unreadable(error.into()))?;
    }
    if length > limit || file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > limit {
        let cause = format!("the file is larger than the limit of {} MiB", limit / MIB);
        return Err(Error::input(cause)
            .at(Place::new(path.display()))
            .help("check that it is the right file"));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let place = Place::at_offset(path.display(), &text, offset);
        return Err(Error::input("this is not UTF-8 text").at(place).help("save the file as UTF-8"));
    }
    match text {
        Cow::Owned(converted) => Ok(converted),
        Cow::Borrowed(after_mark) => {
            bytes.drain(..bytes.len() - after_mark.len());
            Ok(String::from_utf8(bytes).expect("the decoder found it to be UTF-8"))
        }
    }
}

/// Spells out control characters, so that a name cannot steer a terminal or break a line.
///
/// ```
/// assert_eq!(mazesim::text::printable("a\u{1b}[2Jb"), r"a\u{1b}[2Jb");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if steers(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// Quotes a word so that a POSIX shell reads it back as that one word. The result is always [`printable`].
///
/// ```
/// assert_eq!(mazesim::text::shell_word("it's\n1"), r"$'it\'s\n1'");
/// ```
pub fn shell_word(word: &str) -> Cow<'_, str> {
    let plain = |c: char| c.is_ascii_alphanumeric() || "-_./:=,+%@".contains(c);
    if !word.is_empty() && word.chars().all(plain) {
        return Cow::Borrowed(word);
    }
    if printable(word) != word {
        return format!("$'{}'", word.as_bytes().escape_ascii()).into();
    }
    shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or(Cow::Borrowed("''"))
}

/// Writes a count with thousands separators.
///
/// ```
/// assert_eq!(mazesim::text::grouped(1234567), "1,234,567");
/// ```
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// Writes a count of things: `1 game`, `1,000 games`.
pub fn counted(count: u64, thing: &str) -> String {
    format!("{} {thing}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A rate in points, rounded to a tenth. Halves go up, as they do in the pages' scripts.
pub fn in_points(rate: f64) -> f64 {
    (1000.0 * rate).round() / 10.0
}

/// A rate as a percentage. Only a rate of exactly none or all is shown as 0 or 100.
pub fn percent(rate: f64) -> String {
    match in_points(rate) {
        0.0 if rate > 0.0 => "<0.1%".to_owned(),
        100.0 if rate < 1.0 => ">99.9%".to_owned(),
        points => format!("{points:.1}%"),
    }
}

/// A game's time in seconds, and from ten minutes on with minutes and hours.
///
/// ```
/// assert_eq!(mazesim::text::seconds(33_793_200), "9 h 23 min 13.20 s");
/// ```
pub fn seconds(time_ms: u64) -> String {
    let minutes = time_ms / 60_000;
    match minutes {
        0..10 => format!("{}.{:02} s", time_ms / 1000, time_ms % 1000 / 10),
        10..60 => format!("{minutes} min {}", seconds(time_ms % 60_000)),
        _ => format!("{} h {} min {}", grouped(minutes / 60), minutes % 60, seconds(time_ms % 60_000)),
    }
}

/// Reads a whole number as people type it: `10000`, `10_000`, `10,000` or `1e4`.
pub fn whole_number(text: &str) -> Option<u64> {
    let text = text.trim();
    if let Some((digits, exponent)) = text.split_once(['e', 'E']) {
        return digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(exponent.parse().ok()?)?);
    }
    // `1,5` is a fraction in half the world, so commas count only between groups of three.
    let number: u64 = text.replace([',', '_'], "").parse().ok()?;
    (!text.contains(',') || grouped(number) == text).then_some(number)
}
