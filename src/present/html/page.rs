//! What every page has: its scripts, the way that text goes in, and the footer that says how it was made.

use std::fmt;

use askama::filters::{Escaper, Html};

use crate::game::rules::{Key, Settings};
use crate::present::{Cell, Table};
use crate::text::printable;

/// The templates' escaper. It also spells out control characters, which would vanish or reorder a line.
#[derive(Clone, Copy)]
pub(super) struct AsText;

impl Escaper for AsText {
    fn write_escaped_str<W: fmt::Write>(&self, out: W, text: &str) -> fmt::Result {
        Html.write_escaped_str(out, &printable(text))
    }
}

/// What plays a game. Each module comes after those that it imports.
const PLAYER_MODULES: &[&str] = &[
    include_str!("scripts/dom.js"),
    include_str!("scripts/numbers.js"),
    include_str!("scripts/board.js"),
    include_str!("scripts/looks.js"),
    include_str!("scripts/cast.js"),
    include_str!("scripts/game.js"),
    include_str!("scripts/scene.js"),
    include_str!("scripts/stage.js"),
    include_str!("scripts/player.js"),
];

/// Joins the player's modules and a page's own into one, where they need no imports.
pub(super) fn script(own_modules: &[&str]) -> String {
    let lines = PLAYER_MODULES.iter().chain(own_modules).flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

/// The settings and the command behind a page.
pub(super) struct Footer<'a> {
    /// The settings on which the rule sets differ.
    pub differing: Option<Table>,
    pub shared: Vec<(&'static str, String)>,
    pub command: &'a str,
}

impl<'a> Footer<'a> {
    /// `named` has each rule set's name and its settings.
    pub fn new(named: &[(String, Settings)], command: &'a str) -> Self {
        let used = Settings::keys_of(named.iter().map(|(_, settings)| settings)).into_iter();
        let (shared, differing): (Vec<Key>, Vec<Key>) =
            used.partition(|&key| named.iter().all(|(_, settings)| settings.get(key) == named[0].1.get(key)));
        let keys: Vec<&str> = differing.iter().map(|key| key.name()).collect();
        let mut table = Table::new("Settings that differ", &["difficulty"]).and(&keys);
        for (name, settings) in named {
            let values: Vec<Cell> =
                differing.iter().map(|&key| Cell::Value(setting(settings, key))).collect();
            table.row(&[&[Cell::name(name)], &values]);
        }
        Self {
            differing: (!differing.is_empty()).then_some(table),
            shared: shared.into_iter().map(|key| (key.name(), setting(&named[0].1, key))).collect(),
            command,
        }
    }
}

/// A setting's value in a line.
fn setting(settings: &Settings, key: Key) -> String {
    const LONGEST: usize = 120;
    match settings.get(key).map(ToString::to_string) {
        None => "–".to_owned(),
        Some(_) if key == Key::Grid => "drawn in the scenario".to_owned(),
        Some(text) if text.chars().count() > LONGEST => text.chars().take(LONGEST).chain(['…']).collect(),
        Some(text) => text,
    }
}
