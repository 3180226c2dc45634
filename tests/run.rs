//! `run`, `list` and `new` as users call them: what they write, and what they leave alone.

mod support;

use support::{Sandbox, column};

#[test]
fn files_are_the_same_at_any_thread_count() {
    let sandbox = Sandbox::new();
    let files = [1, 2, 7].map(|threads| {
        sandbox.ok(&format!(
            "run browser -b astar -b random -n 3000 --threads {threads} --csv g.csv --summary s.csv"
        ));
        (sandbox.read("g.csv"), sandbox.read("s.csv"))
    });
    assert_eq!(files[0].0.lines().count(), 1 + 3 * 2 * 3000);
    assert!(files[0] == files[1] && files[0] == files[2]);
}

#[test]
fn a_seeds_row_is_the_same_alone_in_a_range_and_replayed() {
    let sandbox = Sandbox::new();
    let all = sandbox.ok("run -d hard -b random --seed 999999999999900 -n 100 --csv -");
    for (offset, row) in all.lines().skip(1).enumerate().step_by(33) {
        let game = format!("-d hard -b random --seed {}", 999_999_999_999_900 + offset as u64);
        let alone = sandbox.ok(&format!("run {game} -n 1 --csv -"));
        assert_eq!(alone.lines().nth(1), Some(row));
        let trace = sandbox.ok(&format!("replay {game} --trace -"));
        let end: serde_json::Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
        for (field, name) in [
            ("t", "time_ms"),
            ("outcome", "outcome"),
            ("steps", "steps"),
            ("hearts", "hearts"),
            ("chases", "chases"),
        ] {
            assert_eq!(end[field].to_string().trim_matches('"'), column(&alone, name)[0]);
        }
    }
}

#[test]
fn the_summary_and_the_table_follow_from_the_rows() {
    let sandbox = Sandbox::new();
    let table =
        sandbox.write("empty.toml", "").ok("run empty.toml -b wall-left -n 501 --csv g.csv --summary s.csv");
    let (games, summary) = (sandbox.read("g.csv"), sandbox.read("s.csv"));
    assert!(games.starts_with(
        "scenario,difficulty,bot,seed,outcome,time_ms,steps,hearts,chases,bumps,dead_ends,shortest_steps,end_col,end_row,settings_hash\n\
         empty,default,wall-left,0,"
    ));
    let numbers =
        |name: &str| column(&games, name).iter().map(|text| text.parse().unwrap()).collect::<Vec<u64>>();
    for name in ["time_ms", "steps", "hearts", "chases"] {
        let mean = numbers(name).iter().sum::<u64>() as f64 / 501.0;
        assert_eq!(column(&summary, &format!("mean_{name}")), [format!("{mean:.6}")]);
    }
    let won =
        column(&games, "outcome").into_iter().zip(numbers("time_ms")).filter(|(outcome, _)| outcome == "win");
    let mut times: Vec<u64> = won.map(|(_, time)| time).collect();
    times.sort_unstable();
    assert_eq!(column(&summary, "wins"), [times.len().to_string()]);
    assert!(table.contains(&format!("{:.2} s", times[(times.len() - 1) / 2] as f64 / 1000.0)), "{table}");
    assert!(numbers("shortest_steps").iter().all(|&steps| steps >= 29 + 14));
}

#[test]
fn a_script_bumps_enters_dead_ends_and_then_waits() {
    let sandbox = Sandbox::new();
    sandbox.write("level.toml", "rules.time_limit_ms = 5000\nboard.grid = '''\nS..G\n#.##\n'''");
    sandbox.write("moves.txt", "\u{feff}u r # into the wall, then on\r\nD2 U . d\r\n");
    let row = sandbox.ok("run level.toml -b script:moves.txt -n 1 --csv -");
    assert!(row.contains("level,default,script:moves.txt,0,timeout,5000,4,3,0,2,2,3,1,1,#"), "{row}");
}

#[test]
fn layers_of_settings_apply_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "s.toml",
        "npc.count = 0\nplayer.hearts = 2\n[difficulty.z]\nplayer.hearts = 7\n[difficulty.a]\n",
    );
    let summary = sandbox.ok("run s.toml -b astar -n 5 --summary -");
    assert_eq!(column(&summary, "difficulty"), ["z", "a"]);
    assert_eq!(column(&summary, "mean_hearts"), ["7.000000", "2.000000"]);
    let overridden = sandbox.ok("run s.toml -b astar -n 5 --set player.hearts=9 --summary -");
    assert_eq!(column(&overridden, "mean_hearts"), ["9.000000"; 2]);
}

