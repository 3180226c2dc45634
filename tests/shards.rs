//! `--shard` and `summarize`: many machines give one machine's summary, or a refusal that says what to do.
#![cfg(feature = "cli")]

mod support;

use support::{Sandbox, column};

const RUN: &str = "run -n 40 --seed 1000 -b astar -b wall-left";

/// Plays all shards of a command into `1.csv` and so on, and lists the files, last first.
fn play_shards(sandbox: &Sandbox, command: &str, count: u32) -> String {
    let play = |shard| {
        sandbox.ok(&format!("{command} --shard {shard}/{count} --csv {shard}.csv"));
        format!("{shard}.csv ")
    };
    (1..=count).rev().map(play).collect()
}

fn four_shards() -> Sandbox {
    let sandbox = Sandbox::new();
    play_shards(&sandbox, RUN, 4);
    sandbox
}

#[test]
fn shards_and_ordinary_files_give_the_very_summary_of_one_machine() {
    for (command, count) in [
        ("run -n 101 --seed 999999999999000", 7),
        ("run -n 1 -d easy", 5),
        ("run -n 30 -d easy -b astar", 1),
        ("bench -n 9 -b astar -b random", 4),
        ("sweep -n 3 -d easy -b human --vary bot.reaction_ms=200,400 --vary npc.clear_goal=true,false", 5),
    ] {
        let sandbox = Sandbox::new();
        let whole = sandbox.ok(&format!("{command} --summary - --csv whole.csv"));
        let files = play_shards(&sandbox, command, count);
        assert_eq!(sandbox.ok(&format!("summarize {files} --summary -")), whole, "{command}");
        assert_eq!(sandbox.ok("summarize whole.csv --summary -"), whole, "{command}");
        let sizes = files.split_whitespace().map(|file| column(&sandbox.read(file), "seed").len());
        assert!(sizes.clone().max().unwrap() - sizes.min().unwrap() <= 1, "{command}");
    }
}

#[test]
fn a_sweeps_unplayable_points_come_through_its_shards() {
    // 445 NPCs find no room on the board, and 2,000 obstacles are refused before any board is made.
    for (vary, games, count) in [
        ("--set board.obstacles=0 --vary npc.count=1,445,2", ["4", "0", "4"], 3),
        ("--vary board.obstacles=0,2000,5", ["4", "0", "4"], 3),
        ("--vary board.obstacles=2000,0,3000", ["0", "4", "0"], 12),
    ] {
        let sandbox = Sandbox::new();
        let command = format!("sweep -n 4 -d easy -b astar {vary}");
        let whole = sandbox.ok(&format!("{command} --summary -"));
        assert_eq!(column(&whole, "games"), games);
        let files = play_shards(&sandbox, &command, count);
        assert_eq!(sandbox.ok(&format!("summarize {files} --summary -")), whole, "{vary}");
    }
}

#[test]
fn the_tables_are_one_machines_too() {
    let rows = |text: String, words| -> Vec<String> {
        let start = |line: &str| line.split_whitespace().take(words).collect::<Vec<_>>().join(" ");
        text.lines()
            .filter(|line| {
                line.contains('%') && !["95%", "“", "target"].iter().any(|word| line.contains(word))
            })
            .map(start)
            .collect()
    };
    // A ranking's later columns hold the time per move, which files do not keep.
    for (command, flag, words) in
        [(RUN, "", 20), ("bench -n 30 -b astar -b wall-left -b random", "--rank", 6)]
    {
        let sandbox = Sandbox::new();
        let files = play_shards(&sandbox, command, 3);
        let whole = rows(sandbox.ok(command), words);
        assert!(whole.len() >= 6);
        assert_eq!(rows(sandbox.ok(&format!("summarize {files} {flag}")), words), whole);
    }
}

#[test]
fn missing_and_doubled_shards_are_named_and_nothing_is_written() {
    let sandbox = four_shards();
    sandbox.write("summary.csv", "old").write("copy.csv", sandbox.read("2.csv"));
    sandbox.refused("summarize 1.csv 2.csv 4.csv --summary summary.csv", &["3/4 is missing", "--shard 3/4"]);
    sandbox.refused("summarize 2.csv", &["for I in 1,3-4"]);
    sandbox.refused("summarize 1.csv 2.csv 3.csv 4.csv copy.csv", &["2/4 (2.csv and copy.csv) is doubled"]);
    sandbox.refused("summarize 1.csv 2.csv 2.csv 4.csv", &["doubled", "--shard 3/4"]);
    sandbox.refused("summarize 1.csv 2.csv 3.csv 4.csv --summary 3.csv", &["would overwrite"]);
    assert_eq!(sandbox.read("summary.csv"), "old");
}

