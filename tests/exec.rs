//! Outside programs as bots: the protocol, every way to fail, and that no process is left behind.
#![cfg(all(unix, feature = "cli"))]

mod support;

use std::process::Stdio;
use std::time::{Duration, Instant};

use mazesim::BotSpec;
use mazesim::text::shell_word;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use support::{Sandbox, column};

/// Short games on an empty field, which going right wins.
const SHORT: &str = "run -d easy --set board.goal=[4,0] --set board.obstacles=0 --set npc.count=0";

/// A bot in the shell that always goes right, and runs `before_each_game` with the game's number in `$game`.
fn runner(before_each_game: &str) -> String {
    let script = r#"while read -r line; do case $line in
        *'"type":"start"'*) game=$((game + 1)); HOOK
            echo '{"protocol":1}';;
        *'"type":"turn"'*) t=${line#*'"t":'}; echo "{\"t\":${t%%,*},\"move\":\"right\"}";;
        esac; done"#;
    script.replace("HOOK", before_each_game) + "\n"
}

fn bot(command: &str) -> String {
    format!("--bot {}", shell_word(&format!("exec:{command}")))
}

fn with_example() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", include_str!("../examples/bot.py"));
    sandbox
}

#[track_caller]
fn eventually(what: &str, holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(20), "never: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn is_alive(pid: &str) -> bool {
    let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    state.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

#[test]
fn a_program_can_act_at_any_tick() {
    let sandbox = Sandbox::new();
    let script = r#"while read -r line; do case $line in
        *'"type":"start"'*) echo '{"protocol":1}';;
        *'"type":"turn"'*) t=${line#*'"t":'}; t=${t%%,*}
            if [ $((t % 200)) = 0 ]; then move='"right","ms":"passed over"'; else move='"later","ms":25'; fi
            echo "{\"t\":$t,\"move\":$move}";;
        esac; done"#;
    sandbox.write("paced.sh", script).write("never.sh", script.replace(":25", ":0"));
    let games = sandbox.ok(&format!("{SHORT} -n 1 {} --csv -", bot("sh paced.sh")));
    assert_eq!(column(&games, "time_ms"), ["800"]);
    sandbox.refused(&format!("{SHORT} -n 1 {}", bot("sh never.sh")), &["from 1 to 60000"]);
}

#[test]
fn a_program_is_told_of_kinds_and_one_that_ignores_them_plays_on() {
    let sandbox = with_example();
    let level = "board.grid = \"S......G\\n########\\nN.......\"\nnpc.sight = 0\nnpc.leash = 0\n\
        npc.kind.guard = { at = [[2, 2]], patrol = [[3, 2], [1, 2]], periods = [200], leash = 'none' }\n\
        npc.kind.owl = { at = [[7, 2]], sight = 1, chase_ms = 400 }";
    sandbox.write("level.toml", level).write("right.sh", runner(""));
    sandbox.ok(&format!("run level.toml -n 1 {}", bot("tee heard.jsonl | sh right.sh")));
    let heard = sandbox.read("heard.jsonl");
    let lines: Vec<Value> = heard.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let own = |turn: usize, npc: usize| {
        let mut fields = lines[turn]["npcs"][npc].as_object().unwrap().clone();
        fields
            .retain(|name, _| !["npc", "at", "home", "period_ms", "next_think", "chases"].contains(&&**name));
        Value::Object(fields)
    };
    assert_eq!(own(1, 0), json!({}));
    let patrol = [[3, 2], [1, 2]];
    let guard = json!({"kind": "guard", "sight": 0, "chase_ms": 200, "leash": "none", "patrol": patrol, "waypoint": 0});
    assert_eq!(own(1, 1), guard);
    assert_eq!(own(1, 2), json!({"kind": "owl", "sight": 1, "chase_ms": 400, "leash": 0}));
    assert_eq!([2, 3].map(|turn| own(turn, 1)["waypoint"].clone()), [0, 1]);
    let games = sandbox.ok(&format!("run level.toml -n 1 {} --csv -", bot("python3 bot.py")));
    assert_eq!(column(&games, "outcome"), ["win"]);
}

