//! Recordings against the engine, saved traces, and `replay` where there is no terminal.

mod support;

use std::sync::Arc;

use mazesim::bots::Script;
use mazesim::formats::trace::{self, TraceReader, TraceWriter};
use mazesim::game::replay::{LiveGame, Mood, Recording};
use mazesim::{Action, BotSpec, Cell, Direction, EVERYWHERE, Game, Outcome, Rules, Scenario, Seat};
use support::Sandbox;

/// A trace of the first release, which every later one must open.
const TRACE: &str = r#"{"event":"start","format":1,"seed":5,"difficulty":"easy","settings":{"board.kind":"file","board.width":3,"board.height":2,"board.file":"gone.txt","player.hearts":2,"npc.count":1},"sides":[6,10,12,1,0,1],"blocked":[[1,1]],"start":[0,0],"goals":[[2,1]],"npcs":[{"at":[2,0],"period_ms":100}]}
{"t":100,"event":"spot","npc":0}
{"t":150,"event":"move","to":[1,0]}
{"t":300,"event":"bump","direction":"down"}
{"t":300,"event":"chase","npc":0,"to":[1,0]}
{"t":300,"event":"hit","hearts":1}
{"t":450,"event":"move","to":[2,0]}
{"t":500,"event":"chase","npc":0,"to":[0,0]}
{"t":500,"event":"spot","npc":0}
{"t":600,"event":"move","to":[2,1]}
{"t":600,"event":"end","outcome":"win","steps":3,"hearts":1,"chases":2}
"#;

const ACCOUNT: &str = "\
game.jsonl, seed 5, difficulty easy: win at 0.60 s, with 3 steps, 2 chases and 1 heart left

┌──────┐
│S ♥ N │
│· ██@ │
└──────┘
S start  N spawn  ♥ hit  @ the player at the end

0.00 s  starts at [0, 0] with 2 hearts and 1 NPC
0.30 s  is hit by NPC 0 at [1, 0]: 1 heart left
0.60 s  reaches the goal at [2, 1], after 0 dead ends and 1 bump
";

fn rules(scenario: &str, overrides: &str) -> Arc<Rules> {
    Scenario::load(scenario)
        .unwrap()
        .with_overrides(overrides.split_whitespace())
        .unwrap()
        .first_rules()
        .unwrap()
}

fn varied_rules() -> [Arc<Rules>; 4] {
    [
        rules("classic", "npc.count=25 player.hearts=20 rules.time_limit_ms=20000"),
        rules("browser", "npc.sight=5 player.hearts=200 player.step_ms=400 rules.time_limit_ms=20000"),
        rules("maze", "npc.count=20 npc.sight=4 player.hearts=9 rules.time_limit_ms=20000"),
        rules("classic", "npc.move_ms=0 npc.chase_ms=50 npc.sight=9 rules.time_limit_ms=5000"),
    ]
}

fn wandering_moves(seed: u64) -> Script {
    let mut script = Script::default();
    (0..150).for_each(|turn| {
        script.push(Action::ALL[[1, 2, 1, 4, 2, 0, 3][(turn * turn + seed as usize) % 7]], 1)
    });
    script
}

