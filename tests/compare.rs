//! `mazesim compare`

mod support;

use support::{Sandbox, column};

const GAMES: &str = "-d normal -b astar -n 1000";

#[test]
fn the_flipped_seeds_are_those_on_which_two_runs_differ() {
    let sandbox = Sandbox::new();
    let outcomes = |change| column(&sandbox.ok(&format!("run {GAMES} --set {change} --csv -")), "outcome");
    let (a, b) = (outcomes("npc.sight=1"), outcomes("npc.sight=2"));
    let flipped: Vec<usize> = (0..1000).filter(|&seed| a[seed] != b[seed]).collect();
    let gained = flipped.iter().filter(|&&seed| b[seed] == "win").count();
    let lost = flipped.len() - gained;
    assert!(gained > 0 && lost > gained);

    let sides = "--set npc.sight=1 --change npc.sight=2";
    let shown = sandbox.ok(&format!("compare {GAMES} {sides} --flips flips.csv --summary pairs.csv"));
    assert_eq!(
        column(&sandbox.read("flips.csv"), "seed"),
        flipped.iter().map(usize::to_string).collect::<Vec<_>>()
    );
    let summary = sandbox.read("pairs.csv");
    assert_eq!(column(&summary, "side"), ["A", "B"]);
    assert_eq!(column(&summary, "gained"), ["", &gained.to_string()]);
    assert_eq!(column(&summary, "lost"), ["", &lost.to_string()]);
    assert!(
        shown.contains(&format!("B is harder than A, by {:.2} points.", (lost - gained) as f64 / 10.0)),
        "{shown}"
    );
    let first_lost: Vec<_> = flipped.iter().filter(|&&seed| a[seed] == "win").map(usize::to_string).collect();
    assert!(shown.contains(&format!("normal, astar  {}  ", first_lost[..5].join(", "))), "{shown}");
}

#[test]
fn pairing_narrows_the_interval() {
    let summary = Sandbox::new()
        .ok(&format!("compare {GAMES} --set npc.chase_ms=200 --change npc.chase_ms=201 --summary -"));
    let figure = |name| column(&summary, name)[1].parse::<f64>().unwrap();
    assert!(figure("win_diff_high") - figure("win_diff_low") < figure("win_high") - figure("win_low"));
}

#[test]
fn each_verdict_is_given_in_words() {
    let sandbox = Sandbox::new();
    for (sides, verdict) in [
        ("classic classic", "A and B play alike"),
        ("classic --change player.hearts=9", "B is easier"),
        ("classic --change player.hearts=1", "B is harder"),
        ("classic --set player.hearts=200 --change player.hearts=201", "B is not clearly easier or harder"),
    ] {
        let shown = sandbox.ok(&format!("compare {sides} {GAMES}"));
        assert!(shown.lines().any(|line| line.starts_with(verdict)), "{shown}");
    }
}

#[test]
fn many_seeds_pair_up_alike_at_any_thread_count() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "tiny.toml",
        "board = { width = 6, height = 6, obstacles = 0 }\nnpc.count = 2\nnpc.clear_goal = false",
    );
    let on = |threads| {
        sandbox.ok(&format!(
            "compare tiny.toml --change player.hearts=1 -b astar -n 70000 -j {threads} --summary -"
        ))
    };
    let summary = on(1);
    assert_eq!(column(&summary, "games"), ["70000", "70000"]);
    assert_eq!(column(&summary, "gained"), ["", "0"], "fewer hearts win no game that more hearts lose");
    assert_eq!(summary, on(3));
}

#[test]
fn difficulties_are_matched_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "[difficulty.HARD]\n[difficulty.brutal]\n").write("plain.toml", "");
    sandbox.write("new.csv", "difficulty,player.hearts\neasy,1\n");
    let names =
        |sides| column(&sandbox.ok(&format!("compare {sides} -b astar -n 1 --summary -")), "difficulty");
    assert_eq!(names("classic mine.toml"), ["hard", "HARD"]);
    assert_eq!(names("plain.toml mine.toml"), ["default", "HARD", "default", "brutal"]);
    assert_eq!(names("classic --change-table new.csv"), ["easy", "easy"]);
    assert!(
        sandbox.ok("compare classic mine.toml -n 1").contains("Only B has brutal, so it was not played.")
    );
    sandbox.refused("compare classic maze", &["no difficulty is on both sides"]);
    sandbox.refused("compare classic mine.toml -d easy", &["unknown difficulty `easy`"]);
    sandbox.refused("compare classic", &["nothing to compare with"]);
    sandbox.refused("compare classic mine.toml --summary mine.toml", &["would overwrite"]);
}
