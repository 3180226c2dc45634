//! `mazesim sweep`

mod support;

use support::{Sandbox, column};

const SWEEP: &str = "sweep -d normal -b astar -n 200";

#[test]
fn each_point_plays_the_games_that_run_would() {
    let sandbox = Sandbox::new();
    let grid =
        sandbox.ok(&format!("{SWEEP} --vary npc.count=5..16:5 --vary rules.contact=cell,touch --csv -"));
    let mut expected = Vec::new();
    for count in [5, 10, 15] {
        for contact in ["cell", "touch"] {
            let changes = format!("--set npc.count={count} --set rules.contact={contact}");
            let games = sandbox.ok(&format!("run -d normal -b astar -n 200 {changes} --csv -"));
            expected
                .extend(games.lines().skip(1).map(|row| row.replace(",#", &format!(",{count},{contact},#"))));
        }
    }
    assert!(grid.lines().next().unwrap().ends_with(",end_row,npc.count,rules.contact,settings_hash"));
    assert_eq!(grid.lines().skip(1).collect::<Vec<_>>(), expected);
}

#[test]
fn files_are_the_same_at_any_thread_count() {
    let sandbox = Sandbox::new();
    let on =
        |threads| sandbox.ok(&format!("sweep -b astar -n 50 --vary npc.count=0..20 -j {threads} --csv -"));
    assert_eq!(on(1), on(5));
}

#[test]
fn a_bot_parameter_is_varied_like_a_setting() {
    let sandbox = Sandbox::new();
    let swept = sandbox.ok("sweep -d hard -b human -n 100 --vary bot.reaction_ms=200..600:400 --summary -");
    let run = sandbox.ok("run -d hard -b human:reaction_ms=200 -b human:reaction_ms=600 -n 100 --summary -");
    assert_eq!(column(&swept, "bot.reaction_ms"), ["200", "600"]);
    for name in ["bot", "wins", "mean_steps"] {
        assert_eq!(column(&swept, name), column(&run, name));
    }
}

#[test]
fn one_key_gives_a_curve_and_more_give_grids() {
    let sandbox = Sandbox::new();
    let curve = sandbox.ok(&format!("{SWEEP} --vary npc.count=0,30"));
    assert!(curve.contains(&format!("0  100.0%    98.1–100.0  {}\n", "█".repeat(40))), "{curve}");
    let grids =
        sandbox.ok(&format!("{SWEEP} --vary npc.count=0,30 --vary npc.sight=1,2 --vary npc.leash=1,none"));
    assert_eq!(grids.matches("        0 ███100 ███100\n").count(), 2, "{grids}");
    assert!(grids.contains("astar, npc.leash=none\n"), "{grids}");
    let long = sandbox.ok("sweep -d normal -b astar -n 1 --vary npc.move_ms=1..500");
    assert!(long.lines().count() < 85 && long.contains("Not every point is shown"), "{long}");
}

#[test]
fn an_unplayable_point_is_marked_and_the_rest_go_on() {
    let sandbox = Sandbox::new();
    let vary = "--vary npc.count=500,5 --vary board.obstacles=451,50";
    let shown = sandbox.ok(&format!("{SWEEP} {vary} --summary grid.csv"));
    assert!(shown.contains("There is no playable board at 3 points"), "{shown}");
    let summary = sandbox.read("grid.csv");
    assert_eq!(column(&summary, "games"), ["0", "0", "0", "200"]);
    let causes = column(&summary, "unplayable");
    assert!(
        causes[0].contains("more than the cells") && causes[1].contains("no room") && causes[3].is_empty()
    );
    sandbox.refused(&format!("{SWEEP} --vary npc.count=500,600"), &["no room for the NPCs"]);
}