#[test]
fn every_moment_is_the_engines_own() {
    let mut routes_seen = 0;
    for (rules, seed) in varied_rules().iter().flat_map(|rules| (0..15).map(move |seed| (rules, seed))) {
        let script = wandering_moves(seed);
        let recording = Recording::watch(rules, &script.clone().into_spec("script"), seed).unwrap();
        let mut live = LiveGame::new(rules.clone(), seed).unwrap();
        let mut game = Game::new(rules.clone(), seed).unwrap();
        let mut actions = script.actions();
        while !game.is_over() {
            let t = game.now() - 1;
            live.advance_to(t);
            let view = game.view(Some(EVERYWHERE));
            let chases = view.npcs().flat_map(|npc| npc.chases().map(move |chase| (npc.index(), chase)));
            let mut routes: Vec<(u16, Vec<Cell>)> =
                chases.map(|(npc, chase)| (npc, chase.cells().collect())).collect();
            routes.sort();
            routes_seen += routes.len();
            for moment in [recording.at(t), live.now()] {
                assert_eq!((moment.player(), moment.hearts()), (view.player(), view.hearts()));
                assert_eq!(moment.fresh_hit().is_some(), t < view.safe_until());
                assert!(moment.npcs().eq(view.npcs().map(|npc| npc.at())));
                let mut shown: Vec<_> =
                    moment.chases().map(|(chase, ahead)| (chase.npc, ahead.collect())).collect();
                shown.sort();
                assert_eq!(shown, routes, "seed {seed}, tick {t}");
            }
            let action = actions.next().unwrap_or_default();
            if let Action::Go(way) = action {
                live.press(way, game.now());
            }
            game.step(action);
        }
        live.advance_to(u64::MAX);
        assert_eq!([Some(recording.result()), live.now().result()], [game.result(); 2]);
    }
    assert!(routes_seen > 1000);
}

#[test]
fn a_trace_reads_back_as_the_game_that_was_written() {
    for (seed, rules) in (0..).zip(varied_rules()) {
        let bot = BotSpec::parse("random").unwrap();
        let watched = Recording::watch(&rules, &bot, seed).unwrap().at_difficulty("难");
        let mut trace = Vec::new();
        trace::write(&watched, &mut trace).unwrap();
        let read = trace::parse(str::from_utf8(&trace).unwrap(), "trace").unwrap();
        assert_eq!((read.seed(), read.difficulty()), (seed, Some("难")));
        assert_eq!(
            (read.board(), read.spawns(), read.events()),
            (watched.board(), watched.spawns(), watched.events())
        );
        assert_eq!(read.rules().settings(), rules.settings());
        assert_eq!(read.result(), Seat::new(rules, &bot).play(seed).unwrap());
    }
}

fn as_recording(live: &LiveGame) -> Recording {
    let mut text = Vec::new();
    live.tell(&mut TraceWriter::new(&mut text, 0).played_by(Some("Ann")));
    trace::parse(str::from_utf8(&text).unwrap(), "live").unwrap()
}

#[test]
fn a_key_acts_at_its_tick_or_the_first_allowed_and_three_wait() {
    let mut live = LiveGame::new(rules("maze", ""), 0).unwrap();
    for t in [20, 400, 401, 402, 403, 404, 1234] {
        live.press(Direction::Up, t);
    }
    live.advance_to(1500);
    live.press(Direction::Up, 1490);
    assert_eq!(as_recording(&live).keys(), [150, 400, 550, 700, 850, 1234, 1501]);
}

#[test]
fn a_live_game_gives_its_trace_at_any_moment() {
    for (rules, seed) in varied_rules().iter().flat_map(|rules| (0..5).map(move |seed| (rules, seed))) {
        let mut live = LiveGame::new(rules.clone(), seed).unwrap();
        let mut told = vec![as_recording(&live)];
        for (turn, action) in (1..).zip(wandering_moves(seed).actions()) {
            let t = turn * 170 + turn * turn % 131;
            if let Action::Go(way) = action {
                live.press(way, t)
            } else {
                live.advance_to(t)
            }
            told.extend((turn % 9 == 0).then(|| as_recording(&live)));
        }
        live.advance_to(u64::MAX);
        let whole = Recording::watch(rules, &live.script().clone().into_spec("keys"), seed).unwrap();
        assert_eq!(as_recording(&live).events(), whole.events());
        assert_eq!(
            (told[0].result().outcome, told[0].start().player.as_deref()),
            (Outcome::Abandoned, Some("Ann"))
        );
        for part in told.iter().filter(|part| part.result().time_ms < whole.result().time_ms) {
            let (end, events) = part.events().split_last().unwrap();
            assert_eq!(part.result().outcome, Outcome::Abandoned);
            assert_eq!(events, &whole.events()[..whole.events().partition_point(|event| event.t <= end.t)]);
        }
    }
}

