//! The scenarios built into the binary.

macro_rules! bundle {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../scenarios/", $name, ".toml")))),*] };
}

/// Each one's name and text.
pub(super) const ALL: &[(&str, &str)] = bundle!["classic", "browser", "maze", "arcade", "vault", "island"];
