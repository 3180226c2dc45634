//! `mazesim tune`. Wide tolerances and a quick bot keep these short; benches/tuning has the full study.

mod support;

use mazesim::{Key, Scenario};
use support::{Sandbox, column};

const MINE: &str = "\
# My game
[difficulty.easy]
target_win_rate = 0.9
npc.count = 14 # too many

[difficulty.normal]
target_win_rate = \"65%\"
npc.count = 15

[difficulty.hard]
target_win_rate = 0.35
npc.count = 16
";
const TUNE: &str = "tune mine.toml -b astar --tolerance 4";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", MINE).write("plain.toml", "");
    sandbox
}

fn figures(summary: &str, name: &str) -> Vec<f64> {
    column(summary, name).iter().map(|figure| figure.parse().unwrap()).collect()
}

#[test]
fn the_tuned_table_is_on_target_ordered_and_stays_as_it_is() {
    let sandbox = sandbox();
    let shown =
        sandbox.ok(&format!("{TUNE} --out new.toml --out new.csv --out new.json --summary summary.csv"));
    for part in ["worth in points", "99% interval", "weakest tenth", "Wrote new.toml, "] {
        assert!(shown.contains(part), "{shown}");
    }
    let summary = sandbox.read("summary.csv");
    assert_eq!(column(&summary, "met"), ["true"; 3]);
    let fresh = |source| sandbox.ok(&format!("run {source} -b astar -n 10000 --seed 1e12 --summary -"));
    let rates = figures(&fresh("new.toml"), "win_rate");
    assert_eq!(figures(&fresh("mine.toml --table new.csv"), "win_rate"), rates);
    for (row, target) in [0.9, 0.65, 0.35].into_iter().enumerate() {
        assert!((rates[row] - target).abs() < 0.04, "{rates:?}");
        assert!(figures(&summary, "confirm_low")[row] >= target - 0.04);
        assert!(figures(&summary, "confirm_high")[row] <= target + 0.04);
    }
    assert!(figures(&summary, "npc.count").is_sorted() && figures(&summary, "npc.sight").is_sorted());
    for timing in ["npc.move_ms", "npc.chase_ms"] {
        assert!(figures(&summary, timing).iter().rev().is_sorted(), "{summary}");
    }

    let (toml, counts) = (sandbox.read("new.toml"), column(&summary, "npc.count"));
    assert!(
        toml.starts_with("# My game\n") && toml.contains("# too many") && toml.contains("\"65%\""),
        "{toml}"
    );
    let json: serde_json::Value = serde_json::from_str(&sandbox.read("new.json")).unwrap();
    assert_eq!(json["difficulties"][2]["settings"]["npc.count"].to_string(), counts[2]);
    assert_eq!(sandbox.ok("tune new.toml -b astar --tolerance 4 --out -"), toml);
    sandbox.ok("tune new.toml -b astar --tolerance 4 --check");
}

#[test]
fn the_reported_games_are_on_seeds_that_the_search_never_saw() {
    let sandbox = sandbox();
    let summary = sandbox.ok(&format!("{TUNE} -d easy --vary npc.count --seed 7 -n 3000 --summary -"));
    let [first, games, count] = ["first_seed", "games", "npc.count"].map(|name| figures(&summary, name)[0]);
    assert!(first >= 7.0 + figures(&summary, "games_spent")[0] && games >= 3000.0);
    let again =
        format!("run plain.toml -b astar --set npc.count={count} --seed {first} -n {games} --summary -");
    assert_eq!(column(&sandbox.ok(&again), "wins"), column(&summary, "wins"));
}

#[test]
fn the_table_is_the_same_at_any_thread_count() {
    let sandbox = sandbox();
    let on = |threads| sandbox.ok(&format!("{TUNE} -j {threads} --summary -"));
    assert_eq!(on(1), on(4));
}

#[test]
fn a_key_that_does_nothing_is_left_alone() {
    let vary = "--vary npc.count --vary rules.time_limit_ms=100000..900000:10000";
    let summary =
        sandbox().ok(&format!("tune plain.toml -b astar --tolerance 4 --target 80% {vary} --summary -"));
    assert_eq!(column(&summary, "rules.time_limit_ms"), ["300000"]);
}

