//! `record` and `check` on golden files: what passes, what fails, and what the report says.

mod support;

use mazesim::formats::output::OutputFile;
use mazesim::regression::{Check, Options, Recording, assert_passes};
use mazesim::{Action, Bot, BotSpec, Difficulty, Direction, Key, Runner, Scenario, View};
use support::{Sandbox, column};

/// A game that leaves nothing to chance: two steps onto an NPC, then hits at 300, 700 and 1100.
const TRAP: &str = "board.grid = \"S.N.G\\n.....\"\nnpc = { leash = 0, sight = 0, periods = [5000] }\n";

fn trap() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("trap.toml", TRAP).write("moves.txt", "R2");
    sandbox.ok("record trap.toml --bot script:moves.txt --games 2");
    sandbox
}

/// The report of a check that must exit with 1, and have all of these parts.
#[track_caller]
fn failed(sandbox: &Sandbox, arguments: &str, parts: &[&str]) -> String {
    let ran = sandbox.run(arguments);
    assert_eq!(ran.status, Some(1), "mazesim {arguments}: {ran:#?}");
    parts.iter().for_each(|part| assert!(ran.stdout.contains(part), "no `{part}` in\n{}", ran.stdout));
    ran.stdout
}

/// Each line of `old` with `new` in its place.
fn edit(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let text = sandbox.read(file);
    assert!(text.contains(old), "no `{old}` in\n{text}");
    sandbox.write(file, text.replace(old, new));
}

#[test]
fn the_first_format_is_still_written_and_read() {
    // Never pin this again: users' files hold such lines.
    let line = "0 loss 1100 0 2 0 RR w1MJ kx-9 ..mjhC....TB....Ds iJ-bFnDkYM0";
    let sandbox = trap();
    assert!(sandbox.read("trap.golden").contains(line), "{}", sandbox.read("trap.golden"));
    // Nor these: every kind of board, event, outcome and line, with spans of several lengths.
    assert_passes("tests/format1");
    // No settings at all, as if every one of them were newer than the file.
    let frame = "mazesim golden file, format 1\nscenario-file trap.toml\ndifficulty default\nmoves-of me";
    sandbox.write("old.golden", format!("{frame}\n{line}\nend 1 pinned\n")).ok("check old.golden");
}

#[test]
fn a_recording_is_small_and_the_same_at_any_thread_count() {
    let sandbox = Sandbox::new();
    sandbox.ok("record --games 500 --threads 1 --out a.golden");
    sandbox.ok("record --games 500 --threads 4 --out a.golden");
    assert_eq!(sandbox.ok("record --games 500 --threads 3 --out -"), sandbox.read("a.golden"));
    assert!(sandbox.read("a.golden").lines().all(|line| line.len() <= 400));
    assert!(sandbox.ok("check a.golden").contains("1,500 games unchanged"));
}

#[test]
fn every_setting_that_affects_play_is_caught() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.toml", "").write("level.txt", "S..\n..G\n").ok("record plain.toml --games 300");
    let changes = "board.kind=maze board.width=31 board.height=16 board.obstacles=101 board.start=1,0 \
        board.goal=29,13 board.file=level.txt player.hearts=4 player.step_ms=151 player.invincible_ms=399 \
        player.invincible_ms=401 npc.count=16 npc.move_ms=501 npc.periods=100 npc.chase_ms=201 npc.sight=3 \
        npc.leash=3 npc.clear_goal=false rules.chase=overlapping rules.contact=touch rules.damage=per-npc \
        rules.time_limit_ms=6449";
    for change in changes.split(' ') {
        let key = change.split('=').next().unwrap();
        let count = if key == "board.file" { " --set npc.count=0" } else { "" };
        let setting = format!("setting   {key}: ");
        failed(
            &sandbox,
            &format!("check plain.golden --set {change}{count}"),
            &[&setting, "settings changed it"],
        );
    }
    assert!(Key::ALL.iter().all(|key| changes.contains(key.name()) || key.describes_level()));
}

#[test]
fn a_setting_that_changes_no_game_passes_with_a_note() {
    let sandbox = trap();
    let report = sandbox.ok("check trap.golden --set npc.chase_ms=1");
    assert!(report.contains("npc.chase_ms: 200 → 1") && report.contains("2 games unchanged"), "{report}");
}

