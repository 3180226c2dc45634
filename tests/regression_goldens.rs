//! The project's own golden files and rule tests, through the call that any user's test would make.
//!
//! After adding a scenario or a bot, pin it with `cargo test --test regression_goldens -- --ignored`. That leaves
//! the existing files as they are, since a released seed keeps its game.

use std::fs;
use std::path::PathBuf;

use mazesim::bots::BUILT_IN;
use mazesim::formats::output::OutputFile;
use mazesim::regression::{Recording, assert_passes};
use mazesim::{BotSpec, Runner, Scenario};

const FOLDER: &str = "tests/goldens";

/// Each golden file with its games: one for every bundled scenario, and three for the built-in bots.
fn recordings() -> Vec<(PathBuf, Recording)> {
    let of_scenario = |name| {
        let scenario = Scenario::load(name).unwrap();
        let difficulties = scenario.difficulties().to_vec();
        let is_large = difficulties.iter().any(|row| scenario.rules(row).unwrap().cell_count() > 2000);
        let (bots, seeds) = (vec![BotSpec::parse("astar").unwrap()], 0..if is_large { 2 } else { 25 });
        (name, Recording { scenario, difficulties, bots, seeds })
    };
    let scenario = Scenario::load("classic").unwrap().with_overrides(["rules.time_limit_ms=20000"]).unwrap();
    let of_bots = |file: &str, games| Recording {
        difficulties: vec![scenario.difficulty("normal").unwrap().clone()],
        bots: BUILT_IN
            .iter()
            .filter(|kind| {
                file == if ["people", "solver"].contains(&kind.name) { kind.name } else { "every-bot" }
            })
            .map(|kind| BotSpec::parse(kind.name).unwrap())
            .collect(),
        seeds: 0..games,
        scenario: scenario.clone(),
    };
    let of_bots =
        [("every-bot", 5), ("people", 40), ("solver", 20)].map(|(file, games)| (file, of_bots(file, games)));
    let all = Scenario::bundled_names().map(of_scenario).chain(of_bots);
    all.map(|(name, recording)| (format!("{FOLDER}/{name}.golden").into(), recording)).collect()
}

#[test]
fn pinned_games_are_unchanged() {
    assert_passes(FOLDER);
}

#[test]
fn every_rule_holds() {
    assert_passes("tests/rules");
}

#[test]
fn every_bundled_scenario_difficulty_and_bot_is_pinned() {
    for (path, recording) in recordings() {
        let text = fs::read_to_string(&path).unwrap_or_default();
        let difficulties = recording.difficulties.iter().map(|row| format!("difficulty {}", row.name));
        for wanted in difficulties.chain(recording.bots.iter().map(|bot| format!("bot {bot}"))) {
            let remedy = "run `cargo test --test regression_goldens -- --ignored`";
            assert!(text.lines().any(|line| line == wanted), "{} lacks `{wanted}`: {remedy}", path.display());
        }
    }
}

#[test]
#[ignore = "writes to tests/goldens"]
fn pin_what_is_new() {
    let runner = Runner::new(None).unwrap();
    for (path, recording) in recordings().into_iter().filter(|(path, _)| !path.exists()) {
        recording.save(OutputFile::create(&path).unwrap(), &runner).unwrap();
    }
    assert_passes(FOLDER);
}
