//! `playtest` writes a page that needs nothing else. `tests/pages` plays it.

mod support;

use mazesim::formats::portable;
use mazesim::formats::trace::TraceWriter;
use mazesim::game::replay::LiveGame;
use mazesim::{Rules, Scenario};
use support::Sandbox;

#[test]
fn every_bundled_scenario_makes_a_page_under_1_mb() {
    let sandbox = Sandbox::new();
    for name in Scenario::bundled_names() {
        let page = sandbox.ok(&format!("playtest {name} --out -"));
        assert!(page.starts_with("<!doctype html>") && page.len() < 1_000_000, "{name}: {}", page.len());
        assert!(!page.contains("\nimport "), "the scripts are joined only if each import is one line");
    }
}

#[test]
fn a_level_that_travels_as_text_plays_the_same_game() {
    let sandbox = Sandbox::new();
    sandbox.write("cave.txt", "S.....N..\n.##.##...\n....N...G\nG........\n");
    sandbox.write("signs.txt", "S####\n...##\nG###N\n");
    sandbox.write("numbers.csv", "0,0,0,0,0,0\n1,1,0,1,1,0\n0,0,0,0,0,0\n");
    sandbox.ok("board maze --set npc.count=3 --out thin.json");
    let cases = [
        ("cave.txt", "npc.count=4"),
        ("cave.txt", "board.goal=[6,0]"),
        ("numbers.csv", "board.start=[2,1]"),
        ("numbers.csv", "board.signs.floor=0"),
        ("signs.txt", "board.signs.wall=."),
        ("thin.json", "npc.count=5"),
    ];
    let trace = |rules: Rules| {
        let (mut game, mut text) = (LiveGame::new(rules.into(), 7).unwrap(), Vec::new());
        game.advance_to(3000);
        game.tell(&mut TraceWriter::new(&mut text, 7));
        String::from_utf8(text).unwrap()
    };
    for (file, setting) in cases {
        let scenario = Scenario::load(sandbox.path(file)).unwrap().with_overrides([setting]).unwrap();
        let rules = scenario.first_rules().unwrap();
        let settings = portable::settings(scenario.settings(&scenario.difficulties()[0]), &rules);
        let travelled = portable::rules_on_level(&settings, &portable::level_text(&rules).unwrap()).unwrap();
        assert_eq!(trace(travelled), trace(Rules::clone(&rules)), "{file} with {setting}");
    }
}

#[test]
fn what_cannot_be_played_is_refused_and_nothing_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("page.html", "before").write("mine.toml", "npc.count = 3");
    let refused = |flags: &str, parts| sandbox.refused(&format!("playtest --out page.html {flags}"), parts);
    refused("--bot astar", &["people are the players"]);
    refused("--seed 7", &["#seed=7"]);
    refused("--set board.width=2000 --set board.height=2000", &["2000×2000", "--difficulty"]);
    refused("--set npc.count=1000", &["npc.count"]);
    sandbox.refused("playtest mine.toml --out mine.toml", &["would overwrite"]);
    assert_eq!([sandbox.read("page.html"), sandbox.read("mine.toml")], ["before", "npc.count = 3"]);
}

#[test]
fn levels_that_would_make_the_page_too_large_are_refused() {
    let sandbox = Sandbox::new();
    let mut scenario = String::new();
    for seed in 0..2 {
        sandbox.ok(&format!(
            "board maze --seed {seed} --set board.width=1000 --set board.height=800 --out {seed}.txt"
        ));
        scenario += &format!("[difficulty.maze{seed}]\nboard.file = '{seed}.txt'\n");
    }
    sandbox.write("huge.toml", scenario).refused("playtest huge.toml --out page.html", &["under 1 MB"]);
}