#[test]
fn a_scenario_as_windows_saves_it_plays_the_same() {
    let sandbox = Sandbox::new();
    let clean = "[npc]\ncount = 20\nleash = \"none\"\n[rules]\ndamage = \"per-npc\"\n";
    let expected = sandbox.write("s.toml", clean).ok("run s.toml -n 50 --csv -");
    let utf16 = "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for saved in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.to_uppercase().into_bytes(),
        utf16,
    ] {
        assert_eq!(sandbox.write("s.toml", saved).ok("run s.toml -n 50 --csv -"), expected);
    }
}

#[test]
fn a_new_scenario_plays_as_its_model_and_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.ok("new browser.toml --from browser");
    assert_eq!(sandbox.ok("run browser.toml -n 20 --csv -"), sandbox.ok("run browser -n 20 --csv -"));
    sandbox.refused("new browser.toml", &["exists already"]);
    let listed = sandbox.ok("list");
    assert!(["classic", "wall-left", "npc.chase_ms"].iter().all(|name| listed.contains(name)), "{listed}");
    assert!(listed.lines().all(|line| line.chars().count() <= 100), "{listed}");
    assert_eq!(listed.matches("reaction_ms=").count(), 5, "{listed}");
    assert_eq!(listed.matches("(0 to 60,000)").count(), 2, "{listed}");
}

#[test]
fn headings_in_mixed_letter_case_lose_no_difficulty() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", "[difficulty.a]\n[Difficulty.b]\n");
    assert_eq!(column(&sandbox.ok("run s.toml -b idle -n 1 --summary -"), "difficulty"), ["a", "b"]);
}

#[test]
fn mistakes_get_their_place_cause_and_remedy() {
    let sandbox = Sandbox::new();
    sandbox.refused("run --set npc.cuont=3", &["unknown setting `npc.cuont`", "`npc.count`"]);
    sandbox.refused("run --set hearts=3", &["`player.hearts`"]);
    sandbox.refused("run --set npc.count", &["KEY=VALUE"]);
    sandbox.refused("run --set npc.count=1,5", &["cannot be `1,5`", "0 to 10,000"]);
    sandbox.refused("run --bot astra", &["did you mean `astar`"]);
    sandbox.refused("run --bot astar:depth=2", &["no parameters"]);
    sandbox.refused("run clasic", &["did you mean `classic`"]);
    sandbox.refused("run -d esay", &["did you mean `easy`"]);
    sandbox.refused("run --seed 999999999999999 --games 2", &["seeds stay below"]);
    sandbox.refused("run --games 0", &["from 1"]);
    sandbox.refused("run --threads 99999", &["the limit is"]);
    sandbox.refused("run --set board.goal=0,0", &["both [0, 0]"]);
    sandbox
        .write("moves.txt", "RR\nDX")
        .refused("run -b script:moves.txt", &["moves.txt, line 2, column 2", "`X`"]);
    for (text, parts) in [
        ("\n[player]\nhearts = 256", &["s.toml, line 3", "from 1 to 255"][..]),
        ("[difficulty.a]\n\nnpc.sihgt = 1", &["s.toml, line 3", "`npc.sight`"]),
        ("[difficulty.a]\ntarget_win_rate = 65", &["s.toml, line 2", "65%"]),
        ("[npcs]\n", &["s.toml, line 1", "did you mean `npc`"]),
        ("rules.chase = committed", &["s.toml, line 1, column 15"]),
        ("npc.count = 1\nNPC.Count = 2", &["line 2", "twice"]),
        ("\nboard.start = [30, 0]", &["line 2", "outside the 30×15 board"]),
        ("[difficulty.a]\ntarget_win_rate = 0.5\nTarget_Win_Rate = 0.7", &["line 3", "twice"]),
        ("[difficulty.a]\n[Difficulty.A]", &["line 2", "two difficulties"]),
        ("[difficulty.\"\"]", &["line 1", "no name"]),
        ("board.grid = ['S.', '.G']", &["line 1", "must be text"]),
        ("board.file = ''", &["line 1", "`board.file` has no value"]),
        ("board.obstacles = 451", &["line 1", "0 to 450"]),
    ] {
        sandbox.write("s.toml", text).refused("run s.toml", parts);
    }
    sandbox.write("s.toml", b"# caf\xe9").refused("run s.toml", &["line 1, column 6", "UTF-8"]);
}

