//! Which bot plays where none is named, and how a scenario remembers it.
#![cfg(feature = "cli")]

mod support;

use support::{Sandbox, column};

const TABLE: &str = "# Mine.\n\n[difficulty.only]\ntarget_win_rate = 0.7\nnpc.count = 15\n";

fn bots(sandbox: &Sandbox, command: &str) -> Vec<String> {
    let mut bots = column(&sandbox.run(&format!("{command} --summary -")).stdout, "bot");
    bots.dedup();
    bots
}

#[test]
fn the_named_bot_plays_else_the_one_tuned_for_else_people() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.toml", TABLE).write("quick.toml", format!("TUNED_FOR = 'astar'\n{TABLE}"));
    for command in
        ["tune --tolerance 20", "sweep -n 9 --vary npc.sight=1,2", "compare -n 9 --change npc.sight=1"]
    {
        assert_eq!(bots(&sandbox, &format!("{command} plain.toml")), ["people"]);
        assert_eq!(bots(&sandbox, &format!("{command} quick.toml")), ["astar"]);
        assert_eq!(bots(&sandbox, &format!("{command} quick.toml -b expert")), ["expert"]);
    }
    sandbox.write("expert.toml", "tuned_for = 'expert'");
    assert_eq!(bots(&sandbox, "run expert.toml -n 9"), ["astar", "wall-left", "average", "people", "expert"]);
    assert!(sandbox.ok("run expert.toml -n 9").contains("“expert”"));
    assert!(sandbox.ok("run plain.toml -n 9").contains("“people”"));
}

#[test]
fn a_check_of_a_table_without_the_key_stays_with_average_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("old.toml", TABLE.replace("0.7", "0.95"));
    let said = sandbox.ok("tune old.toml --check --tolerance 5");
    assert!(said.contains("no tuned_for, so `average` played"), "{said}");
    assert!(said.contains("The bot “people” wins 7"), "{said}");
}

#[test]
fn tune_writes_its_bot_with_paths_from_the_new_file() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", TABLE).write("out/keep", "").write("moves.txt", "R9");
    sandbox.ok("tune mine.toml --tolerance 20 -b expert --out out/tuned.toml");
    assert!(
        sandbox.read("out/tuned.toml").starts_with("# Mine.\n\ntuned_for = \"expert\"\n\n[difficulty.only]")
    );

    sandbox.write("walk.toml", "board.grid = 'S..G'\n[difficulty.only]\ntarget_win_rate = 0.99");
    sandbox.ok("tune walk.toml --tolerance 20 -b script:moves.txt --vary npc.sight --out out/walk.toml");
    assert!(sandbox.read("out/walk.toml").contains("tuned_for = \"script:../moves.txt\""));
    sandbox.ok("tune out/walk.toml --check --tolerance 20");
}

#[test]
fn the_key_starts_no_program_and_a_bad_one_is_refused_with_its_place() {
    let sandbox = Sandbox::new();
    sandbox.write("outside.toml", format!("tuned_for = 'exec:touch started'\n{TABLE}"));
    sandbox.ok("run outside.toml -n 1");
    sandbox.refused("tune outside.toml", &["outside.toml, line 1", "only the command line", "--bot"]);
    assert_eq!(sandbox.files(), ["outside.toml"]);
    sandbox.write("number.toml", "tuned_for = 3").write("row.toml", "[difficulty.a]\ntuned_for = 'people'");
    sandbox.refused("run number.toml", &["line 1", "must name a bot"]);
    sandbox.refused("run row.toml", &["line 2", "top of the file"]);
}

#[test]
fn new_copies_the_table_for_people() {
    assert!(Sandbox::new().ok("new -").contains("tuned_for = \"people\""));
}

#[test]
fn no_output_replaces_the_file_of_the_bot_tuned_for() {
    const FRIENDS: &str = "format = 1\n[parameters]\npace_ms = 200\n";
    let sandbox = Sandbox::new();
    sandbox.write("friends.toml", FRIENDS);
    sandbox.write("tuned.toml", format!("tuned_for = 'people:file=friends.toml'\n{TABLE}"));
    for command in [
        "tune tuned.toml --tolerance 20 --out",
        "run tuned.toml -n 9 --summary",
        "sweep tuned.toml -n 9 --vary npc.sight=1,2 --summary",
        "compare tuned.toml -n 9 --change npc.sight=1 --summary",
    ] {
        sandbox.refused(&format!("{command} friends.toml"), &["would overwrite"]);
    }
    assert_eq!(sandbox.read("friends.toml"), FRIENDS);

    sandbox.write("results.csv", "difficulty,games,wins\nonly,10,5\n");
    sandbox.ok("fit results.csv --scenario tuned.toml --out friends.toml");
    assert!(sandbox.read("friends.toml").contains("[alternatives]"));
}

#[test]
fn run_says_when_the_bot_tuned_for_is_not_at_hand() {
    let sandbox = Sandbox::new();
    sandbox.write("mailed.toml", format!("tuned_for = 'people:file=gone.toml'\n{TABLE}"));
    let said = sandbox.ok("run mailed.toml -n 9");
    assert!(said.contains("tuned for “people:file=gone.toml”, which did not play"), "{said}");
    sandbox.write("gone.toml", "format = 1\n[parameters]\n");
    assert!(!sandbox.ok("run mailed.toml -n 9").contains("did not play"));
}

#[test]
fn a_bot_is_the_same_however_its_file_is_reached() {
    let sandbox = Sandbox::new();
    let table =
        format!("tuned_for = 'people:file=../a,b.toml'\n{TABLE}[difficulty.other]\ntarget_win_rate = 0.5");
    sandbox.write("a,b.toml", "format = 1\n[parameters]\npace_ms = 180").write("out/t.toml", table);
    let said = |bot| sandbox.run(&format!("tune out/t.toml -d only --tolerance 20 -b {bot}")).stdout;
    assert!(said("average").contains("other has not been tuned again"));
    assert!(said("people:file=a,b.toml").contains("is on target"));
    assert!(!said("people:file=a,b.toml").contains("not been tuned again"));
}