/// A quick player must escape the NPCs, and a slow one the clock, so the win rate rises and then falls to none.
#[test]
fn a_key_that_is_not_monotone_is_searched_along_its_length() {
    let sandbox = sandbox();
    sandbox.write("clock.toml", "player.step_ms = 390\nrules.time_limit_ms = 9000");
    let vary = "--vary player.step_ms=100..400:2";
    let summary =
        sandbox.ok(&format!("tune clock.toml -b astar --tolerance 4 --target 65% {vary} --summary -"));
    assert!(figures(&summary, "player.step_ms")[0] < 200.0, "{summary}");
}

#[test]
fn usual_values_reach_below_the_least_in_the_table() {
    let sandbox = sandbox();
    let table =
        "npc.count = 0\ndifficulty.a.rules.time_limit_ms = 10000\ndifficulty.b.rules.time_limit_ms = 90000";
    sandbox.write("clocks.toml", table);
    sandbox.ok("tune clocks.toml -b astar --tolerance 8 --target a=0% --vary rules.time_limit_ms");
}

#[test]
fn no_leash_is_never_replaced_unasked_and_is_the_longest_in_the_order() {
    let sandbox = sandbox();
    sandbox.write("free.toml", "npc.leash = \"none\"\n[difficulty.a]\n[difficulty.b]");
    let tune = "tune free.toml -b astar --tolerance 25 --vary npc.leash";
    sandbox.refused(&format!("{tune} --target a=60%"), &["is none in `a`", "npc.leash=LOW..HIGH"]);
    sandbox.refused(&format!("{tune}=0..9 --target b=60%"), &["in order with `a`, which has none"]);
    sandbox.ok(&format!("{tune}=0..9 --target a=60%"));
}

#[test]
fn an_unplayable_table_is_tuned_into_a_playable_one() {
    let sandbox = sandbox();
    sandbox.write("full.toml", "npc.count = 440");
    sandbox.ok("tune full.toml -b astar --tolerance 8 --target 60% --vary npc.count=5..25,440");
    sandbox.refused("tune full.toml --target 60% --vary npc.sight", &["no room for the NPCs"]);
    sandbox.refused("tune full.toml --target 60% --check", &["no room for the NPCs"]);
}

#[test]
fn a_missed_target_says_what_is_in_the_way_and_writes_no_table() {
    let sandbox = sandbox();
    sandbox.write("old.toml", "# keep me");
    sandbox.write("pair.toml", "[difficulty.a]\nnpc.count = 5\n[difficulty.b]\nnpc.count = 8");
    let held = "pair.toml --target a=40% --vary npc.count";
    for (arguments, parts) in [
        (
            "plain.toml --target 20% --vary npc.count=0..10",
            ["out of reach", "upper bound of npc.count, which is 10"],
        ),
        ("plain.toml --target 99% --vary npc.count=20..30", ["highest rate", "lower bound of npc.count"]),
        ("plain.toml --target 70% --vary npc.count=0,30", ["70.0% lies between", "at npc.count=30"]),
        ("plain.toml --target 70% --vary npc.count=0,30", ["finer steps", "--vary npc.count=LOW..HIGH"]),
        ("plain.toml --target 35% --vary player.hearts=1..3", ["lies between", "  Let one more key"]),
        (held, ["order is in the way", "The order with b holds npc.count at 8"]),
        ("mine.toml --check", ["easy is too hard by", "hard is too easy by"]),
    ] {
        let out = if arguments.ends_with("--check") { "" } else { "--out old.toml" };
        let ran =
            sandbox.run(&format!("tune {arguments} -b astar --tolerance 4 {out} --summary summary.csv"));
        assert!(ran.status == Some(1) && parts.iter().all(|part| ran.stdout.contains(part)), "{ran:#?}");
        assert_eq!(column(&sandbox.read("summary.csv"), "met")[0], "false");
    }
    assert_eq!(sandbox.read("old.toml"), "# keep me");
    sandbox.ok(&format!("tune {held} -b astar --tolerance 4 --unordered"));
}

