//! The note on fields of which most are drawn again.

mod support;

use mazesim::Scenario;
use support::Sandbox;

const CROWDED: &str = "classic -d normal --set board.obstacles=170";
const NOTE: &str = "of the boards are unplayable and drawn again";

#[test]
fn every_command_that_plays_such_boards_says_so_once_on_standard_error() {
    let sandbox = Sandbox::new();
    sandbox.write("results.csv", "difficulty,games,wins\nnormal,10,5\n");
    for command in [
        format!("run {CROWDED} -n 1"),
        format!("bench {CROWDED} -b astar -b random -n 5"),
        format!("sweep {CROWDED} -b astar -n 50 --vary npc.sight=1,2"),
        format!("compare {CROWDED} -b astar -n 5 --change npc.sight=3"),
        "compare classic -d normal -b astar -n 5 --change board.obstacles=170".to_owned(),
        format!("tune {CROWDED} -b astar --check --tolerance 10"),
        format!("seeds {CROWDED} -b astar -n 2 --rerolls 2"),
        format!("explain {CROWDED} -b astar -n 20"),
        format!("replay {CROWDED}"),
        format!("board {CROWDED}"),
        format!("playtest {CROWDED} --out page.html"),
        format!("record {CROWDED} -n 2 --out crowded.golden"),
        "check crowded.golden".to_owned(),
        "fit results.csv --scenario classic --set board.obstacles=170".to_owned(),
    ] {
        let ran = sandbox.run(&command);
        assert_ne!(ran.status, Some(2), "{command}: {}", ran.stderr);
        assert_eq!(ran.stderr.matches(NOTE).count(), 1, "{command}: {}", ran.stderr);
        assert!(ran.stderr.contains("lower board.obstacles, which is 170 on 30×15 cells"), "{command}");
        assert!(!ran.stdout.contains(NOTE), "{command}");
    }
}

#[test]
fn the_note_names_the_worst_case_and_its_setting_at_any_thread_count() {
    let sandbox = Sandbox::new();
    let sweep = "sweep -d easy -b astar -n 200 --set board.obstacles=10 --vary npc.count=10,150,170";
    let [one, many] = [1, 5].map(|threads| sandbox.run(&format!("{sweep} -j {threads}")).stderr);
    assert_eq!(one, many);
    for part in
        ["on easy with npc.count=170, ", "(and most in 1 other case)", "lower npc.count, which is 170"]
    {
        assert!(one.contains(part), "{one}");
    }
    let owls = sandbox.run("run -d easy -b astar -n 1 --set npc.kind.owl.count=110").stderr;
    assert!(owls.contains("lower npc.kind.owl.count, which is 110"), "{owls}");
}

#[test]
fn boards_that_are_not_played_or_not_crowded_get_no_note() {
    let sandbox = Sandbox::new();
    let bundled = Scenario::bundled_names().map(|name| format!("run {name} -b astar -n 1000"));
    let unplayed = "sweep crowded.toml -b astar -n 50 --vary board.obstacles=50,100";
    sandbox
        .write("crowded.toml", "board.obstacles = 170\n[difficulty.a]\nboard.obstacles = 50\n[difficulty.b]");
    for command in bundled.chain([unplayed, "replay crowded.toml"].map(String::from)) {
        let ran = sandbox.run(&command);
        assert_eq!((ran.status, &*ran.stderr), (Some(0), ""), "{command}");
    }
}