#[test]
fn a_changed_setting_is_traced_to_its_tick() {
    let sandbox = trap();
    sandbox.write("trap.toml", format!("{TRAP}player.invincible_ms = 401"));
    let parts = [
        "player.invincible_ms: 400 → 401",
        "2 of 2 games changed",
        "was a loss at 1100 ms, now a loss at 1102 ms",
        "first difference at tick 700",
        "was   700 ms: hit, 1 heart left",
        "now   701 ms: hit, 1 heart left",
        "│S · X · G │",
    ];
    let report = failed(&sandbox, "check trap.golden", &parts);
    for (label, time) in [("replay: mazesim ", "1102"), ("as was: mazesim ", "1100")] {
        let command = report.lines().find_map(|line| line.trim().strip_prefix(label)).unwrap();
        let trace = sandbox.ok(&format!("{command} --trace -"));
        assert!(trace.lines().last().unwrap().contains(time), "{command}: {trace}");
    }
}

#[test]
fn flips_and_win_rates_agree_with_two_runs() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.toml", "");
    let games = "plain.toml --bot astar --games 400";
    let outcomes = |set| column(&sandbox.ok(&format!("run {games} {set} --csv -")), "outcome");
    let (was, now) = (outcomes(""), outcomes("--set npc.move_ms=333"));
    let count = |from, to| was.iter().zip(&now).filter(|&(was, now)| was == from && now == to).count();
    let (lost, gained) = (count("win", "loss"), count("loss", "win"));
    let change = format!("{:+.2} points (95% interval", (gained as f64 - lost as f64) / 4.0);
    sandbox.ok(&format!("record {games}"));
    let flips = format!("{lost} win → loss, {gained} loss → win");
    let report = failed(&sandbox, "check . --set npc.move_ms=333 --threads 1", &[&flips, &change]);
    assert_eq!(failed(&sandbox, "check . --set npc.move_ms=333 --threads 4", &[]), report);
}

#[test]
fn a_changed_bot_is_told_from_changed_rules() {
    let sandbox = trap();
    sandbox.write("moves.txt", "R4");
    let parts = ["only the bot:", "settings  as recorded", "2 loss → win", "tick 450", "echo R2 | mazesim"];
    failed(&sandbox, "check trap.golden", &parts);
}

#[test]
fn a_changed_engine_is_narrowed_to_a_span() {
    // What an engine would have recorded that kept the player safe for a millisecond too long.
    let sandbox = trap();
    sandbox.ok("record trap.toml --bot script:moves.txt --set player.invincible_ms=401 --out old.golden");
    edit(&sandbox, "old.golden", "= 401", "= 400");
    let parts = ["the engine changed", "ticks 640 to 767", "700 ms: hit, 1 heart left"];
    failed(&sandbox, "check old.golden", &parts);
}

#[test]
fn a_long_game_has_longer_spans() {
    let sandbox = trap();
    sandbox.write("moves.txt", ".600 R2");
    sandbox.ok("record trap.toml --bot script:moves.txt --set rules.time_limit_ms=90400 --out old.golden");
    edit(&sandbox, "old.golden", "= 90400", "= 300000");
    failed(&sandbox, "check old.golden", &[" to 90400, which", "ticks 90112 to"]);
}

#[test]
fn files_can_move_together_and_a_changed_level_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("old/levels/a b.txt", "S...\n...G\n").write("old/scripts/go.txt", "R3 D");
    sandbox.write("old/game.toml", "board.file = 'levels/a b.txt'").write("old/pins/.keep", "");
    sandbox.ok("record old/game.toml --bot script:old/scripts/go.txt -n 3 --out old/pins/any-name.txt");
    std::fs::rename(sandbox.path("old"), sandbox.path("new")).unwrap();
    assert!(sandbox.read("new/pins/any-name.txt").contains("board.file = ../levels/a b.txt\n"));
    assert!(!sandbox.ok("check new").contains("setting"));
    sandbox.write("new/levels/a b.txt", "S.#.\n...G\n");
    failed(&sandbox, "check new", &["the level changed", "ticks 256 to 383", "player bumps right"]);
}

#[test]
fn the_engine_is_not_blamed_for_a_level() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.txt", "S.N.\n...G\n")
        .write("game.toml", "board.file = 'a.txt'")
        .ok("record game.toml -n 2");
    failed(sandbox.write("a.txt", "S...\n.N.G\n"), "check game.golden", &["the level's spawns"]);
    std::fs::rename(sandbox.path("a.txt"), sandbox.path("b.txt")).unwrap();
    failed(sandbox.write("game.toml", "board.file = 'b.txt'"), "check game.golden", &["level is gone"]);
}

#[test]
fn a_table_is_pinned_with_its_scenario() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "difficulty,npc.count\nmine,3\n").write("pins/.keep", "");
    sandbox.ok("record classic --table t.csv -n 5 --out pins/t.golden");
    sandbox.ok("check pins");
    sandbox.refused("check pins --junit t.csv", &["would overwrite"]);
    failed(sandbox.write("t.csv", "difficulty,npc.count\nmine,4\n"), "check pins", &["npc.count: 3 → 4"]);
    sandbox.ok("check pins --update");
    assert!(sandbox.read("pins/t.golden").contains("\ntable ../t.csv\n"));
}

