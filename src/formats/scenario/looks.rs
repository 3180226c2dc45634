//! Tells a level from a scenario, in a file that has no ending.

/// The bytes that are looked at.
pub(super) const ENOUGH: u64 = 1 << 16;

/// Parsing cannot tell, since a maze with `#` down its left side is valid TOML that is all comments.
pub(super) fn like_a_level(text: &str) -> bool {
    let lines = || text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let has_word = |text: &str| text.split(|sign: char| !sign.is_alphabetic()).any(|word| word.len() > 2);
    let is_key = |key: &str| {
        has_word(key) && key.chars().all(|sign| sign.is_alphanumeric() || "._-\"' \t".contains(sign))
    };
    let is_toml = |line: &str| match (line.strip_prefix('['), line.split_once('=')) {
        (Some(heading), _) => {
            heading.trim_start_matches('[').split_once(']').is_some_and(|(key, _)| is_key(key))
        }
        (_, Some((key, value))) => {
            is_key(key) && !value.trim_start().starts_with("[[") && !line.ends_with('>')
        }
        _ => false,
    };
    let is_cells =
        |line: &str| !has_word(line) && line.chars().all(|sign| sign.is_alphabetic() || "#. ".contains(sign));
    let is_drawn =
        |line: &str| !line.starts_with('#') || (is_cells(line) && !line.trim_matches('#').is_empty());
    !lines().any(is_toml) && lines().any(is_drawn)
}