#[test]
fn a_shard_that_is_cut_anywhere_is_named() {
    let sandbox = four_shards();
    let whole = sandbox.read("2.csv");
    let paths = ["1.csv", "2.csv", "3.csv", "4.csv"].map(|name| sandbox.path(name));
    for length in (0..200).chain(whole.len() - 200..whole.len() - 1) {
        sandbox.write("2.csv", &whole[..length]);
        let refusal = mazesim::analysis::shards::Summary::read(&paths, false).unwrap_err().to_string();
        assert!(refusal.ends_with("help: run again with --shard 2/4"), "{length}: {refusal}");
    }
    let mut lines: Vec<&str> = whole.lines().collect();
    lines.remove(5);
    sandbox.write("2.csv", lines.join("\n"));
    sandbox.refused("summarize 1.csv 2.csv 3.csv 4.csv", &["2/4 (2.csv) is cut short: it has 59 of its 60"]);
}

#[test]
fn a_shard_of_other_settings_is_named_even_if_it_comes_first() {
    let sandbox = four_shards();
    for (command, why) in [
        ("run -n 40 --seed 1000 -b astar -b wall-left --set npc.leash=3 --shard 1/4", "other settings"),
        ("run -n 40 --seed 1000 -b astar -b wall-right --shard 1/4", "other settings"),
        ("run -n 41 --seed 1000 --shard 1/4", "--games 41, not --seed 1000 --games 40"),
        ("run -n 40 --seed 1000 --shard 1/5", "one of 5 shards"),
        ("run -n 10 --seed 1000", "without --shard"),
    ] {
        sandbox.ok(&format!("{command} --csv 1.csv"));
        sandbox.refused("summarize 1.csv 2.csv 3.csv 4.csv", &["1.csv", why, "run again with --shard 1/4"]);
    }
}

#[test]
fn an_edited_script_is_another_setting() {
    let sandbox = Sandbox::new();
    for (shard, moves) in [(1, "R5"), (2, "D5")] {
        sandbox
            .write("moves.txt", moves)
            .ok(&format!("run -n 2 -b script:moves.txt --shard {shard}/2 --csv {shard}.csv"));
    }
    sandbox.refused("summarize 1.csv 2.csv", &["other settings", "--shard 2/2"]);
}

#[test]
fn files_as_spreadsheets_save_them_give_the_same_summary() {
    let sandbox = four_shards();
    let (all, clean) = ("summarize 1.csv 2.csv 3.csv 4.csv --summary -", sandbox.read("2.csv"));
    let expected = sandbox.ok(all);
    let (header, rows) = clean.split_once('\n').unwrap();
    let each_line = |change: fn(&str) -> String| clean.lines().map(change).collect::<String>().into_bytes();
    let utf16 = format!("\u{feff}{}", clean.replace(',', "\t"));
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        format!("sep=;\nMy games;;\n\n{};;;\n", clean.replace(',', ";")).into_bytes(),
        format!("{}\n{}", header.to_uppercase(), rows.lines().rev().collect::<Vec<_>>().join("\n"))
            .into_bytes(),
        clean.replace('\n', "\r").replace(",1015,", ",\"1,015\",").replace(",1016,", ",1016.0,").into_bytes(),
        clean.replace(',', ", ").into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        each_line(|line| format!("\"{}\"\r\n", line.replace(',', "\",\""))),
        each_line(|line| format!("{0},{line},note {0}\n", line.len())),
    ] {
        sandbox.write("2.csv", &saved);
        assert_eq!(sandbox.ok(all), expected, "{}", String::from_utf8_lossy(&saved));
    }
    sandbox.write("joined.csv", ["3.csv", "1.csv", "4.csv"].map(|name| sandbox.read(name)).concat() + &clean);
    assert_eq!(sandbox.ok("summarize joined.csv --summary -"), expected);
}

