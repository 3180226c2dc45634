//! `list`

use std::collections::HashSet;

use crate::error::Result;
use crate::formats::scenario::Scenario;
use crate::game::bots::{BUILT_IN, Parameter};
use crate::game::rules::Key;
use crate::present::{Cell, Table};
use crate::text::grouped;

fn add(table: &mut Table, texts: &[&str]) {
    table.row(&[&Vec::from_iter(texts.iter().map(|&text| Cell::Text(text.to_owned())))]);
}

/// The bundled scenarios.
pub fn scenarios() -> Result<Table> {
    let mut table = Table::new("Scenarios", &["scenario", "difficulties", "what it is"]);
    for name in Scenario::bundled_names() {
        let scenario = Scenario::load(name)?;
        let difficulties: Vec<&str> = scenario.difficulties().iter().map(|row| &*row.name).collect();
        add(&mut table, &[name, &difficulties.join(", "), scenario.description()]);
    }
    Ok(table)
}

/// The built-in bots. A parameter that several have is explained once.
pub fn bots() -> Table {
    let mut table = Table::new("Bots", &["bot", "how it plays"]);
    let mut explained = HashSet::new();
    for kind in BUILT_IN {
        add(&mut table, &[kind.name, kind.about]);
        let (new, known): (Vec<&Parameter>, Vec<_>) =
            kind.parameters.iter().partition(|parameter| explained.insert((parameter.name, parameter.about)));
        let assignment = |parameter: &Parameter| format!("{}={}", parameter.name, parameter.default);
        for parameter in new {
            let (low, high) = (parameter.low, grouped(parameter.high));
            add(
                &mut table,
                &["", &format!("  {}: {} ({low} to {high})", assignment(parameter), parameter.about)],
            );
        }
        if !known.is_empty() {
            add(
                &mut table,
                &["", &format!("  {}", Vec::from_iter(known.into_iter().map(assignment)).join(","))],
            );
        }
    }
    add(&mut table, &["script:FILE", "plays the file's moves, then waits"]);
    add(&mut table, &["exec:COMMAND", "asks an outside program, in JSON Lines"]);
    table
}

/// Every setting.
pub fn settings() -> Table {
    let mut table = Table::new("Settings", &["setting", "meaning, values and default"]);
    for key in Key::listed() {
        add(&mut table, &[key.name(), key.meaning()]);
        let default = match key.default_text() {
            "" => String::new(),
            text => format!("; default: {text}"),
        };
        add(&mut table, &["", &format!("  {}{default}", key.domain())]);
    }
    table
}