#[test]
fn bad_grids_are_refused_before_any_game() {
    let sandbox = Sandbox::new();
    sandbox.write("level.txt", "S.\n.G\n");
    for (arguments, part) in [
        ("--vary npc.count=20..5", "write npc.count=5..20"),
        ("--vary npc.count=5..20:0", "the step of `npc.count` cannot be `0`"),
        ("--vary npc.count=5..20:-1", "cannot be `-1`"),
        ("--vary npc.cuont=1,2", "did you mean `npc.count`?"),
        ("--vary npc.count", "has no values"),
        ("--vary npc.count=1,2,1", "the value 1 twice"),
        ("--vary npc.move_ms=500..1,000:50", "reversed"),
        ("--vary npc.move_ms=1,000", "write 1000 for 1,000"),
        ("--vary npc.leash=0..none", "list it after the range"),
        ("--vary player.hearts=0..3", "from 1 to 255"),
        ("--vary npc.count=1 --vary npc.count=2", "varied twice"),
        ("--vary npc.count=1,2 --set npc.count=3", "both set and varied"),
        ("--vary npc.count=1,2 -d brutal", "unknown difficulty"),
        ("--vary bot.reaction_ms=1,2 -b astar", "has no parameters"),
        ("--vary bot.reflex=1,2 -b human", "unknown `human` parameter"),
        ("--vary board.file=level.txt,missing.txt", "missing.txt"),
        ("--vary board.file=level.txt --summary level.txt", "would overwrite"),
        ("--vary rules.time_limit_ms=1..100000000000000", "more values than the limit"),
        ("--vary npc.move_ms=0..60000 --vary npc.chase_ms=1..60000", "the grid is too large"),
    ] {
        sandbox.refused(&format!("sweep -n 1e12 --csv games.csv {arguments}"), &[part]);
    }
    assert_eq!(sandbox.files(), ["level.txt"]);
}

#[test]
fn a_key_that_no_board_uses_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("hall.txt", "S..G\n").write("plain.toml", "");
    sandbox.refused("sweep hall.txt --vary board.width=10,20", &["`board.width` does nothing"]);
    let obstacles = "sweep plain.toml -b astar -n 5 --vary board.obstacles=0,9";
    sandbox.refused(&format!("{obstacles} --set board.kind=maze"), &["`board.obstacles` does nothing"]);
    sandbox.ok(&format!("{obstacles} --vary board.kind=maze,obstacles"));
}

#[test]
fn values_that_change_nothing_are_named() {
    let sandbox = Sandbox::new();
    let said = |grid: &str| {
        let printed = sandbox.ok(&format!("sweep -d hard -n 100 {grid}"));
        printed.lines().filter(|line| line.starts_with("Changing")).collect::<String>()
    };
    let far = said("-b average --vary bot.view_radius=2,6..9 --vary npc.count=20,440");
    assert!(far.contains("bot.view_radius (") && far.contains("from 6 to 9 changed nothing"), "{far}");
    assert!(said("-b people --set npc.count=0 --vary bot.caution_steps=0,90").contains("between 0 and 90"));
    assert_eq!(said("-b people --vary bot.pace_ms=150,250"), "");
}

/// Points are played in blocks, of which this grid fills several, the last in part.
#[test]
fn a_large_grid_is_one_run_in_its_files_and_its_shards() {
    let sandbox = Sandbox::new();
    let sweep = "sweep -b astar -b wall-left -n 3 --vary npc.move_ms=100..199 --vary board.obstacles=20,451";
    let summary = sandbox.ok(&format!("{sweep} --csv games.csv --summary -"));
    assert_eq!(column(&summary, "games").iter().filter(|&games| games == "3").count(), 600);
    assert_eq!(column(&sandbox.read("games.csv"), "seed").len(), 1800);
    let last = sandbox
        .ok("run -d hard -b wall-left -n 3 --set npc.move_ms=199 --set board.obstacles=20 --summary -");
    assert!(summary.lines().nth(1199).unwrap().starts_with(last.lines().nth(1).unwrap()));
    for shard in 1..=2 {
        sandbox.ok(&format!("{sweep} --shard {shard}/2 --csv {shard}.csv"));
    }
    assert_eq!(sandbox.ok("summarize 1.csv 2.csv --summary -"), summary);
}
