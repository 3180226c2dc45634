//! `mazesim tune` meets what can be met, with a table that a designer would sign, and says what it has done.

mod support;

use support::{Sandbox, column};

const GUARDED_HALL: &str = "\
S...N...N...N...N...
##.###.###.###.###..
...................G
";

/// Runs `tune`, and returns its words on one line, with its summary.
#[track_caller]
fn tune(sandbox: &Sandbox, arguments: &str, status: i32) -> (String, String) {
    let ran = sandbox.run(&format!("tune {arguments} --summary summary.csv"));
    assert_eq!(ran.status, Some(status), "{ran:#?}");
    (Vec::from_iter(ran.stdout.split_whitespace()).join(" "), sandbox.read("summary.csv"))
}

#[track_caller]
fn assert_says(words: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(words.contains(part), "no `{part}` in\n{words}"));
}

#[test]
fn a_row_that_would_pass_a_check_is_met() {
    let sandbox = Sandbox::new();
    for seed in 0..3 {
        tune(&sandbox, &format!("island -b average --target 60% --tolerance 5 --seed {seed}00000000000"), 0);
    }
    // The only row is 3 points off.
    sandbox.write("plain.toml", "");
    tune(&sandbox, "plain.toml -b astar --target 56% --tolerance 4 --vary npc.count=15,40", 0);
}

#[test]
fn a_target_on_a_plateau_far_from_the_designers_row_is_met() {
    let (_, summary) = tune(&Sandbox::new(), "browser -b astar -d easy --target 85% --tolerance 2", 0);
    assert_eq!(column(&summary, "npc.count"), ["3"]);
}

#[test]
fn the_whole_box_is_searched_where_no_slope_leads_to_the_target() {
    let sandbox = Sandbox::new();
    // No game is won until the player is quick and the clock long, and neither helps alone.
    sandbox.write("clock.toml", "player.step_ms = 400\nrules.time_limit_ms = 1000");
    let vary = "--vary player.step_ms=100..400:5 --vary rules.time_limit_ms=1000..5000:100";
    tune(&sandbox, &format!("clock.toml -b astar --tolerance 5 --target 60% {vary}"), 0);
}

#[test]
fn a_target_out_of_reach_shows_the_true_nearest_row() {
    let (words, summary) =
        tune(&Sandbox::new(), "classic -b average -d hard --target 2% --vary npc.count=20..35", 1);
    assert_says(&words, &["out of reach", "upper bound of npc.count, which is 35"]);
    assert_eq!(column(&summary, "npc.count"), ["35"]);
}

#[test]
fn the_order_is_named_where_it_keeps_the_fine_keys_still() {
    let sandbox = Sandbox::new();
    sandbox
        .write("rows.toml", "[difficulty.a]\nnpc.count = 0\n[difficulty.b]\n[difficulty.c]\nnpc.count = 30");
    let arguments =
        "rows.toml -b astar --target b=68% --tolerance 4 --vary npc.count=0,15,30 --vary npc.chase_ms";
    assert_says(
        &tune(&sandbox, arguments, 1).0,
        &["order is in the way", "with a holds npc.chase_ms at 200"],
    );
    tune(&sandbox, &format!("{arguments} --unordered"), 0);
}

#[test]
fn no_change_is_worth_nothing_and_timeouts_and_lost_npcs_are_told() {
    let sandbox = Sandbox::new();
    sandbox.write("clock.toml", "rules.time_limit_ms = 7000");
    let (words, summary) = tune(&sandbox, "clock.toml -b average --target 79% --tolerance 3", 0);
    let row =
        ["npc.count", "npc.move_ms", "npc.chase_ms", "npc.sight"].map(|key| column(&summary, key).concat());
    assert_eq!(row, ["0", "500", "200", "2"]);
    assert_says(
        &words,
        &["all of the games that are not won are timeouts", "no NPCs left", "timeouts games"],
    );
}