#[test]
fn a_bad_ordinary_file_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    sandbox.ok("run -n 3 -d easy -b astar --csv games.csv --summary summary.csv");
    sandbox.refused("summarize summary.csv", &["summary.csv", "not those of --summary"]);
    sandbox.refused("summarize games.csv games.csv", &["line 2", "seed 0", "second time"]);
    let games = sandbox.read("games.csv");
    let endless = format!("a,\"{}", "b\n".repeat(1 << 20));
    for (row, message) in [
        ("a,b,c,1E+14,win,1,1,1,1,0,0,1,1,1", "`seed` is `1E+14`"),
        ("a,b,c,1,win,6.000,1,1,1,0,0,1,1,1", "`time_ms` is `6.000`"),
        ("a,b,c,1,win,1,1,256,1,0,0,1,1,1", "up to 255"),
        ("a,b,c,1,won,1,1,1,1,0,0,1,1,1", "did you mean `win`"),
        ("a,b,c,1,win,1,1,1,1", "cut short"),
        (&endless, "never closed"),
    ] {
        for newline in ["\n", "\r\n"] {
            sandbox.write("bad.csv", format!("{games}{row}\n").replace('\n', newline));
            sandbox.refused("summarize bad.csv", &["bad.csv, line 5", message]);
        }
    }
    for shard in ["0/4", "5/4", "1/0", "3", "a/b"] {
        sandbox.refused(&format!("run --shard {shard}"), &["I from 1 to N"]);
    }
}

#[cfg(unix)]
#[test]
fn error_games_fail_the_summary_as_they_fail_the_run() {
    let sandbox = Sandbox::new();
    let command = "run -n 1 -d easy -b astar -b exec:false";
    sandbox.ok(&format!("{command} --shard 1/2 --csv 1.csv"));
    sandbox.refused(&format!("{command} --shard 2/2 --csv 2.csv"), &[]);
    sandbox.refused("summarize 1.csv 2.csv --summary summary.csv", &["failed in 1 game", "--shard 2/2"]);
    assert_eq!(sandbox.read("summary.csv"), sandbox.run(&format!("{command} --summary -")).stdout);
}

#[test]
fn a_shard_that_cannot_be_joined_says_so() {
    let note =
        |files| Sandbox::new().run(&format!("{RUN} --shard 1/2 {files}")).stderr.contains("writes none");
    assert!(note("--summary summary.csv") && !note("--csv games.csv"));
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel"]
fn the_parallel_recipe_resumes_and_never_sums_up_an_earlier_run() {
    let sandbox = Sandbox::new();
    let command = "run my.toml -n 30 -b astar -b script:{#}{}.txt";
    sandbox.write("{#}{}.txt", "R");
    let recipe = || {
        let folder = std::path::Path::new(env!("CARGO_BIN_EXE_mazesim")).parent().unwrap();
        let mut script =
            std::process::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/parallel.sh"));
        script.args(["out", "3"]).args(command.split(' ')).current_dir(sandbox.path(""));
        script.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
        script.output().unwrap().status.code()
    };
    let one_machine = || sandbox.ok(&format!("{command} --summary -"));
    sandbox.write("my.toml", "npc.count = 5");
    assert_eq!((recipe(), sandbox.read("out/summary.csv")), (Some(0), one_machine()));
    sandbox.write("my.toml", "npc.cuont = 30");
    assert_eq!(recipe(), Some(2));
    sandbox.write("my.toml", "npc.count = 30");
    assert_eq!((recipe(), sandbox.read("out/summary.csv")), (Some(0), one_machine()));
}

#[test]
fn ordinary_files_are_pooled_only_if_their_settings_are_the_same() {
    let sandbox = Sandbox::new();
    let play = |file: &str, how: &str| sandbox.ok(&format!("run -d easy -n 5 {how} --csv {file}.csv"));
    play("few", "-b astar --set npc.count=1");
    play("more", "-b astar --set npc.count=1 --seed 5");
    play("many", "-b astar --set npc.count=60 --seed 5");
    play("rival", "-b idle --set npc.count=60");
    assert_eq!(sandbox.run("summarize few.csv more.csv").stderr, "");
    sandbox.refused("summarize few.csv many.csv", &["many.csv, line 2", "other settings", "few.csv"]);
    sandbox.refused("summarize few.csv rival.csv --rank", &["other settings"]);

    // As release 0.1.0 wrote it.
    let many = sandbox.read("many.csv");
    let stored: String = many.lines().flat_map(|row| [row.rsplit_once(',').unwrap().0, "\n"]).collect();
    let ran = sandbox.write("stored.csv", stored).run("summarize few.csv stored.csv --summary -");
    assert_eq!(column(&ran.stdout, "games"), ["10"]);
    assert!(ran.stderr.contains("not all of these files record their settings"), "{ran:?}");
}