#[test]
fn hits_that_name_no_npcs_get_the_engines_culprits() {
    let mut hits = 0;
    for (rules, seed) in varied_rules().iter().flat_map(|rules| (0..20).map(move |seed| (rules, seed))) {
        let (watched, mut text) =
            (Recording::watch(rules, &BotSpec::parse("astar").unwrap(), seed).unwrap(), Vec::new());
        trace::write(&watched, &mut text).unwrap();
        let unnamed =
            |line: &str| if line.contains("\"hit\"") { line.replace("npcs", "other") } else { line.into() };
        let lines: Vec<String> = str::from_utf8(&text).unwrap().lines().map(unnamed).collect();
        assert_eq!(trace::parse(&lines.join("\n"), "old").unwrap().events(), watched.events());
        hits += watched.hits().len();
    }
    assert!(hits > 100);
}

#[test]
fn a_file_holds_many_games_and_a_reader_stops_at_damage() {
    let second = TRACE.replace(r#""seed":5"#, r#""seed":6,"player":"Bo""#);
    let text = format!("{TRACE}\u{feff}{second}\n{}", TRACE.lines().nth(1).unwrap());
    let games: Vec<_> = TraceReader::new(text.as_bytes(), "many").collect();
    let [Ok(first), Ok(second), Err(error)] = &games[..] else { panic!("{games:?}") };
    assert_eq!((first.seed(), &first.start().player), (5, &None));
    assert_eq!((second.seed(), second.start().player.as_deref()), (6, Some("Bo")));
    assert!(error.to_string().contains("many, line 24: an event follows the `end`"), "{error}");
    let endless = TraceReader::new(std::io::repeat(0), "zeros").next().unwrap().unwrap_err();
    assert!(endless.to_string().contains("longer than the limit of 1 MiB"), "{endless}");
}

#[test]
fn moods_follow_the_keys() {
    let rules = Scenario::from_toml("level", "board.grid = \"S..G\\n#.##\"\nplayer.step_ms = 1000").unwrap();
    let bot = Script::parse(".11 U R D .10 U R2", "moves").unwrap().into_spec("script");
    let recording = Recording::watch(&rules.first_rules().unwrap(), &bot, 0).unwrap();
    let expected = [
        (3_000, Some(Mood::Hint)),
        (10_000, Some(Mood::Hello)),
        (12_000, None),
        (14_000, Some(Mood::Ouch)),
        (15_000, None),
        (24_000, Some(Mood::Hello)),
        (25_000, None),
        (27_000, Some(Mood::Cheer)),
    ];
    assert_eq!(recording.moods(), expected);
}

#[test]
fn an_endless_game_is_refused_at_the_limit() {
    let endless = rules("maze", "player.step_ms=1 rules.time_limit_ms=1e14 board.width=2 board.height=2");
    let mut bumps = Script::default();
    bumps.push(Action::ALL[0], u64::MAX);
    let error = Recording::watch(&endless, &bumps.into_spec("bumps"), 0).unwrap_err();
    assert!(error.to_string().contains("more than 5,000,000 events"), "{error}");
}

#[test]
fn a_saved_trace_gives_the_account_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let with_news = TRACE
        .replace(r#""seed":5"#, r#""seed":5,"weather":{}"#)
        .replace(r#""npc.count""#, r#""npc.hats":true,"npc.count""#)
        .replace(r#"{"t":450,"#, "{\"event\":\"sneeze\",\"t\":\"soon\"}\n{\"t\":450,\"gait\":[1],");
    let utf_16: Vec<u8> = format!("\u{feff}{TRACE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let from_windows = format!("\u{feff}{}", TRACE.replace('\n', "\r\n\r\n"));
    for trace in [TRACE.as_bytes(), with_news.as_bytes(), from_windows.as_bytes(), &utf_16] {
        assert_eq!(sandbox.write("game.jsonl", trace).ok("replay game.jsonl"), ACCOUNT);
    }
    assert_eq!(sandbox.write("game.txt", &utf_16).ok("replay game.txt"), ACCOUNT.replace("jsonl", "txt"));
}

#[test]
fn a_damaged_trace_is_refused_with_its_line_and_cause() {
    let sandbox = Sandbox::new();
    let last_line = TRACE.lines().last().unwrap();
    for (old, new, line, cause) in [
        (TRACE, "", 1, "empty"),
        (TRACE, "seed,outcome", 1, "not JSON"),
        (TRACE, last_line, 1, "begins with a `start`"),
        (r#""format":1"#, r#""format":2"#, 1, "newer mazesim"),
        (r#""board.width":3"#, r#""board.width":0"#, 1, "board.width"),
        (r#""player.hearts":2"#, r#""player.hearts":0"#, 1, "player.hearts"),
        ("[6,10,12,1,0,1]", "[6,10,12]", 1, "3 cells, but the board is 3×2"),
        ("[6,10,12,1,0,1]", "[7,10,12,1,0,1]", 1, "`sides` of [0, 0]"),
        ("[[1,1]]", "[[9,9]]", 1, "`blocked` has [9, 9]"),
        ("[[2,1]]", "[]", 1, "`goals` is empty"),
        (r#""at":[2,0]"#, r#""at":[1,1]"#, 1, "`npcs` has [1, 1]"),
        (r#"100,"event":"spot","npc":0"#, r#"100,"event":"spot","npc":1"#, 2, "no NPC 1"),
        (r#""move","to":[1,0]"#, r#""move""#, 3, "missing field `to`"),
        (r#""hit","hearts":1"#, r#""hit","hearts":9"#, 6, "9 hearts"),
        (r#""t":450"#, r#""t":45"#, 7, "time runs backward"),
        (r#""t":450"#, r#""t":18446744073709551615"#, 7, "past the time limit"),
        (r#""to":[0,0]"#, r#""to":[0,7]"#, 8, "[0, 7] is blocked or off the board"),
        (r#"{"t":500,"event":"spot","npc":0}"#, "", 11, "lines are missing"),
        (last_line, "", 10, "before its `end`"),
        (last_line, &last_line[..20], 11, "cut short"),
        (last_line, TRACE, 11, "before the `end` event of the one above"),
        ("bump", "Bump", 4, "must be written `bump`"),
        (r#""t":450"#, r#""t":450.3"#, 7, "real timers"),
        (r#""hit","hearts":1"#, r#""hit","hearts":1,"npcs":[0,4]"#, 6, "no NPC 4"),
    ] {
        sandbox.write("game.jsonl", TRACE.replace(old, new));
        sandbox.refused("replay game.jsonl", &[&format!("game.jsonl, line {line}:"), cause, "help:"]);
    }
}

#[test]
fn no_wrong_digit_makes_a_trace_panic() {
    let digits = TRACE.match_indices(|sign: char| sign.is_ascii_digit());
    let mut opened = 0;
    for (place, other) in
        digits.flat_map(|(at, _)| ["", "0", "1", "2", "7", "65535"].map(|other| (at, other)))
    {
        let Ok(game) = trace::parse(&format!("{}{other}{}", &TRACE[..place], &TRACE[place + 1..]), "") else {
            continue;
        };
        let cells = (0..700).step_by(50).flat_map(|t| game.at(t).chases().flat_map(|(_, ahead)| ahead));
        assert!(cells.into_iter().all(|cell| game.board().contains(cell)));
        assert_eq!(game.moods().last().map(|&(_, mood)| mood), Some(Some(Mood::Cheer)));
        opened += 1;
    }
    assert!(opened > 50);
}

#[test]
fn a_game_and_its_trace_have_one_account() {
    let sandbox = Sandbox::new();
    for game in ["browser --difficulty hard --seed 3", "maze --bot wall-left --set npc.count=9"] {
        let summary = sandbox.ok(&format!("replay {game} --trace game.jsonl"));
        let (played, read) = (sandbox.ok(&format!("replay {game}")), sandbox.ok("replay game.jsonl"));
        assert_eq!(played.split_once("\n\n").unwrap().0, summary.trim_end());
        assert_eq!(played.split_once(": ").unwrap().1, read.split_once(": ").unwrap().1);
        assert_eq!(sandbox.ok("replay game.jsonl --trace -"), sandbox.read("game.jsonl"));
    }
}

#[test]
fn replay_opens_any_game_of_a_file_or_of_standard_input() {
    let sandbox = Sandbox::new();
    let left = TRACE.replace(r#""seed":5"#, r#""seed":6,"player":"<b>\u001b""#).replace("win", "abandoned");
    let first = sandbox.write("many.jsonl", TRACE.to_owned() + &left).run("replay many.jsonl");
    assert!(first.stdout.starts_with("many.jsonl, game 1, seed 5") && first.stderr.contains("--game N"));
    let title = r"game 2, seed 6, difficulty easy, player <b>\u{1b}: abandoned at 0.60 s";
    assert!(sandbox.ok("replay many.jsonl --list").lines().nth(1).unwrap().starts_with(title));
    let file = std::fs::File::open(sandbox.path("many.jsonl")).unwrap();
    let piped = support::Ran::from(sandbox.command("replay - --game 2").stdin(file).output().unwrap());
    assert!(piped.stdout.starts_with(&format!("standard input, {title}")), "{piped:#?}");
    assert!(piped.stdout.contains("leaves the game at [2, 1]"));
    let page = sandbox.ok("replay many.jsonl --game 2 --html -");
    assert!(page.contains("The player left after 0.60 s") && !page.contains("player <b>"));
    sandbox.refused("replay many.jsonl --game 3", &["no game 3", "holds 2 games"]);
    sandbox.refused("replay many.jsonl --game 9", &["no game 9", "holds 2 games"]);
    sandbox.refused("replay classic --game 2", &["for a saved trace"]);
    sandbox.refused("replay - --trace -", &["standard input, line 1: the trace is empty"]);
}

#[test]
fn a_large_board_is_cut_to_where_the_game_ended() {
    let account = Sandbox::new().ok("replay maze --difficulty large");
    assert!(
        account.contains("to [199, 199] of a 200×200 board") && account.lines().count() < 100,
        "{account}"
    );
}

#[test]
fn a_trace_is_neither_changed_nor_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("game.jsonl", TRACE);
    sandbox.refused("replay game.jsonl --bot idle", &["--bot cannot change the saved game"]);
    sandbox.refused("replay game.jsonl --trace ./game.jsonl", &["would overwrite"]);
    sandbox.refused("replay missing.jsonl --trace game.jsonl", &["cannot read missing.jsonl"]);
    sandbox.refused("replay --speed 0", &["from 0.0625 to 4096"]);
    assert_eq!((sandbox.read("game.jsonl").as_str(), sandbox.files().len()), (TRACE, 1));
}

#[test]
fn a_page_comes_from_a_bot_or_a_trace_and_changes_no_trace() {
    let sandbox = Sandbox::new();
    let summary = sandbox.ok("replay browser --seed 3 --trace game.jsonl --html game.html");
    assert_eq!(summary.lines().count(), 1);
    assert_eq!(sandbox.ok("replay browser --seed 3 --trace -"), sandbox.read("game.jsonl"));
    assert!(sandbox.read("game.html").contains("browser · seed 3 · difficulty easy · bot astar"));
    assert!(sandbox.write("old.jsonl", TRACE).ok("replay old.jsonl --html -").contains("A win in 0.60 s"));
    sandbox.refused("replay --trace same --html same", &["both name same"]);
}

#[cfg(unix)]
#[test]
fn a_failed_outside_bot_is_shown_with_its_cause() {
    let sandbox = Sandbox::new();
    for output in ["--text", "--trace game.jsonl", "--html game.html"] {
        let ran = sandbox.run(&format!("replay --bot exec:false {output}"));
        assert_eq!(ran.status, Some(2), "{ran:#?}");
        assert!(ran.stdout.contains(": error at 0.15 s") && ran.stderr.contains("exit"), "{ran:#?}");
    }
    assert!(sandbox.ok("replay game.jsonl").contains("fails to move"));
}