#[test]
fn rows_that_were_not_tuned_are_reported_if_they_are_off_target() {
    let arguments = "classic -b average -d easy --tolerance 4 --target 80%";
    let (words, _) = tune(&Sandbox::new(), &format!("{arguments} --set npc.sight=3 --out t.toml"), 0);
    assert_says(
        &words,
        &["--set also gives its npc.sight to normal and hard", "hard was not tuned, and is off target"],
    );
    assert!(!words.contains("every target"), "{words}");
    assert!(!tune(&Sandbox::new(), arguments, 0).0.contains("off target"));
}

#[test]
fn a_difficulty_that_passes_another_is_said_to() {
    for (targets, part) in [
        ("-d normal --target 20%", "normal is harder than hard"),
        ("-d hard --target 80%", "hard is easier than normal"),
        ("--target normal=20%", "normal is harder than hard"),
    ] {
        assert_says(
            &tune(&Sandbox::new(), &format!("classic -b average --tolerance 5 {targets}"), 0).0,
            &[part],
        );
    }
}

#[test]
fn only_rows_that_share_a_board_are_kept_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", "S..G\n....\n").write("two.txt", "S...\n...G\n");
    let table =
        |second| format!("[difficulty.a]\nboard.file = 'one.txt'\n[difficulty.b]\nboard.file = '{second}'");
    sandbox.write("apart.toml", table("two.txt")).write("shared.toml", table("one.txt"));
    let arguments = "-b astar --tolerance 5 --target a=100% --vary npc.chase_ms=100..150";
    tune(&sandbox, &format!("apart.toml {arguments}"), 0);
    sandbox.refused(&format!("tune shared.toml {arguments}"), &["in order with `b`"]);
}

#[test]
fn drawn_npcs_stay_unless_the_count_is_varied_and_are_then_named() {
    let sandbox = Sandbox::new();
    sandbox.write("hall.txt", GUARDED_HALL);
    let arguments = "hall.txt -b astar --set player.hearts=1 --tolerance 5 --target 100%";
    let (words, summary) = tune(&sandbox, arguments, 1);
    assert_eq!(column(&summary, "npc.count"), ["4"]);
    assert_says(&words, &["drawn NPCs hold npc.count at 4"]);
    assert_says(&tune(&sandbox, &format!("{arguments} --vary npc.count"), 0).0, &["drawn NPC", "[16, 0]"]);
}

#[test]
fn a_check_names_the_rows_that_have_no_target() {
    let sandbox = Sandbox::new();
    sandbox.write("rows.toml", "[difficulty.a]\ntarget_win_rate = 0.59\n[difficulty.b]");
    let (words, _) = tune(&sandbox, "rows.toml -b astar --check --tolerance 5", 0);
    assert_says(&words, &["b has no target, so it was not checked"]);
}

#[test]
fn no_games_are_spent_on_boards_that_are_nearly_unplayable() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.toml", "npc.count = 1");
    let (words, summary) =
        tune(&sandbox, "plain.toml -b astar --tolerance 5 --target 5% --vary board.obstacles=0..400", 1);
    assert_says(&words, &["Fuller boards were left out"]);
    assert!(column(&summary, "board.obstacles")[0].parse::<u32>().unwrap() < 230, "{summary}");
}

#[test]
fn the_page_says_whether_a_table_was_saved_and_what_to_do_next() {
    let sandbox = Sandbox::new();
    let page = |more: &str, status| {
        tune(&sandbox, &format!("classic -d hard -b average --tolerance 8 --html page.html {more}"), status);
        sandbox.read("page.html")
    };
    assert!(page("--target 30% --out new.toml", 0).contains("Wrote new.toml. Next, "));
    assert!(page("--target 30%", 0).contains("No table was saved. To keep this one"));
    let missed = page("--target 99% --vary npc.count=30..32 --out not.toml", 1);
    assert!(missed.contains("Did not write not.toml") && missed.contains("Loosen the lower bound"));
    assert!(
        missed.contains(r#"["hard","nearest"]"#)
            && !missed.contains(r#""new"]"#)
            && !missed.contains("new table")
    );
}