#[test]
fn settings_without_a_playable_board_name_the_cause_and_leave_files_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("old.csv", "precious");
    sandbox.refused("run --set npc.count=433 --csv old.csv", &["no room", "432 cells"]);
    sandbox.refused(
        "run --set board.obstacles=450 --set npc.count=150 --csv old.csv",
        &["board.obstacles=450", "seed 0"],
    );
    assert_eq!((sandbox.read("old.csv"), sandbox.files()), ("precious".into(), vec!["old.csv".into()]));
}

#[test]
fn an_output_never_takes_an_input_or_another_output() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", "# mine").write("moves.txt", "R");
    std::fs::hard_link(sandbox.path("s.toml"), sandbox.path("link.csv")).unwrap();
    sandbox.refused("run s.toml --csv ./s.toml", &["would overwrite"]);
    sandbox.refused("run s.toml --summary link.csv", &["would overwrite"]);
    sandbox.refused("run -b script:moves.txt --csv moves.txt", &["would overwrite"]);
    sandbox.refused("run --csv a.csv --summary ./a.csv", &["both name"]);
    sandbox.refused("run --csv - --summary -", &["both name"]);
    // So many games that only opening the output first can fail in time.
    sandbox.refused("run --games 1e14 --csv missing/a.csv", &["missing/a.csv", "folder"]);
    sandbox.refused(&format!("run --games 1e14 --csv {}.csv", "a".repeat(300)), &["cannot write"]);
    assert_eq!(sandbox.files(), ["link.csv", "moves.txt", "s.toml"]);
    assert_eq!(sandbox.read("s.toml"), "# mine");
}

#[test]
fn an_output_never_takes_a_golden_file() {
    let sandbox = Sandbox::new();
    sandbox.ok("record -n 2 --out pins.txt");
    let pinned = sandbox.read("pins.txt");
    sandbox.refused("run -n 2 --csv pins.txt", &["golden file"]);
    sandbox.refused("board --out pins.txt", &["golden file"]);
    assert_eq!(sandbox.read("pins.txt"), pinned);
}