#[test]
fn what_exists_only_in_code_is_not_pinned() {
    let (sandbox, runner) = (Sandbox::new(), Runner::new(None).unwrap());
    let changed = Scenario::load("classic").unwrap().with_difficulty(Difficulty::new("easy"));
    for scenario in [changed, Scenario::from_toml("classic", "").unwrap()] {
        let (difficulties, bots) = (scenario.difficulties().to_vec(), vec![BotSpec::parse("idle").unwrap()]);
        let file = OutputFile::create(&sandbox.path("a.golden")).unwrap();
        let error = Recording { scenario, difficulties, bots, seeds: 0..1 }.save(file, &runner).unwrap_err();
        assert!(error.cause().contains("no check could find"), "{error}");
    }
}

#[test]
#[cfg(unix)]
fn a_script_that_is_no_file_is_pinned_as_its_moves() {
    assert!(trap().ok("record trap.toml -b script:/dev/null -n 1 -o -").contains("\nmoves-of script:"));
}

#[test]
fn a_golden_file_is_known_below_a_comment_or_a_conflict() {
    for (top, status) in [("# Mine.\n\n", 0), ("<<<<<<< HEAD\n", 2)] {
        let sandbox = trap();
        let text = format!("{top}{}", sandbox.read("trap.golden"));
        sandbox.write("pins.txt", &text).refused("record trap.toml -n 1 --out pins.txt", &["exists"]);
        sandbox.refused("check --junit pins.txt trap.golden", &["would overwrite"]);
        assert_eq!(sandbox.read("pins.txt"), text);
        let ran = sandbox.run("check .");
        assert!(ran.status == Some(status) && (ran.stdout + &ran.stderr).contains("pins.txt"));
    }
}

#[test]
fn a_project_folder_has_files_that_are_not_ours() {
    let sandbox = trap();
    sandbox.write("Cargo.toml", "[[test]]\nname = 'a'").write("tox.toml", "[testenv]\na = 1");
    sandbox.write("target/CACHEDIR.TAG", "").write("target/package/old.golden", "");
    assert!(sandbox.ok("check .").contains("Success: 2 games unchanged."));
}

#[test]
fn only_an_update_rewrites_a_golden_file() {
    let sandbox = trap();
    let recorded = sandbox.read("trap.golden");
    sandbox.write("trap.toml", format!("{TRAP}player.hearts = 2"));
    failed(&sandbox, "check trap.golden", &["--update"]);
    sandbox.refused("record trap.toml --bot script:moves.txt --games 2", &["exists", "--update"]);
    sandbox.refused("check trap.golden --junit trap.golden", &["would overwrite"]);
    sandbox.refused("check trap.golden --markdown trap.toml", &["would overwrite"]);
    sandbox.write("z.golden", "").refused("check . --update", &["z.golden", "empty"]);
    assert_eq!(sandbox.read("trap.golden"), recorded);

    assert!(sandbox.ok("check trap.golden --update").contains("1 golden file updated"));
    assert_eq!(sandbox.read("trap.golden"), sandbox.ok("record trap.toml -b script:moves.txt -n 2 --out -"));
    assert!(!sandbox.ok("check trap.golden --update").contains("updated"));
    sandbox.ok("check trap.golden --update --set player.hearts=1");
    assert!(sandbox.read("trap.golden").contains("\nset player.hearts = 1\n"));
    assert!(sandbox.ok("check trap.golden").contains("unchanged (set player.hearts=1)"));
}