#[test]
fn the_example_plays_the_same_games_on_any_number_of_threads() {
    let sandbox = with_example();
    let run = format!("run suite-1 -d open-field -n 60 {} --csv -", bot("python3 bot.py"));
    let games = |threads| sandbox.ok(&format!("{run} -j {threads}"));
    let alone = games(1);
    assert_eq!(alone, games(3));
    assert!(column(&alone, "outcome").iter().filter(|&outcome| outcome == "win").count() > 20);
    let mazes = sandbox.ok(&format!("run maze -d small -n 5 {} --csv -", bot("python3 bot.py")));
    assert_eq!(column(&mazes, "steps"), column(&mazes, "shortest_steps"));
}

#[test]
fn a_program_hears_what_the_trace_shows_but_not_the_seed() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", runner(""));
    let game = "-d hard --seed 987654321 --set rules.time_limit_ms=3000";
    sandbox.ok(&format!("replay {game} {} --trace trace.jsonl", bot("tee heard.jsonl | sh bot.sh")));
    let lines = |name| sandbox.read(name).lines().map(|line| line.parse().unwrap()).collect::<Vec<Value>>();
    let (heard, trace) = (lines("heard.jsonl"), lines("trace.jsonl"));
    assert!(!sandbox.read("heard.jsonl").contains("987654321"));
    assert_eq!((&heard[0]["type"], &heard[0]["protocol"]), (&json!("start"), &json!(1)));
    for field in ["settings", "sides", "blocked", "start", "goals"] {
        assert_eq!(heard[0][field], trace[0][field], "{field}");
    }
    for field in ["t", "outcome", "steps", "hearts", "chases"] {
        assert_eq!(heard.last().unwrap()[field], trace.last().unwrap()[field], "{field}");
    }
    for turn in &heard[1..heard.len() - 1] {
        let mut cells: Vec<_> = trace[0]["npcs"].as_array().unwrap().iter().map(|npc| &npc["at"]).collect();
        for event in trace[1..].iter().filter(|event| event["t"].as_u64() < turn["t"].as_u64()) {
            if let Some((npc, to)) = event["npc"].as_u64().zip(event.get("to")) {
                cells[npc as usize] = to;
            }
        }
        assert_eq!(turn["npcs"].as_array().unwrap().iter().map(|npc| &npc["at"]).collect::<Vec<_>>(), cells);
    }
}

#[test]
fn one_process_plays_all_of_a_threads_games_and_may_save_its_work() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", runner("") + "sleep 0.1; echo $game >> saved");
    sandbox.ok(&format!("{SHORT} -d hard -n 15 -j 1 {} --bot astar", bot("sh bot.sh")));
    assert_eq!(sandbox.read("saved"), "30\n");
}