#[test]
fn a_tuned_scenario_finds_its_level_from_another_folder() {
    let sandbox = sandbox();
    sandbox.write("maps/hall.txt", "S.......\n.......G\n").write("out/note", "");
    sandbox.write("maps/hall.toml", "board.file = \"hall.txt\"");
    for source in ["maps/hall.txt", "maps/hall.toml"] {
        sandbox.ok(&format!("tune {source} -b astar --target 100% --set player.hearts=2 --out out/new.toml"));
        assert!(sandbox.read("out/new.toml").contains("board.file = \"../maps/hall.txt\""));
        let rules = Scenario::load(sandbox.path("out/new.toml")).unwrap().first_rules().unwrap();
        assert_eq!((rules.width, rules.hearts), (8, 2));
    }
}

#[test]
fn the_browser_games_fields_are_exported_only_under_its_rules() {
    let sandbox = sandbox();
    let arguments = "-d easy --target 50% -b astar --tolerance 8 --unordered";
    let json = sandbox.ok(&format!("tune browser {arguments} --out new.toml --export-browser -"));
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let rules = Scenario::load(sandbox.path("new.toml")).unwrap().first_rules().unwrap();
    for (field, key) in [
        ("npcCount", Key::NpcCount),
        ("animalMoveSpeed", Key::MoveMs),
        ("animalChase", Key::ChaseMs),
        ("around", Key::Sight),
    ] {
        assert_eq!(json["easy"][field].to_string(), rules.settings().get(key).unwrap().to_string());
    }
    let export = |more| format!("tune {more} {arguments} --export-browser table.json");
    sandbox.refused(&export("classic"), &["play very differently", "rules.contact=cell"]);
    sandbox.refused(&export("browser --set player.hearts=5"), &["player.hearts=5"]);
    sandbox.refused(&export("browser --vary npc.leash"), &["no field for `npc.leash`"]);
}

#[test]
fn bad_requests_are_refused() {
    let sandbox = sandbox();
    for (arguments, part) in [
        ("plain.toml", "`default` has no target"),
        ("mine.toml --target brutal=5%", "unknown difficulty `brutal`"),
        ("mine.toml --target easy=90", "`90` is not a win rate"),
        ("mine.toml --target 90%", "not NAME=RATE"),
        ("mine.toml --target easy=90% -d hard", "leaves it out"),
        ("mine.toml --vary npc.count=9..1", "reversed"),
        ("mine.toml --vary npc.count=1..9:0", "the step"),
        ("mine.toml --vary npc.speed", "unknown setting"),
        ("mine.toml --vary rules.contact=cell,touch", "not a number"),
        ("mine.toml --vary bot.reaction_ms=1..9", "belongs to the player"),
        ("mine.toml --vary npc.count --set npc.count=3", "both set and varied"),
        ("mine.toml --vary board.obstacles --set board.kind=maze", "does nothing"),
        ("mine.toml -d easy --vary npc.count=40..50", "keeps `easy` in order with `normal`"),
        ("mine.toml --tolerance 0.01", "it counts points"),
        ("mine.toml --seed 999999999999999", "too few seeds"),
        ("mine.toml -b astar -b novice", "one bot"),
        ("mine.toml --out mine.toml", "would overwrite"),
        ("mine.toml --out new.xlsx", ".toml, .csv or .json"),
        ("mine.toml --out new.toml --check", "cannot be used with"),
    ] {
        sandbox.refused(&format!("tune {arguments}"), &[part]);
    }
    assert_eq!(sandbox.files(), ["mine.toml", "plain.toml"]);
}

#[test]
fn the_check_that_it_suggests_runs_as_printed() {
    let sandbox = Sandbox::new();
    let report = sandbox
        .ok("tune classic -d hard -b astar --target 20% --tolerance 7.5 --unordered --out 'my table.toml'");
    let command = report.split("in CI with `mazesim ").nth(1).unwrap().split('`').next().unwrap();
    assert_eq!(command, "tune 'my table.toml' -d hard --check --tolerance 7.5");
    sandbox.ok(command);
}