#[test]
fn reports_for_ci_keep_names_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("a|b.toml", format!("{TRAP}[difficulty.\"<b>&```\\u001b\"]")).ok("record a|b.toml -n 2");
    failed(&sandbox, "check . --set player.hearts=1 --junit j.xml --markdown m.md", &[r"```\u{1b}"]);
    let (junit, markdown) = (sandbox.read("j.xml"), sandbox.read("m.md"));
    assert!(junit.contains(r#"tests="1" failures="1""#) && junit.contains("2 of 2 games changed"), "{junit}");
    assert!(!junit.contains("<b>") && !junit.contains('\u{1b}'), "{junit}");
    assert!(markdown.contains(r"a\|b.golden | FAILED |") && markdown.contains("````text"), "{markdown}");
    assert!(sandbox.ok("check . --junit -").ends_with("/>\n  </testsuite>\n</testsuites>\n"));
}

struct Straight(Direction);

impl Bot for Straight {
    fn act(&mut self, _: &View) -> Action {
        Action::Go(self.0)
    }
}

#[test]
fn recorded_moves_stand_in_for_a_custom_bot_unless_it_is_given() {
    let (sandbox, runner) = (trap(), Runner::new(None).unwrap());
    let (scenario, path) = (Scenario::load(sandbox.path("trap.toml")).unwrap(), sandbox.path("mine.golden"));
    let mine = |way| vec![BotSpec::custom("mine", move || Straight(way))];
    let difficulties = scenario.difficulties().to_vec();
    let recording = Recording { scenario, difficulties, bots: mine(Direction::Right), seeds: 5..8 };
    recording.save(OutputFile::create(&path).unwrap(), &runner).unwrap();
    assert!(sandbox.ok("check mine.golden").contains("(recorded moves in place of mine)"));
    failed(&sandbox, "check mine.golden --set player.hearts=1", &["recorded moves of mine", "3 win → loss"]);

    let check = |way| Check::load(&[&path], &Options { bots: mine(way), ..Options::default() })?.run(&runner);
    assert!(check(Direction::Right).unwrap().passed());
    assert!(check(Direction::Down).unwrap().to_string().contains("only the bot"));
    sandbox.refused("check mine.golden --bot astar", &["no golden file has the moves of"]);
}

#[test]
#[should_panic(expected = "2 of 2 games changed")]
fn the_library_call_panics_with_the_report() {
    assert_passes(trap().write("moves.txt", "R4").path("trap.golden"));
}

#[test]
fn no_golden_file_cut_short_passes() {
    let sandbox = trap();
    let whole = sandbox.read("trap.golden");
    for length in 0..whole.trim_end().len() {
        sandbox.write("cut.golden", &whole[..length]);
        let error = Check::load(&[sandbox.path("cut.golden")], &Options::default()).err().unwrap();
        let cause = if length == 0 { "empty" } else { "truncated" };
        assert!(error.cause().contains(cause), "at {length} bytes: {error}");
    }
}

#[test]
fn a_damaged_golden_file_is_refused_with_its_cause() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("\n1 loss", "\n<<<<<<< HEAD\n1 loss", &["line ", "merge-conflict"]),
        ("format 1", "format 2", &["later version", "upgrade"]),
        ("mazesim golden", "something else", &["not a golden file"]),
        ("\n0 loss", "\n# loss", &["1 game", "`end` line"]),
        ("\n1 loss", "\n0 loss", &["missing or repeated"]),
        ("\n1 loss", "\n1 lost", &["line ", "damaged"]),
        ("pinned\n", "pinned\n2 win\n", &["follows the `end` line"]),
        ("npc.sight", "npc.smell", &["npc.smell", "later version"]),
        ("difficulty default", "difficulty gone", &["no longer has", "`gone`"]),
        ("trap.toml", "gone.toml", &["trap.golden", "gone.toml"]),
        ("script moves.txt", "bot exec:touch started", &["exec"]),
    ];
    for (old, new, parts) in cases {
        let sandbox = trap();
        edit(&sandbox, "trap.golden", old, new);
        sandbox.refused("check trap.golden", parts);
        assert!(!sandbox.path("started").exists());
    }
}

#[test]
fn a_golden_file_starts_no_program_and_an_edited_line_does_not_pass() {
    let sandbox = trap();
    edit(&sandbox, "trap.golden", "script moves.txt", "moves-of exec:touch started");
    sandbox.ok("check trap.golden");
    edit(&sandbox, "trap.golden", "\n1 loss", "\n1 win");
    assert!(!failed(&sandbox, "check trap.golden", &["line was edited"]).contains("--bot 'exec"));
    assert!(!sandbox.path("started").exists());
}

#[test]
fn nothing_to_check_is_an_error() {
    let sandbox = trap();
    sandbox.write("empty/Cargo.toml", "[package]");
    sandbox.refused("check empty", &["nothing to check"]);
    sandbox.refused("check trap.golden empty", &["nothing to check", "empty"]);
    sandbox.refused("check trap.toml", &["nothing to check"]);
    sandbox.refused("check missing.golden", &["cannot read missing.golden"]);
    sandbox.refused("record --games 1e9", &["cannot pin", "4,000,000"]);
}

#[test]
fn a_windows_checkout_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("drawn.toml", "board.grid = \"\"\"\nS.N\n..G\n\"\"\"\n").ok("record drawn.toml -n 5");
    let clean = sandbox.ok("check .");
    for file in ["drawn.toml", "drawn.golden"] {
        sandbox.write(file, format!("\u{feff}{}", sandbox.read(file).replace('\n', "\r\n")));
    }
    assert_eq!(sandbox.ok("check . --update"), clean);
}

#[test]
#[cfg(unix)]
fn an_outside_bot_that_fails_is_not_pinned() {
    let sandbox = Sandbox::new();
    sandbox.refused("record --bot exec:false --games 1", &["false"]);
    assert!(sandbox.files().is_empty());
}
