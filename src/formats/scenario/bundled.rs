//! The scenarios built into the binary.

macro_rules! bundle {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../../scenarios/", $name, ".toml")))),*] };
}

/// Each one's name and text.
pub(super) const ALL: &[(&str, &str)] =
    bundle!["standard", "classic", "browser", "maze", "arcade", "vault", "island", "stealth"];

/// The benchmark suites. They load by name, so that a ranked game can be replayed, but are not listed.
pub(super) const SUITES: &[(&str, &str)] = &[("suite-1", include_str!("../../../suites/suite-1.toml"))];
