//! Rules from settings that are written as on a command line, with spaces between them.

use std::sync::Arc;

use mazesim::{Rules, Scenario};

/// The first rules of a scenario's text, with these overrides.
pub fn rules_of(toml: &str, settings: &str) -> Arc<Rules> {
    let scenario = Scenario::from_toml("test", toml).unwrap();
    scenario.with_overrides(settings.split_whitespace()).unwrap().first_rules().unwrap()
}

/// The default settings, apart from these.
pub fn rules(settings: &str) -> Arc<Rules> {
    rules_of("", settings)
}