#[test]
fn every_fault_gives_error_games_and_a_message() {
    let ready = r#"read -r _; echo '{"protocol":1}'; read -r _"#;
    let faults = [
        (
            "echo oh dear >&2; exit 3".to_owned(),
            "exited with status 3\n  its last standard error:\n  | oh dear",
        ),
        ("no-such-program".to_owned(), "status 127"),
        ("kill -9 $$".to_owned(), "killed by signal 9"),
        ("sleep 600 & exit 4".to_owned(), "exited with status 4"),
        ("cat".to_owned(), r#"but must answer {"t":150,"#),
        (r#"echo '{"protocol":2}'; sleep 600"#.to_owned(), r#"but must answer {"protocol":1}"#),
        (format!(r"{ready}; printf '\033[2J\377\n'; sleep 600"), "answered `\\u{1b}[2J\u{fffd}`"),
        (format!(r#"{ready}; echo '{{"t":150,"move":"fly"}}'; sleep 600"#), "right, down, left or wait"),
        ("echo '[1,0]'; sleep 600".to_owned(), r#"but must answer {"protocol":1}"#),
        (format!(r#"{ready}; echo '[150,"up"]'; sleep 600"#), r#"but must answer {"t":150,"#),
        (format!(r#"{ready}; yes '{{"t":150,"move":"up"}}'"#), r#"must answer {"t":300,"#),
        ("cat /dev/zero".to_owned(), "a line of over 1 MiB"),
        ("yes flood >&2".to_owned(), "over 16 MiB to standard error"),
    ];
    for (command, message) in faults {
        let ran = Sandbox::new().run(&format!("{SHORT} --seed 7 -n 40 -j 1 {} --csv -", bot(&command)));
        assert_eq!(ran.status, Some(2), "{command}: {ran:#?}");
        assert_eq!(column(&ran.stdout, "outcome"), ["error"; 40], "{command}");
        assert!(ran.stderr.contains(message) && ran.stderr.contains("seed 7"), "{command}: {}", ran.stderr);
        assert!(ran.stderr.contains("not started again") && ran.stderr.len() < 3000, "{}", ran.stderr);
    }
}

#[test]
fn a_program_that_hangs_from_the_start_is_waited_for_once() {
    let huge = "--set board.width=400 --set board.height=400";
    for (command, settings, message) in [
        ("sleep 600", "", "no answer within 0.5 s"),
        ("printf half; sleep 600", "", "wrote `half`, but no newline"),
        ("sleep 600", huge, "stopped reading"),
    ] {
        let sandbox = Sandbox::new();
        let bot = bot(&format!("echo >> starts; {command}"));
        sandbox.refused(&format!("{SHORT} {settings} -n 9 -j 1 --bot-timeout 0.5 {bot}"), &[message]);
        assert_eq!(sandbox.read("starts"), "\n");
    }
}

#[test]
fn the_run_goes_on_after_a_crash_and_much_logging_is_no_fault() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", runner("head -c 200000 /dev/zero >&2; [ $game = 3 ] && exit 1"));
    sandbox.write("games.csv", "old");
    sandbox
        .refused(&format!("{SHORT} -n 7 -j 1 {} --csv games.csv", bot("sh bot.sh")), &["seed 2", "2 of 7"]);
    let outcomes = column(&sandbox.read("games.csv"), "outcome");
    assert_eq!(outcomes, ["win", "win", "error", "win", "win", "error", "win"]);
}

#[test]
fn a_mistyped_command_leaves_earlier_results() {
    let sandbox = Sandbox::new();
    sandbox.write("games.csv", "old");
    sandbox.refused(&format!("{SHORT} -n 2 {} --csv games.csv", bot("pyton bot.py")), &["games.partial.csv"]);
    assert_eq!(sandbox.read("games.csv"), "old");
    assert_eq!(column(&sandbox.read("games.partial.csv"), "outcome"), ["error"; 2]);
}

#[test]
fn no_process_outlives_a_run_however_it_ends() {
    for signal in [None, Some(Signal::TERM), Some(Signal::KILL)] {
        let sandbox = Sandbox::new();
        let stubborn = "trap '' HUP INT TERM; sleep 600 & echo $$ $! > new; mv new pids\n".to_owned();
        let play = if signal.is_none() { runner("") } else { String::new() };
        sandbox.write("bot.sh", stubborn + &play + "wait");
        let mut command = sandbox.command(&format!("{SHORT} -n 2 -j 1 {}", bot("sh bot.sh")));
        let mut run = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        eventually("the bot starts", || sandbox.path("pids").exists());
        signal.into_iter().for_each(|signal| kill_process(Pid::from_child(&run), signal).unwrap());
        let expected = signal.map_or(Some(0), |signal| (signal != Signal::KILL).then_some(130));
        assert_eq!(run.wait().unwrap().code(), expected);
        eventually("its processes end", || !sandbox.read("pids").split_whitespace().any(is_alive));
    }
}

#[test]
fn only_the_command_line_can_start_a_program() {
    for text in ["exec:touch file", " EXEC :touch file"] {
        assert!(BotSpec::parse(text).unwrap_err().to_string().contains("only the command line"));
    }
    Sandbox::new().refused("run --bot exec:", &["needs a command"]);
    Sandbox::new().refused("run --bot-timeout 0", &["seconds above 0"]);
}

#[test]
fn a_late_program_among_many_is_told_of_threads() {
    let sandbox = Sandbox::new();
    let late = format!("{SHORT} -n 64 --bot-timeout 1 {}", bot("sleep 9"));
    sandbox.refused(&format!("{late} -j 4"), &["programs ran at once", "fewer --threads"]);
    assert!(!sandbox.run(&format!("{late} -j 1")).stderr.contains("--threads"));
}

#[test]
fn a_printed_replay_command_keeps_the_timeout() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", runner(""));
    sandbox.ok(&format!("{SHORT} -n 1 --bot-timeout 42.5 {} --html page.html", bot("sh bot.sh")));
    assert!(sandbox.read("page.html").contains("--bot-timeout 42.5 --seed 0"));
}