#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    let table =
        sandbox.write("s.toml", "[difficulty.\"=1,\\u001b[2J\"]").ok("run s.toml -b idle -n 1 --csv g.csv");
    assert!(table.contains(r"=1,\u{1b}[2J") && !table.contains('\u{1b}'), "{table}");
    assert_eq!(column(&sandbox.read("g.csv"), "difficulty"), ["'=1,\u{1b}[2J"]);
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::io::Read;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use super::support::Ran;
    use super::*;

    fn start(sandbox: &Sandbox, arguments: &str) -> Child {
        sandbox.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Starts the command, whatever signals the tests ignore, and waits until it has written some rows.
    fn under_way(sandbox: &Sandbox, launcher: &[&str], arguments: &str) -> Child {
        let mut command = Command::new("env");
        command.arg("--default-signal").args(launcher).arg(env!("CARGO_BIN_EXE_mazesim"));
        command.args(arguments.split(' ')).current_dir(sandbox.path("")).stdin(Stdio::null());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let is_large = |name: &String| sandbox.path(name).metadata().is_ok_and(|file| file.len() > 100_000);
        while !sandbox.files().iter().any(is_large) {
            assert!(child.try_wait().unwrap().is_none(), "it ended early");
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        child
    }

    #[test]
    fn a_signal_that_was_ignored_stays_ignored() {
        let sandbox = Sandbox::new();
        let mut child = under_way(&sandbox, &["nohup"], "run -b average -n 1e12 --csv g.csv");
        kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(500));
        assert!(child.try_wait().unwrap().is_none());
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }

    fn stop(sandbox: &Sandbox, arguments: &str, signal: Signal) -> Ran {
        let child = under_way(sandbox, &[], arguments);
        // Twice, as `timeout` does.
        for _ in 0..2 {
            kill_process(Pid::from_child(&child), signal).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        child.wait_with_output().unwrap().into()
    }

    #[test]
    fn ctrl_c_keeps_the_old_file_and_the_finished_rows() {
        let sandbox = Sandbox::new();
        let ran = stop(
            sandbox.write("g.csv", "precious"),
            "run -b astar -n 1e12 --csv g.csv --summary s.csv",
            Signal::INT,
        );
        assert_eq!(ran.status, Some(130));
        assert!(ran.stdout.contains("astar") && ran.stderr.contains("g.partial.csv"), "{ran:?}");
        assert_eq!(sandbox.files(), ["g.csv", "g.partial.csv", "s.partial.csv"]);
        assert_eq!(sandbox.read("g.csv"), "precious");
        let games = &column(&sandbox.read("s.partial.csv"), "games")[0];
        assert!(
            sandbox.read("g.partial.csv") == sandbox.ok(&format!("run -d easy -b astar -n {games} --csv -"))
        );
    }

    #[test]
    fn kill_9_damages_no_file() {
        let sandbox = Sandbox::new();
        stop(sandbox.write("g.csv", "precious"), "run -n 1e12 --csv g.csv", Signal::KILL);
        assert_eq!(sandbox.read("g.csv"), "precious");
    }

    #[test]
    fn a_full_disk_is_an_error_and_a_closed_pipe_is_quiet() {
        let sandbox = Sandbox::new();
        sandbox.refused("run -n 10 --csv g.csv --summary /dev/full", &["/dev/full", "No space left"]);
        assert!(sandbox.files().is_empty());
        let mut child = start(&sandbox, "run -n 1e12 --csv -");
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!((ran.status, &*ran.stderr), (Some(0), ""));
    }

    #[test]
    fn a_closed_pipe_costs_no_other_file_and_hides_no_failure() {
        let sandbox = Sandbox::new();
        let status = |arguments| {
            let mut child = start(&sandbox, arguments);
            drop(child.stdout.take());
            child.wait().unwrap().code()
        };
        assert_eq!(status("run -d easy -b astar -n 20000 --csv - --summary s.csv"), Some(0));
        assert_eq!(column(&sandbox.read("s.csv"), "games"), ["20000"]);
        assert_eq!(status("run -d easy -b exec:false -n 1 --summary -"), Some(2));
    }

    #[test]
    fn a_log_behind_a_descriptor_is_added_to() {
        let sandbox = Sandbox::new();
        for name in ["/dev/stdout", "/dev/stderr", "/dev/fd/1", "/dev/fd/2"] {
            sandbox.write("log", "precious\n");
            let log = || std::fs::File::options().append(true).open(sandbox.path("log")).unwrap();
            let mut command = sandbox.command(&format!("run -b idle -n 1 --csv {name}"));
            assert!(command.stdout(log()).stderr(log()).status().unwrap().success());
            assert!(sandbox.read("log").starts_with("precious\nscenario,"), "{name}");
        }
    }

    #[test]
    fn a_link_to_a_file_yet_to_come_is_followed() {
        let sandbox = Sandbox::new();
        std::os::unix::fs::symlink("real.csv", sandbox.path("link.csv")).unwrap();
        std::os::unix::fs::symlink("loop.csv", sandbox.path("loop.csv")).unwrap();
        sandbox.refused("run --csv link.csv --summary real.csv", &["both name"]);
        sandbox.refused("run --csv a.csv --summary loop.csv", &["cannot write loop.csv"]);
        sandbox.ok("run -n 1 --csv link.csv");
        assert!(sandbox.path("link.csv").is_symlink() && sandbox.read("real.csv").starts_with("scenario,"));
    }

    #[test]
    fn a_replaced_file_keeps_its_link_owner_and_permissions() {
        let sandbox = Sandbox::new();
        std::fs::set_permissions(
            sandbox.write("real.csv", "").path("real.csv"),
            PermissionsExt::from_mode(0o640),
        )
        .unwrap();
        std::os::unix::fs::symlink("real.csv", sandbox.path("link.csv")).unwrap();
        // Only root can give it away, and only root could then take it by mistake.
        _ = std::os::unix::fs::chown(sandbox.path("real.csv"), Some(1234), Some(4321));
        let owner = || sandbox.path("real.csv").metadata().map(|file| (file.uid(), file.gid())).unwrap();
        let before = owner();
        sandbox.ok("run -n 1 --csv link.csv");
        assert!(sandbox.path("link.csv").is_symlink() && sandbox.read("real.csv").starts_with("scenario,"));
        assert_eq!(owner(), before);
        assert_eq!(sandbox.path("real.csv").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}
