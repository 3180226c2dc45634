//! Rules that need no file, so that they can travel to the engine in a browser.
//!
//! They travel as the settings that were given and, where these name a level file, the level as plain text, or as JSON
//! if it marks cells for kinds.

use crate::error::Result;
use crate::formats::level;
use crate::game::rules::{Key, Rules, Settings};

/// The settings that travel: those that were `given` for these rules, and any periods that their level holds.
pub fn settings(mut given: Settings, rules: &Rules) -> Settings {
    if let Some(periods) = rules.settings().get(Key::Periods) {
        given.set(Key::Periods, &periods.to_string(), None).expect("a value reads back as it is written");
    }
    given
}

/// The text that stands in for the level file of these rules, if they have one.
pub fn level_text(rules: &Rules) -> Option<String> {
    let level = rules.level().filter(|_| rules.settings().get(Key::File).is_some())?;
    Some(level::as_drawing(level.board(), level.spawns(), level.posts()))
}

/// The rules of `settings`, with a [`level_text`] in place of the file that they name.
pub fn rules_on_level(settings: &Settings, level_text: &str) -> Result<Rules> {
    // The start, the goals, the kinds and the meaning of the file's signs have all gone into the text already.
    let mut drawn = Settings::default();
    drawn.set(Key::Grid, level_text, None)?;
    let (level, _) = level::load(&drawn)?;
    Rules::new(settings, Some(level.into()))
}
