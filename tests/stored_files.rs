//! What release 0.1.0 wrote still opens whole. Its binary made the files, and they are never made again.

mod support;

use std::fs;

use support::{Sandbox, column};

/// A folder with a copy of the files.
fn stored() -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in fs::read_dir("tests/format1/0.1.0").unwrap().map(Result::unwrap) {
        sandbox.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    sandbox
}

/// Asserts that a file of today has every column of a stored one, with the same cells.
#[track_caller]
fn assert_has_all_of(today: &str, stored: &str) {
    for name in stored.lines().next().unwrap().split(',') {
        assert_eq!(column(today, name), column(stored, name), "{name}");
    }
}

/// The golden files stand on JSON and text levels, a table, a script and an outside bot's moves.
#[test]
fn golden_files_levels_and_rule_tests_pass() {
    let ran = Sandbox::new().run(&format!("check '{}/tests/format1/0.1.0'", env!("CARGO_MANIFEST_DIR")));
    assert!(ran.stdout.contains("Success: 38 games unchanged, 3 rule tests passed."), "{ran:#?}");
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_tuned_scenario_and_its_table_play_the_same_games() {
    let sandbox = stored();
    sandbox.ok("run tuned.toml -b astar -b average -n 10 --csv now.csv --summary now-summary.csv");
    assert_has_all_of(&sandbox.read("now.csv"), &sandbox.read("games.csv"));
    assert_has_all_of(&sandbox.read("now-summary.csv"), &sandbox.read("summary.csv"));
    let from_table = sandbox.ok("run classic.toml --table tuned.csv -b astar -b average -n 10 --csv -");
    assert_has_all_of(&from_table.replace("classic,", "tuned,"), &sandbox.read("games.csv"));
    for table in ["tuned.toml", "classic.toml --table tuned.csv", "classic.toml --table draft.csv"] {
        let report = sandbox.ok(&format!("run {table} -b astar -n 10"));
        assert!(report.contains("the target of 70.0%") && report.contains("the target of 30.0%"), "{report}");
    }
}

#[test]
fn per_game_files_and_shards_give_their_summaries() {
    let sandbox = stored();
    for (files, summary) in [
        ("games.csv", "summary.csv"),
        ("shard-1.csv shard-2.csv", "summary.csv"),
        ("sweep-games.csv", "sweep-games-summary.csv"),
        ("sweep-shard-2.csv sweep-shard-1.csv", "sweep-summary.csv"),
    ] {
        assert_has_all_of(&sandbox.ok(&format!("summarize {files} --summary -")), &sandbox.read(summary));
    }
    sandbox.refused("summarize shard-1.csv", &["shard 2/2 is missing"]);
}

#[test]
fn traces_replay_to_their_end_and_keep_the_rules() {
    let sandbox = stored();
    for name in ["field.jsonl", "browser.jsonl", "maze.jsonl", "vault.jsonl"] {
        let lines = |text: String| -> Vec<serde_json::Value> {
            text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
        };
        let (old, again) =
            (lines(sandbox.read(name)), lines(sandbox.ok(&format!("replay {name} --trace -"))));
        assert_eq!(old.len(), again.len(), "{name}");
        for (old, again) in old.iter().zip(&again) {
            let fields = old.as_object().unwrap().iter();
            for (field, value) in fields.filter(|&(field, _)| field != "settings") {
                assert_eq!(value, &again[field], "{name}: {field}");
            }
        }
        for (key, value) in old[0]["settings"].as_object().unwrap() {
            assert_eq!(value, &again[0]["settings"][key], "{name}: {key}");
        }
    }
    assert_eq!(column(&sandbox.ok("verify . --summary -"), "verdict"), ["sound"; 4]);
    assert!(sandbox.ok("explain field.jsonl --summary -").lines().count() == 3, "its two hits are judged");
}
